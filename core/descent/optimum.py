"""The exact minimum of a loss that has no formula for it, or the finding that there is none."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import linprog

from ..arrays import Floats
from ..least_squares import SquaredError
from ..priority import give_way
from .interior_point import Ramps, inverse_root, minimise

if TYPE_CHECKING:
    from .objective import DataObjective

ROUNDING = 1e-13  # A change of this share of the loss is too small to trust.


@dataclass(frozen=True, eq=False)
class Solution:
    theta: Floats
    lowest: float
    attained: bool = True


def solve(objective: DataObjective) -> Solution:
    criterion, zero = objective.criterion, np.zeros(objective.dimension)
    start = zero if criterion.entry.classes else objective.squares.optimum(zero)
    if objective.loss(zero) < objective.loss(start):
        start = zero
    path = [_model_minimum(objective, start)] if criterion.ramp else _newton(objective, start)
    best = path[-1]
    if criterion.entry.classes and _separable(objective, best):
        losses = objective.loss(np.array(path))
        lowest = float(losses[-1]) * bool(losses[-1] > 1e-9)
        return Solution(path[np.argmax(losses - lowest < 0.05 * losses[0])], lowest, False)
    if criterion.active_penalty and criterion.active_penalty.proximal:
        # The search stays a hair away from the lasso's corners, so each zero is tried exactly.
        without = objective.loss(best * (1 - np.eye(len(best))))
        needless = (objective.strengths > 0) & (without <= objective.loss(best) * (1 + ROUNDING))
        best = np.where(needless, 0.0, best)
    exact = not (criterion.entry.classes or criterion.active_penalty or objective.squares.lowest)
    return Solution(best, 0.0 if exact else float(objective.loss(best)))


def curvatures(objective: DataObjective, theta: Floats, reach: Floats | float) -> Floats:
    """Each row's second derivative, averaged over predictions within `reach` of its own."""
    prediction, y = objective.rows[:, :-1] @ theta, objective.rows[:, -1]
    above, below = (objective.criterion.slope(prediction + way, y) for way in (reach, -reach))
    return np.maximum(above - below, 0) / (2 * reach)


def _newton(objective: DataObjective, theta: Floats) -> list[Floats]:
    """The points of Newton's method. A step is halved until it does not raise the loss."""
    path, loss = [theta], objective.loss(theta)
    negligible = 1e-3 * ROUNDING * loss
    for _ in range(100):
        step = _model_minimum(objective, theta) - theta
        trials = (theta + step / 2**halvings for halvings in range(60))
        scored = ((trial, objective.loss(trial)) for trial in trials)
        theta, lower = next((s for s in scored if s[1] <= loss * (1 + ROUNDING)), (theta, loss))
        path.append(theta)
        if loss - lower <= ROUNDING * loss + negligible:
            break
        loss = lower
    return path


def _model_minimum(objective: DataObjective, theta: Floats) -> Floats:
    """The minimum once every curved part of the objective is replaced by its parabola at θ."""
    give_way()
    criterion, strengths = objective.criterion, objective.strengths
    X, y = objective.rows[:, :-1], objective.rows[:, -1]
    share, penalty = criterion.weight / objective.size, criterion.active_penalty
    root: Floats
    gradient: Floats
    root, gradient, ramps = np.zeros((0, len(theta))), np.zeros(len(theta)), []
    if ramp := criterion.ramp:
        ramps.append(Ramps.alike(X, y, share * ramp.low, share * ramp.high, ramp.width / share))
    elif objective.factored:
        root, gradient = np.sqrt(2) * objective.squares.root, objective.squares.gradient(theta)
    else:
        bends = curvatures(objective, theta, 1e-4 * (y.std() or 1.0))
        # A row far out on a straight side has no curvature left, and would allow an endless step.
        slopes = criterion.slope(X @ theta, y)
        bends = np.maximum(bends, 1e-6 * np.abs(slopes) / (y.std() or 1.0))
        root, gradient = X * np.sqrt(share * bends)[:, None], share * slopes @ X
    if penalty and penalty.slope:
        root = np.vstack([root, np.diag(np.sqrt(2 * strengths))])
        gradient = gradient + strengths * penalty.slope(theta)
    elif penalty and strengths.any():
        axes, strength = np.eye(len(theta))[strengths > 0], criterion.strength
        ramps.append(Ramps.alike(axes, np.zeros(len(axes)), -strength, strength, 0.0))
    if not ramps:
        inverse = inverse_root(root)
        return theta - inverse @ (gradient @ inverse)
    return minimise(theta, root, gradient, Ramps.joined(ramps), float(objective.loss(theta)))


def _separable(objective: DataObjective, theta: Floats) -> bool:
    """Whether some direction moves a row further into its own class, and none out of it.

    `theta` is where Newton's method ended, which settles most cases without a linear program.
    """
    X, y = objective.rows[:, :-1], objective.rows[:, -1]
    if objective.criterion.active_penalty:
        return objective.intercept and not np.ptp(y)
    signed = X * (2 * y - 1)[:, None]
    margins = signed @ theta
    if (margins > 0).all():
        return True
    # Such a direction would have taken every row that it moves to near certainty. So there is
    # none if the rows that are still in doubt leave no direction free.
    doubtful = objective.rows[margins < 15]
    free = SquaredError.of(doubtful[:, :-1], doubtful[:, -1]).flat_directions
    if len(free) == len(objective.flat_directions):
        return False
    moves = signed @ objective.squares.inverse_root
    found = linprog(-moves.sum(axis=0), A_ub=-moves, b_ub=np.zeros(len(y)), bounds=(-1, 1))
    return bool(found.success and found.fun < -1e-5)
