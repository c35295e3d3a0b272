"""What the Descent page descends on: a model on data, or a landscape."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats
from ..cache import remember
from ..data.splits import Sample
from ..errors import InputError
from ..notation import column_title, power_name, rounded, subscript
from ..polynomial.columns import PolynomialColumns, polynomial_columns
from ..polynomial.fits import orthonormal_basis
from .coefficients import Units
from .landscapes import Landscape
from .method import Method
from .objective import Criterion, DataObjective
from .run import Run, follow
from .steepness import Steepness, steepness_of


@dataclass(frozen=True, eq=False)
class Problem:
    key: Hashable
    objective: DataObjective | Landscape
    start: Floats  # the default start
    columns: tuple[str, ...] = ()  # what each parameter multiplies
    test: DataObjective | None = None
    polynomial: PolynomialColumns | None = None
    units: Units | None = None

    @property
    def dimension(self) -> int:
        return len(self.start)

    @property
    def design_key(self) -> Hashable:
        """Names the rows and columns alone, which stay the same as the loss or penalty changes."""
        assert isinstance(self.key, tuple)
        return tuple(part for part in self.key if not isinstance(part, Criterion))

    @property
    def data(self) -> DataObjective | None:
        return self.objective if isinstance(self.objective, DataObjective) else None

    @property
    def is_one_line(self) -> bool:
        """Whether a single parameter sets a line through the data: a constant, or a slope."""
        return self.dimension == 1 and self.polynomial is not None

    @cached_property
    def minima(self) -> Floats:
        """(k, d): every known minimum. Of a flat valley, the point nearest the default start."""
        if isinstance(self.objective, Landscape):
            return np.array(self.objective.minima).reshape(-1, self.dimension)
        return self.objective.optimum(self.start)[None][: int(self.objective.has_minimum)]

    @cached_property
    def steepness(self) -> Steepness:
        assert self.data
        return steepness_of(self.data, self.start)

    def slope(self, theta: Floats) -> Floats:
        """The slope of the whole loss. The gradient that descent follows leaves the lasso out."""
        gradient, data = self.objective.gradient(theta), self.data
        if data and data.criterion.penalty == "lasso":
            return gradient + data.strengths * np.sign(theta)
        return gradient

    def label(self, index: int) -> str:
        """For example "θ₁ (total_bill)"."""
        symbol = f"θ{subscript(index)}"
        if not self.columns:
            return symbol
        if self.is_one_line:
            return f"{symbol} ({'height' if self.data and self.data.intercept else 'slope'})"
        return f"{symbol} ({column_title(self.columns[index])})"


def remembered_run(problem: Problem, start: Floats, method: Method) -> Run:
    key = ("run", problem.key, start.tobytes(), method)
    return remember(key, lambda: follow(problem.objective, start, method))


def landscape_problem(landscape: Landscape) -> Problem:
    return Problem(landscape, landscape, np.array(landscape.start))


def highest_degree(sample: Sample, most: int) -> int:
    """The highest degree, up to `most`, that the training x determine."""
    return remember(
        ("degree", sample.key, most), lambda: orthonormal_basis(sample.x, most)[0].degree
    )


def highest_sloped_degree(sample: Sample, most: int) -> int:
    """The same, refusing data that does not even determine a line."""
    if degree := highest_degree(sample, most):
        return degree
    raise InputError(f"{sample.names[0]} is the same in every training row, so it has no slope.")


def polynomial_problem(
    sample: Sample,
    degree: int,
    scaling: str,
    criterion: Criterion,
    start: tuple[float, ...] | None = None,
) -> Problem:
    key = ("polynomial problem", sample.key, degree, scaling, criterion, start)

    def build() -> Problem:
        name = sample.names[0]
        reach = np.abs(np.append(sample.x, sample.x_test)).max()
        if scaling == "raw" and degree * abs(np.log10(reach)) > 60:
            raise InputError(
                f"Raw powers of {name} up to {degree} are too extreme for a computer's numbers. "
                "Choose standardised or orthogonal features."
            )
        columns = polynomial_columns(sample.x, degree, scaling, name)
        train = DataObjective.of(columns.at(sample.x), sample.y, criterion)
        if len(train.squares.flat_directions):
            raise InputError(
                f"The {scaling} powers of {name} up to {degree} are so alike that 16 digits "
                "cannot tell them apart. Choose orthogonal features, or a lower degree."
            )
        test = None
        if len(sample.x_test):
            test = DataObjective.of(columns.at(sample.x_test), sample.y_test, criterion.unpenalised)
        first = np.zeros(degree + 1) if start is None else np.array(start)
        if (
            start is None
            and not criterion.entry.classes
            and train.squares.loss(first) < 3 * train.squares.lowest
        ):
            # Zero is already nearly the best, so there would be no descent to see.
            first[0] = rounded(sample.y.mean() - 3 * sample.y.std(), 1)
        names = tuple(power_name(name, power) for power in range(degree + 1))
        units = Units.at(names, columns.to_x, train)
        return Problem(key, train, first, columns.names, test, columns, units)

    return remember(key, build)


def columns_problem(
    key: Hashable,
    X: Floats,
    y: Floats,
    X_test: Floats,
    y_test: Floats,
    names: tuple[str, ...],
    criterion: Criterion,
) -> Problem:
    """Descent from zero on any design matrix whose first column is the intercept."""
    train = DataObjective.of(X, y, criterion)
    test = DataObjective.of(X_test, y_test, criterion.unpenalised) if len(y_test) else None
    units = Units.at(names, np.eye(len(names)), train)
    return Problem((key, criterion), train, np.zeros(len(names)), names, test, units=units)
