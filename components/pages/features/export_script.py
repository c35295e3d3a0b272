"""The Features page as scikit-learn code that computes the same table."""

import numpy as np
import pandas as pd

from components.export import snippets
from components.export.spreadsheets import as_text
from components.framework.page import Cells, Script
from components.framework.values import Values
from components.pages.features import fold_code
from components.pages.features import settings as s
from components.pages.features.export_table import luck_margin, read_fits
from components.pages.features.notebook_plots import plot_cells
from core.data.datasets import Dataset
from core.features.cross_validation import CONFIDENCE, OVERLAP, HeldOut
from core.features.dependence import another_solution
from core.features.design import Encoder
from core.features.regression import Regression
from core.least_squares import DEPENDENT

_TOOLS = f'''import numpy as np
import pandas as pd
from scipy import stats
from sklearn.linear_model import LinearRegression


def least_squares(X, y):
    """The shortest θ that fits best, and a matrix B for which the columns of X·B are orthonormal.

    LinearRegression silently drops columns that are alike or in very different units, so it is
    given X·B. B has as many columns as X has independent ones.
    """
    scale = np.linalg.norm(X, axis=0)
    scale[scale == 0] = 1
    _, singular, right = np.linalg.svd(np.linalg.qr(X / scale, mode="r"))
    rank = np.count_nonzero(singular > {DEPENDENT} * singular[0])
    B = (right[:rank] / scale).T / singular[:rank]
    theta = B @ LinearRegression(fit_intercept=False).fit(X @ B, y).coef_
    # Moving θ along these directions changes no fitted value.
    flat = np.linalg.qr((np.where(abs(right[rank:]) < 1e-10, 0, right[rank:]) / scale).T)[0]
    return theta - flat @ (theta @ flat), B


{snippets.MEAN_SQUARE}


def scores(y, predicted, train, back):
    """`back` returns the target to its own units."""
    residuals, left = back(y) - back(predicted), mean_square((y - predicted)[train], y)
    return {{
        "train_rmse": np.sqrt(mean_square(residuals[train], back(y))),
        "test_rmse": np.sqrt(mean_square(residuals[~train], back(y))),
        "train_r_squared": 1 - left / y[train].var() if np.ptp(y[train]) else np.nan,
    }}'''

_ORTHOGONAL = '''def orthogonal(x, train, degree):
    """Polynomials of x that are uncorrelated on the training rows: their values, and coefficients.

    Powers of x are too alike for 16 digits. These give the same fit without that trouble.
    """
    centre = x[train].mean()
    values, powers = [np.ones(len(x))], [np.eye(degree + 1)[0]]
    for _ in range(degree):
        value, power = (x - centre) * values[-1], np.roll(powers[-1], 1) - centre * powers[-1]
        for v, p in list(zip(values, powers)) * 2:  # The second pass removes the first's rounding.
            overlap = np.mean((value * v)[train])
            value, power = value - overlap * v, power - overlap * p
        size = np.sqrt(np.mean(value[train] ** 2))
        values.append(value / size)
        powers.append(power / size)
    return np.transpose(values), np.transpose(powers)'''

_LOAD = """numbers = {numbers!r}
data = pd.read_csv("{file}", dtype=str, na_filter=False).astype(dict.fromkeys(numbers, float))
train = (data[{role!r}] == "train").to_numpy()
y = {target}.to_numpy()"""

_FIT = """weights, B = least_squares({solved}[train], y[train])
predicted = {solved} @ weights
found = {{"columns": len(columns), **scores(y, predicted, train, {back})}}"""

_TABLE = """coefficients, rank = {mixed}weights, B.shape[1]
freedom = train.sum() - rank
variance = mean_square((y - predicted)[train], y) * train.sum() / freedom if freedom else np.nan
table = pd.DataFrame({{"column": [name for name, _ in columns], "coefficient": coefficients}})
table["standard_error"] = np.sqrt(variance) * np.linalg.norm({mixed}B, axis=1)
{blank}table["t"] = table.coefficient / table.standard_error if variance else np.nan
table["p"] = 2 * stats.t.sf(abs(table.t), freedom)"""

_ANOTHER = """shift = np.array({shift})
table.insert(2, "another_solution", coefficients + shift)
print(f"Some columns are dependent: the rank is {{rank}} of {{len(columns)}}.")
print("So endlessly many solutions fit equally well. Here are the two that the app shows.")
print("Their fitted values differ by at most", abs(design[train] @ shift).max())"""

_GRAM = """gram = pd.DataFrame(design[train].T @ design[train], table.column, table.column)
print(gram.to_string())"""

_POINTS = """\
points = pd.DataFrame({"train": train, "actual": y, "predicted": predicted})
points["residual"] = points.actual - points.predicted
print(points)"""


def _code(encoder: Encoder, headers: dict[tuple[str, bool], str]) -> list[str]:
    """An expression for each of the term's columns."""
    term = encoder.term
    x = f"data[{headers[term.column, bool(encoder.levels)]!r}]"
    if encoder.levels:
        return [
            f"({x} == {as_text(encoder.levels[place])!r}).astype(float)" for place in encoder.kept
        ]
    if term.kind == "powers":
        return [f"{x} ** {power}.0" for power in range(1, len(encoder.names) + 1)]
    if term.kind == "product":
        return [f"{x} * data[{headers[str(term.option), False]!r}]"]
    standardised = f"({x} - {x}[train].mean()) / ({x}[train].std(ddof=0) or 1)"
    return [
        {"x": x, "log": f"np.log({x})", "sqrt": f"np.sqrt({x})", "std": standardised}[term.kind]
    ]


def _needs_orthogonal_powers(fit: Regression) -> bool:
    return bool(fit.working.bases) and fit.condition > 1e6


def _orthogonal_powers(fit: Regression) -> str:
    """Code for the columns that the app solves with, so that both pick the same solution."""
    lines = ["working, mixing = design.copy(), np.eye(len(columns))"]
    constant = np.flatnonzero(fit.working.ones).tolist()
    for first, basis in fit.working.bases.items():
        run = f"{first}:{first + basis.degree + (not constant)}"
        lines.append(f"values, powers = orthogonal(design[:, {first}], train, {basis.degree})")
        swapped = f"working[:, {run}], mixing[{run}, {run}]"
        if constant:
            lines.append(f"{swapped} = values[:, 1:], powers[1:, 1:]")
            lines.append(f"mixing[{constant}, {run}] = powers[0, 1:]")
        else:
            lines.append(f"{swapped} = values * design[:, [{first}]], powers")
    return "\n".join(lines)


def _fitting(
    dataset: Dataset, fit: Regression, folded: HeldOut | None, name: str, file: str
) -> tuple[Cells, pd.DataFrame]:
    """Code that fits one model and leaves its scores in `found`, and the rows that it reads."""
    design, model = fit.design, fit.design.model
    rows, columns = np.append(design.train, design.test), {}

    def add(name: str, cells: object) -> str:
        header = as_text(name)
        while header in columns:
            header += "_"
        columns[header] = cells
        return header

    target = add(model.target, dataset.column(model.target)[rows])
    headers = {
        key: add(key[0], column[rows]) for key, column in design.source.items() if not key[1]
    }
    numbers, relearnt = [target, *headers.values()], ["np.ones(len(data))"] * model.intercept
    for encoder in design.encoders:
        key = encoder.term.column, bool(encoder.levels)
        if encoder.level_of is not None:
            headers[key] = add(
                key[0], np.array(encoder.levels, object)[encoder.level_of[design.source[key][rows]]]
            )
        header = headers[key]
        if encoder.merged:  # Each fold picks its own most common levels, so it needs them all.
            numbers.append(header := add(f"{key[0]} code", design.source[key][rows]))
        relearnt.append(
            fold_code.learnt_code(design, encoder, header) or _code(encoder, headers)[0]
        )
    role = add("role", np.repeat(["train", "test"], [len(design.train), len(design.test)]))

    made = [("intercept", "np.ones(len(data))")] * model.intercept
    made += [
        pair
        for each in design.encoders
        for pair in zip(each.names, _code(each, headers), strict=True)
    ]
    lines = "".join(f"    ({name!r}, {code}),\n" for name, code in made)
    build = f"columns = [\n{lines}]\ndesign = np.column_stack([cells for _, cells in columns])"
    load = _LOAD.format(
        numbers=numbers,
        file=file,
        role=role,
        target=f"np.log(data[{target!r}])" if model.log_target else f"data[{target!r}]",
    )
    cells = [
        (f"Load the rows that {name} uses.", load),
        ("Build its design matrix, which has a column for each coefficient.", build),
    ]
    solved = "design"
    if _needs_orthogonal_powers(fit):
        about = "Swap each run of powers for orthogonal polynomials: working = design · mixing."
        cells.append((about, _orthogonal_powers(fit)))
        solved = "working"
    back = "np.exp" if model.log_target else "np.asarray"
    cells.append(("Fit and score it.", _FIT.format(solved=solved, back=back)))
    if folded:
        fold = np.zeros(len(design.y), int)
        fold[folded.folding.rows] = folded.folding.fold + 1
        cells.append(fold_code.cell(relearnt, add("fold", fold[rows]), back))
    else:
        cells.append(("It has too few rows for folds.", 'found["cv_rmse"] = np.nan'))
    return cells, pd.DataFrame(columns)


def script(values: Values, library: str) -> Script:
    dataset, fits, folded = read_fits(values)
    fit, margin = fits[0], luck_margin(fits, folded)
    cells, files = (
        [("Least squares finds the coefficients with the lowest mean squared error.", _TOOLS)],
        {},
    )
    figures = 'figures = {"rank": rank} | found'
    designs = [each.design for each in fits]
    if any(term.kind == "powers" for design in designs for term in design.model.terms):
        cells.append(("A steadier form of high powers.", _ORTHOGONAL))
    cells.append(
        (
            "Cross-validation scores each row by a fit that has not seen it.",
            fold_code.tools(designs),
        )
    )
    if len(fits) > 1:
        fitting, files["pinned.csv"] = _fitting(
            dataset, fits[1], folded[1], "the pinned model", "pinned.csv"
        )
        keep = 'pinned = {f"pinned_{name}": value for name, value in found.items()}'
        keep += "\npinned_squares = squares" * bool(margin)
        cells += [*fitting, ("Keep the pinned model's scores.", keep)]
        figures += " | pinned"
    fitting, data = _fitting(dataset, fit, folded[0], "this model", "data.csv")
    dependent = np.flatnonzero(fit.dependent).tolist()
    blank = f'table.loc[{dependent}, "standard_error"] = np.nan  # dependent columns have none\n'
    code = _TABLE.format(
        mixed="mixing @ " * _needs_orthogonal_powers(fit), blank=blank * bool(dependent)
    )
    cells += [*fitting, ("The coefficients, with their standard errors and t tests.", code)]
    if margin:
        about = (
            "The gap between the two cross-validated RMSEs that luck can make. This is a paired t "
            "test, with twice the variance because the folds' fits share rows."
        )
        cells.append(
            (about, fold_code.COMPARE.format(quantile=(1 + CONFIDENCE) / 2, overlap=OVERLAP))
        )
    if dependent:
        shift = snippets.listed(another_solution(fit) - fit.summary.estimates)
        about = "Some columns are dependent, so this shift of the coefficients changes no fit."
        cells.append((about, _ANOTHER.format(shift=shift)))
    printed = "\n".join([snippets.PRINT_TABLE, figures, snippets.PRINT_FIGURES])
    cells.append(("Print the coefficients and the scores.", printed))
    if values.read(s.MATRIX) == "gram":
        cells.append(("ΦᵀΦ, where Φ is the design matrix of the training rows.", _GRAM))
    if values.read(s.PLOT) != "curve":
        cells.append(("Each row's prediction and residual.", _POINTS))
    aim = "A linear model can follow curves and categories, if it is given the right columns."
    return Script("Feature engineering", aim, cells, plot_cells(fit.design), data, files)
