"""Runs as the browser plays them: thinned to a few hundred frames."""

from collections.abc import Callable
from typing import Any

import numpy as np

from components.framework.markup import Json
from components.framework.view import View, pack
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup
from components.pages.descent.shown_run import ShownRun
from components.plotting import marks
from components.plotting.charts import shortened
from components.plotting.rounding import pack_rough, pack_rounded
from core.arrays import Floats, Rows
from core.descent.classification import percent_right, weight_size
from core.descent.plane import Plane

MOST_FRAMES = 500
MOST_NUMBERS = 2500  # A track holds this many values of θ, so a larger model gets fewer frames.

Widths = dict[str, Floats | float]


def frames(steps: int, most: int) -> Rows:
    """Which of the steps 0…`steps` to send: all the early ones, where most happens, then fewer."""
    if steps < most:
        return np.arange(steps + 1)
    early, spread = np.geomspace(1, steps, most // 2), np.linspace(0, steps, most // 2)
    return np.unique(np.append(early, spread).round().astype(int))


def place_columns(plane: Plane) -> list[str]:
    """The track columns that hold a run's place in the plane."""
    return [f"theta{index}" for index in plane.coefficients] or ["across", "up"]


def short_name(shown: ShownRun) -> str:
    """A run's name as it is written beside its path."""
    return shortened(shown.name if shown.pin is not None else shown.name.split(", α")[0], 26)


def run_trail(view: View, index: int, shown: ShownRun, *columns: str, **style: Any) -> Json:
    """A run's path. Its name points to where the path will go, so that is an answer too."""
    future = view.answer({"ahead": True, "name": short_name(shown)}, {})
    return marks.trail(index, *columns, **future, **style)


def track(
    view: View,
    setup: Setup,
    plane: Plane,
    comparison: Comparison,
    shown: ShownRun,
    paused_at: int | None,
    widths_of: Callable[[dict[str, Floats], Floats], Widths],
    leads: bool,
) -> Json:
    problem, run = setup.problem, shown.run
    last = len(run.loss) - 1
    sent = frames(last, max(60, min(MOST_FRAMES, MOST_NUMBERS // problem.dimension)))
    if paused_at is not None:  # The step shown and the next one are always sent.
        sent = np.union1d(sent, [shown.step_at(paused_at + later) for later in (0, 1)])
    theta = run.theta[sent]
    with np.errstate(all="ignore"):
        found = {f"theta{index}": column for index, column in enumerate(theta.T)}
        found |= {"step": sent, "train": run.loss[sent]}
        test = view.answer(problem.test)
        if test:
            found["test"] = test.loss(theta)
        if problem.dimension == 1:
            found["slope"] = problem.slope(theta)[:, 0]
        if problem.data and setup.has_classes:
            found["accuracy"] = percent_right(problem.data, theta)
            found["weights"] = weight_size(theta)
            if test:
                found["test_accuracy"] = percent_right(test, theta)
        if not plane.coefficients:
            found["across"], found["up"] = plane.project(theta).T
        widths = widths_of(found, theta)
    spans = [np.full(len(sent), widths.get(name, np.inf)) for name in found]
    # In a drag, only the player reads numbers, where it may rest. One parameter is cheap to send.
    rough, values = view.hurried and problem.dimension > 1, [*found.values()]
    now = int(np.searchsorted(sent, last if paused_at is None else shown.step_at(paused_at)))
    rests = [0, now] * leads
    packed = pack_rough(values, spans, rests) if rough else pack_rounded(values, spans)
    columns = dict(zip(found, packed, strict=True))
    if comparison.unit == "epoch":
        columns["time"] = pack(shown.times[sent])
    return {
        "name": shown.name,
        "color": shown.color,
        "shape": shown.shape,
        "dimension": problem.dimension,
        "readout": [(setup.loss_name, "train"), ("θ", "theta")],
        "columns": columns,
        **({"readable": rests} if rough else {}),
    }
