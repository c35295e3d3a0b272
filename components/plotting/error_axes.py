"""How errors are measured and charted, alike on the Overfitting and Validation pages."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components.framework.digits import read_digits
from components.framework.markup import Json
from components.framework.settings import Choice, options
from components.framework.values import Values
from components.plotting import charts, marks
from core.arrays import Floats
from core.notation import format_number

METRIC = Choice(
    "metric",
    "Error",
    "mse",
    options=options(mse="MSE", rmse="RMSE"),
    widget="segments",
)
SCALE = Choice(
    "scale", "Error axis", "linear", options=options(linear="Linear", log="Log"), widget="segments"
)
TOO_LARGE = "too large to compute"


def drawable(errors: ArrayLike) -> Floats:
    """An error that has overflowed is drawn, like any other that is too large, at the edge."""
    return np.minimum(np.asarray(errors, float), 1e300)


def _steady(low: float, high: float) -> Floats:
    """Ends moved out to a coarse grid, so that an axis holds still under small changes."""
    step = 2 ** np.floor(np.log2((high - low) / 5))
    return step * np.array([np.floor(low / step), np.ceil(high / step)])


@dataclass(frozen=True)
class ErrorMetric:
    name: str
    log: bool
    digits: int = 4

    @property
    def title(self) -> str:
        return f"error ({self.name})" if self.name.isupper() else self.name

    def __call__(self, mse: ArrayLike) -> Floats:
        mse = np.asarray(mse, float)
        return np.sqrt(np.maximum(mse, 0)) if self.name == "RMSE" else mse

    def text(self, mse: float) -> str:
        return TOO_LARGE if mse == np.inf else format_number(float(self(mse)), self.digits)

    def axis(self, mse: ArrayLike, usual: float, from_zero: bool = True) -> Json:
        """An axis for these errors. Any far above `usual` are marked at its edge."""
        found = np.asarray(mse, float)
        found, usual = found[np.isfinite(found)], usual or 1.0
        found = found if found.size else np.array([usual])
        top = min(found.max(), (1e3 if self.log else 1.5) * usual) or usual
        if self.log:
            bottom = max(found[found > 0].min(initial=top), 1e-7 * top)
            powers = np.log10(self([bottom, top]) * [1 / 1.2, 1.3])
            low, high = 10 ** _steady(*powers)
            return charts.axis(self.title, (float(low), float(high)), True)
        span = charts.padded(self([0 if from_zero else min(found.min(), top), top]), 0.06)
        low, high = _steady(max(span[0], 0.0), span[1])
        return charts.axis(self.title, (float(low), float(high)))

    def curve(
        self, x: ArrayLike, mse: ArrayLike, role: str, noun: str, dots: bool = True
    ) -> list[Json]:
        """A line for "train", "test" or "validation" error, with a dot on each known error."""
        x, y = np.asarray(x, float), drawable(self(mse))
        found = [marks.line(x, y, role, dash=role == "test")]
        if dots:
            mse = np.asarray(mse, float)
            x, y, mse = (column[~np.isnan(mse)] for column in (x, y, mse))
            texts = [
                f"{noun} {format_number(at)}: {role} {self.name} {self.text(error)}"
                for at, error in zip(x, mse, strict=True)
            ]
            found.append(marks.dots(x, y, color=role, size=3.2, hover=texts))
        return found


def read_metric(values: Values, log: bool = False, metric: str = "mse") -> ErrorMetric:
    scale = values.read(SCALE, default="log" if log else "linear")
    return ErrorMetric(
        values.read(METRIC, default=metric).upper(), scale == "log", read_digits(values)
    )


def above(axis: Json, errors: ArrayLike) -> NDArray[np.bool_]:
    """Which of the errors are too large for this axis."""
    return np.asarray(errors) > float(axis["span"][1])


def beyond(axis: Json, errors: ArrayLike) -> str:
    """The caption for errors that are marked at an edge of this axis, if there are any."""
    under = "log" in axis and (np.asarray(errors) < axis["span"][0]).any()
    sides = (("▲", "above", above(axis, errors).any()), ("▼", "below", under))
    return "".join(f"{sign} marks an error {side} the chart. " for sign, side, on in sides if on)


def degree_axis(lowest: int, highest: int) -> Json:
    step = 1 if highest - lowest <= 14 else 2
    ticks = [degree for degree in range(lowest, highest + 1) if degree % step == 0]
    return charts.axis("polynomial degree", (lowest - 0.5, highest + 0.5), ticks=ticks)
