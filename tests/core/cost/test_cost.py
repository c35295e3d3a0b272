import numpy as np
import pytest

from core.cost.batch_size import moments_of, trade_off
from core.cost.operations import Job, crossings, measurable
from core.data.datasets import bundled
from core.data.splits import Split, sample_of
from core.descent.method import Method
from core.descent.objective import MSE
from core.descent.problem import polynomial_problem
from core.descent.run import follow

PROBLEM = polynomial_problem(
    sample_of(bundled("tips"), "total_bill", "tip", Split("none")), 1, "standardised", MSE
)


def test_descent_crosses_the_normal_equation_where_the_algebra_says():
    job = Job(rows=1000, features=50, batch=10, steps=1)
    assert dict(crossings(job, "steps", (1, 1e6))) == pytest.approx({"batch": 52.5, "mini": 5250})


def test_huge_jobs_are_never_timed():
    assert measurable(Job(1000, 10, 32, 100), "batch")
    assert not any(
        measurable(Job(1e8, 1e5, 32, 1e6), method) for method in ("normal", "batch", "mini")
    )


@pytest.mark.parametrize("size", [4, 40])
def test_the_trade_off_agrees_with_simulated_runs(size):
    data = PROBLEM.data
    found = trade_off(moments_of(data.squares, PROBLEM.start), np.array([size]))
    steps = int(found.updates[0])
    runs = [
        follow(data, PROBLEM.start, Method(found.rates[0], steps, size, seed=k, sampling="fresh"))
        for k in range(300)
    ]
    gap = np.mean([run.loss for run in runs], axis=0) / data.lowest - 1
    assert gap[-1] < 0.0115 < gap[steps * 3 // 4]

    X, y, random = data.rows[:, :2], data.rows[:, 2], np.random.default_rng(0)
    each = 2 * X * (X @ PROBLEM.minima[0] - y)[:, None]
    gradients = np.array(
        [random.choice(each, size, replace=False).mean(axis=0) for _ in range(3000)]
    )
    assert found.noise[0] == pytest.approx(np.sqrt((gradients**2).sum(axis=1).mean()), rel=0.05)
