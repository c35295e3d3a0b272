"""The whole app as one HTML document that needs no other file. start/unpack.js starts it."""

import base64
import html
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution

from plotly.io.json import to_json_plotly

from components.pages import shell
from components.server.document import LOADING_STYLE, joined_libraries, joined_styles
from components.server.modules import ENTRY, served_modules
from components.server.serving import ASSETS
from components.static.recording import packed

DASH_CONFIG = (
    '{"requests_pathname_prefix": "/", "update_title": null, "children_props": {},'
    ' "csrf_token_name": "none", "csrf_header_name": "none"}'
)
REACT = "Copyright (c) Facebook, Inc. and its affiliates. MIT licence, in the same words as above."


def _asset(name: str) -> str:
    return (ASSETS / name).read_text("utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _data_address(name: str, kind: str) -> str:
    return f"data:{kind};base64,{_base64((ASSETS / name).read_bytes())}"


def embedded(content: bytes, kind: str) -> str:
    """An element that holds packed content. As base64, no text in it can become markup."""
    return f'<script type="text/plain" data-kind="{kind}">{_base64(content)}</script>\n'


def _credits() -> str:
    """The sources of the built-in data, and the licences of all that the document holds."""
    sources = (ASSETS.parent / "core/data/files/SOURCES.md").read_text("utf-8")
    rows = [line.strip("| ").split(" | ") for line in sources.splitlines() if line[:3] == "| `"]
    data = "\n\n".join(f"{name}: {source} Licence: {terms}" for name, source, terms in rows)
    texts = {
        "Built-in data": data.replace("`", "").replace("*", ""),
        "Descent Lab": (ASSETS.parent / "LICENSE").read_text("utf-8"),
        "Dash": distribution("dash").read_text("licenses/LICENSE") or "",
        "React and prop-types": REACT,
        "plotly.js": _asset("vendor/plotly-licence.txt"),
        "D3": _asset("vendor/d3-licence.txt"),
        "fflate": _asset("vendor/fflate-licence.txt"),
        "modern-gif": _asset("vendor/modern-gif-licence.txt"),
        "The font Inter": _asset("fonts/inter-licence.txt"),
    }
    return "".join(f"<h3>{name}</h3><pre>{html.escape(text)}</pre>" for name, text in texts.items())


def generator(source: str) -> str:
    """The tag near a document's beginning that tells what made it."""
    return f'<meta name="generator" content="Descent Lab, {source}">'


@cache
def standalone(source: str, connects: str = "'none'") -> str:
    """The document. `source` names the asset that sets `window.recordings`.

    Its policy lets it run only its own scripts, and fetch only from `connects`. More `embedded`
    elements may be appended to it.
    """
    start = _asset("vendor/fflate.min.js") + "\n;"
    start += _asset("start/polyfills.js") + _asset("start/unpack.js")
    scripts = [
        joined_libraries(),
        _asset("vendor/plotly.min.js"),
        _asset("start/fetch.js"),
        _asset(source),
        served_modules(whole=True)[ENTRY],
    ]
    font, icon = "fonts/inter.woff2", _data_address("icon.svg", "image/svg+xml")
    app = {
        "scripts": scripts,
        "styles": joined_styles().replace(f"../{font}", _data_address(font, "font/woff2")),
        "layout": to_json_plotly(shell.layout(icon)),
    }
    hashes = (f"'sha256-{_base64(sha256(each.encode()).digest())}'" for each in (start, *scripts))
    policy = (
        f"default-src 'none'; script-src {' '.join(hashes)}; style-src 'unsafe-inline'; "
        f"img-src data: blob:; font-src data:; connect-src {connects}; base-uri 'none'"
    )
    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8">'
        f"{generator(source)}"
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>Descent Lab</title><link rel="icon" href="{icon}"><style>{LOADING_STYLE}</style>'
        "<body><noscript>Descent Lab needs JavaScript to draw.</noscript>"
        '<div id="loading" role="status">Descent Lab is loading…</div>'
        '<div id="react-entry-point"></div>'
        f'<script id="_dash-config" type="application/json">{DASH_CONFIG}</script>\n'
        f'<template id="credits">{_credits()}</template>\n'
        f"<script>{start}</script>\n{embedded(packed(app), 'app')}"
    )
