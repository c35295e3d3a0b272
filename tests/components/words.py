"""All the text of a reply, for tests that something is said nowhere."""

from tests.components.replies import said


def all_words(reply):
    """What `said` gives, and also the plots' summaries, labels and hover texts."""
    cards = reply["cards"].values()
    marks = [mark for card in cards for mark in card.get("marks", [])]
    return " ".join(
        [
            said(reply),
            *(card.get("summary") or "" for card in cards),
            *(mark.get("label") or "" for mark in marks),
            *(text for mark in marks for text in mark.get("hover") or []),
        ]
    )
