"""A batch's gradient, taken apart row by row."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..arrays import Floats, Rows
from .objective import DataObjective


@dataclass(frozen=True, eq=False)
class RowGradients:
    """The gradient is the mean of `parts`, plus `penalty`."""

    features: Floats  # (rows, d)
    y: Floats
    predictions: Floats  # For two classes, these are the probabilities of class 1.
    parts: Floats  # (rows, d): the gradient of each row's own loss
    penalty: Floats | None  # (d,). A penalty with a proximal step adds nothing to the gradient.

    @property
    def residuals(self) -> Floats:
        return self.y - self.predictions


@np.errstate(all="ignore")
def row_gradients(data: DataObjective, theta: Floats, rows: Rows) -> RowGradients:
    criterion, X, y = data.criterion, data.rows[rows, :-1], data.rows[rows, -1]
    scores, penalty = theta.dot(X.T), criterion.active_penalty
    parts = criterion.weight * criterion.slope(scores, y)[:, None] * X
    added = data.strengths * penalty.slope(theta) if penalty and penalty.slope else None
    return RowGradients(X, y, expit(scores) if criterion.entry.classes else scores, parts, added)
