"""The batch-size trade-off on the current data."""

from dataclasses import dataclass

import numpy as np

from components.framework.markup import Node, el, figures
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.cost import settings as s
from components.plotting import charts, marks
from core.arrays import Floats
from core.cache import remember
from core.cost.batch_size import MOST_UPDATES, TradeOff, including, moments_of, survey
from core.data.splits import Sample
from core.descent.problem import highest_sloped_degree, polynomial_problem
from core.notation import count, format_number

SIZES_DRAWN = 24


@dataclass(frozen=True, eq=False)
class Batches:
    sample: Sample
    scaling: str
    curve: TradeOff  # at the sizes drawn, which include the chosen and the cheapest
    chosen: int  # its place in the curve
    proven: bool  # whether no size that is not drawn reads fewer rows
    exact: bool  # whether the line can pass through every row

    @property
    def goal(self) -> str:
        if self.exact:
            return "cut the loss to a millionth of the first"
        return "come within 1% of the best loss"


def read_batches(values: Values) -> Batches:
    dataset = data_source.read_dataset(values, data_source.read_source(values, "line"))
    sample = data_source.read_sample(values, dataset)
    rows = len(sample.x)
    # Until it is set, the size follows the other view's b, which links may give for this one.
    usual = values.read(s.BATCH, default=s.SIZE.default)
    values.hide(s.BATCH)
    size = values.read(s.SIZE, high=rows, default=min(usual, rows))
    scaling = values.read(s.SCALING, default=dataset.scaling)
    start = dataset.start_for(sample.names, 1, scaling)
    problem = polynomial_problem(sample, highest_sloped_degree(sample, 1), scaling, 1.0, start)
    data = problem.data
    assert data
    moments = remember(("moments", problem.key), lambda: moments_of(data, problem.start))

    curve, proven = remember(("trade-off", problem.key), lambda: survey(moments, SIZES_DRAWN))
    curve = including(moments, curve, size)
    return Batches(
        sample, scaling, curve, int(curve.sizes.searchsorted(size)), proven, moments.exact
    )


def show_batches(values: Values, view: View) -> None:
    found = read_batches(values)
    curve, here, rows = found.curve, found.chosen, len(found.sample.x)
    across = charts.axis("batch size", (0.9, 1.1 * rows), log=True)

    def plot(name: str, title: str, unit: str, series: Floats, caption: str, absent: str) -> None:
        shown = series[np.isfinite(series) & (series > 0)]
        if not len(shown):
            view.card(name, title, el("p.absent", absent))
            return
        up = charts.axis(unit, (shown.min() / 1.6, shown.max() * 1.6), log=True)
        words = [
            format_number(value, 3) if np.isfinite(value) else "past the limit" for value in series
        ]
        texts = [f"Batch of {b:,}: {word}" for b, word in zip(curve.sizes, words, strict=True)]
        size = int(curve.sizes[here])
        overlay = [
            marks.rule("x", size, "muted"),
            marks.line(curve.sizes, series, "run2", width=3),
            marks.dots(curve.sizes, series, color="run2", size=2.5, hover=texts),
            marks.dots(size, series[here], color="run2", size=6, halo=True, label=words[here]),
        ]
        view.chart(
            name,
            title,
            (across, up),
            marks=overlay,
            caption=caption,
            summary=f"It is {words[0]} for one row a batch, and {words[-1]} for all rows.",
            pointer={"mode": "pick", "setting": s.SIZE.name, "low": 1, "high": rows},
        )

    plot(
        "noise",
        "Gradient noise",
        "typical error",
        curve.noise,
        "A batch's gradient misses the full one by this much, at the optimum. It falls like "
        "1/√b, and to 0 with all rows.",
        "At the optimum, every batch's gradient is 0, so there is no noise.",
    )
    absent = (
        f"Every size needs more than {format_number(MOST_UPDATES)} updates."
        if curve.updates.any()
        else "No size needs an update."
    )
    caption = f"To {found.goal} on average, and stay there."
    plot("updates", "Updates needed", "updates", curve.updates, caption, absent)
    plot("reads", "Rows read", "rows", curve.reads, "Updates × batch size: the work done.", absent)
    view.facts.update(
        updates=curve.updates[here],
        reads=curve.reads[here],
        noise=curve.noise[here],
        rows=rows,
        full_updates=curve.updates[-1],
        full_reads=curve.reads[-1],
    )
    view.panel(
        "findings", *_findings(found), *data_source.data_notes(values, found.sample, plotted=False)
    )


def _findings(found: Batches) -> list[Node]:
    curve, here = found.curve, found.chosen
    size, needed, reads = curve.sizes[here], curve.updates[here], curve.reads
    numbers = [("Noise", format_number(curve.noise[here], 3))]
    if not needed:
        best = "the best" if found.exact else "within 1% of the best"
        outcome = f"The starting line's loss is already {best}."
    elif np.isfinite(needed):
        outcome = f"Batches of {size:,} {found.goal} in {count(int(needed), 'update')}."
        numbers[:0] = [
            ("Rows read", format_number(reads[here])),
            ("Best rate", format_number(curve.rates[here], 11)),
        ]
    else:
        outcome = (
            f"Batches of {size:,} do not {found.goal} in {format_number(MOST_UPDATES)} updates."
        )
    fewest, cheapest = reads.min(), ""
    if 0 < fewest < np.inf:
        scope = "Batches" if found.proven else "Of the sizes tried, batches"
        cheapest = (
            f" {scope} of {curve.sizes[reads.argmin()]:,} read the fewest rows:"
            f" {format_number(fewest)}."
        )
    return [
        el("p", el("strong", outcome), cheapest),
        figures(numbers),
        el(
            "p.hint",
            f"For a line on {found.scaling} {found.sample.names[0]}, each size at its own best "
            "constant rate. The loss is the exact average over all the fresh batches that could "
            "be drawn." + " The best loss is 0 here." * found.exact,
        ),
    ]
