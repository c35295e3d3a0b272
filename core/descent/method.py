"""How a run is made: its rate, length, batches and optimiser."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from numbers import Integral
from typing import Protocol

import numpy as np

from ..arrays import Floats, Rows
from ..errors import InputError
from . import batches
from .objective import DataObjective
from .optimizers import OPTIMIZERS
from .schedules import Schedule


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
    epsilon: float = 0.0  # The run stops when the loss changes by less than this.
    schedule: Schedule = field(default_factory=Schedule)
    tuning: tuple[tuple[str, float], ...] = ()  # (name, value) of parameters that were chosen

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
    def parameters(self) -> dict[str, float]:
        """The value of each parameter of this optimiser: the chosen one, or else its default."""
        chosen, declared = dict(self.tuning), OPTIMIZERS[self.optimizer].parameters
        return {each.name: chosen.get(each.name, each.default) for each in declared}

    @property
    def rates(self) -> Floats:
        """The rate of each update."""
        return self.learning_rate * self.schedule.factors(self.steps)

    def row_numbers(self, rows: int) -> Iterator[Rows]:
        """The rows of each mini-batch, in blocks."""
        return batches.draw(rows, self.batch_size or rows, self.steps, self.sampling, self.seed)


def is_noisy(objective: Objective, method: Method) -> bool:
    """Whether updates read only some of the rows."""
    size = method.batch_size
    return isinstance(objective, DataObjective) and size is not None and size < objective.size


def epoch_length(objective: Objective, method: Method) -> int:
    """The number of updates that read as many rows as the data has."""
    if isinstance(objective, DataObjective) and method.batch_size:
        return batches.updates_per_epoch(objective.size, method.batch_size)
    return 1
