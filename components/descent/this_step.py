"""While paused: the update rule with this step's numbers, and its arrows on the contour."""

from dataclasses import asdict

import numpy as np

from components import marks
from components.descent import settings as s
from components.descent.ground import Ground
from components.descent.race import Race
from components.descent.runner import Runner
from components.markup import Json, Node, el, table
from components.values import Values
from components.view import View
from core.arrays import Floats
from core.descent import is_noisy
from core.notation import count, show, subscript, superscript
from core.one_step import Step, explain_step
from core.optimizers import OPTIMIZERS
from core.problem import Problem

DIGITS = 6
MOST_ROWS = 12  # parameters listed


def read_lead(values: Values, problem: Problem, race: Race) -> int:
    """Which run the player reads out and, while paused, this panel explains."""
    noisy = [is_noisy(problem.objective, runner.method) for runner in race.runners]
    named = tuple((str(index), runner.name) for index, runner in enumerate(race.runners))
    default = str(noisy.index(True) if any(noisy) else 0)
    return int(values.read(s.EXPLAIN, options=named, default=default))


def step_from(problem: Problem, runner: Runner, time: int) -> Step | None:
    """The update that the run makes next, if it makes one."""
    number = runner.step_at(time)
    if number + 1 >= len(runner.run.loss):
        return None
    return explain_step(problem, runner.method, runner.run, number)


def show_step(
    view: View, ground: Ground, runner: Runner, step: Step | None, time: int
) -> list[Json]:
    """Write the step out, and return its arrows."""
    if step is None:
        view.panel("step", el("p.hint", "This run has ended. Step back to see an update."))
        return []
    arrows, note = _arrows(ground, runner, step) if ground.setup.problem.dimension > 1 else ([], "")
    optimizer = OPTIMIZERS[runner.method.optimizer]
    tuning = {name: show(value, 6) for name, value in asdict(runner.method.tuning).items()}
    rules = [line.format(**tuning, t=superscript(step.number + 1)) for line in optimizer.rule]
    source = ""
    if ground.setup.problem.data:
        rows = "all rows" if step.rows is None else f"the {count(len(step.rows), 'lit row')}"
        source = f"g is the gradient of the {ground.setup.loss_name} on {rows}. "
    # On the epochs clock the player moves on by several updates, and the first is worked out.
    reached = runner.step_at(time + 1)
    heading = f"Step {step.number:,} → {step.number + 1:,}, with α = {show(step.rate, DIGITS)}"
    ends, several = [("θ next", step.following)], None
    if reached > step.number + 1:
        ends = [("θ + change", step.following), ("θ next", runner.run.theta[reached])]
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


def _numbers(step: Step, memory: tuple[str, ...], ends: list[tuple[str, Floats]]) -> Node:
    shown = range(min(len(step.theta), MOST_ROWS))
    lines = [("θ now", step.theta), ("g", step.gradient)]
    for index, symbol in enumerate(memory):
        lines += [(f"{symbol} before", step.memory_before[index]), (symbol, step.memory[index])]
    lines += [("change", step.following - step.theta), *ends]
    head = ["of", *(f"θ{subscript(index)}" for index in shown)]
    rows = ([name, *(show(numbers[index], DIGITS) for index in shown)] for name, numbers in lines)
    return table(head, rows, "This step's numbers")


def _arrows(ground: Ground, runner: Runner, step: Step) -> tuple[list[Json], str]:
    """Downhill arrows. Their scale does not depend on the batch size, so the fan can narrow."""
    axes, here = ground.plane.axes, ground.plane.project(step.theta)
    widths = np.ptp(ground.window.ranges, axis=1)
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
    fan = arrow(step.fan, runner.color, alpha=0.35, width=1.2)
    note = (
        "The coloured arrow is this batch's downhill direction, the plain one that of all rows, "
        "and the faint fan that of other batches."
    )
    return [fan, full, arrow(step.gradient, runner.color, arrow=True, width=2.5)], note
