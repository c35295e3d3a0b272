"""A formula written as a lecture would: numbers multiplied out and like terms collected.

Products of brackets are never expanded, so the work and the text grow no faster than the tree does.
"""

import math
import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ..notation import subscript, superscript
from .formula import MOST_CHARACTERS, Tree

CONSTANT, PARAMETER, BRACKET, FUNCTION, EXPONENTIAL = range(5)  # Factors come in this order.
CONSTANTS = {"π": math.pi, "e": math.e}


class Base(NamedTuple):
    """Something that a term holds a power of."""

    kind: int
    text: str
    inside: tuple[tuple[Factors, float], ...] = ()  # A bracket holds these terms.


Factors = tuple[tuple[Base, float], ...]  # each base, with its power
Terms = dict[Factors, float]  # each product, with the number in front of it


def written(tree: Tree) -> str | None:
    """The text, which `parse` can read. None if it is too long, or a number in it has no value."""
    try:
        text = _text(_terms(tree))
    except ArithmeticError, ValueError:
        return None
    return text if len(text) <= MOST_CHARACTERS else None


def _terms(tree: Tree) -> Terms:
    if not isinstance(tree, tuple):
        for name, value in CONSTANTS.items():
            if multiple := _fraction(tree / value):
                return _one(CONSTANT, name, float(multiple))
        return _sum({(): tree})
    if tree[0] == "theta":
        return _one(PARAMETER, f"θ{subscript(tree[1])}")
    name, u = tree[0], _terms(tree[1])
    if len(tree) == 2:
        text = f"{name.replace('sqrt', '√')}({_text(u)})"
        return {(): 1.0} if text == "log(e)" else _one(FUNCTION, text)
    v = _terms(tree[2])
    if name in "+-":
        return _sum(u, v if name == "+" else {factors: -number for factors, number in v.items()})
    if name == "*":
        return _product(u, v)
    if name == "/":
        # A fraction over a fraction reads better as several fractions side by side.
        stacked = any(power < 0 for factors in u for _, power in factors)
        parts = [dict([term]) for term in u.items()] if stacked else [u]
        return _sum(*(_product(part, _power(v, -1.0)) for part in parts))
    if set(v) <= {()}:
        return _power(u, v.get((), 0.0))
    return _one(EXPONENTIAL, f"{_base(u).text}^{_base(v).text}")


def _one(kind: int, text: str, number: float = 1.0) -> Terms:
    return {((Base(kind, text), 1.0),): number}


def _sum(*parts: Terms) -> Terms:
    total: Terms = {}
    for part in parts:
        for factors, number in part.items():
            before = total.get(factors, 0.0)
            total[factors] = (
                0.0 if math.isclose(before, -number, rel_tol=1e-14) else before + number
            )
    return {factors: number for factors, number in total.items() if number}


def _base(terms: Terms) -> Base:
    """The terms as one thing that can be raised to a power, in brackets if it needs them."""
    match list(terms.items()):
        case [(((base, 1.0),), 1.0)] if base.kind != EXPONENTIAL:
            return base
    text = _text(terms)
    if re.fullmatch("[0-9.]+", text):
        return Base(FUNCTION, text, tuple(terms.items()))
    return Base(BRACKET, f"({text})", tuple(terms.items()))


def _term(terms: Terms) -> tuple[Factors, float]:
    """Several terms become one, in brackets."""
    return (((_base(terms), 1.0),), 1.0) if len(terms) > 1 else next(iter(terms.items()), ((), 0.0))


def _collected(factors: Factors, number: float) -> Terms:
    powers: dict[Base, float] = {}
    for base, power in factors:
        powers[base] = round(powers.get(base, 0.0) + power, 14)
    left = tuple(sorted((base, power) for base, power in powers.items() if power))
    match left:
        case ((base, 1.0),) if base.inside and abs(number) <= 1:
            opened = {inner: number * each for inner, each in base.inside}
            if abs(number) == 1 or all(each.is_integer() for each in opened.values()):
                return _sum(opened)
    return _sum({left: number})


def _product(u: Terms, v: Terms) -> Terms:
    (first, a), (second, b) = _term(u), _term(v)
    return _collected(first + second, a * b)


def _power(u: Terms, exponent: float) -> Terms:
    # Only a whole power may go to each factor: (θ₀²)^0.5 is not θ₀.
    factors, number = _term(u) if exponent.is_integer() else (((_base(u), 1.0),), 1.0)
    return _collected(tuple((base, power * exponent) for base, power in factors), number**exponent)


def _fraction(number: float) -> Fraction | None:
    """The same number as a ratio of small whole numbers, if it is one."""
    ratio = Fraction(number).limit_denominator(100)
    exact = math.isclose(ratio, number, rel_tol=1e-14)
    return ratio if exact and abs(ratio.numerator) < 10_000 else None


def _number(number: float) -> str:
    digits, _, exponent = f"{number:.10g}".partition("e")
    return f"{digits}e{int(exponent)}".replace("-", "−") if exponent else digits


def _text(terms: Terms) -> str:
    signed = (f"{'−' if n < 0 else '+'} {_term_text(each, abs(n))}" for each, n in terms.items())
    text = " ".join(signed) or "+ 0"
    return text[2:] if text[0] == "+" else "−" + text[2:]


def _term_text(factors: Factors, number: float) -> str:
    above = [_power_text(base, power) for base, power in factors if power > 0]
    below = [_power_text(base, -power) for base, power in factors if power < 0]
    ratio = _fraction(number)
    if ratio and (below or 1000 % ratio.denominator):
        number = ratio.numerator
        below = [str(ratio.denominator)] * (ratio.denominator > 1) + below
    top = _joined([_number(number)] * (_number(number) != "1" or not above) + above)
    if len(below) > 1:
        return f"{top}/({_joined(below)})"
    return "/".join([top, *below])


def _power_text(base: Base, power: float) -> str:
    if power == 1:
        return base.text
    text = f"({base.text})" if base.kind == EXPONENTIAL else base.text
    whole = power.is_integer() and power < 1000
    return text + superscript(int(power)) if whole else f"{text}^{_number(power)}"


def _joined(parts: list[str]) -> str:
    """Factors side by side, with a dot only where two would run together."""
    text = parts[0]
    for before, part in pairwise(parts):
        after_number = re.fullmatch("[0-9.]+", before) and not part[0].isdigit()
        plain = part[0] in "θ(" and before[0] in "πθ(" and "^" not in before
        text += part if after_number or plain else f"·{part}"
    return text
