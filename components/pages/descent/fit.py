"""The data, with each run's model at the playhead."""

from dataclasses import replace

import numpy as np

from components.framework.markup import Json, el
from components.framework.values import Values
from components.framework.view import View, pack
from components.inputs import data_source
from components.pages.descent import one_line
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup
from components.plotting import charts, marks
from components.plotting.coefficient_bars import polynomial_or_bars
from components.plotting.equations import coefficients_instead, equation_text
from components.plotting.scatter import Scatter, scatter_of
from core.arrays import Floats, Rows
from core.cache import remember
from core.data.splits import Sample, thin
from core.descent.problem import Problem
from core.notation import column_title
from core.polynomial.equation import polynomial_equation

MOST_RESIDUALS = 200
MOST_HIGHLIGHTED = 400


def batch_dots(sample: Sample, batch: tuple[Rows, str] | None) -> list[Json]:
    """The points of the current mini-batch. Points of a class get a ring, and keep their colour."""
    if not batch:
        return []
    rows = batch[0][:MOST_HIGHLIGHTED]
    style = {"size": 7, "hollow": True} if sample.classes else {"size": 5, "halo": True}
    return [marks.dots(sample.x[rows], sample.y[rows], color=batch[1], paused=True, **style)]


def _grid(scatter: Scatter, problem: Problem) -> Floats:
    return scatter.grid(2) if problem.dimension <= 2 else scatter.grid()


def show_fit(
    values: Values,
    view: View,
    setup: Setup,
    comparison: Comparison,
    lead: int,
    batch: tuple[Rows, str] | None,
) -> None:
    """Draw the fit. `batch` holds the current mini-batch's rows and the colour to mark them in."""
    problem, sample, columns = setup.problem, setup.sample, setup.problem.polynomial
    if not (sample and columns and setup.dataset):
        _show_predictions(view, setup, comparison, batch)
        return
    scatter = scatter_of(setup.dataset, sample).shown_in(view)
    single, pointer = problem.is_one_line, data_source.drawing(values)
    residuals = values.read(s.RESIDUALS, default=single)
    if single:
        scatter = one_line.with_room(scatter, problem)
    assert problem.data
    optimum = problem.data.optimum(problem.start)

    def figure() -> Json:
        grid = _grid(scatter, problem)
        model = {"x": pack(grid), "basis": pack(columns.at(grid))}
        if residuals:
            some = thin(*scatter.train, MOST_RESIDUALS)
            x, y = (column[some] for column in scatter.train)
            model["points"] = {"x": pack(x), "y": pack(y), "basis": pack(columns.at(x))}
        found = scatter.figure()
        if single:
            found["frame"]["top"] = marks.HEADROOM
        return found | {"model": model}

    def written() -> str:
        in_z = columns.to_z @ optimum
        found = polynomial_equation(
            sample, lambda x: columns.at(x) @ optimum, in_z, columns.mean, columns.sd
        )
        names = map(column_title, columns.names)
        return equation_text(found) or coefficients_instead("these features", names, optimum)

    best = remember(("equation", problem.key), written)
    lines, keys = _best_fits(setup, scatter)
    overlay = [*scatter.marks(), *view.answers(*lines)]
    style = one_line.line_style(problem) if single else {}
    runs = reversed(range(len(comparison.runs)))
    overlay += [marks.fit(index, residuals=residuals, **style) for index in runs]
    legend = [*scatter.legend(), *view.answers(*keys)]
    overlay += batch_dots(sample, batch)
    caption = scatter.thinning()
    if residuals and len(sample.x) > MOST_RESIDUALS:
        caption += f"Residuals are drawn for {MOST_RESIDUALS} rows. "
    if residuals and one_line.has_squares(problem):
        overlay.insert(0, marks.squares(lead, "mean area = MSE"))
        caption += "Each square's side is a residual, measured in y. "
    title = "Data and fit"
    if single:
        overlay.append(marks.figures(lead, f"θ₀ = {{theta0}}, {setup.loss_name} = {{train}}"))
        if not pointer:  # Drawn points keep the pointer for themselves.
            title, pointer = "Data: drag the line", one_line.start_pointer(problem, "line")
    view.facts["equation"] = best
    view.panel(
        "equation",
        *view.answers(
            el("p.hint", "The best fit:"),
            polynomial_or_bars(best, columns.to_z @ optimum, sample.names[0]),
        ),
    )
    view.plot(
        "fit",
        title,
        (problem.design_key, scatter.y_span, residuals),
        figure,
        marks=overlay,
        legend=legend,
        caption=caption,
        summary=f"{sample.names[1]} against {sample.names[0]}."
        + view.answer(f" The best fit: {best}", ""),
        pointer=pointer,
    )


def fit_delta_slider(values: Values, problem: Problem) -> None:
    """Let δ run from far below the residuals, like the MAE, to far above them, like the MSE."""
    if problem.data and problem.data.criterion.entry.parameter:
        usual = s.DELTA.default
        size = float(np.clip(problem.data.squares.lowest**0.5 or usual, 1e-9, 1e9))
        ends = min(size / 100, usual), max(5 * size, usual)
        values.adjust(s.DELTA, span=tuple(map(charts.round_up, ends)))


def _best_fits(setup: Setup, scatter: Scatter) -> tuple[list[Json], list[Json]]:
    """The best fit and its legend. A robust loss is compared with the MSE, and the reverse."""
    problem, data, columns = setup.problem, setup.problem.data, setup.problem.polynomial
    assert data and columns
    own, style = data.criterion, {"dash": True, "width": 2}
    if own.ramp and not own.penalty:
        other = replace(own, loss="mse")
    elif data.factored and not own.penalty and setup.source == "outliers":
        other = replace(own, loss="mae", weight=1.0)
    else:
        best = marks.fit(0, best=data.optimum(problem.start), color="best", **style)
        return [best], [marks.key("best fit", "best", dash=True)]
    rival = remember(("rival", problem.key), lambda: data.under(other).optimum(problem.start))
    fits = ((rival, other, "rival"), (data.optimum(problem.start), own, "best"))
    grid = _grid(scatter, problem)
    return [
        scatter.curve(grid, columns.at(grid) @ theta, color, name=f"best for {each.title}", **style)
        for theta, each, color in fits
    ], [marks.key(each.title, color, dash=True) for _, each, color in reversed(fits)]


def _show_predictions(
    view: View, setup: Setup, comparison: Comparison, batch: tuple[Rows, str] | None
) -> None:
    """With several features there is no one x, so predictions are drawn against the truth."""
    data = setup.problem.data
    assert data
    actual = data.rows[:, -1]
    some = thin(actual, actual, MOST_RESIDUALS)
    span = charts.padded(actual[some], 0.1)

    def figure() -> Json:
        x, y = charts.axis(f"actual {setup.target}", span), charts.axis("predicted", span)
        model = {"x": pack(actual[some]), "basis": pack(data.rows[some, :-1])}
        return charts.figure(x, y) | {
            "model": model | {"link": marks.LINK} if setup.has_classes else model
        }

    overlay = [marks.line(span, span, "muted", dash=True, width=1.5)]
    overlay += [marks.fit(i, dots=True) for i in reversed(range(len(comparison.runs)))]
    if batch:
        rows = batch[0][:MOST_HIGHLIGHTED]
        overlay.append(
            marks.dots(
                actual[rows], np.full(len(rows), span[0]), color=batch[1], size=5, paused=True
            )
        )
    view.plot(
        "fit",
        "Predicted against actual",
        (setup.problem.design_key, setup.has_classes),
        figure,
        marks=overlay,
        legend=[marks.key("perfect prediction", "muted", dash=True)],
        caption=f"Showing {len(some)} of {data.size:,} training rows."
        if len(some) < data.size
        else "",
        summary=f"Each run's predictions of {setup.target} against its actual values.",
    )
