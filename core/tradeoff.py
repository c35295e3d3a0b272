"""What a batch size buys, for a line on the data: computed exactly, with no simulation.

Write e = (θ − θ*, 1). A row's gradient is Hᵢ·e for a small matrix Hᵢ, so an update multiplies e by
a random matrix, and multiplies the average of e·eᵀ over all possible batches by a fixed one.
Powers of that matrix give the expected loss after any number of updates.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Rows
from core.loss import SquaredError

WITHIN = 0.01
DOUBLINGS = 24  # so at most 2²⁴ updates are considered


@dataclass(frozen=True, eq=False)
class TradeOff:
    """For each batch size, with each batch a fresh simple random sample."""

    sizes: Rows
    noise: Floats  # the root mean square error of the batch's gradient, at the optimum
    updates: Floats  # until the expected loss is within 1% of the best; infinite if it never is
    rates: Floats  # the constant rate that gets there soonest


@dataclass(frozen=True, eq=False)
class Moments:
    """All that the trade-off needs from the rows. Matrices act on e·eᵀ, flattened."""

    rows: int
    rates: Floats  # those tried
    drift: Floats  # for each rate: one update with all rows
    spread: Floats  # what a single row's noise adds, for a rate of 1
    first: Floats  # e·eᵀ at the start
    loss_of: Floats  # the loss is this times e·eᵀ
    target: float
    row_noise: float


def moments_of(objective: SquaredError, start: Floats) -> Moments:
    n, d = objective.size, objective.dimension
    optimum, X, y = objective.optimum(start), objective.rows[:, :-1], objective.rows[:, -1]
    unit = float(y.std()) or 1.0  # measuring y in its own spread keeps the matrices balanced
    rows = np.column_stack([X, (X @ optimum - y) / unit])  # a row's residual is rows[i]·e
    each = 2 * rows[:, :, None] * rows[:, None, :]
    each[:, d] = 0.0  # the last entry of e never changes
    mean, flat = each.mean(axis=0), each.reshape(n, -1)
    second = (
        (flat.T @ flat / n).reshape((d + 1,) * 4).transpose(0, 2, 1, 3).reshape(flat.shape[1], -1)
    )
    rates = np.geomspace(1e-6, 1, 91) / objective.curvatures[0]
    drift = np.array([np.kron(step, step) for step in np.eye(d + 1) - rates[:, None, None] * mean])
    first, lowest = np.append((start - optimum) / unit, 1.0), float(np.mean(rows[:, d] ** 2))
    return Moments(
        n,
        rates,
        drift,
        second - np.kron(mean, mean),
        np.outer(first, first).ravel(),
        (rows.T @ rows / n).ravel(),
        lowest + max(WITHIN * lowest, 1e-6),
        unit * float(np.sqrt(each[:, :d, d].var(axis=0).sum())),
    )


def trade_off(data: Moments, sizes: Rows) -> TradeOff:
    shares = (data.rows - sizes) / (sizes * (data.rows - 1))  # a batch's variance over one row's
    powers = [
        data.drift + shares[:, None, None, None] * data.rates[:, None, None] ** 2 * data.spread
    ]
    moments = np.broadcast_to(data.first, powers[0].shape[:-1])

    # Binary search for the last update count whose expected loss is still above the target.
    before = np.zeros(moments.shape[:-1])
    with np.errstate(all="ignore"):
        for _ in range(DOUBLINGS - 1):
            powers.append(powers[-1] @ powers[-1])
        for doubling in reversed(range(DOUBLINGS)):
            later = (powers[doubling] @ moments[..., None])[..., 0]
            above = ~(np.abs(later @ data.loss_of) <= data.target)
            moments = np.where(above[..., None], later, moments)
            before += above * 2.0**doubling
    needed = np.where(before + 1 < 2**DOUBLINGS, before + 1, np.inf)
    if data.first @ data.loss_of <= data.target:
        needed[:] = 0.0
    noise = data.row_noise * np.sqrt(shares)
    return TradeOff(sizes, noise, needed.min(axis=1), data.rates[needed.argmin(axis=1)])
