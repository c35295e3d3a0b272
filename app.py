"""Builds the Dash app. Run it with `python app.py`, or `gunicorn app:server`."""

from threadpoolctl import threadpool_limits

from components.pages import shell
from components.server import document, serving
from components.server.ahead import add_ahead
from components.server.callback import add_callback
from components.server.command import run
from components.server.config import CONFIG
from components.server.routes import add_routes

# The matrices are small and there are many visitors, so more BLAS threads would slow each other.
threadpool_limits(1)

app = document.LeanDash(
    __name__,
    title="Descent Lab",
    update_title=None,
    url_base_pathname=CONFIG.prefix,
    assets_folder=str(serving.ASSETS),
    assets_url_path=serving.assets_path(),
    include_assets_files=False,
    include_pages_meta=False,
    enable_mcp=False,
)
app.renderer = document.START_SCRIPT
app.index_string = document.index_page(app)
app.layout = shell.layout(app.get_asset_url("icon.svg"))
add_callback(app)
document.add_joined_files(app)
add_ahead(app)

server = app.server
add_routes(server)
serving.serve_well(app)

if __name__ == "__main__":
    run(lambda: server)
