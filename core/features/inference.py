"""Standard errors, tests and fit statistics of a least-squares fit, as R's `summary.lm` gives."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from ..arrays import Floats
from ..metrics import r_squared, without_rounding
from ..polynomial.fits import fit_polynomials


@dataclass(frozen=True, eq=False)
class Summary:
    """What cannot be estimated, as with no degrees of freedom left, is NaN."""

    estimates: Floats
    standard_errors: Floats
    t: Floats
    p: Floats
    residual_quantiles: Floats
    residual_standard_error: float
    degrees_of_freedom: int
    r_squared: float
    adjusted_r_squared: float
    f: float
    f_p: float


def summarise(
    estimates: Floats, spreads: Floats, residuals: Floats, y: Floats, rank: int
) -> Summary:
    """`spreads` is the root of the diagonal of (XᵀX)⁻¹. The model is compared with y's mean."""
    n = len(y)
    freedom, left, total = n - rank, float(residuals @ residuals), n * y.var()
    exact = without_rounding(np.array(left / n), y) == 0
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = np.nan if freedom <= 0 else np.float64(0.0) if exact else left / freedom
        errors = np.sqrt(variance) * spreads
        t = estimates / errors if variance > 0 else np.full(len(estimates), np.nan)
        f = (total - left) / (rank - 1) / variance if rank > 1 and variance > 0 else np.nan
    return Summary(
        estimates,
        errors,
        t,
        2 * special.stdtr(freedom, -np.abs(t)),
        np.quantile(residuals, [0, 0.25, 0.5, 0.75, 1]) * (not exact),
        float(np.sqrt(variance)),
        freedom,
        r_squared(0.0 if exact else left / n, y),
        r_squared(float(variance) * (n - 1) / n, y),
        float(f),
        float(special.fdtrc(rank - 1, freedom, f)),
    )


def polynomial_summary(x: Floats, y: Floats, degree: int) -> Summary:
    """For `lm(y ~ poly(x, degree))`, whose columns are orthogonal and of length 1."""
    fits = fit_polynomials(x, y, degree)
    lengths = np.append(1.0, np.full(fits.determined, np.sqrt(len(x))))
    residuals = y - fits.predict(x)[:, -1]
    return summarise(fits.weights * lengths, lengths / np.sqrt(len(x)), residuals, y, len(lengths))
