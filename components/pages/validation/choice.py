"""Validation error against degree or λ, and what it recommends."""

import numpy as np

from components.framework.markup import Node, el
from components.framework.view import View
from components.pages.validation import settings as s
from components.pages.validation.experiment import ValidationExperiment, model_name
from components.plotting import charts, marks
from components.plotting.error_axes import degree_axis
from core.arrays import spaced
from core.polynomial.ridge_lasso import RIDGE_SPAN

MOST_FAINT = 50


def show_choice(view: View, experiment: ValidationExperiment) -> None:
    result, metric, shown = (
        experiment.result,
        experiment.metric,
        slice(experiment.first, experiment.last + 1),
    )
    places, mse, error = experiment.places[shown], result.mse[shown], result.standard_error[shown]
    best, simple = result.best(experiment.first), result.one_standard_error(experiment.first)
    folds = len(result.fold_mse)
    faint = spaced(0, folds - 1, MOST_FAINT)

    def point(candidate: int) -> tuple[float, float]:
        return experiment.places[candidate], float(metric(result.mse[candidate]))

    overlay = [
        marks.band(places, metric(mse - error), metric(mse + error), "validation"),
        marks.lines(
            places, metric(result.fold_mse[faint, shown]), "validation", width=1, alpha=0.22
        ),
        marks.rule(
            "x",
            experiment.places[experiment.candidate],
            "model",
            model_name(experiment.model(experiment.candidate)),
            width=2,
        ),
        *metric.curve(places, mse, "validation", "λ" if experiment.ridge else "Degree"),
    ]
    legend = [marks.key("lowest", "best", "star")]
    if simple != best:
        overlay.append(marks.dots(*point(simple), color="run2", shape="diamond", size=7, halo=True))
        legend.append(marks.key("within one SE", "run2", "diamond"))
    overlay.append(marks.dots(*point(best), color="best", shape="star", size=8))
    across = (
        charts.axis("ridge λ", RIDGE_SPAN, log=True)
        if experiment.ridge
        else degree_axis(experiment.first, experiment.degree)
    )
    margin = 2.5 * np.nan_to_num(result.standard_error[best])
    reach = np.append(
        mse, [max(result.mse[best] - margin, result.mse[best] / 4), result.mse[best] + margin]
    )
    axes = across, metric.axis(reach, max(mse[0], result.mse[best] + margin), from_zero=False)
    pointer = {"mode": "pick", "setting": s.STRENGTH.name, "digits": 2}
    if not experiment.ridge:
        pointer = {
            "mode": "pick",
            "setting": s.DEGREE.name,
            "low": experiment.first,
            "high": experiment.last,
        }
    caption = "The band is ± one standard error" + (
        " of a single round: repeats reuse the rows." if result.repeats > 1 else "."
    )
    if np.isnan(error).all():
        caption = "One held-out row gives no standard error."
    if folds > 1:
        caption += " Faint lines are folds" + (
            f" ({len(faint)} of {folds:,})." if folds > len(faint) else "."
        )
    view.chart(
        "choice",
        "Validation error",
        axes,
        marks=overlay,
        legend=legend,
        caption=caption,
        summary=f"It is lowest at {model_name(experiment.model(best))}.",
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
        text += "That rests on one held-out row."
    elif simple == best:
        text += "Nothing simpler on the chart comes within one standard error."
    else:
        name = model_name(experiment.model(simple))
        text += f"The simplest model on the chart within one standard error is {name}."
    if experiment.first and result.best() == 0:
        text += f" A flat line (degree 0) does at least as well: {metric.text(result.mse[0])}."
    method = experiment.name_of(experiment.scheme.method)
    return [el("p", el("strong", f"{method} picks {model_name(experiment.model(best))}."), text)]
