"""Cross-validated errors agree with scikit-learn, and their comparison admits luck."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    OneHotEncoder,
    PolynomialFeatures,
    StandardScaler,
)

from core.data.datasets import Dataset
from core.data.splits import Split
from core.features import cross_validation
from core.features.cross_validation import compare, held_out_errors, shared_folds
from core.features.design import build_design
from core.features.terms import Model, Term

A, B, KIND = Term("x", "a"), Term("x", "b"), Term("onehot", "kind")


def table(n=120, seed=0, b=1.0, noise="normal"):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.uniform(1, 4, (n, 2)), columns=["a", "b"])
    errors = random.normal(size=n) if noise == "normal" else random.standard_t(3, n)
    return frame.assign(kind=random.choice(list("pqrs"), n), y=20 + frame.a + b * frame.b + errors)


def design_of(frame, *terms, split="none", **options):
    dataset = Dataset("t", "t", frame.astype({"kind": "category"}), "a", "y")
    return build_design(dataset, Model("y", terms, **options), Split(split))


def errors_of(*designs, seed=0):
    folding = shared_folds(list(designs), seed)
    return [held_out_errors(design, folding) for design in designs]


def reference(frame, steps, intercept=True, log=False, seed=0):
    encoders = make_column_transformer(*steps, sparse_threshold=0)
    model = make_pipeline(encoders, LinearRegression(fit_intercept=intercept))
    if log:
        model = TransformedTargetRegressor(model, func=np.log, inverse_func=np.exp)
    folds = KFold(5, shuffle=True, random_state=seed)
    scores = cross_val_score(model, frame, frame.y, cv=folds, scoring="neg_mean_squared_error")
    return -scores.mean(), (cross_val_predict(model, frame, frame.y, cv=folds) - frame.y) ** 2


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize(
    ("terms", "steps"),
    [
        ([A, KIND], [("passthrough", ["a"]), (OneHotEncoder(), ["kind"])]),
        (
            [Term("std", "a"), Term("onehot", "kind", "q")],
            [(StandardScaler(), ["a"]), (OneHotEncoder(drop=["q"]), ["kind"])],
        ),
        (
            [Term("powers", "a", 3), Term("log", "b")],
            [
                (PolynomialFeatures(3, include_bias=False), ["a"]),
                (FunctionTransformer(np.log), ["b"]),
            ],
        ),
    ],
)
def test_the_error_is_that_of_a_pipeline_on_the_training_rows(terms, steps, intercept, log):
    frame = table(123)
    frame.loc[::11, "a"] = np.nan
    design = design_of(frame, *terms, split="shares", intercept=intercept, log_target=log)
    [found] = errors_of(design, seed=4)
    mse, squares = reference(frame.iloc[design.train], steps, intercept, log, seed=4)
    assert found.mse == pytest.approx(mse, rel=1e-9)
    np.testing.assert_allclose(found.squares, squares, rtol=1e-6)
    assert not found.unseen and not found.undetermined


def test_the_test_rows_change_nothing():
    frame = table()
    design = design_of(frame, Term("std", "a"), KIND, split="shares", intercept=False)
    frame.loc[design.test, ["a", "y"]] *= 50
    changed = design_of(frame, *design.model.terms, split="shares", intercept=False)
    assert errors_of(design)[0].mse == errors_of(changed)[0].mse


@pytest.mark.parametrize(
    ("dropped", "intercept"), [(None, False), (None, True), ("p", True), ("rare", True)]
)
def test_an_unseen_level_is_predicted_as_the_average_level(dropped, intercept):
    frame = table()
    frame.loc[7, "kind"] = "rare"
    [found] = errors_of(design_of(frame, Term("onehot", "kind", dropped), intercept=intercept))
    others = found.folding.fold != found.folding.fold[7]
    assert found.squares[7] == pytest.approx((frame.y[others].mean() - frame.y[7]) ** 2)
    assert (found.unseen, found.undetermined) == (1, 0)


def test_each_fold_picks_its_own_most_common_levels():
    frame = table(900).assign(kind=np.random.default_rng(1).integers(150, size=900))
    [found] = errors_of(design_of(frame, KIND))
    for number in range(5):
        held = found.folding.fold == number
        tally = Counter(sorted(frame.kind[~held]))
        levels = frame.kind.where(frame.kind.isin(dict(tally.most_common(30))), -1)
        predicted = levels[held].map(frame.y[~held].groupby(levels).mean())
        np.testing.assert_allclose(found.squares[held], (predicted - frame.y[held]) ** 2, 1e-6)


def test_two_models_share_the_rows_that_both_can_use():
    frame = table()
    frame.loc[:29, "b"] = np.nan
    small, large = errors_of(design_of(frame, A), design_of(frame, A, B))
    mse, squares = reference(frame[30:], [("passthrough", ["a"])])
    assert small.mse == pytest.approx(mse)
    found = compare(large, small)
    interval = stats.ttest_rel(large.squares, squares).confidence_interval()
    roots = np.sqrt(large.mse) + np.sqrt(small.mse)
    assert found.margin * roots == pytest.approx((interval.high - interval.low) / np.sqrt(2))
    assert compare(small, large) == replace(found, kind="higher", gap=-found.gap)


def test_tiny_data_gets_a_fold_for_each_row_and_no_winner():
    assert shared_folds([design_of(table(2), A)], 0) is None
    line, cubic = errors_of(design_of(table(4), A), design_of(table(4), Term("powers", "a", 3)))
    assert (line.folding.count, line.undetermined, cubic.undetermined) == (4, 0, 4)
    assert compare(line, cubic).kind == "few_rows"


def test_many_rows_are_sampled(monkeypatch):
    monkeypatch.setattr(cross_validation, "MOST_ROWS", 50)
    frame = table()
    [found] = errors_of(design_of(frame, A))
    assert (len(set(found.folding.rows)), found.folding.available) == (50, 120)
    mse, _ = reference(frame.iloc[found.folding.rows], [("passthrough", ["a"])])
    assert found.mse == pytest.approx(mse)


def verdicts(terms, others, tries=100, **data):
    frames = (table(seed=seed, **data) for seed in range(tries))
    pairs = (errors_of(design_of(frame, *terms), design_of(frame, *others)) for frame in frames)
    return Counter(compare(*pair).kind for pair in pairs)


@pytest.mark.parametrize(("n", "noise"), [(20, "normal"), (150, "heavy")])
def test_luck_is_rarely_taken_for_a_difference(n, noise):
    assert verdicts([A], [B], n=n, noise=noise)["luck"] >= 95
    # With this slope, b explains about as much as fitting its coefficient to 0.8·n rows costs.
    even = np.sqrt({"normal": 1, "heavy": 3}[noise] / (0.8 * n * 0.75))
    assert verdicts([A, B], [A], n=n, noise=noise, b=even)["luck"] >= 90
    assert verdicts([A, KIND], [A], n=n, noise=noise)["lower"] <= 2


def test_a_feature_that_matters_is_found():
    assert verdicts([A, B], [A], tries=30, n=150) == {"lower": 30}
