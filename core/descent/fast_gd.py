"""Plain gradient descent on a quadratic, with the loop over updates run by BLAS.

With gradient Hₜθ − cₜ, an update is θₜ₊₁ − (I − αₜHₜ)·θₜ = αₜcₜ. All updates together form one
banded triangular system, and forward substitution on it makes the same updates in the same order.
"""

import numpy as np
from scipy.linalg import blas

from ..arrays import Floats

BAND = 2**15
WIDEST = 12  # with more parameters, forming each Hₜ costs more than the Python loop saves


def solve_updates(batches: Floats, scales: Floats, start: Floats) -> Floats:
    """θ after each update, (updates, d).

    `batches` holds the rows [X y] of each update, (updates, b, d + 1), or of all alike,
    (1, b, d + 1). `scales` holds each update's 2·rate/b.
    """
    updates, d = len(scales), len(start)
    if updates > 1 and updates * d * d > BAND:  # in halves, so that the band stays in the cache
        half, shared = updates // 2, len(batches) == 1
        first = solve_updates(batches if shared else batches[:half], scales[:half], start)
        rest = solve_updates(batches if shared else batches[half:], scales[half:], first[-1])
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
    band[:-1, :, d] -= 1.0
    known = np.concatenate([start, moves[:, :, d].ravel()])
    path = blas.dtbsv(2 * d - 1, band.reshape(-1, 2 * d).T, known, lower=1, diag=1, overwrite_x=1)
    return path.reshape(-1, d)[1:]
