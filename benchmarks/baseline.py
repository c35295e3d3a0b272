"""The same plots written the usual Dash way: each callback returns whole figures.

It is given every other advantage: this project's core, compression, and playback by
`Plotly.restyle` in the browser with no request for each frame.
"""

import numpy as np
import plotly.graph_objects as go
from dash import Dash, Input, Output, dcc, html
from flask import Flask
from threadpoolctl import threadpool_limits

from core.data.datasets import SYNTHETIC, bundled, synthetic
from core.data.splits import Split, sample_of, thin
from core.descent.method import Method
from core.descent.objective import MSE
from core.descent.problem import polynomial_problem
from core.descent.rates import good_rate
from core.descent.run import follow
from core.polynomial.by_degree import errors_by_degree

threadpool_limits(1)
server = Flask(__name__)
STEPS = 120
LAYOUT = {"margin": {"l": 40, "r": 10, "t": 10, "b": 40}, "showlegend": False, "uirevision": "kept"}


def page(prefix, controls, graphs, height):
    app = Dash(
        __name__, server=server, url_base_pathname=prefix, compress=True, include_assets_files=False
    )
    plots = [dcc.Graph(id=name, style={"width": 505, "height": height}) for name in graphs]
    stage = html.Div(plots, style={"display": "flex", "flexWrap": "wrap", "width": 1020})
    app.layout = html.Div(
        [html.Div(controls, style={"width": 300}), stage], style={"display": "flex"}
    )
    return app


def slider(name, low, high, step, value):
    return dcc.Slider(low, high, step, value=value, id=name, marks=None, updatemode="drag")


def sample_named(name):
    dataset = synthetic(name, 100, 1.0, 0) if name in SYNTHETIC else bundled(name)
    return sample_of(dataset, dataset.x, dataset.y, Split())


def points(sample):
    parts = ((sample.x, sample.y, 800), (sample.x_test, sample.y_test, 200))
    return [
        go.Scatter(x=x[rows], y=y[rows], mode="markers")
        for x, y, most in parts
        for rows in [thin(x, y, most)]
    ]


data = dcc.Dropdown(["line", "wave", "tips", "mpg", "houses-all"], "line", id="data")
descent = page(
    "/",
    [
        data,
        slider("rate", -2, 1, 0.01, 0),
        slider("batch", 1, 80, 1, 8),
        slider("degree", 1, 10, 1, 1),
    ],
    ("surface", "contour", "fit", "curves"),
    290,
)


@descent.callback(
    [Output(name, "figure") for name in ("surface", "contour", "fit", "curves")],
    [Input(name, "value") for name in ("data", "rate", "batch", "degree")],
)
def draw_descent(name, power, batch, degree):
    sample = sample_named(name)
    problem = polynomial_problem(sample, degree, "orthogonal", MSE)
    rate = 10**power * good_rate(problem, Method(0, 1, 1))
    runs = [
        follow(problem.objective, problem.start, Method(rate, STEPS, size))
        for size in (None, batch, 1)
    ]
    best, grid = problem.minima[0], np.linspace(-1.2, 1.2, 40) * np.abs(problem.minima).max()
    theta = np.tile(best, (40, 40, 1))
    theta[..., :2] += np.stack(np.meshgrid(grid, grid), axis=-1)
    surface = {
        "x": best[0] + grid,
        "y": best[1] + grid,
        "z": problem.objective.loss(theta),
        "showscale": False,
    }
    x = np.linspace(sample.x.min(), sample.x.max(), 100)
    paths = [{"x": run.theta[:, 0], "y": run.theta[:, 1], "mode": "lines"} for run in runs]
    figures = [
        [
            *(go.Scatter3d(z=run.loss, **path) for run, path in zip(runs, paths, strict=True)),
            go.Surface(**surface),
        ],
        [*(go.Scatter(**path) for path in paths), go.Contour(**surface)],
        [
            *(go.Scatter(x=x, y=problem.polynomial.at(x) @ run.theta[-1]) for run in runs),
            *points(sample),
        ],
        [go.Scatter(y=loss) for run in runs for loss in (run.loss, problem.test.loss(run.theta))],
    ]
    return [go.Figure(traces, LAYOUT) for traces in figures]


overfitting = page("/overfitting/", [data, slider("degree", 0, 20, 1, 3)], ("fit", "errors"), 620)


@overfitting.callback(
    [Output("fit", "figure"), Output("errors", "figure")],
    [Input("data", "value"), Input("degree", "value")],
)
def draw_overfitting(name, degree):
    sample = sample_named(name)
    errors, x = errors_by_degree(sample), np.linspace(sample.x.min(), sample.x.max(), 400)
    fit = go.Figure([*points(sample), go.Scatter(x=x, y=errors.fits.predict(x)[:, degree])], LAYOUT)
    marker = go.Scatter(x=[degree, degree], y=[0, errors.train[0]], mode="lines")
    return fit, go.Figure([go.Scatter(y=errors.train), go.Scatter(y=errors.test), marker], LAYOUT)
