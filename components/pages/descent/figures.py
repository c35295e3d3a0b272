"""The loss as figures: a surface, its contours, or with one parameter a curve."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from components.framework.markup import Json
from components.pages.descent.surface_view import SurfaceView
from components.plotting import charts, marks
from components.plotting.rounding import pack_grid
from core.arrays import Floats
from core.descent.basin import Basin
from core.descent.creases import creases
from core.descent.surface import RINGS, Bowl, Relief
from core.descent.viewpoint import FOCUS
from core.notation import rounded

TICKS = 5
MESH_PARTS = (
    2**14
)  # of the box. The light shows each triangle's slope, so its corners must be fine.
FEW_CREASES = 30  # More would blur the surface, so they are drawn only on the contour.
BAND = 255 // RINGS  # Plotly's colour map has 256 entries. Whole ones make its lines equally thick.

# Each palette runs from the lowest loss to the rim.
SHADES = [f"shade{band}" for band in range(RINGS + 1)]
TONES = [f"tone{band}" for band in range(RINGS + 1)]
LIGHTING = {"ambient": 0.75, "diffuse": 0.33, "specular": 0.14, "roughness": 0.45, "fresnel": 0.1}
UNLIT = {"ambient": 1, "diffuse": 0, "specular": 0, "fresnel": 0}


def _paint(color: str) -> str:
    """A theme colour for Plotly. The browser fills it in, so a new theme needs no request."""
    return f"var(--{color})"


def _mesh_trace(colors: list[str], line: str, **style: Json) -> Json:
    """A colour for each band between contours, with a thin line where two meet."""
    entries = [each for color in colors[:RINGS] for each in (color, color, line)]
    places = [BAND * band + offset for band in range(RINGS) for offset in (0, BAND - 2, BAND - 1)]
    stops = [(place / 255, _paint(color)) for place, color in zip(places, entries, strict=True)]
    stops.append((1, _paint(line)))
    # A mesh3d draws our triangles. A surface trace would refine them twentyfold, at twice the time.
    trace = {"type": "mesh3d", "colorscale": stops, "cmin": 0, "cmax": 1}
    return trace | {"showscale": False, "hoverinfo": "skip", **style}


def _ticks(surface: SurfaceView) -> list[list[float]]:
    """The loss axis has no ticks in the gap between the surface and the floor."""
    window = surface.window
    spans = (*window.ranges, (window.floor - 0.03 * (window.top - window.floor), window.top))
    return [charts.even_ticks(span, TICKS) for span in spans]


def _labels(surface: SurfaceView) -> Json:
    """Plotly's own 3D labels are slanted and run off the card, so the canvas draws them."""
    ticks = _ticks(surface)
    titles = [charts.shortened(title, 28) for title in (*surface.titles, surface.setup.loss_name)]
    texts = [charts.tick_labels(axis) for axis in ticks]
    return {"kind": "axes", "titles": titles, "ticks": ticks, "texts": texts}


def _xyz(vector: Floats) -> Json:
    return dict(zip("xyz", vector.tolist(), strict=True))


def surface_figure(surface: SurfaceView) -> Json:
    """The grid is sent once, as shares of the box. The browser joins it into both traces."""
    mesh = surface.shape.mesh()
    points = surface.in_box(mesh)
    shade = np.minimum(np.nan_to_num(mesh.shade), 0.99) * RINGS * BAND / 255
    terrain = {
        "at": [pack_grid(side.reshape(shade.shape), 1, MESH_PARTS) for side in points.T],
        "shade": pack_grid(shade, 1),
        "columns": shade.shape[1],
    }
    focus = (FOCUS - 0.5) * surface.sides
    bare = dict.fromkeys(("showspikes", "showgrid", "showticklabels", "zeroline"), False)
    # Plotly turns the text of every tick into triangles, even if it is hidden, so there are none.
    scene: Json = {
        f"{name}axis": {"title": {"text": ""}, "range": list(span), "tickvals": [], **bare}
        for name, span in zip("xyz", surface.box, strict=True)
    }
    scene["zaxis"] |= {"showbackground": True, "backgroundcolor": _paint("floor")}
    scene |= {
        "aspectmode": "manual",
        "aspectratio": _xyz(surface.sides),
        "camera": {"eye": _xyz(focus + surface.viewpoint(points)), "center": _xyz(focus)},
        "dragmode": "turntable",
        "hovermode": False,
    }
    light = {"x": -6e4, "y": 1e5, "z": 0}
    traces = [
        _mesh_trace(SHADES, "ridge", lighting=LIGHTING, lightposition=light),
        _mesh_trace(TONES, "ring", lighting=UNLIT),
        *_creases_in_space(surface),
    ]
    layout = {"scene": scene, "margin": dict.fromkeys("lrtb", 0)}
    return {"data": traces, "layout": layout, "terrain": terrain, "marks": [_labels(surface)]}


def contour_frame(titles: list[str], ranges: Sequence[charts.Span], equal: bool) -> Json:
    x, y = (charts.axis(*each, grid=False) for each in zip(titles, ranges, strict=True))
    return charts.figure(x, y, floor="floor", equal=equal)


def contour_figure(surface: SurfaceView, equal: bool) -> Json:
    figure = contour_frame(surface.titles, surface.window.ranges, equal)
    if isinstance(surface.shape, Relief):
        mesh = surface.shape.mesh(81 if surface.setup.problem.data is None else 41)
        return figure | {"marks": [marks.relief(mesh.shade, "ring", TONES)]}
    drawn = [filled_contours(surface.shape.contours(), surface.window.ranges)]
    if isinstance(surface.shape, Basin) and len(ends := creases(surface.shape)):
        x0, y0, x1, y1 = ends.reshape(-1, 4).T
        faint = _crease_opacity(ends)
        drawn.append(marks.segments(x0, y0, x1, y1, "crease", width=1, alpha=faint))
    return figure | {"marks": drawn + _levels(surface, surface.shape)}


def filled_contours(rings: Floats, ranges: ArrayLike) -> Json:
    return marks.rings(rings[::-1], ranges, "ring", width=1, fills=TONES[:RINGS][::-1])


def _joined(lines: Floats) -> Floats:
    """(lines, points, k) as one line, broken by NaNs."""
    return np.pad(lines, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(
        -1, lines.shape[-1]
    )


def _crease_opacity(ends: Floats) -> float:
    """The more creases there are, the fainter each is drawn."""
    return min(0.55, 1.7 / len(ends) ** 0.5)


def _creases_in_space(surface: SurfaceView) -> list[Json]:
    shape = surface.shape
    if not isinstance(shape, Basin) or not 0 < len(ends := creases(shape)) <= FEW_CREASES:
        return []
    places = np.linspace(ends[:, 0], ends[:, 1], 49, axis=1)
    # The lines are lifted a little, so that the surface does not cover them.
    heights = shape.section.loss(places) + 0.022 * (shape.window.top - shape.window.floor)
    x, y, z = _joined(np.dstack([places, np.minimum(heights, shape.window.top)])).T.copy()
    trace = {"type": "scatter3d", "mode": "lines", "x": x, "y": y, "z": z, "hoverinfo": "skip"}
    line = {"color": _paint("crease"), "width": 2}
    return [trace | {"line": line, "opacity": _crease_opacity(ends)}]


def _levels(surface: SurfaceView, shape: Bowl | Basin) -> list[Json]:
    """The loss on every third contour, on the side of the bowl that the usual paths keep off."""
    problem = surface.setup.problem
    if problem.data and len(problem.data.flat_directions):
        return []
    rings = shape.contours()[1::3]
    above = shape.plane.project(problem.start)[1] > shape.plane.origin[1]
    tops = rings[np.arange(len(rings)), (rings[..., 1] * (-1 if above else 1)).argmax(axis=1)]
    levels = shape.level(np.arange(2, RINGS, 3) / RINGS)
    low, high = np.array(shape.window.ranges).T
    shown = ((low <= tops) & (tops <= high)).all(axis=1)
    texts = charts.tick_labels([rounded(level, 3) for level in levels[shown]])
    return [marks.levels(tops[shown, 0], tops[shown, 1], texts)]


def curve_figure(surface: SurfaceView) -> Json:
    window, objective = surface.window, surface.setup.problem.objective
    theta = np.linspace(*window.ranges[0], 241)
    loss = objective.loss(theta[:, None])
    top = loss.max() if surface.setup.problem.data else window.top
    across, up = window.ranges[0], charts.padded([window.floor, top])
    axes = charts.axis(surface.titles[0], across), charts.axis(surface.setup.loss_name, up)
    figure = charts.figure(*axes, top=marks.HEADROOM)
    at = [*map(pack_grid, (theta, loss), np.ptp([across, up], axis=1), strict=True)]
    return figure | {"marks": [marks.line([], [], f"shade{RINGS - 2}", width=3) | {"at": at}]}
