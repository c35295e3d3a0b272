"""The columns that a polynomial is descended on: raw, standardised or orthogonal."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..notation import power_name, subscript
from .fits import centre_and_spread, orthonormal_basis, substitute


@dataclass(frozen=True)
class PolynomialColumns:
    """A feature function x → (1, φ₁(x), …), learnt from the training rows alone."""

    at: Callable[[Floats], Floats]  # (n,) -> (n, degree + 1)
    names: tuple[str, ...]
    mean: float
    sd: float
    to_z: Floats  # θ -> the same curve's coefficients in powers of z = (x − mean)/sd
    raw: bool = False

    @property
    def to_x(self) -> Floats:
        """The matrix that turns θ into the same curve's coefficients in powers of x."""
        if self.raw:
            return np.eye(len(self.names))
        with np.errstate(all="ignore"):
            offset, slope = -self.mean / self.sd, 1 / self.sd
            return np.column_stack([substitute(column, offset, slope) for column in self.to_z.T])


def polynomial_columns(x: Floats, degree: int, scaling: str, name: str = "x") -> PolynomialColumns:
    """`scaling` is "raw", "standardised" or "orthogonal".

    The columns are learnt from the training x, whose distinct values must determine `degree`.
    """
    mean, sd = centre_and_spread(x)
    powers = range(degree + 1)
    if scaling == "orthogonal":
        basis, _ = orthonormal_basis(x, degree)
        names = ("1", *(f"q{subscript(k)}({name})" for k in powers[1:]))
        return PolynomialColumns(basis.at, names, mean, sd, basis.powers())
    if scaling == "raw":
        to_z = np.column_stack([substitute(unit, mean, sd) for unit in np.eye(degree + 1)])
        names = tuple(power_name(name, k) for k in powers)
        return PolynomialColumns(lambda new: _powers(new, degree), names, mean, sd, to_z, True)

    # Standardised: standardise x, take powers, then standardise each power.
    columns = _powers((x - mean) / sd, degree)
    centres, spreads = columns.mean(axis=0), columns.std(axis=0)
    centres[0], spreads[0] = 0.0, 1.0
    spreads[spreads < 1e-12] = 1.0
    to_z = np.diag(1 / spreads)
    to_z[0] -= centres / spreads
    names = ("1", *(f"std {power_name(name if k == 1 else 'z', k)}" for k in powers[1:]))
    return PolynomialColumns(
        lambda new: (_powers((new - mean) / sd, degree) - centres) / spreads, names, mean, sd, to_z
    )


def _powers(x: Floats, degree: int) -> Floats:
    return np.vander(x, degree + 1, increasing=True)
