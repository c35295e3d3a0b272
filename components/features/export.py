"""The Features page as a table of coefficients and as scikit-learn code."""

import numpy as np
import pandas as pd

from components.features.reading import read_design
from components.model import fit_model
from components.page import Script
from components.spreadsheets import as_text
from components.values import Values
from core.design import Encoder
from core.notation import column_title
from core.regression import Regression

_LOAD = """import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

categories = {categories!r}
data = pd.read_csv("data.csv", dtype=categories, na_filter=False)
train = data[{role!r}] == "train"
y = {target}"""

_FIT = """# Scaling first keeps a column's units from passing for dependence.
scale = {scale}
model = LinearRegression(fit_intercept=False, tol=1e-13).fit(design[train] / scale, y[train])
coefficients = model.coef_ / scale
{conversions}print(pd.Series(coefficients, [name for name, _ in columns]))

predicted = model.predict(design / scale)
errors = {{}}
for role, rows in (("train", train), ("test", ~train)):
    if rows.any():
        errors[role] = mean_squared_error({back}(y[rows]), {back}(predicted[rows])) ** 0.5
print("RMSE", errors)"""

_STEADIER = """\
# High powers are too alike for 16 digits. Chebyshev polynomials give the same fit without that
# trouble, and their coefficients are turned back into those of the powers afterwards.
from numpy.polynomial import Chebyshev, Polynomial

"""


def _steadier_powers(fit: Regression) -> tuple[str, str]:
    """Code that swaps each run of powers for Chebyshev columns, and code that converts back."""
    swaps, conversions, constant = "", "", np.flatnonzero(fit.working.ones).tolist()
    for first, basis in fit.working.bases.items():
        degree = basis.degree + (not constant)
        run, domain = f"{first}:{first + degree}", f"domain{first}"
        column = (
            f"Chebyshev.basis(k + 1, {domain})(x)"
            if constant
            else f"x * Chebyshev.basis(k, {domain})(x)"
        )
        swaps += (
            f"x = design[:, {first}].copy()\n{domain} = x[train].min(), x[train].max()\n"
            f"for k in range({degree}):\n    design[:, {first} + k] = {column}\n"
        )
        series = f"[0, *coefficients[{run}]]" if constant else f"coefficients[{run}]"
        conversions += f"powers = Chebyshev({series}, {domain}).convert(kind=Polynomial).coef\n"
        conversions += f"coefficients[{run}] = powers[-{degree}:]\n"
        conversions += f"coefficients[{constant}] += powers[0]\n" if constant else ""
    return _STEADIER + swaps.rstrip(), conversions


def table(values: Values) -> pd.DataFrame:
    fit = fit_model(*read_design(values))
    found, names = fit.summary, list(map(column_title, fit.design.names))
    return pd.DataFrame(
        {
            "column": names,
            "coefficient": found.estimates,
            "standard_error": found.standard_errors,
            "t": found.t,
            "p": found.p,
        }
    )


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
    standardised = f"({x} - {x}[train].mean()) / {x}[train].std(ddof=0)"
    return [
        {"x": x, "log": f"np.log({x})", "sqrt": f"np.sqrt({x})", "std": standardised}[term.kind]
    ]


def script(values: Values, library: str) -> Script:
    dataset, model, split = read_design(values)
    fit = fit_model(dataset, model, split)
    design = fit.design
    rows, columns = np.append(design.train, design.test), {}

    def add(name: str, cells: object) -> str:
        header = as_text(name)
        while header in columns:
            header += "_"
        columns[header] = cells
        return header

    target = f"data[{add(model.target, dataset.column(model.target)[rows])!r}]"
    headers = {
        key: add(key[0], column[rows]) for key, column in design.source.items() if not key[1]
    }
    for encoder in design.encoders:
        if encoder.level_of is not None:
            key = encoder.term.column, True
            headers[key] = add(
                key[0], np.array(encoder.levels, object)[encoder.level_of[design.source[key][rows]]]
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
        categories={header: "str" for (_, coded), header in headers.items() if coded},
        role=role,
        target=f"np.log({target})" if model.log_target else target,
    )
    cells, conversions = (
        [("Load the rows that the model uses.", load), ("Build the design matrix.", build)],
        "",
    )
    if fit.working.bases and fit.condition > 1e8:
        swaps, conversions = _steadier_powers(fit)
        cells.append(("Steady the powers.", swaps))
    scale = "np.maximum(np.linalg.norm(design[train], axis=0), 1e-300)"
    if len(fit.dependences) and np.ptp(np.log10(np.diag(fit.gram) + 1e-300)) < 12:
        scale = "1  # not here: of the many solutions, the shortest is wanted"
    back = "np.exp" if model.log_target else "np.asarray"
    cells.append(
        ("Fit and score it.", _FIT.format(scale=scale, conversions=conversions, back=back))
    )
    return Script("Feature engineering", cells, pd.DataFrame(columns))
