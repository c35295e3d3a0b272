"""The final loss against the learning rate: each run, made again at each rate along the slider."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from components.framework.markup import Json
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup
from components.pages.descent.shown_run import ShownRun
from components.pages.descent.tracks import short_name
from components.plotting import charts, marks
from core.arrays import Floats
from core.cache import recall, remember
from core.descent.method import Method
from core.descent.problem import Problem
from core.descent.rates import most_updates
from core.descent.together import final_losses, sweep_work
from core.notation import format_number

SWEPT_RATES = 61
LONG_WORK = 60_000_000  # about a tenth of a second. Past this, the other plots are sent first.


@dataclass(frozen=True, eq=False)
class Sweep:
    shown: ShownRun
    steps: int
    ratio: float  # The run's own rate is this many times the slider's.
    losses: Floats  # These are the final losses, which are infinite where the run overflowed.


def _methods(problem: Problem, comparison: Comparison) -> list[Method]:
    """Those of the runs that are not pinned, at a slider's rate of 1."""
    live, methods = len(comparison.ratios), []
    for shown, ratio in zip(comparison.runs, comparison.ratios, strict=False):
        steps = min(shown.method.steps, most_updates(problem, shown.method) // (2 * live) + 1)
        methods.append(replace(shown.method, learning_rate=ratio, steps=steps))
    return methods


def _jobs(problem: Problem, comparison: Comparison) -> dict[Hashable, list[Method]]:
    """Runs on the same batches are swept together, so a new batch size leaves the others alone."""
    methods, start = _methods(problem, comparison), comparison.runs[0].start
    groups = ([m for m in methods if m.batch_size == each.batch_size] for each in methods)
    return {("sweep", problem.key, start.tobytes(), comparison.span, *g): g for g in groups}


def sweeps_of(problem: Problem, comparison: Comparison) -> tuple[Floats, list[Sweep]]:
    """The slider's rates, and a sweep of each run that is not pinned."""
    rates, losses = np.geomspace(*comparison.span, SWEPT_RATES), dict[Method, Floats]()
    for key, methods in _jobs(problem, comparison).items():
        job = partial(final_losses, problem.objective, comparison.runs[0].start, methods, rates)
        losses.update(zip(methods, remember(key, job), strict=True))
    return rates, [
        Sweep(shown, method.steps, method.learning_rate, losses[method])
        for shown, method in zip(comparison.runs, _methods(problem, comparison), strict=False)
    ]


def _is_long(problem: Problem, comparison: Comparison) -> bool:
    left = (job for key, job in _jobs(problem, comparison).items() if recall(key) is None)
    return sum(sweep_work(problem.objective, job, SWEPT_RATES) for job in left) > LONG_WORK


def show_sweep(
    view: View, setup: Setup, comparison: Comparison, loss_axis: Json, floor: list[Json]
) -> None:
    rates: Floats = np.empty(0)
    caption, sweeps = "", list[Sweep]()
    if view.carry is None and _is_long(setup.problem, comparison):
        view.unfinished(1, 2, carry=1)
        caption = f"Trying {SWEPT_RATES} rates…"
    else:
        rates, sweeps = sweeps_of(setup.problem, comparison)
    overlay, best = list(floor), []
    for each in sweeps:
        shown, losses = each.shown, np.minimum(each.losses, 1e300)
        overlay.append(
            marks.line(rates, losses, shown.color, name=short_name(shown), shape=shown.shape)
        )
        best.append(f"{shown.name} ends lowest at rate {format_number(rates[losses.argmin()], 2)}")
    if comparison.limit:
        overlay.append(
            marks.rule("x", comparison.limit, "danger", "diverges above this", dash=True, row=1)
        )
    overlay = view.answers(*overlay)
    overlay.append(
        marks.rule("x", comparison.rate, "ink", f"rate {format_number(comparison.rate, 3)}")
    )
    cut = [each for each in sweeps if each.steps < each.shown.method.steps]
    if cut:
        which = ", ".join(short_name(each.shown) for each in cut)
        which, most = "Each run" if cut == sweeps else which, max(each.steps for each in cut)
        caption = f"{which}: at most {most:,} updates are tried at each rate."
    rate_axis = charts.axis("learning rate", comparison.span, log=True)
    view.chart(
        "curves",
        "Final loss: click a rate",
        (rate_axis, loss_axis),
        marks=overlay,
        caption=caption,
        summary=f"Final {setup.loss_name} against the learning rate."
        + view.answer(f" {'; '.join(best)}." * bool(best), ""),
        pointer={"mode": "pick", "setting": s.RATE.name, "digits": 2},
    )
