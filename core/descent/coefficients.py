"""A run's coefficients in the data's own units, set against the best ones."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .objective import DataObjective

CLOSE = 0.1  # A coefficient has converged within this share of its best value.


@dataclass(frozen=True, eq=False)
class Units:
    """The same model on the data's own columns, where its coefficients are `matrix`·θ."""

    names: tuple[str, ...]
    matrix: Floats
    # Of many least-squares solutions, this is the one that the Features page shows.
    best: Floats  # It is NaN where the loss has no minimum.

    @classmethod
    def at(cls, names: tuple[str, ...], matrix: Floats, objective: DataObjective) -> Units:
        optimum = objective.optimum(np.zeros(objective.dimension))
        if not objective.has_minimum:
            return cls(names, matrix, np.full(len(names), np.nan))
        return cls(names, matrix, cls(names, matrix, optimum).of(optimum))

    def of(self, theta: Floats) -> Floats:
        """What is left when far larger terms cancel is rounding, and counts as zero."""
        with np.errstate(all="ignore"):
            found, parts = (
                self.matrix @ theta,
                np.abs(self.matrix).max(axis=1) * np.abs(theta).max(),
            )
        return np.where(np.abs(found) <= 1e-13 * parts, 0.0, found)


@dataclass(frozen=True, eq=False)
class Differences:
    coefficients: Floats
    far: np.ndarray  # Each is true if further than CLOSE from a nonzero best value.
    wrong_sign: np.ndarray


def compare(units: Units, objective: DataObjective, theta: Floats) -> Differences:
    """Where there are many best solutions, θ is set against the nearest one."""
    found, best = units.of(theta), units.of(objective.optimum(theta))
    with np.errstate(all="ignore"):
        # Corners allow a flat floor too, and any θ that has the lowest loss is as good as the best.
        short = bool(objective.quadratic or objective.loss(theta) > objective.lowest * (1 + 1e-9))
        far = (
            (objective.has_minimum and short)
            & (best != 0)
            & (np.abs(found - best) > CLOSE * np.abs(best))
        )
    return Differences(found, far, far & (np.sign(found) == -np.sign(best)))
