"""The normal equation, batch descent and mini-batch descent: counted, and on request timed."""

from typing import Any

import numpy as np
import pandas as pd

from components.framework.markup import Json, button, el
from components.framework.values import Values
from components.framework.view import View
from components.pages.cost import settings as s
from components.pages.cost.counts import COLORS, NAMES, show_counts
from components.plotting import charts, marks
from core.arrays import Floats, spaced
from core.cache import remember
from core.cost.operations import METHODS, Job, crossings, measurable, measure
from core.notation import count, format_number, superscript

SLIDERS = {"rows": s.ROWS, "features": s.FEATURES, "batch": s.BATCH, "steps": s.STEPS}
SIZES_TIMED = 6


def read_job(values: Values) -> tuple[Job, str, Floats]:
    """The job, the field that varies across the chart, and the values that it takes."""
    job = Job(**{field: float(values.read(slider)) for field, slider in SLIDERS.items()})
    field = values.read(s.ALONG)
    return job, field, np.geomspace(SLIDERS[field].low, SLIDERS[field].high, 81)


def counts(job: Job, field: str, places: Floats) -> dict[str, Floats]:
    return {method: job.along(field, places).operations(method) + 0 * places for method in METHODS}


def methods_table(values: Values) -> pd.DataFrame:
    """The curves, with a row for the chosen value, each crossing and each measurement."""
    job, field, places = read_job(values)
    asked = values.read(s.MEASURE)
    plan = _plan(job, field) if asked else []
    crossed = [at for _, at in crossings(job, field, (places[0], places[-1]))]
    places = np.union1d(places, [getattr(job, field), *crossed, *(size for _, size in plan)])
    frame = pd.DataFrame({field: places, **counts(job, field, places)})
    for method, size in plan:
        seconds = _seconds(job.along(field, size), method, asked)
        frame.loc[places == size, f"{method}_seconds"] = seconds
    return frame


def _seconds(job: Job, method: str, asked: int) -> float:
    """One timing for each press of the button, kept so that the export holds the ones drawn."""
    return remember(("seconds", job, method, asked), lambda: max(measure(job, method), 1e-8))


def show_methods(values: Values, view: View) -> None:
    job, field, places = read_job(values)
    slider, here = SLIDERS[field], {method: float(job.operations(method)) for method in METHODS}
    curves, now = counts(job, field, places), getattr(job, field)
    styles = [{"color": COLORS[m], "width": 3, "name": NAMES[m]} for m in METHODS]
    overlay = marks.log_lines(places[::2], [curves[m][::2] for m in METHODS], styles)
    overlay += [marks.dots(now, here[m], color=COLORS[m], size=5.5, halo=True) for m in METHODS]
    symbol, sentences = slider.label[-1], []
    crossed = crossings(job, field, (slider.low, slider.high))
    for method, at in crossed:
        cost, after = job.along(field, at).operations(method), job.along(field, at * 1.01)
        overlay.append(
            marks.dots(
                at,
                cost,
                color="ink",
                hollow=True,
                size=6,
                name=f"{symbol} = {format_number(at, 3)}",
            )
        )
        way = "less" if after.operations(method) < after.operations("normal") else "more"
        until = [later for other, later in crossed if other == method and later > at]
        reach = f"{symbol} = {format_number(at, 3)}"
        reach = f"from {reach} to {format_number(until[0], 3)}" if until else f"above {reach}"
        sentences.append(f"{NAMES[method]} costs {way} than the normal equation {reach}.")
        view.facts[f"{method}_crossing"] = at
    crossing = (
        " ".join(sentences)
        or f"In this range of {symbol}, neither descent line crosses that of the normal equation."
    )
    every = np.log10(list(curves.values()))
    up = charts.axis(
        "operations",
        (10 ** np.floor(every.min() - 0.2), 10 ** np.ceil(every.max() + 0.2)),
        log=True,
    )
    up["texts"] = [f"10{superscript(round(np.log10(tick)))}" for tick in up["ticks"]]
    across = charts.axis(slider.label, (slider.low, slider.high), log=True)
    view.chart(
        "counts",
        f"Cost as {symbol} grows",
        (across, up),
        marks=[marks.rule("x", now, "muted"), *view.answers(*overlay)],
        legend=[marks.key(NAMES[method], COLORS[method]) for method in METHODS],
        summary=view.answer(crossing, "The costs are hidden."),
        **view.captions(
            "Lower is cheaper. Dots mark your settings."
            + " A ring marks where two costs are equal." * bool(crossed),
            "Sketch the three lines.",
        ),
        pointer={"mode": "pick", "setting": slider.name, "low": slider.low, "high": slider.high},
    )
    cheapest = min(METHODS, key=here.__getitem__)
    tied = [NAMES[method].lower() for method in METHODS if here[method] == here[cheapest]]
    view.facts.update(here, cheapest=cheapest)
    view.intro(
        el("strong", "How much work is it to fit a linear model?"),
        view.answer(
            f" Drag “{slider.label}” and see which method is the cheapest.",
            " Put the sliders' numbers into each formula.",
        ),
    )
    show_counts(view, here)
    view.panel(
        "findings",
        view.answer(
            el("p", el("strong", f"Cheapest here: {' and '.join(tied)}."), f" {crossing}"),
            el("p", el("strong", "Which method is the cheapest here?")),
        ),
        (
            el("p.hint", "A batch cannot hold more than all n rows, so b counts as n.")
            if job.batch > job.rows
            else None
        ),
        (
            el(
                "p.hint",
                "With more features than rows, the normal equation has no single solution.",
            )
            if job.features > job.rows
            else None
        ),
        el(
            "p.hint",
            "Cheap is not the same as good: after T steps, descent may still be far from the best "
            "fit. The counts are rough, and leave out fixed factors such as 2.",
        ),
    )
    _show_times(values, view, job, field)


def _plan(job: Job, field: str) -> list[tuple[str, float]]:
    """The measurements to make: a few sizes for each method, among those within the bounds."""
    sizes, plan = np.unique(np.geomspace(SLIDERS[field].low, SLIDERS[field].high, 29).round()), []
    for method in METHODS:
        allowed = [float(size) for size in sizes if measurable(job.along(field, size), method)]
        chosen = spaced(0, len(allowed) - 1, min(len(allowed), SIZES_TIMED))
        plan += [(method, allowed[index]) for index in chosen]
    return plan


def _carried(carry: Any, most: int) -> list[float]:
    valid = isinstance(carry, list) and len(carry) < most
    return (
        carry if valid and all(type(item) is float and 1e-9 < item < 1e4 for item in carry) else []
    )


def _show_times(values: Values, view: View, job: Job, field: str) -> None:
    asked, plan = values.read(s.MEASURE), _plan(job, field)
    again = {s.MEASURE.name: str(asked % s.MEASURE.high + 1)}
    view.panel(
        "measure",
        button("Measure again" if asked else "Measure real times", again, "primary")
        if plan
        else el("p.hint", "These sizes are too large to time. Lower n, d or T to measure them."),
    )
    if not (asked and plan):
        return
    seconds = _carried(view.carry, len(plan))
    method, size = plan[len(seconds)]
    seconds = [*seconds, _seconds(job.along(field, size), method, asked)]
    if len(seconds) < len(plan):
        view.unfinished(len(seconds), len(plan), seconds)

    sizes = [size for _, size in plan]
    places = np.geomspace(min(sizes) / 1.5, max(sizes) * 1.5, 40)
    curves, slider = counts(job, field, places), SLIDERS[field]
    overlay: list[Json] = []
    for method in METHODS:
        timed = [
            (size, time)
            for (kind, size), time in zip(plan, seconds, strict=False)
            if kind == method
        ]
        if timed:
            x, y = np.transpose(timed)
            pace = y[-1] / job.along(field, x[-1]).operations(method)
            texts = [
                f"{NAMES[method]}, {slider.label[-1]} = {format_number(a)}:"
                f" {format_number(1000 * b, 3)} ms"
                for a, b in timed
            ]
            overlay.append(
                marks.line(places, pace * curves[method], COLORS[method], dash=True, width=1.6)
            )
            overlay.append(marks.dots(x, y, color=COLORS[method], size=5.5, halo=True, hover=texts))
    axes = (
        charts.axis(slider.label, (places[0], places[-1]), log=True),
        charts.axis("seconds", (3e-6, 3), log=True),
    )
    view.chart(
        "times",
        "Real times",
        axes,
        marks=view.answers(*overlay),
        legend=[marks.key("measured", "ink", "circle"), marks.key("predicted", "ink", dash=True)],
        caption=(
            "Each dashed line is the count of operations, scaled to meet that method's largest "
            "measurement. Small jobs can take longer, because every step has a fixed cost too."
        ),
        summary=view.answer(
            f"{count(len(seconds), 'timing')}, from {format_number(min(seconds), 2)} to "
            f"{format_number(max(seconds), 2)} seconds.",
            "The timings are hidden.",
        ),
    )
