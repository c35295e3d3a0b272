"""Several runs, or one run at many rates, as the rows of one array that passes through the loop."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial

import numpy as np

from ..arrays import Floats
from ..priority import give_way
from . import batches, loop, mixed
from .method import Method, Objective, is_noisy
from .objective import DataObjective
from .optimizers import State
from .run import Run, finish, follow, gradients_for, is_solved, record, shrink_for, updates_of

FEW_ROWS = 500  # Up to here, weighting every row is quicker than a pass for each run's own batch.


def follow_all(objective: Objective, start: Floats, methods: Sequence[Method]) -> list[Run]:
    """The run of each method, as `follow` makes it but for rounding."""
    runs = {each: follow(objective, start, each) for each in methods if is_solved(objective, each)}
    few = isinstance(objective, DataObjective) and objective.size <= FEW_ROWS
    for group in _groups(objective, [each for each in methods if each not in runs], few):
        if len(group) == 1 or not group[0].steps:
            runs |= {each: follow(objective, start, each) for each in group}
            continue
        starts = np.tile(start, (len(group), 1))
        theta, states = record(starts, _advance(objective, starts, group, np.ones_like(starts)))
        for row, method in enumerate(group):
            own = {name: (name, 1.0) for name in states}
            names = mixed.recurrence_of(method).states if _differ(group) else own
            state = {name: states[kept][:, row] * factor for name, (kept, factor) in names.items()}
            runs[method] = finish(objective, method, theta[:, row].copy(), state)
    return [runs[each] for each in methods]


def final_losses(
    objective: Objective, start: Floats, methods: Sequence[Method], rates: Floats
) -> Floats:
    """(methods, rates): the last loss with each method's rate multiplied by each of `rates`.

    It is infinite where the run overflowed.
    """
    found: dict[Method, Floats] = {}
    for group in _groups(objective, methods, any_batches=False):
        theta = np.tile(start, (len(group) * len(rates), 1))
        factors = np.tile(rates, len(group))[:, None] * np.ones_like(theta)
        with np.errstate(all="ignore"):
            for point, _ in _advance(objective, theta, group, factors):
                give_way()
                theta = point
            found.update(zip(group, objective.loss(theta).reshape(len(group), -1), strict=True))
    loss = np.array([found[each] for each in methods])
    return np.where(np.isnan(loss), np.inf, loss)


def _groups(
    objective: Objective, methods: Sequence[Method], any_batches: bool
) -> list[list[Method]]:
    """The methods that can share a pass of the loop."""
    groups: dict[Hashable, list[Method]] = defaultdict(list)
    for each in dict.fromkeys(methods):
        mixes = mixed.covers(each) and not shrink_for(objective, each)
        rows = None if any_batches else _batches(objective, each)
        groups[each.steps, None if mixes else _update(each), rows].append(each)
    return list(groups.values())


def _update(method: Method) -> Hashable:
    return method.optimizer, *method.parameters.values()


def _differ(methods: list[Method]) -> bool:
    return len(set(map(_update, methods))) > 1


def _batches(objective: Objective, method: Method) -> Hashable:
    return is_noisy(objective, method) and (method.batch_size, method.sampling, method.seed)


def _advance(
    objective: Objective, start: Floats, methods: list[Method], factors: Floats
) -> Iterator[tuple[Floats, State]]:
    """Each method moves an equal block of the rows of `start`, at its rate times `factors`."""
    first, gradients = methods[0], gradients_for(objective, methods[0])
    rates = mixed.each_step([each.rates for each in methods], first.steps, factors)
    if isinstance(objective, DataObjective) and len({_batches(objective, m) for m in methods}) > 1:
        gradients = _weighted_gradients(objective, methods)
    if not _differ(methods):
        return updates_of(first, start, gradients, rates, shrink_for(objective, first))
    state = {name: np.zeros_like(start) for name in "ms"}
    return loop.updates(start, gradients, rates, mixed.update_for(methods, start.shape), state)


def _weighted_gradients(objective: DataObjective, methods: list[Method]) -> Iterator[loop.Gradient]:
    """Every run reads every row, with a weight of 1/b in its own batch and 0 outside it."""
    rows, weight = objective.size, objective.criterion.weight
    X, y = objective.rows[:, :-1], np.tile(objective.rows[:, -1], (len(methods), 1))
    drawn = [
        np.concatenate(list(each.row_numbers(rows))) if is_noisy(objective, each) else None
        for each in methods
    ]
    steps, together = methods[0].steps, 4 * batches.BLOCK // y.size + 1
    for first in range(0, steps, together):
        updates = np.arange(min(together, steps - first))[:, None]
        weights = np.zeros((len(updates), len(methods), rows + 1))  # The last takes UNUSED.
        for run, numbers in enumerate(drawn):
            if numbers is None:
                weights[:, run] = weight / rows
            else:
                block = numbers[first : first + together]
                sizes = (block != batches.UNUSED).sum(axis=1, keepdims=True)
                weights[updates, run, block] = weight / sizes
        for each in weights[..., :-1].copy():
            yield partial(objective.weighted_gradient, X, y, each)
