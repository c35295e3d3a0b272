"""The panel that works out one update while playback is paused, and its arrows on the contour."""

from collections.abc import Sequence

from components.framework.digits import read_digits
from components.framework.markup import Json, Node, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.arrows import step_arrows
from components.pages.descent.shown_run import PlannedRun, ShownRun
from components.pages.descent.surface_view import SurfaceView
from components.pages.descent.working import working
from core.arrays import Floats
from core.descent.explain_step import ExplainedStep, explain_step
from core.descent.method import is_noisy
from core.descent.objective import Criterion
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem
from core.notation import count, exact, format_number, subscript, superscript

MOST_COEFFICIENTS = 12  # The table lists at most this many coefficients.
TABLE_WIDTH = 30  # The side has room for this many characters, at its narrowest.
ONE_LINE = TABLE_WIDTH - 3  # One parameter's numbers stand in a row, with gaps, if they fit.


def read_lead(values: Values, problem: Problem, runs: Sequence[PlannedRun]) -> int:
    """Which run the player reads out and, while paused, this panel explains."""
    noisy = [is_noisy(problem.objective, shown.method) for shown in runs]
    named = tuple((str(index), shown.name) for index, shown in enumerate(runs))
    default = str(noisy.index(True) if any(noisy) else 0)
    return int(values.read(s.EXPLAIN, options=named, default=default))


def step_from(problem: Problem, shown: ShownRun, time: int) -> ExplainedStep | None:
    """The update that the run makes next, if it makes one."""
    number = shown.step_at(time)
    if number + 1 >= len(shown.run.loss):
        return None
    return explain_step(problem, shown.method, shown.run, number)


def show_step(
    values: Values,
    view: View,
    surface: SurfaceView,
    shown: ShownRun,
    step: ExplainedStep | None,
    time: int,
) -> list[Json]:
    """Write the step out, and return its arrows."""
    if step is None:
        view.panel("step", el("p.hint", "This run has ended. Step back to see how a step is made."))
        return []
    arrows, note = view.answer(step_arrows(surface, shown, step), ([], ""))
    digits = read_digits(values)
    optimizer = OPTIMIZERS[shown.method.optimizer]
    parameters = {name: exact(value) for name, value in shown.method.parameters.items()}
    rules = [line.format(**parameters, t=superscript(step.number + 1)) for line in optimizer.rule]
    source = ""
    if data := surface.setup.problem.data:
        source = _source(data.criterion, step)
    if step.threshold is not None:
        gain = optimizer.gain.rule.format(**parameters) if optimizer.gain else ""
        rules += [f"pull = α·λ{gain}", "θ ← sign(θ)·max(|θ| − pull, 0)"]
    # On the epochs clock the player moves on by several updates, and the first is worked out.
    reached = shown.step_at(time + 1)
    rate = format_number(step.rate, digits)
    heading = f"Step {step.number:,} → {step.number + 1:,}, with rate α = {rate}"
    ends, several = [("θ next", step.following)], None
    if reached > step.number + 1:
        ends = [
            ("θ + change" if step.threshold is None else "θ pulled", step.following),
            ("θ next", shown.run.theta[reached]),
        ]
        several = el(
            "p.hint",
            f"This is the first of {reached - step.number:,} steps in epoch {time + 1:,}. "
            "θ next is where the last of them ends.",
        )
    view.facts.update(
        step=step.number,
        gradient=tuple(step.gradient),
        theta_now=tuple(step.theta),
        theta_next=tuple(ends[-1][1]),
    )
    view.panel(
        "step",
        el("h3", heading),
        *(el("p.rule", line) for line in rules),
        *_numbers(view, step, ends, digits),
        several,
        el("p.hint", source, note),
    )
    view.panel("working", *working(surface.setup, step, digits))
    return arrows


def _source(criterion: Criterion, step: ExplainedStep) -> str:
    rows = "all rows" if step.rows is None else f"this batch of {count(len(step.rows), 'row')}"
    name = criterion.title.replace("Log loss", "log loss")
    text, penalty = f"g is the gradient of the {name} on {rows}", criterion.active_penalty
    if not penalty:
        return f"{text}. "
    strength = f"λ = {exact(criterion.strength)}"
    if penalty.slope:
        return f"{text}, plus that of the penalty {penalty.formula}, with {strength}. "
    return (
        f"{text}. The {penalty.title.lower()}, with {strength}, then pulls each coefficient "
        "towards 0 and stops there. It leaves an intercept alone. "
    )


def _numbers(
    view: View, step: ExplainedStep, ends: list[tuple[str, Floats]], digits: int
) -> list[Node]:
    """A column for each coefficient. Those that do not fit across go on in a table below."""
    total = len(step.theta)
    shown = range(min(total, MOST_COEFFICIENTS))
    lines = [("θ now", step.theta), ("g", step.gradient)]
    for name, after in step.state.items():
        lines += [(f"{name} before", step.state_before[name]), (name, after)]
    if step.unshrunk is None or step.threshold is None:
        lines.append(("change", step.following - step.theta))
    else:
        change = step.unshrunk - step.theta
        lines += [("change", change), ("θ + change", step.unshrunk), ("pull", step.threshold)]
    lines += ends
    texts = {name: [format_number(numbers[k], digits) for k in shown] for name, numbers in lines}
    widest = max(len(text) for row in texts.values() for text in row)
    across = max(1, (TABLE_WIDTH - max(map(len, texts))) // (widest + 1))
    given = ("θ now", "g", *(f"{name} before" for name in step.state))
    texts |= {
        name: view.answer(row, "?" * len(row)) for name, row in texts.items() if name not in given
    }
    if total == 1 and sum(max(len(name), len(row[0])) for name, row in texts.items()) <= ONE_LINE:
        cells = [el("td", row[0]) for row in texts.values()]
        return [el("div.one-row", table(list(texts), [cells], "This step's numbers"))]
    parts = []
    for first in shown[::across]:
        names = [f"θ{subscript(k)}" for k in shown[first : first + across]]
        rows = ([name, *row[first : first + across]] for name, row in texts.items())
        parts.append(table(["for", *names], rows, f"This step's numbers for {', '.join(names)}"))
    if total > len(shown):
        parts.append(el("p.hint", f"These are the first {len(shown)} of {total:,} parameters."))
    return parts
