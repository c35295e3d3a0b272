"""Compresses replies, and sets their caching and security headers."""

import mimetypes
import posixpath
import re
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from dash import Dash
from dash.fingerprint import check_fingerprint
from flask import Flask, Response, request
from flask_compress import Compress
from isal import igzip

from components.server.config import CONFIG

ASSETS = Path(__file__).parents[2] / "assets"
ENCODINGS = ["zstd", "gzip"]  # over a room's plain http, browsers accept only the second
YEAR = 365 * 24 * 3600


# Windows takes these from its registry, which often calls .js plain text. Browsers refuse that.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def assets_path() -> str:
    """An address that changes with the files and with Dash, so that browsers may keep them."""
    files = sorted(path for path in ASSETS.rglob("*") if path.is_file())
    content = b"".join([version("dash").encode(), *map(Path.read_bytes, files)])
    return "assets/" + blake2b(content, digest_size=6).hexdigest()


def _is_static() -> bool:
    """Whether every visitor gets the same reply, from a fixed set of files."""
    return (request.url_rule.rule if request.url_rule else "").endswith(
        ("<path:fingerprinted_path>", "<path:filename>", ".css")
    )


def _file_key(_: object) -> str:
    """The file behind a static address, whatever fingerprint the address carries."""
    return posixpath.normpath(check_fingerprint(request.path)[0])


class _CompressedFiles(dict[str, bytes]):
    """Flask-Compress's cache."""

    set = dict.__setitem__


def warm_up(server: Flask) -> None:
    """Compress the static files now, and not once for each of a class's first visitors."""
    client = server.test_client()
    for address in re.findall(r'(?:src|href)="([^"]+)"', client.get(CONFIG.prefix).text):
        for encoding in ENCODINGS:
            client.get(address, headers={"Accept-Encoding": encoding})


def gzipped(reply: bytes) -> bytes:
    """ISA-L takes a quarter of the time that zlib takes for the same size."""
    return igzip.compress(reply, compresslevel=3)


def _compress_reply(response: Response) -> Response:
    response.vary.add("Accept-Encoding")
    is_text = response.is_json or response.mimetype == "text/html"
    if is_text and request.accept_encodings["gzip"]:
        response.set_data(gzipped(response.get_data()))
        response.content_encoding = "gzip"
    return response


def serve_well(app: Dash) -> None:
    server: Flask = app.server
    server.config.update(
        COMPRESS_ALGORITHM=ENCODINGS,
        COMPRESS_ZSTD_LEVEL=5,
        COMPRESS_CACHE_BACKEND=_CompressedFiles,
        COMPRESS_CACHE_KEY=_file_key,
        COMPRESS_STREAMS=False,
        COMPRESS_REGISTER=False,
    )
    files = Compress(server)
    policy = (
        f"default-src 'self'; script-src 'self' {' '.join(app.csp_hashes())}; style-src 'self' "
        "'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'"
    )
    if CONFIG.frame_ancestors:
        policy += f"; frame-ancestors {CONFIG.frame_ancestors}"

    @server.after_request
    def finish(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = policy
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "no-referrer"
        response.headers["Permissions-Policy"] = "camera=(), microphone=(), geolocation=()"
        if _is_static() and response.status_code == 200:
            response.headers["Cache-Control"] = f"public, max-age={YEAR}, immutable"
            response.direct_passthrough = False
            response.make_sequence()
            return files.after_request(response)
        response.headers.setdefault("Cache-Control", "no-store")
        return _compress_reply(response)
