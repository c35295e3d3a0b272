"""The Fit and More data views: error against degree, and against training size."""

import numpy as np

from components.framework.markup import Json, Node, el
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.overfitting import settings as s
from components.pages.overfitting.experiment import (
    FitExperiment,
    choose_elsewhere,
    scores,
    show_curve,
    undetermined,
)
from components.pages.overfitting.verdicts import TONES, degree_verdict, learning_verdict
from components.plotting import charts, marks
from components.plotting.equations import least_squares_equation
from components.plotting.error_axes import beyond, degree_axis
from core.arrays import Floats
from core.cache import remember
from core.notation import count
from core.polynomial.by_degree import (
    MAX_DEGREE,
    Errors,
    LearningCurve,
    errors_by_degree,
    learning_curve,
)
from core.polynomial.diagnosis import diagnose, trend_of


def legend(view: View, tested: bool, starred: bool = True) -> list[Json]:
    keys = [marks.key("test", "test", dash=True), *[marks.key("lowest", "best", "star")] * starred]
    return [marks.key("train", "train"), *view.answers(*keys) * tested]


def show_fit(
    values: Values, view: View, experiment: FitExperiment
) -> tuple[Errors, int, list[Node]]:
    """Draw the least-squares curve. Returns the degree drawn, and the numbers that describe it."""
    errors = errors_by_degree(experiment.sample)
    fits, sample = errors.fits, experiment.sample
    degree = min(experiment.degree, fits.determined)

    def predict(x: Floats) -> Floats:
        return fits.predict(x)[:, degree]

    show_curve(values, view, experiment, f"Degree {degree}", predict)
    written, shown = least_squares_equation(sample, degree)
    test = None if errors.test is None else errors.test[degree]
    view.facts.update(degree=degree, rows=experiment.size, equation=written)
    return errors, degree, [scores(view, experiment, errors.train[degree], test), shown]


def show_degrees(values: Values, view: View, experiment: FitExperiment) -> None:
    errors, degree, numbers = show_fit(values, view, experiment)
    metric, degrees, best = experiment.metric, np.arange(len(errors.train)), errors.best
    overlay = [marks.rule("x", degree, "model", f"degree {degree}", width=2)]
    overlay += metric.curve(degrees, errors.train, "train", "Degree")
    every, usual = errors.train, errors.train[0]
    if errors.test is not None and best is not None:
        lowest = metric(errors.test[best])
        overlay += view.answers(*metric.curve(degrees, errors.test, "test", "Degree"))
        overlay.append(view.answer(marks.dots(best, lowest, color="best", shape="star", size=8)))
        every, usual = np.append(every, errors.test), max(usual, errors.test[0])
        view.facts.update(best=best, best_test=errors.test[best])
    axes = degree_axis(0, MAX_DEGREE), metric.axis(every, usual)
    kind = view.facts["verdict"] = diagnose(experiment.sample, degree)
    verdict = degree_verdict(experiment, errors, degree, kind)
    tone = TONES.get(kind, "plain")
    question = f"Is degree {degree} a good choice?", "It could be too simple, or too flexible."
    tone, verdict = view.answer((tone, verdict), ("plain", question))
    captions = (
        beyond(axes[1], metric(each)) + "Click to choose a degree."
        for each in (every, errors.train)
    )
    view.chart(
        "errors",
        "Error at each degree",
        axes,
        marks=overlay,
        legend=legend(view, best is not None),
        summary=" ".join(verdict),
        **view.captions(*captions),
        pointer={"mode": "pick", "setting": s.DEGREE.name, "low": 0, "high": MAX_DEGREE},
    )
    view.panel(
        "findings",
        undetermined(experiment, errors.fits.determined),
        el("p", el(f"strong.{tone}", verdict[0]), f" {verdict[1]}"),
        *numbers,
        view.answer(choose_elsewhere("the degree", data_source.same_data(values)))
        if best is not None
        else None,
    )


def _axis_errors(curve: LearningCurve, spread: float) -> Floats:
    """Errors that set one axis for all degrees, so that it holds still under the slider."""
    return np.maximum(
        np.append(curve.train, curve.test), np.nanmin(curve.train[-1]) / 10 or spread / 1e4
    )


def show_learning(values: Values, view: View, experiment: FitExperiment) -> None:
    errors, _, numbers = show_fit(values, view, experiment)
    metric, degree, whole = experiment.metric, experiment.degree, experiment.whole
    curve = remember(("learning", whole.key), lambda: learning_curve(whole))
    train, test = curve.train[:, degree], curve.test[:, degree]
    overlay = [
        marks.rule("x", experiment.size, "model", count(experiment.size, "row"), width=2),
        *metric.curve(curve.sizes, train, "train", "Size"),
        *view.answers(*metric.curve(curve.sizes, test, "test", "Size")),
    ]
    if experiment.dataset.noise:
        overlay.append(
            view.answer(
                marks.rule("y", float(metric(experiment.dataset.noise**2)), "muted", "noise")
            )
        )
    sizes = charts.axis("training size (rows)", (1.8, 1.12 * len(whole.x)), log=True)
    # On a log axis, the errors of the wildest fits would take most of the height.
    usual = whole.y.var() / (30 if metric.log else 1)
    axes = sizes, metric.axis(_axis_errors(curve, whole.y.var()), usual)
    trend = trend_of(curve, degree)
    verdict = learning_verdict(experiment, curve, trend)
    if trend:
        verdict = view.answer(verdict, ("Will more rows help?", "Predict the test error's curve."))
        view.facts.update(test_few=test[trend.first], test_many=test[trend.last])
    each = f"is the median of {curve.repeats} samples" if curve.repeats > 1 else "is one sample"
    tested = "" if len(whole.x_test) else ", tested on the other rows"
    dots = f"Each dot {each}{tested}. Degree {degree} needs at least {count(degree + 1, 'row')}."
    click = "Click to choose a size."
    view.chart(
        "errors",
        "Error at each training size",
        axes,
        marks=overlay,
        legend=legend(view, not np.isnan(test).all(), starred=False),
        summary=" ".join(verdict),
        **view.captions(f"{dots} {beyond(axes[1], metric(test))}{click}", f"{dots} {click}"),
        pointer={"mode": "pick", "setting": s.ROWS.name, "low": 2, "high": len(whole.x)},
    )
    view.panel(
        "findings",
        undetermined(experiment, errors.fits.determined),
        el("p", el("strong", verdict[0]), f" {verdict[1]}"),
        *numbers,
    )
