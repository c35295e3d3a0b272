"""Paths for every loss and penalty, against PyTorch and against the plain loop."""

import json
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from core.descent import descend, objective, optimizers
from core.descent.losses import LOSSES
from core.descent.method import Method
from core.descent.objective import Criterion, DataObjective
from core.descent.optimizers import OPTIMIZERS
from core.descent.run import follow, follow_on
from core.descent.schedules import Schedule
from core.descent.together import are_apart, final_losses, follow_all
from core.errors import InputError

TORCH = json.loads((Path(__file__).parents[2] / "reference/torch_losses.json").read_text())
X, Y, START = (np.array(TORCH[name]) for name in ("X", "y", "start"))
CRITERIA = [
    Criterion(loss, 0.7, penalty, 0.15 * bool(penalty))
    for loss, penalty in product(LOSSES, (None, "ridge", "lasso"))
]
every_criterion = pytest.mark.parametrize(
    "criterion", CRITERIA, ids=lambda c: f"{c.loss}-{c.penalty}"
)


def target(loss):
    return (Y > 1) * 1.0 if loss == "log" else Y


def on_rows(criterion):
    return DataObjective.of(X, target(criterion.loss), criterion)


@pytest.mark.parametrize(
    "case", TORCH["runs"], ids=lambda c: f"{c['loss']}-{c['penalty']}-{c['optimizer']}"
)
def test_each_path_follows_pytorch(case):
    run = descend(
        X,
        target(case["loss"]),
        start=START,
        learning_rate=TORCH["rate"],
        steps=TORCH["steps"],
        delta=TORCH["delta"],
        strength=TORCH["strength"] * bool(case["penalty"]),
        **{name: case[name] for name in ("loss", "penalty", "optimizer")},
    )
    path = run.theta[TORCH["every"] :: TORCH["every"]]
    assert_allclose(path, case["path"], atol=1e-9)
    assert ((path == 0) == (np.array(case["path"]) == 0)).all()


@every_criterion
def test_mini_batches_read_their_own_rows(criterion):
    slope = {
        "mse": lambda p, y: 2 * (p - y),
        "mae": lambda p, y: np.sign(p - y),
        "huber": lambda p, y: np.clip(p - y, -0.7, 0.7),
        "log": lambda p, y: expit(p) - y,
    }[criterion.loss]
    random, theta, y = np.random.default_rng(3), START, target(criterion.loss)
    strengths = np.array([0, 0.15, 0.15, 0.15])
    for rows in (b for _ in range(3) for b in np.split(random.permutation(25), [7, 14, 21])):
        ridge = 2 * strengths * theta * (criterion.penalty == "ridge")
        theta = theta - 0.1 * (slope(X[rows] @ theta, y[rows]) @ X[rows] / len(rows) + ridge)
        if criterion.penalty == "lasso":
            theta = np.sign(theta) * np.maximum(np.abs(theta) - 0.1 * strengths, 0)
    assert_allclose(follow(on_rows(criterion), START, Method(0.1, 12, 7, seed=3)).theta[-1], theta)


@every_criterion
@pytest.mark.parametrize("names", [("gd",), ("adam",), tuple(OPTIMIZERS)])
@pytest.mark.parametrize("sizes", [(None,), (7,), (None, 7, 1)])
def test_runs_that_share_an_array_equal_runs_made_alone(criterion, names, sizes):
    data, schedule = on_rows(criterion), Schedule("inverse")
    cases = enumerate(product(names, sizes), start=5)
    methods = [Method(k / 500, 15, size, name, schedule=schedule) for k, (name, size) in cases]
    swept = final_losses(data, START, methods, np.array([0.5, 1]))
    for method, run, ends in zip(methods, follow_all(data, START, methods), swept, strict=True):
        alone = follow(data, START, method)
        assert run.state.keys() == alone.state.keys()
        assert_allclose(
            [run.theta, *run.state.values()], [alone.theta, *alone.state.values()], atol=1e-10
        )
        assert ends[1] == pytest.approx(alone.loss[-1], rel=1e-9)


@pytest.mark.parametrize("sampling", ["shuffle", "fresh"])
@pytest.mark.parametrize("sizes", [(None, 1), (None, 60, 1), (None, 65, 1)])
@pytest.mark.parametrize("penalty", [None, "ridge", "lasso"])
def test_runs_on_many_rows_equal_runs_made_alone(penalty, sizes, sampling):
    rows = np.random.default_rng(0).normal(size=(701, 4))
    criterion = Criterion(penalty=penalty, strength=0.02 * bool(penalty), weight=0.5)
    data, start = DataObjective.of(rows[:, :3], rows[:, 3], criterion), np.ones(3)
    methods = [Method(0.002, 400, size, "momentum", sampling=sampling) for size in sizes]
    assert are_apart(data, methods) == (65 in sizes)
    for method, run in zip(methods, follow_all(data, start, methods), strict=True):
        assert_allclose(run.theta, follow(data, start, method).theta, atol=1e-12)


def test_an_edited_optimiser_takes_effect_among_others(monkeypatch):
    still = eval("lambda g, t, s: (0 * g, {'s': s})")
    monkeypatch.setattr(optimizers.adagrad, "__code__", still.__code__)
    methods = [Method(0.1, 5, optimizer=name) for name in ("adagrad", "adam")]
    edited, other = follow_all(on_rows(Criterion()), START, methods)
    assert (edited.theta == START).all() and (other.theta[-1] != START).all()


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_a_run_that_is_followed_on_equals_a_longer_one(name):
    data = on_rows(Criterion("huber", penalty="lasso", strength=0.1))
    method = Method(0.05, 10, 7, name, schedule=Schedule("inverse"))
    longer = follow(data, START, replace(method, steps=25))
    assert_allclose(follow_on(data, method, follow(data, START, method), 15), longer.theta[11:])


@pytest.mark.parametrize("name", OPTIMIZERS)
def test_every_optimiser_ends_at_the_lassos_optimum_with_exact_zeros(name):
    data = on_rows(Criterion(penalty="lasso", strength=1.5))
    method = Method(
        0.5 if name == "adagrad" else 0.05, 3000, optimizer=name, schedule=Schedule("step", 400)
    )
    end, best = follow(data, START, method).theta[-1], data.optimum(START)
    assert_allclose(end, best, atol=1e-3)
    assert (best == 0).any() and ((end == 0) == (best == 0)).all()


@every_criterion
def test_the_size_of_the_blocks_changes_no_loss_or_gradient(monkeypatch, criterion):
    data = DataObjective.of(np.tile(X, (30, 1)), np.tile(target(criterion.loss), 30), criterion)
    points, small = np.random.default_rng(0).normal(size=(5, 4)), on_rows(criterion)
    losses, gradients = small.loss(points), small.gradient(points)
    monkeypatch.setattr(objective, "BLOCK", 10)
    assert_allclose(data.loss(points), losses)
    assert_allclose(data.gradient(points), gradients, atol=1e-12)


@pytest.mark.filterwarnings("error")
def test_log_loss_never_overflows():
    data = DataObjective.of([[1.0], [1.0]], [0, 1], Criterion("log"))
    assert_allclose(data.loss(np.array([[1e300], [-800]])), [5e299, 400])
    assert_allclose(data.gradient(np.array([[1e300], [-800]])), [[0.5], [-0.5]])


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"loss": "hinge"}, "'hinge' is not a loss"),
        ({"loss": "log"}, "0 or 1"),
        ({"loss": "huber", "delta": 0}, "delta"),
        ({"delta": np.nan}, "delta"),
        ({"penalty": "l2"}, "'l2' is not a penalty"),
        ({"penalty": "ridge", "strength": -1}, "strength"),
        ({"strength": 1}, "needs a penalty"),
    ],
)
def test_a_bad_loss_or_penalty_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        descend(X, Y, start=START, learning_rate=0.1, steps=3, **options)
