"""The optimisers, with PyTorch's recurrences and defaults. To add one, add it to `OPTIMIZERS`.

Each turns the gradient g at update t = 1, 2, … and its memory into a direction and a new memory.
The update is then always θ ← θ − rate · direction. Every memory starts at zero.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError

Memory = tuple[Floats, ...]


@dataclass(frozen=True)
class Tuning:
    """The optimisers' own parameters."""

    momentum: float = 0.9
    smoothing: float = 0.99  # RMSprop's ρ, which PyTorch calls alpha
    beta1: float = 0.9
    beta2: float = 0.999


def gd(g: Floats, memory: Memory, t: int, tuning: Tuning) -> tuple[Floats, Memory]:
    return g, ()


def momentum(g: Floats, memory: Memory, t: int, tuning: Tuning) -> tuple[Floats, Memory]:
    velocity = tuning.momentum * memory[0] + g
    return velocity, (velocity,)


def nesterov(g: Floats, memory: Memory, t: int, tuning: Tuning) -> tuple[Floats, Memory]:
    velocity = tuning.momentum * memory[0] + g
    return g + tuning.momentum * velocity, (velocity,)


def adagrad(g: Floats, memory: Memory, t: int, tuning: Tuning) -> tuple[Floats, Memory]:
    squares = memory[0] + g * g
    return g / (np.sqrt(squares) + 1e-10), (squares,)


def rmsprop(g: Floats, memory: Memory, t: int, tuning: Tuning) -> tuple[Floats, Memory]:
    squares = tuning.smoothing * memory[0] + (1 - tuning.smoothing) * g * g
    return g / (np.sqrt(squares) + 1e-8), (squares,)


def adam(g: Floats, memory: Memory, t: int, tuning: Tuning) -> tuple[Floats, Memory]:
    mean = tuning.beta1 * memory[0] + (1 - tuning.beta1) * g
    squares = tuning.beta2 * memory[1] + (1 - tuning.beta2) * g * g
    size = np.sqrt(squares / (1 - tuning.beta2**t)) + 1e-8
    return mean / (1 - tuning.beta1**t) / size, (mean, squares)


@dataclass(frozen=True)
class Optimizer:
    title: str
    update: Callable[[Floats, Memory, int, Tuning], tuple[Floats, Memory]]
    rule: tuple[str, ...]  # the recurrence as students see it; {name} stands for a tuning value
    torch: str  # the same optimiser in PyTorch
    memory: tuple[str, ...] = ()  # the symbols of what it remembers
    uses: tuple[str, ...] = ()  # the fields of Tuning that it reads
    # On a quadratic with full batches and a constant rate, it is stable while
    # rate·λmax < stability(tuning). Optimisers that rescale the gradient have no such limit.
    stability: Callable[[Tuning], float] | None = None
    stride: float = 0.05  # for those: a good rate, as a share of the distance to travel


OPTIMIZERS = {
    "gd": Optimizer(
        "Gradient descent", gd, ("θ ← θ − α·g",), "SGD([theta], lr=rate)", stability=lambda _: 2
    ),
    "momentum": Optimizer(
        "Momentum",
        momentum,
        ("v ← {momentum}·v + g", "θ ← θ − α·v"),
        "SGD([theta], lr=rate, momentum=tuning.momentum)",
        ("v",),
        ("momentum",),
        lambda tuning: 2 * (1 + tuning.momentum),
    ),
    "nesterov": Optimizer(
        "Nesterov",
        nesterov,
        ("v ← {momentum}·v + g", "θ ← θ − α·(g + {momentum}·v)"),
        "SGD([theta], lr=rate, momentum=tuning.momentum, nesterov=tuning.momentum > 0)",
        ("v",),
        ("momentum",),
        lambda tuning: 2 * (1 + tuning.momentum) / (1 + 2 * tuning.momentum),
    ),
    "adagrad": Optimizer(
        "AdaGrad",
        adagrad,
        ("s ← s + g²", "θ ← θ − α·g/(√s + 10⁻¹⁰)"),
        "Adagrad([theta], lr=rate)",
        ("s",),
        stride=0.3,
    ),
    "rmsprop": Optimizer(
        "RMSprop",
        rmsprop,
        ("s ← {smoothing}·s + (1 − {smoothing})·g²", "θ ← θ − α·g/(√s + 10⁻⁸)"),
        "RMSprop([theta], lr=rate, alpha=tuning.smoothing)",
        ("s",),
        ("smoothing",),
        stride=0.02,
    ),
    "adam": Optimizer(
        "Adam",
        adam,
        (
            "m ← {beta1}·m + (1 − {beta1})·g",
            "s ← {beta2}·s + (1 − {beta2})·g²",
            "θ ← θ − α·m̂/(√ŝ + 10⁻⁸)",
            "m̂ = m/(1 − {beta1}{t}), ŝ = s/(1 − {beta2}{t})",
        ),
        "Adam([theta], lr=rate, betas=(tuning.beta1, tuning.beta2))",
        ("m", "s"),
        ("beta1", "beta2"),
    ),
}


@dataclass(frozen=True)
class Schedule:
    """How the rate α changes with the number t of updates already made.

    "constant": α.  "step": α halves every `period` updates.  "inverse": α/(1 + t/period).
    """

    kind: str = "constant"
    period: int = 25

    def factors(self, steps: int) -> Floats:
        t = np.arange(steps)
        if self.kind == "constant":
            return np.ones(steps)
        if self.kind == "step":
            return 0.5 ** (t // self.period)
        if self.kind == "inverse":
            return 1 / (1 + t / self.period)
        raise InputError(f"{self.kind!r} is not a schedule: use constant, step or inverse.")
