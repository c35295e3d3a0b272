"""Whether a point of a typed formula lies at the bottom of a dip.

A small gradient does not show that: exp(θ), θ³ and a long thin valley all have one far from any
minimum. So a far better optimiser goes on from the point, and the loss around its end is checked.
"""

import numpy as np
from scipy.optimize import minimize

from ..arrays import Floats
from .landscapes import Landscape

NEAR = 0.05  # A minimum beyond this share of the range drawn does not count as this run's.
RADII = (5e-4, 5e-3, 5e-2)  # The loss is checked on circles of these shares of that range.


def bottom_from(landscape: Landscape, theta: Floats) -> tuple[float, bool]:
    """The lowest loss that BFGS reaches from θ, and whether that is a minimum close to θ."""
    width, here = float(np.ptp(landscape.window[0])), float(landscape.loss(theta))
    with np.errstate(all="ignore"):
        options = {"gtol": 1e-100, "maxiter": 60}
        found = minimize(landscape.loss, theta, jac=landscape.gradient, options=options)
    if not -1e300 < found.fun <= here:  # The search diverged, or divided by a change of zero.
        return here, _is_minimum(landscape, theta, width)
    near = np.abs(found.x - theta).max() <= NEAR * width
    return float(found.fun), bool(near) and _is_minimum(landscape, found.x, width)


def _is_minimum(landscape: Landscape, theta: Floats, width: float) -> bool:
    """On the smallest circle where the loss is not level, it is nowhere lower than at θ."""
    here = landscape.loss(theta)
    for radius in RADII:
        rise = _around(landscape, theta, radius * width) - here
        rise = rise[~np.isnan(rise)]
        rounding = 1e-14 * (abs(here) + np.abs(rise).max(initial=0))
        if (np.abs(rise) > rounding).any():
            return bool(rise.min() >= -rounding)
    return False


def _around(landscape: Landscape, theta: Floats, radius: float) -> Floats:
    """Losses on a circle. Each arc is searched ever more finely, so that thin valleys are found."""
    if len(theta) == 1:
        return landscape.loss(theta + np.array([[-radius], [radius]]))
    centres, half, found = np.arange(8) * np.pi / 4, np.pi / 8, []
    for _ in range(5):
        angles = centres[:, None] + np.linspace(-half, half, 33)
        loss = landscape.loss(theta + radius * np.stack([np.cos(angles), np.sin(angles)], axis=-1))
        centres, half = angles[np.arange(8), loss.argmin(axis=1)], half / 16
        found.append(loss)
    return np.ravel(found)
