"""Verdicts on random runs, checked by running ten times longer and against the true minima."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pytest

from core.data.datasets import SYNTHETIC, bundled, synthetic
from core.data.splits import Split, sample_of
from core.descent.landscapes import LANDSCAPES, typed_landscape
from core.descent.method import Method
from core.descent.objective import MSE
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem, landscape_problem, polynomial_problem
from core.descent.rates import good_rate, stable_limit
from core.descent.run import Run, follow
from core.descent.schedules import Schedule
from core.descent.verdicts import Verdict, judge

# Formulas with random constants a, b and c, and the loss at their only minimum, if they have one.
FORMULAS = {
    "{a}(t0-{b})^2+{c}t1^2": 0,
    "(t0+{a}t1-{b})^2+7": 7,
    "({b}-t0)^2+{c}0(t1-t0^2)^2": 0,
    "{a}t0^4+{c}t1^2-1": -1,
    "abs(t0-{b})+{a}t1^2": 0,
    "sqrt(1+{a}t0^2+{c}t1^2)": 1,
    "log(1+{c}(t0-{b})^2)": 0,
    "exp({a}t0)": None,
    "{a}t0^3": None,
    "t0^3+{c}(t1-{b}t0)^2": None,
    "{a}t0^2-{b}t1^2": None,
    "tanh({a}t0)+t1^2": None,
    "1/(1+{a}t0^2)": None,
}


@dataclass
class Trial:
    problem: Problem
    method: Method
    run: Run
    longer: Run
    verdict: Verdict
    lowest: float | None  # the truth

    def __repr__(self):
        return f"{self.problem.key} {self.method}"

    def gaps(self):
        """How far above the lowest loss the run ends, and how far the longer run does."""
        floor = self.longer.loss.min() if self.lowest is None else self.lowest
        now, then = (run.loss[len(run.loss) * 3 // 4 :] - floor for run in (self.run, self.longer))
        return np.median(now), np.median(then)


def random_problem(random):
    source = random.choice(["data", "data", "formula", "landscape"])
    if source == "formula":
        text = random.choice(list(FORMULAS))
        a, b, c = np.round([*random.uniform(0.2, 1.5, 2), random.integers(1, 12)], 1)
        typed = typed_landscape(text.format(a=a, b=b, c=int(c)), 3)
        return landscape_problem(typed), FORMULAS[text]
    if source == "landscape":
        name = random.choice(["valley", "rosenbrock", "himmelblau"])
        return landscape_problem(LANDSCAPES[name]), 0
    name = random.choice([*SYNTHETIC, "tips", "mpg"])
    size, noise = int(random.choice([8, 30, 100, 400])), random.choice([0, 0.1, 1, 3])
    data = synthetic(name, size, noise, random.integers(99)) if name in SYNTHETIC else bundled(name)
    sample = sample_of(data, data.x, data.y, Split("none"))
    scaling = random.choice(["raw", "standardised", "orthogonal"])
    problem = polynomial_problem(sample, int(random.choice([1, 1, 2, 3])), scaling, MSE)
    X, y = problem.data.rows[:, :-1], problem.data.rows[:, -1]
    return problem, np.mean((X @ np.linalg.lstsq(X, y, rcond=1e-15)[0] - y) ** 2)


def random_trial(seed):
    random = np.random.default_rng(seed)
    problem, lowest = random_problem(random)
    method = Method(
        0,
        int(random.choice([20, 60, 120, 300])),
        random.choice([None, 1, 4, 20]) if problem.data else None,
        random.choice(["gd", "gd", "gd", *OPTIMIZERS]),
        seed,
        schedule=Schedule(random.choice(["constant"] * 6 + ["step", "inverse"]), 10),
    )
    rate = good_rate(problem, method) * 10 ** random.uniform(-1.3, 1.3)
    if (limit := stable_limit(problem, method)) and random.random() < 0.3:
        rate = limit * random.choice([0.99, 1, 1.01])
    method = replace(method, learning_rate=rate)
    run, longer = (
        follow(problem.objective, problem.start, replace(method, steps=k * method.steps))
        for k in (1, 10)
    )
    return Trial(problem, method, run, longer, judge(problem, method, run), lowest)


@pytest.fixture(scope="module")
def trials():
    found = defaultdict(list)
    for trial in map(random_trial, range(1200)):
        found[trial.verdict.finding].append(trial)
    return found


def share(trials, claim):
    assert len(trials) >= 5
    return np.mean([claim(trial) for trial in trials])


def test_a_converged_run_is_at_a_true_minimum_from_the_step_named(trials):
    def claim(trial):
        goal, loss = trial.verdict.goal, trial.run.loss[trial.verdict.step :]
        return trial.lowest is not None and (loss <= trial.lowest + 1.01 * goal.tolerance).all()

    assert share(trials["converged"], claim) == 1


def test_a_run_that_ends_at_the_minimum_is_called_converged_or_shown_to_leave(trials):
    for trial in (each for group in trials.values() for each in group if each.lowest is not None):
        near = np.abs(trial.longer.loss - trial.lowest) <= trial.verdict.goal.tolerance
        if abs(trial.run.loss[-1] - trial.lowest) <= 0.99 * trial.verdict.goal.tolerance:
            assert trial.verdict.finding in ("converged", "passing", "unstable"), trial
        if trial.verdict.finding == "passing":
            assert not near[trial.verdict.step], trial


@pytest.mark.parametrize("finding, least", [("descending", 0.97), ("dying swing", 0.9)])
def test_a_descending_run_gets_lower_when_it_runs_longer(trials, finding, least):
    assert share(trials[finding], lambda trial: np.greater(*trial.gaps())) >= least


@pytest.mark.parametrize(
    "finding, least", [("noise", 0.85), ("hovering", 0.85), ("bouncing", 0.85)]
)
def test_a_hovering_run_is_not_much_lower_when_it_runs_longer(trials, finding, least):
    def claim(trial):
        now, then = trial.gaps()
        return then > now / 5

    assert share(trials[finding], claim) >= least


def test_a_stalled_run_gains_little_when_it_runs_longer(trials):
    def claim(trial):
        gained, travelled = trial.run.loss[-1] - trial.longer.loss[-1], np.ptp(trial.run.loss)
        return gained <= 0.02 * travelled

    stalled = trials["decayed"] + trials["tiny steps"] + trials["zero gradient"]
    assert share(stalled, claim) == 1


def test_an_unstable_run_ends_higher_when_it_runs_longer(trials):
    assert share(trials["unstable"], lambda t: t.longer.loss[-1] > t.run.loss[-1]) == 1


def test_only_a_formula_without_a_minimum_falls_without_a_floor(trials):
    assert share(trials["no floor"], lambda trial: trial.lowest is None) == 1


@pytest.mark.parametrize("cause, settles", [("batches", True), ("rate", False)])
def test_batches_are_blamed_only_where_full_batches_would_be_stable(trials, cause, settles):
    def claim(trial):
        method = replace(trial.method, batch_size=None, steps=3000, schedule=Schedule())
        loss = follow(trial.problem.objective, trial.problem.start, method).loss
        return (loss[-1] < loss[0]) == settles

    failed = trials["runaway"] + trials["blown up"] + trials["noise"]
    assert share([trial for trial in failed if trial.verdict.cause == cause], claim) == 1


def test_most_runs_get_a_definite_finding(trials):
    assert len(trials["unsettled"]) < 0.1 * sum(map(len, trials.values()))
