"""The runs as a script in numpy or PyTorch that makes the same updates."""

from textwrap import indent

import numpy as np
import pandas as pd

from components.export import snippets
from components.framework.page import Cells, Folded, Script
from components.framework.values import Values
from components.pages.descent.class_scores import read_chart
from components.pages.descent.coefficients import shows_coefficients
from components.pages.descent.comparison import Comparison, read_experiment
from components.pages.descent.early_stopping import lowest_test_error
from components.pages.descent.export_table import best_coefficients, coefficient_names, rate_figures
from components.pages.descent.loss_code import loss_code
from components.pages.descent.measures import measures_code
from components.pages.descent.notebook_exercise import exercise_cells
from components.pages.descent.notebook_plots import plot_cells
from components.pages.descent.optimizer_code import TORCH_ADAPTER, definition
from components.pages.descent.rate_sweep import sweeps_of
from components.pages.descent.setup import Setup
from core.descent.formula import as_python
from core.descent.landscapes import Landscape
from core.descent.method import is_noisy
from core.descent.objective import Criterion
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem

_BATCHES = '''def batches(size, sampling, seed):
    """The rows of each update in turn."""
    random, n = np.random.default_rng(seed), len(y)
    while True:
        if size is None:
            yield np.arange(n)
        elif sampling == "fresh":
            yield random.choice(n, size, replace=False)
        else:
            yield from np.split(random.permutation(n), range(size, n, size))'''

_NO_BATCHES = """def batches(*_):
    while True:
        yield None  # there is no data to sample"""

_RATE = '''def rate_at(t, rate, schedule="constant", period=1):
    """The learning rate after t updates."""
    factors = {"constant": 1, "step": 0.5 ** (t // period), "inverse": 1 / (1 + t / period)}
    return rate * factors[schedule]'''

_LOOPS = {
    "numpy": """\
def descend(optimizer, start, rate, steps, state=(), batch=(None, None, 0), schedule=(){gain}):
    theta = np.array(start)
    path, state = [theta], {{name: np.zeros_like(theta) for name in state}}
    for t, rows in zip(range(steps), batches(*batch)):  # sample a batch
        g = gradient(theta, rows)  # compute the gradient
        direction, state = optimizer(g, t + 1, **state)
        theta = theta - rate_at(t, rate, *schedule) * direction  # update{shrink}
        path.append(theta)
    return np.array(path)""",
    "PyTorch": """\
def descend(optimizer, start, rate, steps, batch=(None, None, 0), schedule=(){gain}):
    theta = torch.tensor(start, dtype=torch.float64, requires_grad=True)
    optimizer, path = optimizer(theta, rate), [theta.detach().clone()]
    for t, rows in zip(range(steps), batches(*batch)):  # sample a batch
        optimizer.zero_grad()
        loss(theta, rows).backward()  # compute the loss and its gradient
        optimizer.param_groups[0]["lr"] = rate_at(t, rate, *schedule)
        optimizer.step()  # update{shrink}
        path.append(theta.detach().clone())
    return torch.stack(path)""",
}

# A gain is the factor by which the optimiser multiplies a steady gradient.
_SHRINKS = {
    "numpy": """
        stride = rate_at(t, rate, *schedule) * (gain(t + 1, **state) if gain else 1)
        theta = shrink(theta, stride)  # pull each coefficient towards zero""",
    "PyTorch": """
        stride = rate_at(t, rate, *schedule) * (gain(t + 1, **optimizer.kept) if gain else 1)
        theta.data = torch.tensor(shrink(theta.detach().numpy(), stride))  # pull towards zero""",
}

_STEPS = """{measures}


parts = []
for (name, run), path in zip(runs, paths):
    part = pd.DataFrame({{"run": name, "step": range(len(path))}})
    part = part.join(pd.DataFrame(map(measures, path))){epoch}
    parts.append(part.join(pd.DataFrame(path.tolist()).add_prefix("theta")))
table, figures = pd.concat(parts), {{}}
print(pd.concat(part.tail(1) for part in parts).to_string(index=False))"""

_BEST = """best = {array}
figures |= {{f"best_{{name}}": value for name, value in measures(best).items()}}"""

_LOWEST = """marked = parts[{run}].iloc[{step}]
figures["lowest_test_run"], figures["lowest_test_step"] = marked.run, marked.step
figures["lowest_test_loss"] = marked.test_loss"""

_EPOCH = """
    drawn = batches(*run.get("batch", (None, None, 0)))
    part["epoch"] = np.cumsum([0, *(len(next(drawn)) for _ in path[1:])]) / len(y)"""

_SWEEP = """found = []
for (name, run), (steps, ratio) in zip(runs, {sweeps}):
    for rate in np.geomspace({low!r}, {high!r}, {count}):
        with np.errstate(all="ignore"):  # Too high a rate overflows.
            end = float(loss(descend(**run | dict(rate=rate * ratio, steps=steps))[-1]))
        found.append((name, rate, rate * ratio, steps, np.inf if np.isnan(end) else end))
table = pd.DataFrame(found, columns=["run", "rate", "run_rate", "steps", "final_loss"])"""

_COEFFICIENTS = """to_units = np.array({matrix})
best_fit = {best}
ends = [*best_fit.values(), *(to_units @ path[-1].tolist() for path in paths)]
names = [*best_fit, *(name for name, _ in runs)]
coefficients = pd.DataFrame(ends, columns={names}).assign(coefficients_of=names)
print(coefficients.set_index("coefficients_of").T)
table = pd.concat([table, coefficients])"""


def _figure_cells(setup: Setup, comparison: Comparison, array: str) -> Cells:
    problem, cells = setup.problem, []
    if problem.data and len(problem.minima):
        code = _BEST.format(array=array.format(snippets.listed(problem.minima[0])))
        cells.append(("The same numbers for the best θ, which the app has solved for.", code))
    if stop := lowest_test_error(problem, comparison):
        code = _LOWEST.format(run=comparison.runs.index(stop[0]), step=stop[1].step)
        cells.append(("The run and step where the app marks the lowest test error.", code))
    return [*cells, ("Print them.", snippets.PRINT_FIGURES)] if cells else []


def _coefficients_cell(problem: Problem) -> tuple[str, str]:
    units = problem.units
    assert units
    code = _COEFFICIENTS.format(
        matrix=units.matrix.tolist(),
        best=best_coefficients(problem),
        names=coefficient_names(units),
    )
    return "Where each run ends, in the data's own units, beside any best fit.", code


def _sweep_cell(problem: Problem, comparison: Comparison) -> tuple[str, str]:
    rates, sweeps = sweeps_of(problem, comparison)
    code = _SWEEP.format(
        sweeps=[(each.steps, each.ratio) for each in sweeps],
        low=comparison.span[0],
        high=comparison.span[1],
        count=len(rates),
    )
    about = (
        "Which rate? Make each run that is not pinned again at every rate. Each has its number of "
        "steps, and the ratio of its own rate to the slider's."
    )
    figures = f"figures = {rate_figures(comparison)!r}  # as marked in the app"
    return about, "\n".join([code, snippets.PRINT_TABLE, figures, snippets.PRINT_FIGURES])


def _landscape(landscape: Landscape, torch: bool) -> tuple[str, str]:
    """Code for the loss, and for numpy's gradient."""
    loss = as_python(landscape.tree, "torch" if torch else "np")
    slopes = ", ".join(as_python(slope, "np") for slope in landscape.slopes)
    return (
        f"def loss(theta, rows=None):\n    return {loss}\n\n\n{_NO_BATCHES}",
        "" if torch else f"def gradient(theta, rows=None):\n    return np.array([{slopes}])",
    )


def _data(setup: Setup, torch: bool, tested: bool) -> tuple[str, pd.DataFrame]:
    problem = setup.problem
    assert problem.data
    parts = {"train": problem.data} | ({"test": problem.test} if problem.test and tested else {})
    names = [*(f"phi{k}" for k in range(problem.dimension)), "y"]
    frame = pd.concat(
        pd.DataFrame(part.rows, columns=names).assign(role=role) for role, part in parts.items()
    )
    array = "torch.tensor({}.to_numpy(float))" if torch else "{}.to_numpy(float)"
    code = f"""data = pd.read_csv("data.csv")
train, test = data[data.role == "train"], data[data.role == "test"]
X, y = {array.format('train.filter(like="phi")')}, {array.format("train.y")}
X_test, y_test = {array.format('test.filter(like="phi")')}, {array.format("test.y")}
columns, target = {problem.columns!r}, {setup.target!r}  # what X and y hold"""
    if sample := setup.sample:  # A notebook plots the fit against the data's own columns.
        frame["x"] = np.append(sample.x, sample.x_test)[: len(frame)]
        if setup.products:
            frame["x2"] = np.append(sample.y, sample.y_test)[: len(frame)]
        code += f"\naxis_names = {sample.names!r}"
    return f"{code}\n\n\n{_BATCHES}", frame


def _about_loss(criterion: Criterion) -> str:
    p = "the log-odds that y is 1" if criterion.entry.classes else "the prediction of y"
    penalty = criterion.active_penalty
    added = f", plus the penalty {penalty.formula}" if penalty else ""
    return f"What descent lowers: the {criterion.title}{added}. For each row, p is {p}."


def script(values: Values, library: str) -> Script:
    setup, plane, _, comparison = read_experiment(values)
    problem, torch = setup.problem, library == "PyTorch"
    swept = read_chart(values, setup) == "rates"
    tested = problem.test is not None and not swept  # The chart of rates shows no test error.
    penalty = setup.criterion.active_penalty if setup.criterion else None
    proximal = bool(penalty and penalty.proximal)
    imports = "import numpy as np\nimport pandas as pd\n" + "import torch\n" * torch
    array = "torch.tensor({}, dtype=torch.float64)" if torch else "np.array({})"
    if isinstance(problem.objective, Landscape):
        loss, slopes = _landscape(problem.objective, torch)
        cells, data = [("The loss, which descent lowers.", f"{imports}\n\n{loss}")], None
    else:
        loss, slopes = loss_code(problem.objective, torch)
        code, data = _data(setup, torch, tested)
        about = (
            f"Load the data. X is the design matrix, with {setup.scaling} features. It has a "
            "column for each number in θ, so that `X @ theta` scores every row."
        )
        cells = [(about, f"{imports}\n{code}"), (_about_loss(problem.objective.criterion), loss)]
    if slopes:
        cells.append(Folded("The slopes of the loss, which descent follows", slopes))

    names: dict[tuple[object, ...], str] = {}
    definitions, calls = [], []
    for shown in comparison.runs:
        method = shown.method
        optimizer = OPTIMIZERS[method.optimizer]
        used = (method.optimizer, *method.parameters.values())
        if used not in names:
            names[used] = method.optimizer + "_" * sum(key[0] == method.optimizer for key in names)
            definitions.append(definition(names[used], method, torch, proximal))
        call = (
            f"optimizer={names[used]}, start={shown.start.tolist()}, "
            f"rate={method.learning_rate!r}, steps={len(shown.run.loss) - 1}"
        )
        if optimizer.state and not torch:
            call += f", state={optimizer.state!r}"
        if is_noisy(problem.objective, method):
            call += f", batch={(method.batch_size, method.sampling, method.seed)!r}"
        if method.schedule.kind != "constant":
            call += f", schedule={(method.schedule.kind, method.schedule.period)!r}"
        if proximal and optimizer.gain:
            call += f", gain={names[used]}_gain"
        calls.append(f"({shown.name!r}, dict({call})),")
    if any("FromUpdate" in each for each in definitions):
        definitions.append(TORCH_ADAPTER)
    loop = _LOOPS[library].format(
        gain=", gain=None" * proximal, shrink=_SHRINKS[library] * proximal
    )
    runs = f"""runs = [
{indent(chr(10).join(calls), "    ")}
]
paths = [descend(**run) for _, run in runs]"""
    epoch = _EPOCH * (comparison.unit == "epoch")
    cells += [
        (
            "An optimiser turns the gradient into a direction. The learning rate says how far to "
            "go against it.",
            "\n\n\n".join([*definitions, _RATE]),
        ),
        (
            "The loop is all of gradient descent: find the gradient, step downhill, and repeat.",
            loop,
        ),
        ("The runs, each for as many steps as it made in the app. Try another `rate`.", runs),
        (
            f"The {setup.loss_name} and θ at every step. Each run's last step is printed.",
            _STEPS.format(measures=measures_code(setup, tested), epoch=epoch),
        ),
    ]
    if swept:
        cells.append(_sweep_cell(problem, comparison))
    else:
        cells += _figure_cells(setup, comparison, array)
    if shows_coefficients(values, setup):
        cells.append(_coefficients_cell(problem))
    notebook_cells = plot_cells(setup, plane, comparison, array, tested, swept)
    notebook_cells += exercise_cells(problem, plane.anchor, array)
    aim = (
        "Gradient descent looks for the numbers θ with the lowest loss, by taking small steps "
        "downhill. Here you run it, plot it, and at the end write its gradient yourself."
    )
    return Script("Gradient descent", aim, cells, notebook_cells, data)
