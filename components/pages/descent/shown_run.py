"""One run, with its name, its verdict and its place on the clock."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from components.framework.values import Values
from components.inputs import data_source
from components.pages.descent import settings as s
from components.pages.descent.verdicts import in_words
from core.arrays import Floats, Rows
from core.cache import remember
from core.descent import batches
from core.descent.method import Method
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem
from core.descent.rates import most_updates
from core.descent.run import Run
from core.descent.schedules import Schedule
from core.descent.together import follow_all
from core.descent.verdicts import Verdict, judge, on_full_batches

# Each run on screen has a slot of its own, which gives it a shape and a colour from theme.css.
SHAPES = ("circle", "square", "diamond", "triangle", "pentagon", "hexagon")
MOST_RUNS = len(SHAPES)


@dataclass(frozen=True, eq=False)
class PlannedRun:
    name: str
    slot: int
    method: Method

    @property
    def color(self) -> str:
        return f"run{self.slot + 1}"


@dataclass(frozen=True, eq=False)
class ShownRun(PlannedRun):
    start: Floats
    run: Run
    verdict: Verdict
    words: tuple[str, str]  # These are the verdict's headline and its sentence.
    capped: bool  # It was asked for more updates than one request may make.
    times: Floats  # The clock shows these times at its steps.
    pin: int | None = None  # A pinned run has this index in the list of pins.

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


def runs_of(
    problem: Problem,
    planned: Sequence[PlannedRun],
    start: Floats,
    length: int,
    epochs: bool,
) -> list[ShownRun]:
    """Make and judge each run, for `length` steps or epochs."""
    rows = problem.data.size if problem.data else 1
    sizes = [min(each.method.batch_size or rows, rows) for each in planned]
    wanted, methods = [], []
    for method, size in zip((each.method for each in planned), sizes, strict=True):
        wanted.append(
            batches.updates_for(length, rows, size, method.sampling) if epochs else length
        )
        methods.append(replace(method, steps=min(wanted[-1], most_updates(problem, method))))

    def made(chosen: list[Method]) -> dict[Method, Run]:
        return dict(zip(chosen, follow_all(problem.objective, start, chosen), strict=True))

    def judged() -> list[tuple[Run, Verdict]]:
        runs = made(methods)
        if len({each.optimizer for each in methods}) > 1 and min(sizes) < rows:
            # Their verdicts need the same runs on full batches, which are quicker made together.
            full = list(map(on_full_batches, methods))
            runs |= remember(("full runs", problem.key, start.tobytes(), *full), lambda: made(full))
        return [(runs[each], judge(problem, each, runs[each], runs)) for each in methods]

    shown = []
    for k, (run, verdict) in enumerate(
        remember(("runs", problem.key, start.tobytes(), *methods), judged)
    ):
        name, slot, method = planned[k].name, planned[k].slot, methods[k]
        steps: Rows = np.arange(len(run.loss))
        read = batches.rows_read(steps, rows, sizes[k], method.sampling) / rows if epochs else steps
        capped = method.steps < wanted[k] and run.ending == "steps"
        words = in_words(problem, run, verdict)
        shown.append(ShownRun(name, slot, method, start, run, verdict, words, capped, read * 1.0))
    return shown
