"""One run, with its name, its verdict and its place on the clock."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from components.framework.values import Values
from components.inputs import data_source
from components.pages.descent import settings as s
from components.pages.descent.verdicts import in_words
from core.arrays import Floats, Rows
from core.cache import remember
from core.descent import batches
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem, remembered_run
from core.descent.rates import most_updates
from core.descent.run import Method, Run, is_noisy
from core.descent.schedules import Schedule
from core.descent.verdicts import Verdict, judge

# Each run on screen has a slot of its own, which gives it a shape and a colour from theme.css.
SHAPES = ("circle", "square", "diamond", "triangle", "pentagon", "hexagon")
MOST_RUNS = len(SHAPES)


@dataclass(frozen=True, eq=False)
class ShownRun:
    name: str
    slot: int
    method: Method
    start: Floats
    run: Run
    verdict: Verdict
    words: tuple[str, str]  # These are the verdict's headline and its sentence.
    capped: bool  # It was asked for more updates than one request may make.
    times: Floats  # The clock shows these times at its steps.
    pin: int | None = None  # A pinned run has this index in the list of pins.

    @property
    def color(self) -> str:
        return f"run{self.slot + 1}"

    @property
    def shape(self) -> str:
        return SHAPES[self.slot]

    def step_at(self, time: float) -> int:
        """The last step that the run has made when the clock shows `time`."""
        return int(np.searchsorted(self.times, time + 1e-9, "right")) - 1


def free_slots(taken: Collection[int]) -> list[int]:
    """The other slots. Slots 0 to 2 come last, since they mean batch, mini-batch and stochastic."""
    return sorted(set(range(MOST_RUNS)) - set(taken), key=lambda slot: (slot < 3, slot))


def read_method(values: Values, problem: Problem, optimizers: tuple[str, ...]) -> Method:
    """The options that these optimisers share. The caller sets the rate, length and batch size."""
    used = [each for name in optimizers for each in OPTIMIZERS[name].parameters]
    kind = values.read(s.SCHEDULE)
    return Method(
        learning_rate=0.0,
        steps=1,
        optimizer=optimizers[0],
        seed=values.read(data_source.SEED) if problem.data else 0,
        sampling=values.read(s.SAMPLING) if problem.data else "shuffle",
        epsilon=values.read(s.EPSILON),
        schedule=Schedule() if kind == "constant" else Schedule(kind, values.read(s.PERIOD)),
        tuning=tuple((each.name, values.read(s.TUNING[each])) for each in used),
    )


def run_of(
    problem: Problem, name: str, slot: int, method: Method, start: Floats, length: int, epochs: bool
) -> ShownRun:
    """Make and judge a run that lasts `length` steps, or epochs if `epochs` is true."""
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
