"""The first document: it names every other file of a visit, and holds the code to load them."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from dash import Dash
from flask import Response, abort

from components.server.modules import ENTRY, served_modules
from components.server.serving import ASSETS

# Dash writes this into the document and gives its hash to the Content Security Policy.
# It retries lost downloads, so it must not be a download itself.
START_SCRIPT = "".join(
    (ASSETS / f"start/{name}.js").read_text("utf-8") for name in ("polyfills", "fetch", "load")
)
STYLES = "css/all.css"  # the address of all the style sheets, joined
# These words are on screen after one round trip, while everything else downloads.
WELCOME = (
    '<div id="welcome"><h1>Descent Lab</h1>'
    "<p>See how a model is fitted to data. Gradient descent starts from a guess, measures how "
    "wrong it is, and takes a small step that should make it less wrong. Then it does so again.</p>"
    "<p>The plots are on their way.</p></div>"
)
LOADING_STYLE = (
    ":root { color-scheme: light dark }"
    "._dash-loading, #loading:empty { display: none }"
    "#welcome, #loading, noscript { font: 16px/1.5 system-ui }"
    "noscript { display: block; padding: 2rem }"
    "#welcome { box-sizing: border-box; position: fixed; inset: 18vh 0 auto; max-width: 36em;"
    " margin: auto; padding: 0 2em }"
    "#welcome h1 { margin: 0; font: 600 2em/1.5 system-ui }"
    "#welcome p { margin: 1em 0 }"
    "#loading { position: fixed; z-index: 100; inset: auto 0 0; padding: 1em; text-align: center;"
    " background: Canvas; color: CanvasText; border-top: 1px solid }"
    "#loading button { margin-left: 1em; padding: 0.5em 1em; font: inherit; border: 1px solid }"
)
LIBRARIES = "dash-renderer.js"  # React, Dash and D3, joined. Dash insists on finding this name.
# Dash would also name its tables, its core components, and polyfills for pre-2018 browsers.
DASH_SCRIPTS = (
    "deps/react@18.3.1.min.js",
    "deps/react-dom@18.3.1.min.js",
    "dash-renderer/build/react-shim.min.js",
    "deps/prop-types@15.8.1.min.js",
    "dash-renderer/build/dash_renderer.min.js",
    "html/dash_html_components.min.js",
)


class LeanDash(Dash):
    """Dash, without its own script tags."""

    def interpolate_index(self, *args: Any, **parts: Any) -> str:
        return super().interpolate_index(*args, **parts | {"scripts": ""})


def joined_libraries() -> str:
    paths = [*map(files("dash").joinpath, DASH_SCRIPTS), ASSETS / "vendor/d3.min.js"]
    return "\n;".join(path.read_text("utf-8") for path in paths)


def style_sheets(assets: Path = ASSETS) -> list[Path]:
    """Every style sheet, in the order of the cascade, where later rules win.

    theme.css comes first, and phone.css last because it overrides the rest on a narrow screen.
    The others are sorted by name.
    """
    paths = sorted(assets.glob("css/**/*.css"))
    return sorted(paths, key=lambda path: {"theme": -1, "phone": 1}.get(path.stem, 0))


def joined_styles() -> str:
    return "".join(path.read_text("utf-8") for path in style_sheets())


def add_joined_files(app: Dash) -> None:
    """Serve the style sheets, the libraries and the modules as one file each, to save requests."""
    styles, modules = joined_styles(), served_modules() | {LIBRARIES: joined_libraries()}

    @app.server.get(app.get_asset_url("js/<path:filename>"))
    def module(filename: str) -> Response:
        return Response(modules.get(filename) or abort(404), mimetype="text/javascript")

    app.server.add_url_rule(
        app.get_asset_url(STYLES), "styles", lambda: Response(styles, mimetype="text/css")
    )


def index_page(app: Dash) -> str:
    """The HTML of every page.

    The tags are inside a template, so they do nothing until assets/start/load.js has downloaded
    their files.
    """
    url = app.get_asset_url
    tags = [
        f'<script async src="{url("vendor/plotly.min.js")}"></script>',
        f'<script src="{url("js/" + LIBRARIES)}"></script>',
        f'<link rel="stylesheet" href="{url(STYLES)}">',
        f'<script type="module" src="{url("js/" + ENTRY)}"></script>',
        f'<link rel="preload" as="font" crossorigin href="{url("fonts/inter.woff2")}">',
    ]
    return (
        '<!DOCTYPE html><html lang="en"><head>{%metas%}<title>{%title%}</title>'
        f'<link rel="icon" href="{url("icon.svg")}"><style>{LOADING_STYLE}</style></head>'
        f"<body><noscript>Descent Lab needs JavaScript to draw.</noscript>{WELCOME}"
        '<div id="loading" role="status"></div>{%app_entry%}{%config%}'
        f'<template id="files">{"".join(tags)}</template>'
        "{%scripts%}{%renderer%}</body></html>"
    )
