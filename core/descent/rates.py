"""Which learning rates work: the stable limit, a good rate and a good length."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..notation import rounded
from .formula import operations
from .landscapes import Landscape
from .method import Method, is_noisy
from .optimizers import OPTIMIZERS
from .problem import Problem

NARROW = 200  # Above this condition number of the Hessian, descent is visibly slow.
MOST_UPDATES = 20_000
MOST_NUMBERS = 20_000_000  # The batches of one run may hold this many numbers.
MOST_OPERATIONS = 1_000_000  # A formula's gradient may take this many operations in one run.
# Without a triangular factor, the loss after each update takes a prediction for every row. A run
# may make the first number of those, and a run of the usual length the second.
MOST_PREDICTIONS, USUAL_PREDICTIONS = 40_000_000, 3_500_000


def stable_limit(problem: Problem, method: Method) -> float | None:
    """The rate above which this run must diverge: 2/λmax for plain descent.

    None where no such limit is known: mini-batches, a changing rate, an optimiser that rescales
    the gradient, or a loss that is not a quadratic bowl.
    """
    objective, stability = problem.objective, OPTIMIZERS[method.optimizer].stability
    if stability is None or method.schedule.kind != "constant" or is_noisy(objective, method):
        return None
    if objective.hessian is None:
        return None
    steepest = np.linalg.eigvalsh(objective.hessian)[-1]
    return float(stability(**method.parameters) / steepest) if steepest > 0 else None


def good_rate(problem: Problem, method: Method) -> float:
    """A rate at which this run descends safely, in steps that can be watched."""
    objective, optimizer = problem.objective, OPTIMIZERS[method.optimizer]
    if optimizer.stability is None:
        if isinstance(objective, Landscape):
            distance = np.ptp(objective.window[0]) / 2
        else:
            distance = np.abs(objective.optimum(problem.start) - problem.start).max() or 1.0
        return _round_down(optimizer.stride * distance)
    noisy = is_noisy(objective, method)
    if isinstance(objective, Landscape):
        rate = objective.rate or _rate_for_formula(objective, problem.start)
    else:
        # A batch's curvature lies between that of the steepest row and that of all rows.
        share = 1 / method.batch_size if noisy and method.batch_size else 0.0
        curves = problem.steepness
        steepest = share * curves.steepest_row + (1 - share) * curves.steepest
        gentlest = curves.gentlest
        rate = min(1 / steepest, (0.1 if noisy else 0.2) / gentlest) if gentlest > 0 else 1.0
    rate *= min(1.0, (1 if noisy else 3) * optimizer.damping(**method.parameters))
    return _round_down(rate)


def shared_limit(problem: Problem, methods: list[Method], ratios: list[float]) -> float | None:
    """The rate above which some run must diverge, when each runs at its ratio times that rate."""
    limits = (stable_limit(problem, method) for method in methods)
    pairs = zip(limits, ratios, strict=True)
    return min((limit / ratio for limit, ratio in pairs if limit), default=None)


def rate_range(
    problem: Problem, method: Method, good: float, limit: float | None
) -> tuple[float, float]:
    """The rates worth trying, from far too slow for single rows to too fast for full batches."""
    fastest = good_rate(problem, Method(0, 1, optimizer=method.optimizer))
    slowest = min(good_rate(problem, replace(method, batch_size=1)), good)
    return rounded(slowest / 100, 1), rounded(max(fastest * 20, (limit or 0) * 2.5), 1)


def good_steps(problem: Problem, rate: float) -> int:
    """About as many steps as batch descent needs at this rate, within a watchable range."""
    objective = problem.objective
    if isinstance(objective, Landscape):
        return objective.steps
    gentlest = problem.steepness.gentlest
    lengths = (30,) * problem.is_one_line + (120, 200, 300, 500, 1000, 2000, 5000, 10_000)
    needed = next((steps for steps in lengths if steps * rate * gentlest >= 5), MOST_UPDATES)
    if problem.steepness.steepest > NARROW * gentlest or not objective.has_minimum:
        needed = 300  # No run of watchable length would converge, and a short one shows that too.
    if objective.factored:
        return needed
    quick = [steps for steps in lengths if steps * objective.size <= USUAL_PREDICTIONS]
    return min(needed, max(quick, default=lengths[0]))


def _rate_for_formula(landscape: Landscape, start: Floats) -> float:
    steepest = max(np.abs(landscape.curvatures_at(start * t)).max() for t in (1, 0.7, 0.4, 0.1))
    with np.errstate(all="ignore"):
        slope = np.nan_to_num(np.abs(landscape.gradient(start)).max(), posinf=0)
    return 1 / max(4 * steepest, 20 * slope / np.ptp(landscape.window[0]), 1e-6)


def _round_down(rate: float) -> float:
    unit = 10 ** (np.floor(np.log10(rate)) - 1)
    return rounded(np.floor(rate / unit + 1e-6) * unit, 2)


def most_updates(problem: Problem, method: Method) -> int:
    """The longest run that one request may make: fewer updates where each costs more."""
    objective = problem.objective
    if isinstance(objective, Landscape):
        return min(MOST_UPDATES, MOST_OPERATIONS // (1 + sum(map(operations, objective.slopes))))
    width = problem.dimension + 1
    rows = method.batch_size if is_noisy(objective, method) and method.batch_size else width
    most = (
        MOST_UPDATES
        if objective.factored
        else min(MOST_UPDATES, MOST_PREDICTIONS // objective.size)
    )
    return max(1, min(most, MOST_NUMBERS // (rows * width), 500_000 // width))
