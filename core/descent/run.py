"""A whole run: the loop of loop.py, with every step recorded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, repeat

import numpy as np

from ..arrays import Floats
from ..priority import give_way
from . import batches, fast_gd, loop
from .ending import ending_of
from .method import Method, Objective, is_noisy
from .objective import DataObjective
from .optimizers import OPTIMIZERS, State


@dataclass(frozen=True, eq=False)
class Run:
    """The record of a descent in d coefficients."""

    theta: Floats  # (updates + 1, d), row 0 the start
    loss: Floats  # (updates + 1,), on all training rows
    ending: str  # "steps", "epsilon", "runaway", or "undefined" where the loss has no value
    state: State  # each of the optimiser's states by name, (updates + 1, d), row 0 all zero

    @property
    def at_rest(self) -> bool:
        """Whether the last update left θ exactly where it was."""
        return len(self.theta) > 1 and bool((self.theta[-1] == self.theta[-2]).all())


def updates_of(
    method: Method,
    start: Floats,
    gradients: Iterable[loop.Gradient],
    rates: Iterable[float | Floats],
    shrink: loop.Shrink | None = None,
) -> Iterator[tuple[Floats, State]]:
    """Start the loop with this method's optimiser."""
    optimizer = OPTIMIZERS[method.optimizer]
    update = (
        partial(optimizer.update, **method.parameters) if optimizer.parameters else optimizer.update
    )
    return loop.updates(start, gradients, rates, update, optimizer.initial_state(start), shrink)


def shrink_for(objective: Objective, method: Method) -> loop.Shrink | None:
    """The proximal step that follows each update, if the penalty has one."""
    if not isinstance(objective, DataObjective):
        return None
    penalty, gain = objective.criterion.active_penalty, OPTIMIZERS[method.optimizer].gain
    if not (penalty and penalty.proximal):
        return None
    proximal, strengths, parameters = penalty.proximal, objective.strengths, method.parameters

    def shrink(theta: Floats, rate: float | Floats, t: int, state: State) -> Floats:
        return proximal(
            theta, strengths * (rate * gain.of(t, **state, **parameters) if gain else rate)
        )

    return shrink


def gradients_for(objective: Objective, method: Method) -> Iterator[loop.Gradient]:
    """The gradient that each update uses: that of all rows, or of its own batch."""
    if not (isinstance(objective, DataObjective) and is_noisy(objective, method)):
        yield from repeat(objective.gradient)
        return
    for block in method.row_numbers(objective.size):
        rows, sizes = batches.gather(objective.rows, block)
        for X, y, size in zip(rows[..., :-1], rows[..., -1], sizes.tolist(), strict=True):
            yield partial(objective.gradient_on, X, y, size)


def follow(objective: Objective, start: Floats, method: Method) -> Run:
    """Make the updates, and cut the run where it stops."""
    if isinstance(objective, DataObjective) and is_solved(objective, method):
        theta = np.tile(start, (method.steps + 1, 1)).astype(float)
        with np.errstate(all="ignore"):
            _solve_plain_updates(objective, method, theta)
        return finish(objective, method, theta, {})
    gradients, shrink = gradients_for(objective, method), shrink_for(objective, method)
    theta, states = record(
        start, updates_of(method, start, gradients, method.rates.tolist(), shrink)
    )
    return finish(
        objective, method, theta, OPTIMIZERS[method.optimizer].initial_state(theta) | states
    )


def follow_on(objective: Objective, method: Method, run: Run, steps: int) -> Floats:
    """θ after each of the `steps` updates that would come after the run's last."""
    done, optimizer = len(run.theta) - 1, OPTIMIZERS[method.optimizer]
    longer, state = replace(method, steps=done + steps), {k: v[-1] for k, v in run.state.items()}
    gradients = islice(gradients_for(objective, longer), done, None)
    update, shrink = partial(optimizer.update, **method.parameters), shrink_for(objective, method)
    rates = longer.rates[done:].tolist()
    updates = loop.updates(run.theta[-1], gradients, rates, update, state, shrink, done + 1)
    return record(run.theta[-1], updates)[0][1:]


def record(start: Floats, updates: Iterator[tuple[Floats, State]]) -> tuple[Floats, State]:
    """θ and each state, at the start and after each update."""
    thetas, states = [start[None]], []
    with np.errstate(all="ignore"):  # A diverging run overflows, and is cut before that step.
        while some := list(islice(updates, 64)):
            give_way()
            thetas.append(np.array([theta for theta, _ in some]))
            states.append({name: np.array([each[name] for _, each in some]) for name in some[0][1]})
    zero, names = np.zeros_like(thetas[0]), states[0] if states else ()
    return np.concatenate(thetas), {
        name: np.concatenate([zero, *(part[name] for part in states)]) for name in names
    }


def finish(objective: Objective, method: Method, theta: Floats, states: State) -> Run:
    with np.errstate(all="ignore"):
        loss = objective.loss(theta)
        last, ending = ending_of(objective, method, loss)
    states = {name: history[: last + 1] for name, history in states.items()}
    return Run(theta[: last + 1], loss[: last + 1], ending, states)


def is_solved(objective: Objective, method: Method) -> bool:
    """Whether the banded solve of fast_gd.py makes this run, in place of the loop."""
    if not (isinstance(objective, DataObjective) and objective.quadratic):
        return False
    return fast_gd.applies(OPTIMIZERS[method.optimizer].update, objective.dimension)


def _solve_plain_updates(objective: DataObjective, method: Method, theta: Floats) -> None:
    """Fill `theta` as the loop would for plain descent, many times faster."""
    scales = 2 * objective.criterion.weight * method.rates
    decays = 2 * method.rates[:, None] * objective.strengths
    if not is_noisy(objective, method):
        theta[1:] = fast_gd.solve_updates(
            objective.squares.factor[None], scales / objective.size, decays, theta[0]
        )
        return
    done = 0
    for block in method.row_numbers(objective.size):
        give_way()
        rows, sizes = batches.gather(objective.rows, block)
        end = done + len(block)
        theta[done + 1 : end + 1] = fast_gd.solve_updates(
            rows, scales[done:end] / sizes, decays[done:end], theta[done]
        )
        done = end
