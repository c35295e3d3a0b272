"""The Validation page's layout, and which view it shows."""

from dataclasses import replace

from components import choose, errors, transport, uploaded
from components.markup import Node, button, el
from components.page import Page
from components.scatter import scatter_of
from components.settings import declared_in
from components.validation import export
from components.validation import settings as s
from components.validation.choice import recommendation, show_choice
from components.validation.final import show_final
from components.validation.player import show_folds
from components.validation.seal import read_commitment, show_seal
from components.validation.stability import show_stability
from components.validation.study import Study, read_study
from components.values import Values
from components.view import View
from components.widgets import bar, card, controls, panel, workspace

LAYOUT = workspace(
    main=[
        *choose.data_controls(),
        *controls(s.METHOD, s.FOLDS, s.REPEATS, s.SHARE, s.DEGREE, s.STRENGTH),
        panel("deal"),
    ],
    more=[*controls(s.HIGHEST), choose.more_data_controls()],
    says=[panel("limits"), panel("findings", live=True), panel("seal", live=True), panel("notes")],
    above=bar(s.VIEW, s.TUNE, errors.METRIC, errors.SCALE),
    cards=[card(name) for name in ("fit", "choice", "diagram", "mean", "summary", *s.METHODS)],
    below=transport.transport(),
)


def _dealing(values: Values, study: Study) -> Node:
    """Buttons that deal the rows out anew."""
    buttons = []
    if study.scheme.method == "holdout":
        for share in (20, 10):
            changes = {
                choose.SPLIT.name: "shares",
                choose.TEST_SHARE.name: "20",
                s.SHARE.name: str(share),
            }
            buttons.append(
                button(
                    f"{80 - share}/{share}/20", changes, title="Train, validation and test shares"
                )
            )
    if study.scheme.method != "loo":
        buttons.append(
            button(
                "Reshuffle", {s.SHUFFLE.name: str((values.read(s.SHUFFLE) + 1) % s.SHUFFLE.high)}
            )
        )
    return el("div.actions", *buttons) if buttons else None


def render(values: Values, view: View) -> None:
    study = read_study(values)
    sample = study.sample
    view.panel("deal", _dealing(values, study))
    view.panel("limits", *(el("p.caution", text) for text in study.limits))
    view.panel("notes", *choose.data_notes(values, sample, study.view != "stability"))
    if study.view == "stability":
        show_stability(view, study)
        return
    committed = read_commitment(values, study)
    view.panel("findings", *recommendation(view, study))
    show_seal(view, study, committed)
    sealed = replace(sample, key=(sample.key, "sealed"), x_test=sample.x[:0], y_test=sample.y[:0])
    if study.dataset.side:  # whoever drew the points has seen them, and must be able to move them
        sealed = sample
    if study.view == "final":
        values.hide(errors.SCALE)
        show_final(values, view, study, scatter_of(study.dataset, sample if committed else sealed))
    else:
        show_choice(view, study)
        show_folds(values, view, study, scatter_of(study.dataset, sealed), committed is None)


SETTINGS = declared_in(choose, uploaded, errors, transport, s)
PAGE = Page("/validation", "Validation", SETTINGS, LAYOUT, render, export.table, export.script)
