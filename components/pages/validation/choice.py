"""Validation error against degree or λ, and what it recommends."""

import numpy as np

from components.framework.markup import Json, Node, el
from components.framework.values import Values
from components.framework.view import View
from components.pages.validation import settings as s
from components.pages.validation.experiment import ValidationExperiment, model_name
from components.plotting import charts, marks
from components.plotting.error_axes import ErrorMetric, above, beyond, degree_axis, drawable
from core.arrays import Floats, spaced
from core.polynomial.ridge_lasso import RIDGE_SPAN

MOST_FAINT = 50


def _error_axis(metric: ErrorMetric, mse: Floats, train: Floats, also: Floats) -> Json:
    """An axis close around the bottom of the curve, where the choice is made. It holds `also`.

    Flexible models can be wrong by any amount, so the top is set by how far the curves fall.
    """
    lowest, held = mse.min(), np.append(train, also)
    fall = max(mse[0] - lowest, lowest - train.min(), lowest / 20)
    top = max(lowest + 1.6 * fall, np.nanmax(held))
    if metric.log:
        return metric.axis(np.append(mse, held), top)
    return metric.axis(np.append(np.minimum(mse, top), held), top, from_zero=False)


def _spread(experiment: ValidationExperiment, shown: slice, up: Json) -> tuple[list[Json], str]:
    """The marks and caption for the standard errors, and for each fold's own errors."""
    result, metric, places = experiment.result, experiment.metric, experiment.places[shown]
    mse, error, folds = result.mse[shown], result.standard_error[shown], len(result.fold_mse)
    low, high = metric(np.maximum(mse - error, 0)), drawable(metric(mse + error))
    x = np.where(above(up, metric(mse)), np.nan, places)  # An error off the chart gets no bar.
    overlay = [marks.segments(x, low, x, high, "validation", width=2, alpha=0.6)]
    caption = "Bars are ± one standard error" + (" of one repeat." if result.repeats > 1 else ".")
    if np.isnan(error).all():
        caption = "One held-out row gives no standard error."
    if folds > 1:
        faint = spaced(0, folds - 1, MOST_FAINT)
        errors = metric(result.fold_mse[faint, shown])
        overlay.append(marks.lines(places, errors, "validation", width=1, alpha=0.22))
        some = f"{len(faint)} of the {folds:,}" if folds > len(faint) else "the"
        caption += f" Faint lines are {some} folds."
    return overlay, caption


def show_choice(values: Values, view: View, experiment: ValidationExperiment) -> None:
    result, metric = experiment.result, experiment.metric
    shown = slice(experiment.first, experiment.last + 1)
    places, mse, train = experiment.places[shown], result.mse[shown], experiment.train[shown]
    best, simple = result.best(experiment.first), result.one_standard_error(experiment.first)
    lowest, error = result.mse[best], np.nan_to_num(result.standard_error[best])

    def point(candidate: int) -> tuple[float, float]:
        return experiment.places[candidate], float(metric(result.mse[candidate]))

    # The standard error is shown on request, or when it lets a simpler model tie with the best.
    spread, also = values.read(s.SPREAD), [lowest + error] * (simple != best)
    if spread:
        also = [max(lowest - 2.5 * error, lowest / 4), lowest + 2.5 * error]
    up = _error_axis(metric, mse, train, np.array(also))
    usual = f"Training error is for the fit to all {len(experiment.sample.x):,} rows."
    overlay, caption = _spread(experiment, shown, up) if spread else ([], usual)
    name, noun = (
        model_name(experiment.model(experiment.candidate)),
        "λ" if experiment.ridge else "Degree",
    )
    # While the answers are hidden, the slider finds the validation errors one at a time.
    here = [experiment.candidate]
    alone = experiment.places[here], result.mse[here]
    overlay = [
        *view.answers(*overlay),
        *metric.curve(places, train, "train", noun),
        *metric.curve(*view.answer((places, mse), alone), "validation", noun),
        marks.rule("x", experiment.places[experiment.candidate], "model", name, width=2),
    ]
    legend = [
        marks.key("validation", "validation"),
        marks.key("train", "train"),
        view.answer(marks.key("lowest", "best", "star")),
    ]
    if simple != best:
        overlay += view.answers(
            marks.rule("y", float(metric(lowest + error)), "run2", dash=True, width=1.2),
            marks.dots(
                *point(simple),
                color="run2",
                shape="diamond",
                size=7,
                halo=True,
                label="about as good",
                under=True,
            ),
        )
        caption += " The dashed line is one standard error above the lowest."
    overlay.append(view.answer(marks.dots(*point(best), color="best", shape="star", size=8)))
    across = (
        charts.axis("penalty strength λ", RIDGE_SPAN, log=True)
        if experiment.ridge
        else degree_axis(experiment.first, experiment.degree)
    )
    pointer = {"mode": "pick", "setting": s.STRENGTH.name, "digits": 2}
    if not experiment.ridge:
        pointer = {
            "mode": "pick",
            "setting": s.DEGREE.name,
            "low": experiment.first,
            "high": experiment.last,
        }
    view.chart(
        "choice",
        "Error at each λ" if experiment.ridge else "Error at each degree",
        (across, up),
        marks=overlay,
        legend=legend,
        **view.captions(
            beyond(up, metric(mse)) + caption,
            beyond(up, metric(alone[1])) + "Click to try another model.",
        ),
        summary=view.answer(
            f"The validation error is lowest at {model_name(experiment.model(best))}.",
            f"At {name}, the validation error is {metric.text(result.mse[experiment.candidate])}.",
        ),
        pointer=pointer,
    )


def recommendation(view: View, experiment: ValidationExperiment) -> list[Node]:
    result, metric = experiment.result, experiment.metric
    best, simple = result.best(experiment.first), result.one_standard_error(experiment.first)
    view.facts.update(
        best=experiment.places[best],
        simple=experiment.places[simple],
        best_error=result.mse[best],
        folds=len(result.fold_mse),
    )
    text = f" Its validation {metric.name} is {metric.text(result.mse[best])}. "
    if best == experiment.first:
        text += "It is the simplest model on the chart."
    elif np.isnan(result.standard_error[best]):
        text += "That comes from only one held-out row."
    elif simple != best:
        name = model_name(experiment.model(simple))
        text += f"A simpler model, {name}, is about as good: it is within one standard error."
    if experiment.first and result.best() == 0:
        text += f" A flat line (degree 0) does at least as well: {metric.text(result.mse[0])}."
    method = experiment.name_of(experiment.scheme.method)
    pick = el("p", el("strong", f"{method} picks {model_name(experiment.model(best))}."), text)
    return [view.answer(pick, el("p", el("strong", f"Which model will {method.lower()} pick?")))]
