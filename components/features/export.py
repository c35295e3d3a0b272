"""The Features page as a table of coefficients and as scikit-learn code."""

import numpy as np
import pandas as pd

from components.features.reading import read_design
from components.model import fit_model
from components.page import Script
from components.spreadsheets import as_text
from components.values import Values
from core.design import Encoder

_LOAD = """import numpy as np
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

categories = {categories!r}
data = pd.read_csv("data.csv", dtype=categories, na_filter=False)
train = data[{role!r}] == "train"
y = {target}"""

_FIT = """# Scaling first keeps a column's units from passing for dependence.
scale = np.sqrt((design[train] ** 2).mean()).replace(0, 1)
model = LinearRegression(fit_intercept=False, tol=1e-13).fit(design[train] / scale, y[train])
coefficients = model.coef_ / scale
print(coefficients.set_axis([name for name, _ in columns]))

predicted = model.predict(design / scale)
errors = {{}}
for role, rows in (("train", train), ("test", ~train)):
    if rows.any():
        errors[role] = mean_squared_error({back}(y[rows]), {back}(predicted[rows])) ** 0.5
print("RMSE", errors)"""


def table(values: Values) -> pd.DataFrame:
    fit = fit_model(*read_design(values))
    found, names = fit.summary, ["intercept" if name == "1" else name for name in fit.design.names]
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
    design = fit_model(dataset, model, split).design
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
    build = (
        f"columns = [\n{lines}]\ndesign = "
        "pd.DataFrame(np.column_stack([cells for _, cells in columns]))"
    )
    load = _LOAD.format(
        categories={header: "str" for (_, coded), header in headers.items() if coded},
        role=role,
        target=f"np.log({target})" if model.log_target else target,
    )
    fit = _FIT.format(back="np.exp" if model.log_target else "np.asarray")
    cells = [
        ("Load the rows that the model uses.", load),
        ("Build the design matrix.", build),
        ("Fit and score it.", fit),
    ]
    return Script("Feature engineering", cells, pd.DataFrame(columns))
