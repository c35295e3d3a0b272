"""The numbers of the runs that lessons may quote and check."""

import numpy as np

from components.framework.view import View
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup


@np.errstate(all="ignore")
def record_facts(view: View, setup: Setup, comparison: Comparison) -> None:
    problem, facts = setup.problem, view.facts
    facts.update(rate=comparison.rate, limit=comparison.limit, steps=comparison.length)
    if problem.data:
        facts.update(
            rows=problem.data.size,
            optimum=tuple(problem.minima.ravel()),
            lowest=problem.data.lowest,
            condition=problem.data.quadratic.condition if problem.data.quadratic else None,
        )
    if problem.units:
        facts["coefficients"] = tuple(problem.units.best)
    for number, shown in enumerate(comparison.runs, start=1):
        facts |= {
            f"start{number}": tuple(shown.start),
            f"start_loss{number}": shown.run.loss[0],
            f"start_gradient{number}": tuple(problem.objective.gradient(shown.start)),
            f"theta{number}": tuple(shown.run.theta[-1]),
            f"loss{number}": shown.run.loss[-1],
            f"updates{number}": len(shown.run.loss) - 1,
            f"verdict{number}": shown.verdict.kind,
            f"arrival{number}": shown.verdict.step,
        }
