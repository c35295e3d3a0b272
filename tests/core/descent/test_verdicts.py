from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.data.datasets import BUNDLED, bundled
from core.data.splits import Split, sample_of
from core.descent.explain_step import explain_step
from core.descent.landscapes import LANDSCAPES, typed_landscape
from core.descent.local_minimum import bottom_from
from core.descent.method import Method
from core.descent.objective import MSE
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import landscape_problem, polynomial_problem
from core.descent.rates import good_rate, stable_limit
from core.descent.run import follow
from core.descent.schedules import Schedule
from core.descent.together import final_losses
from core.descent.verdicts import judge


def problem_on(name, degree=1, scaling="raw"):
    dataset = bundled(name)
    return polynomial_problem(
        sample_of(dataset, dataset.x, dataset.y, Split("none")), degree, scaling, MSE
    )


def verdict(problem, method, start=None):
    start = problem.start if start is None else np.array(start)
    return judge(problem, method, follow(problem.objective, start, method))


@pytest.mark.parametrize(
    "name, method, kind",
    [
        ("tutorial", Method(0.05, 200), "converged"),
        ("tutorial", Method(0.001, 50), "descending"),
        ("tutorial", Method(0.05, 600, batch_size=1), "hovering"),
        ("tutorial", Method(0.05, 4000, batch_size=1, schedule=Schedule("inverse")), "converged"),
        ("tutorial", Method(0.01, 300, schedule=Schedule("step", 5)), "stalled"),
        ("tips", Method(0.002121, 300), "descending"),
        ("tips", Method(0.002123, 300), "diverged"),
        ("tips", Method(0.1, 300, batch_size=4), "diverged"),
    ],
)
def test_runs_get_the_verdict_that_they_deserve(name, method, kind):
    assert verdict(problem_on(name), method).kind == kind


def test_raw_tips_stalls_at_step_four_far_from_the_best_intercept():
    problem, method = problem_on("tips"), Method(0.001, 300, epsilon=1e-4)
    assert follow(problem.objective, problem.start, method).theta[-1, 0] == pytest.approx(
        0.007, abs=3e-4
    )
    assert (verdict(problem, method).kind, verdict(problem, method).step) == ("stalled", 4)


def test_converged_names_the_first_step_that_stays_within_the_tolerance():
    problem, method = problem_on("tutorial"), Method(0.05, 200)
    gaps = follow(problem.objective, problem.start, method).loss / problem.data.lowest - 1
    step = verdict(problem, method).step
    assert gaps[step - 1] > 1e-3 >= gaps[step:].max()


@pytest.mark.parametrize("optimizer", ["gd", "momentum", "nesterov"])
def test_the_stable_limit_is_where_descent_breaks(optimizer):
    problem, method = problem_on("tutorial"), Method(0, 3000, optimizer=optimizer)
    limit = stable_limit(problem, method)
    below, above = (
        follow(problem.objective, problem.start, replace(method, learning_rate=limit * k))
        for k in (0.99, 1.01)
    )
    assert below.loss[-1] == pytest.approx(problem.data.lowest) and above.ending == "runaway"


def test_no_limit_is_claimed_where_none_holds():
    problem = problem_on("tutorial")
    for change in ({"batch_size": 8}, {"optimizer": "adam"}, {"schedule": Schedule("inverse")}):
        assert stable_limit(problem, Method(0.1, 9, **change)) is None
    for name in ("saddle", "rosenbrock"):
        assert stable_limit(landscape_problem(LANDSCAPES[name]), Method(0.1, 9)) is None


@pytest.mark.parametrize("name", BUNDLED)
@pytest.mark.parametrize("scaling", ["raw", "standardised", "orthogonal"])
def test_a_good_rate_never_blows_up(name, scaling):
    for degree in (1, 4, 10)[: 2 if name == "five" else 3]:
        problem = problem_on(name, degree, scaling)
        for size in (None, 1, 8):
            method = Method(0, 500, batch_size=size)
            run = follow(
                problem.objective,
                problem.start,
                replace(method, learning_rate=good_rate(problem, method)),
            )
            assert run.ending == "steps" and run.loss[-1] < 1.5 * run.loss[0]


@pytest.mark.parametrize("rate", [0.001, 0.04, 5.0])
def test_the_saddle_is_unbounded_below_at_any_rate(rate):
    assert verdict(landscape_problem(LANDSCAPES["saddle"]), Method(rate, 100)).kind == "unbounded"


@pytest.mark.parametrize(
    "name, start, method, finding",
    [
        ("dips", [0.0], Method(0.04, 100), "zero gradient"),
        ("dips", None, Method(1e-30, 100), "tiny steps"),
        ("valley", None, Method(0.05, 100), "bouncing"),
        ("valley", None, Method(0.051, 100), "unstable"),
        ("valley", [-4.5, 0.0], Method(0.06, 100), "converged"),  # it never moves the steep way
        ("rosenbrock", None, Method(0.04, 2000, optimizer="rmsprop"), "hovering"),
    ],
)
def test_special_fates_are_named(name, start, method, finding):
    assert verdict(landscape_problem(LANDSCAPES[name]), method, start).finding == finding


@pytest.mark.parametrize("seed", range(8))
def test_a_run_that_spikes_and_falls_back_is_not_said_to_descend(seed):
    method = Method(0.29, 200, batch_size=8, seed=seed)
    assert verdict(problem_on("tutorial"), method).kind == "hovering"


def test_neither_a_crawl_nor_a_dying_swing_is_called_hovering():
    assert verdict(problem_on("tutorial"), Method(1e-9, 120, batch_size=1)).kind == "descending"
    assert (
        verdict(problem_on("tutorial"), Method(0.05, 50, optimizer="momentum")).kind == "descending"
    )


def test_a_local_minimum_is_called_local():
    problem = landscape_problem(LANDSCAPES["dips"])
    assert verdict(problem, Method(0.04, 100)).goal.local
    assert not verdict(problem, Method(0.04, 100), [-3.0]).goal.local


@pytest.mark.parametrize(
    "text, kind", [("t0^2 + 2t1^2", "converged"), ("-t0^4", "unbounded"), ("sqrt(t0)", "stalled")]
)
def test_typed_formulas_are_judged_without_known_minima(text, kind):
    assert verdict(landscape_problem(typed_landscape(text, 3)), Method(0.1, 500)).kind == kind


@pytest.mark.parametrize(
    "text, at, found",
    [
        ("(t0+t1)^2", [0.5, -0.5], True),
        ("t0^4+t1^4", [0.01, 0.0], True),
        ("abs(t0)+abs(t1)", [1e-5, 1e-5], True),
        ("(1-t0)^2+100(t1-t0^2)^2", [1.001, 1.002], True),
        ("(1-t0)^2+100(t1-t0^2)^2", [0.5, 0.25], False),
        ("exp(t0)", [-40.0], False),
        ("exp(t0)+1", [-900.0], False),
        ("t0^3", [1e-6], False),
        ("t0^3+10000(t1-0.37t0)^2", [1e-6, 0.0], False),
        ("t0^2-t1^2", [0.0, 0.0], False),
    ],
)
def test_level_ground_is_a_minimum_only_if_nothing_around_it_is_lower(text, at, found):
    assert bottom_from(typed_landscape(text, 3), np.array(at))[1] == found


@pytest.mark.parametrize(
    "text, limit",
    [("t0^2+t1^2", 1), ("(t0+t1)^2/2", 1), ("3t0*t0+t0", 1 / 3), ("abs(t0)+t1^2", None)],
)
def test_a_typed_quadratic_bowl_has_its_stable_limit(text, limit):
    problem = landscape_problem(typed_landscape(text, 3))
    assert stable_limit(problem, Method(0.1, 9)) == pytest.approx(limit)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("size", [None, 7])
def test_the_sweep_equals_separate_runs(optimizer, size):
    problem, rates = problem_on("tutorial"), np.array([0.001, 0.01, 0.05])
    method = Method(0, 40, size, optimizer, schedule=Schedule("inverse"))
    each = [
        follow(problem.objective, problem.start, replace(method, learning_rate=r)).loss[-1]
        for r in rates
    ]
    [swept] = final_losses(
        problem.objective, problem.start, [replace(method, learning_rate=1)], rates
    )
    assert_allclose(swept, each, rtol=1e-9)


def test_the_fan_of_other_batches_narrows_as_the_batch_grows():
    problem, widths = problem_on("tutorial"), []
    for size in (2, 20, 90):
        method = Method(0.01, 5, size)
        step = explain_step(problem, method, follow(problem.objective, problem.start, method), 0)
        widths.append(np.linalg.norm(step.fan - step.full_gradient))
    assert widths[0] > 2 * widths[1] > 4 * widths[2]
