"""The loss against the clock, and the final loss against the learning rate."""

from dataclasses import dataclass, replace

import numpy as np

from components import charts, marks
from components.descent import settings as s
from components.descent.ground import Ground
from components.descent.race import Race
from components.descent.runner import Runner
from components.descent.setup import Setup
from components.markup import Json
from components.values import Values
from components.view import View
from core.arrays import Floats
from core.cache import remember
from core.notation import count, show
from core.problem import Problem
from core.rates import most_updates, sweep

SWEPT_RATES = 61


def show_curves(values: Values, view: View, ground: Ground, race: Race) -> None:
    loss_axis, lowest = _loss_axis(ground, race)
    floor = [] if lowest is None else [marks.rule("y", lowest, "muted", "lowest", width=1)]
    if values.read(s.CHART) == "rates":
        _show_sweep(view, ground.setup, race, loss_axis, floor)
    else:
        _show_errors(view, ground.setup, race, loss_axis, floor)


def _loss_axis(ground: Ground, race: Race) -> tuple[Json, float | None]:
    """An axis that depends on the problem and the start, so that no rate can ruin it."""
    problem, name = ground.setup.problem, ground.setup.loss_name
    first = max(float(runner.run.loss[0]) for runner in race.runners)
    if not len(problem.minima):
        span = charts.padded([ground.window.floor, ground.window.top, first])
        return charts.axis(name, span), None
    optimum = problem.minima
    bottom = lowest = float(problem.objective.loss(optimum).min())
    top = max(first, float(problem.objective.loss(problem.start)), lowest) or 1.0
    if problem.test:
        bottom = min(bottom, float(problem.test.loss(optimum[0])))
        top = max(top, min(float(problem.test.loss(optimum[0])), 100 * top))
    top = charts.round_up(1.5 * top)
    return charts.axis(name, (max(0.7 * bottom, 1e-9 * top), top), log=True), lowest


def _show_errors(view: View, setup: Setup, race: Race, loss_axis: Json, floor: list[Json]) -> None:
    tested = setup.problem.test is not None
    overlay, ends = list(floor), []
    for index, runner in reversed(list(enumerate(race.runners))):
        if tested:
            overlay.append(marks.trail(index, "time", "test", dash=True, head=False, width=1.6))
        overlay.append(marks.trail(index, "time", "train"))
        ends.append(f"{runner.name} ends at {show(runner.run.loss[-1])}")
        if runner.capped:
            label = f"capped at {runner.method.steps:,} updates"
            overlay.append(marks.rule("x", runner.times[-1], runner.color, label, row=index))
    legend = [marks.key("train", "ink"), marks.key("test", "ink", dash=True)] if tested else []
    if tested:
        view.shows_test_error(setup.split)
    clock = charts.axis(f"{race.unit}s", (0, race.length * 1.01))
    view.chart(
        "curves",
        "Train and test error" if tested else "Training error" if setup.dataset else "Loss",
        (clock, loss_axis),
        marks=overlay,
        legend=legend,
        summary=f"{setup.loss_name} over {count(race.length, race.unit)}. {'; '.join(ends[::-1])}.",
    )


@dataclass(frozen=True, eq=False)
class Sweep:
    """One run, made again at each rate along the slider."""

    runner: Runner
    steps: int
    ratio: float  # of the run's own rate to the slider's
    losses: Floats  # at the end; infinite where the run overflowed


def sweeps_of(problem: Problem, race: Race) -> tuple[Floats, list[Sweep]]:
    """The slider's rates, and a sweep of each run that is not pinned."""
    rates = np.geomspace(*race.span, SWEPT_RATES)

    def swept(runner: Runner, ratio: float) -> Sweep:
        steps = most_updates(problem, runner.method) // (2 * len(race.ratios)) + 1
        method = replace(runner.method, learning_rate=1.0, steps=min(runner.method.steps, steps))
        key = ("sweep", problem.key, runner.start.tobytes(), method, race.span, ratio)
        losses = remember(key, lambda: sweep(problem, runner.start, method, rates * ratio))
        return Sweep(runner, method.steps, ratio, losses)

    return rates, list(map(swept, race.runners, race.ratios))


def _show_sweep(view: View, setup: Setup, race: Race, loss_axis: Json, floor: list[Json]) -> None:
    rates, sweeps = sweeps_of(setup.problem, race)
    overlay, best, shortened = list(floor), [], []
    for each in sweeps:
        runner, losses = each.runner, np.minimum(each.losses, 1e300)
        if each.steps < runner.method.steps:
            shortened.append(f"{runner.name} is swept over its first {each.steps:,} updates. ")
        overlay.append(marks.line(rates, losses, runner.color))
        best.append(f"{runner.name} ends lowest at rate {show(rates[losses.argmin()], 2)}")
    if race.limit:
        overlay.append(marks.rule("x", race.limit, "danger", "stable limit", dash=True, row=1))
    overlay.append(marks.rule("x", race.rate, "ink", f"α = {show(race.rate, 3)}"))
    rate_axis = charts.axis("learning rate", race.span, log=True)
    view.chart(
        "curves",
        "Final loss: click a rate",
        (rate_axis, loss_axis),
        marks=overlay,
        caption="".join(shortened),
        summary=f"Final {setup.loss_name} against the learning rate. {'; '.join(best)}.",
        pointer={"mode": "pick", "setting": s.RATE.name, "digits": 2},
    )
