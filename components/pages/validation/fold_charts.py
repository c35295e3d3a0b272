"""The two charts of the folds: which rows each holds out, and the error of each."""

import numpy as np

from components.framework.markup import Json
from components.framework.view import View, pack
from components.pages.validation.experiment import ValidationExperiment
from components.plotting import charts, marks
from core.arrays import Rows, spaced
from core.cache import remember
from core.notation import count

COLUMNS = 240  # of the diagram


def show_diagram(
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
            order = np.append(np.delete(np.arange(rows), first_round), first_round)
            # One round needs only a column for each block. Later rounds scatter the rows.
            starts = rows - np.cumsum([len(each) for each in reversed(held_out)])
            once = experiment.result.repeats == 1
            ranks = np.union1d(0, starts) if once else spaced(0, rows - 1, COLUMNS)
        cells, column = np.zeros((len(regular), len(ranks) + 1), int), np.full(rows, -1)
        column[order[ranks]] = np.arange(len(ranks))
        for row, time in zip(cells, regular, strict=True):
            row[column[held_out[time - 1]]] = 1
        cells[:, -1] = 2  # This column took the rows that are not drawn, and is for the test rows.
        cells, edges = cells[:, : len(ranks) + bool(tests)], np.append(ranks, [rows, rows + tests])
        heights = np.append(regular - 0.5, total + 0.5)
        blocks = marks.blocks(edges, heights, cells, ("line", "validation", "test"), total <= 25)
        across = charts.axis("rows", (0, rows + tests), grid=False)
        down = _fold_axis(total) | {"span": [total + 0.5, 0.5], "hidden": total == 1}
        return charts.figure(across, down) | {"marks": [blocks]}

    edges, twice = np.concatenate([times - 0.5, times + 0.5]), np.tile(times, 2)
    # Within a round the first folds are the largest, by one row at most.
    sizes = " or ".join(f"{size:,}" for size in sorted({len(held_out[0]), len(held_out[-1])}))
    view.plot(
        "diagram",
        "Which rows are held out",
        experiment.key,
        lambda: remember(("diagram", experiment.key), figure),
        marks=[marks.segments(0, edges, rows, edges, "ink", width=1.6, when=pack(twice, "f4"))]
        * (total > 1),
        legend=[
            marks.key("train", "line", "square"),
            marks.key("held out", "validation", "square"),
            *(
                [marks.key("sealed test" if test_hidden else "test", "test", "square")]
                if tests
                else []
            ),
        ],
        caption=f"Playing {len(regular)} of {total:,} folds. Use the arrows to see any other."
        if total > len(regular)
        else "",
        summary=f"{count(total, 'fold')}, holding out {sizes} of {count(rows, 'row')} at a time.",
    )


def _fold_axis(total: int) -> Json:
    step = int(charts.round_up(max(total / 6, 1)))
    ticks = list(range(step, total + 1, step))
    return charts.axis("fold", (0.5, total + 0.5), grid=False, ticks=ticks)


def show_running_mean(view: View, experiment: ValidationExperiment, times: Rows) -> None:
    errors, metric = experiment.result.fold_mse[:, experiment.candidate], experiment.metric
    mean = experiment.result.mse[experiment.candidate]
    usual = max(float(mean), float(np.quantile(errors, 0.9)))
    axes = _fold_axis(len(errors)), metric.axis(np.append(errors, mean), usual)
    axes[1]["title"] = metric.name  # The card is too low for the full title.
    at = times, metric(errors[times - 1])
    view.chart(
        "mean",
        "Error of each fold",
        axes,
        marks=[
            marks.dots(*at, color="validation", size=3.6, when=pack(times, "f4"), stays=True),
            marks.trail(0, "step", "mean", stepwise=True),
        ],
        legend=[
            marks.key("one fold", "validation", "circle"),
            marks.key("mean so far", "model"),
        ],
        caption="The line is the square root of the mean MSE." * (metric.name == "RMSE"),
        summary=view.answer(
            f"Over all the folds, the {metric.name} is {metric.text(mean)}.",
            "The folds played so far.",
        ),
    )
