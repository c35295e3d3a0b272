"""Where each run ends, as coefficients in the data's own units beside the best ones."""

import numpy as np

from components.framework.markup import Node, el, table
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup
from components.pages.descent.shown_run import ShownRun
from components.plotting.charts import shortened
from core.descent.coefficients import CLOSE, compare
from core.descent.problem import Problem
from core.notation import column_title, format_number, percent

MOST_NAMED = 2


def shortfall(problem: Problem, shown: ShownRun) -> str:
    """A sentence about the coefficients that have not converged, or nothing if all have."""
    if not (problem.data and problem.units):
        return ""
    found = compare(problem.units, problem.data, shown.run.theta[-1])
    if not found.far.any():
        return ""
    wrong = found.wrong_sign.any()
    names = [
        shortened(column_title(problem.units.names[index]), 24)
        for index in np.flatnonzero(found.wrong_sign if wrong else found.far)
    ]
    subject = " and ".join(names) if len(names) <= MOST_NAMED else f"{len(names)} of them"
    one = len(names) == 1
    fault = (
        f"{'has' if one else 'have'} the wrong sign"
        if wrong
        else f"{'is' if one else 'are'} over {percent(CLOSE)} off"
    )
    return f"But the coefficients have not converged: {subject} {fault}."


def shows_coefficients(values: Values, setup: Setup) -> bool:
    """A model of several features has no one curve to show, so it opens on its coefficients."""
    usual = "fit" if setup.sample else "table"
    return bool(setup.problem.data) and values.read(s.SHOW, default=usual) == "table"


def best_title(problem: Problem) -> str:
    """The heading of the coefficients that have the lowest loss."""
    assert problem.data
    criterion = problem.data.criterion
    if criterion.active_penalty:
        return f"Best with {criterion.active_penalty.title.lower()}"
    return "Least squares" if problem.data.quadratic else f"Best for {criterion.title}"


def coefficient_table(view: View, problem: Problem, comparison: Comparison) -> list[Node]:
    units = problem.units
    assert problem.data and units
    found = [compare(units, problem.data, shown.run.theta[-1]) for shown in comparison.runs]
    best = [best_title(problem)] if problem.data.has_minimum else []
    heads = (
        el("th", el("swatch", color=each.color, shape=each.shape), each.name, scope="col")
        for each in comparison.runs
    )
    rows = (
        [
            el("th", shortened(column_title(name), 36), scope="row"),
            *(view.answer(format_number(units.best[k]), "?") for _ in best),
            *(
                view.answer(
                    el("td.caution" if each.far[k] else "td", format_number(each.coefficients[k])),
                    "?",
                )
                for each in found
            ),
        ]
        for k, name in enumerate(units.names)
    )
    notes = [el("p.hint", "The coefficients at the end of each run, in the data's own units.")]
    if not best:
        notes.append(el("p.hint", "The loss has no minimum, so there are no best coefficients."))
    elif len(problem.data.flat_directions):
        text = "Many sets of coefficients fit best here, so a run may end at another of them."
        notes.append(el("p.hint", text))
    if any(each.far.any() for each in found):
        value = "least-squares" if problem.data.quadratic is problem.data.squares else "best"
        text = f"Coloured numbers are over {percent(CLOSE)} from the {value} value."
        notes.append(el("p.hint", text))
    return [
        table(["Column", *best, *heads], rows, "Final coefficients"),
        notes[0],
        *view.answers(*notes[1:]),
    ]
