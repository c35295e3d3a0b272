"""A loss on data as a function of the place on a plane, cheap enough to draw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Rows
from .objective import DataObjective
from .plane import Plane
from .surface import unit_ellipses

SAMPLED_ROWS = 800
BANDS = 40  # A sample is taken from this many bands of predictions.
MOST_ROWS = 2 * SAMPLED_ROWS  # A picture of more rows than this is estimated from this many.


def _only(objective: DataObjective, rows: Rows) -> DataObjective:
    X, y = objective.rows[rows, :-1], objective.rows[rows, -1]
    return DataObjective.of(X, y, objective.criterion, objective.intercept)


def few_rows(objective: DataObjective, theta: Floats) -> DataObjective:
    """Rows spread evenly over the predictions at θ, and over the residuals. The MSE keeps all."""
    if objective.size <= SAMPLED_ROWS or objective.factored:
        return objective
    predictions, y = objective.rows[:, :-1] @ theta, objective.rows[:, -1]
    order = np.lexsort((y - predictions, predictions.argsort().argsort() * BANDS // len(y)))
    places = (np.arange(SAMPLED_ROWS) + 0.5) * len(y) / SAMPLED_ROWS
    return _only(objective, order[places.astype(int)])


def is_estimated(objective: DataObjective) -> bool:
    return objective.size > MOST_ROWS and not objective.factored


@dataclass(frozen=True, eq=False)
class Section:
    objective: DataObjective
    plane: Plane

    @cached_property
    def _parts(self) -> list[tuple[float, DataObjective]]:
        """Rows that stand in for all, each set with its share of the loss.

        A sample would miss the few rows whose predictions change most, so those are all kept.
        """
        whole = self.objective
        changes = whole.rows[:, :-1] @ self.plane.axes.T @ self.ellipse
        far, rest = np.split((-np.linalg.norm(changes, axis=1)).argsort(), [SAMPLED_ROWS])
        share, sample = len(far) / whole.size, few_rows(_only(whole, rest), self.plane.anchor)
        return [(share, _only(whole, far)), (1 - share, sample)]

    @cached_property
    def _correction(self) -> tuple[float, Floats]:
        """What those rows lack in height and slope at the plane's anchor."""
        theta, signed = self.plane.anchor, [(-1.0, self.objective), *self._parts]
        lift = -np.sum([share * part.loss(theta) for share, part in signed])
        tilt = -np.sum([share * part.gradient(theta) for share, part in signed], axis=0)
        return lift, self.plane.axes @ tilt

    def loss(self, places: Floats) -> Floats:
        """At places (..., 2). An estimate has the true height and slope at the anchor."""
        theta = self.plane.theta_at(places)
        if not is_estimated(self.objective):
            return self.objective.loss(theta)
        lift, tilt = self._correction
        parts = sum(share * part.loss(theta) for share, part in self._parts)
        return parts + lift + (places - self.plane.origin) @ tilt

    @cached_property
    def ellipse(self) -> Floats:
        """Maps the unit circle to the moves that change the predictions by about 1."""
        return unit_ellipses(self.objective.squares, self.plane)[1]

    @property
    def least_radius(self) -> float:
        """A picture spans at least this change in the predictions."""
        return 0.5 * float(np.sqrt(self.objective.squares.lowest)) or 1.0
