"""The noise and the work at each batch size, for a line. Both are exact, not simulated.

Write e = (u, 1), where u is θ − θ* along the bowl's axes, scaled so that the loss exceeds the
lowest by ‖u‖². A row's gradient is Hᵢ·e for a small matrix Hᵢ, so an update multiplies e by a
random matrix, and multiplies the average of e·eᵀ over all possible batches by a fixed one.
Powers of that matrix give the expected loss after any number of updates.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Rows, spaced
from ..least_squares import SquaredError
from ..metrics import mean_square
from ..notation import rounded

WITHIN = 0.01  # of the lowest loss
LEFT = 1e-6  # of the first loss: the goal where the lowest loss is 0
DOUBLINGS = 40
MOST_UPDATES = 10**12  # just under 2⁴⁰
ZOOMS = 14  # each narrows the range of rates to a quarter
MOST_SIZES = 100  # tried in the search for the cheapest


@dataclass(frozen=True, eq=False)
class TradeOff:
    """For each batch size, with each batch a fresh simple random sample."""

    sizes: Rows
    noise: Floats  # the root mean square error of the batch's gradient, at the optimum
    updates: Floats  # until the expected loss reaches the goal for good; infinite past the limit
    rates: Floats  # a constant rate that gets there soonest; NaN if none does, or none is needed

    @property
    def reads(self) -> Floats:
        return self.updates * self.sizes

    def joined(self, other: TradeOff) -> TradeOff:
        """The sizes of both, in order."""
        sizes, first = np.unique(np.append(self.sizes, other.sizes), return_index=True)
        pairs = (self.noise, other.noise), (self.updates, other.updates), (self.rates, other.rates)
        return TradeOff(sizes, *(np.append(*pair)[first] for pair in pairs))


@dataclass(frozen=True, eq=False)
class Moments:
    """All that the trade-off needs from the rows. Matrices act on the upper triangle of e·eᵀ."""

    rows: int
    limit: float  # 2/λmax: from this rate on, no batch size settles
    linear: Floats  # an update with all rows adds rate·linear + rate²·square
    square: Floats
    spread: Floats  # what a single row's noise adds to `square`
    first: Floats  # e·eᵀ at the start
    excess_of: Floats  # the loss above the lowest is this times e·eᵀ
    goal: float  # for that excess
    exact: bool  # whether the lowest loss is 0
    row_noise: float

    def shares(self, sizes: Rows) -> Floats:
        """The variance of a batch's gradient, over that of one row's."""
        return (self.rows - sizes) / (sizes * (self.rows - 1))


def moments_of(objective: SquaredError, start: Floats) -> Moments:
    n, d = objective.size, objective.dimension
    optimum, X, y = objective.optimum(start), objective.rows[:, :-1], objective.rows[:, -1]
    residuals = X @ optimum - y
    lowest = float(mean_square(residuals, y))
    residuals *= lowest > 0
    axes, singular, _ = np.linalg.svd(X, full_matrices=False)
    axes, curvatures = axes * np.sqrt(n), 2 * singular**2 / n
    u = (X @ (start - optimum)) @ axes / n
    unit = np.sqrt(lowest or u @ u) or 1.0  # keeps the matrices balanced, whatever y's units
    rows = np.column_stack([axes, residuals / unit])  # a row's residual is rows[i]·e
    pull = np.append(curvatures, 0.0)  # the last entry of e never changes
    flat = ((rows * pull)[:, :, None] * rows[:, None, :] - np.diag(pull)).reshape(n, -1)
    spread = (flat.T @ flat / n).reshape((d + 1,) * 4).transpose(0, 2, 1, 3)
    i, j = np.triu_indices(d + 1)
    first = np.append(u / unit, 1.0)
    return Moments(
        rows=n,
        limit=2 / curvatures[0],
        linear=-np.diag(pull[i] + pull[j]),
        square=np.diag(pull[i] * pull[j]),
        spread=spread[i, j][:, i, j] + spread[i, j][:, j, i] * (i != j),
        first=first[i] * first[j],
        excess_of=((i == j) & (i < d)).astype(float),
        goal=WITHIN if lowest else LEFT,
        exact=not lowest,
        row_noise=float(np.sqrt((2 * X * residuals[:, None]).var(axis=0).sum())),
    )


def updates_needed(data: Moments, sizes: Rows, rates: Floats) -> Floats:
    """For `rates` of shape (sizes, k). The last update counts only in part, by how much of it the
    goal needs, so that of two rates with the same whole count the better one comes out lower."""
    rate, shares = rates[..., None, None], data.shares(sizes)[:, None, None, None]
    # Each power is kept less the identity, which would round a slow direction's progress away.
    changes = [rate * data.linear + rate**2 * (data.square + shares * data.spread)]
    moments = np.broadcast_to(data.first[:, None], (*rates.shape, len(data.first), 1))
    before, twice = np.zeros(rates.shape), 2 * np.eye(len(data.first))
    with np.errstate(all="ignore"):
        for _ in range(DOUBLINGS - 1):
            changes.append(changes[-1] @ (changes[-1] + twice))
        # Binary search for the last update count whose expected loss is still above the goal.
        for doubling in reversed(range(DOUBLINGS)):
            later = moments + changes[doubling] @ moments
            above = ~(np.abs(later[..., 0] @ data.excess_of) <= data.goal)
            moments = np.where(above[..., None, None], later, moments)
            before += above * 2.0**doubling
        high, low = (
            np.abs(each[..., 0] @ data.excess_of) + 1e-300
            for each in (moments, moments + changes[0] @ moments)
        )
        part = np.clip(np.log(high / data.goal) / np.log(high / low), 1e-3, 1)
    return np.where(before < MOST_UPDATES, before + part, np.inf)


def trade_off(data: Moments, sizes: Rows) -> TradeOff:
    noise, each = data.row_noise * np.sqrt(data.shares(sizes)), np.arange(len(sizes))
    if data.first @ data.excess_of <= data.goal:
        return TradeOff(sizes, noise, np.zeros(len(sizes)), np.full(len(sizes), np.nan))
    best, reach = np.full(len(sizes), data.limit * 1e-5), 1e5
    for points in (21, *[9] * ZOOMS):
        rates = np.minimum(best[:, None] * reach ** np.linspace(-1, 1, points), data.limit)
        needed = updates_needed(data, sizes, rates)
        best, reach = rates[each, needed.argmin(axis=1)], reach ** (2 / (points - 1))
    # Of the rates that do as well, the one with the fewest digits is the one to type.
    rates = np.array([[rounded(rate, k) for k in (*range(2, 12), 17)] for rate in best])
    needed = np.ceil(updates_needed(data, sizes, rates))
    updates, best = needed.min(axis=1), rates[each, needed.argmin(axis=1)]
    return TradeOff(sizes, noise, updates, np.where(np.isfinite(updates), best, np.nan))


def cheapest_size(data: Moments, known: TradeOff) -> tuple[int, bool]:
    """The size that reads the fewest rows, and whether every other size has been ruled out.

    `known` runs from 1 to all rows. A larger batch never needs more updates, so a size between two
    known ones reads at least the smaller size plus 1, times the larger one's updates.
    """
    while True:
        low, high, reads = known.sizes[:-1], known.sizes[1:], known.reads
        gaps = (high - low > 1) & ((low + 1) * known.updates[1:] < reads.min())
        if not gaps.any() or len(known.sizes) + gaps.sum() > MOST_SIZES:
            return int(known.sizes[reads.argmin()]), not gaps.any()
        known = known.joined(trade_off(data, (low + high)[gaps] // 2))


def including(data: Moments, curve: TradeOff, size: int) -> TradeOff:
    """The curve, with this batch size among its sizes."""
    return curve if size in curve.sizes else curve.joined(trade_off(data, np.array([size])))


def survey(data: Moments, sizes: int) -> tuple[TradeOff, bool]:
    """The trade-off at up to this many sizes and at the cheapest, and whether that is proven."""
    curve = trade_off(data, spaced(1, data.rows, sizes, log=True))
    cheapest, proven = cheapest_size(data, curve)
    return including(data, curve, cheapest), proven
