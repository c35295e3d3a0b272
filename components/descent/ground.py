"""The part of the loss that the surface and the contour both show."""

from dataclasses import dataclass
from typing import Any

from components import charts
from components.descent import settings as s
from components.descent.setup import Setup
from components.values import Values
from core.arrays import Floats
from core.landscapes import Landscape
from core.plane import Plane
from core.terrain import Bowl, Relief, Window, bowl, relief


@dataclass(frozen=True, eq=False)
class Ground:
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


def read_ground(values: Values, setup: Setup, plane: Plane, start: Floats) -> Ground:
    objective, zoom = setup.problem.objective, int(values.read(s.ZOOM))
    if isinstance(objective, Landscape):
        return Ground(setup, plane, relief(objective, start, zoom))
    return Ground(setup, plane, bowl(objective, plane, setup.problem.start, start, zoom))
