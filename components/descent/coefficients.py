"""Where each run ends, as coefficients in the data's own units beside the least-squares ones."""

import numpy as np

from components.charts import shortened
from components.descent import settings as s
from components.descent.race import Race
from components.descent.runner import Runner
from components.descent.setup import Setup
from components.markup import Node, el, table
from components.values import Values
from core.coefficients import CLOSE, compare
from core.notation import column_title, percent, show
from core.problem import Problem

MOST_NAMED = 2


def shortfall(problem: Problem, runner: Runner) -> str:
    """A sentence on the coefficients that have not arrived; empty if all have."""
    if not (problem.data and problem.units):
        return ""
    found = compare(problem.units, problem.data, runner.run.theta[-1])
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


def coefficient_table(problem: Problem, race: Race) -> list[Node]:
    units = problem.units
    assert problem.data and units
    found = [compare(units, problem.data, runner.run.theta[-1]) for runner in race.runners]
    heads = (
        el("th", el("swatch", color=each.color, shape=each.shape), each.name, scope="col")
        for each in race.runners
    )
    rows = (
        [
            el("th", shortened(column_title(name), 36), scope="row"),
            show(units.least_squares[k]),
            *(
                el("td.caution" if each.far[k] else "td", show(each.coefficients[k]))
                for each in found
            ),
        ]
        for k, name in enumerate(units.names)
    )
    notes = [el("p.hint", "Where each run ends, turned back into the data's own units.")]
    if len(problem.data.flat_directions):
        text = "Many sets of coefficients fit best here, so a run may end at another of them."
        notes.append(el("p.hint", text))
    if any(each.far.any() for each in found):
        text = f"Coloured numbers are over {percent(CLOSE)} from the least-squares value."
        notes.append(el("p.hint", text))
    return [table(["Column", "Least squares", *heads], rows, "Final coefficients"), *notes]
