"""How well each run tells two classes apart: as a table, and as charts against the clock."""

from collections.abc import Callable

import numpy as np

from components.framework.markup import Json, Node, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup
from components.pages.descent.tracks import run_trail, short_name
from components.plotting import charts, marks
from components.plotting.class_scatter import class_names
from core.arrays import Floats
from core.cache import remember
from core.descent.classification import percent_right, weight_size
from core.notation import count, format_number, sum_of_terms

MOST_TERMS = 6  # A longer equation is left to the table of coefficients.


def is_separable(setup: Setup) -> bool:
    """Whether the log loss would have no minimum without a penalty."""
    problem, data = setup.problem, setup.problem.data
    assert data
    if not (data.criterion.active_penalty and setup.sample):
        return not data.has_minimum
    key = ("separable", setup.sample.key, problem.dimension)
    return remember(key, lambda: not data.under(data.criterion.unpenalised).has_minimum)


def _is_straight(setup: Setup) -> bool:
    return setup.problem.dimension <= (3 if setup.products else 2)


def read_chart(values: Values, setup: Setup) -> str:
    """Classes have two more charts. If a line separates them, the weights come first."""
    if setup.has_classes:
        usual = "weights" if _is_straight(setup) and is_separable(setup) else "error"
        return values.read(s.CHART, default=usual, widget="select")
    if values.given(s.CHART) in CHARTS:  # It was chosen for other data.
        values.forget(s.CHART)
    return values.read(s.CHART, options=tuple(o for o in s.CHART.options if o[0] not in CHARTS))


def show_scores(
    view: View, setup: Setup, comparison: Comparison, lead: int, paused_at: int | None
) -> None:
    problem, test = setup.problem, view.answer(setup.problem.test)
    parts = [part for part in (problem.data, test) if part]

    def row(name: Node, theta: Floats) -> list[Node]:
        with np.errstate(all="ignore"):
            losses = (format_number(float(part.data_loss(theta)), 3) for part in parts)
            rights = (f"{percent_right(part, theta[None])[0]:g}%" for part in parts)
            return [name, " / ".join(losses), " / ".join(rights)]

    rows = [
        row(
            el("span", el("swatch", color=shown.color, shape=shown.shape), title=shown.name),
            shown.run.theta[-1 if paused_at is None else shown.step_at(paused_at)],
        )
        for shown in comparison.runs
    ]
    if paused_at is None:
        rows = [view.answer(each, [each[0], "?", "?"]) for each in rows]
    rows += [view.answer(row("Best fit", best), ["Best fit", "?", "?"]) for best in problem.minima]
    when = "At the end" if paused_at is None else f"At {comparison.unit} {paused_at:,}"
    which = "on the training / test rows" if test else "on the training rows"
    if setup.products:
        name = short_name(comparison.runs[lead])
        text = f"The shading follows “{name}”. The deeper it is, the likelier that class."
        view.panel("shading", el("p.hint", text))
    _record_facts(view, setup, comparison)
    if problem.test:
        view.shows_test_error(setup.split)
    view.panel(
        "equation",
        el("p.hint", f"{when}, {which}:"),
        table(["Run", "Log loss", "Accuracy"], rows, "Log loss and accuracy"),
        *view.answers(*_equation(setup)),
    )


def _record_facts(view: View, setup: Setup, comparison: Comparison) -> None:
    data, units = setup.problem.data, setup.problem.units
    assert data
    for number, shown in enumerate(comparison.runs, start=1):
        view.facts[f"accuracy{number}"] = percent_right(data, shown.run.theta[-1:])[0]
        view.facts[f"weights{number}"] = weight_size(shown.run.theta[-1:])[0]
    if units and data.has_minimum and len(units.best) == 2 and units.best[1]:
        view.facts["boundary"] = -units.best[0] / units.best[1]  # The score is 0 at this x.


def _equation(setup: Setup) -> list[Node]:
    problem, classes = setup.problem, setup.sample and setup.sample.classes
    if not (classes and problem.units and len(problem.minima) and problem.dimension <= MOST_TERMS):
        return []
    score = sum_of_terms(problem.units.best.tolist(), list(problem.units.names))
    return [
        el("p.hint", "The best fit:"),
        el("p.equation", f"P({class_names(classes)[1]}) = sigmoid({score})"),
    ]


def _show_accuracy(view: View, setup: Setup, comparison: Comparison) -> None:
    data, tested = setup.problem.data, setup.problem.test is not None
    assert data
    overlay, ends = [], []
    for index, shown in reversed(list(enumerate(comparison.runs))):
        if tested and not view.asking:
            style = {"dash": True, "head": False, "width": 1.3}
            overlay.append(marks.trail(index, "time", "test_accuracy", **style))
        overlay.append(run_trail(view, index, shown, "time", "accuracy"))
        ends.append(f"{shown.name} ends at {percent_right(data, shown.run.theta[-1:])[0]:g}%")
    view.chart(
        "curves",
        "Accuracy",
        (_clock(comparison), charts.axis("accuracy (%)", (30, 102))),
        marks=overlay,
        legend=[marks.key("train", "ink"), view.answer(marks.key("test", "ink", dash=True))]
        * tested,
        summary="Accuracy on the training rows." + view.answer(f" {'; '.join(ends[::-1])}.", ""),
    )


def _show_weights(view: View, setup: Setup, comparison: Comparison) -> None:
    problem, runs = setup.problem, comparison.runs
    best = weight_size(problem.minima)
    sizes = [weight_size(shown.run.theta[[0, -1]]) for shown in runs]
    # A run that has blown up leaves the chart, so that it does not flatten the others.
    tame = [size for size, shown in zip(sizes, runs, strict=True) if shown.run.loss[-1] < 1e3]
    top = charts.round_up(1.1 * np.nanmax(np.concatenate([[1.0], best, *tame])))
    overlay = [view.answer(marks.rule("y", size, "muted", "best fit", width=1)) for size in best]
    overlay += [
        run_trail(view, index, runs[index], "time", "weights")
        for index in reversed(range(len(runs)))
    ]
    ends = (
        f"{shown.name} ends at {format_number(size[1])}"
        for size, shown in zip(sizes, runs, strict=True)
    )
    view.chart(
        "curves",
        "Size of the weights",
        (
            _clock(comparison),
            charts.axis("length of θ", (0, top)),
        ),
        marks=overlay,
        summary=f"The weights over {count(comparison.length, comparison.unit)}."
        + view.answer(f" {'; '.join(ends)}.", ""),
    )


def _clock(comparison: Comparison) -> Json:
    return charts.axis(f"{comparison.unit}s", (0, comparison.length * 1.01))


CHARTS: dict[str, Callable[[View, Setup, Comparison], None]] = {
    "accuracy": _show_accuracy,
    "weights": _show_weights,
}
