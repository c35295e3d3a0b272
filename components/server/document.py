"""The first document: it names every other file of a visit, and holds the code to load them."""

from dash import Dash

from components.server.serving import ASSETS

STYLES = ("theme", "layout", "player", "notices", "cards", "controls", "content", "pages", "phone")
# Dash writes this into the document and gives its hash to the Content Security Policy.
# As a file of its own, it could be lost like the files that it watches.
START_SCRIPT = "".join(
    (ASSETS / f"start/{name}.js").read_text("utf-8") for name in ("polyfills", "fetch", "load")
)
LOADING_STYLE = (
    ":root { color-scheme: light dark }"
    "._dash-loading, noscript { display: block; padding: 2rem; font: 16px/1.4 system-ui }"
    "._dash-loading button { display: block; margin-top: 1em; padding: 0.5em 1em; font: inherit;"
    " border: 1px solid }"
)


def index_page(app: Dash) -> str:
    """Tags in a template do nothing until assets/start/load.js has downloaded their files."""
    url = app.get_asset_url
    files = [
        "{%scripts%}",
        f'<link rel="preload" as="font" crossorigin href="{url("fonts/inter.woff2")}">',
        *(f'<link rel="stylesheet" href="{url(f"css/{name}.css")}">' for name in STYLES),
        *(
            f'<link rel="modulepreload" href="{url(path.relative_to(ASSETS).as_posix())}">'
            for path in sorted(ASSETS.glob("js/**/*.js"))
        ),
        f'<script type="module" src="{url("js/main.js")}"></script>',
    ]
    return (
        '<!DOCTYPE html><html lang="en"><head>{%metas%}<title>{%title%}</title>'
        f'<link rel="icon" href="{url("icon.svg")}"><style>{LOADING_STYLE}</style></head>'
        "<body><noscript>Descent Lab needs JavaScript to draw.</noscript>{%app_entry%}{%config%}"
        f'<template id="files">{"".join(files)}</template>'
        "{%renderer%}</body></html>"
    )
