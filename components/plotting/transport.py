"""The player's bar, and the settings that it keeps in the link."""

from dash.development.base_component import Component

from components.framework.settings import Choice, Integer
from components.framework.values import Values
from components.framework.widgets import Widget, control

AT = Integer("at", "Playhead", 0, low=0, high=10**9, quiet=True)
SPEED = Choice(
    "speed",
    "Speed",
    "1",
    options=tuple((speed, f"{speed}×") for speed in ("0.25", "0.5", "1", "2", "4")),
    quiet=True,
)


def transport(*extra: Component) -> Component:
    return Widget("Transport", [control(SPEED, bare=True), *extra])


def read_playhead(values: Values, end: int) -> int | None:
    """Where playback is paused, or None while it plays."""
    values.read(SPEED)
    at = values.read(AT)
    return None if values.given(AT) is None else min(at, end)
