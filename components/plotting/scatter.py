"""The plot of the data itself, on which every page draws its fits."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from components.framework.markup import Json
from components.framework.view import View
from components.plotting import charts, marks
from components.plotting.rounding import pack_rounded
from core.arrays import Floats, Rows
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Sample, thin
from core.notation import count, format_number

MOST_DRAWN = 800  # This many training points are drawn at most, and a quarter as many test points.
# A value is far if it lies this many times the range of the middle 80% beyond that range.
FAR = 10
# Each entry gives a number of points, and the radius and opacity of up to that many.
CROWDS = ((12, 6, 1), (40, 4, 0.95), (150, 3.5, 0.8), (600, 2.75, 0.65), (np.inf, 2, 0.5))

Points = tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class Scatter:
    """The points that are drawn, and the axes that hold all but the far ones."""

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
    asking: bool = False  # The points that the fit has not seen are then left out.
    alone: str = ""  # "train" or "test", if only those points are drawn

    def shown_in(self, view: View) -> Self:
        """While the answers are hidden, only the training points show, on the same axes."""
        return replace(self, asking=True) if view.asking else self

    def only(self, role: str, total: int) -> Self:
        """The same axes with only the "train" or "test" points, of which there are `total`."""
        return replace(self, key=(self.key, role), alone=role, total=total)

    def grid(self, points: int = 161) -> Floats:
        """Where curves are evaluated."""
        return np.linspace(*self.x_span, points)

    def curve(self, x: Floats, y: Floats, color: str, **style: Any) -> Json:
        """A `marks.line` on these axes, sent with only the digits that they can show."""
        return marks.line([], [], color, **style) | {"at": self._packed(x, y)}

    def curves(self, x: Floats, ys: Floats, color: str, **style: Any) -> Json:
        """The same for `marks.lines`."""
        heights = np.clip(ys, -1e38, 1e38).ravel()
        across, up = self._widths(heights)
        [at], [packed] = pack_rounded([x], across), pack_rounded([heights], up)
        return marks.lines([], [], color, **style) | {"x": at, "ys": packed}

    def _packed(self, x: Floats, y: Floats) -> list[Json]:
        return pack_rounded([x, y], np.broadcast_arrays(*self._widths(y)))

    def _widths(self, y: Floats) -> tuple[float, Floats]:
        # A height far outside the axes sets only the steepness with which the curve leaves them.
        height = np.fmax(np.ptp(self.y_span), np.abs(y - y.clip(*self.y_span)))
        # Neighbouring points are a few pixels apart, so a smooth curve needs finer parts.
        return np.ptp(self.x_span) / 4, height / 4

    def frame(self) -> Json:
        spans = zip(self.names, (self.x_span, self.y_span), strict=True)
        return charts.figure(*(charts.column_axis(name, span, self.dates) for name, span in spans))

    def figure(self) -> Json:
        """The axes, and the points that `marks` leaves out."""
        return self.frame() | {"marks": [] if self.by_hand else self._crowds()}

    def _crowds(self) -> list[Json]:
        return [
            self._dots(self._within(points), color, self._crowd(color), hollow=color == "test")
            | {"crowd": True}
            for points, color in self._shown()
            if len(points[0])
        ]

    def _dots(self, points: Points | Floats, color: str, among: int, **style: Any) -> Json:
        """Data points, smaller and fainter the more of them the plot holds."""
        size, alpha = next((size, alpha) for most, size, alpha in CROWDS if among <= most)
        dots = marks.dots([], [], color=color, size=size, alpha=alpha, **style)
        return dots | {"at": self._packed(*points)}

    def _crowd(self, color: str) -> int:
        """A few training points stay large among many others."""
        own = len(self.train[0])
        return own if color == "train" and own <= 40 else self.drawn

    def small_dots(self) -> list[Json]:
        """All the points, for a tile of a grid."""
        found = []
        for points, color in self._shown():
            if len(points[0]):
                dots = self._dots(points, color, self._crowd(color), hollow=color == "test")
                # A few training points would be lost among the others at full strength.
                faint = 0.6 if self._crowd(color) > self._crowd("train") else 1
                found.append(dots | {"size": dots["size"] / 1.5, "alpha": faint * dots["alpha"]})
        return found

    def marks(self) -> list[Json]:
        """The points that `figure` does not show: those drawn by hand, or those beyond the axes."""
        found = []
        for points, color in self._shown():
            if self.by_hand or self._beyond(points).size:
                x, y = points if self.by_hand else self._beyond(points)
                found.append(marks.dots(x, y, color=color, size=6, hollow=color == "test"))
        return found

    def _shown(self) -> list[tuple[Points, str]]:
        """Each kind of point that is shown, with its colour."""
        alone = "train" if self.asking else self.alone
        kinds = (self.unused, "line"), (self.test, "test"), (self.train, "train")
        return [(points, color) for points, color in kinds if points and alone in ("", color)]

    def _is_beyond(self, points: Points | Floats) -> NDArray[np.bool_]:
        x, y = points
        return np.asarray((x != x.clip(*self.x_span)) | (y != y.clip(*self.y_span)))

    def _beyond(self, points: Points | Floats) -> Floats:
        """(2, n): those of the points that lie outside the axes."""
        return np.array(points)[:, self._is_beyond(points)]

    def _within(self, points: Points | Floats) -> Floats:
        return np.array(points)[:, ~self._is_beyond(points)]

    def legend(self) -> list[Json]:
        test = [marks.key("test", "test", "circle", hollow=True)] if len(self.test[0]) else []
        unused = [marks.key("not used", "line", "circle")] if self.unused else []
        train = [marks.key("train", "train", "circle")]
        if self.alone:
            return train if self.alone == "train" or self.asking else test
        return [*train, *View(asking=self.asking).answers(*test, *unused)]

    @property
    def drawn(self) -> int:
        if self.alone:
            return len(getattr(self, self.alone)[0])
        return sum(len(part[0]) for part in (self.train, self.test, self.unused) if part)

    def thinning(self) -> str:
        """The caption that says which points are not drawn in their places."""
        text = ""
        if self.drawn < self.total:
            text = f"Showing {self.drawn:,} of {self.total:,} points; the numbers use them all. "
        x, y = np.hstack([self._beyond(points) for points, _ in self._shown()])
        if len(x) == 1:
            place = f"({format_number(x[0])}, {format_number(y[0])})"
            return f"{text}The triangle at the edge marks a point far outside, at {place}. "
        if len(x):
            return f"{text}Triangles at the edge mark {count(len(x), 'point')} far outside. "
        return text


def without_far(values: Floats) -> Floats:
    """The values that an axis should hold. Far ones are left out if they would flatten the rest."""
    low, high = np.quantile(values, 0.1, method="higher"), np.quantile(values, 0.9, method="lower")
    reach = FAR * (high - low)
    near = values[(low - reach <= values) & (values <= high + reach)]
    return near if reach > 0 and FAR * np.ptp(near) < np.ptp(values) else values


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
        spans = charts.padded(without_far(x), 0.03), charts.padded(without_far(y), 0.12)
        return Scatter(
            sample.key, sample.names, rows, train, test, total, *spans, False, rest, sample.dates
        )

    return remember(("scatter", sample.key), build)
