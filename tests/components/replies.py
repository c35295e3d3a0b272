"""Asking the callback for a view, and reading the reply as the browser would."""

import base64
import re
from urllib.parse import parse_qsl

import numpy as np
import orjson

from components import plotting
from components.framework.view import pack
from components.framework.widgets import names_in
from components.inputs.uploaded import store
from components.pages import shell
from components.pages.catalogue import PAGES
from components.pages.descent import figures, tracks
from components.plotting import scatter
from components.server.callback import FAILED, respond
from tests.facts import FAULTS


def settings_of(address):
    page, _, fragment = address.partition("#")
    return {"page": page, "settings": dict(parse_qsl(fragment, keep_blank_values=True))}


def ask(address, **request):
    """The reply for a link such as "/#rate=0.1", after any long work. A crash fails the test."""
    while True:
        reply = respond(settings_of(address) | request)
        reply = orjson.loads(orjson.dumps(reply, option=orjson.OPT_SERIALIZE_NUMPY))
        assert FAILED not in said(reply), address
        check_names(settings_of(address)["page"], reply)
        check_axes(reply)
        if not reply.get("progress"):
            return reply
        request["carry"] = reply["progress"]["carry"]


def check_names(path, reply):
    """The browser would silently ignore a card, panel or control that the page does not have."""
    page = PAGES[path]
    known = {
        "cards": shell.CARDS[path],
        "panels": ("lesson", *names_in(page.layout, "Panel")),
        "controls": [setting.name for setting in (*page.settings, *shell.SETTINGS)],
    }
    for part, names in known.items():
        unknown = set(reply[part]) - set(names)
        assert not unknown, f"{path} has no {part} called {unknown}"


def check_axes(reply):
    """The browser can place nothing on an axis that has no length, or no end."""
    for name, card in reply["cards"].items():
        frame = card.get("figure", {}).get("frame")
        for axis in (frame["x"], frame["y"]) if frame else ():
            assert None not in axis["span"] and 0 < np.ptp(axis["span"]) < np.inf, (name, axis)
            assert "log" not in axis or min(axis["span"]) > 0, (name, axis)


def text_of(node):
    if not isinstance(node, list):
        return node or ""
    return ("" if node[0] in ("p", "h3") else " ").join(map(text_of, node[2:]))


def said(reply):
    """Every sentence and table of a reply."""
    nodes = [node for panel in reply["panels"].values() for node in panel]
    nodes += [
        card.get(part)
        for card in reply["cards"].values()
        for part in ("title", "content", "caption")
    ]
    return " ".join(
        [*map(text_of, nodes), *reply["complaints"], *(n["text"] for n in reply["notices"])]
    )


def find(node, tag):
    """Every element with this tag, inside a node or a list of nodes."""
    if not isinstance(node, list):
        return []
    return [node] * (node[:1] == [tag]) + [found for child in node for found in find(child, tag)]


def step_cells(reply):
    """The cells of each row of the step panel. Wide numbers go on in a second table."""
    cells = {}
    for part in find(reply["panels"]["step"], "table"):
        for row in find(part, "tr")[1:]:
            cells.setdefault(text_of(row[2]), []).extend(row[3:])
    return cells


def spelled(text, sums):
    numbers = []
    for word in re.findall("[(-G]*[_-~]", text):
        digits = [*(ord(letter) - 40 for letter in word[:-1]), ord(word[-1]) - 95]
        number = sum(digit * 32**place for place, digit in enumerate(digits))
        numbers.append(~(number // 2) if number % 2 else number // 2)
    for _ in range(sums):
        numbers = np.cumsum(numbers)
    return numbers


def column(packed):
    if isinstance(packed, dict) and "powers" in packed:
        parts = zip(spelled(*packed["counts"]), np.cumsum(packed["powers"]), strict=True)
        found = np.array([float(f"{count}e{power}") for count, power in parts])
        found *= packed.get("unit", 1)
        for row, text in packed["exact"]:
            found[row] = float(text)
        return found
    if isinstance(packed, dict) and "part" in packed:
        counts = np.reshape(spelled(*packed["counts"]), (packed["rows"], -1)).cumsum(axis=0).ravel()
        return np.where(counts, packed["low"] + (counts - 1) * packed["part"], np.nan)
    if isinstance(packed, dict):
        return np.frombuffer(base64.b64decode(packed["bdata"]), packed["dtype"])
    return np.array(packed, float)


def stop_rounding(monkeypatch):
    """Send every column unrounded. Other tests hold the rounded ones to these."""
    for module in (tracks, scatter, plotting.marks):
        monkeypatch.setattr(module, "pack_rounded", lambda columns, *_: [*map(pack, columns)])
    for module in (figures, plotting.marks):
        monkeypatch.setattr(module, "pack_grid", lambda values, *_: pack(values))


def marks(reply, card, **wanted):
    return [mark for mark in reply["cards"][card]["marks"] if wanted.items() <= mark.items()]


def uploaded(name):
    """The settings that open a file of tests/faults, as in "data=upload&file=…"."""
    return f"data=upload&file={store().put((FAULTS / name).read_bytes(), name)[0]}"
