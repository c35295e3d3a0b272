"""While paused: the update rule with this step's numbers, and its arrows on the contour."""

from dataclasses import asdict

import numpy as np

from components.framework.markup import Json, Node, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison
from components.pages.descent.shown_run import ShownRun
from components.pages.descent.surface_view import SurfaceView
from components.plotting import marks
from core.arrays import Floats
from core.descent.explain_step import ExplainedStep, explain_step
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem
from core.descent.run import is_noisy
from core.notation import count, format_number, subscript, superscript

DIGITS = 6
MOST_ROWS = 12  # parameters listed


def read_lead(values: Values, problem: Problem, comparison: Comparison) -> int:
    """Which run the player reads out and, while paused, this panel explains."""
    noisy = [is_noisy(problem.objective, shown_run.method) for shown_run in comparison.shown_runs]
    named = tuple(
        (str(index), shown_run.name) for index, shown_run in enumerate(comparison.shown_runs)
    )
    default = str(noisy.index(True) if any(noisy) else 0)
    return int(values.read(s.EXPLAIN, options=named, default=default))


def step_from(problem: Problem, shown_run: ShownRun, time: int) -> ExplainedStep | None:
    """The update that the run makes next, if it makes one."""
    number = shown_run.step_at(time)
    if number + 1 >= len(shown_run.run.loss):
        return None
    return explain_step(problem, shown_run.method, shown_run.run, number)


def show_step(
    view: View, surface: SurfaceView, shown_run: ShownRun, step: ExplainedStep | None, time: int
) -> list[Json]:
    """Write the step out, and return its arrows."""
    if step is None:
        view.panel("step", el("p.hint", "This run has ended. Step back to see an update."))
        return []
    arrows, note = (
        _arrows(surface, shown_run, step) if surface.setup.problem.dimension > 1 else ([], "")
    )
    optimizer = OPTIMIZERS[shown_run.method.optimizer]
    tuning = {
        name: format_number(value, 6) for name, value in asdict(shown_run.method.tuning).items()
    }
    rules = [line.format(**tuning, t=superscript(step.number + 1)) for line in optimizer.rule]
    source = ""
    if surface.setup.problem.data:
        rows = "all rows" if step.rows is None else f"the {count(len(step.rows), 'lit row')}"
        source = f"g is the gradient of the {surface.setup.loss_name} on {rows}. "
    # On the epochs clock the player moves on by several updates, and the first is worked out.
    reached = shown_run.step_at(time + 1)
    heading = (
        f"Step {step.number:,} → {step.number + 1:,}, with α = {format_number(step.rate, DIGITS)}"
    )
    ends, several = [("θ next", step.following)], None
    if reached > step.number + 1:
        ends = [("θ + change", step.following), ("θ next", shown_run.run.theta[reached])]
        several = el(
            "p.hint",
            f"This is the first of {reached - step.number:,} updates in epoch {time + 1:,}. "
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
        _numbers(step, optimizer.memory, ends),
        several,
        el("p.hint", source, note),
    )
    return arrows


def _numbers(step: ExplainedStep, memory: tuple[str, ...], ends: list[tuple[str, Floats]]) -> Node:
    shown = range(min(len(step.theta), MOST_ROWS))
    lines = [("θ now", step.theta), ("g", step.gradient)]
    for index, symbol in enumerate(memory):
        lines += [(f"{symbol} before", step.memory_before[index]), (symbol, step.memory[index])]
    lines += [("change", step.following - step.theta), *ends]
    head = ["of", *(f"θ{subscript(index)}" for index in shown)]
    rows = (
        [name, *(format_number(numbers[index], DIGITS) for index in shown)]
        for name, numbers in lines
    )
    return table(head, rows, "This step's numbers")


def _arrows(
    surface: SurfaceView, shown_run: ShownRun, step: ExplainedStep
) -> tuple[list[Json], str]:
    """Downhill arrows. Their scale does not depend on the batch size, so the fan can narrow."""
    axes, here = surface.plane.axes, surface.plane.project(step.theta)
    widths = np.ptp(surface.window.ranges, axis=1)
    size = np.linalg.norm(axes @ step.full_gradient / widths)
    if step.row_spread is not None:
        size = max(size, np.linalg.norm(np.sqrt(axes**2 @ step.row_spread**2) / widths) / 2)
    if not 0 < size < 1e150:
        return [], ""

    def arrow(gradients: np.ndarray, color: str, **style: float) -> Json:
        tips = here - 0.24 / size * np.atleast_2d(gradients) @ axes.T
        return marks.segments(here[0], here[1], tips[:, 0], tips[:, 1], color, **style)

    full = arrow(step.full_gradient, "ink", arrow=True, width=2.5)
    if step.fan is None:
        return [full], "The arrow shows the direction of −g, downhill."
    fan = arrow(step.fan, shown_run.color, alpha=0.35, width=1.2)
    note = (
        "The coloured arrow is this batch's downhill direction, the plain one that of all rows, "
        "and the faint fan that of other batches."
    )
    return [fan, full, arrow(step.gradient, shown_run.color, arrow=True, width=2.5)], note
