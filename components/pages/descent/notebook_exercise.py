"""The notebook's exercise: the student writes the gradient, and finite differences check it."""

import numpy as np

from components.export.snippets import listed
from components.framework.page import Cells, Folded
from core.arrays import Floats
from core.descent.formula import as_python
from core.descent.landscapes import Landscape
from core.descent.objective import DataObjective
from core.descent.problem import Problem

_CHECK = '''def differences(of, theta, nudges):
    """The slope along each coefficient, and how far off that can be, as it is at a corner."""
    here, steps = loss_at(theta, of), np.diag(nudges)
    ahead = np.array([loss_at(theta + step, of) - here for step in steps]) / nudges
    behind = np.array([here - loss_at(theta - step, of) for step in steps]) / nudges
    slope = (ahead + behind) / 2
    return slope, abs(ahead - behind) + 1e-5 * abs(slope) + 1e-13 * abs(here) / nudges


def hint(mine, thetas):
    """What is wrong with these gradients, if anything."""
    (slope, doubt), (fit, fit_doubt) = (
        np.swapaxes([differences(of, theta, nudges) for theta in thetas], 0, 1)
        for of in (loss, {unpenalised})
    )
    right = (abs(mine - slope) <= doubt).all(axis=0)
    if right.all():
        return None
    for (a, total), (b, two), (c, sign) in product(TOTALS, TWOS, SIGNS):
        factor = a * b * c
        for share, penalty in [(factor, ""), *PENALTIES]:
            wanted = factor * fit + share * (slope - fit)
            if (abs(mine - wanted) <= abs(share) * doubt + abs(factor - share) * fit_doubt).all():
                return " ".join(filter(None, [sign, two, total, penalty]))
    k = right.argmin()
    worst = np.argmax(abs(mine - slope)[:, k] - doubt[:, k])
    return (
        f"{{right.sum()}} of {{len(right)}} entries are right. At θ = {{thetas[worst]}}, "
        f"entry {{k}} should be about {{slope[worst, k]:.6g}}, but yours is {{mine[worst, k]:.6g}}."
    )


def check(function):
    random, sizes = np.random.default_rng(0), np.geomspace(1, 0.001, 10)
    thetas = [centre + size * spread * random.normal(size=len(centre)) for size in sizes]
    with np.errstate(all="ignore"):
        thetas = [each for each in thetas if np.isfinite(differences(loss, each, nudges)).all()]
    if not thetas:
        return print("The loss has no slope near the start, so there is nothing to check against.")
    mine = [function({array}) for theta in thetas]
    if mine[0] is None:
        return print("Not written yet. Make my_gradient return the gradient, and run this again.")
    mine = np.array([each.tolist() if hasattr(each, "tolist") else each for each in mine], float)
    if mine.shape[1:] != centre.shape:
        fault = f"The shape is {{mine.shape[1:]}}, but must be {{centre.shape}}, like theta's."
    else:
        fault = hint(mine, thetas)
    print(f"Not yet. {{fault}}" if fault else f"Right! It passed at {{len(thetas)}} points.")'''

_MISTAKES = """from itertools import product

centre = np.array({centre})
spread = np.array({spread})
nudges = 1e-6 * spread
# Each usual mistake multiplies the gradient, or the penalty's part of it, by a number.
SIGNS = [(1, ""), (-1, "The sign is wrong: the gradient points uphill, and descent subtracts it.")]
TWOS = [
    (1, ""),
    (0.5, "A factor of 2 is missing. The slope of u² is 2u."),
    (2, "There is a factor of 2 too many. Look for a ½ that cancels it."),
]
TOTALS = [{totals}]
PENALTIES = [{penalties}]"""

_TOTALS = """
    (1, ""),
    (len(y), "You have a sum over the rows, but the loss is a mean. Divide by their number."),
    (1 / len(y), "You have divided by the number of rows twice."),
"""
_PENALTIES = """
    (1, ""),
    (0, "The penalty's slope is missing."),
    (0.5, "The penalty's slope lacks a factor of 2."),
    (2, "The penalty's slope has a factor of 2 too many."),
    (-1, "The penalty's slope has the wrong sign."),
    (1 / len(y), "The penalty is no mean, so do not divide its slope by the number of rows."),
"""

_QUESTION = """## Your turn: write the gradient

The gradient lists the slope of the loss along each number in θ. {loss}

Work it out on paper, and write it below. `check` needs no formula: it nudges each number in θ by \
a tiny h, and compares your slope with (loss(θ + h) − loss(θ − h)) / 2h. That is a \
*finite difference*."""

_BLANK = """def my_gradient(theta):
    # {given}
    return None  # Replace this with an array of shape {shape}, like theta.


check(my_gradient)"""


def _in_words(data: DataObjective) -> str:
    criterion = data.criterion
    row = "p = 1 / (1 + exp(−x·θ))" if criterion.entry.classes else "r = y − x·θ"
    delta = f" Here δ = {criterion.delta!r}." * bool(criterion.entry.parameter)
    words = (
        f"One row's loss is {criterion.entry.formula}, where {row}, and x is that row of `X`."
        f"{delta} The loss is {'half of ' * (criterion.weight == 0.5)}the mean over the rows"
    )
    if not (penalty := criterion.active_penalty):
        return f"{words}."
    spared = ", which is 0 for the intercept" * data.intercept
    return f"{words}, plus {penalty.formula}. `strengths` holds λ for each θⱼ{spared}."


def _spread(data: DataObjective) -> Floats:
    """The change in each coefficient that moves the predictions by about the size of y."""
    sizes = np.sqrt(np.mean(data.rows**2, axis=0))
    sizes[sizes == 0] = 1
    return sizes[-1] / sizes[:-1]


def exercise_cells(problem: Problem, centre: Floats, array: str) -> Cells:
    """The gradient is checked at points around `centre`."""
    objective, data = problem.objective, problem.data
    if isinstance(objective, Landscape):
        loss = f"The loss is `{as_python(objective.tree, 'np')}`."
        spread, given = np.ptp(objective.window, axis=1) / 4, "θ₀ is theta[0]."
    else:
        loss, spread = _in_words(objective), _spread(objective)
        given = (
            f"X has shape {objective.size, problem.dimension}, and y has shape {(objective.size,)}."
        )
    mistakes = _MISTAKES.format(
        centre=listed(centre),
        spread=listed(spread),
        totals=_TOTALS if data else '(1, "")',
        penalties=_PENALTIES if data and data.criterion.active_penalty else "",
    )
    check = _CHECK.format(unpenalised="data_loss" if data else "loss", array=array.format("theta"))
    return [
        Folded("The checker for the exercise below", f"{mistakes}\n\n\n{check}"),
        (_QUESTION.format(loss=loss), _BLANK.format(given=given, shape=(problem.dimension,))),
    ]
