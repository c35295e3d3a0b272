"""The Descent page's layout, and what it shows for given settings."""

from dash import html

from components import choose, model, transport, uploaded
from components.descent import export
from components.descent import settings as s
from components.descent.coefficients import coefficient_table, shows_coefficients
from components.descent.curves import show_curves
from components.descent.findings import record_facts, show_findings
from components.descent.fit import show_fit
from components.descent.ground import read_ground
from components.descent.paths import show_paths
from components.descent.race import read_experiment
from components.descent.this_step import read_lead, show_step, step_from
from components.descent.tracks import track
from components.page import Page
from components.settings import declared_in
from components.values import Values
from components.view import View
from components.widgets import card, control, controls, group, panel, row, workspace

LAYOUT = workspace(
    main=[
        *choose.data_controls(),
        panel("model"),
        *controls(s.FORMULA),
        control(s.RATE, panel("good-rate")),
        *controls(s.BATCH, s.DEGREE),
    ],
    more=[
        group("Runs", *controls(s.COMPARE, s.RUNS, s.RACE, s.OWN_RATES, s.STEPS, s.START)),
        group("Problem", *controls(s.FEATURES, s.LOSS, s.REACH)),
        group(
            "Updates",
            *controls(s.OPTIMIZER, s.MOMENTUM, s.SMOOTHING, s.BETA1, s.BETA2),
            *controls(s.SCHEDULE, s.PERIOD, s.SAMPLING, s.EPSILON),
        ),
        choose.more_data_controls(),
        group("View", *controls(s.RESIDUALS, s.EQUAL), row(s.ACROSS, s.UP)),
    ],
    says=[
        html.Div([control(s.EXPLAIN), panel("step")], className="this-step"),
        panel("verdicts", live=True),
        panel("equation"),
        panel("notes"),
    ],
    cards=[
        card("surface"),
        card("contour", control(s.ZOOM, bare=True)),
        card("fit", control(s.SHOW, bare=True)),
        card("curves", control(s.CHART, bare=True)),
    ],
    below=transport.transport(control(s.CLOCK, bare=True)),
)


def render(values: Values, view: View) -> None:
    setup, plane, start, race = read_experiment(values)
    problem = setup.problem
    ground = read_ground(values, setup, plane, start)
    paused_at = transport.read_playhead(values, race.length)

    lead, arrows, lit = read_lead(values, problem, race), [], None
    if paused_at is None:
        values.hide(s.EXPLAIN)
    else:
        step = step_from(problem, race.runners[lead], paused_at)
        arrows = show_step(view, ground, race.runners[lead], step, paused_at)
        if step and step.rows is not None:
            lit = (step.rows, race.runners[lead].color)
    show_paths(values, view, ground, race, start, arrows)
    if shows_coefficients(values, setup):
        view.card("fit", "Coefficients", *coefficient_table(problem, race))
    elif problem.data:
        show_fit(values, view, setup, race, lit)
    show_curves(values, view, ground, race)
    show_findings(values, view, setup, race)
    view.panel("notes", *choose.data_notes(values, setup.sample))
    record_facts(view, setup, race)
    tracks = [track(setup, plane, race, runner, paused_at) for runner in race.runners]
    seconds = min(10.0, 0.5 * race.length)
    view.play(
        tracks, end=race.length, unit=race.unit, seconds=seconds, story=setup.source, lead=lead
    )


SETTINGS = declared_in(model, choose, uploaded, transport, s)
PAGE = Page(
    "/", "Descent", SETTINGS, LAYOUT, render, export.table, export.script, ("numpy", "PyTorch")
)
