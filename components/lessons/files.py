"""Lesson files: reading and checking them. docs/lessons.md describes the format."""

import logging
import os
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from components.framework.values import VERSION_KEY
from components.framework.widgets import names_in
from components.lessons.claims import CLAIM
from components.pages.catalogue import PAGES
from components.pages.shell_settings import CLOSE_LESSONS, FOCUS, HIDE, LOCK, ONLY, PRESENT
from core.errors import InputError

FORMAT = 1
BUILT_IN = Path(__file__).parents[2] / "lessons"
FOLDER_VARIABLE = "DESCENT_LAB_LESSONS"


@dataclass(frozen=True)
class LessonStep:
    page: str
    settings: dict[str, str]  # the settings that the step opens with
    after: dict[str, str]  # the settings that its explanation is about
    ask: str
    choices: list[str]
    answer: int  # counted from 1
    task: str
    explain: str
    claims: list[str]
    plot: str  # the card that a phone shows with the question, or "" for the page's first


@dataclass(frozen=True)
class Lesson:
    file: str
    title: str
    summary: str
    steps: list[LessonStep]


def _field(table: dict[str, Any], name: str, kind: type, default: Any = None) -> Any:
    value: Any = table.pop(name, default)
    texts = not isinstance(value, list) or all(isinstance(item, str) for item in value)
    if type(value) is not kind or not texts:
        wanted = {str: "text", int: "a whole number", list: "a list of texts"}[kind]
        raise InputError(f"“{name}” is missing" if value is None else f"“{name}” must be {wanted}")
    return value


def _step(table: dict[str, Any]) -> LessonStep:
    address = urlsplit(_field(table, "link", str))
    page = "/" + address.path.rpartition("/")[2]
    if page not in PAGES:
        raise InputError(f"its link leads to {page}, which is not a page")
    settings = dict(parse_qsl(address.fragment, keep_blank_values=True))
    changes = dict(parse_qsl(_field(table, "then", str, ""), keep_blank_values=True))
    for name in (VERSION_KEY, PRESENT.name, ONLY.name, *CLOSE_LESSONS):
        settings.pop(name, None)
    known = {FOCUS.name, HIDE.name, LOCK.name, *(each.name for each in PAGES[page].settings)}
    if unknown := sorted({*settings, *changes} - known):
        raise InputError(f"the {PAGES[page].title} page has no setting called “{unknown[0]}”")
    after = {name: text for name, text in (settings | changes).items() if changes.get(name) != ""}
    step = LessonStep(
        page,
        settings,
        after,
        _field(table, "ask", str),
        _field(table, "choices", list),
        _field(table, "answer", int),
        _field(table, "try", str),
        _field(table, "explain", str),
        _field(table, "claims", list, []),
        _field(table, "plot", str, ""),
    )
    cards = names_in(PAGES[page].layout, "Card")
    if step.plot and step.plot not in cards:
        raise InputError(f"“plot” must be one of {', '.join(cards)}")
    if not 1 <= step.answer <= len(step.choices):
        raise InputError(f"“answer” must be from 1 to {len(step.choices)}, the number of choices")
    for claim in step.claims:
        if not CLAIM.fullmatch(claim):
            raise InputError(
                f"the claim “{claim}” is not a comparison, such as “loss1 < 2 * lowest”"
            )
    if table:
        raise InputError(f"“{next(iter(table))}” is not a field of a step")
    return step


def read_lesson(path: Path) -> Lesson:
    """Raises an InputError that names the file and the fault."""
    where = ""
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
        if _field(table, "format", int) != FORMAT:
            raise InputError(f"this Descent Lab reads lessons of format {FORMAT} only")
        title, summary, tables = (
            _field(table, "title", str),
            _field(table, "summary", str, ""),
            table.get("step"),
        )
        if not (
            isinstance(tables, list) and tables and all(isinstance(each, dict) for each in tables)
        ):
            raise InputError("it needs at least one [[step]]")
        steps = []
        for number, each in enumerate(tables, start=1):
            where = f", step {number}"
            steps.append(_step(each))
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not saved as UTF-8.") from None
    except OSError as error:
        raise InputError(f"{path.name} cannot be opened: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{path.name}{where}: {error}.") from None
    return Lesson(path.name, title, summary, steps)


@cache
def library() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by their names in links, and a message for each faulty file."""
    lessons, faults = {}, []
    folders = {"": BUILT_IN}
    if own := os.environ.get(FOLDER_VARIABLE):
        folders = {"own-": Path(own), **folders}
    for prefix, folder in folders.items():
        paths = sorted(folder.glob("*.toml"))
        if not paths:
            faults.append(f"The lesson folder “{folder.name}” is missing, or has no .toml files.")
        for path in paths:
            try:
                lessons[prefix + (path.stem if prefix else path.stem.partition("-")[2])] = (
                    read_lesson(path)
                )
            except InputError as error:
                faults.append(str(error))
    for fault in faults:
        logging.getLogger(__name__).warning("Lesson not loaded. %s", fault)
    return lessons, faults
