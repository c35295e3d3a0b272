"""Taking the fields of a TOML table, and noting every fault in them."""

from typing import Any

from components.lessons.claims import suggestion

# What a field may be: the types of its value, the type of a list's items, and its empty value.
KINDS: dict[str, tuple[tuple[type, ...], type | None, Any]] = {
    "text": ((str,), None, ""),
    "a whole number": ((int,), None, 0),
    "a number": ((int, float), None, 0),
    "true or false": ((bool,), None, False),
    "a list of texts": ((list,), str, []),
    "a list of tables": ((list,), dict, []),
}


class Fields:
    """A faulty field gives an empty value, so that reading goes on to the other faults."""

    def __init__(self, table: dict[str, Any]) -> None:
        self._table, self._known = table, set[str]()
        self.faults: list[str] = []

    def __contains__(self, name: str) -> bool:
        return name in self._table

    def take(self, name: str, kind: str = "text", needed: bool = False) -> Any:
        types, item, empty = KINDS[kind]
        self._known.add(name)
        if name not in self._table:
            if needed:
                self.faults.append(f"“{name}” is missing")
            return empty
        value = self._table[name]
        if type(value) in types and (not item or all(type(each) is item for each in value)):
            return value
        self.faults.append(f"“{name}” must be {kind}")
        return empty

    def unknown(self, owner: str) -> list[str]:
        """A fault for each field that was not taken."""
        return [
            f"“{name}” is not a field of {owner}{suggestion(name, self._known)}"
            for name in self._table
            if name not in self._known
        ]
