"""The equation of a fitted polynomial."""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, spaced
from ..data.splits import Sample
from ..equations import ATTEMPTS, ROWS_CHECKED, Equation, Tolerance, standardised, unused_letter
from ..notation import power_name
from .fits import substitute


@np.errstate(all="ignore")  # powers of a timestamp overflow; they then fail the check
def polynomial_equation(
    sample: Sample,
    predict: Callable[[Floats], Floats],
    in_z: Floats,
    mean: float,
    sd: float,
    always_z: bool = False,
) -> Equation | None:
    """Write the curve `predict`, whose coefficients in powers of z = (x − mean)/sd are `in_z`.

    It is written in the data's own units where six digits suffice, and otherwise in whichever of
    x and z needs fewer. None means that no such writing gives the curve.
    """
    x_name, y_name = sample.names
    x, every = sample.x, np.append(sample.x, sample.x_test)
    rows = np.append(spaced(0, len(x) - 1, ROWS_CHECKED), [x.argmin(), x.argmax()])
    at = np.concatenate(
        [x[rows], sample.x_test[:ROWS_CHECKED], np.linspace(every.min(), every.max(), 41)]
    )
    curve = predict(at)
    tolerance = Tolerance.of(sample.y[rows], curve[: len(rows)], curve[len(rows) :])

    def written(coefficients: Floats, values: Floats, symbol: str, digits: int) -> str | None:
        names = [power_name(symbol, power) for power in range(len(in_z))]
        columns = np.vander(values, len(in_z), increasing=True)
        return tolerance.written(coefficients, columns, names, digits)

    short = x_name.isidentifier() and (len(in_z) <= 3 or len(x_name) <= 2)
    symbol, z = (
        x_name if short else unused_letter("xuv", sample.names),
        unused_letter("zwt", sample.names),
    )
    in_x = substitute(in_z, -mean / sd, 1 / sd)
    for digits, scaled in ATTEMPTS:
        if scaled:
            values, meaning = standardised(x_name, at, mean, sd, digits)
            if text := written(in_z, values, z, digits):
                return Equation(f"{y_name} = {text}", (f"{z} = {meaning}",) if "·" in text else ())
        elif not always_z and (text := written(in_x, at, symbol, digits)):
            alias = (symbol, x_name) if not short and "·" in text else None
            return Equation(f"{y_name} = {text}", alias=alias)
    return None
