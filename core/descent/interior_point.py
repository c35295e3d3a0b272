"""The minimum of a parabola plus terms with straight sides, such as MAE, Huber and the lasso.

Each term is the largest u·r − width·u²/2 for low ≤ u ≤ high, where r = row·θ − target, and the
best u is the term's slope. Mehrotra's predictor-corrector method moves θ and every u together.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..least_squares import SquaredError, triangular_factor
from ..priority import give_way

GAP = 1e-14  # The search ends within this share of the objective's size from its minimum.


@dataclass(frozen=True, eq=False)
class Ramps:
    rows: Floats  # (m, d); the other fields have shape (m,)
    target: Floats
    low: Floats
    high: Floats
    width: Floats

    @classmethod
    def alike(cls, rows: Floats, target: Floats, low: float, high: float, width: float) -> Ramps:
        return cls(rows, target, *(np.full(len(rows), float(each)) for each in (low, high, width)))

    @classmethod
    def joined(cls, parts: list[Ramps]) -> Ramps:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def inverse_root(rows: Floats) -> Floats:
    """A matrix B for which B·Bᵀ inverts rowsᵀ·rows, as far as it can be inverted."""
    factor = np.zeros((rows.shape[1] + 1,) * 2)
    factor[:-1, :-1] = triangular_factor(rows)
    return SquaredError(factor, factor).inverse_root


def minimise(start: Floats, root: Floats, gradient: Floats, ramps: Ramps, size: float) -> Floats:
    """The θ = start + s with the lowest gradient·s + ‖root·s‖²/2 + ramps. `size` is about that."""
    if not size:
        return start
    A, root, side = ramps.rows, triangular_factor(root) if len(root) else root, [[1.0], [-1.0]]
    at_start, shift = A @ start - ramps.target, np.zeros(len(start))
    u = (ramps.low + ramps.high) / 2
    # Row 0 belongs to the upper bound on u, and row 1 to the lower one.
    room = np.array([ramps.high - u, u - ramps.low])
    force = np.maximum(side * at_start, 0) + size / len(u) / room
    for _ in range(100):
        give_way()
        gap = np.vdot(room, force)
        if gap < GAP * size:
            break
        weights = 1 / (ramps.width + (force / room).sum(axis=0))
        inverse = inverse_root(np.vstack([root, A * np.sqrt(weights)[:, None]]))
        residuals = at_start + A @ shift - ramps.width * u
        slope, aim = gradient + (root @ shift) @ root + u @ A, np.zeros_like(room)
        for _ in ("predictor", "corrector"):  # The first aims at no gap, to see how far it can go.
            pushes = aim / room
            wanted = weights * (residuals - pushes[0] + pushes[1])
            step = -inverse @ ((slope + wanted @ A) @ inverse)
            d_u = wanted + weights * (A @ step)
            d_room = -d_u * side
            shrinking = d_room / room
            d_force = pushes - force * (1 + shrinking)
            length = 1 / max(1.0, -1.001 * min(shrinking.min(), (d_force / force).min()))
            left = np.vdot(room + length * d_room, force + length * d_force)
            aim = (left / gap) ** 3 * gap / room.size - length * d_room * d_force
        shift, u = shift + length * step, u + length * d_u
        room, force = room + length * d_room, force + length * d_force
    return start + shift
