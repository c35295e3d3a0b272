"""The batch-size trade-off against a plain loop over updates, rates and sizes."""

from itertools import combinations, product

import numpy as np
import pytest

from core.cost.batch_size import cheapest_size, moments_of, trade_off
from core.data.datasets import bundled
from core.data.splits import Split, sample_of
from core.descent.objective import MSE
from core.descent.problem import polynomial_problem
from core.least_squares import SquaredError


def line_on(random, rows):
    x = random.normal(random.uniform(-1, 1), random.uniform(0.5, 2), rows)
    y = (
        random.normal(0, 2)
        + random.normal(0, 2) * x
        + random.uniform(0.1, 2) * random.normal(size=rows)
    )
    return np.column_stack([np.ones(rows), x]), y, random.normal(0, 4, 2)


def expected_losses(X, y, start, size, rates, steps):
    """(steps + 1, rates), from the second moments of (θ, −1) and the chances of pairs of rows."""
    n, rows = len(y), np.column_stack([X, y])
    pulls = 2 * np.einsum("ni,nj->nij", rows * [1, 1, 0], rows)
    mean, both = pulls.mean(axis=0), size * (size - 1) / (n * (n - 1))
    own = np.einsum("nij,nkl->jlik", pulls, pulls).reshape(9, 9)
    moments = np.tile(np.outer([*start, -1], [*start, -1]), (len(rates), 1, 1))
    rate, losses = np.reshape(rates, (-1, 1, 1)), []
    with np.errstate(all="ignore"):
        for _ in range(steps + 1):
            losses.append(np.einsum("rij,ij->r", moments, rows.T @ rows / n))
            alone = (moments.reshape(-1, 9) @ own).reshape(-1, 3, 3)
            pairs = (both * n**2 * mean @ moments @ mean.T + (size / n - both) * alone) / size**2
            moments = moments - rate * (mean @ moments + moments @ mean.T) + rate**2 * pairs
    return np.array(losses)


def test_the_judge_is_the_average_over_every_sequence_of_batches():
    X, y, start = line_on(np.random.default_rng(0), 5)
    losses = []
    for batches in product(map(list, combinations(range(5), 2)), repeat=3):
        theta = start
        for batch in batches:
            theta = theta - 0.1 * X[batch].T @ (X[batch] @ theta - y[batch])
        losses.append(np.mean((X @ theta - y) ** 2))
    assert expected_losses(X, y, start, 2, [0.1], 3)[-1, 0] == pytest.approx(np.mean(losses))


@pytest.mark.parametrize("seed", range(12))
def test_the_rate_named_needs_the_updates_named_and_no_rate_needs_fewer(seed):
    random = np.random.default_rng(seed)
    X, y, start = line_on(random, int(random.integers(5, 80)))
    data = SquaredError.of(X, y)
    sizes = np.array([random.integers(2, len(y)), len(y)])
    found = trade_off(moments_of(data, start), sizes)
    for size, updates, rate in zip(sizes, found.updates, found.rates, strict=True):
        others = np.geomspace(1e-3, 2.5, 200) / data.curvatures[0]
        rates = [rate, *others, *rate * np.linspace(0.9, 1.1, 40)]
        losses = expected_losses(X, y, start, size, rates, 4 * int(updates) + 100)
        within = np.abs(losses) <= 1.01 * data.lowest
        needed = len(losses) - within[::-1].cumprod(axis=0).sum(axis=0)
        assert needed[0] == updates == needed.min()


@pytest.mark.parametrize("seed", range(5))
def test_no_size_reads_fewer_rows_than_the_cheapest(seed):
    X, y, start = line_on(np.random.default_rng(seed), 50)
    moments = moments_of(SquaredError.of(X, y), start)
    size, proven = cheapest_size(moments, trade_off(moments, np.array([1, 7, 50])))
    every = trade_off(moments, np.arange(1, 51))
    assert proven and every.reads[size - 1] == every.reads.min()


def test_millions_of_updates_on_raw_houses_agree_with_the_closed_form():
    sample = sample_of(bundled("houses"), "sqft_living", "price", Split("tutorial"))
    problem = polynomial_problem(sample, 1, "raw", MSE)
    data, X = problem.data, problem.data.rows[:, :2]
    found = trade_off(moments_of(data.squares, problem.start), np.array([len(X)]))
    _, singular, axes = np.linalg.svd(X / np.sqrt(len(X)), full_matrices=False)
    parts = (singular * (axes @ (problem.start - problem.minima[0]))) ** 2
    left = parts @ np.abs(1 - 2 * found.rates[0] * singular**2) ** (2 * found.updates[0])
    assert found.updates[0] > 1e6 and left == pytest.approx(0.01 * data.lowest, rel=1e-5)
