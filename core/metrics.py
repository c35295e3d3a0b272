"""Mean squared error and R². Differences that are only rounding count as zero."""

import numpy as np

from .arrays import Floats

ROUNDING = 1e-15  # of a number's size: the last two or three of its 53 bits
NEGLIGIBLE = 1e-6  # of the variance of y: an MSE whose residuals are smaller than a pixel


def is_constant(y: Floats) -> bool:
    """Whether the values differ by rounding at most, as 0.1 + 0.2 and 0.3 do."""
    return bool(np.ptp(y) <= 2 * ROUNDING * np.abs(y).max())


def about_mean(y: Floats) -> tuple[float, Floats]:
    """The mean and the deviations from it. A constant y leaves no rounding for a model to fit."""
    if is_constant(y):
        return float(y[0]), np.zeros(len(y))
    return float(y.mean()), y - y.mean()


def r_squared(mse: float, y: Floats) -> float:
    """1 − MSE/var(y), for the rows that the MSE was measured on. NaN where y is constant."""
    if is_constant(y):
        return np.nan
    found = 1 - float(mse) / float(y.var())
    return 0.0 if abs(found) < 1e-12 else found


def mean_square(residuals: Floats, y: Floats) -> Floats:
    """The mean along the first axis. It is 0 if it is only rounding, and ∞ if it overflows."""
    with np.errstate(over="ignore", invalid="ignore"):
        mse = np.einsum("i...,i...->...", residuals, residuals) / len(residuals)
    return without_rounding(np.where(np.isnan(mse), np.inf, mse), y)


def without_rounding(mse: Floats, y: Floats) -> Floats:
    """Zero where the residuals are under 10⁻¹¹ of y's spread (of its size, if it has no spread)."""
    spread = y[0] ** 2 if is_constant(y) else y.var()
    return np.where(mse <= 1e-22 * spread + (ROUNDING * y[0]) ** 2, 0.0, mse)
