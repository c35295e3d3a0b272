"""What became of a run, in a word and a sentence."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.descent import Method, Run, is_noisy
from core.landscapes import Landscape
from core.loss import SquaredError
from core.notation import percent, show
from core.optimizers import OPTIMIZERS
from core.problem import Problem
from core.rates import stable_limit

TOLERANCE = 1e-3  # "converged" means within 0.1% of the lowest loss…
NEGLIGIBLE = 1e-6  # …or, where that is near zero, within this share of the loss's usual size


@dataclass(frozen=True)
class Verdict:
    kind: str  # converged, descending, hovering, stalled, diverged or unbounded
    headline: str
    detail: str
    step: int | None = None


def judge(problem: Problem, method: Method, run: Run) -> Verdict:
    objective, last = problem.objective, len(run.loss) - 1
    if unbounded := _unbounded(problem, run):
        return unbounded
    if run.ending == "undefined":
        detail = "The next step leads where the formula, or its slope, has no value."
        return Verdict("stalled", f"Stopped at step {last:,}.", detail, last)
    if diverged := _diverged(problem, method, run):
        return diverged
    if not len(problem.minima):
        assert isinstance(objective, Landscape)
        return _without_known_minimum(objective, run)

    lowest = _lowest_nearby(problem, run)
    gap = np.maximum(run.loss - lowest, 0.0)
    tolerance, relative = _tolerance(problem, lowest)
    best = "the lowest loss" if problem.data else "the nearest minimum"

    def above(amount: float) -> str:
        if not relative:
            return f"{show(amount, 2)} above {best}"
        if amount > 9 * lowest:
            return f"at {show(1 + amount / lowest, 2)} times {best}"
        return f"{percent(amount / lowest)} above {best}"

    outside = np.flatnonzero(gap > tolerance)
    arrived = int(outside[-1]) + 1 if len(outside) else 0
    noisy = is_noisy(objective, method)
    # A noisy or swinging run may only be passing through, so it has to stay for a while.
    steady = method.optimizer == "gd" and not noisy
    if arrived <= (last if steady or run.ending == "epsilon" else 0.9 * last):
        within = percent(TOLERANCE) if relative else show(tolerance, 1)
        detail = f"It stays within {within} of {best}."
        if not problem.data and lowest > objective.loss(problem.minima).min() + tolerance:
            detail += " That minimum is only local: another is lower."
        return Verdict("converged", f"Converged at step {arrived:,}.", detail, arrived)
    if run.ending == "epsilon":
        detail = f"The loss changed by less than ε while still {above(gap[-1])}."
        return Verdict("stalled", f"Stalled at step {last:,}.", detail, last)

    if method.rates[-1] < 0.01 * method.learning_rate and gap[last * 3 // 4] < 1.05 * gap[-1]:
        detail = (
            f"The rate has decayed to {show(method.rates[-1], 2)}, leaving it {above(gap[-1])}."
        )
        return Verdict("stalled", "Stalled.", detail)
    if _is_stuck(problem, run):
        return Verdict("stalled", "Stalled.", f"The gradient is zero here, {above(gap[-1])}.")
    limit = stable_limit(problem, method)
    if limit and method.learning_rate >= limit * (1 - 1e-9):
        detail = "The rate is exactly at the stable limit, so it bounces for ever at one height."
        return Verdict("hovering", "Hovering.", detail)
    if _hovers(gap, noisy):
        cause = "Batch noise keeps it" if noisy else "Overshooting keeps it"
        return Verdict("hovering", "Hovering.", f"{cause} {above(gap[last * 3 // 4 :].mean())}.")
    if gap[-1] > gap[0]:
        return Verdict(
            "hovering", "Not settled.", f"It ends higher than it began, {above(gap[-1])}."
        )
    return Verdict("descending", "Still descending.", f"It ends {above(gap[-1])}.")


def _hovers(distance: Floats, noisy: bool) -> bool:
    """Whether some measure of the way left to go keeps rising and falling, without shrinking."""
    recent = distance[len(distance) // 2 :]
    if len(recent) < 5 or np.mean(np.diff(recent) > 0) < 0.15:
        return False
    earlier, later = np.array_split(recent, 2)
    if not noisy:
        return bool(later.max() >= 0.9 * earlier.max())
    # Its jitter must be a real part of the gap, and outweigh any downward trend. Logs keep one
    # early spike from passing for a trend.
    earlier, later = np.log(earlier + 1e-300), np.log(later + 1e-300)
    return bool(later.std() > max(0.1, (earlier.mean() - later.mean()) / 2))


def _is_stuck(problem: Problem, run: Run) -> bool:
    still = (run.theta[-1] == run.theta[len(run.theta) // 2 - 1]).all()
    return bool(still and not problem.objective.gradient(run.theta[-1]).any())


def _lowest_nearby(problem: Problem, run: Run) -> float:
    if problem.data:
        return problem.data.lowest
    nearest = np.linalg.norm(problem.minima - run.theta[-1], axis=1).argmin()
    return float(problem.objective.loss(problem.minima[nearest]))


def _tolerance(problem: Problem, lowest: float) -> tuple[float, bool]:
    """How near counts as converged, and whether that is a share of the lowest loss."""
    if isinstance(problem.objective, SquaredError):
        y = problem.objective.rows[:, -1]
        floor = NEGLIGIBLE * problem.objective.weight * (y.var() or y[0] ** 2 or 1.0)
    else:
        floor = 1e-4
    return max(TOLERANCE * lowest, floor), TOLERANCE * lowest > floor


def _unbounded(problem: Problem, run: Run) -> Verdict | None:
    if not isinstance(problem.objective, Landscape):
        return None
    final = show(run.loss[-1], 3)
    if problem.objective.unbounded:
        if _is_stuck(problem, run):
            fate = "This run rests on the saddle point, where the gradient is zero."
        elif run.loss[-1] > run.loss[0]:
            fate = f"This run also overshoots across the steep direction, up to a loss of {final}."
        else:
            fate = f"The loss ends at {final}."
        detail = f"There is no minimum to find, at any rate. {fate}"
        return Verdict("unbounded", "Unbounded below.", detail)
    if run.ending == "runaway" and run.loss[-1] < 0:
        detail = f"The loss fell to {final} with no floor in sight, so the run was stopped."
        return Verdict("unbounded", "Unbounded below.", detail)
    return None


def _diverged(problem: Problem, method: Method, run: Run) -> Verdict | None:
    limit, loss = stable_limit(problem, method), run.loss
    if limit and method.learning_rate > limit * (1 + 1e-12):
        above = f"The rate is above the stable limit {show(limit)}"
        if loss[-1] > loss[0] or run.ending == "runaway":
            return Verdict("diverged", "Diverged.", f"{above}: each step overshoots further.")
        return Verdict("diverged", "Diverging slowly.", f"{above}: in time it leaves the bowl.")
    # Noise alone lifts a run that starts near the optimum, so its usual start sets the scale.
    usual = max(abs(loss[0]), abs(float(problem.objective.loss(problem.start))))
    if problem.data:
        usual = max(usual, float(problem.data.loss(np.zeros(problem.dimension))))
    if run.ending != "runaway" and (limit or loss[-1] - loss[0] <= 100 * usual):
        return None
    if OPTIMIZERS[method.optimizer].stability is None:
        cause = "Its steps, each about as long as the rate, are too long for this bowl."
    elif is_noisy(problem.objective, method):
        cause = "Some batches are steeper than the whole data, and this rate overshoots on them."
    else:
        cause = "The rate is too large for the steep slopes that it met."
    return Verdict("diverged", "Diverged.", cause)


def _without_known_minimum(landscape: Landscape, run: Run) -> Verdict:
    last, final = len(run.loss) - 1, show(run.loss[-1])
    with np.errstate(all="ignore"):
        slopes = np.linalg.norm(landscape.gradient(run.theta), axis=1)
    steep = np.flatnonzero(~(slopes <= 1e-4 * slopes[0]))
    arrived = int(steep[-1]) + 1 if len(steep) else 0
    if arrived <= last:
        curvatures = landscape.curvatures_at(run.theta[-1])
        if curvatures[-1] > 1e-6 * abs(curvatures[0]):
            detail = f"It rests in a dip, at loss {final}. There may be lower ones."
            return Verdict("converged", f"Converged at step {arrived:,}.", detail, arrived)
        detail = f"The ground is level at loss {final}, but is not the bottom of a dip."
        return Verdict("stalled", f"Stalled at step {arrived:,}.", detail, arrived)
    if run.ending == "epsilon":
        detail = f"The loss changed by less than ε, at {final}, though the ground still slopes."
        return Verdict("stalled", f"Stalled at step {last:,}.", detail, last)
    if _hovers(run.loss - run.loss.min(), noisy=False):
        return Verdict("hovering", "Hovering.", f"It keeps overshooting, and ends at loss {final}.")
    return Verdict("descending", "Still descending.", f"It ends at loss {final}.")
