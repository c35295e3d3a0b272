"""A model of one parameter: a line to drag through the data, with its residuals and squares."""

from dataclasses import replace

import numpy as np

from components.framework.markup import Json, el
from components.framework.values import Values
from components.framework.view import View
from components.pages.descent import settings as s
from components.plotting import charts
from components.plotting.scatter import Scatter
from core.descent.one_parameter import farthest_start
from core.descent.problem import Problem
from core.notation import rounded

MOST_SQUARES = 30  # More would hide each other, so only the residuals are drawn.
MOST_STOPS = 150  # A pointer would skip some of more, and they could not be asked for in time.


def start_stops(problem: Problem) -> Json:
    """The round numbers that the slider and a drag choose from, on both sides of the best θ."""
    best = float(problem.minima[0, 0])
    reach = abs(float(farthest_start(problem)[0]) - best)
    step = rounded(charts.round_up(2 * reach / MOST_STOPS), 1)
    low, high = (rounded(step * round((best + way * reach) / step), 14) for way in (-1, 1))
    return {"low": low, "high": high, "step": step}


def start_pointer(problem: Problem, mode: str) -> Json:
    """`mode` is "line" on the data, and "pick" on a plot that has θ along its x axis."""
    sloped = _is_slope(problem)
    return {"mode": mode, "setting": s.START.name, "sloped": sloped, **start_stops(problem)}


def show_model(values: Values, view: View, problem: Problem) -> None:
    """Say what the model is, give its start a slider, and put away the plots' unused controls."""
    sloped = _is_slope(problem)
    label = f"Start {'slope' if sloped else 'height'} θ₀"
    values.adjust(s.START, promoted=True, widget="slider", label=label, **start_stops(problem))
    values.hide(*(each for each in (s.ZOOM, s.SHOW) if values.given(each) is None))
    model = "θ₀·x, a line through (0, 0)" if sloped else "θ₀, whatever x is"
    view.panel("one-line", el("p.hint", f"It predicts ŷ = {model}."))


def _is_slope(problem: Problem) -> bool:
    return problem.data is not None and not problem.data.intercept


def has_squares(problem: Problem) -> bool:
    data = problem.data
    return bool(problem.is_one_line and data and data.factored and data.size <= MOST_SQUARES)


def line_style(problem: Problem) -> Json:
    """The line is bold, to invite a drag. So are its residuals, if they are few."""
    few = problem.data is not None and problem.data.size <= MOST_SQUARES
    return {"width": 3.5, "strokes": {"width": 2, "alpha": 0.8} if few else {}}


def with_room(scatter: Scatter, problem: Problem) -> Scatter:
    """Axes that also hold the usual start's line, the squares and, for a slope, the origin."""
    assert problem.polynomial
    if scatter.by_hand:
        return scatter
    x = np.append(scatter.x_span, [0.0] * _is_slope(problem))
    y = np.append(scatter.y_span, problem.polynomial.at(x) @ problem.start)
    return replace(scatter, x_span=charts.padded(x, 0.1), y_span=charts.padded(y, 0.08))
