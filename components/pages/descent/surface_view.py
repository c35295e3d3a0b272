"""The part of the loss that the surface and the contour both show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from components.framework.values import Values
from components.pages.descent import settings as s
from components.pages.descent.setup import Setup
from components.plotting import charts
from core.arrays import Floats
from core.cache import remember
from core.descent.basin import Basin, basin, growth, slope
from core.descent.landscapes import Landscape
from core.descent.method import Method
from core.descent.one_parameter import farthest_start
from core.descent.plane import Plane
from core.descent.problem import remembered_run
from core.descent.rates import good_rate, good_steps
from core.descent.section import Section
from core.descent.surface import Bowl, Mesh, Relief, Window, bowl, relief
from core.descent.viewpoint import GAP, best_direction, box_sides

LONGEST_EQUAL = 2.6  # Equal axes fit a card if neither is more than this many times the other.


@dataclass(frozen=True, eq=False)
class SurfaceView:
    """What the surface and the contour share."""

    setup: Setup
    plane: Plane
    shape: Bowl | Basin | Relief

    @property
    def window(self) -> Window:
        return self.shape.window

    @property
    def key(self) -> tuple[Any, ...]:
        return (self.setup.problem.key, self.plane.coefficients, self.window.ranges)

    @property
    def box(self) -> tuple[charts.Span, ...]:
        floor, top = self.window.floor, self.window.top
        return (*self.window.ranges, (floor - GAP * (top - floor), top + 0.01 * (top - floor)))

    @property
    def sides(self) -> Floats:
        return box_sides(np.ptp(self.window.ranges, axis=1))

    @property
    def suits_equal_axes(self) -> bool:
        widths = np.ptp(self.window.ranges, axis=1)
        return bool(widths.max() <= LONGEST_EQUAL * widths.min())

    def in_box(self, mesh: Mesh) -> Floats:
        """(points, 3): a mesh's points, as shares of the box's sides."""
        points = np.column_stack([mesh.places.reshape(-1, 2), mesh.loss.ravel()])
        return (points - np.array(self.box)[:, 0]) / np.ptp(self.box, axis=1)

    def viewpoint(self, points: Floats) -> Floats:
        """A view of the usual paths and the minima. No slider for a run changes it."""
        problem = self.setup.problem
        low, size = np.array(self.box)[:, 0], np.ptp(self.box, axis=1)

        def height(shares: Floats) -> Floats:
            return (self.shape.height(low[:2] + shares * size[:2]) - low[2]) / size[2]

        steps = good_steps(problem, good_rate(problem, Method(0, 1)))
        usual = [problem.minima]
        for name in ("gd",) if problem.data else s.OPTIMIZERS_SHOWN.default:
            rate = good_rate(problem, Method(0, 1, optimizer=name))
            path = remembered_run(problem, problem.start, Method(rate, steps, optimizer=name)).theta
            usual.append(path[np.unique(np.geomspace(1, len(path), 14).astype(int)) - 1])
        with np.errstate(all="ignore"):
            places = self.plane.project(np.vstack(usual))
            outline = points[(np.abs(points - 0.5) <= 0.5).all(axis=1)][::5]
            return best_direction(height, (places - low[:2]) / size[:2], outline, self.sides)

    @property
    def titles(self) -> list[str]:
        if self.plane.coefficients:
            return [self.setup.problem.label(index) for index in self.plane.coefficients]
        data = self.setup.problem.data
        assert data
        return [
            "towards the best fit" if data.has_minimum else "towards larger weights",
            "along the flat valley" if len(data.flat_directions) else "sideways",
        ]


def in_sentence(loss_name: str) -> str:
    """The other losses are named by initials, or after a person, and keep their capitals."""
    return loss_name.replace("Log", "log")


def read_surface_view(values: Values, setup: Setup, plane: Plane, start: Floats) -> SurfaceView:
    objective, zoom = setup.problem.objective, int(values.read(s.ZOOM))
    if isinstance(objective, Landscape):
        return SurfaceView(setup, plane, relief(objective, start, zoom))
    default = farthest_start(setup.problem) if setup.problem.is_one_line else setup.problem.start
    if objective.quadratic:
        return SurfaceView(setup, plane, bowl(objective.quadratic, plane, default, start, zoom))
    around: Callable[[Section, Floats, float], Basin | Relief] = slope
    if objective.has_minimum and objective.dimension > 1:
        around = basin

    def shape(scale: float) -> Basin | Relief:
        key = ("surface", setup.problem.key, plane.coefficients, scale)
        return remember(key, lambda: around(Section(objective, plane), default, scale))

    return SurfaceView(setup, plane, shape(growth(shape(1.0).window, plane, start) / zoom))
