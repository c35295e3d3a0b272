"""Equations as the pages print them, and the words for one that cannot be written out."""

from collections.abc import Callable, Iterable

from core.arrays import Floats
from core.data.splits import Sample
from core.equations import MOST_DIGITS, Equation
from core.notation import format_number
from core.polynomial.equation import polynomial_equation

UNWRITABLE = f"Written out, even with {MOST_DIGITS} digits, the equation would not give this fit."


def equation_text(found: Equation | None) -> str | None:
    if found is None:
        return None
    symbols = [" is ".join(found.alias)] if found.alias else found.definitions
    return found.formula + (f", where {' and '.join(symbols)}" if symbols else "")


def equation(
    sample: Sample,
    predict: Callable[[Floats], Floats],
    in_z: Floats,
    mean: float,
    sd: float,
    always_z: bool = False,
) -> str | None:
    """The text of `polynomial_equation`."""
    return equation_text(polynomial_equation(sample, predict, in_z, mean, sd, always_z))


def coefficients_instead(columns: str, names: Iterable[str], coefficients: Floats) -> str:
    listed = "; ".join(
        f"{name}: {format_number(value)}" for name, value in zip(names, coefficients, strict=True)
    )
    return f"{UNWRITABLE} Its coefficients on {columns} are {listed}."
