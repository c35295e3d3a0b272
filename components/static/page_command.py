"""`descent-lab save`: writes a saved page for a link."""

import sys
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from threadpoolctl import threadpool_limits

from components.framework.markup import Json
from components.pages.catalogue import PAGES
from components.server.config import CONFIG
from components.static.document import generator
from components.static.limits import SOURCE
from components.static.page import next_piece, offer
from core.errors import InputError
from core.notation import count


def read_link(link: str) -> Json:
    """The page and settings of a whole address, or of its end, such as "/overfitting#degree=3"."""
    try:
        parts = urlsplit(link.strip())
    except ValueError:
        raise InputError(f"“{link}” is not a link. Copy one from Share.") from None
    path = "/" + parts.path.rstrip("/").rpartition("/")[2]
    # Under a prefix, Descent's address ends with a slash.
    if parts.netloc and parts.path.endswith("/") and path not in PAGES:
        path = "/"
    if path == CONFIG.prefix.rstrip("/"):
        path = "/"
    if path not in PAGES:
        raise InputError(
            f"“{link[:80]}” is not a link to a page. Copy one from Share, and put it in quotes. "
            f"The pages are {', '.join(PAGES)}."
        )
    if parts.query:
        raise InputError("A link's settings come after “#”, and not after “?”.")
    return {"page": path, "settings": dict(parse_qsl(parts.fragment, keep_blank_values=True))}


def _refuse_if_taken(out: Path) -> None:
    if out.is_dir():
        raise InputError(f"“{out}” is a folder. Name a file, such as {out / 'page.html'}.")
    if not out.parent.is_dir():
        raise InputError(f"There is no folder “{out.parent}”.")
    if out.exists():
        with out.open("rb") as file:
            if generator(SOURCE).encode() not in file.read(300):
                raise InputError(f"“{out}” exists, and is not a saved page. Choose another name.")


def _stops(free: dict[str, list[str]]) -> str:
    each = (f"{count(len(values), 'position')} of {name}" for name, values in free.items())
    return ", ".join(each) or "no free control"


def _write(link: str, free: str, out: Path) -> None:
    _refuse_if_taken(out)
    names = [name.strip() for name in free.split(",") if name.strip()]
    offered = offer(read_link(link) | {"free": names})
    job = offered["job"]
    print(f"Saving about {offered['size'] / 1e6:.1f} MB, with {_stops(job['free'])}.", flush=True)
    if offered["upload"]:
        print("The uploaded data goes with the file, for anyone who opens it to read.")
    texts: list[str] = []
    while job:
        piece = next_piece(job)
        texts[piece["place"] :], job = [piece["text"]], piece["job"]
        if sys.stdout.isatty():
            print(f"{piece['done'] / piece['total']:4.0%}", end="\r", flush=True)
    size = out.write_bytes("".join(texts).encode())
    print(f"Saved {out}: {size / 1e6:.1f} MB, with {_stops(piece['free'])}.")


def save(link: str, free: str, out: Path) -> None:
    threadpool_limits(1)
    try:
        _write(link, free, out)
    except InputError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"“{out}” cannot be written: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing was saved.")
