"""The arrows that show one update on the contour, and the sentence that explains them."""

from typing import Any

import numpy as np

from components.framework.markup import Json
from components.pages.descent.shown_run import ShownRun
from components.pages.descent.surface_view import SurfaceView
from components.plotting import marks
from core.arrays import Floats
from core.descent.explain_step import ExplainedStep
from core.notation import format_number

SHORTEST = 0.03  # A step that crosses less than this share of the plot would hide under its dot.


def step_arrows(
    surface: SurfaceView, shown: ShownRun, step: ExplainedStep
) -> tuple[list[Json], str]:
    """The step at its true length or, if that is too short to see, times a stated power of ten."""
    if surface.setup.problem.dimension == 1:
        return [], ""
    axes, here = surface.plane.axes, surface.plane.project(step.theta)
    change = step.following - step.theta
    # Only in plain descent does another batch's gradient alone say what its step would be.
    fan = step.fan if shown.method.optimizer == "gd" else None
    steps = np.vstack([change, *(() if fan is None else -step.rate * fan)])
    with np.errstate(all="ignore"):
        lengths = np.linalg.norm(steps @ axes.T / np.ptp(surface.window.ranges, axis=1), axis=1)
    length = max(lengths[0], lengths.max() / 3)  # The other batches' steps have to fit too.
    if not 1e-12 < length < 1e150:
        return [], ""
    times = 10.0 ** max(0, np.ceil(np.log10(SHORTEST / length)))

    def strokes(changes: Floats, color: str, **style: Any) -> Json:
        tips = here + times * np.atleast_2d(changes) @ axes.T
        return marks.segments(here[0], here[1], tips[:, 0], tips[:, 1], color, paused=True, **style)

    factor = format_number(times).removeprefix("1×")
    name = "next step" if times == 1 else f"next step, magnified ×{factor}"
    size = "at its true length" if times == 1 else f"magnified {factor} times"
    arrow = strokes(change, "ink", arrow=True, halo=True, name=name)
    note = f"The arrow is this step, {size}."
    if fan is None:
        return [arrow], note
    return [
        strokes(steps[1:], shown.color, alpha=0.45, width=1.2),
        strokes(-step.rate * step.full_gradient, "ink", dash=True, width=1.8),
        arrow,
    ], f"{note} Thin lines are other batches' steps. The dashed one uses all rows."
