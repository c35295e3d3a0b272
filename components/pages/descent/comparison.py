"""From settings to the runs that are shown together."""

from dataclasses import dataclass, replace

from components.framework.values import Values
from components.pages.descent import settings as s
from components.pages.descent.pins import add_pinned
from components.pages.descent.setup import Setup, read_plane, read_setup, read_start
from components.pages.descent.shown_run import MOST_RUNS, ShownRun, read_method, run_of
from core.arrays import Floats
from core.descent.optimizers import OPTIMIZERS
from core.descent.plane import Plane
from core.descent.problem import Problem
from core.descent.rates import good_rate, good_steps, stable_limit
from core.descent.run import Method
from core.notation import format_number, rounded


@dataclass(frozen=True, eq=False)
class Comparison:
    shown_runs: list[ShownRun]
    unit: str  # of the clock: "step" or "epoch"
    length: int
    rate: float  # the slider's
    good: float
    limit: float | None  # the slider's value above which some run must diverge
    span: tuple[float, float]  # of the slider
    ratios: list[float]  # each live run's rate over the slider's
    pinned: list[dict[str, str]]


def read_experiment(values: Values) -> tuple[Setup, Plane, Floats, Comparison]:
    setup = read_setup(values)
    plane = read_plane(values, setup.problem)
    start = read_start(values, setup.problem, plane)
    return setup, plane, start, read_comparison(values, setup.problem, start)


def read_comparison(values: Values, problem: Problem, start: Floats) -> Comparison:
    entries = _read_entries(values, problem)
    methods = [method for _, _, method in entries]
    goods = [good_rate(problem, method) for method in methods]
    several = len({method.optimizer for method in methods}) > 1
    own = several and values.read(s.OWN_RATES, default=values.given(s.RATE) is None)
    good = goods[0] if own else min(goods)
    ratios = [each / good if own else 1.0 for each in goods]
    limits = [
        limit / ratio
        for method, ratio in zip(methods, ratios, strict=True)
        if (limit := stable_limit(problem, method))
    ]
    limit = min(limits, default=None)

    # The slider's reach follows the problem alone, so that it holds still while others move.
    batch_rate = good_rate(problem, Method(0, 1, optimizer=methods[0].optimizer))
    slowest = min(good_rate(problem, replace(methods[0], batch_size=1)), good)
    span = (rounded(slowest / 100, 1), rounded(max(batch_rate * 20, (limit or 0) * 2.5), 1))
    rate = values.read(s.RATE, default=good, span=span)
    if limit:
        plain = all(m.optimizer == "gd" or not stable_limit(problem, m) for m in methods)
        values.adjust(
            s.RATE, mark=(limit, f"{'2/λmax =' if plain else 'limit'} {format_number(limit)}")
        )

    epochs = problem.data is not None and values.read(s.CLOCK) == "epochs"
    gentle = Method(0, 1, batch_size=1 if any(m.batch_size == 1 for m in methods) else None)
    usual = 20 if epochs else good_steps(problem, good_rate(problem, gentle))
    length = values.read(s.STEPS, default=usual, label="Epochs" if epochs else "Steps")

    shown_runs = []
    for (name, slot, method), ratio in zip(entries, ratios, strict=True):
        method = replace(method, learning_rate=rate if ratio == 1 else rounded(rate * ratio, 3))
        name = f"{name}, α {format_number(method.learning_rate, 3)}" if own else name
        shown_runs.append(run_of(problem, name, slot, method, start, length, epochs))
    pinned = add_pinned(values, problem, shown_runs, length, epochs)
    return Comparison(
        shown_runs, "epoch" if epochs else "step", length, rate, good, limit, span, ratios, pinned
    )


def _read_entries(values: Values, problem: Problem) -> list[tuple[str, int, Method]]:
    """Each live run's name, colour slot and method, still without a rate or a length."""
    rows = problem.data.size if problem.data else 1
    if problem.data and values.read(s.COMPARE) == "batches":
        size = values.read(s.BATCH, high=rows, default=min(8, max(1, rows // 4)))
        shown = values.read(s.RUNS)
        method = read_method(values, problem, (values.read(s.OPTIMIZER),))
        kinds = {
            "batch": ("Batch", None),
            "mini": (f"Mini-batch of {size:,}", size),
            "sgd": ("Stochastic", 1),
        }
        return [
            (name, slot, replace(method, batch_size=batch_size))
            for slot, (kind, (name, batch_size)) in enumerate(kinds.items())
            if kind in shown
        ]
    size = values.read(s.BATCH, high=rows, default=rows) if problem.data else rows
    shown = values.read(s.RACE, default=("gd",) if problem.dimension == 1 else s.RACE.default)
    method = replace(read_method(values, problem, shown), batch_size=size if size < rows else None)
    return [
        (optimizer.title, slot % MOST_RUNS, replace(method, optimizer=name))
        for slot, (name, optimizer) in enumerate(OPTIMIZERS.items())
        if name in shown
    ][:MOST_RUNS]
