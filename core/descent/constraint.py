"""A penalty seen on two coefficients: where its circle or diamond touches the loss's contours.

The plane passes through the penalised optimum, so the other coefficients are held at their best
values. The optimum then also minimises loss + λ·penalty within the plane, and so the two curves
through it touch, however many coefficients there are.
"""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from ..arrays import Floats
from .objective import DataObjective
from .plane import Plane
from .rays import Rays, circle
from .section import Section, is_estimated
from .surface import RINGS, spans

NORMS = {"ridge": 2, "lasso": 1}
WIDE = 1.4  # The picture is this many times as wide as it is high.
STRENGTHS = 24
HALVINGS = 6  # The λ at which a coefficient reaches zero is narrowed down this many times.


def with_strength(objective: DataObjective, strength: float) -> DataObjective:
    return objective.under(replace(objective.criterion, strength=strength))


def useful_strengths(objective: DataObjective) -> tuple[float, float]:
    """From a λ that hardly moves the optimum, to one that removes or nearly removes every θⱼ."""
    free, flat = with_strength(objective, 0.0), np.zeros(objective.dimension)
    if objective.intercept:
        X, y = objective.rows[:, :1], objective.rows[:, -1]
        flat[:1] = DataObjective.of(X, y, free.criterion).optimum(flat[:1])
    penalised = slice(int(objective.intercept), None)
    # The lasso holds every θⱼ at zero once λ reaches the steepest slope of the loss there.
    pull = float(np.abs(free.gradient(flat)[penalised]).max(initial=0.0)) or 1.0
    if objective.criterion.penalty == "lasso":
        return 1e-3 * pull, 1.2 * pull
    # Under a strong ridge, each θⱼ is about its slope over 2λ.
    size = np.abs(free.optimum(flat)[penalised]).max(initial=0.0) or 1.0
    steepest = np.diag(free.squares.hessian)[penalised].max(initial=0.0) or 1.0
    curvature = steepest if free.factored else pull / size
    return 5e-4 * float(pull / size), 50 * float(curvature)


@dataclass(frozen=True, eq=False)
class OptimumTrack:
    strengths: Floats  # rising, from 0 if there is a minimum without the penalty
    theta: Floats  # (strengths, d)


def optimum_track(objective: DataObjective, span: tuple[float, float]) -> OptimumTrack:
    """The optimum for each λ in this range, most finely where a coefficient reaches zero."""
    zero = np.zeros(objective.dimension)
    strengths = np.geomspace(*span, STRENGTHS).tolist()
    if with_strength(objective, 0.0).has_minimum:
        strengths.insert(0, 0.0)
    found = {each: with_strength(objective, each).optimum(zero) for each in strengths}
    for _ in range(HALVINGS):
        for low, high in pairwise(sorted(found)):
            if len(found) < 3 * STRENGTHS and ((found[low] == 0) != (found[high] == 0))[1:].any():
                found[(low + high) / 2] = with_strength(objective, (low + high) / 2).optimum(zero)
    return OptimumTrack(np.array(sorted(found)), np.array([found[each] for each in sorted(found)]))


def ball(penalty: str, place: Floats) -> Floats:
    """(points, 2): the places whose penalty equals this one's."""
    ways, order = circle(129), NORMS[penalty]
    return ways * (np.linalg.norm(place, order) / np.linalg.norm(ways, order, axis=1))[:, None]


@dataclass(frozen=True, eq=False)
class Contours:
    """Of the loss without its penalty."""

    rings: Floats  # (RINGS, points, 2), from the innermost
    touching: Floats  # (points, 2): the one through the penalised optimum


def loss_contours(objective: DataObjective, plane: Plane, ranges: Floats) -> Contours:
    section = Section(with_strength(objective, 0.0), plane)
    middle, half = ranges.mean(axis=1), np.ptp(ranges, axis=1) / 2
    # The loss may fall for ever, so its lowest point is sought only a little beyond the picture.
    half = np.maximum(half, np.abs(plane.origin - middle))
    shares = minimize(
        lambda share: section.loss(middle + share * half),
        (plane.origin - middle) / half,
        method="Nelder-Mead",
        bounds=[(-2, 2)] * 2,
        options={"initial_simplex": (plane.origin - middle) / half + 0.3 * np.eye(3, 2, -1)},
    ).x
    centre, level = middle + shares * half, float(section.loss(plane.origin))
    corners = middle + half * np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
    farthest = corners[section.loss(corners).argmax()] - centre
    levels = section.loss(centre + np.arange(1, RINGS + 1)[:, None] / RINGS * farthest)
    rays = Rays(section.loss, centre, np.diag(half), np.array(spans(middle, 3 * half)))
    if np.abs(shares).max() < 1.5:  # From further out, rays fitted to a contour miss the picture.
        rays = replace(rays, ellipse=section.ellipse).fitted_to(levels[2])
    # One ray passes through the optimum, so that a corner of the contour there is not cut off.
    across, up = np.linalg.solve(rays.ellipse, plane.origin - centre)
    angle = np.arctan2(up, across)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    rays = replace(rays, ellipse=rays.ellipse @ turn)
    ways, passes = (rays.ways(73), 3) if is_estimated(objective) else (rays.ways(193), 11)
    if objective.factored:  # A quadratic has no bend for further passes to find.
        passes = 2
    touching = rays.contours(ways, np.array([level]), passes + 4)[0]
    touching[[0, -1]] = plane.origin
    return Contours(rays.contours(ways, levels, passes), touching)


def frame_around(track: Floats, here: Floats, start: Floats) -> Floats:
    """(2, 2): ranges that hold the track, the start and the origin, and change little with λ."""
    sizes = np.abs(track).sum(axis=1)
    usual = np.quantile(sizes[sizes > 0], 0.25) if sizes.any() else 1.0
    # At a tiny λ the track can run far away, which would shrink the shape to a dot.
    farthest = 4 * 2 ** np.ceil(np.log2(max(np.abs(here).sum(), usual)))
    near = np.vstack([track[sizes <= farthest], here])
    radius = np.linalg.norm(near, axis=1).max() or 1.0
    margins = 0.3 * radius * np.array([[1, 1], [-1, -1]])
    points = np.vstack([*(near + margin for margin in margins), 2 * margins, start])
    middle, half = (points.max(axis=0) + points.min(axis=0)) / 2, np.ptp(points, axis=0) / 2
    return np.array(spans(middle, np.maximum(half, half[::-1] * [WIDE, 1 / WIDE])))
