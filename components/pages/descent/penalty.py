"""The penalty on the contour: its circle or diamond, and the optimum's track as λ grows."""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.figures import contour_frame, filled_contours
from components.pages.descent.surface_view import SurfaceView, in_sentence
from components.plotting import charts, marks
from core.arrays import Floats
from core.cache import remember
from core.descent.constraint import (
    OptimumTrack,
    ball,
    frame_around,
    loss_contours,
    optimum_track,
    useful_strengths,
)
from core.descent.objective import DataObjective
from core.descent.section import SAMPLED_ROWS, few_rows
from core.descent.surface import steady
from core.notation import rounded, subscript

SHAPES = {"ridge": "circle", "lasso": "diamond"}


@dataclass(frozen=True, eq=False)
class PenaltyView:
    """A penalised problem, seen on two of its coefficients."""

    surface: SurfaceView
    data: DataObjective
    penalty: str
    track: OptimumTrack
    is_estimate: bool

    @property
    def has_shape(self) -> bool:
        """Whether both axes are penalised, so that the penalty is a circle or a diamond."""
        return bool(self.data.strengths[list(self.surface.plane.coefficients)].all())

    @property
    def title(self) -> str:
        return f"{self.data.criterion.title} contours and the {SHAPES[self.penalty]}"

    def marks(self) -> list[Json]:
        plane, strengths = self.surface.plane, self.track.strengths
        places = plane.project(self.track.theta)
        if not self.is_estimate:
            here = np.searchsorted(strengths, self.data.criterion.strength)
            places = np.insert(places, here, plane.origin, axis=0)
        found = [marks.line(places[:, 0], places[:, 1], "best", dash=True, width=1.8)]
        if strengths[0] == 0 and self.data.criterion.strength:
            found.append(marks.dots(*places[0], color="best", size=3.5, name="λ = 0"))
        return found

    def ranges(self, zoom: int) -> Floats:
        plane, start = self.surface.plane, self.surface.setup.problem.start
        frame = frame_around(plane.project(self.track.theta), plane.origin, plane.project(start))
        return np.array(steady(plane.origin[:, None] + (frame - plane.origin[:, None]) / zoom))

    def figure(self, view: View, ranges: Floats, equal: bool) -> Json:
        plane = self.surface.plane
        contours = loss_contours(self.data, plane, ranges)
        (left, right), (bottom, top) = ranges
        edge = ball(self.penalty, plane.origin)[None]
        drawn = [
            filled_contours(contours.rings, ranges),
            marks.segments([left, 0], [0, bottom], [right, 0], [0, top], "muted", width=1),
            marks.rings(edge, ranges, "penalty", fills=["penalty"], alpha=0.2, width=1),
            view.answer(marks.rings(contours.touching[None], ranges, "crease", width=2)),
            marks.rings(edge, ranges, "penalty", width=2.5),
        ]
        return contour_frame(self.surface.titles, ranges.tolist(), equal) | {"marks": drawn}

    @property
    def explanation(self) -> str:
        """What the picture shows, for the side of the page."""
        plane, shape = self.surface.plane, SHAPES[self.penalty]
        name = in_sentence(self.data.criterion.title)
        zeros = [f"θ{subscript(k)}" for k in plane.coefficients if plane.anchor[k] == 0]
        said = [
            f"The contours show the {name} alone. Every point on the {shape} has the same penalty, "
            "and the star is where it touches the lowest contour that it can reach."
        ]
        if len(zeros) == 2:
            said = [
                f"The contours show the {name} alone. λ is so large that the {shape} has shrunk "
                f"to a point: {' and '.join(zeros)} are exactly 0."
            ]
        elif zeros and self.penalty == "lasso":
            said.append(f"That is a corner, so {zeros[0]} is exactly 0.")
        if others := self.data.dimension - 2:
            held = "The intercept is" if others == 1 and self.data.intercept else "All other θ are"
            said.append(f"{held} held at the best fit for this λ.")
        return " ".join(said)

    @property
    def caption(self) -> str:
        if self.is_estimate:
            return f"Dashed: the star as λ grows, estimated from {SAMPLED_ROWS} rows."
        return "The dashed line shows where the star goes as λ grows."


def read_penalty_view(values: Values, surface: SurfaceView) -> PenaltyView | None:
    """Fit the λ slider to the data. There is a view if both axes are coefficients."""
    data = surface.setup.problem.data
    if not (data and (penalty := data.criterion.penalty)):
        return None
    # θ means the same under either penalty, so a switch between them keeps what refers to it.
    settings = (s.START, s.DRAGGED, s.ACROSS, s.UP, s.PINS)
    kept = {each.name: text for each in settings if (text := values.given(each)) is not None}
    values.adjust(s.PENALTY, brings=dict.fromkeys(SHAPES, kept))
    rows = blake2b(data.rows.tobytes("A")).digest()
    key = (rows, data.dimension, data.intercept, data.criterion.unpenalised, penalty)
    used = remember(
        ("few rows", key), lambda: few_rows(data, data.squares.optimum(surface.setup.problem.start))
    )
    low, high = remember(("strengths", key), lambda: useful_strengths(used))
    usual = s.STRENGTH.default
    ends = np.clip([min(low, usual), max(high, usual)], s.STRENGTH.low, s.STRENGTH.high)
    values.adjust(s.STRENGTH, span=(rounded(ends[0], 1), charts.round_up(ends[1])))
    if len(surface.plane.coefficients) != 2:
        return None
    track = remember(("optimum track", key), lambda: optimum_track(used, (low, high)))
    return PenaltyView(surface, data, penalty, track, used.size < data.size)
