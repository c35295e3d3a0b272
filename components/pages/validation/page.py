"""The Validation page's layout, and which view it shows."""

from dataclasses import replace

from components.framework import digits
from components.framework.markup import Node, button, el
from components.framework.page import Page
from components.framework.settings import declared_in
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import bar, card, control, controls, panel, workspace
from components.inputs import corrections, data_source
from components.pages.validation import export
from components.pages.validation import settings as s
from components.pages.validation.choice import recommendation, show_choice
from components.pages.validation.experiment import ValidationExperiment, read_experiment
from components.pages.validation.final import show_final
from components.pages.validation.player import show_folds
from components.pages.validation.stability import RESHUFFLES, show_stability
from components.pages.validation.test_set import read_commitment, show_test_set
from components.plotting import error_axes, transport
from components.plotting.scatter import scatter_of

LAYOUT = workspace(
    main=[
        *data_source.data_controls(),
        *controls(s.METHOD, s.FOLDS, s.REPEATS, s.SHARE, s.DEGREE, s.STRENGTH),
        panel("reshuffle"),
    ],
    more=[
        panel("shares"),
        *controls(s.HIGHEST, error_axes.SCALE),
        data_source.more_data_controls(),
        control(digits.DIGITS),
    ],
    says=[
        panel("limits"),
        panel("findings", live=True),
        panel("test-set", live=True),
        panel("notes"),
    ],
    above=bar(s.VIEW, s.TUNE, error_axes.METRIC),
    cards=[
        card("fit"),
        card("choice", control(s.SPREAD)),
        *map(card, ("diagram", "mean", "summary", *s.METHODS)),
    ],
    below=transport.transport(),
)


def _reshuffle_button(values: Values) -> Node:
    """The button that splits the rows again with another seed."""
    changes = {s.SHUFFLE.name: str((values.read(s.SHUFFLE) + 1) % s.SHUFFLE.high)}
    return el("div.actions", button("Reshuffle", changes))


def _usual_shares() -> list[Node]:
    """Buttons for the usual ways to divide the rows in three."""
    split = {data_source.SPLIT.name: "shares", data_source.TEST_SHARE.name: "20"}
    buttons = (
        button(f"{80 - share}/{share}/20", split | {s.SHARE.name: str(share)}) for share in (20, 10)
    )
    return [el("p.hint", "Train / validation / test (%)"), el("div.actions", *buttons)]


def _intro(values: Values, experiment: ValidationExperiment) -> tuple[str, str]:
    """What the view shows, and what to try."""
    if experiment.view == "stability":
        return (
            f"If we shuffle the rows {RESHUFFLES} times, does a method keep its choice?",
            "One tall bar means yes.",
        )
    if experiment.view == "final":
        sealed = len(experiment.sample.x_test) and not read_commitment(values, experiment)
        hint = "Commit to it to see its test error." if sealed else ""
        return "The chosen model, fitted to all but the test rows.", hint
    what = "λ" if experiment.ridge else "degree"
    hint = "Press Play to hold out each fold in turn."
    if experiment.scheme.method == "holdout":
        hint = "Press Reshuffle: does the choice change?"
    return f"Which {what} best predicts rows that the fit has not seen?", hint


def render(values: Values, view: View) -> None:
    experiment = read_experiment(values, view.asking)
    sample = experiment.sample
    lead, hint = _intro(values, experiment)
    view.intro(el("strong", lead), f" {hint}")
    if experiment.scheme.method != "loo":
        view.panel("reshuffle", _reshuffle_button(values))
    if experiment.scheme.method == "holdout":
        view.panel("shares", *_usual_shares())
    view.panel("limits", *(el("p.caution", text) for text in experiment.limits))
    view.panel("notes", *data_source.data_notes(values, sample, experiment.view != "stability"))
    if experiment.view == "stability":
        show_stability(view, experiment)
        return
    committed = read_commitment(values, experiment)
    view.panel("findings", *recommendation(view, experiment))
    show_test_set(view, experiment, committed)
    # The plots leave out the test rows, unless the user drew the points and so has seen them.
    visible = sample
    if not experiment.dataset.side:
        key = (sample.key, "without test rows")
        visible = replace(sample, key=key, x_test=sample.x[:0], y_test=sample.y[:0])
    if experiment.view == "final":
        values.hide(error_axes.SCALE)
        show_final(
            values,
            view,
            experiment,
            scatter_of(experiment.dataset, sample if committed else visible).shown_in(view),
        )
    else:
        show_choice(values, view, experiment)
        scatter = scatter_of(experiment.dataset, visible).shown_in(view)
        show_folds(values, view, experiment, scatter, committed is None)


SETTINGS = declared_in(data_source, corrections, digits, error_axes, transport, s)
PAGE = Page("/validation", "Validation", SETTINGS, LAYOUT, render, export.table, export.script)
