"""Each setting is declared once. Its control, its validation and its place in the link follow."""

import math
import re
from dataclasses import KW_ONLY, dataclass
from types import ModuleType
from typing import Any

from core.errors import InputError
from core.notation import exact, format_number

Options = tuple[tuple[str, ...], ...]  # (value, label) or (value, label, group)


@dataclass(frozen=True)
class Setting[T]:
    name: str  # its key in the link
    label: str
    default: T
    _: KW_ONLY
    help: str = ""
    widget: str = "text"
    shared: bool = False  # It keeps its value from page to page.
    reset_by: tuple[str, ...] = ()  # It returns to its default when one of these changes.
    holds: tuple[str, ...] = ()  # Changing it writes these into the link, at the values now shown.
    part_of: str = ""  # Locking or hiding the setting of this name locks this one too.
    quiet: bool = False  # Changing it makes no entry in the browser's history.
    volatile: bool = False  # While it is set, replies can change, so none is kept or asked ahead.

    def parse(self, text: str) -> T:
        """The value that `text` stands for. An InputError completes "… is not usable: "."""
        raise NotImplementedError

    def text(self, value: T) -> str:
        return str(value)


class TooLarge(InputError):
    """A count past its limit, which is capped there instead of being thrown away."""

    def __init__(self, limit: int) -> None:
        super().__init__(f"the most is {limit:,}")
        self.limit = limit


def parse_number(text: str) -> float:
    """A number as people type it: 0.05, 1e-3, −2, 20,000, or 0,05 with a decimal comma."""
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        raise InputError("it is not a number") from None
    if not math.isfinite(number):
        raise InputError("it is not a finite number")
    return number


@dataclass(frozen=True, kw_only=True)
class Integer(Setting[int]):
    low: int
    high: int
    widget: str = "slider"
    log: bool = False
    whole: bool = True

    def parse(self, text: str) -> int:
        number = parse_number(text)
        if number != round(number) or number < self.low:
            raise InputError(f"it must be a whole number from {self.low:,} to {self.high:,}")
        if number > self.high:
            raise TooLarge(self.high)
        return round(number)


@dataclass(frozen=True, kw_only=True)
class Number(Setting[float]):
    low: float
    high: float
    widget: str = "slider"
    log: bool = False
    step: float = 0.01  # of the slider; on a log slider, in powers of ten
    span: tuple[float, float] | None = None  # the slider's range, if narrower than low to high
    mark: tuple[float, str] | None = None  # a value to point out on the slider

    def parse(self, text: str) -> float:
        if re.fullmatch(r"\s*[1-9],\d{3}\s*", text):
            raise InputError("its comma could mark decimals or thousands; write a point, or none")
        number = parse_number(text)
        if not self.low <= number <= self.high:
            raise InputError(
                f"it must be from {format_number(self.low)} to {format_number(self.high)}"
            )
        return number

    def text(self, value: float) -> str:
        return exact(value)


@dataclass(frozen=True, kw_only=True)
class Numbers(Setting[tuple[float, ...]]):
    length: int
    largest: float = 1e40

    def parse(self, text: str) -> tuple[float, ...]:
        parts = re.split(
            r"\s*[,;]\s*|\s+", text.strip().strip("()[]").strip(), maxsplit=self.length
        )
        if len(parts) != self.length:
            several = f"{self.length} numbers, with commas between them"
            raise InputError(f"it needs {several if self.length > 1 else 'one number'}")
        numbers = tuple(map(parse_number, parts))
        if max(map(abs, numbers)) > self.largest:
            raise InputError(f"no number in it may be larger than {format_number(self.largest)}")
        return numbers

    def text(self, value: tuple[float, ...]) -> str:
        return ", ".join(map(exact, value))


@dataclass(frozen=True, kw_only=True)
class Choice(Setting[str]):
    options: Options = ()
    widget: str = "select"  # or "segments"

    def parse(self, text: str) -> str:
        return _one_of(text, self.options)


@dataclass(frozen=True, kw_only=True)
class Choices(Setting[tuple[str, ...]]):
    options: Options = ()
    widget: str = "checks"
    least: int = 1

    def parse(self, text: str) -> tuple[str, ...]:
        chosen = {_one_of(part, self.options) for part in text.split(",") if part}
        if len(chosen) < self.least:
            raise InputError("at least one must be chosen")
        return tuple(option[0] for option in self.options if option[0] in chosen)

    def text(self, value: tuple[str, ...]) -> str:
        return ",".join(value)


def _one_of(text: str, options: Options) -> str:
    names = [option[0] for option in options]
    if text not in names:
        more = ", …" if len(names) > 12 else ""
        raise InputError(f"the choices are {', '.join(names[:12])}{more}")
    return text


@dataclass(frozen=True, kw_only=True)
class Switch(Setting[bool]):
    widget: str = "switch"

    def parse(self, text: str) -> bool:
        return _one_of(text, (("1",), ("0",))) == "1"

    def text(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, kw_only=True)
class Text(Setting[str]):
    longest: int = 200

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError(f"it is longer than {self.longest:,} characters")
        return text


def options(*names: str, **labelled: str) -> Options:
    """Options labelled with their own names, or as given."""
    return (*((name, name) for name in names), *labelled.items())


def declared_in(*modules: ModuleType) -> tuple[Setting[Any], ...]:
    """Every setting that these modules declare."""
    found = (value for module in modules for value in vars(module).values())
    return tuple({item.name: item for item in found if isinstance(item, Setting)}.values())
