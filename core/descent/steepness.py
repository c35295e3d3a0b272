"""How sharply a loss curves between the start and the optimum, which decides what rates suit it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..least_squares import SquaredError
from .objective import DataObjective
from .optimum import curvatures


@dataclass(frozen=True)
class Steepness:
    """Curvatures. They are exact for a quadratic, and typical values for any other loss."""

    steepest: float
    gentlest: float  # among the directions that are not flat
    steepest_row: float


def steepness_of(objective: DataObjective, start: Floats) -> Steepness:
    squares, penalty = objective.squares, objective.criterion.active_penalty
    ridge = 2 * objective.criterion.strength if penalty and penalty.slope else 0.0
    if objective.factored:
        bowl = objective.quadratic or squares
        return Steepness(bowl.curvatures[0], _gentlest(bowl), squares.steepest_row + ridge)
    X, y, best = objective.rows[:, :-1], objective.rows[:, -1], objective.optimum(start)
    way = X @ (best - start)
    distance = max(float(np.sqrt(np.mean(way**2))), float(y.std())) or 1.0
    # The squared error has a second derivative of 2, so each of these is a multiple of its bowl.
    first, last = (curvatures(objective, at, distance / 10) / 2 for at in (start, best))
    overall = float(curvatures(objective, (start + best) / 2, distance / 2).mean()) / 2
    overall = overall or 1 / distance  # Every row may stay on one straight side all the way.
    sharpest = max(first.mean(), last.mean(), overall)
    gentlest = overall * _gentlest(squares)
    if objective.has_minimum and not objective.criterion.ramp:
        gentlest = min(gentlest, _gentlest(SquaredError.of(X * np.sqrt(last)[:, None], y)))
    bounded = objective.criterion.ramp or objective.criterion.entry.classes
    return Steepness(
        sharpest * squares.curvatures[0] + ridge,
        # Ridge steepens every direction but the intercept's.
        min(gentlest + ridge, overall * squares.hessian[0, 0] if objective.intercept else np.inf),
        # Where the slope is bounded no row can throw a run far, so the average row is the measure.
        sharpest * (squares.curvatures.sum() if bounded else squares.steepest_row) + ridge,
    )


def _gentlest(bowl: SquaredError) -> float:
    return float(bowl.curvatures[max(0, bowl.dimension - len(bowl.flat_directions) - 1)])
