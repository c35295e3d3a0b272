"""The loss over a plane, sampled for drawing as a surface and as contours."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import map_coordinates

from ..arrays import Floats
from ..least_squares import SquaredError
from .landscapes import Landscape
from .plane import Plane
from .rays import circle

RINGS = 9  # This many contours lie between the optimum and the rim of the bowl.
MARGIN = 1.12  # The rim lies this much further from the optimum than the start does.
THINNEST = 1e-4  # An endless valley is drawn as an ellipse with this ratio of width to length.


@dataclass(frozen=True, eq=False)
class Window:
    """The part of the plane, and the range of losses, that is drawn."""

    ranges: tuple[tuple[float, float], ...]
    floor: float
    top: float


@dataclass(frozen=True, eq=False)
class Mesh:
    """Points (rows, columns, 2) of the plane, their loss, and a shade from 0 (lowest) to 1."""

    places: Floats
    loss: Floats
    shade: Floats


@dataclass(frozen=True, eq=False)
class Bowl:
    """A squared error over a plane through its optimum: the contours are exact ellipses."""

    objective: SquaredError
    plane: Plane
    radius: float  # √(loss − lowest) at the rim
    ellipse: Floats  # (2, 2): maps the unit circle to the contour where loss − lowest = 1
    window: Window

    def rings(self, radii: Floats, points: int) -> Floats:
        """(rings, points, 2): the contours at these multiples of the rim's radius."""
        outline = circle(points) @ self.ellipse.T
        return self.plane.origin + self.radius * radii[:, None, None] * outline

    def contours(self) -> Floats:
        """(RINGS, points, 2), from the innermost."""
        return self.rings(np.arange(1, RINGS + 1) / RINGS, 73)

    def height(self, places: Floats) -> Floats:
        return self.objective.loss(self.plane.theta_at(places))

    def level(self, radii: Floats) -> Floats:
        """The loss on those contours."""
        return self.window.floor + (self.radius * radii) ** 2

    @property
    def is_round(self) -> bool:
        """Whether the bowl is equally steep in every direction of the plane."""
        return bool(np.linalg.cond(self.ellipse) < 1.001)

    def mesh(self) -> Mesh:
        # A mesh of rings follows a thin valley exactly, where a square grid would step across it.
        radii = np.linspace(0, 1, 2 * RINGS + 1)
        places = self.rings(radii, 65)
        loss = self.objective.loss(self.plane.theta_at(places))
        return Mesh(places, loss, np.broadcast_to(radii[:, None], loss.shape))


def spans(centre: Floats, half: Floats) -> tuple[tuple[float, float], ...]:
    return tuple(zip((centre - half).tolist(), (centre + half).tolist(), strict=True))


def steady(ranges: ArrayLike) -> tuple[tuple[float, float], ...]:
    """The ranges, widened by under 3% a side, so that they hold still under small changes."""
    low, high = np.transpose(ranges)
    step = np.ldexp(1.0, np.frexp((high - low) / 36)[1] - 1)
    ends = np.floor(low / step) * step, np.ceil(high / step) * step
    return tuple(zip(*(each.tolist() for each in ends), strict=True))


def doubling(offset: Floats, half: Floats) -> float:
    """The power of two by which a window must grow to hold this offset from its centre."""
    return float(2.0 ** np.ceil(np.log2(max((np.abs(offset) / half).max() * (1 - 1e-3), 1.0))))


def unit_ellipses(objective: SquaredError, plane: Plane) -> tuple[Floats, Floats]:
    """Maps from the unit circle to a rise of 1 in the loss. The second cuts a flat valley short."""
    slopes = objective.root @ plane.axes.T
    lengths = np.linalg.norm(slopes, axis=0)
    flat = np.linalg.norm(objective.flat_directions @ plane.axes.T, axis=0) > 1 - 1e-9
    slopes[:, flat], lengths[flat] = 0.0, lengths.max() or 1.0
    _, steepness, directions = np.linalg.svd(slopes / lengths)
    steepness = np.maximum(steepness, 1e-150)
    endless = steepness < 1e-12 * max(steepness[0], 1.0)
    ellipse = (directions.T / np.where(endless, THINNEST, steepness)) / lengths[:, None]
    return ellipse, (directions.T / np.where(endless, 1.0, steepness)) / lengths[:, None]


def bowl(objective: SquaredError, plane: Plane, default: Floats, start: Floats, zoom: int) -> Bowl:
    """A bowl that holds the default start, doubled until the window holds `start` too."""
    lowest = objective.lowest
    rise = objective.root @ plane.axes.T @ (plane.project(default) - plane.origin)
    radius = MARGIN * max(float(np.linalg.norm(rise)), 0.5 * np.sqrt(lowest)) or 1.0
    ellipse, bounded = unit_ellipses(objective, plane)
    reach = 1.05 * np.linalg.norm(bounded, axis=1)
    radius *= doubling(plane.project(start) - plane.origin, reach * radius) / zoom
    window = Window(steady(spans(plane.origin, reach * radius)), lowest, lowest + radius**2)
    return Bowl(objective, plane, radius, ellipse, window)


def grid(ranges: tuple[tuple[float, float], ...], points: int) -> Floats:
    """Evenly spaced places: (points, 1) on a line, (points, points, 2) on a plane."""
    return np.stack(np.meshgrid(*(np.linspace(*span, points) for span in ranges)), axis=-1)


class OnPlane(Protocol):
    def loss(self, places: Floats, /) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Relief:
    """A landscape, or a loss with no minimum, sampled on a grid."""

    objective: OnPlane
    window: Window

    @cached_property
    def _coarse(self) -> Floats:
        return self.objective.loss(grid(self.window.ranges, 25))

    def height(self, places: Floats) -> Floats:
        """The loss, quickly enough for many lines of sight. On data it is read off a grid."""
        if isinstance(self.objective, Landscape):
            return self.objective.loss(places)
        low, size = np.array(self.window.ranges)[:, 0], np.ptp(self.window.ranges, axis=1)
        cells = np.moveaxis(np.nan_to_num((places - low) / size).clip(0, 1) * 24, -1, 0)
        return map_coordinates(self._coarse.T, cells, order=1, mode="nearest")

    def mesh(self, points: int = 61) -> Mesh:
        places = grid(self.window.ranges, points)
        loss = self.objective.loss(places)
        loss[~np.isfinite(loss)] = np.nan
        floor, top = self.window.floor, self.window.top
        # Roots spread the contours evenly around a minimum, and keep a steep wall from
        # taking them all.
        shade = np.cbrt(np.clip((loss - floor) / (top - floor), 0, 8))
        return Mesh(places, np.clip(loss, 2 * floor - top, 9 * top - 8 * floor), shade)


def relief(landscape: Landscape, start: Floats, zoom: int) -> Relief:
    usual = np.array(landscape.window)
    centre, half = usual.mean(axis=1), np.ptp(usual, axis=1) / 2
    half *= doubling(start - centre, half)
    grown = half[0] > np.ptp(usual[0]) / 2
    if zoom > 1 and landscape.minima:
        centre = np.array(landscape.minima[0])
    half /= zoom
    ranges = spans(centre, half)
    loss = landscape.loss(np.vstack([grid(ranges, 61).reshape(-1, len(start)), centre]))
    loss = loss[np.abs(loss) < 1e100]
    if not len(loss):
        return Relief(landscape, Window(ranges, 0.0, 1.0))
    # A pole would flatten everything else, so the range stops a little past the bulk.
    low, high = np.quantile(loss, [0.05, 0.9])
    floor, top = float(max(loss.min(), 2 * low - high)), float(min(loss.max(), 2 * high - low))
    if landscape.minima:
        floor = min(floor, landscape.loss(np.array(landscape.minima)).min())
    if landscape.top and zoom == 1 and not grown:
        top = landscape.top
    return Relief(
        landscape, Window(ranges, float(floor), float(max(top, floor + 1e-9 * (1 + abs(floor)))))
    )
