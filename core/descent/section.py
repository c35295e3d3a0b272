"""A loss on data as a function of the place on a plane, cheap enough to draw."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from .objective import DataObjective
from .plane import Plane
from .surface import unit_ellipses

MOST_ROWS = 800  # A picture of more rows than this is estimated from this many.


def few_rows(objective: DataObjective, theta: Floats) -> DataObjective:
    """Rows taken evenly in order of y, and then of their prediction at θ. The MSE keeps all."""
    if objective.size <= MOST_ROWS or objective.factored:
        return objective
    X, y = objective.rows[:, :-1], objective.rows[:, -1]
    order = np.lexsort((X @ theta, y))
    rows = order[((np.arange(MOST_ROWS) + 0.5) * len(y) / MOST_ROWS).astype(int)]
    return DataObjective.of(X[rows], y[rows], objective.criterion, objective.intercept)


@dataclass(frozen=True, eq=False)
class Section:
    objective: DataObjective
    plane: Plane

    @cached_property
    def used(self) -> DataObjective:
        """The rows that the picture is computed from."""
        return few_rows(self.objective, self.plane.anchor)

    @property
    def is_estimate(self) -> bool:
        return self.used is not self.objective

    @cached_property
    def _correction(self) -> tuple[Floats, Floats]:
        """What a sample of rows lacks in height and slope at the plane's anchor."""
        whole, part, theta = self.objective, self.used, self.plane.anchor
        tilt = whole.gradient(theta) - part.gradient(theta)
        return whole.loss(theta) - part.loss(theta), self.plane.axes @ tilt

    def loss(self, places: Floats) -> Floats:
        """At places (..., 2). An estimate has the true height and slope at the anchor."""
        loss = self.used.loss(self.plane.theta_at(places))
        if not self.is_estimate:
            return loss
        lift, tilt = self._correction
        return loss + lift + (places - self.plane.origin) @ tilt

    @cached_property
    def ellipse(self) -> Floats:
        """Maps the unit circle to the moves that change the predictions by about 1."""
        return unit_ellipses(self.objective.squares, self.plane)[1]

    @property
    def least_radius(self) -> float:
        """A picture spans at least this change in the predictions."""
        return 0.5 * float(np.sqrt(self.objective.squares.lowest)) or 1.0
