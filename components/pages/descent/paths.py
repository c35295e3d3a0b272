"""The cards that show the runs on the loss: their paths, starts and minima."""

import numpy as np

from components.framework.markup import Json, el
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.pages.descent.comparison import Comparison
from components.pages.descent.figures import (
    contour_figure,
    curve_figure,
    surface_figure,
)
from components.pages.descent.one_line import start_pointer
from components.pages.descent.penalty import PenaltyView
from components.pages.descent.setup import Setup
from components.pages.descent.surface_view import SurfaceView, in_sentence
from components.pages.descent.tracks import place_columns, run_trail
from components.plotting import marks
from core.arrays import Floats
from core.cache import remember
from core.descent.creases import MOST_CREASES
from core.descent.landscapes import Landscape
from core.descent.section import MOST_ROWS, is_estimated
from core.descent.surface import Bowl
from core.notation import format_number


def show_paths(
    values: Values,
    view: View,
    surface: SurfaceView,
    comparison: Comparison,
    start: Floats,
    arrows: list[Json],
    penalty: PenaltyView | None,
) -> None:
    problem, plane = surface.setup.problem, surface.plane
    minima, starts = problem.minima, np.array([start, *(r.start for r in comparison.runs)])
    columns = place_columns(plane)

    def overlay(with_height: bool) -> list[Json]:
        def at(theta: Floats) -> list[Floats]:
            height = [problem.objective.loss(theta)] if with_height else []
            return [*plane.project(theta).T, *height]

        height = ["train"] if with_height else []
        trails = [
            run_trail(view, index, shown, *columns, *height, beads=True, halo=True)
            for index, shown in enumerate(comparison.runs)
        ]
        texts = [f"Minimum: {_describe(surface.setup, theta)}" for theta in minima]
        best = marks.dots(*at(minima), color="best", shape="star", size=10, hover=texts)
        places = at(np.array(sorted(set(map(tuple, starts)))))
        first = marks.dots(*places, color="ink", hollow=True, halo=True, size=7, name="start")
        if with_height:  # The contour has less room, and needs it for the step's arrow.
            best["name"] = "best fit" if problem.data else "minimum"
        return [view.answer(best), first, *reversed(trails)]

    outcome = " ".join(f"{r.name}: {r.words[0]}" for r in comparison.runs)
    lowest = " and ".join(_describe(surface.setup, theta) for theta in minima)
    summary = (f"Lowest at {lowest}. " if lowest else "") + outcome
    summary = view.answer(summary, "Each run's path so far.")
    pointer = {"mode": "place", "setting": s.DRAGGED.name, "axes": len(plane.axes)}
    if problem.dimension == 1:
        tangents = [
            marks.tangent(i, "theta0", "train", "slope") for i in range(len(comparison.runs))
        ]
        tangents.append(marks.figures(0, "θ₀ = {theta0}, slope of the tangent = {slope}"))
        view.plot(
            "contour",
            "Loss and its slope: drag the start",
            ("curve", surface.key),
            lambda: curve_figure(surface),
            marks=tangents + overlay(True),
            summary=summary,
            pointer=start_pointer(problem, "pick") if problem.is_one_line else pointer,
        )
        return

    plain = not problem.data or problem.data.quadratic is problem.data.squares
    camera = values.read(s.CAMERA)
    view.plot(
        "surface",
        "Loss surface" if plain else f"Loss surface: {in_sentence(surface.setup.loss_name)}",
        surface.key,
        lambda: remember(("surface figure", surface.key), lambda: surface_figure(surface)),
        slow=view.flat or not isinstance(surface.shape, Bowl),
        marks=overlay(True),
        summary=summary,
        camera=camera if any(camera[:2]) and camera[:3] != camera[3:] else None,
        **view.captions(_surface_caption(surface, True), _surface_caption(surface, False)),
    )
    track = view.answers(*penalty.marks()) if penalty else []
    estimate = _estimate(surface)
    if penalty and penalty.has_shape:
        equal, ranges = values.read(s.EQUAL, default=True), penalty.ranges(int(values.read(s.ZOOM)))
        view.plot(
            "contour",
            penalty.title,
            ("penalty", surface.key, ranges.tolist(), equal),
            lambda: penalty.figure(view, ranges, equal),
            marks=track + overlay(False) + arrows,
            summary=view.answer(f"{penalty.explanation} {summary}", summary),
            pointer=pointer,
            **view.captions(f"{estimate} {penalty.caption}".strip(), estimate),
        )
        view.panel("penalty", view.answer(el("p.hint", penalty.explanation)))
        return
    equal = values.read(s.EQUAL, default=surface.suits_equal_axes)
    slanted = "" if equal else "The axes have different scales, so right angles look slanted."
    caption = f"{estimate} {penalty.caption if penalty else slanted}".strip()
    view.plot(
        "contour",
        "Contour: drag the start",
        (surface.key, equal),
        lambda: contour_figure(surface, equal),
        marks=track + overlay(False) + arrows,
        summary=summary,
        pointer=pointer,
        **view.captions(caption, estimate if penalty else caption),
    )


def _estimate(surface: SurfaceView) -> str:
    data = surface.setup.problem.data
    if not (data and is_estimated(data)):
        return ""
    return f"The picture is estimated from {MOST_ROWS:,} of {data.size:,} rows."


def _surface_caption(surface: SurfaceView, answered: bool) -> str:
    setup, problem = surface.setup, surface.setup.problem
    if isinstance(problem.objective, Landscape):
        return f"Loss = {problem.objective.text}"
    sentences = []
    if problem.dimension > 2:
        sentences.append(
            f"A slice through {problem.dimension} dimensions, with paths at their true loss."
        )
    data = problem.objective
    if answered and not data.has_minimum:
        sentences.append("There is no bottom: the loss keeps falling as the weights grow.")
    if data.criterion.has_corner:
        many = ": too many to draw" * (data.size > MOST_CREASES)
        sentences.append(f"There is a crease wherever the fit passes through a data point{many}.")
    sentences.append(_estimate(surface))
    if isinstance(surface.shape, Bowl) and surface.shape.is_round and setup.scaling != "raw":
        sentences.append(
            f"The bowl is round because {setup.scaling} features make both axes equally steep."
        )
    return " ".join(sentences).strip()


def _describe(setup: Setup, theta: Floats) -> str:
    numbers = ", ".join(format_number(value).replace(",", "") for value in theta[:4]) + (
        ", …" if len(theta) > 4 else ""
    )
    loss = round(float(setup.problem.objective.loss(theta)), 20)
    return f"θ = ({numbers}), {setup.loss_name} {format_number(loss)}"
