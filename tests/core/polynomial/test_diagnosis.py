"""Each verdict is a claim about new data, and the true function judges it."""

from collections import defaultdict

import numpy as np
import pytest

from core.data.datasets import SYNTHETIC
from core.data.splits import Sample
from core.polynomial.by_degree import errors_by_degree, learning_curve
from core.polynomial.diagnosis import diagnose, trend_of
from core.polynomial.fits import fit_polynomials

TRUTHS = [*(truth.function for truth in SYNTHETIC.values()), np.zeros_like, np.exp, np.abs, np.sign]


def experiment(seed):
    """A sample, the true error of its fits, and the least true error of each degree."""
    random, truth = np.random.default_rng(seed), TRUTHS[seed % len(TRUTHS)]
    rows, tests = int(6 * 50 ** random.uniform()), random.choice([2, 5, 10, 20, 80])
    noise, shape = random.choice([0.2, 1, 3]), (1, 1) if seed % 3 else (2, 5)
    x, x_test, new = (6 * random.beta(*shape, size) - 3 for size in (rows, tests, 2000))
    y, y_test = (truth(at) + random.normal(0, noise, len(at)) for at in (x, x_test))
    sample = Sample(("experiment", seed), ("x", "y"), x, y, x_test, y_test, np.arange(rows), 0)
    fits = errors_by_degree(sample).fits
    misses = fits.predict(new)[:, : fits.determined + 1] - truth(new)[:, None]
    least = fit_polynomials(new, truth(new), 20).train_mse
    return sample, np.mean(misses**2, axis=0) + noise**2, least + noise**2


@pytest.fixture(scope="module")
def experiments():
    return [experiment(seed) for seed in range(10_000, 10_500)]


CLAIMS = {
    "overfits": (0.99, lambda true, degree: true[:degree].min() < true[degree]),
    "underfits": (0.93, lambda true, degree: true[degree + 1 :].min() < true[degree]),
    "fits": (0.92, lambda true, degree: true[degree] < 1.5 * true.min()),
    "close": (0.88, lambda true, degree: true[degree] < 1.5 * true.min()),
}


def test_verdicts_hold_on_new_data(experiments):
    held = defaultdict(list)
    for sample, true, _ in experiments:
        for degree in range(len(true)):
            if (kind := diagnose(sample, degree)) in CLAIMS:
                held[kind].append(CLAIMS[kind][1](true, degree))
    for kind, (share, _) in CLAIMS.items():
        assert len(held[kind]) > 300 and np.mean(held[kind]) > share, kind


def test_no_degree_underfits_above_one_that_overfits(experiments):
    for sample, true, _ in experiments:
        kinds = [diagnose(sample, degree) for degree in range(len(true))]
        named = [kind for kind in kinds if kind in ("underfits", "overfits")]
        assert named == sorted(named, reverse=True)


def test_pure_noise_is_almost_never_praised_or_said_to_be_underfitted(experiments):
    kinds = [
        diagnose(sample, degree)
        for sample, true, least in experiments
        if least[0] == least[-1]
        for degree in range(len(true))
    ]
    assert len(kinds) > 1000 and np.isin(kinds, ["fits", "close", "underfits"]).mean() < 0.02


def test_where_a_learning_curve_has_settled_endless_rows_would_gain_little(experiments):
    gains = []
    for sample, true, least in experiments[:120]:
        curve = learning_curve(sample)
        trends = [trend_of(curve, degree) for degree in range(len(true))]
        gains += [true[k] / least[k] for k, t in enumerate(trends) if t and t.kind == "settled"]
    assert len(gains) > 100 and np.mean(np.array(gains) < 1.25) > 0.9
