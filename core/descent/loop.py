"""Gradient descent: compute the gradient, take a step against it, and repeat.

    θ ← θ − α·g

Plain descent steps along the gradient g itself. The other optimisers, in optimizers.py, first
turn g into a better direction, with the help of a state that they keep between steps.
"""

from collections.abc import Callable, Iterable, Iterator

from ..arrays import Floats
from .optimizers import State, Update

Gradient = Callable[[Floats], Floats]
Shrink = Callable[[Floats, float | Floats, int, State], Floats]


def updates(
    theta: Floats,
    gradients: Iterable[Gradient],
    rates: Iterable[float | Floats],
    optimizer: Update,
    state: State,
    shrink: Shrink | None = None,
    first: int = 1,
) -> Iterator[tuple[Floats, State]]:
    """Yield θ and the optimiser's state after each step.

    Each step has its own learning rate, and its own gradient function: that of the loss on all
    rows, or on the step's mini-batch. θ has shape (d,), or (runs, d) to move many runs together.
    """
    for t, (rate, gradient) in enumerate(zip(rates, gradients, strict=False), start=first):
        g = gradient(theta)
        direction, state = optimizer(g, t, **state)
        theta = theta - rate * direction
        if shrink:  # The lasso then pulls each coefficient towards zero.
            theta = shrink(theta, rate, t, state)
        yield theta, state
