"""The kept fits as the link holds them: "degree:1;degree:5 sample:2" is two fits."""

from collections.abc import Iterable, Mapping
from typing import Any

from components.framework.settings import Setting
from components.framework.values import Values
from components.grid.settings import GRID

MOST_FITS = 9
FULL = "Side by side holds nine fits at most, so the first nine stay. Remove one to keep another."

State = Mapping[str, str]  # A setting that is left out follows the page.


def as_text(states: Iterable[State]) -> str | None:
    """No states give None, which removes the setting."""
    pairs = ((f"{name}:{text.replace(' ', '')}" for name, text in each.items()) for each in states)
    return ";".join(map(" ".join, pairs)) or None


def read_states(values: Values, names: Iterable[str]) -> list[State]:
    """The states that set only these names. Their values are checked when they are read."""
    written = [part.split() for part in values.read(GRID).split(";") if part.strip()]
    if len(written) > MOST_FITS:
        values.complaints.append(FULL)
    states: list[State] = []
    for number, pairs in enumerate(written[:MOST_FITS], 1):
        state = dict(pair.partition(":")[::2] for pair in pairs)
        if unknown := sorted(set(state) - set(names)):
            values.complaints.append(
                f"Kept fit {number} was left out: a fit here cannot set “{unknown[0][:40]}”."
            )
        else:
            states.append(state)
    if len(states) < len(written):
        values.corrected[GRID.name] = as_text(states)
    return states


def state_of(values: Values, names: Iterable[str]) -> dict[str, str]:
    """These settings as the page now shows them, so that later changes leave the fit alone."""
    return {
        name: values.controls[name]["value"].replace(" ", "")
        for name in names
        if name in values.controls
    }


def values_with(values: Values, state: State, settings: Iterable[Setting[Any]]) -> Values:
    """The page's settings, as they would be after the user had made these changes."""
    now = state_of(values, state)
    changed = {name for name, text in state.items() if now.get(name) != text}
    link = {
        setting.name: text
        for setting in settings
        if (text := values.given(setting)) is not None
        and setting.part_of not in state
        and changed.isdisjoint(setting.reset_by)
    }
    return Values(link | dict(state))
