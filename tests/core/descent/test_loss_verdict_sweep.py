"""Verdicts on random runs with each loss and penalty, checked by running ten times longer."""

from collections import defaultdict
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from core.descent.losses import LOSSES
from core.descent.method import Method
from core.descent.objective import Criterion
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import columns_problem
from core.descent.rates import good_rate, good_steps, stable_limit
from core.descent.run import follow
from core.descent.schedules import Schedule
from core.descent.verdicts import judge

KINDS = [kind for kind in product(LOSSES, (None, "ridge", "lasso")) if kind != ("mse", None)]


def random_problem(random, loss, penalty, sizes=(8, 30, 100)):
    x = random.normal(size=(random.choice(sizes), random.integers(1, 4)))
    X = np.column_stack([np.ones(len(x)), x])
    y = X @ random.normal(size=X.shape[1]) + random.choice([0.3, 1]) * random.standard_t(3, len(x))
    y = (y > np.median(y)) * 1.0 if loss == "log" else y + 3
    strength = 10 ** random.uniform(-2.5, 0) if penalty else 0
    criterion = Criterion(loss, random.choice([0.1, 1]), penalty, strength)
    return columns_problem(random.random(), X, y, X[:0], y[:0], ("x",) * X.shape[1], criterion)


@pytest.fixture(scope="module")
def trials():
    found = defaultdict(list)
    for seed in range(880):
        random = np.random.default_rng(seed)
        problem = random_problem(random, *KINDS[seed % len(KINDS)])
        method = Method(
            0,
            int(random.choice([20, 60, 150])),
            random.choice([None, None, 1, 4]),
            random.choice(["gd", "gd", "gd", *OPTIMIZERS]),
            seed,
            schedule=Schedule(random.choice(["constant"] * 6 + ["step", "inverse"]), 10),
        )
        rate = good_rate(problem, method) * 10 ** random.uniform(-1.3, 1.3)
        method = replace(method, learning_rate=rate)
        run, longer = (
            follow(problem.objective, problem.start, replace(method, steps=k * method.steps))
            for k in (1, 10)
        )
        verdict = judge(problem, method, run)
        found[verdict.finding].append((problem.data, run, longer, verdict))
        assert problem.data.quadratic or not (verdict.limit or stable_limit(problem, method))
        assert longer.loss.min() >= problem.data.lowest * (1 - 1e-9)
    return found


def share(trials, claim):
    assert len(trials) >= 5
    return np.mean([claim(*trial) for trial in trials])


def gaps(data, *runs):
    return [np.median(run.loss[len(run.loss) * 3 // 4 :]) - data.lowest for run in runs]


def test_a_converged_run_is_at_the_minimum_from_the_step_named(trials):
    def claim(data, run, longer, verdict):
        return (run.loss[verdict.step :] <= data.lowest + verdict.goal.tolerance).all()

    assert share(trials["converged"], claim) == 1


def test_a_passing_run_leaves_at_the_step_named(trials):
    def claim(data, run, longer, verdict):
        return longer.loss[verdict.step] > data.lowest + verdict.goal.tolerance

    assert share(trials["passing"], claim) == 1


@pytest.mark.parametrize("loss", LOSSES)
def test_a_descending_run_gets_lower_when_it_runs_longer(trials, loss):
    chosen = [
        each
        for each in trials["descending"] + trials["dying swing"] + trials["zigzag"]
        if each[0].criterion.loss == loss
    ]
    assert share(chosen, lambda data, run, longer, _: np.greater(*gaps(data, run, longer))) >= 0.95


def test_a_hovering_run_is_not_much_lower_when_it_runs_longer(trials):
    def claim(data, run, longer, _):
        now, then = gaps(data, run, longer)
        return then > now / 5

    assert share(trials["noise"] + trials["hovering"] + trials["bouncing"], claim) >= 0.85


def test_a_run_that_never_settles_still_takes_steps_much_later(trials):
    def claim(data, run, longer, _):
        now, then = (np.abs(np.diff(each.theta[-20:], axis=0)).mean() for each in (run, longer))
        return data.criterion.loss == "mae" and then > now / 30

    assert share(trials["corner"] + trials["corner nearby"], claim) == 1


def test_only_log_loss_without_a_penalty_has_no_minimum(trials):
    assert share(trials["separable"], lambda data, *_: data.criterion.penalty is None) == 1


def test_most_runs_get_a_definite_finding(trials):
    unsettled, total = len(trials["unsettled"]), sum(map(len, trials.values()))
    assert unsettled < 0.15 * total


@pytest.mark.parametrize("loss, penalty", KINDS)
def test_the_good_rate_and_length_bring_batch_descent_near_the_minimum(loss, penalty):
    for seed in range(12):
        problem = random_problem(np.random.default_rng(seed), loss, penalty, (60, 200))
        rate = good_rate(problem, Method(0, 1))
        losses = follow(
            problem.objective, problem.start, Method(rate, good_steps(problem, rate))
        ).loss
        first, last = losses[[0, -1]] - problem.data.lowest
        assert last <= 0.05 * first + 1e-9, seed
