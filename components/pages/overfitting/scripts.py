"""Each view of the Overfitting page as scikit-learn code that computes it."""

import numpy as np
import pandas as pd

from components.export import snippets
from components.framework.page import Cells
from components.framework.values import Values
from components.pages.overfitting import notebook_plots
from components.pages.overfitting.experiment import FitExperiment
from components.pages.overfitting.penalty import read_penalty
from components.pages.overfitting.samples import spread_of
from core.arrays import Floats
from core.polynomial.bias_variance import (
    SAMPLES,
    noisy_samples,
    probes_of,
    quadrature,
    rows_of_sample,
)
from core.polynomial.by_degree import draw_order, errors_by_degree, learning_curve
from core.polynomial.ridge_lasso import penalty_path

Code = tuple[Cells, Cells, pd.DataFrame]  # a script's cells, its notebook's plots, and its rows

_ROW = """def errors(model, train, test):
    train_mse, test_mse = mse(model, train), mse(model, test)
    return named(train=train_mse, test=test_mse) | {
        "train_r_squared": r_squared(train_mse, train),
        "test_r_squared": r_squared(test_mse, test),
    }"""

_LASSO = '''from sklearn.linear_model import LassoLars


class MeanLasso(LassoLars):
    """Minimises MSE + alpha·Σ|β|. LassoLars halves the MSE, and has absolute tolerances."""

    def fit(self, X, y):
        scale = 1e9 / (np.std(y) or 1)
        found = LassoLars(scale * self.alpha / 2, max_iter=1000).fit(X, scale * y)
        self.coef_, self.intercept_ = found.coef_ / scale, found.intercept_ / scale
        self.coef_[abs(self.coef_) < 1e-12 * abs(self.coef_).max()] = 0  # only rounding
        return self


def lasso(degree, strength):
    return penalised(degree, MeanLasso(strength))'''

_STAR = """
table["starred"] = table.index == first_lowest(table.test_mse{among})"""


def _scoring(experiment: FitExperiment) -> tuple[str, str]:
    about, code = snippets.scores(experiment.metric)
    return about, f"{code}\n\n\n{_ROW}"


def degrees_code(values: Values, experiment: FitExperiment) -> Code:
    errors = errors_by_degree(experiment.sample)
    shown = min(experiment.degree, errors.fits.determined)
    code = f"""degrees, shown = range({len(errors.train)}), {shown}
models = [polynomial(degree).fit(train[["x"]], train.y) for degree in degrees]
model = models[shown]
table = pd.DataFrame({{"degree": k, **errors(models[k], train, test)}} for k in degrees)
table["shown"] = table.degree == shown{_STAR.format(among="") * (errors.best is not None)}
{snippets.PRINT_TABLE}"""
    about = "Fit every degree that the training x determine. `model` is the one that was shown."
    cells = [snippets.POLYNOMIAL, _scoring(experiment), (about, code)]
    return cells, notebook_plots.degrees(experiment), snippets.points(experiment.sample)


def with_chosen(strengths: Floats, chosen: float) -> tuple[Floats, np.ndarray]:
    """The chart's values of λ with the chosen one among them, and which of them the chart has."""
    same = np.isclose(strengths, chosen, rtol=1e-12, atol=0)
    every = np.union1d(strengths[~same], chosen)
    return every, (every != chosen) | same.any()


def penalty_code(values: Values, experiment: FitExperiment) -> Code:
    if not (chosen := read_penalty(values, experiment)):
        return degrees_code(values, experiment)
    penalty, _, drawn, strength = chosen
    strengths, charted = with_chosen(drawn.strengths, strength)
    solved = np.isfinite(
        penalty_path(experiment.sample, experiment.degree, penalty, strengths).train
    )
    among = "" if charted.all() else "[~table.shown]"  # the star is on one of the chart's own λ
    code = f"""shown = {strength!r}
strengths = {snippets.listed(strengths)}
unsolved = {snippets.listed(strengths[~solved])}
found, models = [], {{}}
for strength in strengths:
    found.append({{"lambda": strength}})
    if strength not in unsolved:
        models[strength] = {penalty}({experiment.degree}, strength).fit(train[["x"]], train.y)
        last = models[strength][-1]
        found[-1] |= errors(models[strength], train, test) | {{"intercept": last.intercept_}}
        found[-1] |= {{f"beta_{{k}}": beta for k, beta in enumerate(last.coef_, start=1)}}
model = models.get(shown)
table = pd.DataFrame(found)
table["shown"] = table["lambda"] == shown{_STAR.format(among=among) * (drawn.test is not None)}
print(table.filter(regex="^(?!beta|intercept)").to_string(index=False))
print("At the chosen strength:")
print(table[table.shown].iloc[0].to_string())"""
    about = (
        f"Fit the {penalty} at each λ of the chart, and at the chosen one, which gives `model`. "
        "Any λ at which the app's fit did not converge is listed as unsolved, and left blank."
    )
    degree = min(experiment.degree, errors_by_degree(experiment.sample).fits.determined)
    free = f"""unpenalised = polynomial({degree}).fit(train[["x"]], train.y)
figures = named(unpenalised_train=mse(unpenalised, train))
{snippets.PRINT_FIGURES}"""
    cells = [
        snippets.PENALISED,
        *[("The lasso's penalty can set a coefficient to exactly zero.", _LASSO)]
        * (penalty == "lasso"),
        _scoring(experiment),
        (about, code),
        snippets.POLYNOMIAL,
        ("The training error with no penalty, for comparison.", free),
    ]
    return cells, notebook_plots.penalty(experiment), snippets.points(experiment.sample)


def learning_code(values: Values, experiment: FitExperiment) -> Code:
    whole, data = experiment.whole, snippets.points(experiment.whole)
    curve = learning_curve(whole)
    orders = {f"order{repeat}": repeat for repeat in range(curve.repeats)}
    for name, number in (orders | {"order_shown": experiment.number}).items():
        data[name] = pd.Series(np.argsort(draw_order(whole.x, number)))
    held_out = "test" if len(whole.x_test) else "rows[size:]"
    curves = f"""degree, sizes = {experiment.degree}, {curve.sizes.tolist()}
found = []
for repeat in range({curve.repeats}):
    rows = train.sort_values(f"order{{repeat}}")
    for size in {curve.sizes[np.isfinite(curve.train[:, experiment.degree])].tolist()}:
        model = polynomial(degree).fit(rows[:size][["x"]], rows[:size].y)
        found.append((size, mse(model, rows[:size]), mse(model, {held_out})))
medians = pd.DataFrame(found, columns=["rows", "train", "test"], dtype=float)
medians = medians.groupby("rows").median().reindex(sizes)
table = pd.DataFrame(named(train=medians.train, test=medians.test)).reset_index()
{snippets.PRINT_TABLE}"""
    noise = f" | named(noise={experiment.dataset.noise!r} ** 2)" * bool(experiment.dataset.noise)
    shown = min(experiment.degree, errors_by_degree(experiment.sample).fits.determined)
    one = f"""size, shown, rows = {experiment.size}, {shown}, train.sort_values("order_shown")
model = polynomial(shown).fit(rows[:size][["x"]], rows[:size].y)
found = {{"rows": size, "degree": shown}} | errors(model, rows[:size], {held_out})
figures = {{"degree": degree}}{noise}
figures |= {{f"shown_{{name}}": value for name, value in found.items()}}
{snippets.PRINT_FIGURES}"""
    cells = [
        snippets.POLYNOMIAL,
        _scoring(experiment),
        ("Train on more and more rows, at each size that determines the degree.", curves),
        ("Fit the one sample that was shown.", one),
    ]
    return cells, notebook_plots.learning(experiment), data


def samples_code(values: Values, experiment: FitExperiment) -> Code:
    cell, data = _about_truth(experiment) if experiment.dataset.truth else _of_rows(experiment)
    shown = f"""shown = {min(experiment.degree, len(spread_of(experiment).variance) - 1)}
models = fits(shown)
table["shown"] = table.degree == shown
{snippets.PRINT_TABLE}"""
    fits = """def fits(degree):
    return [polynomial(degree).fit(rows[["x"]], rows.y) for _, rows in train.groupby("draw")]"""
    cells = [
        snippets.POLYNOMIAL,
        (f"A fit to each of the {SAMPLES} samples, which the column `draw` numbers.", fits),
        cell,
        ("`models` are the fits that were shown.", shown),
    ]
    return cells, notebook_plots.samples(experiment), data


def _draws(x: Floats, y: Floats, size: int) -> pd.DataFrame:
    return pd.DataFrame({"x": x, "y": y, "role": "train", "draw": np.arange(len(x)) // size})


def _about_truth(experiment: FitExperiment) -> tuple[tuple[str, str], pd.DataFrame]:
    truth = experiment.dataset.truth
    assert truth
    x, ys = noisy_samples(truth, experiment.dataset.noise, experiment.size, experiment.number)
    new_x, weights = quadrature(truth.span)
    test = pd.DataFrame({"x": new_x, "role": "test", "weight": weights})
    data = pd.concat([_draws(np.tile(x, SAMPLES), ys.ravel(), experiment.size), test])
    data["truth"] = truth.function(data.x.to_numpy())
    code = f"""noise, rows = {experiment.dataset.noise!r} ** 2, train[train.draw == 0]
found = []
for degree in range({len(spread_of(experiment).variance)}):
    mean_fit = polynomial(degree).fit(rows[["x"]], rows.truth)
    bias_squared = test.weight @ (mean_fit.predict(test[["x"]]) - test.truth) ** 2
    # A prediction is a weighted sum of the training y, so its variance is noise · Σ weights².
    columns = mean_fit[:-1].transform
    sums = columns(test[["x"]]) @ np.linalg.pinv(columns(rows[["x"]]))
    variance = noise * test.weight @ (sums**2).sum(axis=1)
    found.append((degree, variance, bias_squared, noise))
table = pd.DataFrame(found, columns=["degree", "variance", "bias_squared", "noise"])
table["expected_error"] = table.variance + table.bias_squared + table.noise"""
    about = (
        "Every sample has the same x, so the parts of the error can be computed exactly. The test "
        "rows' weights average over the range of x."
    )
    return (about, code), data


def _of_rows(experiment: FitExperiment) -> tuple[tuple[str, str], pd.DataFrame]:
    whole = experiment.whole
    chosen = [
        rows_of_sample(whole.x, experiment.size, experiment.number + k) for k in range(SAMPLES)
    ]
    rows = np.concatenate(chosen)
    probes = pd.DataFrame({"x": probes_of(whole.x), "role": "test"})
    data = pd.concat([_draws(whole.x[rows], whole.y[rows], experiment.size), probes])
    code = f"""found = []
for degree in range({len(spread_of(experiment).variance)}):
    predictions = [fit.predict(test[["x"]]) for fit in fits(degree)]
    found.append((degree, np.var(predictions, axis=0, ddof=1).mean()))
table = pd.DataFrame(found, columns=["degree", "variance"])"""
    return ("Compare the fits at the test x, which are spread as the training x are.", code), data
