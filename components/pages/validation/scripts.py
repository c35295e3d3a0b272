"""Each view of the Validation page as scikit-learn code. Test rows come only with a commitment."""

import pandas as pd

from components.export import plots, snippets
from components.framework.page import Cells, Script
from components.framework.values import Values
from components.pages.validation.experiment import STRENGTHS, ValidationExperiment, model_name
from components.pages.validation.final import final_model
from components.pages.validation.settings import METHODS
from components.pages.validation.stability import RESHUFFLES
from components.pages.validation.test_set import read_commitment
from core.validation.final_model import Candidate

_AIM = "Which model will predict new rows best? Hold some rows out, and let them decide."
_ABOUT_FOLDS = (
    "A fold is a set of rows that is held out. Fit the other rows, and score on the fold."
)

_FOLDS = '''from sklearn.model_selection import {splitters}

X, y = train[["x"]].to_numpy(), train.y.to_numpy()


def fold_residuals(model, splitter):
    """For each fold, those of its held-out rows under a fit to the other rows."""
    for others, held_out in splitter.split(X):
        yield y[held_out] - model.fit(X[others], y[others]).predict(X[held_out])


def fold_errors(model, splitter):
    return [mean_square(each, y) for each in fold_residuals(model, splitter)]'''

_VALIDATE = """candidates = {candidates}
splitter = {splitter}
models = {{candidate: {model} for candidate in candidates}}
folds = pd.DataFrame({{name: fold_errors(each, splitter) for name, each in models.items()}})
validation = folds.mean()
{error}
best = first_lowest(validation)
simplest = first_lowest(validation, np.nan_to_num(error[best]))
figures = {{}}"""

_ERROR_OF_ROWS = """# With one fold, the standard error is taken over its rows.
rows = pd.DataFrame({name: next(fold_residuals(each, splitter)) for name, each in models.items()})
error = (rows**2).std() / np.sqrt(len(rows))"""

_ERROR_OF_FOLDS = """\
# The standard error is that of one round of k folds. Further rounds only reuse the rows.
k = {k}
error = np.sqrt(folds.groupby(folds.index // k).var().mean() / k)"""

_FOLDS_TABLE = """\
# The training error is that of each candidate when it is fitted to all the rows.
fitted = {{name: each.fit(X, y).predict(X) for name, each in models.items()}}
training = pd.Series({{name: mean_square(y - each, y) for name, each in fitted.items()}})
table = pd.DataFrame(
    {{
        {places},
        **named(validation=validation, train=training),
        "standard_error": error,
        **named(band_low=np.maximum(validation - error, 0), band_high=validation + error),
        "shown": validation.index == {shown!r},
        "starred": validation.index == best,
        "simplest_within_one_se": validation.index == simplest,
    }}
)
{printed}"""

_FOLD_COLUMNS = """each = folds.set_axis(folds.index + 1).T.add_prefix("fold_")
table = pd.concat([table, {roots}each], axis=1)"""

_PICKS = '''def pick(splitter):
    """The degree with the lowest error, of those that every fold's training rows determine."""
    distinct = min(len(np.unique(X[others])) for others, _ in splitter.split(X))
    errors = {{
        degree: np.mean(fold_errors(polynomial(degree), splitter))
        for degree in degrees
        if degree < distinct
    }}
    return first_lowest(pd.Series(errors)) if errors else 0


degrees = range({first}, {stop})
seeds = [({seed} + reshuffle) % 2**32 for reshuffle in range({reshuffles})]
picks = {{
{picks}
}}
table = pd.DataFrame({{"degree": degrees}})
for method, picked in picks.items():
    table[f"{{method}}_picks"] = [picked.count(degree) for degree in degrees]
{printed}'''

_SUMMARY = """from scipy import stats

degree, n = {degree}, len(train)
model = polynomial(degree).fit(train[["x"]], train.y)
residuals, freedom = train.y - model.predict(train[["x"]]), n - degree - 1
variance = mse(model, train) * n / freedom if freedom else np.nan
terms = ["(Intercept)", *(f"poly {{k + 1}}" for k in range(degree))]
table = pd.DataFrame({{"term": terms, "estimate": model[-1].coef_}})
table["standard_error"] = np.sqrt(variance / np.array([n, *[1] * degree]))
table["t"] = table.estimate / table.standard_error if variance else np.nan
table["p"] = 2 * stats.t.sf(abs(table.t), freedom)
f = (table.t[1:] ** 2).mean()  # as the columns are orthogonal
quantiles = zip(["min", "q1", "median", "q3", "max"], residuals.quantile([0, 0.25, 0.5, 0.75, 1]))
figures |= {{
    "degree": degree,
    **{{f"residual_{{name}}": value for name, value in quantiles}},
    "residual_standard_error": np.sqrt(variance),
    "degrees_of_freedom": freedom,
    "r_squared": r_squared(mse(model, train), train),
    "adjusted_r_squared": r_squared(variance * (n - 1) / n, train),
    "f": f,
    "p_of_f": stats.f.sf(f, degree, freedom),
}}"""

_RIDGE_SUMMARY = """degree, strength = {degree}, {strength!r}
model = ridge(degree, strength).fit(train[["x"]], train.y)
terms = ["(Intercept)", *(f"standardised z^{{k + 1}}" for k in range(degree))]
table = pd.DataFrame({{"term": terms, "estimate": [model[-1].intercept_, *model[-1].coef_]}})
figures |= {{"degree": degree, "lambda": strength}}
figures["r_squared"] = r_squared(mse(model, train), train)"""

_TALLY = """tally = table.set_index("degree").set_axis(list(picks), axis=1)
tally.plot.bar(rot=0, width=0.8)
finish("degree", "times picked")"""

_RESIDUALS = """dots(train.x, train.y - model.predict(train[["x"]]), None, GREY)
plt.axhline(0, color=BLUE)
finish(axis_names[0], "residual")"""


def folds(values: Values, experiment: ValidationExperiment) -> Script:
    places = '"degree": candidates'
    if experiment.ridge:
        places = f'"lambda": candidates,\n        "degree": {experiment.degree}'
    shown = float(STRENGTHS[experiment.candidate]) if experiment.ridge else experiment.candidate
    code = _FOLDS_TABLE.format(
        places=places,
        shown=shown,
        printed=snippets.PRINT_TABLE,
    )
    cells = [_validation(experiment), ("Print each candidate's error.", code)]
    if len(experiment.result.fold_mse) > 1:
        roots = 'np.sqrt(each).add_suffix("_rmse"), ' * (experiment.metric.name == "RMSE")
        cells.append(("Add each fold's error to the table.", _FOLD_COLUMNS.format(roots=roots)))
    about = (
        "The training error favours the most flexible model. Choose by the validation error, and "
        "put little trust in a gap that is smaller than the band."
    )
    notebook_cells = [
        plots.fit(
            "This is the candidate that you chose, fitted to all the training rows.",
            f'[models[{shown!r}].fit(train[["x"]], train.y)]',
        ),
        plots.errors(about, experiment.metric, "lambda" if experiment.ridge else "degree", True),
    ]
    committed = read_commitment(values, experiment)
    return _script("Cross-validation", experiment, committed, cells, notebook_cells)


def final(values: Values, experiment: ValidationExperiment) -> Script:
    model, tuned = final_model(values, experiment), "lambda" if experiment.ridge else "degree"
    summary = _RIDGE_SUMMARY if model.strength else _SUMMARY
    code = f"""{summary.format(degree=model.degree, strength=model.strength)}
figures |= {{"picked_{tuned}": best, **named(picked_validation=validation[best])}}
figures |= {{"simplest_{tuned}": simplest, "rows": len(train)}}
{snippets.PRINT_TABLE}"""
    about = f"Fit {model_name(model)} to every row but the test rows, and summarise it."
    cells = [_validation(experiment), (about, code)]
    about = "A residual is y minus its prediction. A pattern in them is something the model missed."
    notebook_cells = [
        plots.fit("This is the final model."),
        (f"### The errors\n\n{about}", _RESIDUALS),
    ]
    committed = read_commitment(values, experiment)
    return _script("The final model", experiment, committed, cells, notebook_cells)


def stability(values: Values, experiment: ValidationExperiment) -> Script:
    picks = {
        method: f"[pick({_splitter(experiment, method, 'seed')}) for seed in seeds]"
        for method in METHODS
    } | {"loo": "[pick(LeaveOneOut())] * len(seeds)"}
    code = _PICKS.format(
        first=experiment.first,
        stop=experiment.degree + 1,
        seed=experiment.scheme.seed,
        reshuffles=RESHUFFLES,
        picks="\n".join(f'    "{method}": {each},' for method, each in picks.items()),
        printed=snippets.PRINT_TABLE,
    )
    about = "Reshuffle, and count the picks. Every fold is refitted, which can take minutes."
    tally = "### The picks\n\nThe more a method's picks are spread out, the more luck decides them."
    notebook_cells = [(tally, _TALLY)]
    return _script("How stable is the choice?", experiment, None, [(about, code)], notebook_cells)


def flat_line_matches(experiment: ValidationExperiment) -> bool:
    """Whether degree 0, which is not on the chart, does as well as any. The page then says so."""
    return experiment.result.best() < experiment.first


def _splitter(experiment: ValidationExperiment, method: str, seed: str) -> str:
    scheme = experiment.scheme
    if method == "holdout" and experiment.fixed is not None:
        return "PredefinedSplit(np.where(train.validation == 1, 0, -1))"
    return {
        "holdout": f"ShuffleSplit(1, test_size={scheme.validation_rows}, random_state={seed})",
        "kfold": f"KFold({scheme.folds}, shuffle=True, random_state={seed})",
        "loo": "LeaveOneOut()",
        "repeated": f"RepeatedKFold(n_splits={scheme.folds}, "
        f"n_repeats={scheme.repeats}, random_state={seed})",
    }[method]


def _validation(experiment: ValidationExperiment) -> tuple[str, str]:
    scheme, k = experiment.scheme, len(experiment.result.fold_mse) // experiment.result.repeats
    code = _VALIDATE.format(
        candidates=snippets.listed(
            STRENGTHS if experiment.ridge else range(experiment.first, experiment.last + 1)
        ),
        splitter=_splitter(experiment, scheme.method, str(scheme.seed)),
        model=f"ridge({experiment.degree}, candidate)"
        if experiment.ridge
        else "polynomial(candidate)",
        error=_ERROR_OF_ROWS if k == 1 else _ERROR_OF_FOLDS.format(k=k),
    )
    if flat_line_matches(experiment):
        code += "\nfigures |= named(flat_line=np.mean(fold_errors(polynomial(0), splitter)))"
    return "Try each candidate, simplest first. Its MSE is the mean of its folds' MSEs.", code


def _test(model: Candidate) -> tuple[str, str]:
    fit, figures = f"polynomial({model.degree})", f'"committed_degree": {model.degree}'
    if model.strength:
        fit = f"ridge({model.degree}, {model.strength!r})"
        figures += f', "committed_lambda": {model.strength!r}'
    code = f"""committed = {fit}.fit(train[["x"]], train.y)
figures |= {{{figures}}}
figures |= named(committed_test=mse(committed, test))"""
    return "Refit the committed model, and use the test set once.", code


def _script(
    title: str,
    experiment: ValidationExperiment,
    committed: Candidate | None,
    own: Cells,
    notebook_cells: Cells,
) -> Script:
    """Put the data and the models before a view's cells, and any test score after them."""
    data = snippets.points(experiment.sample, with_test=committed is not None)
    if experiment.fixed is not None:
        data["validation"] = pd.Series(experiment.fixed.astype(int)).reindex(
            data.index, fill_value=0
        )
    methods = list(METHODS) if experiment.view == "stability" else [experiment.scheme.method]
    splitters = sorted({_splitter(experiment, method, "").partition("(")[0] for method in methods})
    penalised = {experiment.ridge, bool(committed.strength) if committed else experiment.ridge}
    cells = [
        snippets.load(experiment.sample),
        *[snippets.POLYNOMIAL] * (False in penalised),
        *[snippets.PENALISED] * (True in penalised),
        snippets.scores(experiment.metric),
        (_ABOUT_FOLDS, _FOLDS.format(splitters=", ".join(splitters))),
        *own,
        *([_test(committed)] if committed else []),
    ]
    if experiment.view != "stability":
        cells.append(("Print any figures that hold for the whole view.", snippets.PRINT_FIGURES))
    return Script(title, _AIM, cells, notebook_cells, data)
