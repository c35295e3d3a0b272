"""Gradient descent: θ ← θ − rate · gradient, again and again."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from numbers import Integral
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Rows
from ..errors import InputError
from ..least_squares import SquaredError, batch_gradient
from ..priority import give_way
from . import batches, fast_gd
from .optimizers import OPTIMIZERS, Memory, Schedule, Tuning

Gradient = Callable[[Floats], Floats]

RUNAWAY = 1e12  # a run is stopped once its loss is this many times the size it began with


class Objective(Protocol):
    """Something to descend on. Both functions take θ of shape (d,) or (m, d)."""

    def loss(self, theta: Floats) -> Floats: ...
    def gradient(self, theta: Floats) -> Floats: ...


@dataclass(frozen=True)
class Method:
    """Everything about a run but where it starts."""

    learning_rate: float
    steps: int
    batch_size: int | None = None  # None reads every row for each update
    optimizer: str = "gd"
    seed: int = 0
    sampling: str = "shuffle"
    epsilon: float = 0.0  # stop when the loss changes by less; mini-batches test once an epoch
    schedule: Schedule = field(default_factory=Schedule)
    tuning: Tuning = field(default_factory=Tuning)

    def __post_init__(self) -> None:
        if not 0 <= self.learning_rate < np.inf:
            raise InputError(f"The learning rate must be 0 or more, not {self.learning_rate}.")
        if not isinstance(self.steps, Integral) or self.steps < 0:
            raise InputError(f"Steps must be a whole number, 0 or more, not {self.steps}.")
        size = self.batch_size
        if size is not None and (not isinstance(size, Integral) or size < 1):
            raise InputError(f"The batch size must be a whole number, 1 or more, not {size}.")
        if self.optimizer not in OPTIMIZERS:
            raise InputError(f"{self.optimizer!r} is not one of {', '.join(OPTIMIZERS)}.")
        if self.sampling not in ("shuffle", "fresh"):
            raise InputError(f"Sampling must be shuffle or fresh, not {self.sampling!r}.")

    @property
    def rates(self) -> Floats:
        """The rate of each update."""
        return self.learning_rate * self.schedule.factors(self.steps)

    def row_numbers(self, rows: int) -> Iterator[Rows]:
        """The rows of each mini-batch, in blocks."""
        return batches.draw(rows, self.batch_size or rows, self.steps, self.sampling, self.seed)


@dataclass(frozen=True, eq=False)
class Run:
    theta: Floats  # (updates + 1, d), row 0 the start
    loss: Floats  # (updates + 1,), on all training rows
    ending: str  # "steps", "epsilon", "runaway", or "undefined" where the loss has no value
    memory: Floats  # (updates, k, d): what the optimiser remembers after each update


def descend(X: ArrayLike, y: ArrayLike, *, start: ArrayLike, **method: Any) -> Run:
    """Descend on the MSE of Xθ against y. The keywords are the fields of `Method`:

    descend(X, y, start=[0, 0], learning_rate=0.05, steps=20, batch_size=8, optimizer="adam")
    """
    objective, start = SquaredError.of(X, y), np.asarray(start, float)
    if start.shape != (objective.dimension,) or not np.isfinite(start).all():
        raise InputError(f"The start needs {objective.dimension} finite numbers, one a column.")
    return follow(objective, start, Method(**method))


def updates(
    gradients: Iterable[Gradient], start: Floats, rates: Iterable[Any], method: Method
) -> Iterator[tuple[Floats, Memory]]:
    """The loop itself: θ and the optimiser's memory after each update."""
    optimizer = OPTIMIZERS[method.optimizer]
    theta, memory = start, tuple(np.zeros_like(start) for _ in optimizer.memory)
    for t, (rate, gradient) in enumerate(zip(rates, gradients, strict=False), start=1):
        direction, memory = optimizer.update(gradient(theta), memory, t, method.tuning)
        theta = theta - rate * direction
        yield theta, memory


def gradients_for(objective: Objective, method: Method) -> Iterator[Gradient]:
    """The gradient that each update uses: that of all rows, or of its own batch."""
    if not (isinstance(objective, SquaredError) and is_noisy(objective, method)):
        yield from repeat(objective.gradient)
        return
    for block in method.row_numbers(objective.size):
        rows, sizes = batches.gather(objective.rows, block)
        for batch, size in zip(rows, (sizes / objective.weight).tolist(), strict=True):
            yield partial(batch_gradient, batch, size)


def is_noisy(objective: Objective, method: Method) -> bool:
    """Whether updates read only some of the rows."""
    size = method.batch_size
    return isinstance(objective, SquaredError) and size is not None and size < objective.size


def epoch_length(objective: Objective, method: Method) -> int:
    """The number of updates that read as many rows as the data has."""
    if isinstance(objective, SquaredError) and method.batch_size:
        return batches.updates_per_epoch(objective.size, method.batch_size)
    return 1


def follow(objective: Objective, start: Floats, method: Method) -> Run:
    """Make the updates, and cut the run where it stops."""
    theta = np.empty((method.steps + 1, len(start)))
    memory = np.empty((method.steps, len(OPTIMIZERS[method.optimizer].memory), len(start)))
    theta[0] = start
    with np.errstate(all="ignore"):  # a diverging run overflows, and is cut before it does
        plain = method.optimizer == "gd" and len(start) <= fast_gd.WIDEST
        if plain and isinstance(objective, SquaredError):
            _solve_plain_updates(objective, method, theta)
        else:
            walk = updates(gradients_for(objective, method), start, method.rates.tolist(), method)
            for t, (point, remembered) in enumerate(walk):
                give_way()
                theta[t + 1] = point
                if remembered:
                    memory[t] = remembered
        loss = objective.loss(theta)
        last, ending = _ending(objective, method, loss)
    return Run(theta[: last + 1], loss[: last + 1], ending, memory[:last])


def _solve_plain_updates(objective: SquaredError, method: Method, theta: Floats) -> None:
    """Fill `theta` as `updates` would for "gd", many times faster."""
    scales = 2 * objective.weight * method.rates
    if not is_noisy(objective, method):
        theta[1:] = fast_gd.solve_updates(objective.factor[None], scales / objective.size, theta[0])
        return
    done = 0
    for block in method.row_numbers(objective.size):
        give_way()
        rows, sizes = batches.gather(objective.rows, block)
        end = done + len(block)
        theta[done + 1 : end + 1] = fast_gd.solve_updates(
            rows, scales[done:end] / sizes, theta[done]
        )
        done = end


def _ending(objective: Objective, method: Method, loss: Floats) -> tuple[int, str]:
    """The last update that counts, and why."""
    if not np.isfinite(loss[0]):
        raise InputError("The loss has no value at this start. Choose another start.")
    last, ending = method.steps, "steps"
    # A run from a perfect fit has no loss to compare with, so the size of y sets a floor.
    floor = objective.factor[:, -1] ** 2 if isinstance(objective, SquaredError) else np.ones(1)
    ordinary = np.abs(loss) <= RUNAWAY * max(abs(loss[0]), 1e-6 * floor.sum())
    if not ordinary.all():
        last = int(ordinary.argmin())
        undefined = np.isnan(loss[last]) and not isinstance(objective, SquaredError)
        ending = "undefined" if undefined else "runaway"
        last -= not abs(loss[last]) < 1e300
    if method.epsilon > 0:
        period = epoch_length(objective, method)
        quiet = np.flatnonzero(np.abs(np.diff(loss[: last + 1 : period])) < method.epsilon)
        if len(quiet):
            return int(quiet[0] + 1) * period, "epsilon"
    return last, ending
