"""The Overfitting page's layout, and which view it shows."""

from components import choose, errors, uploaded
from components.overfitting import export
from components.overfitting import settings as s
from components.overfitting.degrees import show_degrees, show_learning
from components.overfitting.penalty import show_penalty
from components.overfitting.samples import show_samples
from components.overfitting.study import new_sample_button, read_study
from components.page import Page
from components.settings import declared_in
from components.values import Values
from components.view import View
from components.widgets import bar, card, control, controls, panel, workspace

VIEWS = {
    "fit": show_degrees,
    "samples": show_samples,
    "more": show_learning,
    "penalty": show_penalty,
}

LAYOUT = workspace(
    main=[
        *choose.data_controls(),
        *controls(s.DEGREE, s.PENALTY, s.STRENGTH),
        control(s.ROWS, panel("new")),
    ],
    more=[choose.more_data_controls()],
    says=[panel("findings", live=True), panel("objective"), panel("notes")],
    above=bar(s.VIEW, errors.METRIC, errors.SCALE),
    cards=[card("fit", control(s.RESIDUALS)), card("errors"), card("path")],
)


def render(values: Values, view: View) -> None:
    study = read_study(values)
    view.panel("new", new_sample_button(values, study))
    VIEWS[study.view](values, view, study)
    view.panel("notes", *choose.data_notes(values, study.whole))


SETTINGS = declared_in(choose, uploaded, errors, s)
PAGE = Page("/overfitting", "Overfitting", SETTINGS, LAYOUT, render, export.table, export.script)
