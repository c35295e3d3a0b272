"""Text and tables that change with the settings.

They are sent as plain lists, [tag, attributes, children…], which the browser renders in one pass.
Dash components are slower (see benchmarks/bypasses.py), because each subscribes to Dash's store.
Strings are always text, never HTML.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from core.notation import format_number

Json = dict[str, Any]
Node = Any  # a string, None, or what `el` returns
# A setting's name, and its new text or None for its default. For a setting that holds a JSON
# object, a mapping changes or removes only those entries, so that no control repeats the rest.
Changes = Mapping[str, str | Mapping[str, str | None] | None]


def el(tag: str, *children: Node, **attributes: Any) -> Node:
    """An element. Its classes follow the tag after dots, as in "p.hint"."""
    name, *classes = tag.split(".")
    if classes:
        attributes["className"] = " ".join(classes)
    return [name, attributes, *(child for child in children if child is not None)]


def button(label: Node, changes: Changes, kind: str = "", **attributes: Any) -> Node:
    """A button that changes settings."""
    return el(f"button.{kind or 'action'}", label, set=changes, **attributes)


def link(label: str, path: str, changes: Changes | None = None, kind: str = "") -> Node:
    """A link to another page, which takes the data along."""
    return el(f"a.{kind}" if kind else "a", label, to=path, set=changes or {})


def checkbox(label: Node, checked: bool, changes: Changes, name: str | None = None) -> Node:
    """A chip that makes `changes` when it is toggled."""
    box = el("input", type="checkbox", checked=checked, set=changes, **{"aria-label": name})
    return el("label.chip" + ".chosen" * checked, box, el("span", label))


def menu(label: str, entries: Sequence[tuple[str, Changes]], chosen: int = 0) -> Node:
    """A drop-down list whose entries each make their own changes."""
    items = (el("option", text, value=index) for index, (text, _) in enumerate(entries))
    each = [changes for _, changes in entries]
    return el("select", *items, value=chosen, each=each, **{"aria-label": label})


def table(head: Sequence[Node], rows: Iterable[Sequence[Node]], label: str) -> Node:
    """A table whose first column names the rows. Cells that are already "td" or "th" stay so."""

    def cell(tag: str, content: Node, **attributes: str) -> Node:
        ready = isinstance(content, list) and content[0] in ("td", "th")
        return content if ready else el(tag, content, **attributes)

    header = el("tr", *(cell("th", name, scope="col") for name in head))
    body = (
        el("tr", cell("th", row[0], scope="row"), *(cell("td", item) for item in row[1:]))
        for row in rows
    )
    content = el("table", el("thead", header), el("tbody", *body))
    return el("div.table", content, tabIndex=0, role="group", **{"aria-label": label})


def cell_text(value: Any) -> str:
    """A cell of the user's table. Its numbers are not rounded, and years get no commas."""
    if pd.isna(value):
        return "–"
    if isinstance(value, float):
        return format_number(value, 10).replace(",", "")
    return str(value).removesuffix(" 00:00:00")[:60]


def figures(pairs: Iterable[tuple[str, str]]) -> Node:
    """Named numbers, side by side."""
    return el("dl.figures", *(el("div", el("dt", name), el("dd", text)) for name, text in pairs))
