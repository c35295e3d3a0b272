"""The folds, played one by one: the rows that each holds out, and the fit to the others."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.framework.view import View, pack
from components.inputs import data_source
from components.pages.validation.experiment import ValidationExperiment, model_name
from components.pages.validation.fold_charts import show_diagram, show_running_mean
from components.plotting import marks, transport
from components.plotting.rounding import pack_rounded
from components.plotting.scatter import Scatter
from core.arrays import Rows, spaced
from core.cache import remember
from core.data.splits import Sample
from core.polynomial.fits import Basis

MOST_FRAMES = 120


def held_out_rows(experiment: ValidationExperiment) -> list[Rows] | Rows:
    rows = len(experiment.sample.x)
    if experiment.scheme.method == "loo":
        return np.arange(rows)[:, None]
    splitter = experiment.scheme.splitter(experiment.fixed)
    return remember(
        ("held out", experiment.key),
        lambda: [test for _, test in splitter.split(experiment.sample.x)],
    )


def show_folds(
    values: Values,
    view: View,
    experiment: ValidationExperiment,
    scatter: Scatter,
    test_hidden: bool,
) -> None:
    held_out = held_out_rows(experiment)
    if len(held_out) > 1:
        _play_folds(values, view, experiment, scatter, held_out, test_hidden)
        return
    [rows], sample, only = held_out, experiment.sample, np.array([1])
    weights = remember(
        ("held-out fit", experiment.key, experiment.degree, experiment.ridge, experiment.candidate),
        lambda: experiment.folds.weights([rows], experiment.candidate)[0],
    )
    grid, drawn = scatter.grid(201), np.intersect1d(rows, scatter.rows) if len(rows) > 1 else rows
    with np.errstate(all="ignore"):
        curve = _basis(experiment).at(grid) @ weights
    overlay = [_held_out_dots(sample, drawn, len(drawn)), marks.line(grid, curve, "model", width=3)]
    _show_fit(values, view, experiment, scatter, scatter.key, scatter.figure, overlay)
    show_diagram(view, experiment, held_out, only, only[:0], test_hidden)


def _basis(experiment: ValidationExperiment) -> Basis:
    key = ("fold basis", experiment.sample.key, experiment.degree)
    return remember(key, lambda: experiment.folds.basis)


def _held_out_dots(sample: Sample, rows: Rows, at_once: float, **style: Any) -> Json:
    size = 6.5 if at_once <= 10 else 4 if at_once <= 100 else 3
    return marks.dots(
        sample.x[rows], sample.y[rows], color="validation", size=size, halo=True, **style
    )


def _fold_dots(
    experiment: ValidationExperiment, scatter: Scatter, held_out: list[Rows] | Rows, times: Rows
) -> list[Json]:
    """Mark these folds' held-out rows if they are drawn. Leave-one-out's row is always marked."""
    sample, repeats = experiment.sample, experiment.result.repeats
    if experiment.scheme.method == "loo":
        return [_held_out_dots(sample, times - 1, 1, when=pack(times, "f4"))]
    # A round holds each row out once, so it needs only the fold of each drawn row.
    folds = len(held_out) // repeats
    when = np.full((repeats, len(sample.x)), -1)
    for time in times:
        when[(time - 1) // folds, held_out[time - 1]] = time
    return [
        _held_out_dots(sample, times[:0], len(scatter.rows) / folds, when=each, takes="drawn")
        for each in when.take(scatter.rows, axis=1)
    ]


def _show_fit(
    values: Values,
    view: View,
    experiment: ValidationExperiment,
    scatter: Scatter,
    key: Hashable,
    figure: Callable[[], Json],
    overlay: list[Json],
) -> None:
    x, y = experiment.sample.names
    unused = "No fit uses the hollow test points." * bool(len(scatter.test[0]))
    view.plot(
        "fit",
        "Data and fit",
        key,
        figure,
        marks=[*scatter.marks(), *overlay],
        legend=[*scatter.legend(), marks.key("held out", "validation", "circle")],
        **view.captions(scatter.thinning() + unused, scatter.thinning()),
        summary=f"{y} against {x}, fitted without the held-out rows.",
        pointer=data_source.drawing(values),
    )


def _play_folds(
    values: Values,
    view: View,
    experiment: ValidationExperiment,
    scatter: Scatter,
    held_out: list[Rows] | Rows,
    test_hidden: bool,
) -> None:
    """The clock's time t shows fold t, counted from 1. Time 0 shows the fit to all the rows."""
    sample, basis = experiment.sample, _basis(experiment)
    total = len(held_out)
    regular = spaced(1, total, MOST_FRAMES)
    paused_at = transport.read_playhead(values, total)
    extra = np.setdiff1d([paused_at] if paused_at else [], regular).astype(int)
    times = np.union1d(regular, extra)

    def weights_at(some: Rows) -> np.ndarray:
        return experiment.folds.weights([held_out[time - 1] for time in some], experiment.candidate)

    fits = ("fold fits", experiment.key, experiment.degree, experiment.ridge, experiment.candidate)
    weights = remember(
        fits,
        lambda: np.vstack(
            [experiment.folds.weights([np.arange(0)], experiment.candidate), weights_at(regular)]
        ),
    )
    if len(extra):
        weights = np.insert(weights, np.searchsorted(regular, extra) + 1, weights_at(extra), axis=0)
    errors = experiment.result.fold_mse[:, experiment.candidate]
    means = experiment.result.running_mean(experiment.candidate)
    metric = experiment.metric
    grid = scatter.grid(201)
    with np.errstate(all="ignore"):
        on_grid = remember(
            ("fold grid", sample.key, scatter.x_span, basis.degree), lambda: basis.at(grid)
        )
        # Together, the roundings of the weights move the curve as little as one of its own would.
        widths = np.ptp(scatter.y_span) / (4 * on_grid.shape[1] * np.abs(on_grid).max(axis=0))
    packed = pack_rounded(weights.T, widths[:, None])
    columns = {f"theta{index}": column for index, column in enumerate(packed)}
    steps = np.append(0, times)
    columns |= {
        "step": pack(steps),
        "error": pack(np.append(np.nan, metric(errors[times - 1]))),
        "mean": pack(np.append(np.nan, metric(means[times - 1]))),
    }
    track = {
        "name": model_name(experiment.model(experiment.candidate)).capitalize(),
        "color": "model",
        "shape": "circle",
        "counts": "fold",
        "dimension": weights.shape[1],
        "readout": [(metric.name, "error"), ("mean so far", "mean")],
        "columns": columns,
    }
    story = f"{experiment.dataset.title} {experiment.scheme.method}"
    view.play([track], end=total, unit="fold", seconds=min(12, 0.8 * total), even=True, story=story)

    def figure() -> Json:
        model = {
            "x": pack(grid),
            "basis": pack(on_grid),
            "drawn": {"at": [*map(pack, scatter.train)]},
        }
        return scatter.figure() | {"model": model}

    # The figure is the same for any folds, so that their slider sends only marks.
    key = scatter.key, sample.key, basis.degree
    overlay = [
        *_fold_dots(experiment, scatter, held_out, times),
        marks.fit(0, stepwise=True, width=3),
    ]
    _show_fit(values, view, experiment, scatter, key, figure, overlay)
    show_diagram(view, experiment, held_out, regular, times, test_hidden)
    show_running_mean(view, experiment, times)
