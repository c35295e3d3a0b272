"""Surfaces and penalty pictures, against losses written out here and scikit-learn's optima."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Lasso, Ridge

from core.descent.basin import basin, slope
from core.descent.constraint import (
    ball,
    frame_around,
    loss_contours,
    optimum_track,
    useful_strengths,
)
from core.descent.creases import creases
from core.descent.objective import Criterion, DataObjective
from core.descent.plane import coefficient_plane, plane_through
from core.descent.section import Section, is_estimated
from core.descent.surface import RINGS, steady

ROW_LOSS = {
    "mse": lambda p, y: (p - y) ** 2,
    "mae": lambda p, y: np.abs(p - y),
    "huber": lambda p, y: np.where(abs(p - y) < 1, (p - y) ** 2 / 2, abs(p - y) - 0.5),
    "log": lambda p, y: np.logaddexp(0, p) - y * p,
}


def problem(loss, rows=40, dimension=2, **penalty):
    random = np.random.default_rng(1)
    X = np.ones((rows, dimension))
    X[:, 1:] = random.normal(size=(rows, dimension - 1)) + random.normal(size=(rows, 1))
    y = X @ [1, 2, -0.8, 0.5][:dimension] + 1.5 * random.standard_t(3, rows)
    return DataObjective.of(X, y > 1 if loss == "log" else y, Criterion(loss, **penalty))


def plain_loss(data, theta):
    X, y = data.rows[:, :-1], data.rows[:, -1]
    return ROW_LOSS[data.criterion.loss](theta @ X.T, y).mean(axis=-1)


def basin_of(data):
    zero = np.zeros(data.dimension)
    plane = plane_through(data, zero) if zero.size > 2 else None
    return basin(Section(data, plane or coefficient_plane(data.optimum(zero), (0, 1))), zero, 1.0)


def within(ranges, places):
    low, high = np.array(ranges).T
    return ((low <= places) & (places <= high)).all(axis=-1)


@pytest.mark.parametrize("dimension", [2, 4])
@pytest.mark.parametrize(("loss", "strength"), [("mae", 0), ("huber", 0), ("log", 0), ("mse", 2)])
def test_the_mesh_has_the_true_loss_and_each_ring_is_a_contour(loss, strength, dimension):
    data = problem(loss, dimension=dimension, penalty="lasso", strength=strength)
    shape = basin_of(data)
    mesh, window = shape.mesh(), shape.window
    theta = shape.plane.theta_at(mesh.places)
    true = plain_loss(data, theta) + strength * np.abs(theta[..., 1:]).sum(axis=-1)
    assert mesh.loss == pytest.approx(true)
    error = np.abs(true - shape.level(np.linspace(0, 1, 2 * RINGS + 1))[:, None])
    assert error[within(window.ranges, mesh.places)].max() < 1e-3 * (window.top - window.floor)
    assert within(window.ranges, shape.plane.project(np.zeros(dimension)))
    assert window.floor == pytest.approx(true.min())


@pytest.mark.parametrize("loss", ["mae", "huber", "log"])
def test_an_estimate_from_some_rows_is_close_and_has_the_true_minimum(loss):
    data = problem(loss, rows=5000)
    shape = basin_of(data)
    places, heights = (each[::3, ::6] for each in (shape.mesh().places, shape.mesh().loss))
    true = plain_loss(data, shape.plane.theta_at(places))
    assert is_estimated(data)
    assert heights.min() == pytest.approx(data.lowest)
    assert np.abs(heights - true).max() < 0.03 * (shape.window.top - shape.window.floor)


def test_along_each_crease_the_line_passes_through_one_point():
    data = problem("mae", rows=12)
    ends = creases(basin_of(data))
    residuals = np.abs(ends @ data.rows[:, :-1].T - data.rows[:, -1]).max(axis=1)
    assert len(ends) > 8
    assert residuals.min(axis=1).max() < 1e-9
    assert len(set(residuals.argmin(axis=1))) == len(ends)


def test_separable_classes_get_a_slope_that_holds_the_start():
    x = np.array([-2, -1, -0.5, 0.5, 1, 3])
    data = DataObjective.of(np.column_stack([x**0, x]), x > 0, Criterion("log"))
    zero = np.zeros(2)
    shape = slope(Section(data, coefficient_plane(data.optimum(zero), (0, 1))), zero, 1.0)
    mesh = shape.mesh(21)
    shown = mesh.loss < shape.window.top
    assert within(shape.window.ranges, zero)
    assert mesh.loss[shown] == pytest.approx(plain_loss(data, mesh.places)[shown])


@pytest.mark.parametrize("dimension", [3, 4])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("loss", ROW_LOSS)
def test_the_shape_touches_the_contour_at_the_optimum_and_does_not_cross(loss, penalty, dimension):
    data = problem(loss, dimension=dimension, penalty=penalty, strength=0.05)
    plane = coefficient_plane(data.optimum(np.zeros(dimension)), (1, 2))
    ranges = frame_around(plane.origin[None], plane.origin, np.zeros(2))
    contours, level = loss_contours(data, plane, ranges), plain_loss(data, plane.anchor)
    touching = contours.touching[within(ranges, contours.touching)]
    order = {"ridge": 2, "lasso": 1}[penalty]
    size = np.linalg.norm(plane.origin, order)
    assert np.linalg.norm(ball(penalty, plane.origin), order, axis=1) == pytest.approx(size)
    assert plain_loss(data, plane.theta_at(touching)) == pytest.approx(level, rel=1e-4)
    assert np.linalg.norm(touching, order, axis=1).min() == pytest.approx(size, rel=1e-3)
    assert plain_loss(data, plane.theta_at(ball(penalty, plane.origin))).min() > level - 1e-9
    for ring in contours.rings:
        heights = plain_loss(data, plane.theta_at(ring[within(ranges, ring)]))
        assert not len(heights) or np.ptp(heights) < 2e-3 * heights.max()


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_the_track_is_scikit_learns_and_only_the_lasso_reaches_an_axis(penalty):
    data = problem("mse", dimension=4, penalty=penalty, strength=0.1)
    track = optimum_track(data, useful_strengths(data))
    X, y = data.rows[:, 1:-1], data.rows[:, -1]
    for strength, theta in zip(track.strengths[1:], track.theta[1:], strict=True):
        ridge, lasso = Ridge(len(y) * strength), Lasso(strength / 2, tol=1e-12, max_iter=10**5)
        fitted = (ridge if penalty == "ridge" else lasso).fit(X, y)
        assert theta == pytest.approx([fitted.intercept_, *fitted.coef_], abs=1e-6)
    assert track.strengths[0] == 0
    assert set((track.theta == 0).sum(axis=1)) == ({0} if penalty == "ridge" else {0, 1, 2, 3})


def test_a_loss_that_falls_for_ever_has_true_contours_round_its_penalty():
    X = problem("mse", dimension=3).rows[:, :-1]
    X = X + np.outer(np.sign(X[:, 1]), [0, 1, 1])
    data = DataObjective.of(X, X[:, 1] > 0, Criterion("log", penalty="lasso", strength=0.1))
    plane, ranges = coefficient_plane(data.optimum(np.zeros(3)), (1, 2)), np.array([[-4, 8.0]] * 2)
    rings = [ring[within(ranges, ring)] for ring in loss_contours(data, plane, ranges).rings]
    heights = [plain_loss(data, plane.theta_at(ring)) for ring in rings if len(ring)]
    assert len(heights) > 4
    assert max(np.ptp(each) / each.max() for each in heights) < 0.01


@given(st.floats(-1e9, 1e9), st.floats(1e-3, 1e3), st.integers(-150, 150))
def test_a_steady_range_holds_its_own_with_little_to_spare(low, width, power):
    low, high = low * 10.0**power, (low + width) * 10.0**power
    [(start, end)] = steady([(low, high)])
    assert 0 <= low - start < 0.03 * (high - low) and 0 <= end - high < 0.03 * (high - low)
