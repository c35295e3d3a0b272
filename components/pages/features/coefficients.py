"""The coefficients as bars, each with what it means."""

import numpy as np

from components.framework.digits import DIGITS, read_digits
from components.framework.markup import Node, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.features import settings as s
from components.pages.features.coefficient_text import interpretations
from components.pages.features.dependence import unmarked
from components.pages.features.matrix import column_heads
from components.plotting.coefficient_bars import coefficient_bars
from components.plotting.equations import UNWRITABLE, equation_text
from core.arrays import Floats
from core.features.dependence import another_solution
from core.features.equation import model_equation
from core.features.regression import Regression
from core.notation import format_number

SHORT_FORMULA, MOST_IN_FORMULA = 3, 24  # Both count columns.
UNITS = "Columns can have different units, so a longer bar does not mean a more important column."


def show_coefficients(values: Values, view: View, fit: Regression) -> None:
    fit = unmarked(view, fit)
    design, found, digits = fit.design, fit.summary, read_digits(values)
    size = len(design.names)
    in_words = f"Predicted {design.model.target_title} = the sum of each column × its coefficient."
    formula = in_words
    if size <= MOST_IN_FORMULA:
        formula = (
            equation_text(model_equation(fit)) or f"{UNWRITABLE} The table rounds its coefficients."
        )
    view.facts.update(formula=formula, coefficients=tuple(found.estimates))

    columns: dict[str, list[Node]] = {"Column": column_heads(fit, "row")}
    solutions = {"Coefficient": found.estimates}
    if len(fit.dependences):
        solutions = {"One solution": found.estimates, "Another": another_solution(fit)}
    for title, solution in solutions.items():
        columns[title] = [format_number(value, digits) for value in solution]
    if barred := size > SHORT_FORMULA and len(solutions) == 1:
        columns["Coefficient"] = _bars(design.names, found.estimates, digits)
    if values.read(s.STATISTICS):
        columns["Standard error"] = [
            view.answer("none" if np.isnan(error) else format_number(error, digits - 1), "?")
            for error in found.standard_errors
        ]
    head = [*columns, el("th.words", "Meaning, if the rest is fixed", scope="col")]
    meanings = [el("td.words", view.answer(text, "?")) for text in interpretations(fit)]
    written = size <= SHORT_FORMULA or values.read(DIGITS)
    view.card(
        "coefficients",
        "Coefficients",
        el("p.formula", formula) if written else el("p.hint", in_words),
        table(head, zip(*columns.values(), meanings, strict=True), "Coefficients"),
        el("p.hint", UNITS) if barred else None,
    )


def _bars(names: tuple[str, ...], coefficients: Floats, digits: int) -> list[Node]:
    """The bars on one scale, each in a list of its own so that it can sit in a row of the table."""
    titles = [f"Coefficient of {name}" for name in names]
    tag, attributes, *bars = coefficient_bars(titles, coefficients, digits)
    return [[tag, attributes, bar] for bar in bars]
