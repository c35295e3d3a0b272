"""The step at which a run's error on held-out rows is lowest."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Rows
from .objective import DataObjective
from .run import Run

WORSE = 1.1  # A smaller rise in the held-out error than this is not worth a claim.


@dataclass(frozen=True)
class BestStep:
    step: int
    lowest: float
    last: float  # the held-out error at the end of the run
    overfits: bool  # Later steps fit the training rows better, and the held-out rows worse.


def best_step(steps: Rows, run: Run, test: DataObjective) -> BestStep:
    """The best of these steps.

    A run overfits only if its whole last quarter is worse on the held-out rows and no worse on the
    training rows. One that hovers or diverges fails that test.
    """
    with np.errstate(all="ignore"):
        train, held_out = run.loss[steps], test.loss(run.theta[steps])
    held_out = np.nan_to_num(held_out, nan=np.inf, posinf=np.inf)
    best, late = int(held_out.argmin()), steps >= 0.75 * steps[-1]
    overfits = (
        best > 0
        and WORSE * held_out[best] < held_out[late].min() <= held_out[-1] < 1e100
        and train[late].max() < train[best]
    )
    return BestStep(int(steps[best]), float(held_out[best]), float(held_out[-1]), bool(overfits))
