"""What dependent columns mean for a fit: other coefficients give the same predictions."""

import numpy as np

from ..arrays import Floats
from .regression import Regression


def another_solution(fit: Regression) -> Floats:
    """Other coefficients with the same predictions: the fit's, moved along every dependence."""
    estimates = fit.summary.estimates
    stride = 10.0 ** np.ceil(np.log10(np.abs(estimates[fit.dependent]).max() or 1.0))
    return estimates + stride * (
        fit.dependences / np.abs(fit.dependences).max(axis=1, keepdims=True)
    ).sum(axis=0)


def training_gap(fit: Regression) -> float:
    """The most that the two solutions' predictions differ on a training row. It is rounding."""
    shift = another_solution(fit) - fit.summary.estimates
    return float(np.abs(fit.design.matrix_of(fit.design.train) @ shift).max())


def differ_on_test_rows(fit: Regression) -> bool:
    """Whether some test row breaks a dependence, so that the two solutions predict differently."""
    shift = another_solution(fit) - fit.summary.estimates
    tested = fit.design.matrix_of(fit.design.test)
    return bool((np.abs(tested @ shift) > 1e-6 * (np.abs(tested) @ np.abs(shift))).any())


def digits_needed(matrix: Floats, dependence: Floats, columns: list[int]) -> int:
    """The digits with which to write the first of these columns as a sum of the others.

    Terms may nearly cancel, so the larger they are than their sum, the more digits they need.
    """
    sizes = np.abs(matrix[:, columns] * dependence[columns]).max(axis=0)
    return min(17, 4 + int(np.log10(sizes.max() / sizes[0]))) if sizes[0] else 4
