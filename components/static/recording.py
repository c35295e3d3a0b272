"""Computes a plan's replies in advance. assets/js/state/recorded.js is the other end."""

import gzip
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, cast

from components.framework.markup import Json
from components.framework.messages import Reply
from components.framework.values import SET_BACK
from components.server.callback import FAILED, respond, to_json
from components.static.plan import Plan, opening_values
from core.errors import InputError
from core.priority import BUSY

# A value this deep in a reply, and this long, is stored once however many replies hold it.
PART_DEPTH = 4
PART_BYTES = 300


def reply_to(
    page: str, settings: dict[str, str], have: dict[str, str] | None = None, carry: Any = None
) -> Reply:
    """A reply that is fit to record: a failure of the server's own is raised instead."""
    reply = respond({"page": page, "settings": settings, "have": have, "carry": carry})
    if reply.get("blocked") and (text := reply["notices"][-1]["text"]) in (BUSY, FAILED):
        raise InputError(text)
    return reply


def finished(page: str, settings: dict[str, str], have: dict[str, str] | None = None) -> Reply:
    """The reply once any long work is done."""
    reply = reply_to(page, settings, have)
    while progress := reply.get("progress"):
        reply = reply_to(page, settings, have, progress["carry"])
    return reply


def opening_reply(page: str, settings: dict[str, str]) -> Reply:
    """The first reply to a link, which tells its controls. A link with a fault is refused."""
    reply = respond({"page": page, "settings": settings})
    if reply.get("blocked"):
        raise InputError(reply["notices"][-1]["text"])
    if reply["complaints"]:
        raise InputError(" ".join(reply["complaints"]).replace(SET_BACK, ""))
    return reply


@dataclass
class Recorder:
    """Collects replies, and stores each figure and each long part of them once."""

    known: set[str] = field(default_factory=set)  # the names of the parts stored so far
    replies: Json = field(default_factory=dict)
    parts: Json = field(default_factory=dict)
    have: dict[str, str] = field(default_factory=dict)  # the keys of the last reply's figures

    def add(self, key: str, reply: Reply) -> None:
        """Add a reply to a request that sent `have`."""
        cards = {}
        for name, card in reply["cards"].items():
            cards[name] = {part: value for part, value in card.items() if part != "figure"}
            if "figure" in card:
                self.have[name] = card["key"]
                if (stored := f"{name} {card['key']}") not in self.known:
                    self._store(stored, self._split(card["figure"], 2))
        whole = cast(Json, reply) | {"cards": cards, "corrected": {}, "saw": None}
        self.replies[key] = self._split(whole, PART_DEPTH)

    def _store(self, name: str, value: Any) -> None:
        if name not in self.known:
            self.known.add(name)
            self.parts[name] = value

    def _split(self, value: Any, depth: int) -> Any:
        """`value`, with each long part replaced by {"$": its name}."""
        text = to_json(value)
        if len(text) < PART_BYTES:
            return value
        name = blake2b(text, digest_size=6).hexdigest()
        if depth and name not in self.known:
            if isinstance(value, dict):
                value = {key: self._split(item, depth - 1) for key, item in value.items()}
            elif isinstance(value, list | tuple):
                value = [self._split(item, depth - 1) for item in value]
        self._store(name, value)
        return {"$": name}

    def recording(self) -> Json:
        return {"replies": self.replies, "parts": self.parts}


def heading(plan: Plan, opening: Reply) -> Json:
    """What the browser needs to find a reply in a recording."""
    return {"free": plan.free, "opening": opening_values(plan, opening)}


def packed(content: object) -> bytes:
    """JSON, compressed with gzip. The same content always gives the same bytes."""
    return gzip.compress(to_json(content), compresslevel=6, mtime=0)
