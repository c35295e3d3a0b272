"""A convex loss that is not quadratic, over a plane: the counterpart of the bowl."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import map_coordinates

from ..arrays import Floats
from .plane import Plane
from .rays import Rays
from .section import Section
from .surface import MARGIN, RINGS, Mesh, Relief, Window, doubling, spans, steady

WIDEST = 2.5  # The window reaches at most this many times as far as the start, in any direction.
FEW_ROWS = 150  # Up to here single rows bend the contours visibly, so more rays are traced.
FEW_SMOOTH_ROWS = 40  # The same for a loss without corners


@dataclass(frozen=True, eq=False)
class Basin:
    """The loss around its minimum. Its contours are evenly spaced on the way to the start."""

    section: Section
    rays: Rays
    rim: Floats  # This is the way from the minimum to the rim, past the start.
    window: Window

    @property
    def plane(self) -> Plane:
        return self.section.plane

    def level(self, radii: Floats) -> Floats:
        """The loss on the contours at these shares of the way to the rim."""
        return self.section.loss(self.rays.centre + radii[:, None] * self.rim)

    @cached_property
    def _is_creased(self) -> bool:
        criterion = self.section.objective.criterion
        return criterion.has_corner or criterion.penalty == "lasso"

    @cached_property
    def _ways(self) -> Floats:
        few = FEW_ROWS if self._is_creased else FEW_SMOOTH_ROWS
        return self.rays.ways(193 if self.section.objective.size <= few else 97)

    def _traced(self, rings: Floats) -> Floats:
        """(rings, ways): the multiple of each way that ends on each ring, of `RINGS` to the rim."""
        passes = (6 if self._is_creased else 2) if self.section.objective.size <= FEW_ROWS else 1
        return self.rays.reach(self._ways, self.level(rings / RINGS), passes)

    @cached_property
    def _to_contours(self) -> Floats:
        return self._traced(np.arange(1.0, RINGS + 1))

    def contours(self) -> Floats:
        """(RINGS, points, 2), from the innermost."""
        return self.rays.centre + self._to_contours[..., None] * self._ways

    @cached_property
    def _reach(self) -> tuple[Floats, Floats]:
        """For each ring and way, the multiple of the way and the loss there.

        Only a mesh has rings between the contours, so a drag that shows no surface saves them.
        """
        ways, between = self._ways, self._traced(np.arange(0.5, RINGS))
        reach = np.sort(np.vstack([np.zeros(len(ways)), between, self._to_contours]), axis=0)
        return reach, self.section.loss(self.rays.centre + reach[..., None] * ways)

    def mesh(self) -> Mesh:
        reach, loss = self._reach
        shade = np.broadcast_to(np.linspace(0, 1, len(loss))[:, None], loss.shape)
        return Mesh(self.rays.centre + reach[..., None] * self._ways, loss, shade)

    @cached_property
    def _even(self) -> Floats:
        """(ways, 33): the loss at even shares of each way to the rim."""
        (reach, loss), shares = self._reach, np.linspace(0, 1, 33)
        return np.array(
            [np.interp(shares * r[-1], r, h) for r, h in zip(reach.T, loss.T, strict=True)]
        )

    def height(self, places: Floats) -> Floats:
        """The loss, read off the mesh, which is quick enough for many lines of sight."""
        ways, (reach, _) = self._ways, self._reach
        across, up = np.moveaxis(
            (places - self.rays.centre) @ np.linalg.inv(self.rays.ellipse).T, -1, 0
        )
        way = np.nan_to_num(np.arctan2(up, across)) / (2 * np.pi) % 1 * (len(ways) - 1)
        share = np.hypot(across, up) / np.interp(way, np.arange(len(ways)), reach[-1])
        inside = map_coordinates(
            self._even, [way, 32 * np.minimum(share, 1)], order=1, mode="nearest"
        )
        return inside + np.maximum(share - 1, 0) * (self.window.top - self.window.floor)


def _towards(section: Section, default: Floats) -> tuple[Floats, Floats]:
    """The way to a rim just past the default start, and the ellipse through its end."""
    offset = MARGIN * (section.plane.project(default) - section.plane.origin)
    length = float(np.linalg.norm(np.linalg.solve(section.ellipse, offset)))
    if length < section.least_radius:
        way = np.asarray(
            offset / length if length > 1e-9 * section.least_radius else section.ellipse[:, 0]
        )
        offset, length = section.least_radius * way, section.least_radius
    return offset, length * section.ellipse


def basin(section: Section, default: Floats, scale: float) -> Basin:
    """A basin whose rim lies just past the default start, or `scale` times as far."""
    centre = section.plane.origin
    rim, ellipse = (scale * each for each in _towards(section, default))
    floor, top = section.loss(np.array([centre, centre + rim])).tolist()
    top = max(top, floor + 1e-9 * (abs(floor) or 1.0))
    widest = WIDEST * np.linalg.norm(ellipse, axis=1)
    rays = Rays(section.loss, centre, ellipse, np.array(spans(centre, 1.2 * widest))).fitted_to(top)
    outline = np.vstack([rays.contours(rays.ways(49), np.array([top]), 2)[0], centre + rim])
    outline = outline.clip(centre - widest, centre + widest)
    middle, half = (outline.max(axis=0) + outline.min(axis=0)) / 2, np.ptp(outline, axis=0) / 2
    half = np.maximum(1.05 * half, 1e-6 * widest)
    return Basin(section, rays, rim, Window(steady(spans(middle, half)), floor, top))


def growth(window: Window, plane: Plane, start: Floats) -> float:
    """The power of two by which a window must grow about the plane's origin to hold `start`."""
    offset, (low, high) = plane.project(start) - plane.origin, np.array(window.ranges).T
    return doubling(offset, np.where(offset > 0, high - plane.origin, plane.origin - low))


def slope(section: Section, default: Floats, scale: float) -> Relief:
    """A loss with no minimum, or with one parameter, on a grid around the plane's origin."""
    rim, ellipse = (scale * each for each in _towards(section, default))
    centre = section.plane.origin
    half = 1.05 * np.linalg.norm(ellipse, axis=1)
    floor = section.objective.lowest
    ends = centre + (np.array([rim, -rim]) if len(rim) == 1 else 1.5 * rim[None])
    top = max(float(section.loss(ends).max()), floor + 1e-9 * (floor or 1.0))
    return Relief(section, Window(spans(centre, half), floor, top))
