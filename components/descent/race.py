"""From settings to the runs that are shown together."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from components import choose
from components.descent import settings as s
from components.descent.setup import Setup, read_plane, read_setup, read_start
from components.settings import Setting
from components.values import Values
from core import batches
from core.arrays import Floats, Rows
from core.cache import remember
from core.descent import Method, Run, follow, is_noisy
from core.notation import rounded, show
from core.optimizers import OPTIMIZERS, Schedule, Tuning
from core.plane import Plane
from core.problem import Problem
from core.rates import good_rate, good_steps, most_updates, stable_limit
from core.verdicts import Verdict, judge

MOST_RUNS = 6
SHAPES = ("circle", "square", "diamond", "triangle", "pentagon", "hexagon")
TUNING = {setting.name: setting for setting in (s.MOMENTUM, s.SMOOTHING, s.BETA1, s.BETA2)}


@dataclass(frozen=True, eq=False)
class Runner:
    name: str
    slot: int  # picks its colour and shape
    method: Method
    start: Floats
    run: Run
    verdict: Verdict
    capped: bool  # it was asked for more updates than it may make
    times: Floats  # the clock at each of its steps
    pin: int | None = None  # its place among the pinned runs

    @property
    def color(self) -> str:
        return f"run{self.slot + 1}"

    @property
    def shape(self) -> str:
        return SHAPES[self.slot]

    def step_at(self, time: float) -> int:
        return int(np.searchsorted(self.times, time + 1e-9, "right")) - 1


@dataclass(frozen=True, eq=False)
class Race:
    runners: list[Runner]
    unit: str  # of the clock: "step" or "epoch"
    length: int
    rate: float  # the slider's
    good: float
    limit: float | None  # the slider's value above which some run must diverge
    span: tuple[float, float]  # of the slider
    ratios: list[float]  # each live run's rate over the slider's
    pinned: list[dict[str, str]]


def read_experiment(values: Values) -> tuple[Setup, Plane, Floats, Race]:
    setup = read_setup(values)
    plane = read_plane(values, setup.problem)
    start = read_start(values, setup.problem, plane)
    return setup, plane, start, read_race(values, setup.problem, start)


def read_race(values: Values, problem: Problem, start: Floats) -> Race:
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
        values.adjust(s.RATE, mark=(limit, f"{'2/λmax =' if plain else 'limit'} {show(limit)}"))

    epochs = problem.data is not None and values.read(s.CLOCK) == "epochs"
    gentle = Method(0, 1, batch_size=1 if any(m.batch_size == 1 for m in methods) else None)
    usual = 20 if epochs else good_steps(problem, good_rate(problem, gentle))
    length = values.read(s.STEPS, default=usual, label="Epochs" if epochs else "Steps")

    runners = []
    for (name, slot, method), ratio in zip(entries, ratios, strict=True):
        method = replace(method, learning_rate=rate if ratio == 1 else rounded(rate * ratio, 3))
        name = f"{name}, α {show(method.learning_rate, 3)}" if own else name
        runners.append(_run(problem, name, slot, method, start, length, epochs))
    pinned = _add_pinned(values, problem, runners, length, epochs)
    return Race(
        runners, "epoch" if epochs else "step", length, rate, good, limit, span, ratios, pinned
    )


def _read_entries(values: Values, problem: Problem) -> list[tuple[str, int, Method]]:
    """Each live run's name, colour slot and method, still without a rate or a length."""
    rows = problem.data.size if problem.data else 1
    if problem.data and values.read(s.COMPARE) == "batches":
        size = values.read(s.BATCH, high=rows, default=min(8, max(1, rows // 4)))
        shown = values.read(s.RUNS)
        method = _read_method(values, problem, (values.read(s.OPTIMIZER),))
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
    method = replace(_read_method(values, problem, shown), batch_size=size if size < rows else None)
    return [
        (optimizer.title, slot % MOST_RUNS, replace(method, optimizer=name))
        for slot, (name, optimizer) in enumerate(OPTIMIZERS.items())
        if name in shown
    ][:MOST_RUNS]


def _read_method(values: Values, problem: Problem, optimizers: tuple[str, ...]) -> Method:
    used = {name for optimizer in optimizers for name in OPTIMIZERS[optimizer].uses}
    kind = values.read(s.SCHEDULE)
    return Method(
        learning_rate=0.0,
        steps=1,
        optimizer=optimizers[0],
        seed=values.read(choose.SEED) if problem.data else 0,
        sampling=values.read(s.SAMPLING) if problem.data else "shuffle",
        epsilon=values.read(s.EPSILON),
        schedule=Schedule() if kind == "constant" else Schedule(kind, values.read(s.PERIOD)),
        tuning=Tuning(**{name: values.read(TUNING[name]) for name in used}),
    )


def _run(
    problem: Problem, name: str, slot: int, method: Method, start: Floats, length: int, epochs: bool
) -> Runner:
    rows = problem.data.size if problem.data else 1
    size = method.batch_size if method.batch_size and is_noisy(problem.objective, method) else rows
    wanted = batches.updates_for(length, rows, size, method.sampling) if epochs else length
    method = replace(method, steps=min(wanted, most_updates(problem, method)))

    def descend() -> tuple[Run, Verdict]:
        run = follow(problem.objective, start, method)
        return run, judge(problem, method, run)

    run, verdict = remember(("run", problem.key, start.tobytes(), method), descend)
    steps: Rows = np.arange(len(run.loss))
    times = batches.rows_read(steps, rows, size, method.sampling) / rows if epochs else steps * 1.0
    capped = method.steps < wanted and run.ending == "steps"
    return Runner(name, slot, method, start, run, verdict, capped, times)


def pin_of(runner: Runner) -> dict[str, str]:
    """The settings that make this run again, whatever the controls then say."""
    method = runner.method
    chosen: dict[Setting[Any], Any] = {
        s.OPTIMIZER: method.optimizer,
        s.RATE: method.learning_rate,
        s.START: tuple(runner.start),
        s.SCHEDULE: method.schedule.kind,
        s.PERIOD: method.schedule.period,
        s.SAMPLING: method.sampling,
        s.EPSILON: method.epsilon,
        choose.SEED: method.seed,
        **{
            TUNING[name]: getattr(method.tuning, name) for name in OPTIMIZERS[method.optimizer].uses
        },
        **({s.BATCH: method.batch_size} if method.batch_size else {}),
    }
    return {
        setting.name: setting.text(value)
        for setting, value in chosen.items()
        if value != setting.default or setting in (s.BATCH, s.START, s.RATE)
    }


def _add_pinned(
    values: Values, problem: Problem, runners: list[Runner], length: int, epochs: bool
) -> list[dict[str, str]]:
    pinned = values.read_json(s.PINS, list)
    if not all(isinstance(p, dict) and all(isinstance(v, str) for v in p.values()) for p in pinned):
        values.reject(s.PINS, "the link has damaged it")
        return []
    rows = problem.data.size if problem.data else 1
    free = [slot for slot in range(MOST_RUNS) if all(slot != r.slot for r in runners)]
    # Slots 0 to 2 mean batch, mini-batch and stochastic, so pinned runs take them last.
    for index, (slot, pin) in enumerate(
        zip(sorted(free, key=lambda k: k < 3), pinned, strict=False)
    ):
        own = Values(pin)
        size = own.read(s.BATCH, high=rows, default=rows)
        method = replace(
            _read_method(own, problem, (own.read(s.OPTIMIZER),)),
            learning_rate=own.read(s.RATE),
            batch_size=size if size < rows else None,
        )
        start = np.array(own.read(s.START, default=tuple(problem.start), length=problem.dimension))
        values.complaints += [f"In a pinned run: {complaint}" for complaint in own.complaints]
        traits = [
            OPTIMIZERS[method.optimizer].title if method.optimizer != "gd" else "",
            f"α {show(method.learning_rate, 3)}",
            f"batch {size:,}" if size < rows else "",
            "decaying" if method.schedule.kind != "constant" else "",
        ]
        name = "Pinned: " + ", ".join(filter(None, traits))
        runners.append(replace(_run(problem, name, slot, method, start, length, epochs), pin=index))
    return pinned
