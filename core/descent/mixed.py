"""The six built-in optimisers as one recurrence, so that runs of different ones share an array.

    m ← keep·m + g,   s ← keep_square·s + g²,   direction = (a·m + b·g)/(√(c·s) + ε)

On a few numbers, numpy's time goes by calls, so one such update costs little more than Adam's
alone. As in fast_gd.py, it is used only while the optimisers' source is what it was written for.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from ..arrays import Floats
from .fast_gd import fingerprint
from .method import Method
from .optimizers import OPTIMIZERS, State, Update

UPDATES = "85c94f7947393a68"  # This is the fingerprint of the six update functions.
BLOCK = 2**15


@dataclass(frozen=True)
class Recurrence:
    keep: float = 0.0
    keep_square: float = 0.0
    a: Floats | float = 1.0  # This and c may have a value for each step.
    b: float = 0.0
    c: Floats | float = 0.0
    epsilon: float = 1.0
    # Each of the optimiser's own states is a multiple of m or of s.
    states: Mapping[str, tuple[str, float]] = field(default_factory=dict)


RECURRENCES: dict[str, Callable[..., Recurrence]] = {
    "gd": lambda t: Recurrence(),
    "momentum": lambda t, momentum: Recurrence(momentum, states={"v": ("m", 1)}),
    "nesterov": lambda t, momentum: Recurrence(momentum, a=momentum, b=1, states={"v": ("m", 1)}),
    "adagrad": lambda t: Recurrence(0, 1, c=1, epsilon=1e-10, states={"s": ("s", 1)}),
    "rmsprop": lambda t, smoothing: Recurrence(
        0, smoothing, c=1 - smoothing, epsilon=1e-8, states={"s": ("s", 1 - smoothing)}
    ),
    "adam": lambda t, beta1, beta2: Recurrence(
        beta1,
        beta2,
        a=(1 - beta1) / (1 - beta1**t),
        c=(1 - beta2) / (1 - beta2**t),
        epsilon=1e-8,
        states={"m": ("m", 1 - beta1), "s": ("s", 1 - beta2)},
    ),
}


def current_fingerprint() -> str | None:
    return fingerprint(*(OPTIMIZERS[name].update.__code__ for name in RECURRENCES))


def covers(method: Method) -> bool:
    return method.optimizer in RECURRENCES and current_fingerprint() == UPDATES


def recurrence_of(method: Method) -> Recurrence:
    return RECURRENCES[method.optimizer](np.arange(1, method.steps + 1), **method.parameters)


def each_step(values: list[Floats | float], steps: int, factors: Floats) -> Iterator[Floats]:
    """For each step, `factors` (runs, d) times the value of each run's method at that step.

    The arrays have θ's own shape, since broadcasting takes longer than the arithmetic.
    """
    table = np.column_stack([np.broadcast_to(each, steps) for each in values])
    together, blocks = BLOCK // factors.size + 1, factors.reshape(len(values), -1)
    for first in range(0, steps, together):
        yield from (table[first : first + together, :, None] * blocks).reshape(-1, *factors.shape)


def update_for(methods: list[Method], shape: tuple[int, ...]) -> Update:
    """The update for one pass of the loop. Each method has an equal block of θ's rows."""
    parts, steps, ones = list(map(recurrence_of, methods)), methods[0].steps, np.ones(shape)
    keep, keep_square, b, epsilon = (
        next(each_step([getattr(part, name) for part in parts], 1, ones))
        for name in ("keep", "keep_square", "b", "epsilon")
    )
    a = each_step([part.a for part in parts], steps, ones)
    c = each_step([part.c for part in parts], steps, ones)

    def update(g: Floats, t: int, m: Floats, s: Floats) -> tuple[Floats, State]:
        m, s = keep * m + g, keep_square * s + g * g
        return (next(a) * m + b * g) / (np.sqrt(next(c) * s) + epsilon), {"m": m, "s": s}

    return update
