"""The values that a course site offers for the controls of a lesson's step."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from typing import Any

import numpy as np

from components.framework.markup import Json
from components.framework.messages import Reply
from components.framework.widgets import names_in
from components.lessons.facts import DISPLAY_ONLY
from components.lessons.steps import LessonStep
from components.pages.catalogue import PAGES
from components.pages.descent.settings import CAMERA, DRAGGED, START
from components.plotting.transport import AT, SPEED
from components.server.callback import respond
from components.static.plan import control_of, declared, values_of
from core.notation import exact

IN_BROWSER = {*DISPLAY_ONLY, AT.name, SPEED.name, CAMERA.name}  # These need no list of values.
MOST_OPTIONS = 8  # A longer menu keeps only the entries that the step names.
MOST_PRESSES = 7  # of a button that gives a new value each time, such as Reshuffle
COMBINATIONS_PER_STOP = 3  # Several controls share this many times the stops of a lone slider.


def _reply(step: LessonStep, settings: dict[str, str]) -> Reply:
    return respond({"page": step.page, "settings": settings})


def moved_controls(step: LessonStep) -> list[str]:
    return [name for name in dict.fromkeys(step.controls) if name not in IN_BROWSER]


def unmoved_values(step: LessonStep, settings: dict[str, str]) -> dict[str, str]:
    """The controls' values. One that is not yet shown has the value that it will appear with."""
    shown, found = _reply(step, settings)["controls"], {}
    for name in moved_controls(step):
        if name in shown:
            found[name] = shown[name]["value"]
            continue
        setting = declared(step.page)[name]
        later = _reply(step, {key: text for key, text in step.after.items() if key != name})
        usual = later["controls"].get(name, {}).get("value", setting.text(setting.default))
        found[name] = settings.get(name, usual)
    return found


def _actions(node: Any) -> Iterator[list[Mapping[str, Any]]]:
    """The changes that each button or menu in some markup can make."""
    if isinstance(node, dict):
        if "to" not in node:
            yield node.get("each") or [node.get("set") or {}]
    elif isinstance(node, list | tuple):
        for child in node:
            yield from _actions(child)


def _pressed(step: LessonStep, name: str, changes: dict[str, str]) -> list[list[str]]:
    """For each button or menu that changes only the step's controls, the values of this one."""
    reply = _reply(step, step.settings | changes)
    markup = [*reply["panels"].values(), *(card.get("content") for card in reply["cards"].values())]
    return [
        [each[name] for each in entries]
        for entries in _actions(markup)
        if all(isinstance(each.get(name), str) and {*each} <= {*step.controls} for each in entries)
    ]


def _by_buttons(
    step: LessonStep, name: str, ends: list[str], others: Mapping[str, list[str]]
) -> list[str]:
    """The values of a setting that has no control of its own, on the way between its `ends`."""

    def after_one_press(changes: dict[str, str]) -> list[str]:
        return [text for entries in _pressed(step, name, changes) for text in entries]

    first, last = ends[0], ends[-1]
    if first == last:
        found = [first]
        for _ in range(MOST_PRESSES):
            found += after_one_press({name: found[-1]} if found[1:] else {})[:1]
        return found
    beside = ({other: text} for other, texts in others.items() for text in texts)
    # A menu is offered whole, and a button with each value that the other controls give it.
    direct = [each for changes in ({}, *beside) for each in _pressed(step, name, changes)]
    if menus := [entries for entries in direct if last in entries and entries[1:]]:
        return menus[0]
    if [last] in direct and len(_pressed(step, name, {})) <= 1:
        return [text for (text, *_) in direct]
    return [
        middle
        for start, end in ((first, last), (last, first))
        for middle in after_one_press({name: start})
        if end in after_one_press({name: middle})
    ]


def dragged_ranges(reply: Reply) -> list[list[float]]:
    """The axes of the plot on which a place is a whole start. Empty if there is no such plot."""
    start, place = (reply["controls"].get(each.name, {}).get("length") for each in (START, DRAGGED))
    for card in reply["cards"].values() if start == place == 2 else ():
        frame = card.get("figure", {}).get("frame")
        if (card.get("pointer") or {}).get("setting") == DRAGGED.name and frame:
            return [frame[axis]["span"] for axis in "xy"]
    return []


def _grid(ranges: list[list[float]], points: int) -> list[str]:
    """At most about this many places with round coordinates, over the whole of a plot."""
    axes = []
    for low, high in ranges:
        gap = float(f"{(high - low) / points**0.5:.1g}")
        places = gap * np.arange(np.ceil(low / gap), np.floor(high / gap) + 1)
        axes.append([exact(float(f"{place:.10g}") + 0.0) for place in places])
    return [", ".join(place) for place in product(*axes)]


def _by_control(control: Json, ends: list[str], opening: Reply, most: int) -> list[str]:
    if control["widget"] == "slider":
        # The step's own numbers are stops, so that its task and its goal can be met exactly.
        numbers = {float(text): text for text in (*values_of(control, most), *ends)}
        return [text for _, text in sorted(numbers.items())]
    if control["name"] == START.name and (ranges := dragged_ranges(opening)):
        return _grid(ranges, most * COMBINATIONS_PER_STOP * 2)
    if control["widget"] in ("text", "count") or len(control.get("options", ())) > MOST_OPTIONS:
        return []
    values = values_of(control, most)
    return values if len(values) <= max(most, MOST_OPTIONS) else []


def free_values(step: LessonStep, most: int) -> dict[str, list[str]]:
    """Each control's values, with those before and after `then`. A slider has about `most`."""
    names, layout = moved_controls(step), names_in(PAGES[step.page].layout, "Control")
    replies = [_reply(step, each) for each in (step.settings, step.after)]
    before, after = (unmoved_values(step, each) for each in (step.settings, step.after))
    ends = {name: [before[name], after[name]] for name in names}
    controls = {
        name: control_of(step.page, reply, name)
        for reply in reversed(replies)
        for name in names
        if name in layout and name in reply["controls"]
    }
    for stops in range(most, 1, -1):
        free = {
            name: _by_control(control, ends[name], replies[0], stops)
            for name, control in controls.items()
        }
        free = {name: list(dict.fromkeys(texts + ends[name])) for name, texts in free.items()}
        if len(free) < 2 or prod(map(len, free.values())) <= most * COMBINATIONS_PER_STOP:
            break
    else:
        free = {
            name: [text for text in texts if text in ends[name] or len(free) < 3]
            for name, texts in free.items()
        }
    pressed = {
        name: list(dict.fromkeys(ends[name] + _by_buttons(step, name, ends[name], free)))
        for name in names
        if name not in layout
    }
    return {name: texts for name, texts in (pressed | free).items() if len(texts) > 1}
