"""The folds, played one by one: the rows held out, the fit, and the running mean of the errors."""

import numpy as np

from components import charts, choose, marks, transport
from components.charts import paint
from components.markup import Json
from components.scatter import Scatter
from components.validation.study import Study
from components.values import Values
from components.view import View, pack
from core.arrays import Rows, spaced
from core.cache import remember
from core.notation import count

MOST_FRAMES = 120
COLUMNS = 240  # of the diagram


def held_out_rows(study: Study) -> list[Rows] | Rows:
    rows = len(study.sample.x)
    if study.scheme.method == "loo":
        return np.arange(rows)[:, None]
    splitter = study.scheme.splitter(study.fixed)
    return remember(
        ("held out", study.key), lambda: [test for _, test in splitter.split(study.sample.x)]
    )


def show_folds(values: Values, view: View, study: Study, scatter: Scatter, sealed: bool) -> None:
    """The clock's time t shows fold t, counted from 1. Time 0 shows the fit to all the rows."""
    held_out, sample = held_out_rows(study), study.sample
    basis = remember(("fold basis", sample.key, study.degree), lambda: study.folds.basis)
    total = len(held_out)
    regular = spaced(1, total, MOST_FRAMES)
    paused_at = transport.read_playhead(values, total)
    extra = np.setdiff1d([paused_at] if paused_at else [], regular).astype(int)
    times = np.union1d(regular, extra)

    def weights_at(some: Rows) -> np.ndarray:
        return study.folds.weights([held_out[time - 1] for time in some], study.candidate)

    key = ("fold fits", study.key, study.degree, study.ridge, study.candidate)
    weights = remember(
        key,
        lambda: np.vstack(
            [study.folds.weights([np.arange(0)], study.candidate), weights_at(regular)]
        ),
    )
    if len(extra):
        weights = np.insert(weights, np.searchsorted(regular, extra) + 1, weights_at(extra), axis=0)
    errors = study.result.fold_mse[:, study.candidate]
    means = np.cumsum(errors) / np.arange(1, total + 1)
    meter = study.meter
    columns = {f"theta{index}": pack(column) for index, column in enumerate(weights.T)}
    columns |= {
        "step": pack(np.append(0, times)),
        "error": pack(np.append(np.nan, meter(errors[times - 1]))),
        "mean": pack(np.append(np.nan, meter(means[times - 1]))),
    }
    track = {
        "name": study.model(study.candidate).name.capitalize(),
        "color": "model",
        "shape": "circle",
        "counts": "fold",
        "dimension": weights.shape[1],
        "readout": [(meter.name, "error"), ("mean so far", "mean")],
        "columns": columns,
    }
    story = f"{study.dataset.title} {study.scheme.method}"
    view.play([track], end=total, unit="fold", seconds=min(12, 0.8 * total), even=True, story=story)

    def lit(some: Rows) -> Json:
        """The held-out points of these folds, among those drawn; a lone row is always lit."""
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
        return scatter.figure() | {"model": model, "marks": [lit(regular)]}

    view.plot(
        "fit",
        "Each fold's fit",
        (study.key, basis.degree),
        figure,
        marks=[
            *scatter.marks(),
            *([lit(extra)] if len(extra) else []),
            marks.fit(0, stepwise=True, width=3),
        ],
        legend=[*scatter.legend(), marks.key("held out", "validation", "circle")],
        caption=scatter.thinning()
        + "No fit uses the hollow test points." * bool(len(scatter.test[0])),
        summary=f"{sample.names[1]} against {sample.names[0]}, fitted without the held-out rows.",
        pointer=choose.drawing(values),
    )
    _show_diagram(view, study, held_out, regular, times, sealed)
    if total > 1:
        _show_running_mean(view, study, times)


def _show_diagram(
    view: View, study: Study, held_out: list[Rows] | Rows, regular: Rows, times: Rows, sealed: bool
) -> None:
    rows, tests, total = len(study.sample.x), len(study.sample.x_test), len(held_out)

    def figure() -> Json:
        # Rows stand in the order in which the first round holds them out, which makes a staircase.
        if study.scheme.method == "loo":
            order, ranks = np.arange(rows), regular - 1
        else:
            first_round = np.concatenate(held_out[: total // study.result.repeats])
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
        study.key,
        lambda: remember(("diagram", study.key), figure),
        marks=[marks.segments(0, edges, rows, edges, "ink", width=1.6, when=pack(twice, "f4"))],
        legend=[
            marks.key("train", "line", "square"),
            marks.key("held out", "validation", "square"),
            *([marks.key("sealed test" if sealed else "test", "test", "square")] if tests else []),
        ],
        caption=f"Playing {len(regular)} of {total:,} folds; step to see any."
        if total > len(regular)
        else "",
        summary=f"{count(total, 'fold')}, holding out {sizes} of {count(rows, 'row')} at a time.",
    )


def _fold_axis(total: int, downwards: bool = False) -> Json:
    span = (total + 0.5, 0.5) if downwards else (0.5, total + 0.5)
    return charts.axis("fold", span, showgrid=False, dtick=charts.round_up(max(total / 6, 1)))


def _show_running_mean(view: View, study: Study, times: Rows) -> None:
    errors, meter = study.result.fold_mse[:, study.candidate], study.meter
    mean = study.result.mse[study.candidate]
    usual = max(float(mean), float(np.quantile(errors, 0.9)))
    axes = _fold_axis(len(errors)), meter.axis(np.append(errors, mean), usual)
    found = meter(errors[times - 1])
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
        caption="The mean is of the folds' MSEs, and its root is drawn." * (meter.name == "RMSE"),
        summary=f"Over all the folds, the {meter.name} is {meter.text(mean)}.",
    )
