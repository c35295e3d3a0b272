"""The folds, played one by one: the rows held out, the fit, and the running mean of the errors."""

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.framework.view import View, pack
from components.inputs import data_source
from components.pages.validation.experiment import ValidationExperiment, model_name
from components.plotting import charts, marks, transport
from components.plotting.charts import paint
from components.plotting.scatter import Scatter
from core.arrays import Rows, spaced
from core.cache import remember
from core.notation import count

MOST_FRAMES = 120
COLUMNS = 240  # of the diagram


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
    """The clock's time t shows fold t, counted from 1. Time 0 shows the fit to all the rows."""
    held_out, sample = held_out_rows(experiment), experiment.sample
    basis = remember(("fold basis", sample.key, experiment.degree), lambda: experiment.folds.basis)
    total = len(held_out)
    regular = spaced(1, total, MOST_FRAMES)
    paused_at = transport.read_playhead(values, total)
    extra = np.setdiff1d([paused_at] if paused_at else [], regular).astype(int)
    times = np.union1d(regular, extra)

    def weights_at(some: Rows) -> np.ndarray:
        return experiment.folds.weights([held_out[time - 1] for time in some], experiment.candidate)

    key = ("fold fits", experiment.key, experiment.degree, experiment.ridge, experiment.candidate)
    weights = remember(
        key,
        lambda: np.vstack(
            [experiment.folds.weights([np.arange(0)], experiment.candidate), weights_at(regular)]
        ),
    )
    if len(extra):
        weights = np.insert(weights, np.searchsorted(regular, extra) + 1, weights_at(extra), axis=0)
    errors = experiment.result.fold_mse[:, experiment.candidate]
    means = experiment.result.running_mean(experiment.candidate)
    metric = experiment.metric
    columns = {f"theta{index}": pack(column) for index, column in enumerate(weights.T)}
    columns |= {
        "step": pack(np.append(0, times)),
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

    def highlighted(some: Rows) -> Json:
        """Mark these folds' held-out rows if they are drawn. A fold of one row is always marked."""
        drawn = np.zeros(len(sample.x), bool)
        drawn[scatter.rows] = True
        each = [
            rows[drawn[rows]] if len(rows) > 1 else rows for rows in (held_out[t - 1] for t in some)
        ]
        rows, when = np.concatenate(each), np.repeat(some, list(map(len, each)))
        size = 6.5 if len(rows) <= 10 * len(some) else 4
        return marks.dots(
            sample.x[rows],
            sample.y[rows],
            color="validation",
            size=size,
            halo=True,
            when=pack(when, "f4"),
        )

    def figure() -> Json:
        grid = scatter.grid(201)
        with np.errstate(all="ignore"):
            model = {"x": pack(grid), "basis": pack(basis.at(grid))}
        return scatter.figure() | {"model": model, "marks": [highlighted(regular)]}

    view.plot(
        "fit",
        "Each fold's fit",
        (experiment.key, basis.degree),
        figure,
        marks=[
            *scatter.marks(),
            *([highlighted(extra)] if len(extra) else []),
            marks.fit(0, stepwise=True, width=3),
        ],
        legend=[*scatter.legend(), marks.key("held out", "validation", "circle")],
        caption=scatter.thinning()
        + "No fit uses the hollow test points." * bool(len(scatter.test[0])),
        summary=f"{sample.names[1]} against {sample.names[0]}, fitted without the held-out rows.",
        pointer=data_source.drawing(values),
    )
    _show_diagram(view, experiment, held_out, regular, times, test_hidden)
    if total > 1:
        _show_running_mean(view, experiment, times)


def _show_diagram(
    view: View,
    experiment: ValidationExperiment,
    held_out: list[Rows] | Rows,
    regular: Rows,
    times: Rows,
    test_hidden: bool,
) -> None:
    rows, tests, total = len(experiment.sample.x), len(experiment.sample.x_test), len(held_out)

    def figure() -> Json:
        # Rows are sorted by the fold that first holds them out, so each fold is one block.
        if experiment.scheme.method == "loo":
            order, ranks = np.arange(rows), regular - 1
        else:
            first_round = np.concatenate(held_out[: total // experiment.result.repeats])
            order = np.append(np.setdiff1d(np.arange(rows), first_round), first_round)
            ranks = spaced(0, rows - 1, COLUMNS)
        cells = np.array([np.isin(order[ranks], held_out[time - 1]) for time in regular], int)
        edges = np.append(ranks, rows)
        if tests:
            cells, edges = (
                np.pad(cells, ((0, 0), (0, 1)), constant_values=2),
                np.append(edges, rows + tests),
            )
        shades = [[0, paint("line")], [0.5, paint("validation")], [1, paint("test")]]
        trace: Json = {
            "type": "heatmap",
            "x": edges,
            "y": np.append(regular - 0.5, total + 0.5),
            "z": cells,
        }
        trace |= {
            "zmin": 0,
            "zmax": 2,
            "colorscale": shades,
            "showscale": False,
            "ygap": 2 * (total <= 25),
        }
        across = charts.axis("rows", (0, rows + tests), showgrid=False)
        return charts.figure(across, _fold_axis(total, downwards=True), trace)

    edges, twice = np.concatenate([times - 0.5, times + 0.5]), np.tile(times, 2)
    # Within a round the first folds are the largest, by one row at most.
    sizes = " or ".join(f"{size:,}" for size in sorted({len(held_out[0]), len(held_out[-1])}))
    view.plot(
        "diagram",
        "Who is held out",
        experiment.key,
        lambda: remember(("diagram", experiment.key), figure),
        marks=[marks.segments(0, edges, rows, edges, "ink", width=1.6, when=pack(twice, "f4"))],
        legend=[
            marks.key("train", "line", "square"),
            marks.key("held out", "validation", "square"),
            *(
                [marks.key("sealed test" if test_hidden else "test", "test", "square")]
                if tests
                else []
            ),
        ],
        caption=f"Playing {len(regular)} of {total:,} folds; step to see any."
        if total > len(regular)
        else "",
        summary=f"{count(total, 'fold')}, holding out {sizes} of {count(rows, 'row')} at a time.",
    )


def _fold_axis(total: int, downwards: bool = False) -> Json:
    span = (total + 0.5, 0.5) if downwards else (0.5, total + 0.5)
    return charts.axis("fold", span, showgrid=False, dtick=charts.round_up(max(total / 6, 1)))


def _show_running_mean(view: View, experiment: ValidationExperiment, times: Rows) -> None:
    errors, metric = experiment.result.fold_mse[:, experiment.candidate], experiment.metric
    mean = experiment.result.mse[experiment.candidate]
    usual = max(float(mean), float(np.quantile(errors, 0.9)))
    axes = _fold_axis(len(errors)), metric.axis(np.append(errors, mean), usual)
    found = metric(errors[times - 1])
    view.chart(
        "mean",
        "Fold by fold",
        axes,
        marks=[
            marks.dots(
                times, found, color="validation", size=3.6, when=pack(times, "f4"), stays=True
            ),
            marks.trail(0, "time", "mean", stepwise=True),
        ],
        legend=[
            marks.key("fold's error", "validation", "circle"),
            marks.key("mean so far", "model"),
        ],
        caption="The mean is of the folds' MSEs, and its root is drawn." * (metric.name == "RMSE"),
        summary=f"Over all the folds, the {metric.name} is {metric.text(mean)}.",
    )
