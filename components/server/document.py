"""The first document: it names every other file of a visit, and holds the code to load them."""

from pathlib import Path

from dash import Dash

from components.server.serving import ASSETS

# Dash writes this into the document and gives its hash to the Content Security Policy.
# It retries lost downloads, so it must not be a download itself.
START_SCRIPT = "".join(
    (ASSETS / f"start/{name}.js").read_text("utf-8") for name in ("polyfills", "fetch", "load")
)
LOADING_STYLE = (
    ":root { color-scheme: light dark }"
    "._dash-loading, noscript { display: block; padding: 2rem; font: 16px/1.4 system-ui }"
    "._dash-loading button { display: block; margin-top: 1em; padding: 0.5em 1em; font: inherit;"
    " border: 1px solid }"
)


def style_sheets(assets: Path = ASSETS) -> list[Path]:
    """Every style sheet, in the order of the cascade, where later rules win.

    theme.css comes first, and phone.css last because it overrides the rest on a narrow screen.
    The others are sorted by name.
    """
    paths = sorted(assets.glob("css/**/*.css"))
    return sorted(paths, key=lambda path: {"theme": -1, "phone": 1}.get(path.stem, 0))


def index_page(app: Dash) -> str:
    """The HTML of every page.

    The tags are inside a template, so they do nothing until assets/start/load.js has downloaded
    their files.
    """
    url = app.get_asset_url

    def url_of(path: Path) -> str:
        return url(path.relative_to(ASSETS).as_posix())

    files = [
        "{%scripts%}",
        f'<link rel="preload" as="font" crossorigin href="{url("fonts/inter.woff2")}">',
        *(f'<link rel="stylesheet" href="{url_of(path)}">' for path in style_sheets()),
        *(
            f'<link rel="modulepreload" href="{url_of(path)}">'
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
