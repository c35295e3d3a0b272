"""Where a run stops early: it runs away, leaves the loss's domain, or hardly changes."""

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from .method import Method, Objective, epoch_length
from .objective import DataObjective

RUNAWAY = 1e12  # A run is stopped once its loss is this many times the size it began with.


def ending_of(objective: Objective, method: Method, loss: Floats) -> tuple[int, str]:
    """The last update that counts, and why."""
    if not np.isfinite(loss[0]):
        raise InputError("The loss has no value at this start. Choose another start.")
    last, ending = method.steps, "steps"
    # A run from a perfect fit has no loss to compare with, so the size of y sets a floor.
    floor = (
        objective.squares.factor[:, -1] ** 2 if isinstance(objective, DataObjective) else np.ones(1)
    )
    ordinary = np.abs(loss) <= RUNAWAY * max(abs(loss[0]), 1e-6 * floor.sum())
    if not ordinary.all():
        last = int(ordinary.argmin())
        undefined = np.isnan(loss[last]) and not isinstance(objective, DataObjective)
        ending = "undefined" if undefined else "runaway"
        last -= not abs(loss[last]) < 1e300
    if method.epsilon > 0:
        period = epoch_length(objective, method)
        quiet = np.flatnonzero(np.abs(np.diff(loss[: last + 1 : period])) < method.epsilon)
        if len(quiet):
            return int(quiet[0] + 1) * period, "epsilon"
    return last, ending
