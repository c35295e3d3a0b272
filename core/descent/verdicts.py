"""What became of a run: a finding, and the figures that bear it out.

Each finding is a claim that can be checked, and docs/maths.md lists them. A cause is given only
where it is proved.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ..arrays import Floats
from ..metrics import is_constant
from .landscapes import Landscape
from .local_minimum import bottom_from
from .method import Method, is_noisy
from .optimizers import OPTIMIZERS
from .problem import Problem, remembered_run
from .rates import stable_limit
from .run import Run, follow_on
from .schedules import Schedule
from .surface import grid

TOLERANCE = 1e-3  # A run has converged within this share of the lowest loss.
NEGLIGIBLE = 1e-6  # If the lowest loss is near zero, this share of the variance of y is used.
STAY = 40  # A converged run must stay within the tolerance for at least this many updates.
LEVEL = 1e-3  # A loss is level while it moves by less than this share of the way left to go.
SWINGS = 4  # A loss that passes through one height this often is oscillating.

# Each finding belongs to one of the broad kinds that lessons make claims about.
KINDS = {
    "converged": "converged",
    "descending": "descending",
    "dying swing": "descending",
    "zigzag": "descending",
    "hovering": "hovering",
    "noise": "hovering",
    "decaying": "hovering",
    "bouncing": "hovering",
    "passing": "hovering",
    "corner": "hovering",
    "corner nearby": "hovering",
    "climbing": "hovering",
    "unsettled": "hovering",
    "epsilon": "stalled",
    "undefined": "stalled",
    "zero gradient": "stalled",
    "tiny steps": "stalled",
    "decayed": "stalled",
    "runaway": "diverged",
    "unstable": "diverged",
    "blown up": "diverged",
    "no floor": "unbounded",
    "no minimum": "unbounded",
    "separable": "unbounded",
}


@dataclass(frozen=True)
class Goal:
    """The loss that a run is measured against."""

    lowest: float
    tolerance: float  # how near to it counts as converged
    relative: bool  # the tolerance is TOLERANCE times the lowest loss
    known: bool = True  # False where `lowest` is only a lower loss nearby, and not a minimum
    local: bool = False  # another minimum is known to be lower

    @property
    def rounded_lowest(self) -> float:
        """The lowest loss without the digits that a numerical search for it leaves uncertain."""
        return round(self.lowest / self.tolerance, 3) * self.tolerance if self.known else 0


@dataclass(frozen=True)
class Verdict:
    finding: str  # a key of KINDS
    goal: Goal
    loss: float  # the last one or, for a run that hovers, the median of its last quarter
    step: int | None = None
    cause: str | None = None  # of a blow-up: "rate" or "batches"
    limit: float | None = None  # the stable limit that the same run has on full batches

    @property
    def kind(self) -> str:
        return KINDS[self.finding]

    @property
    def gap(self) -> float:
        """How far the loss is above the lowest."""
        return self.loss - self.goal.lowest


def judge(
    problem: Problem, method: Method, run: Run, others: Mapping[Method, Run] | None = None
) -> Verdict:
    """`others` holds runs from the same start that are made already, and so need no making."""
    goal, last = _goal(problem, run), len(run.loss) - 1
    limit = stable_limit(problem, replace(method, batch_size=None, schedule=Schedule()))
    cause = _cause(problem, method, limit)
    verdict = partial(Verdict, goal=goal, loss=float(run.loss[-1]), cause=cause, limit=limit)
    if isinstance(problem.objective, Landscape) and problem.objective.unbounded:
        return verdict("no minimum")
    if run.ending == "undefined":
        return verdict("undefined", step=last)
    if run.ending == "runaway":
        return verdict("no floor" if run.loss[-1] < min(run.loss[0], 0) else "runaway")
    if problem.data and not problem.data.has_minimum:
        return verdict("separable")
    if cause == "rate" and run.ending == "steps" and _must_diverge(problem, method, run):
        return verdict("unstable")

    outside = np.flatnonzero(np.abs(run.loss - goal.lowest) > goal.tolerance)
    arrived = int(outside[-1]) + 1 if len(outside) else 0
    restless = _cannot_rest(problem, method, run)
    if goal.known and arrived <= last:
        if restless:
            return verdict("corner nearby")
        if leaves := _leaves(problem, method, run, goal, arrived):
            return verdict("passing", step=leaves)
        return verdict("converged", step=arrived)
    if run.ending == "epsilon":
        return verdict("epsilon", step=last)
    finding = _trend(problem, method, run, goal, others or {})
    if KINDS[finding] == "hovering" and run.loss[-1] - run.loss[0] > 100 * _usual(problem, run):
        return verdict("blown up")
    if restless and finding in ("hovering", "bouncing") and not is_noisy(problem.objective, method):
        return verdict("corner", loss=float(np.median(_quarters(run.loss)[1])))
    if finding in ("hovering", "noise"):
        finding = finding if method.schedule.kind == "constant" else "decaying"
        return verdict(finding, loss=float(np.median(_quarters(run.loss)[1])))
    return verdict(finding)


def _goal(problem: Problem, run: Run) -> Goal:
    objective, end = problem.objective, run.theta[-1]
    if not isinstance(objective, Landscape):
        y = objective.rows[:, -1]
        criterion, spread = objective.criterion, (abs(y[0]) or 1.0) if is_constant(y) else y.std()
        floor = (
            NEGLIGIBLE * criterion.weight * float(criterion.value(np.array(spread), np.zeros(())))
        )
        lowest, local = objective.lowest, False
    elif objective.minima:
        losses, floor = objective.loss(problem.minima), 1e-4
        lowest = float(losses[np.linalg.norm(problem.minima - end, axis=1).argmin()])
        local = bool(lowest > losses.min() + floor)
    else:
        # A formula's zero is arbitrary, so the tolerance follows its spread and not its value.
        loss = objective.loss(grid(objective.window, 9))
        loss = loss[np.abs(loss) < 1e100]
        spread = np.ptp(loss) if len(loss) else 0
        tolerance = 10 ** min(-4, np.floor(np.log10(spread or 1)) - 4)
        judged = run.ending in ("steps", "epsilon") and not objective.unbounded
        lowest, known = bottom_from(objective, end) if judged else (float(run.loss[-1]), False)
        return Goal(lowest, tolerance, False, known)
    share = TOLERANCE * lowest
    return Goal(lowest, float(max(share, floor)), bool(share > floor), local=local)


def _cause(problem: Problem, method: Method, limit: float | None) -> str | None:
    """What is to blame if this run blows up, as far as that can be proved."""
    if limit and method.learning_rate > limit * (1 + 1e-12):
        return "rate"
    stable = limit and method.learning_rate < limit
    return "batches" if stable and is_noisy(problem.objective, method) else None


def _must_diverge(problem: Problem, method: Method, run: Run) -> bool:
    """Above the stable limit, any movement along the steepest direction grows without end."""
    hessian = problem.objective.hessian
    if hessian is None or stable_limit(problem, method) is None or len(run.theta) < 2:
        return False
    return bool((run.theta[-1] - run.theta[-2]) @ np.linalg.eigh(hessian)[1][:, -1])


def _cannot_rest(problem: Problem, method: Method, run: Run) -> bool:
    """Beside a corner the gradient keeps its size, so at a constant rate the steps keep theirs."""
    if not (problem.data and problem.data.optimum_on_corner) or run.ending != "steps":
        return False
    steady = method.schedule.kind == "constant" and not OPTIMIZERS[method.optimizer].slows
    return (
        steady and bool(np.ptp(run.theta[-STAY:], axis=0).any()) and not _has_stopped(problem, run)
    )


def _has_stopped(problem: Problem, run: Run) -> bool:
    """A run can land on the corner exactly, where the slope counts as zero."""
    return run.at_rest and not problem.objective.gradient(run.theta[-1]).any()


def _leaves(problem: Problem, method: Method, run: Run, goal: Goal, arrived: int) -> int | None:
    """A run that has only just arrived may be passing through, so it is followed further."""
    until = arrived + max(STAY, method.steps // 10)
    if run.ending == "epsilon" or until <= method.steps:
        return None
    with np.errstate(all="ignore"):
        loss = problem.objective.loss(
            follow_on(problem.objective, method, run, until - method.steps)
        )
    outside = np.flatnonzero(~(np.abs(loss - goal.lowest) <= goal.tolerance))
    return method.steps + 1 + int(outside[0]) if len(outside) else None


def _usual(problem: Problem, run: Run) -> float:
    """The size of an ordinary loss. Noise alone lifts a run that starts near the optimum."""
    places = [run.theta[0], problem.start, *[np.zeros(problem.dimension)] * bool(problem.data)]
    return float(np.abs(problem.objective.loss(np.array(places))).max())


def _quarters(series: Floats) -> tuple[Floats, Floats]:
    """The third and the last quarter of a run."""
    last = len(series) - 1
    cut = max(0, min(last * 3 // 4, last - 2))
    return series[min(last // 2, cut) : cut + 1], series[cut:]


def _trend(
    problem: Problem, method: Method, run: Run, goal: Goal, others: Mapping[Method, Run]
) -> str:
    """Compare the last quarter of the run with the quarter before it."""
    floor = min(goal.lowest, float(np.concatenate(_quarters(run.loss)).min()))
    (earlier, later), path = _quarters(run.loss - floor), _quarters(run.theta)[1]
    level = np.ptp(later) <= LEVEL * later.max()
    if level and method.steps and method.rates[-1] < 0.01 * method.learning_rate:
        return "decayed"
    if not np.ptp(later) and not _turns_back(path):
        with np.errstate(all="ignore"):
            return "tiny steps" if problem.objective.gradient(path[-1]).any() else "zero gradient"
    if is_noisy(problem.objective, method):
        return _noisy_trend(problem, method, run, goal, others)
    if level and _turns_back(path):
        return "bouncing"
    if (np.diff(later) <= 0).all():
        return "descending"
    if (np.diff(later) >= 0).all() and later[-1] > earlier.max():
        return "climbing"
    if later.max() < 0.7 * earlier.max() and np.median(later) < 0.7 * np.median(earlier):
        return "dying swing"
    cornered = problem.data and problem.data.criterion.has_corner
    if cornered and later.max() < np.median(earlier) and np.median(later) < earlier.min():
        return "zigzag"
    steady = _crossings(earlier, later) >= SWINGS and later.mean() > 0.9 * earlier.mean()
    return "hovering" if steady else "unsettled"


def on_full_batches(method: Method) -> Method:
    return replace(method, batch_size=None, epsilon=0.0)


def _noisy_trend(
    problem: Problem, method: Method, run: Run, goal: Goal, others: Mapping[Method, Run]
) -> str:
    """Jitter can hide a slow descent, so the same run on full batches tells the two apart."""
    full = on_full_batches(method)
    full_run = others.get(full) or remembered_run(problem, run.theta[0], full)
    earlier, later = _quarters(run.loss - goal.lowest)
    if full_run.ending != "steps":
        return "unsettled"
    if np.median(_quarters(full_run.loss)[1]) - goal.lowest < np.median(later) / 2:
        return "noise" if _crossings(earlier, later) else "unsettled"
    if _trend(problem, full, full_run, goal, {}) in ("descending", "dying swing", "zigzag"):
        return "descending"
    return "hovering" if _crossings(earlier, later) >= SWINGS else "unsettled"


def _turns_back(path: Floats) -> bool:
    """Whether θ gets nowhere for all its moving: two steps take it much less far than one."""
    one, two = (np.abs(path[k:] - path[:-k]).sum() / max(1, len(path) - k) for k in (1, 2))
    return bool(len(path) > 2 and two < 0.5 * one)


def _crossings(earlier: Floats, later: Floats) -> int:
    """How often each stretch passes through the other's median. With a trend, neither does."""
    pairs = ((earlier, later), (later, earlier))
    return min(int(np.count_nonzero(np.diff(one > np.median(other)))) for one, other in pairs)
