"""The Many samples view: fifty fits at once, and where their error comes from."""

from dataclasses import replace

import numpy as np

from components.framework.markup import Json, el, figures
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.overfitting import settings as s
from components.pages.overfitting.experiment import FitExperiment, truth_marks
from components.plotting import charts, marks
from components.plotting.error_axes import METRIC, ErrorMetric, beyond, degree_axis, drawable
from components.plotting.scatter import Scatter
from core.arrays import Floats
from core.cache import remember
from core.data.splits import thin
from core.metrics import NEGLIGIBLE
from core.notation import count
from core.polynomial.bias_variance import SAMPLES, Spread, spread_about_truth, spread_of_rows
from core.polynomial.by_degree import MAX_DEGREE
from core.polynomial.fits import fit_polynomials

GRID = 97
MOST_POINTS = 300
# When a larger share than this of the curves lies outside the plot, all fifty are only a tangle.
MOST_OUTSIDE = 0.15
MOST_DECADES = 12  # by which the variance's axis rises above the variance of y
NEED_TRUTH = ("bias²", "expected error")  # These parts are answers, as the true curve is.


def spread_of(experiment: FitExperiment) -> Spread:
    dataset, size, number, grid = (
        experiment.dataset,
        experiment.size,
        experiment.number,
        experiment.scatter.grid(GRID),
    )

    def compute() -> Spread:
        if dataset.truth:
            return spread_about_truth(dataset.truth, dataset.noise, size, number, grid)
        return spread_of_rows(experiment.whole, size, number, grid)

    return remember(("spread", experiment.whole.key, size, number), compute)


def show_samples(values: Values, view: View, experiment: FitExperiment) -> None:
    values.hide(METRIC)  # Bias², variance and noise add up to the MSE, but not to the RMSE.
    spread, scatter = spread_of(experiment), experiment.scatter
    degree = min(experiment.degree, len(spread.variance) - 1)
    curves = spread.curves[degree]
    metric = replace(experiment.metric, name="squared error")
    truth, truth_key = truth_marks(view, experiment)
    tangled = np.mean(curves != curves.clip(*scatter.y_span)) > MOST_OUTSIDE
    overlay, legend = (
        _few_fits(spread, scatter, degree) if tangled else _all_fits(spread, scatter, curves)
    )
    if experiment.dataset.truth:
        how = "Every sample has the same evenly spaced x values, and new noise."
    else:
        twice = " A row can be picked more than once." * spread.resampled
        how = f"Each sample is {count(experiment.size, 'training row')}, picked at random.{twice}"
    if experiment.size > MOST_POINTS:
        how += f" Only {MOST_POINTS} points of a sample are drawn."
    some = f"{len(spread.points)} of " if tangled else ""
    view.plot(
        "fit",
        f"{some}{SAMPLES} fits of degree {degree}",
        (scatter.names, scatter.x_span, scatter.y_span),
        scatter.frame,
        marks=[*overlay, *truth, *scatter.marks()],
        pointer=data_source.drawing(values),
        legend=[*legend, *truth_key],
        caption=how + " A curve is faint beyond its own points." * bool(tangled),
        summary=f"The variance of such fits is {metric.text(spread.variance[degree])}.",
    )
    _show_parts(view, experiment, spread, degree, metric)


def _points(spread: Spread, sample: int, color: str, **style: float) -> Json:
    x, y = spread.points[sample]
    some = thin(x, y, MOST_POINTS)
    return marks.dots(x[some], y[some], color=color, size=4.5 if len(x) <= 12 else 3.2, **style)


def _all_fits(spread: Spread, scatter: Scatter, curves: Floats) -> tuple[list[Json], list[Json]]:
    """The marks and legend of every fit, drawn faintly, and their mean."""
    grid = scatter.grid(GRID)
    return [
        scatter.curves(grid, curves, "model", width=1, alpha=0.2),
        _points(spread, 0, "train", alpha=0.8),
        scatter.curve(grid, curves.mean(axis=0), "run2", width=3.2),
    ], [
        marks.key("points", "train", "circle"),
        marks.key("fits", "model", width=1),
        marks.key("mean fit", "run2"),
    ]


def _few_fits(spread: Spread, scatter: Scatter, degree: int) -> tuple[list[Json], list[Json]]:
    """The marks and legend of a few fits, each in the colour of its own points."""
    overlay, legend, grid = [], [], scatter.grid(401)
    for sample, (x, y) in enumerate(spread.points):
        color, fits = f"run{sample + 1}", fit_polynomials(x, y, degree)
        among = np.linspace(x.min(), x.max(), 201)
        with np.errstate(all="ignore"):
            overlay += [
                scatter.curve(grid, fits.predict(grid)[:, -1], color, width=1.5, alpha=0.3),
                scatter.curve(among, fits.predict(among)[:, -1], color),
                _points(spread, sample, color, halo=True),
            ]
        legend.append(marks.key(f"sample {sample + 1}", color))
    return overlay, legend


def _show_parts(
    view: View, experiment: FitExperiment, spread: Spread, degree: int, metric: ErrorMetric
) -> None:
    degrees, variance = np.arange(len(spread.variance)), spread.variance
    parts = [("variance", variance, "model", False)]
    if spread.bias_squared is None:
        lead = "Variance measures how much the fits disagree."
        sentence = (
            f"At degree {degree}, the variance of the predictions is "
            f"{metric.text(variance[degree])}. The rest of the error is bias² and noise. To "
            "separate those two we would need the true curve, which is unknown."
        )
        caption = f"The variance of the {SAMPLES} predictions, averaged over the data's x values."
    else:
        parts = [
            ("bias²", spread.bias_squared, "run2", False),
            *parts,
            ("noise", np.full(len(degrees), spread.noise), "muted", False),
            ("expected error", spread.expected_error, "test", True),
        ]
        best, bias = int(spread.expected_error.argmin()), spread.bias_squared[degree]
        if max(bias, variance[degree]) <= NEGLIGIBLE * experiment.whole.y.var():
            lead, why = "The fits lie on the true curve.", "Bias² and variance are both almost 0."
        elif bias > variance[degree]:
            lead = "Bias² is larger than variance."
            why = "The fits are closer to their mean than their mean is to the true curve."
        else:
            lead = "Variance is larger than bias²."
            why = "The mean fit is closer to the true curve than the fits are to their mean."
        sentence = f"{why} The expected error is lowest at degree {best}."
        question = "Which is larger, bias² or variance?", "Judge it from the fits."
        lead, sentence = view.answer((lead, sentence), question)
        caption = "Expected error = bias² + variance + noise."
        if bias < variance[degree] / SAMPLES:  # The drawn mean then strays more than bias² says.
            wobble = (
                f" Bias² is for the mean of all possible fits; a mean of {SAMPLES} still wobbles."
            )
            sentence += view.answer(wobble, "")
        view.facts.update(bias=bias, best=best, expected=spread.expected_error[degree])
    view.facts.update(variance=variance[degree], degree=degree)

    overlay = [marks.rule("x", degree, "model", f"degree {degree}", width=2)]
    hidden = NEED_TRUTH if view.asking else ()
    drawn = [part for part in parts if part[0] not in hidden]
    for name, series, color, dash in drawn:
        texts = [f"Degree {k}: {name} {metric.text(value)}" for k, value in enumerate(series)]
        overlay.append(marks.line(degrees, drawable(series), color, dash=dash))
        if name != "noise":
            overlay.append(marks.dots(degrees, drawable(series), color=color, size=3, hover=texts))
    usual = experiment.whole.y.var()
    shown = np.concatenate([series for _, series, _, _ in parts])
    up = metric.axis(np.maximum(shown, variance[0] / 20), usual)
    if metric.log and spread.bias_squared is None and variance.min() > 0:
        # Alone on the chart, the variance has no small parts to flatten, so it may rise far.
        top = min(variance.max(), max(usual, variance.min()) * 10.0**MOST_DECADES)
        up = charts.axis("variance", (variance.min() / 2, top * 2), log=True)
    keys = [marks.key(name, color, dash=dash) for name, _, color, dash in parts]
    axes = degree_axis(0, max(int(degrees[-1]), 1)), up
    view.chart(
        "errors",
        "Variance at each degree" if spread.bias_squared is None else "Parts of the error",
        axes,
        marks=overlay,
        legend=[view.answer(key) if key["label"] in hidden else key for key in keys],
        **view.captions(beyond(up, shown) + caption, beyond(up, variance) + caption),
        summary=f"{lead} {sentence}",
        pointer={"mode": "pick", "setting": s.DEGREE.name, "low": 0, "high": MAX_DEGREE},
    )
    capped = el(
        "p",
        el("strong.caution", f"Degree {experiment.degree} is too high for these samples."),
        f" Some have too few different x values, so degree {degree} is shown.",
    )
    view.panel(
        "findings",
        capped if degree < experiment.degree else None,
        el("p", el("strong", lead), f" {sentence}"),
        figures(
            (name.capitalize(), "?" if name in hidden else metric.text(series[degree]))
            for name, series, _, _ in parts
        ),
    )
