"""The loss as Plotly figures: a surface, its contours, or with one parameter a curve."""

import numpy as np

from components.framework.markup import Json
from components.framework.view import pack
from components.pages.descent.setup import Setup
from components.pages.descent.surface_view import SurfaceView
from components.plotting import charts
from components.plotting.charts import paint
from core.arrays import Floats
from core.descent.surface import RINGS, Bowl
from core.least_squares import SquaredError
from core.notation import rounded

TICKS = 5

SHADES = [paint(f"shade{band}") for band in range(RINGS + 1)]  # The last is for the outside.


def _banded_scale() -> list[tuple[float, str]]:
    """A colour for each band between contours, with a thin line where two meet."""
    stops = []
    for band, shade in enumerate(SHADES[:RINGS]):
        line, end = (band + 0.94) / RINGS, (band + 1) / RINGS
        stops += [(band / RINGS, shade), (line, shade), (line, paint("ring")), (end, paint("ring"))]
    return stops


def surface_labels(surface: SurfaceView) -> Json:
    """Plotly's own 3D labels are slanted and run off the card, so the canvas draws them."""
    ticks = [charts.even_ticks(span, TICKS) for span in surface.box]
    titles = [charts.shortened(title, 28) for title in (*surface.titles, surface.setup.loss_name)]
    texts = [[charts.tick_label(tick) for tick in axis] for axis in ticks]
    return {"kind": "axes", "titles": titles, "ticks": ticks, "texts": texts}


def _camera_position(setup: Setup) -> Json:
    """Look into the bowl from the side opposite the usual start, whatever the sliders say."""
    if setup.dataset is None:
        return {"x": 0.35, "y": -1.3, "z": 1.55}  # This matches the contour plot's orientation.
    side = -1 if setup.dataset.start and setup.dataset.start[0] > 0 else 1
    return {"x": 1.42 * side, "y": 0.28 * side, "z": 1.25}


def surface_figure(surface: SurfaceView) -> Json:
    # A mesh3d draws our triangles. A surface trace would refine them twentyfold, at twice the time.
    mesh = surface.shape.mesh()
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
        for name, span in zip("xyz", surface.box, strict=True)
    }
    scene |= {
        "aspectmode": "manual",
        "aspectratio": {"x": 1.3, "y": 1.3, "z": 0.58},
        "camera": {"eye": _camera_position(surface.setup), "center": {"x": 0, "y": 0, "z": -0.17}},
        "dragmode": "turntable",
        "hovermode": False,
    }
    return {"data": [trace], "layout": {"scene": scene, "margin": dict.fromkeys("lrtb", 0)}}


def contour_figure(surface: SurfaceView, equal: bool) -> Json:
    x, y = (
        charts.axis(title, span, showgrid=False)
        for title, span in zip(surface.titles, surface.window.ranges, strict=True)
    )
    if equal:
        y |= {"scaleanchor": "x", "constrain": "domain"}
        x |= {"constrain": "domain"}
    if isinstance(surface.shape, Bowl):
        return charts.figure(
            x, y, *_ellipses(surface.shape, surface.setup.problem.start), plot_bgcolor=SHADES[-1]
        )
    mesh = surface.shape.mesh(81)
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


def curve_figure(surface: SurfaceView) -> Json:
    window, objective = surface.window, surface.setup.problem.objective
    theta = np.linspace(*window.ranges[0], 241)
    loss = objective.loss(theta[:, None])
    top = loss.max() if isinstance(objective, SquaredError) else window.top
    line = {"color": SHADES[0], "width": 3}
    return charts.figure(
        charts.axis(surface.titles[0], window.ranges[0]),
        charts.axis(surface.setup.loss_name, charts.padded([window.floor, top])),
        {"type": "scatter", "mode": "lines", "x": theta, "y": loss, "line": line},
    )
