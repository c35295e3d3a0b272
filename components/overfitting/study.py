"""What every view of the page starts from, and the plot of the fitted curve that they share."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from components import choose, marks
from components.errors import Meter, read_meter
from components.markup import Json, Node, button, el, figures
from components.overfitting import settings as s
from components.scatter import Scatter, scatter_of
from components.values import Values
from components.view import View
from core.arrays import Floats
from core.complexity import subsample
from core.datasets import Dataset
from core.metrics import r_squared
from core.notation import count, show
from core.samples import Sample, Split
from core.variance import MOST_ROWS, SAMPLES


@dataclass(frozen=True, eq=False)
class Study:
    view: str
    dataset: Dataset
    split: Split
    whole: Sample
    sample: Sample  # the training rows in use
    number: int  # which sample of that size
    degree: int
    scatter: Scatter
    meter: Meter

    @property
    def size(self) -> int:
        return len(self.sample.x)


def read_study(values: Values) -> Study:
    view = values.read(s.VIEW)
    degree = values.read(s.DEGREE, default={"fit": 3, "penalty": 15}.get(view, 9))
    dataset = choose.read_dataset(values, choose.read_source(values, "wave"))
    split = choose.read_split(values, dataset)
    whole = choose.read_sample(values, dataset, split)
    most = min(len(whole.x), MOST_ROWS) if view == "samples" else len(whole.x)
    few = dataset.truth and values.given(choose.SIZE) is None
    size = values.read(s.ROWS, high=most, default=min(s.ROWS.default, most) if few else most)
    number = values.read(s.SAMPLE)
    sample, rest = subsample(whole, size, number)
    scatter = scatter_of(dataset, sample, (whole.x[rest], whole.y[rest]))
    meter = read_meter(values, log=view in ("samples", "more"))
    return Study(view, dataset, split, whole, sample, number, degree, scatter, meter)


def new_sample_button(values: Values, study: Study) -> Node:
    """Other rows of the same data if there are any to spare, and otherwise other data."""
    step = SAMPLES if study.view == "samples" else 1  # that view uses up a run of sample numbers
    if study.size < len(study.whole.x) or study.view == "samples":
        setting = s.SAMPLE
    elif study.dataset.truth:
        setting = choose.DATA_SEED
    elif study.split.kind == "shares":
        setting = choose.SEED
    else:
        why = "Every row is in use. Lower the training size to draw samples."
        return button("New sample", {}, "quiet", disabled=True, title=why)
    return button(
        "New sample", {setting.name: str((values.read(setting) + step) % setting.high)}, "quiet"
    )


def truth_marks(study: Study) -> tuple[list[Json], list[Json]]:
    """The true function and its legend entry, for synthetic data."""
    if not study.dataset.truth:
        return [], []
    grid = study.scatter.grid()
    line = marks.line(grid, study.dataset.truth.function(grid), "best", dash=True, width=1.6)
    return [line], [marks.key("truth", "best", dash=True)]


def show_curve(
    values: Values, view: View, study: Study, title: str, predict: Callable[[Floats], Floats] | None
) -> None:
    scatter = study.scatter
    truth, legend = truth_marks(study)
    overlay = [*truth, *scatter.marks()]
    residuals = values.read(s.RESIDUALS)
    if predict:
        x, y = scatter.train
        # With few points a curve is steep, and must be evaluated at them to be seen to meet them.
        grid = np.union1d(scatter.grid(401), x if len(x) <= 60 else [])
        with np.errstate(all="ignore"):
            if residuals:
                overlay.append(marks.segments(x, y, x, predict(x), "model", width=1, alpha=0.55))
            overlay.append(marks.line(grid, predict(grid), "model", width=3))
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
        f"{count(study.size, 'training row')}.",
        pointer=choose.drawing(values),
    )


def r_squared_text(mse: float, y: Floats) -> str:
    found = r_squared(mse, y)
    return "too low to compute" if found == -np.inf else show(found, 3)


def scores(view: View, study: Study, train: float, test: float | None) -> Node:
    """Train and test error with their R², from the MSEs."""
    meter, sample = study.meter, study.sample
    view.facts.update(train=train, test=test)
    pairs = []
    for role, mse, y in (("Train", train, sample.y), ("Test", test, sample.y_test)):
        if mse is not None:
            explained = r_squared_text(mse, y)
            pairs += [(f"{role} {meter.name}", meter.text(mse)), (f"{role} R²", explained)]
    if test is not None:
        view.shows_test_error((study.dataset.key, study.split.family))
    return figures(pairs)


def undetermined(study: Study, determined: int) -> Node:
    """Say so where the degree asks for more than the training x can determine."""
    if study.degree <= determined:
        return None
    distinct = len(np.unique(study.sample.x))
    cause = (
        f"{count(distinct, 'distinct value')} of {study.sample.names[0]} can fix"
        if distinct == determined + 1
        else f"These values of {study.sample.names[0]} lie so close together that they fix"
    )
    return el(
        "p",
        el("strong.caution", f"Degree {study.degree} is not determined."),
        f" {cause} a polynomial only up to degree {determined}. Above that, endlessly many curves "
        f"fit equally well, so degree {determined} is shown.",
    )
