"""The Descent page's layout, and what it shows for given settings."""

from collections import Counter

from dash import html

from components.framework.digits import DIGITS
from components.framework.page import Page
from components.framework.settings import declared_in
from components.framework.values import Values
from components.framework.view import View, fingerprint
from components.framework.widgets import (
    card,
    control,
    controls,
    details,
    group,
    panel,
    row,
    workspace,
)
from components.grid import settings as grid
from components.grid.side_by_side import grid_cards, grid_controls, or_grid_table
from components.inputs import corrections, data_source, model
from components.pages.descent import export_script, export_table
from components.pages.descent import settings as s
from components.pages.descent.boundary import show_classes
from components.pages.descent.class_scores import show_scores
from components.pages.descent.classes import offer_classes
from components.pages.descent.coefficients import coefficient_table, shows_coefficients
from components.pages.descent.comparison import hide_idle_controls, read_experiment
from components.pages.descent.curves import show_curves
from components.pages.descent.early_stopping import lowest_test_error, warning
from components.pages.descent.examples import show_examples, show_intro
from components.pages.descent.facts import record_facts
from components.pages.descent.findings import show_findings
from components.pages.descent.fit import fit_delta_slider, show_fit
from components.pages.descent.kept import show_kept
from components.pages.descent.one_line import show_model
from components.pages.descent.paths import show_paths
from components.pages.descent.penalty import read_penalty_view
from components.pages.descent.resolution import read_resolution
from components.pages.descent.surface_view import read_surface_view
from components.pages.descent.this_step import read_lead, show_step, step_from
from components.pages.descent.tracks import track
from components.plotting import transport

LAYOUT = workspace(
    main=[
        *data_source.data_controls(),
        control(s.X2),
        control(s.MODEL, promoted=True),
        panel("one-line"),
        panel("model"),
        control(s.START, promoted=True),
        *controls(s.FORMULA),
        *controls(s.DELTA, s.STRENGTH),
        control(s.RATE, panel("good-rate")),
        *controls(s.BATCH, s.DEGREE),
    ],
    more=[
        html.Section([html.H3("Examples"), panel("examples")], className="group examples"),
        grid_controls(),
        group(
            "Runs", *controls(s.COMPARE, s.RUNS, s.OPTIMIZERS_SHOWN, s.OWN_RATES, s.STEPS, s.START)
        ),
        group("Problem", *controls(s.MODEL, s.FEATURES, s.LOSS, s.PENALTY, s.REACH)),
        group(
            "Updates",
            *controls(s.OPTIMIZER, *s.TUNING.values()),
            *controls(s.SCHEDULE, s.PERIOD, s.SAMPLING, s.EPSILON),
        ),
        data_source.more_data_controls(),
        group("View", *controls(s.RESIDUALS, s.EQUAL), row(s.ACROSS, s.UP)),
    ],
    says=[
        panel("verdicts", live=True),
        details(
            panel("stopping"),
            html.Div(
                [control(s.EXPLAIN), panel("step"), panel("working"), control(DIGITS)],
                className="this-step",
            ),
            panel("advice"),
            panel("penalty"),
            panel("equation"),
            panel("shading"),
            panel("notes"),
        ),
    ],
    cards=[
        *grid_cards(),
        card("surface"),
        card("contour", control(s.ZOOM, bare=True)),
        card("fit", control(s.SHOW, bare=True)),
        card("curves", control(s.CHART, bare=True)),
    ],
    below=transport.transport(control(s.CLOCK, bare=True)),
)


def render(values: Values, view: View) -> None:
    setup, plane, start, comparison = read_experiment(values)
    problem = setup.problem
    surface = read_surface_view(values, setup, plane, start)
    penalty, stop = read_penalty_view(values, surface), lowest_test_error(problem, comparison)
    fit_delta_slider(values, problem)
    paused_at = transport.read_playhead(values, comparison.length)

    lead, arrows, batch = read_lead(values, problem, comparison.runs), [], None
    if paused_at is None or len(comparison.runs) == 1:
        values.hide(s.EXPLAIN)
    if paused_at is not None or problem.is_one_line:  # A one-parameter run waits at step 0.
        step = step_from(problem, comparison.runs[lead], paused_at or 0)
        arrows = show_step(values, view, surface, comparison.runs[lead], step, paused_at or 0)
        if step and step.rows is not None:
            batch = (step.rows, comparison.runs[lead].color)
    show_paths(values, view, surface, comparison, start, arrows, penalty)
    if shows_coefficients(values, setup):
        view.card("fit", "Coefficients", *coefficient_table(view, problem, comparison))
    elif setup.sample and setup.has_classes:
        show_classes(values, view, setup, comparison, lead, batch)
    elif problem.data:
        show_fit(values, view, setup, comparison, lead, batch)
    if setup.has_classes:
        show_scores(view, setup, comparison, lead, paused_at)
    elif setup.dataset and setup.sample:
        view.panel("model", *offer_classes(setup.dataset, setup.sample))
    errors = show_curves(values, view, surface, comparison, stop)
    view.panel("stopping", *view.answers(*warning(*stop, paused_at) if stop else []))
    show_intro(values, view, setup, penalty, bool(stop and stop[1].overfits))
    show_examples(values, view, declared_in(model, data_source, transport, s))
    show_findings(values, view, setup, comparison)
    view.panel("notes", *data_source.data_notes(values, setup.sample))
    if problem.is_one_line:
        show_model(values, view, problem)
    hide_idle_controls(values, setup, comparison)
    record_facts(view, setup, comparison)
    if stop:
        view.facts.update(best_step=stop[1].step, best_test=stop[1].lowest, last_test=stop[1].last)
    show_kept(values, view, setup, start, comparison, lead, SETTINGS)
    widths = read_resolution(values, surface, penalty, errors).widths
    tracks = [
        track(view, setup, plane, comparison, shown, paused_at, widths, index == lead)
        for index, shown in enumerate(comparison.runs)
    ]
    seconds = min(10.0, 0.5 * comparison.length)
    view.play(
        tracks,
        end=comparison.length,
        unit=comparison.unit,
        seconds=seconds,
        story=setup.source,
        lead=lead,
        waits=fingerprint((problem.key, *start)) if problem.is_one_line else None,
    )


SETTINGS = (
    *declared_in(model, data_source, corrections, transport, grid, s),
    *s.TUNING.values(),
    DIGITS,
)
if taken := [name for name, uses in Counter(each.name for each in SETTINGS).items() if uses > 1]:
    raise ValueError(f"The name {taken[0]!r} is taken. Give the optimiser's parameter another.")
PAGE = Page(
    "/",
    "Descent",
    SETTINGS,
    LAYOUT,
    render,
    or_grid_table(render, export_table.table),
    export_script.script,
    ("numpy", "PyTorch"),
)
