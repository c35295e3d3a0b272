"""The plot of the data itself, on which every page draws its fits."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from components.framework.markup import Json
from components.plotting import charts, marks
from core.arrays import Floats, Rows
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Sample, thin

MOST_DRAWN = 800  # This many training points are drawn at most, and a quarter as many test points.

Points = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Scatter:
    """The points that are drawn, and the axes that hold all of them."""

    key: Hashable
    names: tuple[str, str]
    rows: Rows  # the training rows that are drawn
    train: Points
    test: Points
    total: int
    x_span: charts.Span
    y_span: charts.Span
    by_hand: bool  # drawn points are marks, so that dragging one redraws nothing else
    unused: Points | None = None
    dates: tuple[str, ...] = ()

    def grid(self, points: int = 161) -> Floats:
        """Where curves are evaluated."""
        return np.linspace(*self.x_span, points)

    def frame(self, *traces: Json) -> Json:
        spans = zip(self.names, (self.x_span, self.y_span), strict=True)
        x, y = (charts.column_axis(name, span, self.dates) for name, span in spans)
        return charts.figure(x, y, *traces)

    def figure(self) -> Json:
        if self.by_hand:
            return self.frame()
        own = len(self.train[0])
        return self.frame(
            *([charts.points(*self.unused, "line", crowd=self.drawn)] if self.unused else []),
            charts.points(*self.test, "test", hollow=True, crowd=self.drawn),
            charts.points(*self.train, "train", crowd=own if own <= 40 else self.drawn),
        )

    def marks(self) -> list[Json]:
        if not self.by_hand:
            return []
        return [
            *([marks.dots(*self.unused, color="line", size=6)] if self.unused else []),
            marks.dots(*self.test, color="test", size=6, hollow=True),
            marks.dots(*self.train, color="train", size=6),
        ]

    def legend(self) -> list[Json]:
        test = [marks.key("test", "test", "circle", hollow=True)] if len(self.test[0]) else []
        unused = [marks.key("not used", "line", "circle")] if self.unused else []
        return [marks.key("train", "train", "circle"), *test, *unused]

    @property
    def drawn(self) -> int:
        return sum(len(part[0]) for part in (self.train, self.test, self.unused) if part)

    def thinning(self) -> str:
        if self.drawn >= self.total:
            return ""
        return f"Showing {self.drawn:,} of {self.total:,} points; the numbers use them all. "


def scatter_of(dataset: Dataset, sample: Sample, unused: Points | None = None) -> Scatter:
    def thinned(points: Points, most: int) -> Points:
        rows = thin(*points, most)
        return points[0][rows], points[1][rows]

    def build() -> Scatter:
        rows = thin(sample.x, sample.y, MOST_DRAWN)
        train = sample.x[rows], sample.y[rows]
        test = thinned((sample.x_test, sample.y_test), MOST_DRAWN // 4)
        rest = thinned(unused, MOST_DRAWN // 2) if unused and len(unused[0]) else None
        x, y = np.concatenate([train, test, *([rest] if rest else [])], axis=1)
        total = len(sample.x) + len(sample.x_test) + (len(unused[0]) if unused else 0)
        if dataset.side:
            square = (0.0, dataset.side)
            return Scatter(
                "drawn", sample.names, rows, train, test, total, square, square, True, rest
            )
        spans = charts.padded(x, 0.03), charts.padded(y, 0.12)
        return Scatter(
            sample.key, sample.names, rows, train, test, total, *spans, False, rest, sample.dates
        )

    return remember(("scatter", sample.key), build)
