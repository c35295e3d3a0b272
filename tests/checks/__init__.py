"""Checks that need more than the test suite has. Each runs as `python -m tests.checks.NAME`."""

import json
import re
from urllib.request import Request

from tests.servers import CALLBACK, callback_body, fetch


def post(url, body, **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    return json.load(fetch(Request(url, data, {"Content-Type": "application/json", **headers})))


def view(root, page, **settings):
    reply = post(root + CALLBACK, callback_body(page, settings))
    assert reply["cards"] and not reply["notices"] and not reply["complaints"], reply["notices"]
    return reply


def upload(root):
    return post(f"{root}upload", b"a,b\n1,2\n2,4\n3,7\n4,8\n5,9\n", **{"X-File-Name": "t.csv"})[
        "key"
    ]


def main_job(host, prefix="/"):
    """Every file, page, data set and lesson is there, and descent converges."""
    root = host + prefix
    for address in re.findall(r'(?:src|href)="([^"]+)"', fetch(root).read().decode()):
        assert fetch(host + address).headers.get_content_type() != "text/html", address
    for page in ("/overfitting", "/validation", "/features", "/cost", "/data"):
        view(root, page)
    assert "The sealed test set" in str(view(root, "/", lesson="all")["panels"])
    for data in ("line", "tutorial", "mpg", "houses-all"):
        assert "Converged" in str(view(root, "/", data=data)["panels"])
    view(root, "/", data="upload", file=upload(root))
    request = json.dumps(
        {"page": "/", "settings": {}, "kind": "script", "library": "numpy"}
    ).encode()
    assert (
        fetch(Request(f"{root}export", request, {"Content-Type": "application/json"})).read(2)
        == b"PK"
    )
