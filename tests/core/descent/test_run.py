import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from core.descent import batches
from core.descent.landscapes import LANDSCAPES
from core.descent.method import Method
from core.descent.objective import DataObjective
from core.descent.on_arrays import descend
from core.descent.run import follow
from core.descent.schedules import Schedule
from core.errors import InputError
from core.least_squares import SquaredError
from tests.facts import TORCH_RUNS, VALUES, line_design

LINE, TIPS = VALUES["tutorial_line"], VALUES["tips"]


def random_problem(seed, rows, columns):
    random = np.random.default_rng(seed)
    return (
        random.normal(size=(rows, columns)),
        random.normal(size=rows),
        random.normal(size=columns),
    )


def test_the_tutorials_path_is_reproduced():
    run = descend(*line_design("tutorial"), start=LINE["start"], learning_rate=0.05, steps=20)
    assert_allclose(run.theta, LINE["path_learning_rate_0.05"], rtol=1e-12)


def test_the_tutorials_losses_gradient_optimum_and_limit_are_reproduced():
    loss = SquaredError.of(*line_design("tutorial"))
    for theta, mse in LINE["mse_at"].items():
        assert loss.loss(np.array(theta.split(","), float)) == pytest.approx(mse, rel=1e-12)
    assert_allclose(loss.gradient(np.array(LINE["start"])), LINE["gradient_at_start"], rtol=1e-12)
    assert_allclose(loss.optimum(np.zeros(2)), LINE["optimum"], rtol=1e-12)
    assert loss.lowest == pytest.approx(LINE["optimum_mse"], rel=1e-12)
    assert 2 / loss.curvatures[0] == pytest.approx(LINE["largest_stable_learning_rate"], rel=1e-12)


def test_descent_on_raw_tips_reaches_the_least_squares_line():
    X, y = line_design("tips")
    run, loss = (
        descend(X, y, start=[0, 0], learning_rate=0.002, steps=40_000),
        SquaredError.of(X, y),
    )
    assert_allclose(
        [*run.theta[-1], run.loss[-1]], list(TIPS["tip_on_total_bill"].values()), rtol=1e-9
    )
    assert 2 / loss.curvatures[0] == pytest.approx(TIPS["largest_stable_learning_rate_raw"])
    assert loss.curvatures[0] / loss.curvatures[1] == pytest.approx(TIPS["hessian_condition_raw"])


@given(st.integers(0, 999), st.integers(1, 30), st.integers(1, 6), st.sampled_from([1.0, 0.5]))
def test_the_gradient_is_the_slope_of_the_loss(seed, rows, columns, weight):
    X, y, theta = random_problem(seed, rows, columns)

    def mse(theta):
        return weight * np.mean((X @ theta - y) ** 2)

    slopes = [(mse(theta + step) - mse(theta - step)) / 2e-5 for step in 1e-5 * np.eye(columns)]
    loss = SquaredError.of(X, y, weight)
    assert loss.loss(theta) == pytest.approx(mse(theta))
    assert_allclose(loss.gradient(theta), slopes, atol=1e-8)


@given(
    st.integers(0, 999),
    st.integers(2, 40),
    st.sampled_from([1, 2, 5, 14]),
    st.integers(1, 45),
    st.sampled_from(["shuffle", "fresh"]),
)
def test_every_run_equals_the_plain_loop(seed, rows, columns, size, sampling):
    X, y, theta = random_problem(seed, rows, columns)
    run = descend(
        X,
        y,
        start=theta,
        learning_rate=0.01,
        steps=50,
        batch_size=size,
        seed=seed,
        sampling=sampling,
    )
    random, waiting = np.random.default_rng(seed), []
    for step in range(1, 51):
        if sampling == "fresh":
            batch = random.choice(rows, min(size, rows), replace=False)
        else:
            waiting = waiting if len(waiting) else random.permutation(rows)
            batch, waiting = waiting[:size], waiting[size:]
        theta = theta - 0.01 * 2 / len(batch) * X[batch].T @ (X[batch] @ theta - y[batch])
        assert_allclose(run.theta[step], theta, atol=1e-12)
        assert run.loss[step] == pytest.approx(np.mean((X @ theta - y) ** 2))


@pytest.mark.parametrize("sampling", ["shuffle", "fresh"])
def test_the_size_of_the_blocks_does_not_change_a_run(monkeypatch, sampling):
    X, y, start = random_problem(0, 23, 3)
    settings = {
        "start": start,
        "learning_rate": 0.02,
        "steps": 90,
        "batch_size": 5,
        "sampling": sampling,
    }
    whole = descend(X, y, **settings)
    monkeypatch.setattr(batches, "BLOCK", 30)
    assert_allclose(descend(X, y, **settings).theta, whole.theta, atol=1e-14)


@pytest.mark.parametrize(
    "case", TORCH_RUNS, ids=lambda c: f"{c['loss']}-{c['optimizer']}-{c['schedule']}"
)
def test_each_optimiser_follows_pytorch(case):
    loss = (
        DataObjective.of(*line_design("tutorial"))
        if case["loss"] == "line"
        else LANDSCAPES[case["loss"]]
    )
    method = Method(
        case["rate"], 25, optimizer=case["optimizer"], schedule=Schedule(case["schedule"], 10)
    )
    assert_allclose(
        follow(loss, np.array(case["path"][0]), method).theta, case["path"], atol=1e-10, rtol=0
    )


@pytest.mark.parametrize("rate", [0.003, 1.0, 1e300])
@pytest.mark.parametrize("optimizer", ["gd", "nesterov"])
def test_a_diverging_run_stops_early_with_finite_numbers(rate, optimizer):
    run = descend(
        *line_design("tips"), start=[0, 0], learning_rate=rate, steps=5000, optimizer=optimizer
    )
    assert run.ending == "runaway" and len(run.loss) == len(run.theta) < 5001
    assert np.isfinite(run.theta).all() and np.isfinite(run.loss).all()


def test_mini_batches_test_epsilon_once_an_epoch():
    run = descend(
        *line_design("tutorial"),
        start=[4, 1.5],
        learning_rate=0.01,
        steps=900,
        batch_size=15,
        epsilon=0.01,
    )
    assert run.ending == "epsilon" and (len(run.loss) - 1) % 7 == 0
    assert abs(run.loss[-1] - run.loss[-8]) < 0.01 <= abs(run.loss[-8] - run.loss[-15])


def test_no_steps_leave_the_start():
    assert_array_equal(
        descend(*line_design("tips"), start=[1, 2], learning_rate=1, steps=0).theta, [[1, 2]]
    )


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"learning_rate": float("nan")}, "learning rate"),
        ({"steps": -1}, "Steps"),
        ({"batch_size": 0}, "batch size"),
        ({"optimizer": "newton"}, "newton"),
        ({"start": [0]}, "start"),
    ],
)
def test_bad_arguments_are_named(change, cause):
    with pytest.raises(InputError, match=cause):
        descend(
            *line_design("tips"), **{"start": [0, 0], "learning_rate": 0.1, "steps": 3} | change
        )
