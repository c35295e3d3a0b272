"""The request that the browser sends, and the reply that it draws.

assets/js/state/callback.js is the other end of both.
"""

from collections.abc import Sequence
from typing import Any, NotRequired, Required, TypedDict

from components.framework.markup import Json, Node


class Request(TypedDict):
    page: str  # the page's path, such as "/overfitting"
    settings: dict[str, str]  # as the link has them; those left out take their defaults
    have: dict[str, str]  # for each card, the key of the figure that the browser has drawn
    seen: list[str]  # every `saw` that this browser tab has received
    hurried: bool  # A slider is being dragged, so slow figures and unread digits may be left out.
    flat: bool  # The browser is too slow to draw surfaces in a drag, so each one counts as slow.
    carry: Any  # the `carry` of the last reply's progress, or None; the page checks it


class Captions(TypedDict, total=False):
    caption: str | None
    room: str  # The caption takes at least the room of this text, which is not shown.


class CardOptions(Captions, total=False):
    """What a page may add to a plot."""

    marks: Sequence[Json]  # drawn on a canvas above the figure; see plotting/marks.py
    summary: str  # describes the plot to a screen reader
    legend: Sequence[Json]
    pointer: Json | None  # what clicking and dragging do
    tiles: int  # how many small plots it holds
    camera: Sequence[float] | None  # a 3D plot's point of view, as the link has it


class Card(CardOptions, total=False):
    """A card has either `content`, or the `key` of a plot."""

    title: Required[str]
    content: Node
    key: str  # changes whenever the figure does
    figure: Json  # axes or a scene, left out if the browser has drawn this key, or is hurried


class Notice(TypedDict):
    text: str
    actions: Sequence[Node]  # buttons and links


class Clock(TypedDict):
    """How the player runs through the tracks."""

    end: float  # the last moment, counted in `unit`
    unit: str  # such as "step" or "epoch"
    seconds: float  # how long playing takes at normal speed
    story: Any  # playing starts again when this changes
    lead: NotRequired[int]  # the track whose numbers the player's bar shows
    waits: NotRequired[str | None]  # stays at 0 until played, and goes back when this changes
    even: NotRequired[bool]  # plays at one pace, where it would otherwise start slowly


class Progress(TypedDict):
    """Long work is done in pieces. The browser asks for the next by sending `carry` back."""

    done: int
    total: int
    carry: Any


class Shown(TypedDict):
    """The part of a reply that a page writes through its `View`."""

    cards: dict[str, Card]
    panels: dict[str, list[Node]]
    notices: list[Notice]
    tracks: NotRequired[list[Json]]
    clock: NotRequired[Clock]
    progress: NotRequired[Progress | None]
    saw: NotRequired[str]  # names each split whose test error this reply shows, one on a line
    blocked: NotRequired[bool]  # the page could not be drawn, and a notice says why


class Reply(Shown):
    controls: dict[str, Json]  # each shown control's value, and its fields that depend on the data
    corrected: dict[str, str | None]  # what the link should say instead; None removes a setting
    complaints: list[str]  # a sentence for each value that was refused
