"""The raw rows beside the design matrix, ΦᵀΦ, and the coefficients."""

import numpy as np

from components.framework.markup import Node, cell_text, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.features import settings as s
from components.pages.features.builder import tints
from components.pages.features.coefficient_text import interpretations
from components.plotting.charts import shortened
from components.plotting.equations import UNWRITABLE, equation_text
from core.arrays import Rows
from core.data.datasets import Dataset
from core.features.dependence import another_solution
from core.features.design import Design
from core.features.equation import model_equation
from core.features.regression import Regression
from core.notation import column_title, format_number

ROWS_SHOWN = 7
MOST_GRAM = 14  # columns of ΦᵀΦ that are written out
MOST_IN_FORMULA = 24


def _classes(fit: Regression) -> list[str]:
    """Each design column's tint, and whether it is dependent."""
    tint = tints(fit.design.model)
    return [
        f".{tint[owner.term.column] if owner else 'tint0'}{'.dependent' if dependent else ''}"
        for owner, dependent in zip(fit.design.owners, fit.dependent, strict=True)
    ]


def _heads(fit: Regression, scope: str) -> list[Node]:
    return [
        el(f"th{classes}", shortened(column_title(name), 36), scope=scope)
        for name, classes in zip(fit.design.names, _classes(fit), strict=True)
    ]


def show_matrix(values: Values, view: View, dataset: Dataset, fit: Regression) -> None:
    design = fit.design
    columns, rows = len(design.names), len(design.train)
    facts = (
        f"Φ is {rows:,} × {columns}, of rank {fit.rank}, with condition number "
        f"{format_number(fit.condition, 3)}"
    )
    view.facts.update(rows=rows, columns=columns, rank=fit.rank, condition=fit.condition)
    content = _gram(fit) if values.read(s.MATRIX) == "gram" else _rows(dataset, fit)
    view.card("matrix", facts, *content)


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


def _rows(dataset: Dataset, fit: Regression) -> list[Node]:
    design, tint = fit.design, tints(fit.design.model)
    some = _example_rows(design)
    raw = {name: dataset.cells(name, some) for name in tint}
    left = table(
        ["X row", *(el(f"th.{tint[name]}", shortened(name, 36), scope="col") for name in raw)],
        (
            [f"{row + 1:,}", *(el(f"td.{tint[name]}", cell_text(raw[name][k])) for name in raw)]
            for k, row in enumerate(some)
        ),
        "Some rows of the data",
    )
    classes, matrix = _classes(fit), design.matrix_of(some)
    # A column such as a date varies only in its later digits.
    sizes, spreads = np.abs(matrix).max(axis=0), np.ptp(matrix, axis=0)
    digits = [4 + (int(np.log10(a / b)) if b else 0) for a, b in zip(sizes, spreads, strict=True)]
    right = table(
        ["Φ row", *_heads(fit, "col")],
        (
            [
                f"{row + 1:,}",
                *(
                    el(f"td{kind}", format_number(value, min(needed, 12)))
                    for kind, value, needed in zip(classes, line.tolist(), digits, strict=True)
                ),
            ]
            for row, line in zip(some, matrix, strict=True)
        ),
        "The same rows of the design matrix",
    )
    return [el("div.becomes", left, el("b", "→", **{"aria-hidden": True}), right)]


def _gram(fit: Regression) -> list[Node]:
    size, lost = len(fit.gram), len(fit.dependences)
    if lost:
        text = (
            f"ΦᵀΦ is {size} × {size} but has rank {fit.rank}. Its underlined columns obey the "
            "same relation as those of Φ, so its determinant is 0 and it has no inverse."
        )
    else:
        text = (
            f"ΦᵀΦ is {size} × {size} and has full rank, so its inverse gives one solution: θ = "
            "(ΦᵀΦ)⁻¹Φᵀy."
        )
    shown, classes = min(size, MOST_GRAM), _classes(fit)
    gram = fit.gram_without_rounding
    rows = (
        [
            head,
            *(
                el(f"td{kind}", format_number(value, 6))
                for kind, value in zip(classes, line[:shown], strict=False)
            ),
        ]
        for head, line in zip(_heads(fit, "row")[:shown], gram, strict=False)
    )
    part = f" Its first {shown} rows and columns are shown." if shown < size else ""
    return [el("p", text + part), table(["ΦᵀΦ", *_heads(fit, "col")[:shown]], rows, "ΦᵀΦ")]


def show_coefficients(view: View, fit: Regression) -> None:
    design, found = fit.design, fit.summary
    formula = (
        f"{design.model.target_title} ≈ the sum of {len(design.names)} columns, each times its "
        "coefficient"
    )
    if len(design.names) <= MOST_IN_FORMULA:
        formula = (
            equation_text(model_equation(fit)) or f"{UNWRITABLE} The table rounds its coefficients."
        )
    head = [
        "Column",
        "Coefficient",
        "Std. error",
        el("th.words", "Reading, all else equal", scope="col"),
    ]
    columns = [
        _heads(fit, "row"),
        [_decimals(value) for value in found.estimates],
        ["none" if np.isnan(error) else format_number(error, 3) for error in found.standard_errors],
        [el("td.words", text) for text in interpretations(fit)],
    ]
    if len(fit.dependences):
        head[1:2] = ["One solution", "Another"]
        columns.insert(2, [_decimals(value) for value in another_solution(fit)])
    view.facts.update(formula=formula, coefficients=tuple(found.estimates))
    rows = [list(row) for row in zip(*columns, strict=True)]
    view.card(
        "coefficients", "Coefficients", el("p.formula", formula), table(head, rows, "Coefficients")
    )


def _decimals(value: float) -> str:
    """Six decimals for everyday sizes, as pandas prints them."""
    return f"{value:.6f}".replace("-", "−") if 0.01 <= abs(value) < 100 else format_number(value, 6)
