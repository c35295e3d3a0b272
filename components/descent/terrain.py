"""The loss surface, its contours, and the curve that stands in for both with one parameter."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from components import charts, marks
from components.charts import paint
from components.descent import settings as s
from components.descent.race import Race
from components.descent.setup import Setup
from components.descent.tracks import place_columns
from components.values import Values
from components.view import Json, View, pack
from core.arrays import Floats
from core.landscapes import Landscape
from core.loss import SquaredError
from core.notation import rounded, show
from core.plane import Plane
from core.terrain import RINGS, Bowl, Relief, Window, bowl, relief

TICKS = 5
SHADES = [paint(f"shade{band}") for band in range(RINGS + 1)]  # the last lies beyond the rim


def _banded_scale() -> list[tuple[float, str]]:
    """A colour for each band between contours, with a thin line where two meet."""
    stops = []
    for band, shade in enumerate(SHADES[:RINGS]):
        line, end = (band + 0.94) / RINGS, (band + 1) / RINGS
        stops += [(band / RINGS, shade), (line, shade), (line, paint("ring")), (end, paint("ring"))]
    return stops


@dataclass(frozen=True, eq=False)
class Ground:
    """What the surface and the contour share."""

    setup: Setup
    plane: Plane
    shape: Bowl | Relief

    @property
    def window(self) -> Window:
        return self.shape.window

    @property
    def key(self) -> tuple[Any, ...]:
        return (self.setup.problem.key, self.plane.coefficients, self.window.ranges)

    @property
    def box(self) -> tuple[charts.Span, ...]:
        floor, top = self.window.floor, self.window.top
        return (*self.window.ranges, (floor - 0.02 * (top - floor), top + 0.01 * (top - floor)))

    @property
    def titles(self) -> list[str]:
        if self.plane.coefficients:
            return [self.setup.problem.label(index) for index in self.plane.coefficients]
        flat = isinstance(self.shape, Bowl) and len(self.shape.objective.flat_directions)
        return ["start → optimum", "along the flat valley" if flat else "steepest other way"]


def read_ground(values: Values, setup: Setup, plane: Plane, start: Floats) -> Ground:
    objective, zoom = setup.problem.objective, int(values.read(s.ZOOM))
    if isinstance(objective, Landscape):
        return Ground(setup, plane, relief(objective, start, zoom))
    return Ground(setup, plane, bowl(objective, plane, setup.problem.start, start, zoom))


def show_ground(
    values: Values, view: View, ground: Ground, race: Race, start: Floats, arrows: list[Json]
) -> None:
    problem, plane = ground.setup.problem, ground.plane
    minima, starts = problem.minima, np.array([start, *(r.start for r in race.runners)])
    columns = place_columns(plane)

    def overlay(with_height: bool) -> list[Json]:
        def at(theta: Floats) -> list[Floats]:
            height = [problem.objective.loss(theta)] if with_height else []
            return [*plane.project(theta).T, *height]

        height = ["train"] if with_height else []
        trails = [marks.trail(i, *columns, *height, ahead=True) for i in range(len(race.runners))]
        texts = [f"Minimum: {_describe(ground.setup, theta)}" for theta in minima]
        best = marks.dots(*at(minima), color="best", shape="star", size=8, hover=texts)
        first = marks.dots(*at(np.unique(starts, axis=0)), color="ink", hollow=True, size=7)
        return [best, first, *reversed(trails)]

    legend = [marks.key("start", "ink", "circle", hollow=True)]
    if len(minima):
        legend.append(marks.key("optimum" if problem.data else "minimum", "best", "star"))
    outcome = " ".join(f"{r.name}: {r.verdict.headline}" for r in race.runners)
    lowest = " and ".join(_describe(ground.setup, theta) for theta in minima)
    summary = (f"Lowest at {lowest}. " if lowest else "") + outcome
    pointer = {"mode": "place", "setting": s.DRAGGED.name, "axes": len(plane.axes)}
    if problem.dimension == 1:
        tangents = [marks.tangent(i, "theta0", "train", "slope") for i in range(len(race.runners))]
        view.plot(
            "contour",
            "Loss and its tangent: drag the start",
            ("curve", ground.key),
            lambda: _curve(ground),
            marks=tangents + overlay(True),
            legend=legend,
            summary=summary,
            pointer=pointer,
        )
        return

    sliced = problem.dimension > 2
    camera = values.read(s.CAMERA)
    view.plot(
        "surface",
        "Loss surface",
        ground.key,
        lambda: _surface(ground),
        marks=[_labels(ground), *overlay(True)],
        legend=legend,
        summary=summary,
        camera=camera if any(camera[:2]) and camera[:3] != camera[3:] else None,
        caption=_surface_caption(ground.setup),
    )
    equal = values.read(s.EQUAL)
    view.plot(
        "contour",
        "Contour: drag the start",
        (ground.key, equal),
        lambda: _contour(ground, equal),
        marks=overlay(False) + arrows,
        summary=summary,
        pointer=pointer,
        caption="The same plane from above, with the paths projected onto it." if sliced else "",
    )


def _surface_caption(setup: Setup) -> str:
    problem = setup.problem
    if isinstance(problem.objective, Landscape):
        return f"L = {problem.objective.text}"
    if problem.dimension == 2:
        return ""
    return (
        f"A plane through the optimum, in {problem.dimension} dimensions. "
        "Paths are projected, at their true loss."
    )


def _describe(setup: Setup, theta: Floats) -> str:
    numbers = ", ".join(map(show, theta[:4])) + (", …" if len(theta) > 4 else "")
    loss = round(float(setup.problem.objective.loss(theta)), 20)
    return f"θ = ({numbers}), {setup.loss_name} {show(loss)}"


def _labels(ground: Ground) -> Json:
    """Plotly's own 3D labels are slanted, run off the card, and take most of a redraw's time."""
    ticks = [charts.even_ticks(span, TICKS) for span in ground.box]
    titles = [charts.shortened(title, 28) for title in (*ground.titles, ground.setup.loss_name)]
    texts = [[charts.tick_label(tick) for tick in axis] for axis in ticks]
    return {"kind": "axes", "titles": titles, "ticks": ticks, "texts": texts}


def _eye(setup: Setup) -> Json:
    """Look into the bowl from the side opposite the usual start, whatever the sliders say."""
    if setup.dataset is None:
        return {"x": 0.35, "y": -1.3, "z": 1.55}  # a landscape faces the way that its contour does
    side = -1 if setup.dataset.start and setup.dataset.start[0] > 0 else 1
    return {"x": 1.42 * side, "y": 0.28 * side, "z": 1.25}


def _surface(ground: Ground) -> Json:
    # A mesh3d draws our triangles. A surface trace would refine them twentyfold, at twice the time.
    mesh = ground.shape.mesh()
    x, y, z, shade = (
        np.nan_to_num(part).ravel()
        for part in (mesh.places[..., 0], mesh.places[..., 1], mesh.loss, mesh.shade)
    )
    trace = {
        "type": "mesh3d",
        **{name: pack(column) for name, column in zip("xyz", (x, y, z), strict=True)},
        **{
            name: pack(corner, "u2") for name, corner in zip("ijk", mesh.triangles().T, strict=True)
        },
        "intensity": pack(np.minimum(shade, 1.0) * 0.99, "f4"),
        "colorscale": _banded_scale(),
        "cmin": 0,
        "cmax": 1,
        "showscale": False,
        "hoverinfo": "skip",
        "lighting": {"ambient": 0.9, "diffuse": 0.16, "specular": 0, "fresnel": 0},
    }
    scene: Json = {
        f"{name}axis": {
            "title": {"text": ""},
            "range": list(span),
            "tickvals": (ticks := charts.even_ticks(span, TICKS)),
            "ticktext": [""] * len(ticks),
            "showspikes": False,
            "showbackground": False,
            "zeroline": False,
            "gridcolor": paint("line"),
        }
        for name, span in zip("xyz", ground.box, strict=True)
    }
    scene |= {
        "aspectmode": "manual",
        "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.58},
        "camera": {"eye": _eye(ground.setup), "center": {"x": 0, "y": 0, "z": -0.17}},
        "dragmode": "turntable",
        "hovermode": False,
    }
    return {"data": [trace], "layout": {"scene": scene, "margin": dict.fromkeys("lrtb", 0)}}


def _contour(ground: Ground, equal: bool) -> Json:
    x, y = (
        charts.axis(title, span, showgrid=False)
        for title, span in zip(ground.titles, ground.window.ranges, strict=True)
    )
    if equal:
        y |= {"scaleanchor": "x", "constrain": "domain"}
        x |= {"constrain": "domain"}
    if isinstance(ground.shape, Bowl):
        return charts.figure(
            x, y, *_ellipses(ground.shape, ground.setup.problem.start), plot_bgcolor=SHADES[-1]
        )
    mesh = ground.shape.mesh(81)
    trace = {
        "type": "contour",
        "x": mesh.places[0, :, 0].copy(),
        "y": mesh.places[:, 0, 1].copy(),
        "z": mesh.shade.round(4),
        "colorscale": [(0, SHADES[0]), (1, SHADES[-1])],
        "contours": {"start": 1 / RINGS, "end": 1, "size": 1 / RINGS},
        "line": {"color": paint("ring"), "width": 1},
        "connectgaps": False,
        "showscale": False,
    }
    return charts.figure(x, y, trace)


def _ellipses(shape: Bowl, start: Floats) -> list[Json]:
    radii = np.arange(RINGS + 2, 0, -1) / RINGS
    rings = shape.rings(radii, 73)
    traces: list[Json] = [
        {
            "type": "scatter",
            "mode": "lines",
            "x": ring[:, 0].copy(),
            "y": ring[:, 1].copy(),
            "fill": "toself",
            "fillcolor": SHADES[min(round(radius * RINGS) - 1, RINGS)],
            "line": {"color": paint("ring"), "width": 1, "simplify": False},
        }
        for radius, ring in zip(radii, rings, strict=True)
    ]
    if len(shape.objective.flat_directions):
        return traces
    labelled = slice(3, None, 3)
    # The labels go to the side of the bowl that the usual paths keep away from.
    above = shape.plane.project(start)[1] > shape.plane.origin[1]
    tops = rings[labelled, (rings[0, :, 1] * (-1 if above else 1)).argmax()]
    text = [charts.tick_label(rounded(level, 3)) for level in shape.level(radii[labelled])]
    labels = {"type": "scatter", "mode": "text", "x": tops[:, 0].copy(), "y": tops[:, 1].copy()}
    return [*traces, labels | {"text": text, "textfont": {"color": paint("ink")}}]


def _curve(ground: Ground) -> Json:
    window, objective = ground.window, ground.setup.problem.objective
    theta = np.linspace(*window.ranges[0], 241)
    loss = objective.loss(theta[:, None])
    top = loss.max() if isinstance(objective, SquaredError) else window.top
    line = {"color": SHADES[0], "width": 3}
    return charts.figure(
        charts.axis(ground.titles[0], window.ranges[0]),
        charts.axis(ground.setup.loss_name, charts.padded([window.floor, top])),
        {"type": "scatter", "mode": "lines", "x": theta, "y": loss, "line": line},
    )
