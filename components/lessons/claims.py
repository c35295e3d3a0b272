"""What a lesson says about computed values: quoting them, and checking claims on them."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from numbers import Real
from typing import Any

from core.errors import InputError
from core.notation import format_number

Facts = dict[str, Any]

_NAME = r"[a-z][\w.]*(?:\[\d+\])?"
_NUMBER = r"-?\d+(?:\.\d+)?(?:e-?\d+)?"
_SIDE = rf"(?:{_NUMBER} \* )?(?:{_NAME}|{_NUMBER}|'[^']*')"
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "~": lambda a, b: math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-9),
}
_CLAIM = re.compile(rf"({_SIDE}) ({'|'.join(_COMPARISONS)}) ({_SIDE})")
VALUE = re.compile(rf"(root )?({_NAME})")
BRACES = re.compile(r"\{[^{}]*\}?")


def suggestion(name: str, known: Iterable[str]) -> str:
    """Words to follow the message that `name` is unknown, if it looks like a misspelling."""
    close = get_close_matches(name.lower(), list(known), n=1, cutoff=0.7)
    return f" (did you mean “{close[0]}”?)" if close else ""


def _look_up(name: str, facts: Facts) -> Any:
    base, _, index = name.rstrip("]").partition("[")
    if base not in facts:
        known = ", ".join(sorted(key for key in facts if not key.startswith("before.")))
        raise InputError(
            f"“{name}” is not computed in this view{suggestion(base, facts)}, which has {known}"
        )
    if not index or facts[base] is None:
        return facts[base]
    if not isinstance(facts[base], tuple | list) or int(index) >= len(facts[base]):
        raise InputError(f"“{base}” has no entry {index}; a list's entries are counted from 0")
    return facts[base][int(index)]


def _is_missing(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_missing, value))
    return value is None or (isinstance(value, Real) and math.isnan(value))


def value_of(quoted: str, facts: Facts) -> Any:
    """The value that a text such as "train" or "root train" stands for."""
    name = quoted.removeprefix("root ")
    value = _look_up(name, facts)
    if _is_missing(value):
        raise InputError(f"“{name}” has no value in this view")
    if name == quoted:
        return value
    if not isinstance(value, Real):
        raise InputError(f"“{name}” is not a number, so it has no root")
    return math.sqrt(abs(float(value)))


def number_of(quoted: str, facts: Facts) -> float:
    value = value_of(quoted, facts)
    if not (isinstance(value, Real) and math.isfinite(value)):
        raise InputError(f"“{quoted}” is {written(value)}, which is not one finite number")
    return float(value)


def written(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"({', '.join(map(written, value))})"
    if value is None:
        return "missing"
    return value if isinstance(value, str) else format_number(float(value))


def filled(text: str, facts: Facts, strict: bool = True) -> str:
    """The text with each {name} replaced by its value. Other braces, as in {0, 1}, stay.

    Format 1 is not `strict`: a misquoted name stays too, and a missing value is written "none".
    """

    def quote(match: re.Match[str]) -> str:
        braces = match[0]
        if braces.endswith("}") and (named := VALUE.fullmatch(braces[1:-1])):
            if not strict and _is_missing(_look_up(named[2], facts)):
                return "none"
            return written(value_of(named[0], facts))
        word = re.match(r"\{\s*(?:root\W+)?([a-z][\w.]*)", braces, re.IGNORECASE)
        is_set = braces.endswith("}") and "," in braces.partition(":")[0]
        if strict and word and not is_set and (":" in braces or suggestion(word[1], facts)):
            raise InputError(
                f"“{braces[:30]}” does not quote a value{suggestion(word[1], facts)}; "
                "put only its name between the braces, in lower case"
            )
        return braces

    return BRACES.sub(quote, text)


def parts_of(claim: str) -> tuple[str, str, str]:
    match = _CLAIM.fullmatch(claim)
    if not match:
        raise InputError(f"the claim “{claim}” is not a comparison, such as “loss1 < 2 * lowest”")
    return match[1], match[2], match[3]


def compared(claim: str, facts: Facts) -> dict[str, Any]:
    """The computed values that a claim names."""
    names = (side.rpartition(" * ")[2] for side in parts_of(claim)[::2])
    return {name: _look_up(name, facts) for name in names if re.fullmatch(_NAME, name)}


def holds(claim: str, facts: Facts) -> bool:
    named = compared(claim, facts)

    def value(side: str) -> Any:
        if side.startswith("'"):
            return side.strip("'")
        factor, _, name = side.rpartition(" * ")
        found = named[name] if name in named else float(name)
        return float(factor) * found if factor else found

    left, comparison, right = parts_of(claim)
    try:
        return bool(_COMPARISONS[comparison](value(left), value(right)))
    except TypeError, ValueError:
        return False
