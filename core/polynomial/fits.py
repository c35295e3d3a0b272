"""Least-squares polynomials of every degree, from one orthonormal basis."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError
from ..metrics import about_mean

# A new basis column this small, beside columns of size 1, is rounding noise.
NOISE = 1e-9
HIGH_LEVERAGE = 0.05  # m rows that share a far x have a leverage of 1/m each


@dataclass(frozen=True)
class Basis:
    """Polynomials q₀, q₁, … that are uncorrelated, with mean square 1, on the x that built them.

    With z = (x − mean)/sd they obey  z·qₖ = Σⱼ recurrence[j, k]·qⱼ  for j ≤ k + 1.
    At an x far from the others that recurrence loses every digit, so the values there are kept.
    """

    mean: float
    sd: float
    recurrence: Floats  # (degree + 1, degree)
    isolated: Floats  # the z of the rows with a high leverage, in order
    at_isolated: Floats  # (degree + 1, isolated)

    @property
    def degree(self) -> int:
        return self.recurrence.shape[1]

    def at(self, x: ArrayLike) -> Floats:
        """The basis at any x: (n, degree + 1)."""
        z = (np.atleast_1d(np.asarray(x, float)) - self.mean) / self.sd
        q = np.ones((self.degree + 1, len(z)))
        for k, h in enumerate(self.recurrence.T):
            q[k + 1] = (z * q[k] - h[: k + 1] @ q[: k + 1]) / h[k + 1]
        if len(self.isolated):
            nearest = np.searchsorted(self.isolated[:-1], z)
            kept = self.isolated[nearest] == z
            q[:, kept] = self.at_isolated[:, nearest[kept]]
        return q.T

    def powers(self) -> Floats:
        """Column k holds qₖ's coefficients in powers of z, constant first."""
        q = np.eye(self.degree + 1)
        for k, h in enumerate(self.recurrence.T):
            q[k + 1, 1:] = q[k, :-1]  # z·qₖ
            q[k + 1] = (q[k + 1] - h[: k + 1] @ q[: k + 1]) / h[k + 1]
        return q.T


def centre_and_spread(x: Floats) -> tuple[float, float]:
    """The mean and standard deviation that standardise x; a constant x is only centred."""
    if x.min() == x.max():
        return float(x[0]), 1.0
    return float(x.mean()), float(x.std())


def orthonormal_basis(
    x: Floats, max_degree: int, out: Floats | None = None
) -> tuple[Basis, Floats]:
    """The basis and its values (n, degree + 1) at x, by Vandermonde with Arnoldi.

    It stops short of `max_degree` where the distinct values of x determine no more. The values
    are written to the rows of `out` if it is given.
    """
    n = len(x)
    mean, sd = centre_and_spread(x)
    z = (x - mean) / sd
    degree = min(max_degree, _distinct_up_to(z, max_degree + 1) - 1)
    q = np.empty((degree + 1, n)) if out is None else out
    q[0] = 1.0
    recurrence = np.zeros((degree + 1, degree))
    for k in range(degree):
        column = np.multiply(z, q[k], out=q[k + 1])
        # In exact arithmetic only the last two columns overlap; a full pass removes the rounding.
        for first in (max(0, k - 1), 0):
            earlier = q[first : k + 1]
            overlap = earlier @ column / n
            column -= overlap @ earlier
            recurrence[first : k + 1, k] += overlap
        size = np.sqrt(column @ column / n)
        if size < NOISE:
            degree = k
            break
        recurrence[k + 1, k] = size
        column *= 1 / size
    q = q[: degree + 1]
    isolated = np.flatnonzero(np.einsum("ki,ki->i", q, q) > HIGH_LEVERAGE * n)
    isolated = isolated[z[isolated].argsort()]
    return Basis(mean, sd, recurrence[: degree + 1, :degree], z[isolated], q[:, isolated]), q.T


def _distinct_up_to(values: Floats, enough: int) -> int:
    """Count distinct values, without sorting a long column whose first rows have enough."""
    found = len(np.unique(values[: 50 * enough]))
    return found if found >= enough else len(np.unique(values))


def substitute(coefficients: Floats, offset: float, slope: float) -> Floats:
    """The coefficients of p(offset + slope·t) in powers of t. Each column may hold a p."""
    result = np.zeros(coefficients.shape)
    for coefficient in coefficients[::-1]:
        result[1:] = offset * result[1:] + slope * result[:-1]
        result[0] = offset * result[0] + coefficient
    return result


@dataclass(frozen=True)
class PolynomialFits:
    """The fits of degrees 0 to `max_degree`. Degree k uses the first k + 1 weights.

    Above `determined` the data cannot tell fits apart, and the fit of that degree stands in.
    """

    basis: Basis
    weights: Floats  # (determined + 1,)
    train_mse: Floats  # (max_degree + 1,)

    @property
    def determined(self) -> int:
        return self.basis.degree

    @property
    def max_degree(self) -> int:
        return len(self.train_mse) - 1

    def predict(self, x: ArrayLike) -> Floats:
        """(n, max_degree + 1): a column for each degree."""
        fits = self.basis.at(x).T
        fits *= self.weights[:, None]
        for before, fit in pairwise(
            fits
        ):  # On many rows this is several times quicker than cumsum.
            fit += before
        if self.determined < self.max_degree:
            fits = fits[np.minimum(np.arange(self.max_degree + 1), self.determined)]
        return fits.T

    def in_z(self, degree: int) -> Floats:
        """Coefficients in powers of z = (x − basis.mean)/basis.sd, constant first."""
        if not 0 <= degree <= self.max_degree:
            raise InputError(f"Degree {degree} is outside the fitted 0 to {self.max_degree}.")
        used = min(degree, self.determined) + 1
        found = self.basis.powers()[:used, :used] @ self.weights[:used]
        return np.pad(found, (0, degree + 1 - used))

    def coefficients(self, degree: int) -> Floats:
        """Coefficients in powers of x, constant first. For reading: `predict` keeps more digits."""
        return substitute(self.in_z(degree), -self.basis.mean / self.basis.sd, 1 / self.basis.sd)


def checked_points(x: ArrayLike, y: ArrayLike, max_degree: int) -> tuple[Floats, Floats]:
    """x and y as arrays that a polynomial can be fitted to."""
    x, y = np.asarray(x, float), np.asarray(y, float)
    if x.ndim != 1 or x.shape != y.shape or not len(x):
        raise InputError(f"x and y must be two columns of one length, not {x.shape} and {y.shape}.")
    if not (np.isfinite(x).all() and np.isfinite(y).all()):
        raise InputError("x and y must hold finite numbers only.")
    if max_degree < 0:
        raise InputError(f"The degree cannot be negative, as {max_degree} is.")
    return x, y


def fit_polynomials(x: ArrayLike, y: ArrayLike, max_degree: int) -> PolynomialFits:
    """Fit every degree from 0 to `max_degree` by least squares, at the cost of the highest.

    Args:
        x, y: The points, each of shape (n,).
        max_degree: The highest degree.

    Returns:
        The fits. `train_mse` has shape (max_degree + 1,), `predict(x)` has a column for each
        degree, and `coefficients(degree)` has shape (degree + 1,), with the constant first.

    Raises:
        InputError: The shapes differ, a number is not finite, or the degree is negative.

    Example:
        >>> fits = fit_polynomials([0, 1, 2, 3], [1, 4, 9, 16], max_degree=2)
        >>> fits.coefficients(2).round(6)
        array([1., 2., 1.])
        >>> fits.predict([4]).round(6)
        array([[ 7.5, 20. , 25. ]])
    """
    x, y = checked_points(x, y, max_degree)
    basis, values = orthonormal_basis(x, max_degree)
    level, centred = about_mean(y)
    weights = centred @ values / len(y)
    residuals = centred - values @ weights
    weights[0] += level
    # Dropping an orthonormal term adds its squared weight to the error; sums lose no digits.
    dropped = np.append(np.cumsum(weights[:0:-1] ** 2)[::-1], 0.0)
    mse = residuals @ residuals / len(y) + dropped
    return PolynomialFits(basis, weights, np.pad(mse, (0, max_degree - basis.degree), "edge"))
