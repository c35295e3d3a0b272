"""Validation error against degree or λ, and what it recommends."""

import numpy as np

from components import charts, marks
from components.errors import degree_axis
from components.markup import Node, el
from components.validation import settings as s
from components.validation.study import Study
from components.view import View
from core.arrays import spaced
from core.regularisation import RIDGE_SPAN

MOST_FAINT = 50


def show_choice(view: View, study: Study) -> None:
    result, meter, shown = study.result, study.meter, slice(study.first, study.last + 1)
    places, mse, error = study.places[shown], result.mse[shown], result.standard_error[shown]
    best, simple = result.best(study.first), result.one_standard_error(study.first)
    folds = len(result.fold_mse)
    faint = spaced(0, folds - 1, MOST_FAINT)

    def point(candidate: int) -> tuple[float, float]:
        return study.places[candidate], float(meter(result.mse[candidate]))

    overlay = [
        marks.band(places, meter(mse - error), meter(mse + error), "validation"),
        marks.lines(
            places, meter(result.fold_mse[faint, shown]), "validation", width=1, alpha=0.22
        ),
        marks.rule(
            "x", study.places[study.candidate], "model", study.model(study.candidate).name, width=2
        ),
        *meter.curve(places, mse, "validation", "λ" if study.ridge else "Degree"),
    ]
    legend = [marks.key("lowest", "best", "star")]
    if simple != best:
        overlay.append(marks.dots(*point(simple), color="run2", shape="diamond", size=7, halo=True))
        legend.append(marks.key("within one SE", "run2", "diamond"))
    overlay.append(marks.dots(*point(best), color="best", shape="star", size=8))
    across = (
        charts.axis("ridge λ", RIDGE_SPAN, log=True)
        if study.ridge
        else degree_axis(study.first, study.degree)
    )
    margin = 2.5 * np.nan_to_num(result.standard_error[best])
    reach = np.append(
        mse, [max(result.mse[best] - margin, result.mse[best] / 4), result.mse[best] + margin]
    )
    axes = across, meter.axis(reach, max(mse[0], result.mse[best] + margin), from_zero=False)
    pointer = {"mode": "pick", "setting": s.STRENGTH.name, "digits": 2}
    if not study.ridge:
        pointer = {"mode": "pick", "setting": s.DEGREE.name, "low": study.first, "high": study.last}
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
        summary=f"It is lowest at {study.model(best).name}.",
        pointer=pointer,
    )


def recommendation(view: View, study: Study) -> list[Node]:
    result, meter = study.result, study.meter
    best, simple = result.best(study.first), result.one_standard_error(study.first)
    view.facts.update(
        best=study.places[best],
        simple=study.places[simple],
        best_error=result.mse[best],
        folds=len(result.fold_mse),
    )
    text = f" Its validation {meter.name} is {meter.text(result.mse[best])}. "
    if best == study.first:
        text += "It is the simplest model on the chart."
    elif np.isnan(result.standard_error[best]):
        text += "That rests on one held-out row."
    elif simple == best:
        text += "Nothing simpler on the chart comes within one standard error."
    else:
        name = study.model(simple).name
        text += f"The simplest model on the chart within one standard error is {name}."
    if study.first and result.best() == 0:
        text += f" A flat line (degree 0) does at least as well: {meter.text(result.mse[0])}."
    method = study.name_of(study.scheme.method)
    return [el("p", el("strong", f"{method} picks {study.model(best).name}."), text)]
