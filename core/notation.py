"""Numbers and symbols as a lecture writes them."""

import math

import numpy as np

from .arrays import Floats

SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
PLAIN = (1e-4, 1e9)  # Sizes outside this range are written with a power of ten.


def format_number(value: float, digits: int = 4) -> str:
    """`value` to this many significant digits; whole digits are never rounded away."""
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    size = abs(value)
    if size == 0:
        return "0"
    if not PLAIN[0] <= size < PLAIN[1]:
        mantissa, exponent = f"{size:.{digits - 1}e}".split("e")
        text = f"{float(mantissa):.{digits}g}×10{superscript(int(exponent))}"
    elif size >= 10 ** (digits - 1):
        text = f"{size:,.0f}"
    else:
        text = f"{float(f'{size:.{digits}g}'):,.{digits}g}"
    return "−" + text if value < 0 else text


def last_place(sizes: Floats, digits: int = 4) -> Floats:
    """For positive numbers, the power of ten of the last digit that `format_number` writes."""
    place = np.floor(np.log10(sizes)) - (digits - 1)
    return np.where(sizes < PLAIN[1], np.minimum(place, 0), place)


def exact(value: float) -> str:
    """Every digit, as in a link or a label: reading it gives the same number back."""
    return repr(float(value)).removesuffix(".0")


def rounded(value: float, digits: int) -> float:
    """The nearest number with this many significant digits."""
    return float(f"{value:.{digits}g}")


def percent(share: float) -> str:
    return f"{format_number(100 * share, 2)}%"


def count(number: int, noun: str) -> str:
    """For example "1 row" or "21,613 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def superscript(number: int) -> str:
    return str(number).translate(SUPERSCRIPTS)


def subscript(number: int) -> str:
    return str(number).translate(SUBSCRIPTS)


def power_name(name: str, power: int) -> str:
    """For example "1", "x" or "x³"."""
    return "1" if power == 0 else name if power == 1 else name + superscript(power)


def column_title(name: str) -> str:
    """The constant column is "1" in a formula, and "intercept" where it stands alone."""
    return "intercept" if name == "1" else name


def sum_of_terms(coefficients: list[float], names: list[str], digits: int = 4) -> str:
    """For example "0.92 + 0.105·total_bill". The name "1" marks the constant."""
    terms = [
        ("− " if value < 0 else "+ ")
        + format_number(abs(value), digits)
        + ("" if name == "1" else f"·{name}")
        for value, name in zip(coefficients, names, strict=True)
    ]
    text = " ".join(terms)
    return text[2:] if text.startswith("+") else "−" + text[2:]
