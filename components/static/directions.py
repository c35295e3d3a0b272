"""Removes the words that would tell a static page's reader to do what it does not offer."""

import re
from collections.abc import Container

from components.framework.messages import Reply

_IN_TITLE = re.compile(r": (drag|click) .*")
_IN_CAPTION = re.compile(r" ?Click to [^.]*\.")


def remove_directions(reply: Reply, page: str, free: Container[str]) -> None:
    for card in reply["cards"].values():
        pointer = card.get("pointer")
        if pointer and pointer["setting"] not in free:
            card["title"] = _IN_TITLE.sub("", card["title"])
            if caption := card.get("caption"):
                card["caption"] = _IN_CAPTION.sub("", caption)
    panels = reply["panels"]
    # An intro says what the view shows, and then what to try.
    panels["intro"] = [paragraph[:3] for paragraph in panels.get("intro", [])]
    # The Data page speaks of uploading, and of the other pages.
    if page == "/data":
        panels |= {"terms": [], "file": panels.get("file", [])[2:]}
