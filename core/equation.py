"""A fitted model in writing, with enough digits that the writing gives the curve."""

import numpy as np
from numpy.polynomial.polynomial import polyval

from core.arrays import Floats
from core.notation import power_name, rounded, show, subscript, sum_of_terms
from core.polynomial import substitute
from core.regression import Regression

TOLERANCE = 1e-3  # of the curve's own spread: less than a pixel
USUAL_DIGITS, ALL_DIGITS = 6, 17


def written_sum(
    coefficients: Floats, columns: Floats, names: list[str], curve: Floats, most: int
) -> str | None:
    """The sum with the fewest digits, up to `most`, with which `columns` give `curve`."""
    spread = np.ptp(curve) or abs(curve[0])
    felt = np.abs(coefficients) * np.abs(columns).max(axis=0) > 1e-11 * spread  # not rounding alone
    for digits in range(4, most + 1):
        printed = np.array([rounded(value, digits) for value in coefficients[felt]])
        if (
            np.abs(columns[:, felt] @ printed - curve).max() <= TOLERANCE * spread
            or digits == ALL_DIGITS
        ):
            kept = [name for name, used in zip(names, felt, strict=True) if used]
            return sum_of_terms(printed.tolist(), kept, digits) if kept else "0"
    return None


def written_z(name: str, mean: float, sd: float) -> tuple[float, float, str]:
    """A centre and a spread short enough to print, and the standardised x that they define."""
    spread = rounded(sd, 6)
    centre = round(mean, 5 - int(np.floor(np.log10(spread))))
    return (
        centre,
        spread,
        f"({name} {'+' if centre < 0 else '−'} {show(abs(centre), 15)})/{show(spread, 6)}",
    )


def equation(
    in_z: Floats, mean: float, sd: float, x: Floats, names: tuple[str, str], always_z: bool = False
) -> str:
    """Write the polynomial with coefficients `in_z` in z = (x − mean)/sd, for data at `x`.

    It is written in the data's own units where six digits suffice, and otherwise in z.
    """
    x_name, y_name = names
    grid = np.append(x[:: max(1, len(x) // 50)], [x.min(), x.max()])
    curve = polyval((grid - mean) / sd, in_z)

    def written(coefficients: Floats, at: Floats, symbol: str, most: int) -> str | None:
        terms = [power_name(symbol, power) for power in range(len(in_z))]
        return written_sum(
            coefficients, np.vander(at, len(in_z), increasing=True), terms, curve, most
        )

    with np.errstate(all="ignore"):  # powers of a timestamp overflow; they then fail the check
        symbol = x_name if len(in_z) <= 3 or len(x_name) <= 2 else "x"
        text = not always_z and written(
            substitute(in_z, -mean / sd, 1 / sd), grid, symbol, USUAL_DIGITS
        )
    if text:
        return f"{y_name} = {text}" + ("" if symbol == x_name else f", where x is {x_name}")
    centre, spread, z = written_z(x_name, mean, sd)
    return f"{y_name} = {written(in_z, (grid - centre) / spread, 'z', ALL_DIGITS)}, where z = {z}"


def model_equation(fit: Regression) -> str:
    """The same for a model of several terms: runs of powers are written in z where they must be."""
    design, working = fit.design, fit.working
    some = slice(None, None, max(1, len(design.train) // 300))
    columns, curve = design.matrix_of(design.train[some]), fit.fitted[some]
    names, coefficients, where = list(design.names), fit.summary.estimates, []
    text = written_sum(coefficients, columns, names, curve, USUAL_DIGITS)
    if not text and working.ones.any():
        coefficients = fit.weights.copy()
        for number, (first, basis) in enumerate(working.bases.items(), start=1):
            run, symbol = (
                slice(first, first + basis.degree),
                "z" + subscript(number) * (len(working.bases) > 1),
            )
            in_z = basis.powers()[:, 1:] @ fit.weights[run]
            coefficients[run] = in_z[1:]
            coefficients += in_z[0] * working.ones
            centre, spread, z = written_z(names[first], basis.mean, basis.sd)
            columns[:, run] = np.vander(
                (columns[:, first] - centre) / spread, len(in_z), increasing=True
            )[:, 1:]
            names[run] = [power_name(symbol, power) for power in range(1, len(in_z))]
            where.append(f"{symbol} = {z}")
    text = text or written_sum(coefficients, columns, names, curve, ALL_DIGITS)
    return f"{design.model.target_title} ≈ {text}" + (
        f", where {' and '.join(where)}" if where else ""
    )
