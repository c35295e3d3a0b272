"""The Overfitting page's layout, and which view it shows."""

from dataclasses import replace

from components.framework import digits
from components.framework.markup import el
from components.framework.page import Page
from components.framework.settings import declared_in
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import bar, card, control, controls, group, panel, workspace
from components.grid import settings as grid
from components.grid.side_by_side import grid_cards, grid_controls, or_grid_table
from components.inputs import corrections, data_source
from components.pages.overfitting import export
from components.pages.overfitting import settings as s
from components.pages.overfitting.degrees import show_degrees, show_learning
from components.pages.overfitting.experiment import new_sample_button, read_experiment
from components.pages.overfitting.kept import show_kept
from components.pages.overfitting.penalty import show_penalty
from components.pages.overfitting.samples import show_samples
from components.plotting import error_axes

VIEWS = {
    "fit": show_degrees,
    "samples": show_samples,
    "more": show_learning,
    "penalty": show_penalty,
}
INTROS = {
    "fit": (
        "A curve can fit its own points too well.",
        "Raise the degree, and compare the two errors.",
    ),
    "samples": (
        "Each new sample of points gives a different curve.",
        "Raise the degree, and see how much they differ.",
    ),
    "more": (
        "Does more data help?",
        "Change the training size, and watch the gap between the two errors.",
    ),
    "penalty": (
        "A penalty on large coefficients makes a curve smoother.",
        "Choose Ridge or Lasso, and move λ.",
    ),
}
# These replace the hints that speak of the test error, while that is hidden.
ASKING = {
    "fit": "Which degree predicts new points the best?",
    "more": "Change the training size. What do you expect the test error to do?",
}

LAYOUT = workspace(
    main=[
        *data_source.data_controls(),
        *controls(s.DEGREE, s.PENALTY, s.STRENGTH),
        control(s.ROWS, panel("new")),
    ],
    more=[
        grid_controls(),
        group("View", *controls(s.SHOW, s.CURVE, digits.DIGITS)),
        data_source.more_data_controls(),
    ],
    says=[panel("findings", live=True), panel("objective"), panel("notes")],
    above=bar(s.VIEW, error_axes.METRIC, error_axes.SCALE),
    cards=[*grid_cards(), card("fit", control(s.RESIDUALS)), card("errors"), card("path")],
)


def render(values: Values, view: View) -> None:
    experiment = read_experiment(values)
    experiment = replace(experiment, scatter=experiment.scatter.shown_in(view))
    lead, hint = INTROS[experiment.view]
    hint = view.answer(hint, ASKING.get(experiment.view, hint))
    view.intro(el("strong", lead), f" {hint}")
    view.panel("new", new_sample_button(values, experiment))
    VIEWS[experiment.view](values, view, experiment)
    view.panel("notes", *data_source.data_notes(values, experiment.whole))
    show_kept(values, view, experiment, SETTINGS)


SETTINGS = declared_in(data_source, corrections, digits, error_axes, grid, s)
PAGE = Page(
    "/overfitting",
    "Overfitting",
    SETTINGS,
    LAYOUT,
    render,
    or_grid_table(render, export.table),
    export.script,
)
