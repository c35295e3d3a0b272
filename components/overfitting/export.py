"""The Overfitting page's current view as a table and as scikit-learn code."""

import numpy as np
import pandas as pd

from components import snippets
from components.overfitting.penalty import read_penalty
from components.overfitting.samples import spread_of
from components.overfitting.study import Study, read_study
from components.page import Script
from components.values import Values
from core.complexity import draw_order, errors_by_degree, learning_curve
from core.variance import SAMPLES, probes_of, quadrature, rows_of_sample

Cells = list[tuple[str, str]]


def table(values: Values) -> pd.DataFrame:
    study = read_study(values)
    columns: dict[str, object]
    if study.view == "samples":
        spread = spread_of(study)
        columns = {"degree": range(len(spread.variance)), "variance": spread.variance}
        if spread.bias_squared is not None:
            columns |= {
                "bias_squared": spread.bias_squared,
                "noise": spread.noise,
                "expected_error": spread.expected_error,
            }
    elif study.view == "more":
        curve = learning_curve(study.whole)
        columns = {
            "rows": curve.sizes,
            "train_mse": curve.train[:, study.degree],
            "test_mse": curve.test[:, study.degree],
        }
    elif study.view == "penalty" and (chosen := read_penalty(values, study)):
        path = chosen[2]
        columns = {"lambda": path.strengths, "train_mse": path.train, "test_mse": path.test}
        columns |= {f"beta_{k}": row for k, row in enumerate(path.coefficients, start=1)}
    else:
        errors = errors_by_degree(study.sample)
        columns = {
            "degree": range(len(errors.train)),
            "train_mse": errors.train,
            "test_mse": errors.test,
        }
    return pd.DataFrame(columns)


def _scores(tested: bool) -> str:
    test = (
        ',\n        "test": mean_squared_error(test.y, model.predict(test[["x"]]))'
        if tested
        else ""
    )
    return f"""


def scores(model, train, test):
    model.fit(train[["x"]], train.y)
    return {{
        "train": mean_squared_error(train.y, model.predict(train[["x"]])){test},
    }}"""


def script(values: Values, library: str) -> Script:
    study = read_study(values)
    sample, data = study.sample, snippets.points(study.sample)
    scores = _scores(bool(len(sample.x_test)))
    if study.view == "samples":
        cells, data = _about_truth(study) if study.dataset.truth else _of_rows(study)
    elif study.view == "more":
        cells, data = _learning(study)
    elif study.view == "penalty" and (chosen := read_penalty(values, study)):
        penalty, _, _, strength = chosen
        model = {
            "ridge": 'Ridge(len(train) * strength, solver="svd")',
            "lasso": "LassoLars(strength / 2, max_iter=1000)",
        }[penalty]
        code = f"""strength = {strength!r}
model = penalised({study.degree}, {model})
errors = scores(model, train, test)
print("MSE", errors)
print("Coefficients", model[-1].coef_)"""
        cells = [
            ("The model.", snippets.PENALISED + scores),
            (f"Fit the {penalty} at this λ.", code),
        ]
    else:
        code = f"""degrees = range({len(errors_by_degree(sample).train)})
errors = pd.DataFrame([scores(polynomial(degree), train, test) for degree in degrees])
print(errors.rename_axis("MSE at degree"))"""
        cells = [("The model.", snippets.POLYNOMIAL + scores), ("Fit every degree.", code)]
    return Script("Overfitting", [(snippets.about(sample), snippets.LOAD), *cells], data)


def _learning(study: Study) -> tuple[Cells, pd.DataFrame]:
    whole, data = study.whole, snippets.points(study.whole)
    curve = learning_curve(whole)
    for repeat in range(curve.repeats):
        data[f"order{repeat}"] = pd.Series(np.argsort(draw_order(whole.x, repeat)))
    sizes = curve.sizes[np.isfinite(curve.test[:, study.degree])].tolist()
    held_out = "test" if len(whole.x_test) else "rows[size:]"
    code = f"""found = []
for repeat in range({curve.repeats}):
    rows = train.sort_values(f"order{{repeat}}")
    for size in {sizes}:
        model = polynomial({study.degree})
        found.append({{"size": size, **scores(model, rows[:size], {held_out})}})
errors = pd.DataFrame(found, columns=["size", "train", "test"]).groupby("size").median()
print(errors)"""
    cells = [
        ("The model.", snippets.POLYNOMIAL + _scores(True)),
        ("Train on more and more rows.", code),
    ]
    return cells, data


def _about_truth(study: Study) -> tuple[Cells, pd.DataFrame]:
    truth = study.dataset.truth
    assert truth
    new_x, weights = quadrature(truth.span)
    x = np.append(np.linspace(*truth.span, study.size), new_x)
    roles = np.repeat(["train", "test"], [study.size, len(new_x)])
    data = pd.DataFrame({"x": x, "y": truth.function(x), "role": roles})
    data["weight"] = np.append(np.zeros(study.size), weights)
    code = f"""noise = {study.dataset.noise!r} ** 2
found = []
for degree in range({len(spread_of(study).variance)}):
    model = polynomial(degree).fit(train[["x"]], train.y)
    bias_squared = test.weight @ (model.predict(test[["x"]]) - test.y) ** 2
    # A prediction is a weighted sum of the training y, so its variance is noise · Σ weights².
    sums = model[:-1].transform(test[["x"]]) @ np.linalg.pinv(model[:-1].transform(train[["x"]]))
    variance = noise * test.weight @ (sums**2).sum(axis=1)
    found.append({{"bias_squared": bias_squared, "variance": variance, "noise": noise}})
errors = pd.DataFrame(found)
print(errors.assign(expected=errors.sum(axis=1)).rename_axis("degree"))"""
    what = "Here y is the noiseless truth, and the test rows' weights average over the range of x."
    return [("The model.", snippets.POLYNOMIAL), (what, code)], data


def _of_rows(study: Study) -> tuple[Cells, pd.DataFrame]:
    whole = study.whole
    chosen = [rows_of_sample(whole.x, study.size, study.number + k) for k in range(SAMPLES)]
    rows, draws = np.concatenate(chosen), np.repeat(np.arange(SAMPLES), study.size)
    train = pd.DataFrame({"x": whole.x[rows], "y": whole.y[rows], "role": "train", "draw": draws})
    data = pd.concat([train, pd.DataFrame({"x": probes_of(whole.x), "role": "test"})])
    code = f"""found = []
for degree in range({len(spread_of(study).variance)}):
    fits = [polynomial(degree).fit(rows[["x"]], rows.y) for _, rows in train.groupby("draw")]
    predictions = [fit.predict(test[["x"]]) for fit in fits]
    found.append({{"variance": np.var(predictions, axis=0, ddof=1).mean()}})
errors = pd.DataFrame(found)
print(errors.rename_axis("degree"))"""
    return [
        ("The model.", snippets.POLYNOMIAL),
        ("Fit each draw, and compare the fits at the test x.", code),
    ], data
