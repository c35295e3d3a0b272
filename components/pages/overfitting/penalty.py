"""The Regularisation view: the penalised fit, its error against λ, and the coefficient path."""

import numpy as np

from components.framework.markup import Json, el
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.overfitting import settings as s
from components.pages.overfitting.degrees import legend, show_degrees
from components.pages.overfitting.experiment import (
    FitExperiment,
    choose_elsewhere,
    scores,
    show_curve,
)
from components.plotting import charts, marks
from components.plotting.coefficient_bars import on_request
from components.plotting.equations import penalised_equation
from core.arrays import Floats
from core.cache import remember
from core.metrics import about_mean, is_constant
from core.notation import format_number, rounded, subscript
from core.polynomial.by_degree import errors_by_degree
from core.polynomial.diagnosis import NEAR
from core.polynomial.ridge_lasso import (
    LASSO_DECADES,
    RIDGE_SPAN,
    Penalised,
    PenaltyPath,
    penalised_for,
    penalty_path,
)

STRENGTHS = 67
OBJECTIVES = {"ridge": "MSE + λ·Σβ²", "lasso": "MSE + λ·Σ|β|"}


def read_penalty(
    values: Values, experiment: FitExperiment
) -> tuple[str, Penalised, PenaltyPath, float] | None:
    """The penalty, its problem, the whole path and the chosen λ; None if nothing is penalised."""
    penalty, sample, degree = values.read(s.PENALTY), experiment.sample, experiment.degree
    if penalty == "none" or degree == 0:
        return None
    problem = penalised_for(sample, degree)
    if penalty == "ridge":
        span, usual, least = RIDGE_SPAN, 1e-3, s.STRENGTH.low
    else:
        top = charts.round_up(1.1 * problem.largest_useful)
        span, usual, least = (
            (rounded(top / 10**LASSO_DECADES, 1), top),
            rounded(top / 1000, 1),
            1e-100,
        )
    strength = values.read(s.STRENGTH, default=usual, span=span, low=least)
    strengths = np.geomspace(*span, STRENGTHS)
    path = remember(
        ("path", sample.key, degree, penalty),
        lambda: penalty_path(experiment.sample, experiment.degree, penalty, strengths),
    )
    return penalty, problem, path, strength


def show_penalty(values: Values, view: View, experiment: FitExperiment) -> None:
    chosen = read_penalty(values, experiment)
    if chosen is None:
        show_degrees(values, view, experiment)
        why = "There is no penalty: the fit makes only the training MSE small."
        if experiment.degree == 0:
            values.hide(s.PENALTY)
            why = "Degree 0 has only an intercept, which has no penalty. Raise the degree."
        view.panel("objective", el("p.hint", why))
        return
    penalty, problem, path, strength = chosen
    here = penalty_path(experiment.sample, experiment.degree, penalty, np.array([strength]))
    coefficients, converged = here.coefficients[:, 0], bool(np.isfinite(here.train[0]))
    title = f"Degree {experiment.degree}, {penalty}"

    def predict(x: Floats) -> Floats:
        return problem.predict(x, here.coefficients)[:, 0]

    show_curve(values, view, experiment, title, predict if converged else None)
    _show_charts(view, experiment, penalty, path, strength)
    objective = (
        f"The fit makes {OBJECTIVES[penalty]} as small as it can. Each β multiplies one "
        "standardised power of x, so it need not match the number in the written equation. The "
        "intercept has no penalty."
    )
    explained = on_request("How the penalty works", el("p.hint", objective))
    view.panel("objective", explained)
    if not converged:
        text = " It did not reach the lowest point at this λ, so no fit is drawn. Raise λ."
        view.panel("findings", el("p", el("strong.danger", "The lasso has not converged."), text))
        return

    kept = int(np.count_nonzero(coefficients))
    sentences, advice = [_effect(experiment, penalty, kept, here.train[0])], None
    if path.test is not None and here.test is not None:
        sentences.append(
            _against_lowest(experiment, path.strengths, path.test, strength, here.test[0])
        )
        advice = choose_elsewhere("λ", data_source.same_data(values) | {"tune": "ridge"})
    written, shown = penalised_equation(experiment.sample, problem, coefficients)
    view.facts.update(kept=kept, strength=strength, degree=experiment.degree, equation=written)
    view.facts["highest_kept"] = int(np.flatnonzero(coefficients).max(initial=-1)) + 1
    view.panel(
        "findings",
        el("p", view.answer(" ".join(sentences), "Will another λ predict new points better?")),
        scores(view, experiment, here.train[0], None if here.test is None else here.test[0]),
    )
    view.panel("objective", shown, view.answer(advice), explained)


def _effect(experiment: FitExperiment, penalty: str, kept: int, train: float) -> str:
    """What the penalty does to the coefficients, and what that costs on the training rows."""
    degree, text = experiment.degree, experiment.metric.text
    if is_constant(experiment.sample.y):
        return (
            f"{experiment.sample.names[1]} is the same in every training row, so every β is zero."
        )
    every = "its one coefficient" if degree == 1 else f"all {degree} coefficients"
    name = {"ridge": "Ridge", "lasso": "The lasso"}[penalty]
    if kept == degree:
        effect = (
            f"{name} keeps {every}, but shrinks {'it' if degree == 1 else 'their overall size'}."
        )
    elif kept:
        effect = f"{name} keeps {kept} of {degree} coefficients, and sets {degree - kept} to zero."
    else:
        effect = f"{name} sets {every} to zero, which leaves a flat line."
    free = errors_by_degree(experiment.sample).train_at(degree)
    if train <= free or text(train) == text(free):
        return effect
    return f"{effect} That raises the training error from {text(free)} to {text(train)}."


def _against_lowest(
    experiment: FitExperiment, strengths: Floats, tests: Floats, strength: float, test: float
) -> str:
    """Compare the test error at the chosen λ with the lowest on the chart."""
    best = int(np.nanargmin(tests))
    there = f"{experiment.metric.text(tests[best])}, at λ = {format_number(strengths[best], 2)}"
    if test <= tests[best]:
        return "No λ on the chart gives a lower test error."
    if test <= NEAR * tests[best]:
        return f"The test error is near the lowest on the chart: {there}."
    way = "stronger" if strength < strengths[best] else "weaker"
    return f"A {way} penalty lowers the test error to {there}."


def _show_charts(
    view: View, experiment: FitExperiment, penalty: str, path: PenaltyPath, strength: float
) -> None:
    metric, strengths = experiment.metric, path.strengths
    across = charts.axis("penalty strength λ", (strengths[0], strengths[-1]), log=True)
    now = marks.rule("x", strength, "model", f"λ = {format_number(strength, 3)}", width=2)
    pointer = {"mode": "pick", "setting": s.STRENGTH.name, "digits": 2}
    overlay = [now, *metric.curve(strengths, path.train, "train", "λ", dots=False)]
    every = path.train
    if path.test is not None:
        best = np.nanargmin(path.test)
        overlay += view.answers(
            *metric.curve(strengths, path.test, "test", "λ", dots=False),
            marks.dots(
                strengths[best], metric(path.test[best]), color="best", shape="star", size=8
            ),
        )
        every = np.append(every, path.test)
    # The top depends on the data alone, so that the axis holds still under the degree slider.
    usual = float(experiment.whole.y.var())
    first, last = (metric.text(path.train[~np.isnan(path.train)][end]) for end in (0, -1))
    axes = across, metric.axis(np.append(every, 1.5 * usual), usual)
    view.chart(
        "errors",
        "Error at each λ",
        axes,
        marks=overlay,
        legend=legend(view, path.test is not None),
        caption="Gaps are where the lasso has not converged. " * bool(np.isnan(path.train).any())
        + "Click to choose λ.",
        summary=f"As λ grows, the training error goes from {first} to {last}.",
        pointer=pointer,
    )

    # Weakly penalised coefficients are huge, so the axis is linear near 0 and logarithmic beyond.
    unit = charts.round_up(float(about_mean(experiment.sample.y)[1].std()) / 10 or 1.0)
    heights = np.arcsinh(path.coefficients / unit)
    reach = 3 * np.ceil(max(float(np.nanmax(np.abs(heights))), 4) / 3) + 0.3
    ticks = unit * 10.0 ** np.arange(1, reach / np.log(10), 1 + reach // 7)
    ticks = np.concatenate([-ticks[::-1], [0], ticks])
    labels = charts.tick_labels(ticks.tolist())
    up = charts.axis(
        "coefficient β",
        (-reach, reach),
        ticks=np.arcsinh(ticks / unit).tolist(),
        texts=labels,
    )
    sizes = np.abs(path.coefficients[:, ~np.isnan(path.train)]).max(axis=0)
    named = min(len(heights), 5)
    lines: list[Json] = [marks.lines(strengths, heights[named:], "muted", width=1, alpha=0.6)]
    lines += [marks.line(strengths, heights[k], f"run{k + 2}", width=2) for k in range(named)]
    # The lines are the same for any λ, so they go with the figure and are sent once.
    view.plot(
        "path",
        "Coefficients",
        (experiment.sample.key, experiment.degree, penalty),
        lambda: charts.figure(across, up) | {"marks": lines},
        marks=[now],
        legend=[marks.key(f"β{subscript(k + 1)}", f"run{k + 2}") for k in range(named)]
        + [marks.key("others", "muted", width=1)] * (len(heights) > named),
        summary=f"As λ grows, the largest |β| goes from {format_number(sizes[0], 3)} to "
        f"{format_number(sizes[-1], 3)}.",
        pointer=pointer,
    )
