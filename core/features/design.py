"""Builds the design matrix Φ from a table and terms. Encoders learn from training rows only."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..arrays import Floats, Rows
from ..data.datasets import Dataset
from ..data.splits import Split, check_magnitude, test_rows
from ..errors import InputError
from ..notation import count, exact, power_name
from ..polynomial.fits import centre_and_spread
from .terms import Model, Term

# A column with more than MOST_LEVELS levels keeps only its KEPT_LEVELS most common ones apart.
MOST_LEVELS, KEPT_LEVELS = 100, 30
MOST_COLUMNS, MOST_NUMBERS = 200, 6_000_000
OTHER = "(other)"

# The key is (a column's name, whether it is one-hot). The value is its numbers, or its level codes.
Source = dict[tuple[str, bool], np.ndarray]


NoteKind = Literal[
    "target", "date", "missing", "no_log", "no_root", "constant", "unseen", "merged", "absent"
]


@dataclass(frozen=True)
class DesignNote:
    """Something that was left out or changed while the design matrix was built."""

    kind: NoteKind
    column: str
    number: int = 0  # of the rows that were dropped, or of the levels before merging
    names: tuple[str, ...] = ()  # the term or the levels concerned


class TooFewRows(InputError):
    """Fewer than two training rows are usable. `notes` say what became of the others."""

    def __init__(self, rows: int, notes: list[DesignNote]) -> None:
        super().__init__(f"That leaves {count(rows, 'training row')}; a fit needs 2.")
        self.notes = notes


@dataclass(frozen=True, eq=False)
class Encoder:
    """One term, with what it has learnt from the training rows."""

    term: Term
    names: tuple[str, ...]
    mean: float = 0.0
    sd: float = 1.0
    levels: tuple[str, ...] = ()  # those in the training rows, including a dropped one
    level_of: Rows | None = None  # for each code in the data: its place in `levels`, or −1
    merged: bool = False  # whether the rarer levels share the last column

    @property
    def dropped(self) -> str | None:
        return str(self.term.option) if self.term.option in self.levels else None

    @property
    def kept(self) -> list[int]:
        return [place for place, level in enumerate(self.levels) if level != self.dropped]

    @property
    def dropped_codes(self) -> Rows:
        """The codes in the data that have no column because their level is dropped."""
        if self.level_of is None or self.dropped is None:
            return np.empty(0, int)
        return np.flatnonzero(self.level_of == self.levels.index(self.dropped))

    def relearnt(self, source: Source, train: Rows) -> Encoder:
        """The same columns, with the mean, spread and most common levels of these rows only."""
        if self.term.kind == "std":
            mean, sd = centre_and_spread(source[self.term.column, False][train])
            return replace(self, mean=mean, sd=sd)
        if self.level_of is None or not self.merged:
            return self
        tally = np.bincount(source[self.term.column, True][train], minlength=len(self.level_of))
        level_of = np.full(len(tally), KEPT_LEVELS)
        if len(chosen := self.dropped_codes) == 1:  # The level that the user drops stays apart.
            level_of[chosen], tally[chosen] = self.level_of[chosen], 0
        places = [place for place in self.kept if place < KEPT_LEVELS]
        common = np.argsort(-tally, kind="stable")[: min(len(places), np.count_nonzero(tally))]
        level_of[common] = places[: len(common)]
        return replace(self, level_of=level_of)

    def columns(self, source: Source) -> Floats | NDArray[np.bool]:
        kind, option = self.term.kind, self.term.option
        x = source[self.term.column, kind == "onehot"]
        if self.level_of is not None:
            return (self.level_of[x] == np.array(self.kept)[:, None]).T
        if kind == "powers":
            return np.vander(x, len(self.names) + 1, increasing=True)[:, 1:]
        if kind == "product":
            return (x * source[str(option), False])[:, None]
        return {"log": np.log, "sqrt": np.sqrt}.get(kind, lambda x: (x - self.mean) / self.sd)(x)[
            :, None
        ]


@dataclass(frozen=True, eq=False)
class Design:
    model: Model
    encoders: tuple[Encoder, ...]
    source: Source  # for every row of the data set
    y: Floats  # likewise, logged if the model says so
    train: Rows
    test: Rows
    notes: tuple[DesignNote, ...]

    @property
    def names(self) -> tuple[str, ...]:
        made = (name for encoder in self.encoders for name in encoder.names)
        return ("1",) * self.model.intercept + tuple(made)

    @property
    def owners(self) -> list[Encoder | None]:
        """The encoder of each column; None for the intercept."""
        owners: list[Encoder | None] = [None] * self.model.intercept
        return owners + [encoder for encoder in self.encoders for _ in encoder.names]

    @property
    def constant(self) -> list[int]:
        """Columns that add up to 1 in every row: the intercept, or a whole one-hot term."""
        owners = self.owners
        whole = [owner for owner in owners if owner is None or (owner.levels and not owner.dropped)]
        return [place for place, owner in enumerate(owners) if whole and owner is whole[0]]

    def relearnt(self, train: Rows, test: Rows) -> Design:
        """The design of these rows alone, whose encoders have seen only `train`."""
        rows = np.append(train, test)
        source, places = self.rows(rows), np.arange(len(rows))
        train, test = places[: len(train)], places[len(train) :]
        encoders = tuple(encoder.relearnt(source, train) for encoder in self.encoders)
        return Design(self.model, encoders, source, self.y[rows], train, test, ())

    def rows(self, rows: Rows) -> Source:
        return {key: column[rows] for key, column in self.source.items()}

    def matrix(self, source: Source, size: int) -> Floats:
        """Φ for `size` rows."""
        matrix, at = np.ones((size, len(self.names)), order="F"), int(self.model.intercept)
        for encoder in self.encoders:
            matrix[:, at : at + len(encoder.names)] = encoder.columns(source)
            at += len(encoder.names)
        return matrix

    def matrix_of(self, rows: Rows) -> Floats:
        return self.matrix(self.rows(rows), len(rows))


def build_design(dataset: Dataset, model: Model, split: Split) -> Design:
    notes: list[DesignNote] = []
    terms = []
    for term in model.terms:
        if model.target in term.sources:
            notes.append(DesignNote("target", model.target, names=(term.title,)))
        else:
            terms.append(term)
    source: Source = {}
    labels: dict[str, pd.Index] = {}
    for term in terms:
        for name in term.sources:
            if term.kind == "onehot":
                codes, labels[name] = pd.factorize(dataset.frame[name], sort=True)
                source[name, True] = codes
            else:
                source[name, False] = dataset.column(name)
    y = dataset.column(model.target)
    notes += [
        DesignNote("date", name)
        for name in dataset.dates
        if (name, False) in source or name == model.target
    ]
    usable = _usable_rows(model, terms, source, y, notes)
    held_out = test_rows(dataset, split)
    train = np.flatnonzero(usable & ~held_out)
    if len(train) < 2:
        raise TooFewRows(len(train), notes)
    check_magnitude(model.target, y[usable])

    encoders = []
    for term in terms:
        if term.kind == "onehot":
            encoder = _one_hot(term, source[term.column, True], labels[term.column], train, notes)
        else:
            encoder = _numeric(term, source, usable, train, notes)
        if encoder and encoder.level_of is not None:
            codes = source[term.column, True]
            unseen = usable & (encoder.level_of[codes] < 0)
            if unseen.any():
                some = tuple(
                    _label(labels[term.column][code])
                    for code in np.unique(codes[unseen])[:3].tolist()
                )
                notes.append(DesignNote("unseen", term.column, int(unseen.sum()), some))
                usable &= ~unseen
        encoders += [encoder] if encoder else []
    if model.log_target:
        y = np.log(np.where(y > 0, y, np.nan))
    test = np.flatnonzero(usable & held_out)
    design = Design(model, tuple(encoders), source, y, train, test, tuple(dict.fromkeys(notes)))
    _check_size(len(train) + len(test), len(design.names))
    return design


def _check_size(rows: int, columns: int) -> None:
    if not columns:
        raise InputError("The model has no columns. Add a feature, or switch the intercept on.")
    if columns > MOST_COLUMNS or rows * columns > MOST_NUMBERS:
        most = min(MOST_COLUMNS, MOST_NUMBERS // rows)
        raise InputError(
            f"This model has {columns} columns, and with {count(rows, 'row')} the limit is "
            f"{most}. Remove a feature."
        )


def _usable_rows(
    model: Model, terms: list[Term], source: Source, y: Floats, notes: list[DesignNote]
) -> np.ndarray:
    usable = np.ones(len(y), bool)

    def drop(faulty: np.ndarray, name: str, kind: NoteKind) -> None:
        if lost := int((faulty & usable).sum()):
            notes.append(DesignNote(kind, name, lost))
            usable[faulty] = False

    drop(np.isnan(y), model.target, "missing")
    for (name, coded), column in source.items():
        drop(column < 0 if coded else np.isnan(column), name, "missing")
    if model.log_target:
        drop(y <= 0, model.target, "no_log")
    for term in terms:
        if term.kind == "log":
            drop(source[term.column, False] <= 0, term.column, "no_log")
        if term.kind == "sqrt":
            drop(source[term.column, False] < 0, term.column, "no_root")
    return usable


def _numeric(
    term: Term, source: Source, usable: np.ndarray, train: Rows, notes: list[DesignNote]
) -> Encoder | None:
    for name in term.sources:
        check_magnitude(name, source[name, False][usable])
    x = source[term.column, False][train]
    if all(np.ptp(source[name, False][train]) == 0 for name in term.sources):
        notes.append(DesignNote("constant", term.column, names=(term.title,)))
        return None
    if term.kind == "std":
        return Encoder(term, (term.title,), *centre_and_spread(x))
    if not isinstance(term.option, int):
        return Encoder(term, (term.title,))
    if term.option * abs(np.log10(np.abs(x).max())) > 100:
        raise InputError(
            f"{term.column} to the power {term.option} is too extreme for a computer's numbers."
        )
    return Encoder(term, tuple(power_name(term.column, k) for k in range(1, term.option + 1)))


def _label(level: object) -> str:
    if isinstance(level, float):
        return exact(level)
    return str(level).removesuffix(" 00:00:00")


def _one_hot(
    term: Term, codes: Rows, labels: pd.Index, train: Rows, notes: list[DesignNote]
) -> Encoder | None:
    tally = np.bincount(codes[train], minlength=len(labels))
    present, level_of = np.flatnonzero(tally), np.full(len(labels), -1)
    if len(present) == 1:
        notes.append(DesignNote("constant", term.column, names=(term.title,)))
        return None
    merged = len(present) > MOST_LEVELS
    if merged:
        notes.append(DesignNote("merged", term.column, len(present)))
        present, level_of[:] = np.sort(np.argsort(-tally, kind="stable")[:KEPT_LEVELS]), KEPT_LEVELS
    level_of[present] = np.arange(len(present))
    levels = tuple(_label(level) for level in labels[present]) + (OTHER,) * merged
    encoder = Encoder(term, (), levels=levels, level_of=level_of, merged=merged)
    if term.option is not None and encoder.dropped is None:
        notes.append(DesignNote("absent", term.column, names=(str(term.option)[:40], levels[0])))
        encoder = replace(encoder, term=replace(term, option=levels[0]))
    return replace(encoder, names=tuple(f"{term.column}_{levels[place]}" for place in encoder.kept))
