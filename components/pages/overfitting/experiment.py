"""What every view of the page starts from, and the plot of the fitted curve that they share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from components.framework.markup import Changes, Json, Node, button, el, figures, link
from components.framework.settings import Integer
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.overfitting import settings as s
from components.plotting import marks
from components.plotting.error_axes import ErrorMetric, read_metric
from components.plotting.scatter import Scatter, scatter_of
from core.arrays import Floats
from core.data.datasets import Dataset
from core.data.splits import Sample, Split
from core.metrics import r_squared
from core.notation import count, format_number
from core.polynomial.bias_variance import MOST_ROWS, SAMPLES
from core.polynomial.by_degree import subsample


@dataclass(frozen=True, eq=False)
class FitExperiment:
    view: str
    dataset: Dataset
    split: Split
    whole: Sample
    sample: Sample  # the training rows in use
    number: int  # which sample of that size
    degree: int
    scatter: Scatter
    metric: ErrorMetric

    @property
    def size(self) -> int:
        return len(self.sample.x)

    def curve_grid(self) -> Floats:
        """A curve through few points is steep, so it is also evaluated at each of them."""
        return np.union1d(self.scatter.grid(401), self.sample.x if self.size <= 60 else [])


def read_experiment(values: Values) -> FitExperiment:
    view = values.read(s.VIEW)
    degree = values.read(s.DEGREE, default={"fit": 3, "penalty": 15}.get(view, 9))
    dataset = data_source.read_dataset(values, data_source.read_source(values, "wave"))
    split = data_source.read_split(values, dataset)
    whole = data_source.read_sample(values, dataset, split)
    most = min(len(whole.x), MOST_ROWS) if view == "samples" else len(whole.x)
    few = dataset.truth and values.given(data_source.SIZE) is None
    size = values.read(s.ROWS, high=most, default=min(s.ROWS.default, most) if few else most)
    number = values.read(s.SAMPLE)
    sample, rest = subsample(whole, size, number)
    scatter = scatter_of(dataset, sample, (whole.x[rest], whole.y[rest]))
    shown = values.read(s.SHOW) if view != "samples" and len(sample.x_test) else "all"
    if total := {"train": len(sample.x), "test": len(sample.x_test)}.get(shown):
        scatter = scatter.only(shown, total)
    metric = read_metric(values, log=view in ("samples", "more"))
    return FitExperiment(view, dataset, split, whole, sample, number, degree, scatter, metric)


def what_resamples(experiment: FitExperiment) -> Integer | None:
    """The setting that draws other rows of the data if some are unused, and otherwise new data."""
    if experiment.size < len(experiment.whole.x) or experiment.view == "samples":
        return s.SAMPLE
    if experiment.dataset.truth:
        return data_source.DATA_SEED
    return data_source.SEED if experiment.split.kind == "shares" else None


def new_sample_button(values: Values, experiment: FitExperiment) -> Node:
    # The Many samples view draws SAMPLES consecutive sample numbers, so its button skips them all.
    step = SAMPLES if experiment.view == "samples" else 1
    if not (setting := what_resamples(experiment)):
        return None
    return button(
        "New sample", {setting.name: str((values.read(setting) + step) % setting.high)}, "quiet"
    )


def truth_marks(view: View, experiment: FitExperiment) -> tuple[list[Json], list[Json]]:
    """The true function and its legend entry, for synthetic data."""
    if not experiment.dataset.truth:
        return [], []
    grid = experiment.scatter.grid()
    line = experiment.scatter.curve(
        grid, experiment.dataset.truth.function(grid), "best", dash=True, width=1.6
    )
    return view.answers(line), view.answers(marks.key("true curve", "best", dash=True))


def show_curve(
    values: Values,
    view: View,
    experiment: FitExperiment,
    title: str,
    predict: Callable[[Floats], Floats] | None,
) -> None:
    scatter = experiment.scatter
    truth, legend = truth_marks(view, experiment)
    overlay = [*truth, *scatter.marks()]
    residuals = values.read(s.RESIDUALS)
    if not values.read(s.CURVE):
        title, predict = "The data", None
    if predict:
        x, y = scatter.test if scatter.alone == "test" and not view.asking else scatter.train
        grid = experiment.curve_grid()
        with np.errstate(all="ignore"):
            if residuals:
                overlay.append(marks.segments(x, y, x, predict(x), "model", width=1, alpha=0.55))
            overlay.append(scatter.curve(grid, predict(grid), "model", width=3))
    view.plot(
        "fit",
        title,
        scatter.key,
        scatter.figure,
        marks=overlay,
        legend=[*scatter.legend(), *legend],
        caption=scatter.thinning(),
        summary=f"{scatter.names[1]} against {scatter.names[0]}, with "
        f"{'a curve fitted to' if predict else 'no curve for its'} "
        f"{count(experiment.size, 'training row')}.",
        pointer=data_source.drawing(values),
    )


def r_squared_text(mse: float, y: Floats) -> str:
    found = r_squared(mse, y)
    return "too low to compute" if found == -np.inf else format_number(found, 3)


def scores(view: View, experiment: FitExperiment, train: float, test: float | None) -> Node:
    """Train and test error with their R², from the MSEs."""
    metric, sample = experiment.metric, experiment.sample
    view.facts.update(train=train, test=test)
    pairs = []
    for role, mse, y in (("Train", train, sample.y), ("Test", test, sample.y_test)):
        if mse is not None:
            texts = metric.text(mse), r_squared_text(mse, y)
            error, explained = view.answer(texts, "??") if role == "Test" else texts
            pairs += [(f"{role} {metric.name}", error), (f"{role} R²", explained)]
    if test is not None:
        view.shows_test_error((experiment.dataset.key, experiment.split.family))
    return figures(pairs)


def choose_elsewhere(what: str, changes: Changes) -> Node:
    """The warning against choosing `what` by its test error, with a link to Validation."""
    return el(
        "p.hint",
        f"Choosing {what} by test error tends to make that error look too good. ",
        link("Use validation.", "/validation", changes),
    )


def undetermined(experiment: FitExperiment, determined: int) -> Node:
    """Say so where the degree asks for more than the training x can determine."""
    if experiment.degree <= determined:
        return None
    distinct, name = len(np.unique(experiment.sample.x)), experiment.sample.names[0]
    cause = (
        f"The training rows have only {count(distinct, 'different value')} of {name}."
        if distinct == determined + 1
        else f"The values of {name} lie too close together."
    )
    return el(
        "p",
        el("strong.caution", f"Degree {experiment.degree} is too high for these rows."),
        f" {cause} Above degree {determined}, many curves fit equally well, so degree "
        f"{determined} is shown.",
    )
