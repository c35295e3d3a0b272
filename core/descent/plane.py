"""The two directions of parameter space in which a loss is drawn."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .objective import DataObjective


@dataclass(frozen=True, eq=False)
class Plane:
    """The point `anchor` has plane coordinates `origin`; `axes` (k, d) are orthonormal."""

    anchor: Floats
    axes: Floats
    origin: Floats
    coefficients: tuple[int, ...] = ()  # If the axes are coefficients, these are their indices.

    def project(self, theta: Floats) -> Floats:
        if self.coefficients:
            return theta[..., list(self.coefficients)]
        return (theta - self.anchor) @ self.axes.T + self.origin

    def theta_at(self, places: Floats) -> Floats:
        """The points of the plane that have these coordinates."""
        return self.anchor + (places - self.origin) @ self.axes

    def move(self, theta: Floats, place: Floats) -> Floats:
        """θ moved within the plane, until it projects to `place`."""
        moved = theta + (place - self.project(theta)) @ self.axes
        if self.coefficients:
            moved[list(self.coefficients)] = place  # Assigning them avoids rounding.
        return moved


def coefficient_plane(anchor: Floats, coefficients: tuple[int, ...]) -> Plane:
    """Vary these parameters, and hold the others at the anchor's values."""
    chosen = list(coefficients)
    return Plane(anchor, np.eye(len(anchor))[chosen], anchor[chosen], coefficients)


def plane_through(objective: DataObjective, start: Floats) -> Plane:
    """The plane through the optimum and `start`.

    Its second axis is a flat direction if there is one, and otherwise the steepest direction
    that remains. Ties go to the lowest coefficient: on orthogonal features every direction is
    equally steep, and eigenvectors alone would be rounding noise.
    """
    optimum = objective.optimum(start)
    root = (objective.quadratic or objective.squares).root
    identity = np.eye(len(start))
    away = optimum - start
    first = away / np.linalg.norm(away) if away.any() else identity[0]
    rest = identity - np.outer(first, first)
    candidates = objective.flat_directions
    if not len(candidates):
        _, steepness, directions = np.linalg.svd(root @ rest)
        candidates = directions[steepness >= (1 - 1e-6) * steepness[0]]
    projected = rest @ candidates.T @ candidates  # Column j is coefficient j's share in them.
    lengths = np.linalg.norm(projected, axis=0)
    if lengths.max() < 1e-9:
        return coefficient_plane(optimum, (0, 1))
    second = projected[:, np.argmax(lengths > 1e-3 * lengths.max())]
    if not len(objective.flat_directions):
        # Raw powers differ in size by 10⁴⁰. A power iteration gives the tiny entries their digits.
        second = rest @ (root.T @ (root @ second))
        second /= np.abs(second).max()
    return Plane(optimum, np.array([first, second / np.linalg.norm(second)]), np.zeros(2))
