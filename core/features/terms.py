"""The terms of a model: each makes one or more columns of the design matrix from the data."""

from dataclasses import dataclass
from typing import Any

from ..data.datasets import Dataset
from ..errors import InputError
from ..notation import superscript

MOST_TERMS, HIGHEST_POWER = 40, 10
NUMERIC_KINDS = ("x", "powers", "log", "sqrt", "std", "product")


@dataclass(frozen=True)
class Term:
    """`option` is the degree of "powers", the other column of a "product", or the level that a
    "onehot" drops. "x" is the column as it is; "log", "sqrt" and "std" transform it."""

    kind: str
    column: str
    option: int | str | None = None

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.column, str(self.option)) if self.kind == "product" else (self.column,)

    @property
    def title(self) -> str:
        name, power = self.column, superscript(self.option) if isinstance(self.option, int) else ""
        return {
            "x": name,
            "powers": f"{name} to {name}{power}",
            "log": f"log({name})",
            "sqrt": f"√{name}",
            "std": f"std {name}",
            "product": f"{name} × {self.option}",
            "onehot": f"one-hot {name}",
        }[self.kind]

    def as_list(self) -> list[Any]:
        return [self.kind, self.column] + ([] if self.option is None else [self.option])


@dataclass(frozen=True)
class Model:
    target: str
    terms: tuple[Term, ...]
    intercept: bool = True
    log_target: bool = False

    @property
    def target_title(self) -> str:
        return f"log({self.target})" if self.log_target else self.target


def parse_terms(items: Any, dataset: Dataset) -> tuple[Term, ...]:
    """Terms from lists such as ["powers", "horsepower", 3], checked against the data."""
    if not isinstance(items, list) or len(items) > MOST_TERMS:
        raise InputError(f"a model is a list of at most {MOST_TERMS} terms")
    return tuple(dict.fromkeys(_parse_term(item, dataset) for item in items))


def _parse_term(item: Any, dataset: Dataset) -> Term:
    match item:
        case ["x" | "log" | "sqrt" | "std" | "onehot", str()] | [
            "product" | "onehot",
            str(),
            str(),
        ]:
            term = Term(*item)
        case ["powers", str(), int(degree)] if 2 <= degree <= HIGHEST_POWER:
            term = Term(*item)
        case _:
            raise InputError("one of its terms is of no known kind")
    for name in term.sources:
        if name not in dataset.frame.columns:
            raise InputError(f"{dataset.title} has no column called {name[:40]}")
        if term.kind in NUMERIC_KINDS and name not in dataset.numeric:
            raise InputError(f"{name} holds categories, which can only be one-hot encoded")
    return term
