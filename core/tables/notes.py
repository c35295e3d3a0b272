"""The sentences that say what the reader assumed or dropped."""

from collections.abc import Iterable


def quote(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"


def quote_row(row: Iterable[str]) -> str:
    return quote(", ".join(filter(None, row)))


def quote_some(texts: Iterable[str], most: int = 4) -> str:
    distinct = list(dict.fromkeys(texts))
    rest = f" and {len(distinct) - most:,} more" if len(distinct) > most else ""
    return ", ".join(map(quote, distinct[:most])) + rest


class Notes:
    """Collects sentences. One that holds for many columns is said once, after their names."""

    def __init__(self) -> None:
        self._columns: dict[str, list[str]] = {}

    def add(self, sentence: str, column: str | None = None) -> None:
        self._columns.setdefault(sentence, []).extend([column] if column else [])

    def sentences(self) -> tuple[str, ...]:
        return tuple(
            f"{quote_some(names, 8)}: {sentence}" if names else sentence
            for sentence, names in self._columns.items()
        )
