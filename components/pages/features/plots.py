"""The model's fit over one column, its predictions against the truth, and its residuals."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from components.framework.markup import Json
from components.framework.settings import options
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.features import settings as s
from components.plotting import charts, marks
from components.plotting.scatter import MOST_DRAWN
from core.arrays import Floats, Rows
from core.data.drawn import SIDE
from core.data.splits import thin
from core.features.curves import curves_over
from core.features.design import Encoder
from core.features.regression import Regression
from core.notation import format_number

MOST_LINES, GRID = 6, 121


def show_plot(values: Values, view: View, key: Hashable, fit: Regression) -> None:
    design, kind = fit.design, values.read(s.PLOT)
    numeric = [name for name, coded in design.source if not coded]
    if kind == "curve" and numeric:
        over = values.read(s.OVER, options=options(*numeric), default=numeric[0])
        if len(numeric) == 1:
            values.hide(s.OVER)
        _show_curve(values, view, key, fit, over)
        return
    target = design.model.target_title
    actual, predicted = (design.y[design.train], design.y[design.test]), (fit.fitted, fit.predicted)
    if kind == "residuals":
        residuals = fit.residuals()
        rule = marks.rule("y", 0, "best", dash=True)
        summary = (
            f"Training residuals run from {format_number(residuals[0].min())} to"
            f" {format_number(residuals[0].max())}."
        )
        titles = (f"predicted {target}", "actual − predicted")
        _show_points(
            view,
            (key, kind),
            "Residuals",
            titles,
            predicted,
            residuals,
            [rule],
            summary=summary,
            caption="Above the dashed line, the model predicts too little. ",
        )
        return
    span = charts.padded(np.append(actual[0], predicted[0]), 0.2)
    _show_points(
        view,
        (key, kind),
        "Predictions",
        (f"actual {target}", f"predicted {target}"),
        actual,
        predicted,
        [marks.line(span, span, "best", dash=True, width=1.5)],
        summary=f"On the training rows, R² is {format_number(fit.summary.r_squared, 3)}.",
        caption="The model has no column of numbers to draw a curve along. " * (kind == "curve")
        + "A perfect prediction lies on the dashed line. ",
    )


def _show_points(
    view: View,
    key: Hashable,
    title: str,
    titles: tuple[str, str],
    x: tuple[Floats, Floats],
    y: tuple[Floats, Floats],
    overlay: list[Json],
    groups: Rows | None = None,
    legend: list[Json] | None = None,
    caption: str = "",
    pointer: Json | None = None,
    log: tuple[bool, bool] = (False, False),
    **card: Any,
) -> None:
    """x and y are (train, test). `groups` colours the training points; −1 leaves one plain.

    With a `pointer` the points are drawn by hand, so the axes hold still while they move.
    """
    train, test = thin(x[0], y[0], MOST_DRAWN), thin(x[1], y[1], MOST_DRAWN // 4)
    drawn, total = len(train) + len(test), len(x[0]) + len(x[1])
    colors = np.full(len(train), -1) if groups is None else groups[train]
    size = 6 if drawn <= 40 or pointer else 3.3 if drawn <= 400 else 2.3
    points = view.answers(
        marks.dots(x[1][test], y[1][test], color="test", hollow=True, size=size, alpha=0.7)
    )
    for group in np.unique(colors):
        rows, color = train[colors == group], "train" if group < 0 else f"run{group + 1}"
        points.append(marks.dots(x[0][rows], y[0][rows], color=color, size=size, alpha=0.55))
    # The training rows set the axes, so that one wild test prediction cannot flatten the plot.
    axes = (
        charts.axis(titles[0], (0, SIDE) if pointer else _span(x[0], 0.04, log[0]), log[0]),
        charts.axis(titles[1], (0, SIDE) if pointer else _span(y[0], 0.1, log[1]), log[1]),
    )
    if drawn < total:
        caption += f"Showing {drawn:,} of {total:,} points."
    tested = view.answers(marks.key("test", "test", "circle", hollow=True)) * bool(len(test))
    view.plot(
        "plot",
        title,
        "drawn" if pointer else key,
        lambda: charts.figure(*axes) | {"marks": [] if pointer else points},
        marks=[*points, *overlay] if pointer else overlay,
        pointer=pointer,
        legend=(legend or [marks.key("train", "train", "circle")]) + tested,
        caption=caption,
        **card,
    )


def _span(values: Floats, share: float, log: bool) -> charts.Span:
    low, high = charts.padded(np.log(values) if log else values, share)
    return (np.exp(low), np.exp(high)) if log else (low, high)


def _show_curve(values: Values, view: View, key: Hashable, fit: Regression, over: str) -> None:
    design = fit.design
    coded = {e.term.column: e for e in design.encoders if e.levels and e.term.column != over}
    by: Encoder | None = None
    if coded:
        offered = (*options(*coded), ("", "nothing"))
        by = coded.get(values.read(s.LINES, options=offered, default=next(iter(coded))))
    curves = curves_over(fit, over, by, GRID, MOST_LINES)
    overlay, legend, caption = [], [], ""
    model, y, predictions = design.model, design.y, curves.predictions
    pointer = data_source.drawing(values) if (over, model.target_title) == ("x", "y") else None
    # A model that takes only the log of this column is straight on a log axis.
    uses = [term.kind for term in model.terms if over in (term.column, term.option)]
    log_x = uses == ["log"] and not pointer
    log_y = log_x and model.log_target
    if log_y:
        with np.errstate(over="ignore"):
            y, predictions = np.exp(y), list(np.exp(predictions))
    if log_x:
        logged = "Both axes are" if log_y else "The horizontal axis is"
        caption = f"{logged} logarithmic, so the fit is straight. "
    if by is None:
        overlay.append(marks.line(curves.grid, predictions[0], "model", width=3))
    else:
        for slot, (level, line) in enumerate(zip(curves.levels, predictions, strict=True)):
            overlay.append(marks.line(curves.grid, line, f"run{slot + 1}"))
            legend.append(marks.key(charts.shortened(level, 14), f"run{slot + 1}"))
        if len(by.levels) > MOST_LINES:
            caption += f"The {MOST_LINES} most common of {len(by.levels)} categories have a line. "
            legend.append(marks.key("others", "train", "circle"))
    if {name for name, _ in design.source} - {over, by.term.column if by else over}:
        caption += "The other columns are held at their mean or most common value. "
    _show_points(
        view,
        (key, over, by.term.column if by else None),
        "Fit",
        (over, model.target if log_y else model.target_title),
        (curves.x, design.source[over, False][design.test]),
        (y[design.train], y[design.test]),
        overlay,
        curves.groups,
        legend,
        caption,
        pointer,
        (log_x, log_y),
        summary=f"{design.model.target_title} against {over}"
        + (f", with lines by {by.term.column}." if by else "."),
    )
