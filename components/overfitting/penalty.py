"""The Regularisation view: the penalised fit, its error against λ, and the coefficient path."""

from dataclasses import dataclass

import numpy as np

from components import charts, choose, marks
from components.markup import Json, el, link
from components.overfitting import settings as s
from components.overfitting.degrees import legend, show_degrees
from components.overfitting.study import Study, scores, show_curve
from components.values import Values
from components.view import View
from core.arrays import Floats
from core.cache import remember
from core.equation import equation
from core.metrics import mean_square
from core.notation import rounded, show, subscript
from core.regularisation import LASSO_DECADES, RIDGE_SPAN, Penalised, penalised_for

STRENGTHS = 67
OBJECTIVES = {"ridge": "MSE + λ·Σβ²", "lasso": "MSE + λ·Σ|β|"}


@dataclass(frozen=True, eq=False)
class Path:
    """Fits at some values of λ. A lasso fit that has not converged is NaN throughout."""

    strengths: Floats
    coefficients: Floats  # (degree, λ)
    train: Floats
    test: Floats | None


def path_at(study: Study, problem: Penalised, penalty: str, strengths: Floats) -> Path:
    sample, test = study.sample, None
    found = problem.ridge(strengths) if penalty == "ridge" else problem.lasso(strengths)
    train = problem.train_mse(found)
    if len(sample.x_test):
        with np.errstate(all="ignore"):
            residuals = problem.predict(sample.x_test, found) - sample.y_test[:, None]
        test = np.where(np.isnan(train), np.nan, mean_square(residuals, sample.y))
    return Path(strengths, found, train, test)


def read_penalty(values: Values, study: Study) -> tuple[str, Penalised, Path, float] | None:
    """The penalty, its problem, the whole path and the chosen λ; None if nothing is penalised."""
    penalty, sample, degree = values.read(s.PENALTY), study.sample, study.degree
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
        ("path", sample.key, degree, penalty), lambda: path_at(study, problem, penalty, strengths)
    )
    return penalty, problem, path, strength


def show_penalty(values: Values, view: View, study: Study) -> None:
    chosen = read_penalty(values, study)
    if chosen is None:
        show_degrees(values, view, study)
        why = "Degree 0 has only an intercept, which is never penalised."
        view.panel(
            "objective", el("p.hint", why if study.degree == 0 else "Minimising the MSE alone.")
        )
        return
    penalty, problem, path, strength = chosen
    here = path_at(study, problem, penalty, np.array([strength]))
    coefficients, converged = here.coefficients[:, 0], bool(np.isfinite(here.train[0]))
    title = f"Degree {study.degree}, {penalty}"
    predict = (lambda x: problem.predict(x, here.coefficients)[:, 0]) if converged else None
    show_curve(values, view, study, title, predict)
    _show_charts(view, study, path, strength)
    objective = (
        f"Minimising {OBJECTIVES[penalty]}, where β are the coefficients of the standardised "
        "powers of x. The intercept is not penalised."
    )
    view.panel("objective", el("p.hint", objective))
    if not converged:
        text = " The powers are too alike to solve it at so small a λ, so no fit is drawn. Raise λ."
        view.panel("findings", el("p", el("strong.danger", "The lasso has not converged."), text))
        return

    kept, columns, sample = int(np.count_nonzero(coefficients)), problem.columns, study.sample
    effect = (
        f"The lasso keeps {kept} of {study.degree} coefficients, and sets the rest to exactly zero."
        if penalty == "lasso"
        else f"Ridge holds the largest coefficient to {show(np.abs(coefficients).max(), 3)}."
    )
    advice = None
    if path.test is not None and here.test is not None:
        best = int(np.nanargmin(path.test))
        there = f"{study.meter.text(path.test[best])} at λ = {show(path.strengths[best], 2)}"
        if here.test[0] <= 1.05 * path.test[best]:
            effect += f" The test error is near its lowest, {there}."
        elif strength < path.strengths[best]:
            effect += f" A stronger penalty lowers the test error to {there}."
        else:
            effect += f" A weaker penalty lowers the test error to {there}."
        advice = el(
            "p.hint",
            "Choosing λ by its test error spends the test set. ",
            link(
                "Validation chooses without it.",
                "/validation",
                choose.same_data(values) | {"tune": "ridge"},
            ),
        )
    in_z = columns.to_z @ np.append(problem.intercept, coefficients)
    view.facts.update(kept=kept, strength=strength, degree=study.degree)
    view.panel(
        "findings",
        el("p", effect),
        scores(view, study, here.train[0], None if here.test is None else here.test[0]),
        advice,
        el(
            "p.hint",
            equation(in_z, columns.mean, columns.sd, sample.x, sample.names, always_z=True),
        ),
    )


def _show_charts(view: View, study: Study, path: Path, strength: float) -> None:
    meter, strengths = study.meter, path.strengths
    across = charts.axis("penalty strength λ", (strengths[0], strengths[-1]), log=True)
    now = marks.rule("x", strength, "model", f"λ = {show(strength, 3)}", width=2)
    pointer = {"mode": "pick", "setting": s.STRENGTH.name, "digits": 2}
    overlay = [now, *meter.curve(strengths, path.train, "train", "λ", dots=False)]
    every = path.train
    if path.test is not None:
        best = np.nanargmin(path.test)
        overlay += meter.curve(strengths, path.test, "test", "λ", dots=False)
        overlay.append(
            marks.dots(strengths[best], meter(path.test[best]), color="best", shape="star", size=8)
        )
        every = np.append(every, path.test)
    # The top depends on the data alone, so that the axis holds still under the degree slider.
    usual = float(study.whole.y.var())
    axes = across, meter.axis(np.append(every, 1.5 * usual), usual)
    view.chart(
        "errors",
        "Error: click a λ",
        axes,
        marks=overlay,
        legend=legend(path.test is not None),
        caption="Gaps are where the lasso has not converged." if np.isnan(path.train).any() else "",
        summary=f"The training error rises with λ, to {meter.text(path.train[-1])}.",
        pointer=pointer,
    )

    # Weakly penalised coefficients are huge, so the axis is linear near 0 and logarithmic beyond.
    unit = charts.round_up(float(study.sample.y.std()) / 10 or 1.0)
    heights = np.arcsinh(path.coefficients / unit)
    reach = 3 * np.ceil(max(float(np.nanmax(np.abs(heights))), 4) / 3) + 0.3
    ticks = unit * 10.0 ** np.arange(1, reach / np.log(10), 1 + reach // 7)
    ticks = np.concatenate([-ticks, [0], ticks])
    labels = [charts.tick_label(tick) for tick in ticks]
    up = charts.axis(
        "β", (-reach, reach), tickvals=np.arcsinh(ticks / unit).tolist(), ticktext=labels
    )
    named = min(len(heights), 5)
    lines: list[Json] = [marks.lines(strengths, heights[named:], "muted", width=1, alpha=0.6)]
    lines += [marks.line(strengths, heights[k], f"run{k + 2}", width=2) for k in range(named)]
    view.chart(
        "path",
        "Coefficient path",
        (across, up),
        marks=[now, *lines],
        legend=[marks.key(f"β{subscript(k + 1)}", f"run{k + 2}") for k in range(named)]
        + [marks.key("higher", "muted", width=1)] * (len(heights) > named),
        summary=f"The {study.degree} coefficients shrink towards zero as λ grows.",
        pointer=pointer,
    )
