"""The library's `descend`, which checks plain arrays and keywords and makes a run from them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from .method import Method
from .objective import Criterion, DataObjective
from .optimizers import OPTIMIZERS
from .run import Run, follow
from .schedules import Schedule


def descend(
    X: ArrayLike,
    y: ArrayLike,
    *,
    start: ArrayLike,
    learning_rate: float,
    steps: int,
    batch_size: int | None = None,
    optimizer: str = "gd",
    parameters: Mapping[str, float] | None = None,
    schedule: str = "constant",
    period: int = Schedule.period,
    sampling: str = "shuffle",
    seed: int = 0,
    epsilon: float = 0.0,
    loss: str = "mse",
    delta: float = 1.0,
    penalty: str | None = None,
    strength: float = 0.0,
) -> Run:
    """Run gradient descent on the mean loss of Xθ against y, plus any penalty.

    Args:
        X: The design matrix, with shape (n, d). Include a column of ones for an intercept.
        y: The targets, with shape (n,).
        start: The first θ, with shape (d,).
        learning_rate: The α of θ ← θ − α·gradient.
        steps: The number of updates to make.
        batch_size: The number of rows that each update reads. None reads them all.
        optimizer: "gd", "momentum", "nesterov", "adagrad", "rmsprop" or "adam".
        parameters: The optimiser's own parameters, such as {"momentum": 0.8}. RMSprop has
            "smoothing", and Adam has "beta1" and "beta2". The defaults are 0.9 for momentum,
            and PyTorch's for the others.
        schedule: "constant" keeps the rate, "step" halves it every `period` updates, and
            "inverse" divides it by 1 + t/period after t updates.
        period: The number of updates after which a decaying rate has halved.
        sampling: "shuffle" goes through the rows in a new order each epoch, and "fresh" draws
            each mini-batch independently.
        seed: The seed for drawing mini-batches.
        epsilon: Stop when the loss changes by less than this. Mini-batch runs test it once an
            epoch, and 0 never stops.
        loss: With the residual r = y − x·θ, "mse" is r², "mae" is |r|, and "huber" is r²/2 within
            `delta` and delta·(|r| − delta/2) beyond. "log" is the loss of logistic regression:
            each y is 0 or 1, and x·θ is the log-odds of a 1.
        delta: The size of residual at which the Huber loss becomes a straight line.
        penalty: None, "ridge" for λ·Σθⱼ², or "lasso" for λ·Σ|θⱼ|. The first column is then the
            intercept, which is not penalised. The lasso is a proximal step after each update,
            so the coefficients that it removes are exactly 0.
        strength: The penalty's λ.

    Returns:
        A `Run`. Its `theta` has shape (updates + 1, d) and its `loss` has shape (updates + 1,),
        with the start first. The loss includes the penalty. A run that diverges, or that
        `epsilon` stops, makes fewer updates than `steps`, and its `ending` says why.

    Raises:
        InputError: An argument is not usable. The message names it.

    Example:
        >>> X, y = [[1, 0], [1, 1], [1, 2]], [1, 3, 5]  # y = 1 + 2x
        >>> run = descend(X, y, start=[0, 0], learning_rate=0.2, steps=200)
        >>> run.theta.shape
        (201, 2)
        >>> run.theta[-1].round(3).tolist()
        [1.0, 2.0]
    """
    objective = DataObjective.of(X, y, Criterion(loss, delta, penalty, strength))
    start = np.asarray(start, float)
    if start.shape != (objective.dimension,) or not np.isfinite(start).all():
        raise InputError(f"The start needs {objective.dimension} finite numbers, one a column.")
    method = Method(
        learning_rate,
        steps,
        batch_size,
        optimizer,
        seed,
        sampling,
        epsilon,
        Schedule(schedule, period),
        tuple((parameters or {}).items()),
    )
    OPTIMIZERS[optimizer].check(parameters or {})
    return follow(objective, start, method)
