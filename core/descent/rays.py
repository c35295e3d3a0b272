"""Contours of a convex function on a plane, found along rays from its lowest point.

A convex function only rises along such a ray, so each ray meets each contour once.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..arrays import Floats

# A ray is first sampled at these shares of its length.
PROBES = np.append(4.0 ** np.arange(-6, -1), np.linspace(0, 1, 8)[1:])
EVEN = 6.25  # A spread's trace²/determinant if its contour is twice as long as it is wide


@cache
def circle(points: int) -> Floats:
    """(points, 2): the unit circle, ending where it began. Callers must not change it."""
    angles = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _ranks(wanted: Floats, known: Floats) -> Floats:
    """(wanted, ways): the fractional row at which each column of `known`, rising from 0, has each.

    The columns are scaled to end at 1 and laid end to end, so that one interpolation does for all.
    """
    tops, starts = np.maximum(known[-1], 1e-300), 2.0 * np.arange(known.shape[1])
    places = starts[:, None] + np.minimum(wanted, tops[:, None]) / tops[:, None]
    rows = np.arange(float(known.size))
    found = np.interp(places, (starts + known / tops).T.ravel(), rows)
    return found.T - rows[:: len(known)]


@dataclass(frozen=True, eq=False)
class Rays:
    loss: Callable[[Floats], Floats]  # places (..., 2) -> (...)
    centre: Floats
    ellipse: Floats  # (2, 2): maps the unit circle to roughly the shape of a contour
    bounds: Floats  # (2, 2): the low and high end of each axis, at which every ray stops

    def ways(self, points: int) -> Floats:
        return circle(points) @ self.ellipse.T

    def reach(self, ways: Floats, levels: Floats, passes: int = 3) -> Floats:
        """(levels, ways): the multiple of each way at which the loss has each level."""
        room = np.where(ways > 0, self.bounds[:, 1], self.bounds[:, 0]) - self.centre
        longest = (np.abs(room) / np.maximum(np.abs(ways), 1e-200)).min(axis=1)
        lowest = self.loss(self.centre)

        def rise(loss: Floats) -> Floats:
            # The root of the rise is a straight line for a quadratic, and nearly one for others.
            return np.sqrt(np.maximum(loss - lowest, 0))

        # Two more levels enclose the last, which would otherwise be approached from one side only.
        wanted = np.append(rise(levels), rise(levels[-1]) * np.array([0.97, 1.03]))
        found, each = np.outer(PROBES, longest), np.arange(len(ways))
        lengths = rises = np.zeros((1, len(ways)))
        for left in range(passes, -1, -1):
            new = rise(self.loss(self.centre + found[..., None] * ways))
            lengths = np.sort(np.vstack([lengths, found]), axis=0)
            rises = np.sort(np.vstack([rises, new]), axis=0)
            between = _ranks(wanted, rises)
            below = np.minimum(between.astype(int), len(rises) - 2)
            low, high = lengths[below, each], lengths[below + 1, each]
            # Interpolation alone creeps up on a sharp bend, so extra passes first halve the gap.
            found = low + (high - low) * (0.5 if left > 6 else between - below)
        return found[:-2]

    def contours(self, ways: Floats, levels: Floats, passes: int = 3) -> Floats:
        """(levels, ways, 2): the places at which the ways meet the contours."""
        return self.centre + self.reach(ways, levels, passes)[..., None] * ways

    def fitted_to(self, level: float) -> Rays:
        """Rays that are spread evenly round this contour, however thin it is."""
        rays = self
        for _ in range(2):
            outline = rays.contours(rays.ways(33)[1:], np.array([level]), 1)[0] - self.centre
            moments = np.linalg.solve(rays.ellipse, outline.T)
            spread = moments @ moments.T / 16
            spread += (1e-6 * np.trace(spread) or 1.0) * np.eye(2)
            rays = replace(rays, ellipse=rays.ellipse @ np.linalg.cholesky(spread))
            if np.trace(spread) ** 2 < EVEN * np.linalg.det(spread):
                break
        return rays
