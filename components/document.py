"""The first document, which names every other file of a visit."""

from dash import Dash

from components.serving import ASSETS

STYLES = ("theme", "layout", "player", "notices", "cards", "controls", "content", "pages", "phone")


def index_page(app: Dash) -> str:
    url = app.get_asset_url
    links = [
        f'<link rel="icon" href="{url("icon.svg")}">',
        f'<link rel="preload" as="font" crossorigin href="{url("fonts/inter.woff2")}">',
        *(f'<link rel="stylesheet" href="{url(f"css/{name}.css")}">' for name in STYLES),
        *(
            f'<link rel="modulepreload" href="{url(f"js/{path.name}")}">'
            for path in sorted(ASSETS.glob("js/*.js"))
        ),
    ]
    return (
        '<!DOCTYPE html><html lang="en"><head>{%metas%}<title>{%title%}</title>'
        f"{''.join(links)}"
        "</head><body><noscript>Descent Lab needs JavaScript to draw.</noscript>{%app_entry%}"
        f'{{%config%}}{{%scripts%}}<script type="module" src="{url("js/main.js")}"></script>'
        "{%renderer%}</body></html>"
    )
