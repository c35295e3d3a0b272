"""How the learning rate changes during a run."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Rows
from ..errors import InputError

# Each gives the factor on the rate after t updates.
SCHEDULES: dict[str, Callable[[Rows, int], Floats]] = {
    "constant": lambda t, period: np.ones(len(t)),
    "step": lambda t, period: 0.5 ** (t // period),
    "inverse": lambda t, period: 1 / (1 + t / period),
}


@dataclass(frozen=True)
class Schedule:
    kind: str = "constant"  # a key of SCHEDULES
    period: int = 25  # the number of updates after which a decaying rate has halved

    def __post_init__(self) -> None:
        if self.kind not in SCHEDULES:
            raise InputError(f"{self.kind!r} is not a schedule: use {', '.join(SCHEDULES)}.")
        if not self.period > 0:
            raise InputError(f"The schedule's period must be more than 0, not {self.period}.")

    def factors(self, steps: int) -> Floats:
        """The factor on the rate at each update, with shape (steps,)."""
        return SCHEDULES[self.kind](np.arange(steps), self.period)
