"""The sentences that say how the data was changed on its way into a model."""

from core.features.design import KEPT_LEVELS, OTHER, DesignNote, NoteKind
from core.notation import count

SENTENCES: dict[NoteKind, str] = {
    "target": "{column} is the target, so {0} was left out of the model.",
    "date": "{column} is a date, and counts in years: mid-2024 is 2024.5, and one unit is a year.",
    "missing": "Dropped {rows} where {column} is missing.",
    "no_log": "Dropped {rows} where {column} is zero or negative, which has no log.",
    "no_root": "Dropped {rows} where {column} is negative, which has no square root.",
    "constant": "{column} is the same in every training row, so {0} was left out.",
    "unseen": "Some values of {column}, such as {names}, occur only in test rows. The model has "
    "no coefficient for them, so the test error leaves out {rows}.",
    "merged": "{column} has {number:,} different values. "
    f"The {KEPT_LEVELS} most common keep their own columns, and the rest share one called {OTHER}.",
    "absent": "No training row has {column} {0}, so {1} is dropped instead.",
}


def note_text(note: DesignNote) -> str:
    return SENTENCES[note.kind].format(
        *note.names,
        names=", ".join(note.names),
        column=note.column,
        number=note.number,
        rows=count(note.number, "row"),
    )


def date_note(name: str) -> str:
    return note_text(DesignNote("date", name))


def words_note(name: str, words: tuple[str, ...]) -> str:
    return f"{name} counts as 0 for “{words[0]}” and 1 for “{words[1]}”."
