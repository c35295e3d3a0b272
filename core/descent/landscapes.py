"""Losses given by a formula instead of data. To add one, add it to `LANDSCAPES`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from . import formula


@dataclass(frozen=True)
class Landscape:
    title: str
    text: str
    window: tuple[tuple[float, float], ...]  # the range drawn for each parameter
    start: tuple[float, ...]
    steps: int = 120
    rate: float | None = None  # a good rate for plain descent, where one is known
    minima: tuple[tuple[float, ...], ...] = ()  # all of them, or none
    top: float | None = None  # the surface is cut off above this loss
    unbounded: bool = False

    @property
    def dimension(self) -> int:
        return len(self.start)

    @cached_property
    def tree(self) -> formula.Tree:
        return formula.parse(self.text)

    @cached_property
    def slopes(self) -> list[formula.Tree]:
        return [formula.derivative(self.tree, index) for index in range(self.dimension)]

    @cached_property
    def _functions(self) -> list[Callable[[Any], Any]]:
        return [formula.evaluator(tree) for tree in (self.tree, *self.slopes)]

    def loss(self, theta: Floats) -> Floats:
        with np.errstate(all="ignore"):
            return self._functions[0](theta.T).T + np.zeros(theta.shape[:-1])

    def gradient(self, theta: Floats) -> Floats:
        gradient = np.empty(theta.T.shape)
        for index, slope in enumerate(self._functions[1:]):
            gradient[index] = slope(theta.T)
        return gradient.T

    @cached_property
    def hessian(self) -> Floats | None:
        """The Hessian of a quadratic bowl, which is the same everywhere. None for other shapes."""
        if formula.degree(self.tree) != 2:
            return None
        with np.errstate(all="ignore"):
            rows = [
                [formula.derivative(slope, index) for index in range(self.dimension)]
                for slope in self.slopes
            ]
            start = np.array(self.start)
            hessian = np.array([[formula.evaluator(tree)(start) for tree in row] for row in rows])
        if not np.isfinite(hessian).all():
            return None
        gentlest, steepest = np.linalg.eigvalsh(hessian)[[0, -1]]
        return hessian if steepest > 0 and gentlest > -1e-14 * steepest else None

    def curvatures_at(self, theta: Floats) -> Floats:
        """The Hessian's eigenvalues, largest first, from differences of the gradient."""
        nudges = 1e-5 * np.eye(self.dimension)
        with np.errstate(all="ignore"):
            hessian = (self.gradient(theta + nudges) - self.gradient(theta - nudges)) / 2e-5
        return np.linalg.eigvalsh(np.nan_to_num(hessian, posinf=0, neginf=0))[::-1]


LANDSCAPES = {
    "dips": Landscape(
        "One parameter, two dips",
        "θ₀⁴/4 + θ₀³/3 − θ₀² + 3",
        window=((-3.2, 2.4),),
        start=(2.2,),
        steps=40,
        rate=0.04,
        minima=((-2.0,), (1.0,)),
    ),
    "valley": Landscape(
        "Narrow valley",
        "θ₀² + 20θ₁²",
        window=((-5.0, 5.0), (-2.0, 2.0)),
        start=(-4.5, 1.3),
        rate=0.045,
        minima=((0.0, 0.0),),
        top=75.0,
    ),
    "saddle": Landscape(
        "Saddle",
        "8θ₀² + 3θ₀θ₁",
        window=((-3.0, 3.0), (-10.0, 10.0)),
        start=(2.5, 1.5),
        rate=0.04,
        top=90.0,
        unbounded=True,
    ),
    "rosenbrock": Landscape(
        "Rosenbrock's banana",
        "(1 − θ₀)² + 100(θ₁ − θ₀²)²",
        window=((-2.0, 2.0), (-1.0, 3.0)),
        start=(-1.2, 2.6),
        steps=2000,
        rate=0.001,
        minima=((1.0, 1.0),),
        top=500.0,
    ),
    "himmelblau": Landscape(
        "Himmelblau's four minima",
        "(θ₀² + θ₁ − 11)² + (θ₀ + θ₁² − 7)²",
        window=((-5.5, 5.5), (-5.5, 5.5)),
        start=(0.0, -1.0),
        rate=0.005,
        minima=(
            (3.0, 2.0),
            (-2.805118086952745, 3.131312518250573),
            (-3.779310253377747, -3.283185991286170),
            (3.584428340330492, -1.848126526964404),
        ),
        top=300.0,
    ),
}


def typed_landscape(text: str, reach: float) -> Landscape:
    """A student's formula, drawn from −reach to reach. Its minima are not known."""
    tree = formula.parse(text)
    if not (formula.mentions(tree, 0) or formula.mentions(tree, 1)):
        raise InputError("The formula is constant. Use θ₀ or θ₁ (or t0 or t1) in it.")
    dimension = 2 if formula.mentions(tree, 1) else 1
    window = ((-reach, reach),) * dimension
    for across, up in ((0.8, 0.6), (-0.8, 0.6), (0.8, -0.6), (-0.8, -0.6), (0.2, 0.1), (0.1, 0.8)):
        start = (round(across * reach, 6), round(up * reach, 6))[:dimension]
        landscape = Landscape("Your formula", text, window, start)
        if abs(landscape.loss(np.array(start))) < 1e100:
            return landscape
    raise InputError(
        "The formula has no finite value at any start tried. Look for a log or root of a "
        "negative number, a division by zero or a huge power, or change the range."
    )
