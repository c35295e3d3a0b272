"""The arrows that show one update on the contour, and the sentence that explains them."""

import numpy as np

from components.framework.markup import Json
from components.pages.descent.shown_run import ShownRun
from components.pages.descent.surface_view import SurfaceView
from components.plotting import marks
from core.descent.explain_step import ExplainedStep


def step_arrows(
    surface: SurfaceView, shown: ShownRun, step: ExplainedStep
) -> tuple[list[Json], str]:
    """The arrows along −g and a note on them. Larger batches give a visibly narrower fan."""
    if surface.setup.problem.dimension == 1:
        return [], ""
    axes, here = surface.plane.axes, surface.plane.project(step.theta)
    size = step.gradient_size(axes, np.ptp(surface.window.ranges, axis=1))
    if not 0 < size < 1e150:
        return [], ""

    def arrow(gradients: np.ndarray, color: str, **style: float) -> Json:
        tips = here - 0.24 / size * np.atleast_2d(gradients) @ axes.T
        return marks.segments(here[0], here[1], tips[:, 0], tips[:, 1], color, **style)

    full = arrow(step.full_gradient, "ink", arrow=True, width=2.5)
    if step.fan is None:
        return [full], "The arrow shows the direction of −g, downhill."
    fan = arrow(step.fan, shown.color, alpha=0.35, width=1.2)
    note = (
        "The coloured arrow is this batch's downhill direction, the plain one that of all rows, "
        "and the faint fan that of other batches."
    )
    return [fan, full, arrow(step.gradient, shown.color, arrow=True, width=2.5)], note
