"""Several runs, or one run at many rates, as the rows of one array that passes through the loop."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import partial
from itertools import repeat
from math import prod

import numpy as np

from ..arrays import Floats, Rows
from ..priority import give_way
from . import batches, loop, mixed
from .method import Method, Objective, is_noisy
from .objective import DataObjective
from .optimizers import State
from .run import Run, finish, follow, gradients_for, is_solved, record, shrink_for, updates_of

FEW_ROWS = 500  # Up to here, weighting every row is quicker than a pass for each run's own batch.
STEP_WORK = 5000  # The calls that make one step take as long as this many predictions.
SMALL_BATCH = 64  # Up to here, padding the runs' batches to one size is quicker too.


def follow_all(objective: Objective, start: Floats, methods: Sequence[Method]) -> list[Run]:
    """The run of each method, as `follow` makes it but for rounding."""
    runs = {each: follow(objective, start, each) for each in methods if is_solved(objective, each)}
    rest = [each for each in methods if each not in runs]
    for group in _groups(objective, rest, _mixes_batches(objective, rest)):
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


def are_apart(objective: Objective, methods: Sequence[Method]) -> bool:
    """Whether `follow_all` makes each of these runs alone, so that it is exactly `follow`'s."""
    rest = [each for each in methods if not is_solved(objective, each)]
    return len(_groups(objective, rest, _mixes_batches(objective, rest))) == len(set(rest))


def _mixes_batches(objective: Objective, methods: Sequence[Method]) -> bool:
    """Whether runs with different batches share an array."""
    return isinstance(objective, DataObjective) and (
        objective.size <= FEW_ROWS or _can_pad(objective, methods)
    )


def _can_pad(objective: DataObjective, methods: Sequence[Method]) -> bool:
    sizes = [each.batch_size or 0 for each in methods if is_noisy(objective, each)]
    return objective.factored and max([objective.dimension, *sizes]) <= SMALL_BATCH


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


def sweep_work(objective: Objective, methods: Sequence[Method], rates: int) -> int:
    """About how many predictions `final_losses` makes, for methods with one batch size."""
    first, rows = methods[0], 1
    if isinstance(objective, DataObjective):
        rows = min(first.batch_size or objective.size, objective.size)
        if objective.factored and rows == objective.size:
            rows = objective.dimension
    return first.steps * (len(methods) * rates * rows + STEP_WORK)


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
        together = _padded_gradients if _can_pad(objective, methods) else _weighted_gradients
        gradients = together(objective, methods)
    if not _differ(methods):
        return updates_of(first, start, gradients, rates, shrink_for(objective, first))
    state = {name: np.zeros_like(start) for name in "ms"}
    return loop.updates(start, gradients, rates, mixed.update_for(methods, start.shape), state)


def _row_numbers(objective: DataObjective, methods: list[Method]) -> list[Rows | None]:
    """Each method's batches, or None if it reads every row."""
    noisy = partial(is_noisy, objective)
    size = objective.size
    return [np.concatenate([*m.row_numbers(size)]) if noisy(m) else None for m in methods]


def _padded_gradients(objective: DataObjective, methods: list[Method]) -> Iterator[loop.Gradient]:
    """Each run reads its own batch, with rows of zeros after it. The factor stands for all rows."""
    drawn, factor = _row_numbers(objective, methods), objective.squares.factor
    tallest = max(len(factor) if each is None else each.shape[1] for each in drawn)
    shape = len(methods), tallest, len(factor)
    steps, together = methods[0].steps, 4 * batches.BLOCK // prod(shape) + 1
    for first in range(0, steps, together):
        rows = np.zeros((min(together, steps - first), *shape))
        sizes = np.full(rows.shape[:2], objective.size)
        for run, numbers in enumerate(drawn):
            own = factor[None]
            if numbers is not None:
                own, sizes[:, run] = batches.gather(objective.rows, numbers[first:][:together])
            rows[:, run, : own.shape[1]] = own
        X, y = rows[..., :-1].copy(), rows[..., -1].copy()
        scaled = X * (2 * objective.criterion.weight / sizes)[..., None, None]
        yield from map(partial, repeat(objective.stacked_gradient), X, y, scaled)


def _weighted_gradients(objective: DataObjective, methods: list[Method]) -> Iterator[loop.Gradient]:
    """Every run reads every row, with a weight of 1/b in its own batch and 0 outside it."""
    rows, weight = objective.size, objective.criterion.weight
    X, y = objective.rows[:, :-1], np.tile(objective.rows[:, -1], (len(methods), 1))
    drawn = _row_numbers(objective, methods)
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
