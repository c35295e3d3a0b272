"""The Many samples view: fifty fits at once, and where their error comes from."""

from dataclasses import replace

import numpy as np

from components.framework.markup import el, figures
from components.framework.values import Values
from components.framework.view import View
from components.pages.overfitting import settings as s
from components.pages.overfitting.experiment import FitExperiment, truth_marks
from components.plotting import marks
from components.plotting.error_axes import METRIC, ErrorMetric, degree_axis, drawable
from core.cache import remember
from core.data.splits import thin
from core.metrics import NEGLIGIBLE
from core.notation import count
from core.polynomial.bias_variance import SAMPLES, Spread, spread_about_truth, spread_of_rows
from core.polynomial.by_degree import MAX_DEGREE

GRID = 97
SQUARED = ErrorMetric("squared error", log=False)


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
    grid, curves = scatter.grid(GRID), spread.curves[degree]
    truth, legend = truth_marks(experiment)
    some = thin(*spread.first, 300)
    overlay = [
        marks.lines(grid, curves, "model", width=1, alpha=0.2),
        marks.dots(*(column[some] for column in spread.first), color="train", size=3.2, alpha=0.8),
        marks.line(grid, curves.mean(axis=0), "run2", width=3.2),
        *truth,
    ]
    if experiment.dataset.truth:
        how = "The x values are fixed and evenly spaced; each sample redraws only the noise."
    else:
        replacement = " with replacement" if spread.resampled else ""
        how = f"Each sample draws {count(experiment.size, 'training row')}{replacement}."
    view.plot(
        "fit",
        f"{SAMPLES} fits of degree {degree}",
        (scatter.names, scatter.x_span, scatter.y_span),
        scatter.frame,
        marks=overlay,
        legend=[marks.key("one sample", "train", "circle"), marks.key("mean fit", "run2"), *legend],
        caption=how + (" 300 points of one are drawn." if len(some) < experiment.size else ""),
        summary=f"The variance of such fits is {SQUARED.text(spread.variance[degree])}.",
    )
    _show_parts(view, experiment, spread, degree)


def _show_parts(view: View, experiment: FitExperiment, spread: Spread, degree: int) -> None:
    degrees, variance = np.arange(len(spread.variance)), spread.variance
    parts = [("variance", variance, "model", False)]
    if spread.bias_squared is None:
        sentence = (
            f"From sample to sample, the variance of degree {degree}'s predictions is "
            f"{SQUARED.text(variance[degree])}. Any other error is bias² and noise. These samples "
            "cannot tell those two apart: both are measured from the true function, which is "
            "unknown."
        )
        caption = (
            f"The variance of the {SAMPLES} fits' predictions, averaged over x values that are "
            "spread as the data's are."
        )
    else:
        parts = [
            ("bias²", spread.bias_squared, "run2", False),
            *parts,
            ("noise", np.full(len(degrees), spread.noise), "muted", False),
            ("expected error", spread.expected_error, "test", True),
        ]
        best, bias = int(spread.expected_error.argmin()), spread.bias_squared[degree]
        if max(bias, variance[degree]) <= NEGLIGIBLE * experiment.whole.y.var():
            larger = "The fits lie on the truth: bias² and variance are both next to nothing."
        elif bias > variance[degree]:
            larger = (
                "Bias outweighs variance: on average, the mean fit is further from the truth "
                "than the fits are from their mean."
            )
        else:
            larger = (
                "Variance outweighs bias: on average, the fits are further from their mean "
                "than it is from the truth."
            )
        sentence = f"{larger} The expected error is lowest at degree {best}."
        caption = "Computed exactly for these x, not estimated from the samples. The parts add up."
        view.facts.update(bias=bias, best=best, expected=spread.expected_error[degree])
    view.facts.update(variance=variance[degree], degree=degree)

    overlay = [marks.rule("x", degree, "model", f"degree {degree}", width=2)]
    for name, series, color, dash in parts:
        texts = [f"Degree {k}: {name} {SQUARED.text(value)}" for k, value in enumerate(series)]
        overlay.append(marks.line(degrees, drawable(series), color, dash=dash))
        if name != "noise":
            overlay.append(marks.dots(degrees, drawable(series), color=color, size=3, hover=texts))
    usual = experiment.whole.y.var()
    shown = np.concatenate([series for _, series, _, _ in parts])
    metric = replace(SQUARED, log=experiment.metric.log)
    axes = degree_axis(0, MAX_DEGREE), metric.axis(np.maximum(shown, variance[0] / 20), usual)
    view.chart(
        "errors",
        "Variance" if spread.bias_squared is None else "Error in parts",
        axes,
        marks=overlay,
        legend=[marks.key(name, color, dash=dash) for name, _, color, dash in parts],
        caption=caption,
        summary=sentence,
        pointer={"mode": "pick", "setting": s.DEGREE.name, "low": 0, "high": MAX_DEGREE},
    )
    capped = el(
        "p",
        el("strong.caution", f"Degree {experiment.degree} is not determined."),
        f" The x values of some samples fix no more than degree {degree}, which is shown.",
    )
    view.panel(
        "findings",
        capped if degree < experiment.degree else None,
        el("p", sentence),
        figures((name.capitalize(), SQUARED.text(series[degree])) for name, series, _, _ in parts),
    )
