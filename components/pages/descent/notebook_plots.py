"""The plots of Descent's notebook: the fit, the path and the errors."""

import numpy as np

from components.export import plots
from components.export.snippets import listed
from components.framework.page import Cell, Cells
from components.pages.descent.comparison import Comparison
from components.pages.descent.setup import Setup
from core.descent.landscapes import Landscape
from core.descent.plane import Plane

_ARRAYS = """def loss_at(theta, of=loss):
    with np.errstate(all="ignore"):
        return float(of({array}))


colors = ["#1464d8", "#e88a00", "#c9257a", "#00875f", "#34b0e8", "#7a4a1e"] * len(runs)
trails = [(name, np.array(path.tolist()), c) for (name, _), path, c in zip(runs, paths, colors)]"""

_CURVE = """to_powers = np.array({to_z})  # θ -> the coefficients of 1, z, z², …
z = (grid - {mean!r}) / {sd!r}
for name, path, color in trails:
    p = np.polynomial.polynomial.polyval(z, to_powers @ path[-1])
    plt.plot(grid, {predicted}, color=color, label=name)
finish(*axis_names)"""

_BOUNDARY = """def products(u, v):
    u, v = (u - train.x.mean()) / train.x.std(), (v - train.x2.mean()) / train.x2.std()
    return np.stack([u**i * v**j for i in range({side}) for j in range({side} - i)], axis=-1)


for kind, color, marker in [(0, "#552288", "o"), (1, "#7cae5c", "^")]:
    dots(train.x[train.y == kind], train.x2[train.y == kind], f"y = {{kind}}", color, marker)
u, v = np.meshgrid(np.linspace(*plt.xlim(), 200), np.linspace(*plt.ylim(), 200))
# Each column of X is a mixture of these products. Find the mixtures, to score any point.
mixing = np.linalg.lstsq(products(train.x, train.x2), train.filter(like="phi"), rcond=None)[0]
for name, path, color in trails:
    plt.contour(u, v, products(u, v) @ (mixing @ path[-1]), [0], colors=color)
    plt.plot([], [], color=color, label=name)
finish(*axis_names)"""

_PREDICTED = """for name, path, color in trails:
    p = train.filter(like="phi").to_numpy() @ path[-1]
    dots(train.y, {predicted}, name, color)
ends = train.y.min(), train.y.max()
plt.plot(ends, ends, "--", color=GREY, label="a perfect fit")
finish(target, "prediction")"""

_VALLEY = """grid = np.linspace(*{window[0]}, 300)
plt.plot(grid, [loss_at([theta]) for theta in grid], color=GREY)
plt.axis(plt.axis())  # A run that diverges leaves the picture.
for name, path, color in trails:
    plt.plot(path[:, 0], [loss_at(theta) for theta in path], ".-", color=color, label=name)
    plt.plot(path[-1, 0], loss_at(path[-1]), "o", color=color, markeredgecolor="black")
finish({names[0]!r}, "loss")"""

_CONTOURS = """corner = np.array({corner})  # This θ is drawn at (0, 0).
directions = np.array({axes})
across, up = np.linspace(*{window[0]}, 50), np.linspace(*{window[1]}, 50)
heights = np.array([[loss_at(corner + (a, b) @ directions) for a in across] for b in up])
levels = np.unique(np.quantile(heights[np.isfinite(heights)], np.linspace(0.07, 0.97, 12) ** 2))
plt.contour(across, up, heights, levels, colors="silver", linewidths=0.8, linestyles="solid")
plt.axis(plt.axis())  # A run that diverges leaves the picture.
for k, (name, path, color) in enumerate(trails):
    places = (path - corner) @ directions.T
    plt.plot(*places.T, color=color, label=name, zorder=3 - k / len(trails))
    plt.plot(*places[-1], "o", color=color, markeredgecolor="black", zorder=4)
finish(*{names!r})"""

_LOSSES = """for k, (part, (name, _, color)) in enumerate(zip(parts, trails)):
    style = dict(color=color, zorder=3 - k / len(trails))
    plt.plot(part.{unit}, part.{train}, label=name, **style){test}
{scale}finish({unit!r}, {title!r})"""
_TEST = """
    plt.plot(part.{unit}, part.test_loss, "--", label=f"{{name}}, test rows", **style)"""

_RATES = """for (name, tried), color in zip(table.groupby("run", sort=False), colors):
    # A run that ends above its start is left out, since it would dwarf the others.
    ends = tried.final_loss.where(tried.final_loss <= parts[0].loss[0])
    plt.plot(tried.rate, ends, ".-", color=color, label=name)
plt.xscale("log")
finish("learning rate", "loss at the end")"""


def _fit(setup: Setup) -> Cell:
    columns = setup.problem.polynomial
    predicted = "0.5 + 0.5 * np.tanh(p / 2)" if setup.has_classes else "p"
    noun = "probability that y is 1" if setup.has_classes else "prediction"
    if setup.products:
        about = "Each line is where a run's last θ gives both classes the same probability."
        code = _BOUNDARY.format(side=len(setup.products.across.names))
    elif columns:
        about = f"Each line is the {noun}, with a run's last θ."
        code = plots.POINTS.format(rows="train", test="test") + "\n"
        code += _CURVE.format(
            to_z=listed(columns.to_z),
            mean=float(columns.mean),
            sd=float(columns.sd),
            predicted=predicted,
        )
    else:
        about = f"Each dot is a training row: its y, and the {noun} with a run's last θ."
        code = _PREDICTED.format(predicted=predicted)
    return f"### The fit\n\n{about}", code


def _window(setup: Setup, plane: Plane, comparison: Comparison) -> list[list[float]]:
    """Room for the best θ, and for each step at which a run is no worse than at its start."""
    if isinstance(setup.problem.objective, Landscape):
        return [list(map(float, span)) for span in setup.problem.objective.window]
    runs = (shown.run for shown in comparison.runs)
    places = plane.project(
        np.vstack([plane.anchor, *(run.theta[run.loss <= run.loss[0]] for run in runs)])
    )
    reach = np.abs(places - plane.origin).max(axis=0)
    reach = np.where(reach > 1e-6 * reach.max(), reach, reach.max() or 1)
    low, high = places.min(axis=0) - 0.4 * reach, places.max(axis=0) + 0.4 * reach
    return [[float(f"{end:.7g}") for end in span] for span in zip(low, high, strict=True)]


def _path(setup: Setup, plane: Plane, comparison: Comparison) -> Cell:
    problem = setup.problem
    about = "Each grey line joins values of θ that have the same loss, like the contours of a map."
    if problem.dimension == 1:
        about = "The grey curve is the loss for each θ. The gradient is its slope."
    elif problem.dimension > 2:
        about = (
            f"θ has {problem.dimension} numbers, so this is a flat slice through them, with the "
            "paths' shadows on it. Each grey line joins points of the slice with the same loss."
        )
    names = [*map(problem.label, plane.coefficients)] or ["towards the best θ", "sideways"]
    code = (_VALLEY if problem.dimension == 1 else _CONTOURS).format(
        window=_window(setup, plane, comparison),
        names=names,
        corner=listed(plane.theta_at(np.zeros(len(plane.axes)))),
        axes=listed(plane.axes),
    )
    return f"### The path\n\n{about} A ringed dot marks where a run ends.", code


def _errors(setup: Setup, unit: str, tested: bool) -> Cell:
    criterion = setup.criterion
    scale = "scale_errors(pd.concat(parts).loss)\n"
    code = _LOSSES.format(
        unit=unit,
        train="train_loss" if criterion and criterion.penalty else "loss",
        test=_TEST.format(unit=unit) * tested,
        scale=scale if criterion else "",  # A formula may be negative, so it gets no log axis.
        title=criterion.title if criterion else "loss",
    )
    about = "A rate that is too low makes the loss crawl. One that is too high makes it climb."
    about += " Dashed lines are for the test rows, which descent never sees." * tested
    return f"### The errors\n\n{about}", code


def plot_cells(
    setup: Setup, plane: Plane, comparison: Comparison, array: str, tested: bool, swept: bool
) -> Cells:
    """`array` is the code that makes the library's array from `{}`."""
    cells = [
        ("Give each run a colour, and read its path.", _ARRAYS.format(array=array.format("theta"))),
        *([_fit(setup)] if setup.problem.data else []),
        _path(setup, plane, comparison),
        _errors(setup, comparison.unit, tested),
    ]
    rates = "### Which rate?\n\nEach dot is a whole run. The lowest has the best rate.", _RATES
    return cells + [rates] * swept
