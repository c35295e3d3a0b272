"""What a lesson says about computed values: quoting them, and checking claims on them."""

import math
import operator
import re
from collections.abc import Callable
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
    "==": operator.eq,
    "!=": operator.ne,
    "~": lambda a, b: math.isclose(a, b, rel_tol=1e-3, abs_tol=1e-9),
}
CLAIM = re.compile(rf"({_SIDE}) ({'|'.join(_COMPARISONS)}) ({_SIDE})")


def _look_up(name: str, facts: Facts) -> Any:
    base, _, index = name.rstrip("]").partition("[")
    try:
        return facts[base][int(index)] if index else facts[base]
    except (KeyError, IndexError, TypeError):
        known = ", ".join(sorted(key for key in facts if "." not in key))
        raise InputError(f"“{name}” is not computed in this view, which has {known}") from None


def _written(value: Any) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_written, value))})"
    return (
        "none"
        if value is None
        else value
        if isinstance(value, str)
        else format_number(float(value))
    )


def filled(text: str, facts: Facts) -> str:
    """The text with each {name} replaced by its value, and each {root name} by its square root."""

    def quote(match: re.Match[str]) -> str:
        value = _look_up(match[2], facts)
        return _written(abs(value) ** 0.5 if match[1] and isinstance(value, float) else value)

    return re.sub(rf"\{{(root )?({_NAME})\}}", quote, text)


def holds(claim: str, facts: Facts) -> bool:
    def value(side: str) -> Any:
        if side.startswith("'"):
            return side.strip("'")
        factor, _, name = side.rpartition(" * ")
        found = float(name) if re.fullmatch(_NUMBER, name) else _look_up(name, facts)
        return float(factor) * found if factor else found

    match = CLAIM.fullmatch(claim)
    try:
        return bool(match and _COMPARISONS[match[2]](value(match[1]), value(match[3])))
    except TypeError:
        return False
