"""The loss against the clock, and the final loss against the learning rate."""

from dataclasses import dataclass, replace

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.class_scores import CHARTS, read_chart
from components.pages.descent.comparison import Comparison
from components.pages.descent.early_stopping import Stop, lowest_mark, turning_span
from components.pages.descent.setup import Setup
from components.pages.descent.shown_run import ShownRun
from components.pages.descent.surface_view import SurfaceView
from components.pages.descent.tracks import run_trail, short_name
from components.plotting import charts, marks
from core.arrays import Floats
from core.cache import remember
from core.descent.method import Method
from core.descent.problem import Problem
from core.descent.rates import most_updates
from core.descent.together import final_losses
from core.notation import count, format_number

SWEPT_RATES = 61


def show_curves(
    values: Values, view: View, surface: SurfaceView, comparison: Comparison, stop: Stop | None
) -> None:
    chart = read_chart(values, surface.setup)
    if chart in CHARTS:
        CHARTS[chart](view, surface.setup, comparison)
        return
    loss_axis, lowest = _loss_axis(surface, comparison)
    floor = [] if lowest is None else [marks.rule("y", lowest, "muted", "lowest", width=1)]
    floor = view.answers(*floor)
    if chart == "rates":
        _show_sweep(view, surface.setup, comparison, loss_axis, floor)
    else:
        _show_errors(view, surface.setup, comparison, loss_axis, floor, stop)


def _loss_axis(surface: SurfaceView, comparison: Comparison) -> tuple[Json, float | None]:
    """The loss axis and the lowest loss. The axis ignores the rate, so it never jumps."""
    problem, name = surface.setup.problem, surface.setup.loss_name
    first = max(float(shown.run.loss[0]) for shown in comparison.runs)
    if problem.data and not problem.data.has_minimum:
        return charts.axis(
            name, (0, 1.2 * max(first, float(problem.data.loss(problem.start))))
        ), None
    if not len(problem.minima):
        span = charts.padded([surface.window.floor, surface.window.top, first])
        return charts.axis(name, span), None
    optimum = problem.minima
    bottom = lowest = float(problem.objective.loss(optimum).min())
    top = max(first, float(problem.objective.loss(problem.start)), lowest) or 1.0
    if problem.test:
        bottom = min(bottom, float(problem.test.loss(optimum[0])))
        top = max(top, min(float(problem.test.loss(optimum[0])), 100 * top))
    top = charts.round_up(1.5 * top)
    # The foot moves in steps, so that the axis holds still through small changes of λ or δ.
    foot = 10 ** (np.floor(8 * np.log10(max(0.8 * bottom, 1e-9 * top))) / 8)
    return charts.axis(name, (foot, top), log=True), lowest


def _show_errors(
    view: View,
    setup: Setup,
    comparison: Comparison,
    loss_axis: Json,
    floor: list[Json],
    stop: Stop | None,
) -> None:
    tested = setup.problem.test is not None
    overlay, ends = list(floor), []
    for index, shown in reversed(list(enumerate(comparison.runs))):
        if tested and not view.asking:
            overlay.append(marks.trail(index, "time", "test", dash=True, head=False, width=1.3))
        overlay.append(run_trail(view, index, shown, "time", "train"))
        ends.append(f"{shown.name} ends at {format_number(shown.run.loss[-1])}")
        if shown.capped:
            label = f"stopped at the limit of {shown.method.steps:,} updates"
            overlay.append(marks.rule("x", shown.times[-1], shown.color, label, row=index))
    legend = []
    if tested and setup.criterion:
        train = "train + penalty" if setup.criterion.penalty else "train"
        legend = [marks.key(train, "ink"), view.answer(marks.key("test", "ink", dash=True))]
        if stop and stop[1].overfits:
            loss_axis = charts.axis("", turning_span(*stop[:2]), log=True)
        # The test error has no penalty in it, so the axis names only the loss.
        loss_axis = loss_axis | {"title": loss_axis["title"] | {"text": setup.criterion.title}}
        view.shows_test_error(setup.split)
    untested = "Training error" if setup.dataset else "Loss"
    clock = charts.axis(f"{comparison.unit}s", (0, comparison.length * 1.01))
    view.chart(
        "curves",
        "Train and test error" if tested and not view.asking else untested,
        (clock, loss_axis),
        marks=overlay + ([view.answer(lowest_mark(*stop))] if stop else []),
        legend=legend,
        summary=f"{setup.loss_name} over {count(comparison.length, comparison.unit)}."
        + view.answer(f" {'; '.join(ends[::-1])}.", ""),
    )


@dataclass(frozen=True, eq=False)
class Sweep:
    """One run, made again at each rate along the slider."""

    shown: ShownRun
    steps: int
    ratio: float  # The run's own rate is this many times the slider's.
    losses: Floats  # These are the final losses, which are infinite where the run overflowed.


def sweeps_of(problem: Problem, comparison: Comparison) -> tuple[Floats, list[Sweep]]:
    """The slider's rates, and a sweep of each run that is not pinned."""
    rates = np.geomspace(*comparison.span, SWEPT_RATES)

    live, methods = list(zip(comparison.runs, comparison.ratios, strict=False)), []
    for shown, ratio in live:
        steps = min(shown.method.steps, most_updates(problem, shown.method) // (2 * len(live)) + 1)
        methods.append(replace(shown.method, learning_rate=ratio, steps=steps))
    start = comparison.runs[0].start

    def swept(method: Method) -> Floats:
        # Runs on the same batches are swept together, so a new batch size leaves the others alone.
        alike = [each for each in methods if each.batch_size == method.batch_size]
        key = ("sweep", problem.key, start.tobytes(), comparison.span, *alike)
        losses = remember(key, lambda: final_losses(problem.objective, start, alike, rates))
        return losses[alike.index(method)]

    return rates, [
        Sweep(shown, method.steps, ratio, swept(method))
        for (shown, ratio), method in zip(live, methods, strict=True)
    ]


def _show_sweep(
    view: View, setup: Setup, comparison: Comparison, loss_axis: Json, floor: list[Json]
) -> None:
    rates, sweeps = sweeps_of(setup.problem, comparison)
    overlay, best = list(floor), []
    for each in sweeps:
        shown, losses = each.shown, np.minimum(each.losses, 1e300)
        overlay.append(
            marks.line(rates, losses, shown.color, name=short_name(shown), shape=shown.shape)
        )
        best.append(f"{shown.name} ends lowest at rate {format_number(rates[losses.argmin()], 2)}")
    if comparison.limit:
        overlay.append(
            marks.rule("x", comparison.limit, "danger", "diverges above this", dash=True, row=1)
        )
    overlay = view.answers(*overlay)
    overlay.append(
        marks.rule("x", comparison.rate, "ink", f"rate {format_number(comparison.rate, 3)}")
    )
    cut = [each for each in sweeps if each.steps < each.shown.method.steps]
    which = "Each run" if len(cut) == len(sweeps) else ", ".join(short_name(e.shown) for e in cut)
    most = max((each.steps for each in cut), default=0)
    rate_axis = charts.axis("learning rate", comparison.span, log=True)
    view.chart(
        "curves",
        "Final loss: click a rate",
        (rate_axis, loss_axis),
        marks=overlay,
        caption=f"{which}: at most {most:,} updates are tried at each rate." if cut else "",
        summary=f"Final {setup.loss_name} against the learning rate."
        + view.answer(f" {'; '.join(best)}.", ""),
        pointer={"mode": "pick", "setting": s.RATE.name, "digits": 2},
    )
