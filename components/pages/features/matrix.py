"""The raw rows beside the design matrix, and ΦᵀΦ."""

from typing import Any

import numpy as np

from components.framework.digits import read_digits
from components.framework.markup import Node, cell_text, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.features import settings as s
from components.pages.features.builder import tints
from components.pages.features.dependence import unmarked
from components.plotting.charts import shortened
from core.arrays import Floats, Rows
from core.data.datasets import Dataset
from core.features.design import Design
from core.features.regression import Regression
from core.notation import column_title, count, format_number

ROWS_SHOWN = 6
MOST_BESIDE = 4  # columns of Φ that leave room for X in a narrow card
MOST_GRAM = 14  # columns of ΦᵀΦ that are written out
ILL_CONDITIONED = 1e6  # From here on, the condition number is shown without being asked for.


def _classes(fit: Regression) -> list[str]:
    """Each design column's tint, and whether it is dependent."""
    tint = tints(fit.design.model)
    return [
        f".{tint[owner.term.column] if owner else 'tint0'}{'.dependent' if dependent else ''}"
        for owner, dependent in zip(fit.design.owners, fit.dependent, strict=True)
    ]


def column_heads(fit: Regression, scope: str) -> list[Node]:
    return [
        el(f"th{classes}", shortened(column_title(name), 36), scope=scope)
        for name, classes in zip(fit.design.names, _classes(fit), strict=True)
    ]


def show_matrix(values: Values, view: View, dataset: Dataset, fit: Regression) -> None:
    design = fit.design
    columns, rows = len(design.names), len(design.train)
    view.facts.update(rows=rows, columns=columns, rank=fit.rank, condition=fit.condition)
    gram, digits = values.read(s.MATRIX) == "gram", read_digits(values)
    detailed = values.read(s.STATISTICS) or gram or fit.condition >= ILL_CONDITIONED
    if not detailed:
        values.hide(s.MATRIX)
    marked = unmarked(view, fit)
    title = f"From the data (X) to the model's {count(columns, 'column')} (Φ)"
    view.card(
        "matrix",
        "ΦᵀΦ, the matrix in the normal equation" if gram else title,
        el("p.hint", view.answer(_rank_text(fit), "What is the rank of Φ?")) if detailed else None,
        *(_gram(view, marked, digits) if gram else _rows(dataset, marked, digits)),
    )


def _rank_text(fit: Regression) -> str:
    rows, columns = len(fit.design.train), len(fit.design.names)
    text = f"Φ has {count(rows, 'row')}, {count(columns, 'column')} and rank {fit.rank}"
    if len(fit.dependences):
        return f"{text}. It has {count(columns - fit.rank, 'column')} too many."
    slow = " A number this large makes descent very slow." * (fit.condition >= ILL_CONDITIONED)
    return f"{text}. Its condition number is {format_number(fit.condition)}.{slow}"


def _digits_needed(column: Floats, digits: int) -> int:
    """A column such as a date varies only in its later digits."""
    spread = np.ptp(column)
    return min(digits + (int(np.log10(np.abs(column).max() / spread)) if spread else 0), 12)


def _data_texts(cells: list[Any], digits: int) -> list[str]:
    """Fractions are rounded as they are in Φ. Everything else is shown as it was read."""
    if all(isinstance(cell, float) for cell in cells) and (np.mod(cells, 1) > 0).any():
        needed = _digits_needed(np.array(cells), digits)
        return [format_number(cell, needed) for cell in cells]
    return list(map(cell_text, cells))


def _example_rows(design: Design) -> Rows:
    """A few training rows: one for each of the first levels, and others from all over."""
    head = design.train[:5000]
    firsts = [
        np.unique(
            encoder.level_of[design.source[encoder.term.column, True][head]], return_index=True
        )[1]
        for encoder in design.encoders
        if encoder.level_of is not None
    ]
    spread = np.linspace(0, len(design.train) - 1, ROWS_SHOWN).astype(int)
    wanted = dict.fromkeys(np.concatenate([*firsts, spread]).tolist())
    return design.train[sorted(list(wanted)[:ROWS_SHOWN])]


def _rows(dataset: Dataset, fit: Regression, digits: int) -> list[Node]:
    design, tint = fit.design, tints(fit.design.model)
    some = _example_rows(design)
    raw = {name: _data_texts(list(dataset.cells(name, some)), digits) for name in tint}
    left = table(
        ["X row", *(el(f"th.{tint[name]}", shortened(name, 36), scope="col") for name in raw)],
        (
            [f"{row + 1:,}", *(el(f"td.{tint[name]}", raw[name][k]) for name in raw)]
            for k, row in enumerate(some)
        ),
        "Some rows of the data",
    )
    classes, matrix = _classes(fit), design.matrix_of(some)
    one_hot = [bool(owner and owner.levels) for owner in design.owners]
    each = [_digits_needed(column, digits) for column in matrix.T]
    right = table(
        ["Φ row", *column_heads(fit, "col")],
        (
            [
                f"{row + 1:,}",
                *(
                    el(f"td{kind}{'.one' * (value == 1 and coded)}", format_number(value, needed))
                    for kind, value, needed, coded in zip(
                        classes, line.tolist(), each, one_hot, strict=True
                    )
                ),
            ]
            for row, line in zip(some, matrix, strict=True)
        ),
        "The same rows of the design matrix",
    )
    return [
        el(
            "div.becomes" + ".wide" * (len(classes) > MOST_BESIDE),
            left,
            el("b", "→", **{"aria-hidden": True}),
            right,
        )
    ]


def _gram(view: View, fit: Regression, digits: int) -> list[Node]:
    size, lost = len(fit.gram), len(fit.dependences)
    text = (
        "ΦᵀΦ has no inverse, because its underlined columns depend on each other, as they do in Φ."
        if lost
        else "ΦᵀΦ has an inverse, so there is exactly one best answer: θ = (ΦᵀΦ)⁻¹Φᵀy."
    )
    shown, classes = min(size, MOST_GRAM), _classes(fit)
    gram = fit.gram_without_rounding
    rows = (
        [
            head,
            *(
                el(f"td{kind}", format_number(value, digits))
                for kind, value in zip(classes, line[:shown], strict=False)
            ),
        ]
        for head, line in zip(column_heads(fit, "row")[:shown], gram, strict=False)
    )
    part = f" Its first {shown} rows and columns are shown." if shown < size else ""
    return [
        el("p", view.answer(text, "Does ΦᵀΦ have an inverse?") + part),
        table(["ΦᵀΦ", *column_heads(fit, "col")[:shown]], rows, "ΦᵀΦ"),
    ]
