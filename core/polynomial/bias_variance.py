"""How fits differ from sample to sample, and the split of error into bias², variance and noise."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..arrays import Floats, Rows
from ..data.datasets import Truth
from ..data.splits import Sample
from ..metrics import without_rounding
from .by_degree import MAX_DEGREE, draw_order
from .fits import fit_polynomials, orthonormal_basis

SAMPLES = 50
MOST_ROWS = 5000  # in each of them
KEPT = 3  # samples whose points are kept, to be drawn


@dataclass(frozen=True, eq=False)
class Spread:
    """Many fits of each degree that all the samples determine."""

    curves: Floats  # (degrees, SAMPLES, grid)
    points: list[tuple[Floats, Floats]]  # of the first KEPT samples
    variance: Floats  # (degrees,)
    bias_squared: Floats | None = None  # known only where the truth is
    noise: float = 0.0
    resampled: bool = False  # rows were drawn with replacement

    @property
    def expected_error(self) -> Floats:
        assert self.bias_squared is not None
        return self.bias_squared + self.variance + self.noise


@cache
def quadrature(span: tuple[float, float]) -> tuple[Floats, Floats]:
    """Places and weights that average a smooth function over the span, to rounding."""
    nodes, weights = np.polynomial.legendre.leggauss(64)
    return span[0] + (nodes + 1) / 2 * (span[1] - span[0]), weights / 2


def noisy_samples(truth: Truth, noise: float, size: int, number: int) -> tuple[Floats, Floats]:
    """Evenly spaced x, and (SAMPLES, size) values of y, each row with noise of its own."""
    x, random = np.linspace(*truth.span, size), np.random.default_rng([2, number])
    return x, truth.function(x) + noise * random.normal(size=(SAMPLES, size))


def spread_about_truth(truth: Truth, noise: float, size: int, number: int, grid: Floats) -> Spread:
    """Hold x fixed and evenly spaced, and redraw only the noise.

    A fit is then linear in y, so its mean is the fit to the noiseless truth and its variance at x
    is σ²·‖q(x)‖²/n: both exact. Estimates from 50 samples would let variance leak into bias².
    """
    x, ys = noisy_samples(truth, noise, size, number)
    basis, values = orthonormal_basis(x, MAX_DEGREE)
    weights = ys @ values / size
    curves = np.cumsum(weights.T[:, :, None] * basis.at(grid).T[:, None, :], axis=0)

    new_x, importance = quadrature(truth.span)
    new_values = basis.at(new_x)
    mean_fit = np.cumsum(new_values * (truth.function(x) @ values / size), axis=1)
    bias_squared = importance @ (mean_fit - truth.function(new_x)[:, None]) ** 2
    variance = noise**2 * np.cumsum(importance @ new_values**2) / size
    bias_squared[bias_squared < 1e-18] = 0.0
    return Spread(curves, [(x, y) for y in ys[:KEPT]], variance, bias_squared, noise**2)


def rows_of_sample(x: Floats, size: int, number: int) -> Rows:
    """Samples of more than half the rows would mostly coincide, so those draw with replacement."""
    random = np.random.default_rng([3, number])
    if 2 * size > len(x):
        return random.integers(len(x), size=size)
    chosen = random.choice(len(x), min(len(x), size + 500), replace=False)
    return chosen[draw_order(x[chosen], number, size)]


def probes_of(x: Floats) -> Floats:
    """A hundred values that are spread as x is."""
    return np.quantile(x, (np.arange(100) + 0.5) / 100)


def spread_of_rows(sample: Sample, size: int, number: int, grid: Floats) -> Spread:
    """Redraw the training rows. The variance is averaged over the data's own x.

    The samples are those numbered from `number` on, so `number + SAMPLES` shares none of them.
    """
    samples = [rows_of_sample(sample.x, size, number + k) for k in range(SAMPLES)]
    fits = [fit_polynomials(sample.x[rows], sample.y[rows], MAX_DEGREE) for rows in samples]
    places, known = np.append(grid, probes_of(sample.x)), min(fit.determined for fit in fits) + 1
    with np.errstate(over="ignore", invalid="ignore"):
        found = np.array([fit.predict(places)[:, :known] for fit in fits]).transpose(2, 0, 1)
        curves, probed = np.split(found, [len(grid)], axis=2)
        variance = probed.var(axis=1, ddof=1).mean(axis=1)
    variance = without_rounding(np.where(np.isnan(variance), np.inf, variance), sample.y)
    curves = np.clip(np.nan_to_num(curves), -1e100, 1e100)  # they are only drawn
    points = [(sample.x[rows], sample.y[rows]) for rows in samples[:KEPT]]
    return Spread(curves, points, variance, resampled=2 * size > len(sample.x))
