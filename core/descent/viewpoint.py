"""Where to stand so that no wall of a surface hides the path down it.

Points are in the unit box that holds the surface. The surface is a function that gives its height
over places (..., 2), and it is cut off at the box's sides and top.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats

Height = Callable[[Floats], Floats]

DISTANCES = (1.6, 4.0)  # The eye is between these distances from the focus, depending on the card.
GAP = 0.75  # The floor lies this many times the surface's height below it, so that it can be seen.
FOCUS = np.array([0.5, 0.5, GAP / (1 + GAP)])  # Directions are measured from the surface's base.
TURNS = np.radians(np.arange(-165, 181, 15))  # 0 matches the contour plot.
TILTS = np.radians([26, 31, 35, 39, 43, 48, 55, 63, 74, 86])
SPARE = np.radians(4)  # The view must be clear from this much lower, to show ground round a point.
ALONG = np.linspace(0, 1, 13)[1:] ** 2  # A line of sight is sampled most finely near its start.
CARD = 1.7  # A usual card is this many times as wide as it is high.
LIFT = 0.01  # A point on the surface is raised by this much, so that it does not hide itself.


def box_sides(widths: Floats) -> Floats:
    """The sides with which the box is drawn. The floor keeps its true shape, within limits."""
    stretch = np.sqrt(np.clip(widths[0] / widths[1], 1 / 1.6, 1.6))
    return np.array([1.3 * stretch, 1.3 / stretch, 0.68])


def direction(turn: Floats, tilt: Floats | float) -> Floats:
    level = np.cos(tilt)
    parts = np.broadcast_arrays(level * np.sin(turn), -level * np.cos(turn), np.sin(tilt))
    return np.stack(parts, axis=-1)


def sight_lines(points: Floats, eyes: Floats) -> Floats:
    """(eyes, points, samples, 3): the way from each point towards each eye, up to the box's top."""
    way = eyes[:, None] - points
    way *= ((1 - points[:, 2]) / way[..., 2])[..., None]
    return points[:, None] + way[:, :, None] * ALONG[:, None]


def clearance(height: Height, points: Floats, eyes: Floats) -> Floats:
    """How far each sample of each line of sight is above the surface. NaN outside the box."""
    lines = sight_lines(points, eyes)
    within = (np.abs(lines[..., :2] - 0.5) <= 0.5).all(axis=-1)
    return np.where(within, lines[..., 2] - height(lines[..., :2]), np.nan)


def filled(outline: Floats, sides: Floats, tilt: float) -> Floats:
    """For each turn, the share of a card that the outline spans when the floor has to fit too."""
    floor = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 0]]
    points = np.vstack([floor, outline]) * sides
    right, upright = direction(TURNS + np.pi / 2, 0.0), direction(TURNS, tilt + np.pi / 2)
    across, up = right @ points.T, upright @ points.T
    card = np.maximum(np.ptp(across, axis=1) / CARD, np.ptp(up, axis=1))
    return np.ptp(across[:, 4:], axis=1) * np.ptp(up[:, 4:], axis=1) / (CARD * card**2)


def best_direction(height: Height, places: Floats, outline: Floats, sides: Floats) -> Floats:
    """The direction to an eye that sees these places on the surface, and most of their shadows.

    `outline` holds points all over the surface, which should look large. A low eye shows its shape
    best, and one that is not turned matches the contour plot.
    """
    points = np.column_stack([places, height(places) + LIFT])
    points = points[(np.abs(points - 0.5) <= 0.5).all(axis=1)]
    if not (len(points) and len(outline)):
        return direction(np.array(0.35), TILTS[3])
    best, lowest = np.zeros(3), np.inf
    for tilt in TILTS:
        costs = tilt + 2 * (1 - filled(outline, sides, tilt)) + 0.04 * np.abs(TURNS)
        # Lines of sight take the most time, and can only add to a cost.
        turns, costs = TURNS[costs < lowest], costs[costs < lowest]
        if len(turns) and tilt < TILTS[-1]:
            # Most low eyes cannot see the first place, the minimum, so it is tried alone.
            eyes = FOCUS + DISTANCES[0] * direction(turns, tilt - SPARE) / sides
            clear = ~(clearance(height, points[:1], eyes) < 0).any(axis=(1, 2))
            turns, costs = turns[clear], costs[clear]
        if not len(turns):
            continue
        eyes, lower = direction(turns, tilt), direction(turns, tilt - SPARE)
        gaps = [
            clearance(height, points, FOCUS + distance * lower / sides) for distance in DISTANCES
        ]
        hidden = (np.array(gaps) < 0).any(axis=(0, -1))
        far = FOCUS + DISTANCES[1] * eyes / sides
        covered = (clearance(height, points * [1, 1, 0], far) > 0).any(axis=-1)
        costs += 50 * hidden.mean(axis=1) + 0.25 * covered.mean(axis=1)
        if costs.min() < lowest:
            best, lowest = eyes[costs.argmin()], costs.min()
    return best
