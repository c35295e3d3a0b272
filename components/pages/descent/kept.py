"""The fits that this page keeps side by side: each is one run at one moment."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from components.framework.digits import read_digits
from components.framework.settings import Setting
from components.framework.values import Values
from components.framework.view import View
from components.grid.settings import GRID
from components.grid.side_by_side import Source, show_grid
from components.grid.states import State, state_of
from components.grid.tiles import Tile
from components.inputs import data_source as d
from components.inputs import model
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison, RunPlan, read_plan
from components.pages.descent.setup import Setup, read_plane, read_setup, read_start
from components.pages.descent.shown_run import ShownRun, runs_of
from components.pages.descent.this_step import read_lead
from components.plotting.scatter import scatter_of
from components.plotting.transport import AT, read_playhead
from core.arrays import Floats
from core.data.splits import Sample
from core.descent.problem import Problem
from core.descent.together import are_apart
from core.errors import InputError
from core.notation import format_number

VARYING: tuple[Setting[Any], ...] = (
    *(AT, s.MODEL, s.START, s.DEGREE, s.FEATURES, s.LOSS, s.DELTA, s.PENALTY, s.STRENGTH, s.RATE),
    *(s.EXPLAIN, s.COMPARE, s.RUNS, s.OPTIMIZERS_SHOWN, s.OWN_RATES, s.BATCH, s.OPTIMIZER),
    *s.TUNING.values(),
    *(s.SCHEDULE, s.PERIOD, s.SAMPLING, s.EPSILON, s.CLOCK, s.STEPS),
    *(d.SIZE, d.NOISE, d.DATA_SEED, d.SPLIT, d.TEST_SHARE, d.SEED),
)
# The run's name or the moment already says what these do.
UNSAID = (s.COMPARE, s.RUNS, s.OPTIMIZERS_SHOWN, s.OWN_RATES, s.CLOCK, s.STEPS)
NEEDS = "Side by side needs a model that predicts a number from one feature."


def has_curve(setup: Setup) -> bool:
    """Whether the model can be drawn over one x. A model from Features must be a line in it."""
    units = setup.problem.units
    is_line = units is not None and len(units.names) == 2 and units.names[0] == "1"
    return not setup.has_classes and bool(setup.sample or is_line)


def _sample(values: Values, setup: Setup) -> Sample:
    """The points. For a model from Features, they are its one feature and its target."""
    assert setup.dataset
    if setup.sample:
        return setup.sample
    chosen, split = model.read_model(values, setup.dataset), d.read_split(values, setup.dataset)
    design = model.fit_model(setup.dataset, chosen, split).design
    train, test = ((design.matrix_of(r)[:, 1], design.y[r]) for r in (design.train, design.test))
    key = ("feature", setup.dataset.key, chosen, split)
    return Sample(key, (design.names[1], setup.target), *train, *test, design.train, 0)


def _lead_run(
    values: Values, problem: Problem, plan: RunPlan, start: Floats, time: int
) -> ShownRun:
    """The run that the player reads out, made at least as far as `time`."""
    lead, epochs = read_lead(values, problem, plan.live), plan.unit == "epoch"
    if are_apart(problem.objective, [each.method for each in plan.live]):
        return runs_of(problem, [plan.live[lead]], start, max(time, 1), epochs)[0]
    # The page makes these runs in one array. Made alone, this one could round differently.
    return runs_of(problem, plan.live, start, plan.length, epochs)[lead]


@np.errstate(all="ignore")
def tile_of(values: Values) -> Tile:
    setup = read_setup(values)
    if not has_curve(setup):
        raise InputError(NEEDS)
    problem, digits = setup.problem, read_digits(values)
    assert setup.dataset and problem.data and problem.units
    start = read_start(values, problem, read_plane(values, problem))
    plan = read_plan(values, problem)
    time = _moment(values, plan)
    shown = _lead_run(values, problem, plan, start, time)
    step = shown.step_at(time)
    theta, scatter = shown.run.theta[step], scatter_of(setup.dataset, _sample(values, setup))
    coefficients, x = problem.units.of(theta), scatter.grid()
    curve = problem.polynomial.at(x) @ theta if problem.polynomial else None
    train = float(problem.data.data_loss(theta))
    test = float(problem.test.loss(theta)) if problem.test else None
    ended = f" (ended at step {step:,})" * bool(time > shown.times[-1] + 1e-9)
    words = dict.fromkeys((each.name for each in UNSAID), "") | {
        AT.name: f"{plan.unit} {time:,}{ended}",
        s.START.name: f"{'start' if time else 'θ ='} ({', '.join(map(format_number, start))})",
        s.DEGREE.name: f"degree {len(theta) - 1}" * (s.DEGREE.name in values.controls),
        s.RATE.name: f"α = {format_number(shown.method.learning_rate)}",
        s.EXPLAIN.name: shown.name,
    }
    if penalty := problem.data.criterion.penalty:
        words[s.STRENGTH.name] = f"λ = {format_number(values.read(s.STRENGTH))}"
    return Tile(
        scatter,
        x,
        coefficients[0] + coefficients[1] * x if curve is None else curve,
        dict(zip(problem.units.names, coefficients, strict=True)),
        problem.data.criterion.title,
        format_number(train, digits),
        None if test is None else format_number(test, digits),
        (train, test),
        setup.split,
        words | {s.PENALTY.name: penalty or "no penalty"},
        {"train": train, "test": test, "coefficients": tuple(coefficients)},
        shown.color,
        shown.name,
    )


def _moment(values: Values, plan: RunPlan) -> int:
    """The playhead if it is paused, and otherwise the end."""
    paused_at = read_playhead(values, plan.length)
    return plan.length if paused_at is None else paused_at


def show_kept(
    values: Values,
    view: View,
    setup: Setup,
    start: Floats,
    comparison: Comparison,
    lead: int,
    settings: Sequence[Setting[Any]],
) -> None:
    if not has_curve(setup):
        if values.given(GRID):
            view.notice(f"{NEEDS} The kept fits stay in the link.")
        return
    # Pins belong to the page, so a kept fit is always one of the live runs.
    source = Source([each for each in settings if each is not s.PINS], VARYING, tile_of)
    waiting = setup.problem.is_one_line and values.given(AT) is None
    now = state_of(values, source.names) | {
        AT.name: "0" if waiting else str(_moment(values, comparison)),
        s.START.name: s.START.text(tuple(start)).replace(" ", ""),
        s.EXPLAIN.name: str(lead if comparison.runs[lead].pin is None else 0),
    }
    epochs = {s.CLOCK.name: "epochs", s.STEPS.name: "20"}
    fills: dict[str, list[State]] = {
        "Epochs 5 to 20": [{AT.name: str(at), **epochs} for at in (5, 10, 15, 20)],
        "First steps": [{AT.name: str(at), s.CLOCK.name: "steps"} for at in range(4)],
    }
    show_grid(values, view, source, now, fills)
