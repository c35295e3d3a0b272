"""The lines along which a loss folds, because an absolute value in it passes through zero."""

import numpy as np

from ..arrays import Floats
from .basin import Basin

MOST_CREASES = 100  # More rows' creases than this would hide the surface.


def creases(shape: Basin) -> Floats:
    """(lines, 2, 2): where each crease enters and leaves the rim."""
    objective, rim = shape.section.objective, shape.contours()[-1]
    # Each crease is where (θ, −1) is orthogonal to one of these rows.
    drawn = objective.criterion.has_corner and objective.size <= MOST_CREASES
    rows = objective.rows[: None if drawn else 0]
    if (penalty := objective.criterion.active_penalty) and penalty.proximal:
        rows = np.vstack([rows, np.eye(objective.dimension + 1)[:-1][objective.strengths > 0]])
    ends = []
    for side in rows[:, :-1] @ shape.plane.theta_at(rim).T - rows[:, -1:]:
        at = np.flatnonzero((side[:-1] > 0) != (side[1:] > 0))
        if len(at) >= 2:
            at = at[[0, -1]]
            share = side[at] / (side[at] - side[at + 1])
            ends.append(rim[at] + share[:, None] * (rim[at + 1] - rim[at]))
    return np.array(ends).reshape(-1, 2, 2)
