"""The warning about dependent columns, and the buttons that remove the dependence."""

from dataclasses import replace

import numpy as np

from components.framework.markup import button, el
from components.framework.view import View
from components.inputs import model as m
from components.pages.features.builder import swapped
from core.arrays import Floats
from core.features.dependence import differ_on_test_rows, digits_needed, training_gap
from core.features.regression import Regression
from core.notation import column_title, format_number, sum_of_terms

MOST_EXPLAINED = 3


def unmarked(view: View, fit: Regression) -> Regression:
    """The fit as tables show it. While the answers are hidden, no column is marked as dependent."""
    return replace(fit, dependences=fit.dependences[:0]) if view.asking else fit


def show_dependence(view: View, fit: Regression) -> None:
    if not len(fit.dependences):
        return
    design = fit.design
    matrix, gap = design.matrix_of(design.train), training_gap(fit)
    relations = [_relation(design.names, row, matrix) for row in fit.dependences[:MOST_EXPLAINED]]
    full = [e for e in design.encoders if e.levels and not e.dropped]
    trapped = len(full) + design.model.intercept > 1
    fixes = []
    if trapped:
        fixes = [
            button(
                f"Drop {e.names[0]}",
                swapped(design.model, e.term, replace(e.term, option=e.levels[0])),
            )
            for e in full
        ]
        fixes += [button("Remove the intercept", {m.INTERCEPT.name: "0"})] * design.model.intercept
    heading = (
        "The dummy-variable trap."
        if trapped
        else "Some columns repeat what is already in the model."
    )
    if len(design.train) < len(design.names):
        heading = "There are more columns than training rows."
    hidden = len(fit.dependences) - MOST_EXPLAINED
    noticeable = gap > 1e-9 * np.abs(fit.fitted).max()
    view.facts["relation"] = relations[0]
    if view.asking:
        return
    view.panel(
        "trap",
        el("p", el("strong.danger", heading), " In every training row,"),
        *(el("p.formula", relation) for relation in relations),
        el("p.hint", f"and {hidden} more like these.") if hidden > 0 else None,
        el(
            "p",
            "So there is no single best answer. The two solutions in the table fit those rows "
            "equally well"
            + (f", to within rounding ({format_number(gap, 1)})." if noticeable else ".")
            + " They differ on the test rows. The test error is that of the first."
            * differ_on_test_rows(fit),
        ),
        el("div.actions", *fixes)
        if fixes
        else el(
            "p.hint", "Remove underlined columns, one at a time, until this message goes away."
        ),
    )


def _relation(names: tuple[str, ...], dependence: Floats, matrix: Floats) -> str:
    first, *rest = map(int, np.flatnonzero(dependence))
    titles = list(map(column_title, names))
    shown = rest[:6]
    digits = digits_needed(matrix, dependence, [first, *shown])
    values = (-dependence[shown]).tolist()
    text = sum_of_terms(values, [titles[k] for k in shown], digits) if rest else "0"
    text = f" {text}".replace(" 1·", " ").replace("−1·", "−")
    return f"{titles[first]} ={text}" + (f" + {len(rest) - 6} more" if len(rest) > 6 else "")
