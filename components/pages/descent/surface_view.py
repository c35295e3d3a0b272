"""The part of the loss that the surface and the contour both show."""

from dataclasses import dataclass
from typing import Any

from components.framework.values import Values
from components.pages.descent import settings as s
from components.pages.descent.setup import Setup
from components.plotting import charts
from core.arrays import Floats
from core.descent.landscapes import Landscape
from core.descent.plane import Plane
from core.descent.surface import Bowl, Relief, Window, bowl, relief


@dataclass(frozen=True, eq=False)
class SurfaceView:
    """What the surface and the contour share."""

    setup: Setup
    plane: Plane
    shape: Bowl | Relief

    @property
    def window(self) -> Window:
        return self.shape.window

    @property
    def key(self) -> tuple[Any, ...]:
        return (self.setup.problem.key, self.plane.coefficients, self.window.ranges)

    @property
    def box(self) -> tuple[charts.Span, ...]:
        floor, top = self.window.floor, self.window.top
        return (*self.window.ranges, (floor - 0.02 * (top - floor), top + 0.01 * (top - floor)))

    @property
    def titles(self) -> list[str]:
        if self.plane.coefficients:
            return [self.setup.problem.label(index) for index in self.plane.coefficients]
        flat = isinstance(self.shape, Bowl) and len(self.shape.objective.flat_directions)
        return ["start → optimum", "along the flat valley" if flat else "steepest other way"]


def read_surface_view(values: Values, setup: Setup, plane: Plane, start: Floats) -> SurfaceView:
    objective, zoom = setup.problem.objective, int(values.read(s.ZOOM))
    if isinstance(objective, Landscape):
        return SurfaceView(setup, plane, relief(objective, start, zoom))
    return SurfaceView(setup, plane, bowl(objective, plane, setup.problem.start, start, zoom))
