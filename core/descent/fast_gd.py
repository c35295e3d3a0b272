"""Plain gradient descent on a quadratic, with the loop over updates run by BLAS.

With gradient Hₜθ − cₜ, an update is θₜ₊₁ − (I − αₜHₜ)·θₜ = αₜcₜ. All updates together form one
banded triangular system, and forward substitution on it makes the same updates in the same order.

The solve calls neither the loop, nor `gd`, nor the loss's own functions. So it is used only while
their source is the text that it was written to match, and after any edit every run goes through
the loop. The triangular factor stands in for the rows on the same terms.
"""

import inspect
from functools import cache
from hashlib import sha256
from types import CodeType

import numpy as np
from scipy.linalg import blas

from ..arrays import Floats
from . import loop
from .losses import Loss, Penalty
from .optimizers import Update

BAND = 2**15  # The most numbers that one solve holds, so that they stay in the processor's cache.
WIDEST = 12  # With more parameters, forming each Hₜ costs more than the Python loop saves.

# These are fingerprints of source code. Renew one only after an edit that leaves the arithmetic as
# it is; tests/core/descent/test_loop.py prints the new value.
PLAIN_DESCENT = "6771f093a472a886"  # `loop.updates` and `optimizers.gd`
SQUARED_ERROR = "1f6f1a5f88b2bf2c"  # the MSE's value and slope
RIDGE = "ee621b6a5b214285"  # the ridge penalty's value and slope


def is_squared_error(loss: Loss) -> bool:
    return fingerprint(*map(_code, (loss.value, loss.slope))) == SQUARED_ERROR


def is_ridge(penalty: Penalty) -> bool:
    return fingerprint(*map(_code, (penalty.value, penalty.slope))) == RIDGE


def _code(function: object) -> CodeType | None:
    return getattr(function, "__code__", None)


def applies(update: Update, dimension: int) -> bool:
    """Whether the solve gives the same steps as the loop does with this update, and sooner."""
    return (
        dimension <= WIDEST and fingerprint(loop.updates.__code__, update.__code__) == PLAIN_DESCENT
    )


@cache
def fingerprint(*functions: CodeType) -> str | None:
    """A hash of the functions' source, or None if one has no source, as at a prompt."""
    try:
        return sha256("".join(map(inspect.getsource, functions)).encode()).hexdigest()[:16]
    except OSError, TypeError:
        return None


def solve_updates(batches: Floats, scales: Floats, decays: Floats, start: Floats) -> Floats:
    """θ after each update, (updates, d).

    `batches` holds the rows [X y] of each update, (updates, b, d + 1), or of all alike,
    (1, b, d + 1). `scales` holds each update's 2·rate/b, and `decays` (updates, d) holds the
    2·rate·λ of a ridge penalty.
    """
    updates, d = len(scales), len(start)
    if updates > 1 and updates * d * d > BAND:
        half, shared = updates // 2, len(batches) == 1
        early, late = (batches, batches) if shared else (batches[:half], batches[half:])
        first = solve_updates(early, scales[:half], decays[:half], start)
        rest = solve_updates(late, scales[half:], decays[half:], first[-1])
        return np.concatenate([first, rest])
    if batches.shape[1] == 1:
        products = batches[:, 0, :d, None] * batches
    else:
        products = batches[:, :, :d].transpose(0, 2, 1) @ batches
    moves = products * scales[:, None, None]  # [αH | αc]
    # Band storage: entry [t, j, k] lies k rows below the diagonal, in the column of θₜ[j].
    band = np.zeros((updates + 1, d, 2 * d))
    for j in range(d):
        band[:-1, j, d - j : 2 * d - j] = moves[:, :, j]
    band[:-1, :, d] += decays - 1.0
    known = np.concatenate([start, moves[:, :, d].ravel()])
    path = blas.dtbsv(2 * d - 1, band.reshape(-1, 2 * d).T, known, lower=1, diag=1, overwrite_x=1)
    return path.reshape(-1, d)[1:]
