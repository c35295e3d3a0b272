"""The mean squared error of a linear model, as a function of its parameters θ."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg import lapack

from .arrays import Floats
from .errors import InputError
from .metrics import without_rounding

# With columns scaled to length 1, a singular value this far below the largest is rounding.
DEPENDENT = 1e-13


def triangular_factor(rows: Floats) -> Floats:
    """R of the QR factorisation, padded to a square: RᵀR = rowsᵀ·rows."""
    width = rows.shape[1]
    factor = np.zeros((width, width))
    factor[: len(rows)] = lapack.dgeqrf(rows)[0][:width]
    for row in range(1, width):
        factor[row, :row] = 0.0
    return factor


def batch_gradient(rows: Floats, size: float, theta: Floats) -> Floats:
    """The gradient (2/b)·Xᵀr of the MSE on b rows of [X y], at θ of shape (d,) or (m, d)."""
    X, y = rows[:, :-1], rows[:, -1]
    residuals = theta @ X.T - y
    return residuals @ X * (2 / size)


@dataclass(frozen=True, eq=False)
class SquaredError:
    """L(θ) = weight · mean((Xθ − y)²): the MSE, or with weight ½ the other usual convention.

    The triangular factor R of [X y] gives ‖Xθ − y‖ = ‖R·(θ, −1)‖, so once it is known the loss and
    its gradient cost nothing in the number of rows.
    """

    rows: Floats  # [X y], (n, d + 1)
    factor: Floats  # R, (d + 1, d + 1)
    weight: float = 1.0

    @classmethod
    def of(cls, X: ArrayLike, y: ArrayLike, weight: float = 1.0) -> SquaredError:
        X, y = np.asarray(X, float), np.asarray(y, float)
        if X.ndim != 2 or y.shape != X.shape[:1] or not X.size:
            raise InputError(
                f"X needs a row for each y, but their shapes are {X.shape}, {y.shape}."
            )
        rows = np.empty((len(X), X.shape[1] + 1), order="F")
        rows[:, :-1], rows[:, -1] = X, y
        factor = triangular_factor(rows)
        if not np.isfinite(factor).all():
            raise InputError("X and y must hold finite numbers only.")
        return cls(rows, factor, weight)

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def dimension(self) -> int:
        return self.rows.shape[1] - 1

    def loss(self, theta: Floats) -> Floats:
        """At θ of shape (..., d)."""
        residuals = theta @ self.factor[:, :-1].T - self.factor[:, -1]
        return np.einsum("...i,...i", residuals, residuals) * (self.weight / self.size)

    def gradient(self, theta: Floats) -> Floats:
        return batch_gradient(self.factor, self.size / self.weight, theta)

    @cached_property
    def root(self) -> Floats:
        """The matrix S for which L(θ* + δ) = L(θ*) + ‖Sδ‖². The Hessian is 2·SᵀS."""
        return self.factor[:-1, :-1] * np.sqrt(self.weight / self.size)

    @cached_property
    def hessian(self) -> Floats:
        return 2 * self.root.T @ self.root

    @cached_property
    def curvatures(self) -> Floats:
        """The Hessian's eigenvalues, largest first."""
        return 2 * np.linalg.svd(self.root, compute_uv=False) ** 2

    @property
    def condition(self) -> float:
        """The largest curvature over the smallest. It is huge or ∞ where a direction is flat."""
        return float(self.curvatures[0]) / max(float(self.curvatures[-1]), 1e-300)

    @cached_property
    def steepest_row(self) -> float:
        """The largest curvature that any single row has: 2·max‖xᵢ‖²."""
        X = self.rows[:, :-1]
        return 2 * self.weight * float(np.einsum("ij,ij->i", X, X).max())

    @cached_property
    def _solution(self) -> tuple[Floats, Floats, Floats]:
        # Columns are scaled first, so that a difference in units is not mistaken for dependence.
        R, target = self.factor[:-1, :-1], self.factor[:-1, -1]
        lengths = np.linalg.norm(R, axis=0)
        lengths[lengths == 0] = 1.0
        left, singular, right = np.linalg.svd(R / lengths)
        kept = singular > DEPENDENT * singular[0]
        inverse_root = (right[kept] / lengths).T / singular[kept]
        null = np.where(np.abs(right[~kept]) < 1e-10, 0.0, right[~kept]) / lengths
        flat = np.linalg.qr(null.T)[0].T if len(null) else null
        return inverse_root @ (target @ left[:, kept]), flat, inverse_root

    @property
    def flat_directions(self) -> Floats:
        """Orthonormal directions (k, d) along which no prediction changes."""
        return self._solution[1]

    @property
    def inverse_root(self) -> Floats:
        """A matrix B for which B·Bᵀ inverts XᵀX, as far as it can be inverted."""
        return self._solution[2]

    def optimum(self, near: Floats) -> Floats:
        """The least-squares θ; where there are many, the one nearest to `near`."""
        minimiser, flat, _ = self._solution
        return minimiser + (flat @ (near - minimiser)) @ flat

    @cached_property
    def lowest(self) -> float:
        return float(without_rounding(self.loss(self._solution[0]), self.rows[:, -1]))
