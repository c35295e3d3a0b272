"""The batch-size trade-off on the current data."""

import numpy as np

from components import charts, choose, marks
from components.cost import settings as s
from components.markup import el, figures
from components.values import Values
from components.view import View
from core.arrays import Floats, spaced
from core.cache import remember
from core.notation import count, show
from core.problem import highest_sloped_degree, polynomial_problem
from core.samples import Sample
from core.tradeoff import DOUBLINGS, TradeOff, moments_of, trade_off


def read_trade_off(values: Values) -> tuple[Sample, TradeOff, TradeOff]:
    """The trade-off over many batch sizes, and at the chosen one."""
    dataset = choose.read_dataset(values, choose.read_source(values, "line"))
    sample = choose.read_sample(values, dataset)
    rows = len(sample.x)
    size = values.read(s.BATCH, high=rows, default=min(8, rows))
    scaling = values.read(s.SCALING, default=dataset.scaling)
    start = dataset.start_for(sample.names, 1, scaling)
    problem = polynomial_problem(sample, highest_sloped_degree(sample, 1), scaling, 1.0, start)
    data = problem.data
    assert data
    moments = remember(("moments", problem.key), lambda: moments_of(data, problem.start))
    sizes = spaced(1, rows, 24, log=True)
    curve = remember(("trade-off", problem.key), lambda: trade_off(moments, sizes))
    return sample, curve, trade_off(moments, np.array([size]))


def show_batches(values: Values, view: View) -> None:
    sample, curve, here = read_trade_off(values)
    size, rows, needed = int(here.sizes[0]), len(sample.x), here.updates[0]
    across = charts.axis("batch size", (0.9, 1.1 * rows), log=True)

    def plot(name: str, title: str, unit: str, series: Floats, chosen: float, caption: str) -> None:
        shown = series[np.isfinite(series) & (series > 0)]
        up = charts.axis(
            unit, (shown.min() / 1.6, shown.max() * 1.6) if len(shown) else (0.1, 10), log=True
        )
        texts = [
            f"Batch of {b:,}: {show(value, 3)}"
            for b, value in zip(curve.sizes, series, strict=True)
        ]
        overlay = [
            marks.rule("x", size, "muted"),
            marks.line(curve.sizes, series, "run2", width=3),
            marks.dots(curve.sizes, series, color="run2", size=2.5, hover=texts),
            marks.dots(size, chosen, color="run2", size=6, halo=True, label=show(chosen, 3)),
        ]
        view.chart(
            name,
            title,
            (across, up),
            marks=overlay,
            caption=caption,
            summary=f"It is {show(series[0], 3)} for one row a batch, and "
            f"{show(series[-1], 3)} for all rows.",
            pointer={"mode": "pick", "setting": s.BATCH.name, "low": 1, "high": rows},
        )

    noise = (
        "A batch's gradient misses the full one by this much, at the optimum. It falls like "
        "1/√b, and to 0 with all rows."
    )
    plot("noise", "Gradient noise", "typical error", curve.noise, here.noise[0], noise)
    plot(
        "updates",
        "Updates needed",
        "updates",
        curve.updates,
        needed,
        "To come within 1% of the best loss.",
    )
    reads = curve.updates * curve.sizes
    plot("reads", "Rows read", "rows", reads, needed * size, "Updates × batch size: the work done.")
    fewest = int(reads.argmin())
    if np.isfinite(needed):
        outcome = (
            f"Batches of {size:,} come within 1% of the best loss in "
            f"{count(int(needed), 'update')}."
        )
    else:
        outcome = (
            f"Batches of {size:,} do not come within 1% of the best loss in {2**DOUBLINGS:,} "
            "updates."
        )
    view.facts.update(
        updates=needed,
        reads=needed * size,
        noise=here.noise[0],
        rows=rows,
        full_reads=reads[-1],
    )
    view.panel(
        "findings",
        el(
            "p",
            el("strong", outcome),
            f" Of the sizes drawn, {curve.sizes[fewest]:,} reads the fewest rows: "
            f"{show(reads[fewest])}.",
        ),
        figures(
            [
                ("Rows read", show(needed * size)),
                ("Best rate", show(here.rates[0], 2)),
                ("Noise", show(here.noise[0], 3)),
            ]
        ),
        el(
            "p.hint",
            f"For a line on {values.controls[s.SCALING.name]['value']} {sample.names[0]}, each "
            "size at its own best constant rate. The loss is the exact average over all the "
            "fresh batches that could be drawn.",
        ),
        *choose.data_notes(values, sample),
    )
