"""A whole run: its options, the loop of loop.py with every step recorded, and where it stops."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, repeat
from numbers import Integral
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Rows
from ..errors import InputError
from ..priority import give_way
from . import batches, fast_gd, loop
from .objective import Criterion, DataObjective
from .optimizers import OPTIMIZERS, State
from .schedules import Schedule

RUNAWAY = 1e12  # A run is stopped once its loss is this many times the size it began with.


class Objective(Protocol):
    """Something to descend on. Both functions take θ of shape (d,) or (m, d)."""

    def loss(self, theta: Floats) -> Floats: ...
    def gradient(self, theta: Floats) -> Floats: ...


@dataclass(frozen=True)
class Method:
    """Everything about a run but where it starts."""

    learning_rate: float
    steps: int
    batch_size: int | None = None  # None reads every row for each update
    optimizer: str = "gd"
    seed: int = 0
    sampling: str = "shuffle"
    epsilon: float = 0.0  # The run stops when the loss changes by less than this.
    schedule: Schedule = field(default_factory=Schedule)
    tuning: tuple[tuple[str, float], ...] = ()  # (name, value) of parameters that were chosen

    def __post_init__(self) -> None:
        if not 0 <= self.learning_rate < np.inf:
            raise InputError(f"The learning rate must be 0 or more, not {self.learning_rate}.")
        if not isinstance(self.steps, Integral) or self.steps < 0:
            raise InputError(f"Steps must be a whole number, 0 or more, not {self.steps}.")
        size = self.batch_size
        if size is not None and (not isinstance(size, Integral) or size < 1):
            raise InputError(f"The batch size must be a whole number, 1 or more, not {size}.")
        if self.optimizer not in OPTIMIZERS:
            raise InputError(f"{self.optimizer!r} is not one of {', '.join(OPTIMIZERS)}.")
        if self.sampling not in ("shuffle", "fresh"):
            raise InputError(f"Sampling must be shuffle or fresh, not {self.sampling!r}.")

    @property
    def parameters(self) -> dict[str, float]:
        """The value of each parameter of this optimiser: the chosen one, or else its default."""
        chosen, declared = dict(self.tuning), OPTIMIZERS[self.optimizer].parameters
        return {each.name: chosen.get(each.name, each.default) for each in declared}

    @property
    def rates(self) -> Floats:
        """The rate of each update."""
        return self.learning_rate * self.schedule.factors(self.steps)

    def row_numbers(self, rows: int) -> Iterator[Rows]:
        """The rows of each mini-batch, in blocks."""
        return batches.draw(rows, self.batch_size or rows, self.steps, self.sampling, self.seed)


@dataclass(frozen=True, eq=False)
class Run:
    """The record of a descent in d coefficients."""

    theta: Floats  # (updates + 1, d), row 0 the start
    loss: Floats  # (updates + 1,), on all training rows
    ending: str  # "steps", "epsilon", "runaway", or "undefined" where the loss has no value
    state: State  # each of the optimiser's states by name, (updates + 1, d), row 0 all zero

    @property
    def at_rest(self) -> bool:
        """Whether the last update left θ exactly where it was."""
        return len(self.theta) > 1 and bool((self.theta[-1] == self.theta[-2]).all())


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
        loss: With the residual r = x·θ − y, "mse" is r², "mae" is |r|, and "huber" is r²/2 within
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


def updates_of(
    method: Method,
    start: Floats,
    gradients: Iterable[loop.Gradient],
    rates: Iterable[float | Floats],
    shrink: loop.Shrink | None = None,
) -> Iterator[tuple[Floats, State]]:
    """Start the loop with this method's optimiser."""
    optimizer = OPTIMIZERS[method.optimizer]
    update = (
        partial(optimizer.update, **method.parameters) if optimizer.parameters else optimizer.update
    )
    return loop.updates(start, gradients, rates, update, optimizer.initial_state(start), shrink)


def shrink_for(objective: Objective, method: Method) -> loop.Shrink | None:
    """The proximal step that follows each update, if the penalty has one."""
    if not isinstance(objective, DataObjective):
        return None
    penalty, gain = objective.criterion.active_penalty, OPTIMIZERS[method.optimizer].gain
    if not (penalty and penalty.proximal):
        return None
    proximal, strengths, parameters = penalty.proximal, objective.strengths, method.parameters

    def shrink(theta: Floats, rate: float | Floats, t: int, state: State) -> Floats:
        return proximal(
            theta, strengths * (rate * gain.of(t, **state, **parameters) if gain else rate)
        )

    return shrink


def gradients_for(objective: Objective, method: Method) -> Iterator[loop.Gradient]:
    """The gradient that each update uses: that of all rows, or of its own batch."""
    if not (isinstance(objective, DataObjective) and is_noisy(objective, method)):
        yield from repeat(objective.gradient)
        return
    for block in method.row_numbers(objective.size):
        rows, sizes = batches.gather(objective.rows, block)
        for X, y, size in zip(rows[..., :-1], rows[..., -1], sizes.tolist(), strict=True):
            yield partial(objective.gradient_on, X, y, size)


def is_noisy(objective: Objective, method: Method) -> bool:
    """Whether updates read only some of the rows."""
    size = method.batch_size
    return isinstance(objective, DataObjective) and size is not None and size < objective.size


def epoch_length(objective: Objective, method: Method) -> int:
    """The number of updates that read as many rows as the data has."""
    if isinstance(objective, DataObjective) and method.batch_size:
        return batches.updates_per_epoch(objective.size, method.batch_size)
    return 1


def follow(objective: Objective, start: Floats, method: Method) -> Run:
    """Make the updates, and cut the run where it stops."""
    if isinstance(objective, DataObjective) and is_solved(objective, method):
        theta = np.tile(start, (method.steps + 1, 1)).astype(float)
        with np.errstate(all="ignore"):
            _solve_plain_updates(objective, method, theta)
        return finish(objective, method, theta, {})
    gradients, shrink = gradients_for(objective, method), shrink_for(objective, method)
    theta, states = record(
        start, updates_of(method, start, gradients, method.rates.tolist(), shrink)
    )
    return finish(
        objective, method, theta, OPTIMIZERS[method.optimizer].initial_state(theta) | states
    )


def follow_on(objective: Objective, method: Method, run: Run, steps: int) -> Floats:
    """θ after each of the `steps` updates that would come after the run's last."""
    done, optimizer = len(run.theta) - 1, OPTIMIZERS[method.optimizer]
    longer, state = replace(method, steps=done + steps), {k: v[-1] for k, v in run.state.items()}
    gradients = islice(gradients_for(objective, longer), done, None)
    update, shrink = partial(optimizer.update, **method.parameters), shrink_for(objective, method)
    rates = longer.rates[done:].tolist()
    updates = loop.updates(run.theta[-1], gradients, rates, update, state, shrink, done + 1)
    return record(run.theta[-1], updates)[0][1:]


def record(start: Floats, updates: Iterator[tuple[Floats, State]]) -> tuple[Floats, State]:
    """θ and each state, at the start and after each update."""
    thetas, states = [start[None]], []
    with np.errstate(all="ignore"):  # A diverging run overflows, and is cut before that step.
        while some := list(islice(updates, 64)):
            give_way()
            thetas.append(np.array([theta for theta, _ in some]))
            states.append({name: np.array([each[name] for _, each in some]) for name in some[0][1]})
    zero, names = np.zeros_like(thetas[0]), states[0] if states else ()
    return np.concatenate(thetas), {
        name: np.concatenate([zero, *(part[name] for part in states)]) for name in names
    }


def finish(objective: Objective, method: Method, theta: Floats, states: State) -> Run:
    with np.errstate(all="ignore"):
        loss = objective.loss(theta)
        last, ending = _ending(objective, method, loss)
    states = {name: history[: last + 1] for name, history in states.items()}
    return Run(theta[: last + 1], loss[: last + 1], ending, states)


def is_solved(objective: Objective, method: Method) -> bool:
    """Whether the banded solve of fast_gd.py makes this run, in place of the loop."""
    if not (isinstance(objective, DataObjective) and objective.quadratic):
        return False
    return fast_gd.applies(OPTIMIZERS[method.optimizer].update, objective.dimension)


def _solve_plain_updates(objective: DataObjective, method: Method, theta: Floats) -> None:
    """Fill `theta` as the loop would for plain descent, many times faster."""
    scales = 2 * objective.criterion.weight * method.rates
    decays = 2 * method.rates[:, None] * objective.strengths
    if not is_noisy(objective, method):
        theta[1:] = fast_gd.solve_updates(
            objective.squares.factor[None], scales / objective.size, decays, theta[0]
        )
        return
    done = 0
    for block in method.row_numbers(objective.size):
        give_way()
        rows, sizes = batches.gather(objective.rows, block)
        end = done + len(block)
        theta[done + 1 : end + 1] = fast_gd.solve_updates(
            rows, scales[done:end] / sizes, decays[done:end], theta[done]
        )
        done = end


def _ending(objective: Objective, method: Method, loss: Floats) -> tuple[int, str]:
    """The last update that counts, and why."""
    if not np.isfinite(loss[0]):
        raise InputError("The loss has no value at this start. Choose another start.")
    last, ending = method.steps, "steps"
    # A run from a perfect fit has no loss to compare with, so the size of y sets a floor.
    floor = (
        objective.squares.factor[:, -1] ** 2 if isinstance(objective, DataObjective) else np.ones(1)
    )
    ordinary = np.abs(loss) <= RUNAWAY * max(abs(loss[0]), 1e-6 * floor.sum())
    if not ordinary.all():
        last = int(ordinary.argmin())
        undefined = np.isnan(loss[last]) and not isinstance(objective, DataObjective)
        ending = "undefined" if undefined else "runaway"
        last -= not abs(loss[last]) < 1e300
    if method.epsilon > 0:
        period = epoch_length(objective, method)
        quiet = np.flatnonzero(np.abs(np.diff(loss[: last + 1 : period])) < method.epsilon)
        if len(quiet):
            return int(quiet[0] + 1) * period, "epsilon"
    return last, ending
