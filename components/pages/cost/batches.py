"""The batch-size trade-off on the current data."""

from dataclasses import dataclass

import numpy as np

from components.framework.digits import read_digits
from components.framework.markup import Node, el, figures
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.inputs.points import show_points
from components.pages.cost import settings as s
from components.plotting import charts, marks
from core.arrays import Floats
from core.cache import remember
from core.cost.batch_size import MOST_UPDATES, TradeOff, including, moments_of, survey
from core.data.datasets import Dataset
from core.data.splits import Sample
from core.descent.objective import MSE
from core.descent.problem import highest_sloped_degree, polynomial_problem
from core.notation import count, format_number, rounded

SIZES_DRAWN = 24
SHORT_RATE = 4  # digits


@dataclass(frozen=True, eq=False)
class Batches:
    dataset: Dataset
    sample: Sample
    scaling: str
    curve: TradeOff  # at the sizes drawn, which include the chosen and the cheapest
    chosen: int  # its place in the curve
    proven: bool  # whether no size that is not drawn reads fewer rows
    exact: bool  # whether the line can pass through every row

    @property
    def goal(self) -> str:
        if self.exact:
            return "cut the loss to a millionth of its first value"
        return "come within 1% of the best loss"


def read_batches(values: Values) -> Batches:
    dataset = data_source.read_dataset(values, data_source.read_source(values, "line"))
    sample = data_source.read_sample(values, dataset)
    data_source.hide_unused_seed(values)
    rows = len(sample.x)
    # Until it is set, the size follows the other view's b, which links may give for this one.
    usual = values.read(s.BATCH, default=s.SIZE.default)
    values.hide(s.BATCH)
    size = values.read(s.SIZE, high=rows, default=min(usual, rows))
    scaling = values.read(s.SCALING, default=dataset.scaling)
    start = dataset.start_for(sample.names, 1, scaling)
    problem = polynomial_problem(sample, highest_sloped_degree(sample, 1), scaling, MSE, start)
    data = problem.data
    assert data
    moments = remember(("moments", problem.key), lambda: moments_of(data.squares, problem.start))

    curve, proven = remember(("trade-off", problem.key), lambda: survey(moments, SIZES_DRAWN))
    curve = including(moments, curve, size)
    return Batches(
        dataset, sample, scaling, curve, int(curve.sizes.searchsorted(size)), proven, moments.exact
    )


def show_batches(values: Values, view: View) -> None:
    found = read_batches(values)
    curve, here, rows = found.curve, found.chosen, len(found.sample.x)
    across = charts.axis("batch size b", (0.9, 1.1 * rows), log=True)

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
            marks.line(curve.sizes, np.where(series > 0, series, np.nan), "run2", width=3),
            marks.dots(curve.sizes, series, color="run2", size=2.5, hover=texts),
            marks.dots(size, series[here], color="run2", size=6, halo=True, label=words[here]),
        ]
        summary = f"It is {words[0]} for one row a batch, and {words[-1]} for all rows."
        if name == "noise":  # The chosen size keeps its dot, so that a class can guess the others.
            overlay[:2] = view.answers(*overlay[:2])
            summary = view.answer(summary, f"It is {words[here]} for this batch size.")
        if name == "reads":
            best = series.argmin()
            overlay.append(
                marks.dots(
                    curve.sizes[best],
                    series[best],
                    color="ink",
                    hollow=True,
                    size=9,
                    name="least work",
                )
            )
            overlay, summary = view.answers(*overlay), view.answer(summary, "The work is hidden.")
        view.chart(
            name,
            title,
            (across, up),
            marks=[marks.rule("x", size, "muted"), *overlay],
            caption=caption,
            summary=summary,
            pointer={"mode": "pick", "setting": s.SIZE.name, "low": 1, "high": rows},
        )

    plot(
        "noise",
        "Gradient noise",
        "typical error",
        curve.noise,
        "How far a batch's gradient is from that of all rows, at the optimum.",
        "At the optimum, every batch's gradient is 0, so there is no noise.",
    )
    absent = (
        f"Every size needs more than {format_number(MOST_UPDATES)} steps."
        if curve.updates.any()
        else "The starting line is already good enough, so no steps are needed."
    )
    caption = f"To {found.goal} on average, and stay there."
    plot("updates", "Steps needed", "steps", curve.updates, caption, absent)
    plot(
        "reads",
        "Total work",
        "rows read",
        curve.reads,
        "Rows read = steps × batch size.",
        absent,
    )
    view.facts.update(
        updates=curve.updates[here],
        reads=curve.reads[here],
        noise=curve.noise[here],
        rows=rows,
        full_updates=curve.updates[-1],
        full_reads=curve.reads[-1],
    )
    view.intro(
        el("strong", "A small batch makes each step cheap, but noisy."),
        view.answer(
            " Drag “Batch size b” and watch the total work.",
            " Which batch size needs the least work?",
        ),
    )
    if data_source.drawing(values):
        show_points(values, view, found.dataset, found.sample)
    view.panel(
        "findings", *_findings(values, view, found), *data_source.data_notes(values, found.sample)
    )


def _findings(values: Values, view: View, found: Batches) -> list[Node]:
    curve, here = found.curve, found.chosen
    needed, reads = curve.updates[here], curve.reads
    batches = f"Batches of {count(int(curve.sizes[here]), 'row')}"
    numbers = [("Gradient noise", format_number(curve.noise[here], 3))]
    if not needed:
        best = "the best" if found.exact else "within 1% of the best"
        outcome = f"The starting line's loss is already {best}."
    elif np.isfinite(needed):
        outcome = f"{batches} need {count(int(needed), 'step')} to {found.goal}."
        numbers[:0] = [
            ("Rows read", view.answer(format_number(reads[here]), "?")),
            ("Best learning rate", view.answer(_rate_text(values, curve.rates[here]), "?")),
        ]
    else:
        outcome = f"{batches} do not {found.goal} in {format_number(MOST_UPDATES)} steps."
    fewest, cheapest = reads.min(), None
    if 0 < fewest < np.inf:
        scope = "The work" if found.proven else "Of the sizes tried, the work"
        cheapest = el(
            "p",
            f"{scope} is least with batches of {count(int(curve.sizes[reads.argmin()]), 'row')}:"
            f" {format_number(fewest)} rows read in total.",
        )
    return [
        el("p", el("strong", outcome)),
        view.answer(cheapest),
        figures(numbers),
        el(
            "p.hint",
            f"The model is a straight line on {found.scaling} {found.sample.names[0]}. Each batch "
            "size uses its own best constant learning rate. The loss is the exact average over "
            "all possible random batches." + " The best loss is 0 here." * found.exact,
        ),
    ]


def _rate_text(values: Values, rate: float) -> str:
    """A rate near the stable limit can need many digits to work, so a rounded one says so."""
    if rounded(rate, SHORT_RATE) == rate or read_digits(values) > SHORT_RATE:
        return format_number(rate, 11)
    return f"about {format_number(rate, SHORT_RATE)}"
