"""Lesson files: finding and reading them. docs/lessons.md describes the formats."""

import logging
import os
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from components.inputs import lesson_data
from components.lessons.fields import Fields
from components.lessons.steps import LessonStep, read_step
from core.errors import InputError

FORMATS = (1, 2)
BUILT_IN = Path(__file__).parents[2] / "lessons"
FOLDER_VARIABLE = "DESCENT_LAB_LESSONS"
_NEARLY_TOML = re.compile(r"\.(toml|tml|tmol|toml\.txt)$", re.IGNORECASE)


@dataclass
class Lesson:
    file: str
    format: int = FORMATS[-1]
    title: str = ""
    summary: str = ""
    data: str = ""  # the key of its data file
    steps: list[LessonStep] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # With any of these, the file is not loaded.
    flaws: list[str] = field(default_factory=list)  # Format 1 loads with these.

    def message(self, fault: str, part: int = 0) -> str:
        return f"{self.file}{f', step {part}' if part else ''}: {fault.rstrip('.')}."


def _read_table(lesson: Lesson, table: dict[str, Any], folder: Path) -> None:
    fields = Fields(table)
    lesson.faults = fields.faults
    version = fields.take("format", "a whole number", needed=True)
    if version and version not in FORMATS:
        raise InputError("this Descent Lab reads lessons of formats 1 and 2 only")
    if not version and not fields.faults:
        fields.faults.append("“format” must be 1 or 2")
    lesson.format = version or lesson.format
    lesson.title, lesson.summary = fields.take("title", needed=True), fields.take("summary")
    if lesson.format > 1 and (name := fields.take("data")):
        try:
            lesson.data = lesson_data.hold(folder, name)
        except InputError as error:
            fields.faults.append(f"its data file “{name}” is not usable. {error}")
    tables = fields.take("step", "a list of tables")
    if not tables:
        fields.faults.append("it needs at least one [[step]]")
    lesson.steps = [read_step(each, lesson.format, lesson.data) for each in tables]
    (lesson.flaws if lesson.format == 1 else lesson.faults).extend(fields.unknown("a lesson"))


def read_with_faults(path: Path) -> Lesson:
    """As much of a lesson as can be read. It and its steps list their faults."""
    lesson = Lesson(path.name)
    try:
        _read_table(lesson, tomllib.loads(path.read_text("utf-8-sig")), path.parent)
    except UnicodeDecodeError:
        lesson.faults.append("it is not saved as UTF-8")
    except OSError as error:
        lesson.faults.append(f"it cannot be opened: {error.strerror}")
    except ValueError as error:
        lesson.faults.append(str(error))
    return lesson


def read_lesson(path: Path) -> Lesson:
    """Raises an InputError that names the file and its first fault."""
    lesson = read_with_faults(path)
    for part, faults in enumerate([lesson.faults, *(step.faults for step in lesson.steps)]):
        if faults:
            raise InputError(lesson.message(faults[0], part))
    return lesson


def files_in(folder: Path) -> tuple[list[Path], list[str]]:
    """A folder's lesson files, and a message for each that has the wrong ending."""
    paths = sorted(folder.glob("*.toml"))
    faults = [
        f"{path.name}: its name must end in “.toml”, in lower case."
        for path in sorted(folder.glob("*"))
        if path not in paths and _NEARLY_TOML.search(path.name)
    ]
    if not paths and not faults:
        faults.append(f"The lesson folder “{folder.name}” is missing, or has no .toml files.")
    return paths, faults


@cache
def library() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by their names in links, and a message for each faulty file."""
    lessons, faults = {}, []
    folders = {"": BUILT_IN}
    if own := os.environ.get(FOLDER_VARIABLE):
        folders = {"own-": Path(own), **folders}
    for prefix, folder in folders.items():
        paths, misnamed = files_in(folder)
        faults += misnamed
        for path in paths:
            # A built-in file's name begins with its number, which links leave out.
            name = prefix + path.stem if prefix else path.stem.partition("-")[2]
            try:
                lessons[name] = read_lesson(path)
            except InputError as error:
                faults.append(str(error))
    for fault in faults:
        logging.getLogger(__name__).warning("Lesson not loaded. %s", fault)
    return lessons, faults


def with_lesson_data(settings: dict[str, str]) -> dict[str, str]:
    """A link's settings, with the data file of its open lesson where it asks for that."""
    lesson = library()[0].get(settings.get("lesson", ""))
    return lesson_data.resolved(settings, lesson.data if lesson else "")
