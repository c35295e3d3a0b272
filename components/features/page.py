"""The Features page's layout, and what it shows for given settings."""

from components import choose, model, uploaded
from components.features import export
from components.features import settings as s
from components.features.builder import show_builder
from components.features.findings import show_dependence, show_scores
from components.features.plots import show_plot
from components.features.reading import read_design
from components.features.tables import show_coefficients, show_matrix
from components.markup import el
from components.page import Page
from components.settings import declared_in
from components.values import Values
from components.view import View
from components.widgets import card, control, controls, group, panel, row, workspace
from core.errors import InputError
from core.notation import count

LAYOUT = workspace(
    main=[
        *controls(choose.DATA, model.TARGET),
        row(model.INTERCEPT, model.LOG_TARGET),
        panel("terms"),
        control(s.COLUMN),
        panel("kinds"),
    ],
    more=[group("The fit's plot", row(s.OVER, s.LINES)), choose.more_data_controls()],
    says=[panel("trap", live=True), panel("notes", live=True), panel("scores")],
    cards=[
        card("matrix", control(s.MATRIX, bare=True)),
        card("coefficients"),
        card("plot", control(s.PLOT, bare=True)),
    ],
)


def render(values: Values, view: View) -> None:
    dataset, chosen, split = read_design(values)
    try:
        fit = model.fit_model(dataset, chosen, split)
    except InputError:
        show_builder(values, view, dataset, chosen, None)  # so that the model can be mended
        raise
    design = fit.design
    show_builder(values, view, dataset, chosen, design)
    show_matrix(values, view, dataset, fit)
    show_coefficients(view, fit)
    show_plot(values, view, (dataset.key, chosen, split), fit)
    show_dependence(view, fit)
    show_scores(values, view, dataset, fit, split)
    notes = list(design.notes)
    if dropped := len(dataset.frame) - len(design.train) - len(design.test):
        notes.append(f"In all, {dropped:,} of {count(len(dataset.frame), 'row')} are left out.")
    view.panel("notes", *(el("p.caution", note) for note in notes))


SETTINGS = declared_in(choose, uploaded, model, s)
PAGE = Page("/features", "Features", SETTINGS, LAYOUT, render, export.table, export.script)
