"""The columns of a polynomial in two features: each u^i·v^j with i + j up to the degree."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular

from ..arrays import Floats
from ..notation import power_name, subscript
from .columns import PolynomialColumns, polynomial_columns
from .fits import centre_and_spread

MOST_DEGREE = 6  # This gives 28 columns.


@dataclass(frozen=True, eq=False)
class ProductColumns:
    """A feature function (u, v) → (1, φ₁, …), learnt from the training rows alone.

    Each column is a mixture of products of a power of u and a power of v. So on a grid the model
    is `across`·C·`up`ᵀ, where the small square C is `to_square`·θ.
    """

    across: PolynomialColumns
    up: PolynomialColumns
    powers: tuple[list[int], list[int]]  # i and j of each product
    mixing: Floats  # θ -> the coefficients of the products
    names: tuple[str, ...]
    plain_names: tuple[str, ...]  # of the products in the data's own units

    def at(self, u: Floats, v: Floats) -> Floats:
        i, j = self.powers
        return (self.across.at(u)[:, i] * self.up.at(v)[:, j]) @ self.mixing

    @property
    def to_square(self) -> Floats:
        """(degree + 1, degree + 1, d)."""
        side = len(self.across.names)
        square = np.zeros((side, side, len(self.names)))
        square[self.powers] = self.mixing
        return square

    @property
    def to_x(self) -> Floats:
        """The matrix that turns θ into the same model's coefficients in the data's own units."""
        with np.errstate(all="ignore"):
            square = np.einsum("ai,bj,ijd->abd", self.across.to_x, self.up.to_x, self.to_square)
        return square[self.powers]


def _powers(degree: int) -> tuple[list[int], list[int]]:
    pairs = [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]
    return [i for i, _ in pairs], [j for _, j in pairs]


def _names(powers: tuple[list[int], list[int]], names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        "·".join(power_name(name, k) for name, k in zip(names, pair, strict=True) if k) or "1"
        for pair in zip(*powers, strict=True)
    )


def highest_product_degree(u: Floats, v: Floats) -> int:
    """The highest degree whose columns are independent on these rows. On one line, that is 0."""
    i, j = _powers(MOST_DEGREE)
    across, up = (_standard_powers(x, MOST_DEGREE).at(x) for x in (u, v))
    products = across[:, i] * up[:, j]
    # The diagonal of R is what each column adds to those before it.
    added = np.abs(np.diag(np.linalg.qr(products, mode="r")))
    fresh = added > 1e-6 * np.linalg.norm(products, axis=0)[: len(added)]
    first = int(np.append(fresh, False).argmin())
    return i[first] + j[first] - 1 if first < len(i) else MOST_DEGREE


def product_columns(
    u: Floats, v: Floats, degree: int, scaling: str, names: tuple[str, str]
) -> ProductColumns:
    """`scaling` is "raw", "standardised" or "orthogonal". The rows must determine `degree`."""
    i, j = powers = _powers(degree)
    plain = _names(powers, names)
    if scaling == "raw":
        across, up = (polynomial_columns(x, degree, "raw") for x in (u, v))
        return ProductColumns(across, up, powers, np.eye(len(i)), plain, plain)

    # Standardised: standardise u and v, take products, then standardise each product.
    across, up = (_standard_powers(x, degree) for x in (u, v))
    products = across.at(u)[:, i] * up.at(v)[:, j]
    if scaling == "orthogonal":
        root = np.linalg.qr(products / np.sqrt(len(u)), mode="r")
        mixing = solve_triangular(root, np.diag(np.sign(np.diag(root))))
        shown = [f"q{subscript(k)}" for k in range(1, len(i))]
    else:
        centres, spreads = products.mean(axis=0), products.std(axis=0)
        centres[0], spreads[0] = 0.0, 1.0
        mixing = np.diag(1 / spreads)
        mixing[0] -= centres / spreads
        shown = [f"std {name}" for name in (*names, *_names(powers, ("z₁", "z₂"))[3:])]
    return ProductColumns(across, up, powers, mixing, ("1", *shown), plain)


def _standard_powers(x: Floats, degree: int) -> PolynomialColumns:
    """The plain powers of z = (x − mean)/sd."""
    mean, sd = centre_and_spread(x)
    return PolynomialColumns(
        lambda new: np.vander((new - mean) / sd, degree + 1, increasing=True),
        tuple(power_name("z", k) for k in range(degree + 1)),
        mean,
        sd,
        np.eye(degree + 1),
    )
