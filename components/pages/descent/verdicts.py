"""The words for each finding of core/descent/verdicts.py."""

import numpy as np

from core.descent.problem import Problem
from core.descent.run import Run
from core.descent.verdicts import TOLERANCE, Verdict
from core.notation import format_number, percent

# Each finding has a headline and a sentence. `_blanks` fills in their blanks.
WORDS = {
    "converged": ("Converged at step {step}.", "It stays within {within} of {best}.{local}"),
    "descending": ("Still descending.", "It ends {where}{higher}."),
    "dying swing": ("Still descending.", "It swings less and less, and ends {where}{higher}."),
    "zigzag": ("Still descending.", "It zigzags downhill, and ends {where}{higher}."),
    "hovering": ("Hovering.", "It keeps going up and down, typically {where}."),
    "noise": ("Hovering.", "Random batches keep it {where}."),
    "decaying": (
        "Not settled yet.",
        "The rate is shrinking, but it still goes up and down, {where}.",
    ),
    "bouncing": ("Hovering.", "It bounces from side to side at one height, {where}."),
    "passing": (
        "Not settled.",
        "It ends within {within} of {best}, but would leave again at step {step}.",
    ),
    "corner": ("Never settles.", "It zigzags, typically {where}. {corner}"),
    "corner nearby": ("Never settles.", "It ends within {within} of {best}. {corner}"),
    "climbing": ("Climbing.", "The loss is rising, and ends {where}{higher}."),
    "unsettled": ("Not settled.", "It ends {where}{higher}."),
    "epsilon": ("Stalled at step {step}.", "The loss changed by less than ε while still {where}."),
    "undefined": (
        "Stopped at step {step}.",
        "The next step leads where the formula, or its slope, has no value.",
    ),
    "zero gradient": ("Stalled.", "The gradient is zero here, {where}."),
    "tiny steps": ("Stalled.", "Its steps are too small to change the loss, which stays {where}."),
    "decayed": ("Stalled.", "The rate has shrunk almost to zero, so it stays {where}."),
    "runaway": ("Diverged.", "{why}"),
    "unstable": ("{diverged}", "The rate is above the stable limit {limit}: {overshoots}."),
    "blown up": ("Blown up.", "{why}"),
    "no floor": ("No minimum found.", "The loss fell to {loss}, so the run was stopped."),
    "separable": ("No minimum.", "{separable}"),
    "no minimum": (
        "No minimum.",
        "This surface goes down for ever, so no rate can find a bottom. {saddle}",
    ),
}


def in_words(problem: Problem, run: Run, verdict: Verdict) -> tuple[str, str]:
    """A headline, and the sentence that backs it up."""
    blanks = _blanks(problem, run, verdict)
    headline, detail = (text.format(**blanks) for text in WORDS[verdict.finding])
    return headline, detail


def _blanks(problem: Problem, run: Run, verdict: Verdict) -> dict[str, str]:
    goal, first, last = verdict.goal, run.loss[0], run.loss[-1]
    typed, limit = not (problem.data or len(problem.minima)), format_number(verdict.limit or 0)
    best = "the lowest loss" if problem.data else "the nearest minimum"
    local = " That is a local minimum: another is lower." if goal.local else ""
    if typed:
        best = f"a minimum of {format_number(goal.rounded_lowest)}"
        local = " There may be lower ones elsewhere."
    grew = f"The loss grew from {format_number(first, 3)} to {format_number(last, 3)}."
    if len(run.loss) == 1 or last <= first:
        grew = "The next step makes the loss too large for a computer's numbers."
    causes = {
        "rate": f"The rate is above the stable limit {limit}"
        + (" of batch descent." if problem.data else "."),
        "batches": "This rate is safe with all the rows, but too large for some batches.",
    }
    ends = "rests" if run.at_rest else "ends"
    return {
        "step": f"{verdict.step or 0:,}",
        "within": percent(TOLERANCE) if goal.relative else format_number(goal.tolerance, 2),
        "best": best,
        "local": local,
        "where": f"at a loss of {format_number(verdict.loss)}" if typed else _above(verdict, best),
        "higher": ", higher than it began" if last > first else "",
        "why": f"{grew} {causes.get(verdict.cause or '', '')}".strip(),
        "diverged": "Diverged." if last > first else "Diverging slowly.",
        "overshoots": "each step jumps further past the bottom"
        if last > first
        else "with more steps it would leave the bowl",
        "limit": limit,
        "corner": "The bottom is a sharp corner, so its steps never shrink to zero.",
        "separable": _separable(run) if verdict.finding == "separable" else "",
        "loss": format_number(last, 3),
        "saddle": f"This run {ends} at a loss of {format_number(last, 3)}"
        + (", higher than it began." if last > first else "."),
    }


def _separable(run: Run) -> str:
    first, last = np.linalg.norm(run.theta[[0, -1]], axis=1)
    sizes = format_number(first, 3), format_number(last, 3)
    change = f"is {sizes[1]} at the end"
    if last > first and sizes[0] != sizes[1]:
        change = f"grew from {sizes[0]} to {sizes[1]}"
    return f"Larger weights can always lower the loss. Their size {change}."


def _above(verdict: Verdict, best: str) -> str:
    lowest, gap = verdict.goal.lowest, verdict.gap
    if gap < 0:
        return f"at a loss of {format_number(verdict.loss)}"
    if not verdict.goal.relative:
        return f"{format_number(gap, 2)} above {best}"
    if gap > 9 * lowest:
        return f"at {format_number(verdict.loss / lowest, 2)} times {best}"
    return f"{percent(gap / lowest)} above {best}"
