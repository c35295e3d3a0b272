"""The Validation page as a table and as scikit-learn code. Neither opens a sealed test set."""

import pandas as pd

from components import snippets
from components.page import Script
from components.validation.seal import read_commitment
from components.validation.settings import METHODS
from components.validation.stability import RESHUFFLES
from components.validation.study import STRENGTHS, Study, read_study
from components.values import Values

MOST_FOLD_COLUMNS = 100

# scikit-learn's alpha multiplies the sum of squares, so it is λ times each fold's own row count.
_RIDGE = '''


class MeanRidge(Ridge):
    """Minimises MSE + alpha·Σβ², whatever the number of rows."""

    def fit(self, X, y):
        return super().fit(X, y, sample_weight=np.full(len(y), 1 / len(y)))


def ridge(degree, strength):
    return penalised(degree, MeanRidge(strength, solver="svd"))'''


def table(values: Values) -> pd.DataFrame:
    study = read_study(values)
    result, shown = study.result, slice(study.first, study.last + 1)
    columns = {
        "lambda" if study.ridge else "degree": study.places[shown],
        "validation_mse": result.mse[shown],
        "standard_error": result.standard_error[shown],
    }
    if 1 < len(result.fold_mse) <= MOST_FOLD_COLUMNS:
        columns |= {f"fold_{k}": errors[shown] for k, errors in enumerate(result.fold_mse, start=1)}
    return pd.DataFrame(columns)


def _splitter(study: Study, method: str, seed: str) -> str:
    scheme = study.scheme
    if method == "holdout" and study.fixed is not None:
        return "PredefinedSplit(np.where(train.validation == 1, 0, -1))"
    return {
        "holdout": f"ShuffleSplit(1, test_size={scheme.validation_rows}, random_state={seed})",
        "kfold": f"KFold({scheme.folds}, shuffle=True, random_state={seed})",
        "loo": "LeaveOneOut()",
        "repeated": f"RepeatedKFold(n_splits={scheme.folds}, "
        f"n_repeats={scheme.repeats}, random_state={seed})",
    }[method]


def script(values: Values, library: str) -> Script:
    study = read_study(values)
    committed, scheme = read_commitment(values, study), study.scheme
    data = snippets.points(study.sample, with_test=committed is not None)
    if study.fixed is not None:
        data["validation"] = pd.Series(study.fixed.astype(int)).reindex(data.index, fill_value=0)
    methods = list(METHODS) if study.view == "stability" else [scheme.method]
    names = sorted({_splitter(study, method, "").partition("(")[0] for method in methods})
    if study.ridge:
        candidates, model = STRENGTHS.tolist(), f"ridge({study.folds.degree}, candidate)"
    else:
        candidates, model = list(range(study.first, study.last + 1)), "polynomial(candidate)"
    models = [snippets.PENALISED + _RIDGE] * bool(study.ridge or (committed and committed.strength))
    models += [snippets.POLYNOMIAL] * bool(
        not study.ridge or (committed and not committed.strength)
    )
    scoring = f"""from sklearn.model_selection import {", ".join(names)}, cross_val_score

candidates = {candidates}


def validation_mse(candidate, splitter):
    scores = cross_val_score(
        {model}, train[["x"]], train.y, cv=splitter, scoring="neg_mean_squared_error"
    )
    return -scores.mean()"""
    cells = [
        (snippets.about(study.sample), snippets.LOAD),
        *(("The model.", code) for code in models),
    ]
    cells.append(("A candidate's error is the mean of its folds' errors.", scoring))
    if study.view == "stability":
        each = "\n".join(
            f'        "{m}": {_splitter(study, m, "seed")},' for m in METHODS if m != "loo"
        )
        code = f"""def pick(splitter):
    return min(candidates, key=lambda candidate: validation_mse(candidate, splitter))


picks = {{"loo": [pick(LeaveOneOut())]}}
for seed in range({scheme.seed}, {scheme.seed + RESHUFFLES}):
    splitters = {{
{each}
    }}
    for method, splitter in splitters.items():
        picks.setdefault(method, []).append(pick(splitter))
for method, degrees in picks.items():
    print(method, pd.Series(degrees).value_counts().sort_index().to_dict())"""
        return Script(
            "How stable is the choice?",
            [*cells, ("Reshuffle, and count the picks. This takes minutes.", code)],
            data,
        )
    code = f"""splitter = {_splitter(study, scheme.method, str(scheme.seed))}
errors = pd.Series({{candidate: validation_mse(candidate, splitter) for candidate in candidates}})
print(pd.DataFrame({{"MSE": errors, "RMSE": np.sqrt(errors)}}))
print("Lowest at", errors.idxmin())"""
    cells.append(("Try every candidate.", code))
    if committed:
        final = (
            f"ridge({committed.degree}, {committed.strength!r})"
            if committed.strength
            else f"polynomial({committed.degree})"
        )
        code = f"""final = {final}.fit(train[["x"]], train.y)
test_mse = mean_squared_error(test.y, final.predict(test[["x"]]))
print("Test MSE", test_mse, "RMSE", np.sqrt(test_mse))"""
        cells.append(("Refit the committed model, and use the test set once.", code))
    return Script("Cross-validation", cells, data)
