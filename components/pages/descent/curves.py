"""The loss against the clock, or another chart in its place."""

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent.class_scores import CHARTS, read_chart
from components.pages.descent.comparison import Comparison
from components.pages.descent.early_stopping import Stop, lowest_mark, turning_span
from components.pages.descent.rate_sweep import show_sweep
from components.pages.descent.setup import Setup
from components.pages.descent.surface_view import SurfaceView
from components.pages.descent.tracks import run_trail
from components.plotting import charts, marks
from core.notation import count, format_number


def show_curves(
    values: Values, view: View, surface: SurfaceView, comparison: Comparison, stop: Stop | None
) -> Json | None:
    """Returns the axis on which the runs' errors are drawn, if they are."""
    chart = read_chart(values, surface.setup)
    if chart in CHARTS:
        CHARTS[chart](view, surface.setup, comparison)
        return None
    loss_axis, lowest = _loss_axis(surface, comparison)
    floor = [] if lowest is None else [marks.rule("y", lowest, "muted", "lowest", width=1)]
    floor = view.answers(*floor)
    if chart == "rates":
        show_sweep(view, surface.setup, comparison, loss_axis, floor)
        return None
    return _show_errors(view, surface.setup, comparison, loss_axis, floor, stop)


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
) -> Json:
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
        loss_axis = loss_axis | {"title": setup.criterion.title}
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
    return loss_axis
