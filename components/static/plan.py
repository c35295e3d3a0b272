"""What to record: a page, its settings, and the values that each free control may take."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import ceil
from typing import Any

import numpy as np

from components.framework.markup import Json
from components.framework.messages import Reply
from components.framework.settings import Setting
from components.pages import shell
from components.pages.catalogue import PAGES
from components.plotting.transport import AT
from core.errors import InputError
from core.notation import exact

MOST_CHECKS = 6  # A control with more boxes than this has too many combinations.


@dataclass(frozen=True)
class Plan:
    page: str
    settings: dict[str, str]  # as the link has them
    free: dict[str, list[str]]  # each free control's values; a slider's are in rising order
    steps: int = 0  # Pauses at this many first steps are recorded for every combination,
    opening_steps: int = 0  # and at this many for the one that the page opens with.


@cache
def declared(page: str) -> dict[str, Setting[Any]]:
    return {setting.name: setting for setting in (*PAGES[page].settings, *shell.SETTINGS)}


def control_of(page: str, opening: Reply, name: str) -> Json:
    """A control as the browser draws it: its declaration, and what the reply has changed."""
    return vars(declared(page)[name]) | opening["controls"][name]


def is_listable(control: Json) -> bool:
    """Whether a control has several values, and few enough to list."""
    choices = len(control.get("options", ()))
    return {
        "slider": True,
        "switch": True,
        "select": choices > 1,
        "segments": choices > 1,
        "checks": 1 < choices <= MOST_CHECKS,
    }.get(control["widget"], False)


def values_of(control: Json, most: int) -> list[str]:
    """A control's values, with the one that it has now. A slider gets `most` stops at most."""
    widget, now = control["widget"], control["value"]
    options = [option[0] for option in control.get("options", ())]
    if widget == "slider":
        return _stops(control, most)
    if widget == "switch":
        return ["0", "1"]
    if widget in ("select", "segments"):
        return list(dict.fromkeys([*options, now]))
    if widget == "checks" and len(options) <= MOST_CHECKS:
        subsets = product(*(("", option) for option in options))
        chosen = ([*filter(None, subset)] for subset in subsets)
        return [",".join(each) for each in chosen if len(each) >= control["least"]]
    raise InputError(f"{control['label']} cannot be left free, as it has too many possible values.")


def _stops(slider: Json, most: int) -> list[str]:
    """Round numbers, evenly spread along the slider. The present value replaces its neighbour."""
    low, high = slider.get("span") or (slider["low"], slider["high"])
    whole, now = slider.get("whole"), float(slider["value"])
    if slider.get("log"):
        spread = np.geomspace(low, high, most)
        # Two digits tell stops apart if they differ by a tenth.
        digits = 2 if spread[1] > 1.1 * spread[0] else 3
        inner = [float(f"{stop:.{digits}g}") for stop in spread[1:-1]]
        stops = np.clip([low, *(np.round(inner) if whole else inner), high], low, high)
    else:
        step = 1 if whole else slider["step"]
        count = round((high - low) / step)
        stride = max(1, ceil(count / (most - 1)))
        stops = np.round([*(low + step * np.arange(0, count, stride)), high], 10)
    stops = np.unique(stops)
    if now not in stops and len(stops) >= most:
        stops = np.delete(stops, np.abs(stops - now).argmin())
    texts = {stop: str(round(stop)) if whole else exact(stop) for stop in stops.tolist()}
    return [text for _, text in sorted((texts | {now: slider["value"]}).items())]


def opening_values(plan: Plan, opening: Reply) -> dict[str, str]:
    """The value that each free control has before it is touched."""
    shown = {name: control["value"] for name, control in opening["controls"].items()}
    return {
        name: shown[name] if shown.get(name) in values else plan.settings.get(name, values[0])
        for name, values in plan.free.items()
    }


def settings_for(plan: Plan, opening: Reply, chosen: Mapping[str, str]) -> dict[str, str]:
    """The link after the free controls are moved, as `valuesAfter` in state/link.js makes it."""
    settings, controls = declared(plan.page), opening["controls"]
    link = {name: text for name, text in plan.settings.items() if name != AT.name}
    moved = {name for name, _ in chosen.items() - opening_values(plan, opening).items()}
    if not moved:
        return link
    limited = {*link.get("lock", "").split(","), *link.get("hide", "").split(",")}
    for name in link.keys() & settings.keys():
        lasts = name in limited and not hasattr(settings[name], "length")
        if moved & set(settings[name].reset_by) and not lasts:
            del link[name]
    for name in sorted(moved):
        link |= {held: controls[held]["value"] for held in settings[name].holds if held in controls}
        brought = controls.get(name, {}).get("brings", {}).get(chosen[name], {})
        link |= {other: text for other, text in brought.items() if other not in limited}
    return {name: text for name, text in (link | dict(chosen)).items() if text is not None}


def requests_of(plan: Plan, opening: Reply) -> Iterator[tuple[str, dict[str, str]]]:
    """The key and the settings of every reply to record.

    A key is the place of each free value in its list, and then the step if paused: "3,0@12".
    """
    first = opening_values(plan, opening)
    linked: Sequence[int] = []
    if AT.name in plan.settings and AT.name in opening["controls"]:
        linked = [int(opening["controls"][AT.name]["value"])]
    for combination in product(*map(enumerate, plan.free.values())):
        key = ",".join(str(place) for place, _ in combination)
        chosen = dict(zip(plan.free, (text for _, text in combination), strict=True))
        settings = settings_for(plan, opening, chosen)
        yield key, settings
        steps = max(plan.steps, plan.opening_steps if chosen == first else 0)
        for step in sorted({*range(steps), *linked}) if "clock" in opening else ():
            yield f"{key}@{step}", settings | {AT.name: str(step)}
