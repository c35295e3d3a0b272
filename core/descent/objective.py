"""A loss and a penalty on rows of data, as a function of a linear model's parameters θ."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError
from ..least_squares import SquaredError, triangular_factor
from ..priority import give_way
from . import fast_gd
from .losses import LOSSES, PENALTIES, Loss, Penalty, Ramp
from .optimum import Solution, solve

BLOCK = 2**15  # This many predictions are made at a time, so that they stay in the cache.


@dataclass(frozen=True)
class Criterion:
    """What descent lowers: weight·mean(loss) + strength·penalty."""

    loss: str = "mse"
    delta: float = 1.0
    penalty: str | None = None
    strength: float = 0.0
    weight: float = 1.0

    def __post_init__(self) -> None:
        if self.loss not in LOSSES:
            raise InputError(f"{self.loss!r} is not a loss: use {', '.join(LOSSES)}.")
        if not 0 < self.delta < np.inf:
            raise InputError(f"delta must be more than 0, not {self.delta}.")
        if self.penalty is not None and self.penalty not in PENALTIES:
            raise InputError(f"{self.penalty!r} is not a penalty: use {', '.join(PENALTIES)}.")
        if not 0 <= self.strength < np.inf:
            raise InputError(f"The penalty's strength must be 0 or more, not {self.strength}.")
        if self.strength and self.penalty is None:
            raise InputError(f"A strength needs a penalty: use {', '.join(PENALTIES)}.")

    @property
    def entry(self) -> Loss:
        return LOSSES[self.loss]

    @property
    def title(self) -> str:
        """The name of the loss, without the penalty."""
        return ("½·" if self.weight == 0.5 else "") + self.entry.title

    @property
    def unpenalised(self) -> Criterion:
        return replace(self, penalty=None, strength=0.0)

    @cached_property
    def active_penalty(self) -> Penalty | None:
        """The penalty's entry, unless λ is 0."""
        return PENALTIES[self.penalty] if self.penalty and self.strength else None

    @cached_property
    def arguments(self) -> tuple[float, ...]:
        return (self.delta,) if self.entry.parameter else ()

    @property
    def ramp(self) -> Ramp | None:
        return self.entry.ramp(*self.arguments) if self.entry.ramp else None

    @property
    def has_corner(self) -> bool:
        """Whether the slope jumps at a residual of zero, and so never fades near the minimum."""
        return self.ramp is not None and not self.ramp.width

    def value(self, prediction: Floats, y: Floats) -> Floats:
        return self.entry.value(prediction, y, *self.arguments)

    def slope(self, prediction: Floats, y: Floats) -> Floats:
        return self.entry.slope(prediction, y, *self.arguments)


MSE = Criterion()


@dataclass(frozen=True, eq=False)
class DataObjective:
    """A criterion on the rows [X y]."""

    criterion: Criterion
    squares: SquaredError  # Least squares on the same rows, which knows the geometry of X.
    intercept: bool = True  # The first column is the intercept, which no penalty touches.

    @classmethod
    def of(
        cls, X: ArrayLike, y: ArrayLike, criterion: Criterion = MSE, intercept: bool = True
    ) -> DataObjective:
        squares = SquaredError.of(X, y, criterion.weight)
        if criterion.entry.classes and not np.isin(squares.rows[:, -1], (0, 1)).all():
            raise InputError(f"{criterion.entry.title} needs two classes: every y must be 0 or 1.")
        return cls(criterion, squares, intercept)

    def under(self, criterion: Criterion) -> DataObjective:
        """The same rows and weight under another criterion, such as another λ."""
        return replace(self, criterion=criterion)

    @property
    def rows(self) -> Floats:
        return self.squares.rows

    @property
    def size(self) -> int:
        return self.squares.size

    @property
    def dimension(self) -> int:
        return self.squares.dimension

    @cached_property
    def strengths(self) -> Floats:
        """(d,): the λ on each coefficient."""
        return self.criterion.strength * (np.arange(self.dimension) >= self.intercept)

    @cached_property
    def factored(self) -> bool:
        """Whether the triangular factor can stand in for the rows, as it can for the MSE."""
        return fast_gd.is_squared_error(self.criterion.entry)

    @cached_property
    def quadratic(self) -> SquaredError | None:
        """The whole objective as a sum of squares, if it is one. Ridge adds a row for each θⱼ."""
        penalty = self.criterion.active_penalty
        if not self.factored or (penalty and not fast_gd.is_ridge(penalty)):
            return None
        if not penalty:
            return self.squares
        extra = np.diag(np.sqrt(np.append(self.strengths, 0) * self.size / self.criterion.weight))
        factor = triangular_factor(np.vstack([self.squares.factor, extra]))
        return replace(self.squares, factor=factor)

    @property
    def hessian(self) -> Floats | None:
        """The Hessian, if it is the same everywhere."""
        return self.quadratic.hessian if self.quadratic else None

    @property
    def flat_directions(self) -> Floats:
        """Orthonormal directions (k, d) along which neither a prediction nor a penalty changes."""
        return self.squares.flat_directions[: 0 if self.criterion.active_penalty else None]

    def data_loss(self, theta: Floats) -> Floats:
        """The loss without the penalty, at θ of shape (..., d)."""
        if self.factored:
            return self.squares.loss(theta)
        points, columns = theta.reshape(-1, self.dimension), self.rows.T
        sums, together = np.empty(len(points)), max(1, BLOCK // self.size)
        for first in range(0, len(points), together):
            give_way()
            some = slice(first, first + together)
            sums[some] = self.criterion.value(points[some] @ columns[:-1], columns[-1]).sum(axis=1)
        return sums.reshape(theta.shape[:-1]) * (self.criterion.weight / self.size)

    def loss(self, theta: Floats) -> Floats:
        """The loss with the penalty, at θ of shape (..., d)."""
        penalty, loss = self.criterion.active_penalty, self.data_loss(theta)
        return loss + penalty.value(theta) @ self.strengths if penalty else loss

    def gradient(self, theta: Floats) -> Floats:
        """What the optimiser follows. A penalty with a proximal step is no part of it."""
        if self.factored:
            hessian, pull = self._normal_equations
            gradient = theta.dot(hessian) - pull
            return gradient if self.quadratic else self._penalised(gradient, theta)
        together = max(256, BLOCK * self.dimension // theta.size)
        parts = [self.rows[first : first + together] for first in range(0, self.size, together)]
        slopes = (self.criterion.slope(theta.dot(p[:, :-1].T), p[:, -1]) @ p[:, :-1] for p in parts)
        return self._penalised(reduce(np.add, slopes) * (self.criterion.weight / self.size), theta)

    def gradient_on(self, X: Floats, y: Floats, size: int, theta: Floats) -> Floats:
        """The same on a batch of `size` rows, which rows of zeros may pad."""
        total = self._slope(theta.dot(X.T), y).dot(X)
        return self._penalised(total * (self.criterion.weight / size), theta)

    def weighted_gradient(self, X: Floats, y: Floats, weights: Floats, theta: Floats) -> Floats:
        """The same, for a sum of the rows' losses with these weights in place of their mean."""
        return self._penalised((self._slope(theta.dot(X.T), y) * weights).dot(X), theta)

    def stacked_gradient(self, X: Floats, y: Floats, scaled: Floats, theta: Floats) -> Floats:
        """The MSE's, where each run has rows of its own. `scaled` is X times 2·weight/size."""
        return self._penalised(np.vecmat(np.matvec(X, theta) - y, scaled), theta)

    def _penalised(self, gradient: Floats, theta: Floats) -> Floats:
        penalty = self.criterion.active_penalty
        return (
            gradient + self.strengths * penalty.slope(theta)
            if penalty and penalty.slope
            else gradient
        )

    @cached_property
    def _slope(self) -> Callable[[Floats, Floats], Floats]:
        """The entry's slope, with as few calls around it as possible: each step uses it."""
        return self.criterion.slope if self.criterion.arguments else self.criterion.entry.slope

    @cached_property
    def _normal_equations(self) -> tuple[Floats, Floats]:
        """H and c, where the gradient is H·θ − c."""
        bowl = self.quadratic or self.squares
        return bowl.hessian, -bowl.gradient(np.zeros(self.dimension))

    @cached_property
    def _solution(self) -> Solution:
        if self.quadratic:
            return Solution(self.quadratic.optimum(np.zeros(self.dimension)), self.quadratic.lowest)
        return solve(self)

    @property
    def has_minimum(self) -> bool:
        """False if the classes can be separated, and no penalty holds the weights back."""
        return self._solution.attained

    @property
    def lowest(self) -> float:
        """The lowest loss or, without a minimum, the value that the loss falls towards."""
        return self._solution.lowest

    @cached_property
    def optimum_on_corner(self) -> bool:
        """Whether the optimum lies where the slope jumps, so that no step near it is small."""
        if not self.criterion.has_corner:
            return False
        y = self.rows[:, -1]
        residuals = np.abs(self.rows[:, :-1] @ self._solution.theta - y)
        return bool(residuals.min() <= 1e-9 * residuals.mean() + 1e-13 * np.abs(y).max())

    def optimum(self, near: Floats) -> Floats:
        """The best θ; along a flat valley, the one nearest to `near`.

        Without a minimum, it is a point at which most of the fall in the loss is over.
        """
        if self.quadratic:
            return self.quadratic.optimum(near)
        best, flat = self._solution.theta, self.flat_directions
        return best + (flat @ (near - best)) @ flat
