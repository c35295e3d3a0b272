"""The link that a notebook's `show` opens."""

import re
from urllib.parse import urlencode

import pandas as pd

from components.framework.values import LINK_VERSION, SET_BACK
from components.inputs import frames
from components.pages.catalogue import PAGES
from components.server.callback import respond
from components.server.config import CONFIG
from core.errors import InputError

# A page mends a bad link and says so. `show` refuses it instead, so these words would be untrue.
_MENDED = re.compile(rf"{re.escape(SET_BACK)}$|, so it was left out(?=\.$)")


def checked_link(
    name: str, settings: dict[str, str], data: tuple[pd.DataFrame, tuple[str, ...]] | None
) -> str:
    """The address of a page with these settings, once the page has accepted all of them."""
    paths = {path[1:] or "descent": path for path in PAGES}
    path = paths.get(name.lower().strip("/") or "descent")
    if path is None:
        raise InputError(f"There is no page “{name}”. The pages are {', '.join(paths)}.")
    if data:
        if settings.keys() & {"data", "file"}:
            raise InputError("Give a DataFrame or the name of a data set, but not both.")
        settings = {"data": "upload", "file": frames.hold(*data), **settings}
    reply = respond({"page": path, "settings": settings})
    faults = [_MENDED.sub("", complaint) for complaint in reply["complaints"]]
    if reply.get("blocked"):
        faults += [notice["text"] for notice in reply["notices"]]
    if faults:
        raise InputError(" ".join(faults).replace(" is capped:", " is too large:"))
    return f"{CONFIG.prefix}{path[1:]}#{urlencode({'v': LINK_VERSION, **settings})}"
