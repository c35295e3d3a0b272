"""What stands in for an equation that no printed digits would reproduce."""

from collections.abc import Iterable

from core.arrays import Floats
from core.notation import format_number
from core.polynomial.equation import MOST_DIGITS

UNWRITABLE = f"Written out, even with {MOST_DIGITS} digits, the equation would not give this fit."


def coefficients_instead(columns: str, names: Iterable[str], coefficients: Floats) -> str:
    listed = "; ".join(
        f"{name}: {format_number(value)}" for name, value in zip(names, coefficients, strict=True)
    )
    return f"{UNWRITABLE} Its coefficients on {columns} are {listed}."
