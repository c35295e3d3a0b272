"""The plot of points of two classes: at 0 and 1 over one feature, or in the plane of two."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from components.framework.markup import Json
from components.framework.view import View
from components.plotting import charts, marks
from components.plotting.scatter import MOST_DRAWN, Scatter, scatter_of, without_far
from core.arrays import Floats
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Classes, Sample, thin
from core.notation import format_number

COLORS, SHAPES = ("class0", "class1"), ("circle", "square")


def class_names(classes: Classes) -> list[str]:
    """A word names its class. A number needs its column's name too, as in "passed = 1"."""
    return [
        charts.shortened(value, 16)
        if isinstance(value, str)
        else f"{charts.shortened(classes.name, 12)} = {format_number(value, 12)}"
        for value in classes.values
    ]


@dataclass(frozen=True, eq=False)
class ClassScatter(Scatter):
    """A class has a colour and a shape, and test points are hollow."""

    classes: Classes | None = None  # of the points that are drawn

    def _groups(self) -> Iterator[tuple[Floats, int, bool]]:
        """The (2, n) points of each class, with that class, and whether they are test points."""
        assert self.classes
        parts = (self.test, self.classes.test, True), (self.train, self.classes.train, False)
        for points, classes, hollow in parts[self.asking :]:
            for k in (0, 1):
                yield np.array(points)[:, classes == k], k, hollow

    def _crowds(self) -> list[Json]:
        found = []
        for points, k, hollow in self._groups():
            style = {"shape": SHAPES[k], "hollow": hollow, "halo": not hollow, "crowd": True}
            dots = self._dots(self._within(points), COLORS[k], self.drawn, **style)
            found.append(dots | {"alpha": 1, "size": dots["size"] + (0.25 if hollow else 0.5)})
        return found

    def marks(self) -> list[Json]:
        found = []
        for (x, y), k, hollow in self._groups():
            shown = (x, y) if self.by_hand else self._beyond((x, y))
            if len(shown[0]):
                style = {"shape": SHAPES[k], "size": 6, "hollow": hollow, "halo": True}
                found.append(marks.dots(*shown, color=COLORS[k], **style))
        return found

    def legend(self) -> list[Json]:
        assert self.classes
        test = [marks.key("test", "muted", "circle", hollow=True)] if len(self.test[0]) else []
        return [
            *map(marks.key, class_names(self.classes), COLORS, SHAPES, strict=True),
            *View(asking=self.asking).answers(*test),
        ]


def class_scatter_of(dataset: Dataset, sample: Sample) -> ClassScatter:
    def build() -> ClassScatter:
        plain, classes = scatter_of(dataset, sample), sample.classes
        assert classes
        tests = thin(sample.x_test, sample.y_test, MOST_DRAWN // 4)
        drawn = replace(classes, train=classes.train[plain.rows], test=classes.test[tests])
        scatter = ClassScatter(**vars(plain), classes=drawn)
        if sample.names[1] != classes.name:
            if scatter.by_hand:
                return scatter
            x, y = (
                charts.padded(without_far(v), 0.05) for v in np.hstack([plain.train, plain.test])
            )
            return replace(scatter, x_span=x, y_span=y)
        names = sample.names[0], f"P({class_names(classes)[1]})"
        return replace(scatter, key=sample.key, names=names, y_span=(-0.08, 1.08))

    return remember(("class scatter", sample.key), build)
