"""What a page shows for one set of settings: the reply that the browser draws."""

import base64
import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from components.framework.markup import Json, Node, el
from components.framework.messages import Captions, Card, CardOptions, Clock, Shown
from components.plotting import charts
from core.errors import InputError


class Blocked(InputError):
    """An InputError that comes with buttons or links that put the fault right."""

    def __init__(self, message: str, *actions: Node) -> None:
        super().__init__(message)
        self.actions = actions


@dataclass
class View:
    """Collects what a page shows. The first five fields come from the `Request`."""

    have: Mapping[str, str] = field(default_factory=dict)
    carry: Any = None  # A page must check this before it uses it.
    seen: Sequence[str] = ()
    hurried: bool = False
    flat: bool = False
    drawn: bool = True  # False skips the figures, for a caller that wants only the facts.
    reply: Shown = field(default_factory=lambda: Shown(cards={}, panels={}, notices=[]))
    facts: dict[str, Any] = field(default_factory=dict)  # computed values that lessons may quote
    asking: bool = False  # True while the answers are hidden, so that a class can work them out

    def answer[T](self, shown: T, instead: Any = None) -> T:
        """Tag a mark, legend entry, node or text as an answer. While asking, `instead` replaces it.

        None is left out of marks, elements and panels. A legend entry turns blank, and keeps its
        room so that the plot below it holds still.
        """
        if not self.asking:
            return shown
        is_key = instead is None and isinstance(shown, dict) and "kind" not in shown
        return cast(T, cast(Json, shown) | {"blank": True} if is_key else instead)

    def answers[T](self, *shown: T) -> list[T]:
        return [self.answer(each) for each in shown]

    def captions(self, shown: str, instead: str) -> Captions:
        """The options for a caption that speaks of an answer. It too keeps its room."""
        if self.asking and shown != instead:
            return {"caption": instead, "room": re.sub(r"\d", "0", shown)}
        return {"caption": shown}

    def plot(
        self,
        name: str,
        title: str,
        key: Hashable,
        figure: Callable[[], Json],
        slow: bool = False,
        **options: Unpack[CardOptions],
    ) -> None:
        """Show a plot. `figure` is called only if the browser has not yet drawn this `key`.

        So `key` must hold everything that the figure depends on. What changes more often goes in
        `marks`, which are drawn above it. A figure may also have `marks` of its own, and the
        `model` basis that `marks.fit` draws with. A mark that `takes` an entry of `model` gets its
        fields, so long columns need not be sent again with each change of the mark.

        A `slow` figure is left out during a drag. The browser asks for it when the drag rests.
        """
        digest = fingerprint((key, "asking") if self.asking else key)
        card: Card = {"title": title, "key": digest, **_present(options)}
        self.reply["cards"][name] = card
        if self.drawn and self.have.get(name) != digest and not (slow and self.hurried):
            card["figure"] = _present(figure())

    def chart(
        self, name: str, title: str, axes: tuple[Json, Json], **options: Unpack[CardOptions]
    ) -> None:
        """Show a plot that is only a pair of axes, and marks."""
        self.plot(name, title, repr(axes), lambda: charts.figure(*axes), **options)

    def card(self, name: str, title: str, *content: Node) -> None:
        """Show a card of text and tables."""
        self.reply["cards"][name] = {"title": title, "content": el("div", *content)}

    def panel(self, name: str, *content: Node) -> None:
        self.reply["panels"][name] = [node for node in content if node is not None]

    def intro(self, *content: Node) -> None:
        """Say in one line, above the cards, what the page shows and what to try."""
        self.panel("intro", el("p", *content))

    def notice(self, text: str, *actions: Node) -> None:
        self.reply["notices"].append({"text": text, "actions": actions})

    def play(self, tracks: list[Json], **clock: Unpack[Clock]) -> None:
        """Give the player the tracks to animate, and the clock to play them by.

        A track holds columns of equal length, one of which is `time` or `step`.
        """
        self.reply.update({"tracks": tracks, "clock": clock})

    def unfinished(self, done: int, total: int, carry: Any) -> None:
        """Show progress, and have the browser ask for the next piece with `carry`."""
        self.reply["progress"] = {"done": done, "total": total, "carry": carry}

    def shows_test_error(self, split: Hashable, detail: str = "page") -> None:
        if not self.asking:
            self.reply["saw"] = f"{fingerprint(split)} {detail}"

    def also_shows_test_errors(self, splits: Iterable[Hashable]) -> None:
        """Add to what `shows_test_error` has recorded."""
        lines = self.reply.get("saw", "").splitlines()
        for split in splits:
            self.shows_test_error(split)
            lines += self.reply.get("saw", "").splitlines()
        if lines:
            self.reply["saw"] = "\n".join(dict.fromkeys(lines))

    def test_error_seen(self, split: Hashable) -> set[str]:
        """The details under which this tab has shown the test error of this split."""
        prefix = fingerprint(split) + " "
        lines = "\n".join(self.seen).splitlines()
        return {line.removeprefix(prefix) for line in lines if line.startswith(prefix)}


def _present(plot: Any) -> Any:
    """A figure or a card's options, without the gaps that hidden answers leave."""
    lists = {part: [*filter(None, plot[part])] for part in ("marks", "legend") if part in plot}
    return plot | lists


def fingerprint(key: Hashable) -> str:
    return blake2b(repr(key).encode(), digest_size=8).hexdigest()


def pack(values: ArrayLike, dtype: str = "f8") -> Json:
    """A long column in binary, which is half the size of its digits."""
    data = np.ascontiguousarray(values, "<" + dtype).tobytes()
    return {"dtype": dtype, "bdata": base64.b64encode(data).decode()}
