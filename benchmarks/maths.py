"""The core beside plain numpy and scikit-learn, each on one thread."""

import tracemalloc
from functools import partial

import numpy as np
from numpy.polynomial import Polynomial
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

from benchmarks.report import compare, milliseconds, row
from core.data.datasets import bundled
from core.data.splits import Split
from core.descent.on_arrays import descend
from core.features.design import build_design
from core.features.regression import regress
from core.features.terms import Model, Term
from core.polynomial.fits import fit_polynomials
from core.validation.cross_validation import cross_validate
from tests.facts import columns

STEPS, RATE, DEGREES = 200, 0.01, range(1, 14)
FOLDS = KFold(10, shuffle=True, random_state=0)


def plain_descent(X, y, batch_size):
    random, theta, waiting = np.random.default_rng(0), np.zeros(X.shape[1]), []
    path, losses = [theta], [np.mean((X @ theta - y) ** 2)]
    for _ in range(STEPS):
        rows = slice(None)
        if batch_size:
            waiting = waiting if len(waiting) else random.permutation(len(y))
            rows, waiting = waiting[:batch_size], waiting[batch_size:]
        batch = X[rows]
        theta = theta - RATE * 2 / len(batch) * (batch.T @ (batch @ theta - y[rows]))
        path.append(theta)
        losses.append(np.mean((X @ theta - y) ** 2))
    return np.array(path), np.array(losses)


def descent(name):
    x, y = columns(name)
    X = np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std()])
    for size in (None, 32, 1):
        ours = partial(
            descend, X, y, start=[0, 0], learning_rate=RATE, steps=STEPS, batch_size=size
        )
        plain = partial(plain_descent, X, y, size)
        np.testing.assert_allclose(ours().loss, plain()[1])
        compare(
            f"descend, {len(y):,} rows, batch {size or 'all'}: numpy loop",
            milliseconds(ours),
            milliseconds(plain),
        )


def pipeline_loop(x, y):
    for degree in DEGREES:
        model = make_pipeline(StandardScaler(), PolynomialFeatures(degree), LinearRegression())
        cross_val_score(model, x[:, None], y, cv=FOLDS, scoring="neg_mean_squared_error")


def polynomial_loop(x, y):
    for train, test in FOLDS.split(x):
        known, wanted = (x[train], y[train]), (x[test], y[test])
        for degree in DEGREES:
            np.mean((Polynomial.fit(*known, degree)(wanted[0]) - wanted[1]) ** 2)


def validation(name):
    x, y = columns(name)
    ours = milliseconds(lambda: cross_validate(x, y, 13, FOLDS))
    for title, loop in (("cross_val_score", pipeline_loop), ("Polynomial.fit", polynomial_loop)):
        compare(
            f"10-fold sweep, {len(y):,} rows: {title} loop",
            ours,
            milliseconds(partial(loop, x, y), 3),
        )
    alone = milliseconds(lambda: cross_validate(x, y, 13, LeaveOneOut()))
    compare(
        f"leave-one-out, {len(y):,} rows: one Polynomial.fit",
        alone,
        milliseconds(lambda: Polynomial.fit(x, y, 13)),
    )
    compare(
        f"leave-one-out, {len(y):,} rows: one fit_polynomials",
        alone,
        milliseconds(lambda: fit_polynomials(x, y, 13)),
    )


def features(name, target, numbers, category):
    dataset = bundled(name)
    model = Model(
        target, (*(Term("x", each) for each in numbers), Term("onehot", category)), intercept=False
    )
    encode = make_column_transformer(
        ("passthrough", numbers), (OneHotEncoder(sparse_output=False), [category])
    )
    pipeline, frame = make_pipeline(encode, LinearRegression(fit_intercept=False)), dataset.frame
    ours = milliseconds(lambda: regress(build_design(dataset, model, Split("none"))))
    theirs = milliseconds(lambda: pipeline.fit(frame, frame[target]).predict(frame))
    compare(f"one-hot model, {len(frame):,} rows: scikit-learn pipeline", ours, theirs)


def memory():
    row("\npeak MB of a sweep", "10-fold", "leave-one-out")
    for rows in (20_000, 200_000):
        x, y = np.random.default_rng(0).lognormal(size=(2, rows))
        peaks = []
        for splitter in (FOLDS, LeaveOneOut()):
            tracemalloc.start()
            cross_validate(x, y, 13, splitter)
            peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
            tracemalloc.stop()
        row(f"{rows:,} rows", *peaks)


def main():
    threadpool_limits(1)
    row("milliseconds", "ours", "baseline", "ratio")
    for name in ("tips", "houses-all"):
        descent(name)
    for name in ("mpg", "houses-all"):
        validation(name)
    features("tips", "tip", ["total_bill", "size"], "day")
    features("houses-all", "price", ["sqft_living", "grade"], "zipcode")
    memory()
