"""From settings to the runs that are shown together."""

from dataclasses import dataclass, replace

from components.framework.values import Values
from components.inputs import data_source
from components.pages.descent import settings as s
from components.pages.descent.pins import add_pinned
from components.pages.descent.setup import Setup, read_plane, read_setup, read_start
from components.pages.descent.shown_run import (
    MOST_RUNS,
    PlannedRun,
    ShownRun,
    free_slots,
    read_method,
    runs_of,
)
from core.arrays import Floats
from core.descent.method import Method, is_noisy
from core.descent.optimizers import OPTIMIZERS
from core.descent.plane import Plane
from core.descent.problem import Problem
from core.descent.rates import good_rate, good_steps, rate_range, shared_limit
from core.notation import format_number, rounded


@dataclass(frozen=True, eq=False)
class RunPlan:
    """The live runs, which follow the controls, before any is made."""

    live: list[PlannedRun]
    unit: str  # The clock counts in this unit, "step" or "epoch".
    length: int
    rate: float  # This is the value of the rate slider, and the next three are on its scale.
    good: float
    limit: float | None  # Above this rate, some run must diverge.
    span: tuple[float, float]
    ratios: list[float]  # Each live run's rate is its ratio times the slider's.
    left_out: list[str]  # These live runs were chosen, but there is no room for them.


@dataclass(frozen=True, eq=False)
class Comparison(RunPlan):
    """The runs on screen. The live ones come before the pinned ones."""

    runs: list[ShownRun]
    pinned: list[dict[str, str]]


def read_experiment(values: Values) -> tuple[Setup, Plane, Floats, Comparison]:
    setup = read_setup(values)
    plane = read_plane(values, setup.problem)
    start = read_start(values, setup.problem, plane)
    return setup, plane, start, read_comparison(values, setup.problem, start)


def read_comparison(values: Values, problem: Problem, start: Floats) -> Comparison:
    plan = read_plan(values, problem)
    epochs = plan.unit == "epoch"
    runs = runs_of(problem, plan.live, start, plan.length, epochs)
    pinned = add_pinned(values, problem, runs, plan.length, epochs)
    return Comparison(**vars(plan), runs=runs, pinned=pinned)


def read_plan(values: Values, problem: Problem) -> RunPlan:
    chosen = _read_live_runs(values, problem)
    entries, left_out = chosen[:MOST_RUNS], [name for name, _, _ in chosen[MOST_RUNS:]]
    methods = [method for _, _, method in entries]
    slots = _slots([place for _, place, _ in entries])
    goods = [good_rate(problem, method) for method in methods]
    several = len({method.optimizer for method in methods}) > 1
    own = several and values.read(s.OWN_RATES, default=values.given(s.RATE) is None)
    good = goods[0] if own else min(goods)
    ratios = [each / good if own else 1.0 for each in goods]
    limit = shared_limit(problem, methods, ratios)
    span = rate_range(problem, methods[0], good, limit)
    rate = values.read(s.RATE, default=good, span=span)

    epochs = problem.data is not None and values.read(s.CLOCK) == "epochs"
    gentle = Method(0, 1, batch_size=1 if any(m.batch_size == 1 for m in methods) else None)
    if not gentle.batch_size and _classifies(problem) and any(m.batch_size for m in methods):
        gentle = replace(gentle, batch_size=s.BATCH.default)
    usual = 20 if epochs else good_steps(problem, good_rate(problem, gentle))
    length = values.read(s.STEPS, default=usual, label="Epochs" if epochs else "Steps")

    live = []
    for (name, _, method), slot, ratio in zip(entries, slots, ratios, strict=True):
        method = replace(method, learning_rate=rate if ratio == 1 else rounded(rate * ratio, 3))
        name = f"{name}, α {format_number(method.learning_rate, 3)}" if own else name
        live.append(PlannedRun(name, slot, method))
    unit = "epoch" if epochs else "step"
    return RunPlan(live, unit, length, rate, good, limit, span, ratios, left_out)


def _classifies(problem: Problem) -> bool:
    return problem.data is not None and problem.data.criterion.entry.classes


def read_runs(values: Values, problem: Problem) -> tuple[str, ...]:
    """Classes open without the stochastic run, whose low rate crawls where the log loss is flat."""
    most = 1 if problem.is_one_line else 2 if _classifies(problem) else None
    return values.read(s.RUNS, default=s.RUNS.default[:most])


def hide_idle_controls(values: Values, setup: Setup, comparison: Comparison) -> None:
    """Put away the controls that would change nothing in these runs."""
    if setup.problem.data is None:
        return
    noisy = [run for run in comparison.runs if is_noisy(setup.problem.objective, run.method)]
    if values.read(s.COMPARE) == "batches" and "mini" not in read_runs(values, setup.problem):
        values.hide(s.BATCH)
    if not noisy and comparison.unit == "step":  # Every step is then an epoch.
        values.hide(s.CLOCK)
    if all(run.pin is not None for run in noisy):
        values.hide(s.SAMPLING)
        if data_source.TEST_SHARE.name not in values.controls:  # The split is not random either.
            values.hide(data_source.SEED)


def _slots(places: list[int]) -> list[int]:
    """A run's slot is its place in the menu. One that is past the last slot takes a free one."""
    free = iter(free_slots(places))
    return [place if place < MOST_RUNS else next(free) for place in places]


def _read_live_runs(values: Values, problem: Problem) -> list[tuple[str, int, Method]]:
    """Each live run's name, place in its menu and method, still without a rate or a length."""
    rows = problem.data.size if problem.data else 1
    if problem.data and values.read(s.COMPARE) == "batches":
        size = values.read(s.BATCH, high=rows, default=min(8, max(1, rows // 4)))
        chosen = read_runs(values, problem)
        method = read_method(values, problem, (values.read(s.OPTIMIZER),))
        kinds = {
            "batch": ("Batch", None),
            "mini": (f"Mini-batch of {size:,}", size),
            "sgd": ("Stochastic", 1),
        }
        return [
            (name, place, replace(method, batch_size=batch_size))
            for place, (kind, (name, batch_size)) in enumerate(kinds.items())
            if kind in chosen
        ]
    size = values.read(s.BATCH, high=rows, default=rows) if problem.data else rows
    chosen = values.read(
        s.OPTIMIZERS_SHOWN,
        default=("gd",) if problem.dimension == 1 else s.OPTIMIZERS_SHOWN.default,
    )
    method = replace(read_method(values, problem, chosen), batch_size=size if size < rows else None)
    return [
        (optimizer.title, place, replace(method, optimizer=name))
        for place, (name, optimizer) in enumerate(OPTIMIZERS.items())
        if name in chosen
    ]
