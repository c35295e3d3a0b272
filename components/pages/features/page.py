"""The Features page's layout, and what it shows for given settings."""

from components.framework.digits import DIGITS
from components.framework.markup import el
from components.framework.page import Page
from components.framework.settings import declared_in
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import card, control, controls, group, panel, row, workspace
from components.inputs import corrections, data_source, model
from components.inputs.notes import note_text
from components.inputs.points import show_points
from components.pages.features import export_script, export_table
from components.pages.features import settings as s
from components.pages.features.builder import show_builder
from components.pages.features.coefficients import show_coefficients
from components.pages.features.dependence import show_dependence
from components.pages.features.findings import show_scores
from components.pages.features.matrix import show_matrix
from components.pages.features.plots import show_plot
from components.pages.features.reading import read_design
from core.data.splits import sample_of
from core.errors import InputError
from core.notation import count

LAYOUT = workspace(
    main=[
        *controls(data_source.DATA, model.TARGET),
        row(model.INTERCEPT, model.LOG_TARGET),
        panel("terms"),
        control(s.COLUMN),
        panel("kinds"),
    ],
    more=[control(DIGITS), group("Plot", row(s.OVER, s.LINES)), data_source.more_data_controls()],
    says=[panel("trap", live=True), panel("notes", live=True), panel("scores")],
    cards=[
        card("matrix", control(s.MATRIX, bare=True)),
        card("points"),
        card("coefficients", control(s.STATISTICS)),
        card("plot", control(s.PLOT, bare=True)),
    ],
)


def render(values: Values, view: View) -> None:
    view.intro(
        el("strong", "Build a model from the columns of a table."),
        " Add or remove a feature, and watch the fit and its error change.",
    )
    dataset, chosen, split = read_design(values)
    try:
        fit = model.fit_model(dataset, chosen, split)
    except InputError:
        # The list of terms is still shown, so that the user can correct the model.
        show_builder(values, view, dataset, chosen, None)
        raise
    design = fit.design
    show_builder(values, view, dataset, chosen, design)
    show_matrix(values, view, dataset, fit)
    show_coefficients(values, view, fit)
    show_plot(values, view, (dataset.key, chosen, split), fit)
    show_dependence(view, fit)
    show_scores(values, view, dataset, fit, split)
    notes = [note_text(note) for note in design.notes]
    if dropped := len(dataset.frame) - len(design.train) - len(design.test):
        notes.append(f"In all, this leaves out {dropped:,} of {count(len(dataset.frame), 'row')}.")
    hints = []
    if data_source.drawing(values):
        sample = sample_of(dataset, "x", "y", split)
        hints = data_source.data_notes(values, sample)
        if not view.reply["cards"]["plot"].get("pointer"):
            show_points(values, view, dataset, sample)
    view.panel("notes", *(el("p.caution", note) for note in notes), *hints)


SETTINGS = (*declared_in(data_source, corrections, model, s), DIGITS)
PAGE = Page(
    "/features", "Features", SETTINGS, LAYOUT, render, export_table.table, export_script.script
)
