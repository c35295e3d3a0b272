"""Dates as people write them: 2024-03-01T09:30Z   1/3/2024 9:30 pm   1 March 2024   Mar 2024."""

import re
from functools import lru_cache

import numpy as np

from .cells import Group

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:n]: month for month, name in enumerate(_NAMES.split(), 1) for n in (3, 4, 9)}
_NAME, _YEAR, _DAY = r"(?P<name>[a-z]{3,9})\.?", r"(?P<year>9999|99)", r"(?P<day>99?)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:(?:t|,? +)(?P<hour>99?)[:.](?P<minute>99)"
    r"(?:[:.](?P<second>99)(?:[.,](?P<fraction>9{1,9}))?)? ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?:(?P<zone>[-+])(?P<zone_hour>99?):?(?P<zone_minute>99)?)?)?"
)
_FORMS = [
    re.compile(_WEEKDAY + date + _TIME)
    for date in (
        rf"(?P<year>9999)(?P<gap>[-/.])(?P<month>99?)(?P=gap){_DAY}",
        rf"(?P<former>99?)(?P<gap>[-/])(?P<latter>99?)(?P=gap){_YEAR}",
        # Version numbers such as 1.2.10 are not dates.
        rf"(?=99\.99|.*\.9999)(?P<former>99?)(?P<gap>\.) ?(?P<latter>99?)\. ?{_YEAR}",
        rf"{_DAY}(?:st|nd|rd|th|\.)?[-/ ]?{_NAME},?[-/ ]?{_YEAR}",
        rf"{_NAME}[-/ ]{_DAY}(?:st|nd|rd|th)?(?:, ?|[-/ ]){_YEAR}",
        rf"(?P<year>9999)[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
        rf"{_NAME}[-/ ](?P<year>9999)",
        r"(?P<year>9999)[-/m](?P<month>99)",
        r"(?P<month>99?)[-/](?P<year>9999)",
        r"(?P<year>9999)[- ]?q(?P<quarter>9)",
        r"q(?P<quarter>9)[- ](?P<year>9999)",
    )
]
# These could be something else, so they are dates only when the user says so.
_ON_REQUEST = [
    re.compile(r"(?P<year>9999)(?:(?P<month>99)(?P<day>99)?)?"),
    re.compile(rf"{_NAME}[-/ ](?P<year>99)"),
    re.compile(r"(?P<serial>99999)(?:[.,](?P<part>9{1,12})9*)?"),  # Excel's count of days
]


@lru_cache(maxsize=4096)
def date_form(shape: str, requested: bool = False) -> re.Match[str] | None:
    for pattern in _FORMS + _ON_REQUEST if requested else _FORMS:
        match = pattern.fullmatch(shape.lower())
        if match and (match.groupdict().get("name") or "may") in _MONTHS:
            return match
    return None


def are_seasons(groups: list[Group]) -> bool:
    """2009-10, 2010-11, 2011-12: each second part is the following year, not a month."""
    return sum(len(group.rows) for group in groups) > 1 and all(
        re.fullmatch("9999[-/]99", group.shape)
        and ((group.integer(0, 4) + 1) % 100 == group.integer(4, 6)).all()
        for group in groups
    )


def read_dates(group: Group, form: re.Match[str], order: str) -> np.ndarray:
    """Microsecond dates in UTC, with NaT for a day or time that does not exist.

    `order` is "dmy", "mdy" or "ymd", for the forms that do not show it.
    """
    parts = {name: text for name, text in form.groupdict().items() if text}

    def field(name: str, default: int = 0) -> np.ndarray:
        if name not in parts:
            return np.array(default)
        start = form.string.count("9", 0, form.start(name))
        return group.integer(start, start + len(parts[name]))

    if "serial" in parts:
        count = field("serial") + field("part") / 10 ** len(parts.get("part", ""))
        return np.datetime64("1899-12-30", "us") + np.rint(count * 86400).astype("m8[s]")
    year, day, month = field("year"), field("day", 1), field("month", 1)
    if "former" in parts and order == "ymd":
        year, month, day = field("former"), field("latter"), year
    elif "former" in parts:
        day, month = (field("former"), field("latter"))[:: 1 if order == "dmy" else -1]
    elif "name" in parts:
        month = np.array(_MONTHS[parts["name"]])
    elif "quarter" in parts:
        month = 3 * field("quarter") - 2
    if len(parts["year"]) == 2:
        year = year + np.where(year < 69, 2000, 1900)
    hour, minute, second = field("hour"), field("minute"), field("second")
    valid = (month >= 1) & (month <= 12) & (hour <= 24) & (minute < 60) & (second <= 60)
    if "half" in parts:
        hour = hour % 12 + 12 * (parts["half"] == "pm")
    offset = 60 * field("zone_hour") + field("zone_minute")
    minute = minute + (offset if parts.get("zone") == "-" else -offset)

    # Converting months to days is slow, so it is done once for each month in the range.
    months = 12 * (year - 1970) + month - 1
    firsts = np.arange(months.min(), months.max() + 2).astype("M8[M]").astype("M8[D]").view("i8")
    months = months - months.min()
    days = firsts[months] + day - 1
    valid = valid & (year >= 1000) & (day >= 1) & (days < firsts[months + 1])
    ticks = (((days * 24 + hour) * 60 + minute) * 60 + second) * 10**6
    if "fraction" in parts:
        ticks = ticks + field("fraction").astype(np.int64) * 10**6 // 10 ** len(parts["fraction"])
    return np.where(valid, ticks.view("M8[us]"), np.datetime64("NaT", "us"))
