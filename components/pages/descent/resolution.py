"""How finely a track's columns must be sent, given the plots in which they are drawn."""

from dataclasses import dataclass

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.pages.descent import settings as s
from components.pages.descent.penalty import PenaltyView
from components.pages.descent.setup import Setup
from components.pages.descent.surface_view import SurfaceView
from components.pages.descent.tracks import Widths, place_columns
from components.plotting.class_scatter import class_scatter_of
from components.plotting.scatter import scatter_of
from core.arrays import Floats
from core.cache import remember
from core.data.splits import thin

SAMPLED = 200  # The size of the predictions is judged from this many rows.


@dataclass(frozen=True, eq=False)
class Resolution:
    surface: SurfaceView
    places: Floats  # the narrowest width of each of the plane's axes
    errors: Json | None  # the axis of the error chart, if that is shown

    def widths(self, columns: dict[str, Floats], theta: Floats) -> Widths:
        """For each column, and perhaps each frame, the change in it that would cross a plot."""
        setup, window = self.surface.setup, self.surface.window
        widths: Widths = {"train": _height(columns["train"], window.floor, window.top)}
        for name in ("train", "test"):
            if self.errors and name in columns:
                widths[name] = np.fmin(widths.get(name, np.inf), _width(self.errors, columns[name]))
        if setup.problem.data:
            rows, reach, span = remember(("reach", setup.problem.key), lambda: _extent(setup))
            # A boundary's place depends on the scores' ratios, however small the scores are.
            size = np.fmin(np.ptp(theta @ rows.T, axis=1), span) if setup.has_classes else span
            widths |= {f"theta{k}": size / (len(reach) * each) for k, each in enumerate(reach)}
        for name, width in zip(place_columns(self.surface.plane), self.places, strict=False):
            widths[name] = np.fmin(widths.get(name, np.inf), width)
        return widths


def _height(loss: Floats, low: float, high: float) -> Floats:
    """A loss far above an axis is out of sight, so it needs no more than its own digits."""
    return np.fmax(high - low, loss - high)


def _width(axis: Json, loss: Floats) -> Floats:
    low, high = axis["span"]
    if "log" in axis:
        return np.fmax(loss, low) * (np.log(high) - np.log(low))
    return _height(loss, low, high)


def _extent(setup: Setup) -> tuple[Floats, Floats, float]:
    """Some rows, the largest that each column gets in the fit's plot, and that plot's height."""
    data, line = setup.problem.data, setup.problem.polynomial
    assert data
    actual = data.rows[:, -1]
    some = data.rows[thin(actual, actual, SAMPLED)]
    reach, span = np.abs(some[:, :-1]).max(axis=0), float(np.ptp(some[:, -1]))
    if setup.dataset and setup.sample:
        scatter = (class_scatter_of if setup.has_classes else scatter_of)(
            setup.dataset, setup.sample
        )
        if line:
            reach = np.abs(line.at(scatter.grid())).max(axis=0)
        elif both := setup.products:
            sides = both.across.at(scatter.grid()), both.up.at(np.linspace(*scatter.y_span))
            reach = np.kron(*(np.abs(side).max(axis=0) for side in sides)) @ np.abs(
                both.to_square
            ).reshape(-1, len(reach))
        if not setup.has_classes:
            span = float(np.ptp(scatter.y_span))
    return some[:, :-1], reach, span


def read_resolution(
    values: Values, surface: SurfaceView, penalty: PenaltyView | None, errors: Json | None
) -> Resolution:
    places = np.ptp(surface.window.ranges, axis=1)
    if penalty and penalty.has_shape:
        places = np.fmin(places, np.ptp(penalty.ranges(int(values.read(s.ZOOM))), axis=1))
    return Resolution(surface, places, errors)
