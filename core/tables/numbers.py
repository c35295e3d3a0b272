"""Numbers as people write them: 1,234.5   1.234,5   $(12.00)   45 %   1e-3."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .cells import Group

OTHER_MARK = {".": ",", ",": "."}
EXACT_DIGITS = 15  # a float holds every whole number this long
_CURRENCY = r"(?:[A-Z]{1,2})?\$|[€£¥₹₩₽₺₪฿₫₱₦]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|Rs\.?|kr\.?|zł|Kč"
MEASURE = r"[%‰]|°[CF]?|[kcmμn]?[mg]|m[lLs]|k?Wh?|km/h|m/s|mph|lbs?|oz|ft|min|sec|[hk]Pa|[KMG]B"
_NUMBER = re.compile(
    rf"(?P<before>[-+( ]*(?P<prefix>{_CURRENCY}|%)?[-+( ]*)"
    r"(?P<body>[.,]?9(?:[9.,' ]*9)?\.?)(?:[eE](?P<sign>[-+]?)(?P<power>9{1,3}))?"
    rf"(?P<after>[ )]*(?P<suffix>{_CURRENCY}|{MEASURE})?[ )]*-?)"
)
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) *- *|- *({_CURRENCY})")
_BODY = {
    mark: re.compile(
        rf"(?:9*|9{{1,3}}(?:[{other}' ]999)+|9{{1,2}}(?:,99)+{'' if mark == '.' else '(?!)'},999)"
        rf"(?:[{mark}](9*))?"
    )
    for mark, other in OTHER_MARK.items()
}


@dataclass(frozen=True)
class NumberForm:
    """How to read every cell of one shape."""

    decimals: dict[str, int]  # digits after the mark, for each decimal mark that makes sense
    digits: int
    negative: bool = False
    power_sign: int = 0  # 0 without an exponent
    unit: str = ""
    grouped: bool = False  # has something other than digits and one mark

    @property
    def ambiguous(self) -> bool:
        return len(set(self.decimals.values())) > 1


@lru_cache(maxsize=4096)
def number_form(shape: str) -> NumberForm | None:
    if zero := _ACCOUNTING_ZERO.fullmatch(shape):
        return NumberForm({".": 0, ",": 0}, 0, unit=zero[1] or zero[2])
    if not (match := _NUMBER.fullmatch(shape)):
        return None
    around, body = match["before"] + match["after"], match["body"]
    brackets, signs = around.count("("), around.count("-") + around.count("+")
    if brackets != around.count(")") or brackets + signs > 1:
        return None
    fits = {mark: pattern.fullmatch(body) for mark, pattern in _BODY.items()}
    decimals = {mark: len(fit[1] or "") for mark, fit in fits.items() if fit}
    if match["power"] and len(set(decimals.values())) > 1:
        decimals = {mark: places for mark, places in decimals.items() if places}
    if not decimals:
        return None
    return NumberForm(
        decimals,
        digits=body.count("9"),
        negative=bool(brackets) or "-" in around,
        power_sign=0 if not match["power"] else -1 if match["sign"] == "-" else 1,
        unit=(match["prefix"] or "") + (match["suffix"] or ""),
        grouped=len(body.replace("9", "")) > 1 or " " in body or "'" in body,
    )


def proven_marks(groups: Iterable[Group]) -> set[str]:
    """The decimal marks that some cell cannot do without: 2,5 or 0,125, but not 1,250."""
    marks: set[str] = set()
    for group in groups:
        form = number_form(group.shape)
        if form and len(form.decimals) == 1:
            marks.update(form.decimals)
        elif form and form.ambiguous and not group.digits[0].all():
            marks.update(mark for mark, places in form.decimals.items() if places)
    return marks


def looks_like_codes(groups: Iterable[Group]) -> bool:
    """Whole numbers such as 02134, or too long for a float, name things and measure nothing."""
    numbers = [group for group in groups if number_form(group.shape)]
    return all(not group.shape.strip("9") for group in numbers) and any(
        len(group.digits) > EXACT_DIGITS or (len(group.digits) > 2 and not group.digits[0].all())
        for group in numbers
    )


def read_numbers(group: Group, form: NumberForm, mark: str) -> np.ndarray:
    power: int | np.ndarray = -form.decimals[mark]
    if form.power_sign:
        power = power + form.power_sign * group.integer(form.digits, len(group.digits))
    if form.digits <= EXACT_DIGITS and not form.power_sign:
        values = group.integer(0, form.digits) / 10.0**-power  # exact parts, so one rounding
    else:
        text = np.ascontiguousarray(group.digits[: form.digits].T + ord("0"))
        whole = text.view(f"S{form.digits}").ravel()
        with np.errstate(over="ignore"):
            values = (whole + np.bytes_(b"e") + np.asarray(power).astype("S")).astype(float)
    return 0.0 - values if form.negative else values
