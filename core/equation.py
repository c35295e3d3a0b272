"""A fitted polynomial in writing, with enough digits that the writing gives the curve."""

import numpy as np
from numpy.polynomial.polynomial import polyval

from core.arrays import Floats
from core.notation import power_name, rounded, show, sum_of_terms
from core.polynomial import substitute

TOLERANCE = 1e-3  # of the curve's own spread: less than a pixel


def equation(in_z: Floats, mean: float, sd: float, x: Floats, names: tuple[str, str]) -> str:
    """Write the polynomial with coefficients `in_z` in z = (x − mean)/sd, for data at `x`.

    It is written in the data's own units where six digits suffice, and otherwise in z.
    """
    x_name, y_name = names
    grid = x[:: max(1, len(x) // 50)]
    grid = np.append(grid, [x.min(), x.max()])
    curve = polyval((grid - mean) / sd, in_z)
    allowed = TOLERANCE * (np.ptp(curve) or abs(curve[0]))

    def written(coefficients: Floats, at: Floats, name: str, most: int) -> str | None:
        for digits in range(4, most + 1):
            printed = [rounded(value, digits) for value in coefficients]
            if digits == 17 or np.abs(polyval(at, printed) - curve).max() <= allowed:
                terms = [power_name(name, power) for power in range(len(printed))]
                return f"{y_name} = {sum_of_terms(printed, terms, digits)}"
        return None

    with np.errstate(all="ignore"):  # powers of a timestamp overflow; they then fail the check
        symbol = x_name if len(in_z) <= 3 or len(x_name) <= 2 else "x"
        if text := written(substitute(in_z, -mean / sd, 1 / sd), grid, symbol, 6):
            return text if symbol == x_name else f"{text}, where x is {x_name}"
    # z is defined by the printed numbers, so the coefficients are converted to match them.
    spread = rounded(sd, 3)
    centre = round(mean, 2 - int(np.floor(np.log10(spread))))
    converted = substitute(in_z, (centre - mean) / sd, spread / sd)
    text = written(converted, (grid - centre) / spread, "z", 17)
    shift = f"{'+' if centre < 0 else '−'} {show(abs(centre), 15)}"
    return f"{text}, where z = ({x_name} {shift})/{show(spread)}"
