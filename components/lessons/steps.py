"""A step of a lesson, and how it is read from its table. docs/lessons.md describes the fields."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from components.framework.values import VERSION_KEY
from components.framework.widgets import names_in
from components.inputs import lesson_data
from components.lessons.claims import VALUE, parts_of, suggestion
from components.lessons.fields import Fields
from components.pages.catalogue import PAGES
from components.pages.shell_settings import ASK, CLOSE_LESSONS, FOCUS, HIDE, LOCK, ONLY, PRESENT
from core.errors import InputError


@dataclass(frozen=True)
class Option:
    id: int  # what a link stores as `answer`
    text: str
    right: bool
    why: str = ""


@dataclass
class LessonStep:
    kind: str  # "choice", "number", "goal" or "stop"
    page: str = ""
    settings: dict[str, str] = field(default_factory=dict)  # those that the step opens with
    after: dict[str, str] = field(default_factory=dict)  # those that its explanation is about
    controls: list[str] = field(default_factory=list)  # those that the student is asked to move
    plot: str = ""  # the card that a phone shows with the question, or "" for the page's first
    ask: str = ""  # the question, or what a stop says
    task: str = ""
    explain: str = ""
    claims: list[str] = field(default_factory=list)
    choices: list[Option] = field(default_factory=list)
    number: str = ""
    tolerance: float = 0
    goal: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # With any of these, the file is not loaded.
    flaws: list[str] = field(default_factory=list)  # Format 1 loads with these.


def _read_link(step: LessonStep, fields: Fields, data: str) -> None:
    link = fields.take("link", needed=True)
    then = fields.take("then", needed=step.kind == "goal") if step.kind != "stop" else ""
    step.plot = fields.take("plot")
    try:
        address = urlsplit(link)
    except ValueError:
        fields.faults.append("its link is not an address")
        return
    page = "/" + address.path.rpartition("/")[2]
    if page not in PAGES:
        fields.faults.append(
            f"its link leads to {page}, which is not a page{suggestion(page, PAGES)}"
        )
        return
    settings = dict(parse_qsl(address.fragment, keep_blank_values=True))
    changes = dict(parse_qsl(then, keep_blank_values=True))
    for name in (VERSION_KEY, PRESENT.name, ONLY.name, *CLOSE_LESSONS):
        settings.pop(name, None)
    known = {
        ASK.name,
        FOCUS.name,
        HIDE.name,
        LOCK.name,
        *(each.name for each in PAGES[page].settings),
    }
    if misplaced := {name: text for name, text in parse_qsl(address.query) if name in known}:
        step.flaws.append("its link has “?” before the settings, where it needs “#”")
        settings = misplaced | settings
    for name in dict.fromkeys([*settings, *changes, *step.controls]):
        if name not in known:
            fields.faults.append(
                f"the {PAGES[page].title} page has no setting called “{name}”"
                + suggestion(name, known)
            )
    after = {name: text for name, text in (settings | changes).items() if changes.get(name) != ""}
    after.pop(ASK.name, None)
    if not data and lesson_data.SOURCE in (settings.get("data"), after.get("data")):
        step.flaws.append("it uses data=lesson, but the lesson has no usable “data” file")
    step.page = page
    step.settings, step.after = (
        lesson_data.resolved({name: each[name] for name in each if name in known}, data)
        for each in (settings, after)
    )
    if "controls" not in fields:
        step.controls = [name for name in changes if name != ASK.name]
    cards = names_in(PAGES[page].layout, "Card")
    if step.plot and step.plot not in cards:
        fields.faults.append(f"“plot” must be one of {', '.join(cards)}")


def _read_claims(fields: Fields, name: str, needed: bool = False) -> list[str]:
    sound = []
    for claim in fields.take(name, "a list of texts", needed):
        try:
            parts_of(claim)
            sound.append(claim)
        except InputError as error:
            fields.faults.append(str(error))
    return sound


def _read_plain_choices(step: LessonStep, fields: Fields) -> None:
    texts = fields.take("choices", "a list of texts", needed=True)
    answer = fields.take("answer", "a whole number", needed=True)
    step.choices = [Option(k, text, k == answer) for k, text in enumerate(texts, start=1)]
    if not 1 <= answer <= len(texts):
        fields.faults.append(f"“answer” must be from 1 to {len(texts)}, the number of choices")


def _read_choices(step: LessonStep, fields: Fields) -> None:
    for place, table in enumerate(fields.take("choices", "a list of tables", True), start=1):
        own = Fields({"id": place} | table)
        right = own.take("right", "true or false")
        option = Option(
            own.take("id", "a whole number"),
            own.take("text", needed=True),
            right,
            own.take("why", needed=not right),
        )
        if option.id < 1 or option.id in (other.id for other in step.choices):
            own.faults.append(f"its “id” is {option.id}, but ids start at 1 and must all differ")
        fields.faults += [
            f"choice {place}: {each}" for each in own.faults + own.unknown("a choice")
        ]
        step.choices.append(option)
    if len(step.choices) < 2 or sum(option.right for option in step.choices) != 1:
        fields.faults.append("it needs two or more choices, and right = true in exactly one")


def _read_number(step: LessonStep, fields: Fields) -> None:
    number = fields.take("number", needed=True)
    step.tolerance = fields.take("tolerance", "a number", needed=True)
    if VALUE.fullmatch(number):
        step.number = number
    else:
        fields.faults.append("“number” must name a computed value, such as “root train”")
    if not 0 <= step.tolerance < math.inf:
        fields.faults.append("“tolerance” must be a finite number, and not negative")


def _read_goal(step: LessonStep, fields: Fields) -> None:
    step.goal = _read_claims(fields, "goal", needed=True)
    if not step.goal:
        fields.faults.append("“goal” needs at least one claim")
    if step.page and not step.controls:
        fields.faults.append("a goal needs at least one setting in “controls”")


# Each kind of step has the field that marks it, and the reader of the fields that it alone has.
KINDS: dict[str, tuple[str, Callable[[LessonStep, Fields], None]]] = {
    "choice": ("choices", _read_choices),
    "number": ("number", _read_number),
    "goal": ("goal", _read_goal),
    "stop": ("say", lambda step, fields: None),
}


def _kind_of(table: dict[str, Any]) -> str:
    """A misspelt field still marks its kind, so that the other fields are judged as that kind's."""
    for cutoff in (1, 0.6):
        for kind, (mark, _) in KINDS.items():
            if get_close_matches(mark, [name.lower() for name in table], cutoff=cutoff):
                return kind
    return "choice" if "ask" in table else "stop"


def read_step(table: dict[str, Any], version: int, data: str) -> LessonStep:
    """`data` is the key of the lesson's data file, or "" if it has none."""
    fields, step = Fields(table), LessonStep("choice" if version == 1 else _kind_of(table))
    if version > 1:
        step.controls = fields.take("controls", "a list of texts")
    _read_link(step, fields, data)
    step.ask = fields.take("say" if step.kind == "stop" else "ask", needed=True)
    (_read_plain_choices if version == 1 else KINDS[step.kind][1])(step, fields)
    if step.kind != "stop":
        step.task = fields.take("try", needed=version == 1)
        step.explain = fields.take("explain", needed=True)
    step.claims = _read_claims(fields, "claims")
    step.faults = (
        fields.unknown("a step" if version == 1 else f"a {step.kind} step") + fields.faults
    )
    if version > 1:
        step.faults, step.flaws = step.faults + step.flaws, []
    return step
