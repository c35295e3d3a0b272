"""One run, with its name, its verdict and its place on the clock."""

from dataclasses import dataclass, replace

import numpy as np

from components.framework.values import Values
from components.inputs import data_source
from components.pages.descent import settings as s
from components.pages.descent.verdicts import in_words
from core.arrays import Floats, Rows
from core.cache import remember
from core.descent import batches
from core.descent.optimizers import OPTIMIZERS, Schedule, Tuning
from core.descent.problem import Problem, remembered_run
from core.descent.rates import most_updates
from core.descent.run import Method, Run, is_noisy
from core.descent.verdicts import Verdict, judge

MOST_RUNS = 6

SHAPES = ("circle", "square", "diamond", "triangle", "pentagon", "hexagon")

TUNING = {setting.name: setting for setting in (s.MOMENTUM, s.SMOOTHING, s.BETA1, s.BETA2)}


@dataclass(frozen=True, eq=False)
class ShownRun:
    name: str
    slot: int  # picks its colour and shape
    method: Method
    start: Floats
    run: Run
    verdict: Verdict
    words: tuple[str, str]  # the verdict's headline, and its sentence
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


def read_method(values: Values, problem: Problem, optimizers: tuple[str, ...]) -> Method:
    used = {name for optimizer in optimizers for name in OPTIMIZERS[optimizer].uses}
    kind = values.read(s.SCHEDULE)
    return Method(
        learning_rate=0.0,
        steps=1,
        optimizer=optimizers[0],
        seed=values.read(data_source.SEED) if problem.data else 0,
        sampling=values.read(s.SAMPLING) if problem.data else "shuffle",
        epsilon=values.read(s.EPSILON),
        schedule=Schedule() if kind == "constant" else Schedule(kind, values.read(s.PERIOD)),
        tuning=Tuning(**{name: values.read(TUNING[name]) for name in used}),
    )


def run_of(
    problem: Problem, name: str, slot: int, method: Method, start: Floats, length: int, epochs: bool
) -> ShownRun:
    rows = problem.data.size if problem.data else 1
    size = method.batch_size if method.batch_size and is_noisy(problem.objective, method) else rows
    wanted = batches.updates_for(length, rows, size, method.sampling) if epochs else length
    method = replace(method, steps=min(wanted, most_updates(problem, method)))
    run = remembered_run(problem, start, method)
    key = ("verdict", problem.key, start.tobytes(), method)
    verdict = remember(key, lambda: judge(problem, method, run))
    steps: Rows = np.arange(len(run.loss))
    times = batches.rows_read(steps, rows, size, method.sampling) / rows if epochs else steps * 1.0
    capped = method.steps < wanted and run.ending == "steps"
    words = in_words(problem, run, verdict)
    return ShownRun(name, slot, method, start, run, verdict, words, capped, times)
