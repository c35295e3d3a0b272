"""The optimisers, with PyTorch's recurrences and defaults.

To add one, write its update function and add an entry at the end of `OPTIMIZERS`.

An update function takes the gradient g and the step number t = 1, 2, …, and then its state and
its parameters by name. It returns a direction and the new state, and the loop in loop.py makes the
step θ ← θ − α·direction. Every state starts at zero. The arrays have shape (d,) or (runs, d), so a
sum or norm must be taken along the last axis. Exported scripts copy the function's body, which may
therefore use only its arguments and `np`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..errors import InputError

State = dict[str, Floats]
Update = Callable[..., tuple[Floats, State]]


def gd(g: Floats, t: int) -> tuple[Floats, State]:
    return g, {}


def momentum(g: Floats, t: int, v: Floats, momentum: float) -> tuple[Floats, State]:
    v = momentum * v + g
    return v, {"v": v}


def nesterov(g: Floats, t: int, v: Floats, momentum: float) -> tuple[Floats, State]:
    v = momentum * v + g
    return g + momentum * v, {"v": v}


def adagrad(g: Floats, t: int, s: Floats) -> tuple[Floats, State]:
    s = s + g * g
    return g / (np.sqrt(s) + 1e-10), {"s": s}


def rmsprop(g: Floats, t: int, s: Floats, smoothing: float) -> tuple[Floats, State]:
    s = smoothing * s + (1 - smoothing) * g * g
    return g / (np.sqrt(s) + 1e-8), {"s": s}


def adam(
    g: Floats, t: int, m: Floats, s: Floats, beta1: float, beta2: float
) -> tuple[Floats, State]:
    m = beta1 * m + (1 - beta1) * g
    s = beta2 * s + (1 - beta2) * g * g
    m_hat, s_hat = m / (1 - beta1**t), s / (1 - beta2**t)
    return m_hat / (np.sqrt(s_hat) + 1e-8), {"m": m, "s": s}


def momentum_gain(t: int, v: Floats, momentum: float) -> float:
    return 1 / (1 - momentum)


def adagrad_gain(t: int, s: Floats) -> Floats:
    return 1 / (np.sqrt(s) + 1e-10)


def rmsprop_gain(t: int, s: Floats, smoothing: float) -> Floats:
    return 1 / (np.sqrt(s) + 1e-8)


def adam_gain(t: int, m: Floats, s: Floats, beta1: float, beta2: float) -> Floats:
    return 1 / (np.sqrt(s / (1 - beta2**t)) + 1e-8)


@dataclass(frozen=True)
class Gain:
    """The factor by which an optimiser multiplies a steady gradient.

    The lasso's proximal step is α·λ times this, so that the run can rest only at the lasso's
    optimum. The function takes the step number, and the new state and the parameters by name.
    """

    of: Callable[..., Floats | float]
    rule: str  # It follows "α·λ" in the step panel.


@dataclass(frozen=True)
class Parameter:
    """A number that tunes an optimiser. The Descent page gives each one a slider."""

    name: str  # It is the update function's argument, and the setting's name in links.
    label: str
    default: float
    low: float
    high: float
    span: tuple[float, float] | None = None  # The slider may cover less than can be typed.
    step: float = 0.01


@dataclass(frozen=True)
class Optimizer:
    """Everything that the app knows about one optimiser.

    In `rule` and `torch`, {name} stands for a parameter's value. In `rule`, {t} stands for the
    step number as an exponent. `stability` and `damping` take the parameters by name.
    """

    title: str
    update: Update
    rule: tuple[str, ...]  # These lines show the recurrence in the step panel.
    state: tuple[str, ...] = ()
    parameters: tuple[Parameter, ...] = ()
    # This is its call in torch.optim. Without one, the PyTorch script calls `update` instead.
    torch: str | None = None
    # On a quadratic loss, with full batches and a constant rate, it is stable while
    # rate·λmax < stability. An optimiser that rescales the gradient has no such limit.
    stability: Callable[..., float] | None = None
    # With a limit: a steady gradient g leads to the direction g/damping, so a good rate is lower.
    damping: Callable[..., float] = lambda **_: 1.0
    # Without a limit: a good rate is this share of the distance to the minimum.
    stride: float = 0.05
    slows: bool = False  # Its steps shrink for ever, even at a constant rate.
    gain: Gain | None = None  # Without one, the lasso's proximal step is α·λ.

    def initial_state(self, theta: Floats) -> State:
        return {name: np.zeros_like(theta) for name in self.state}

    def check(self, chosen: Mapping[str, float]) -> None:
        """Refuse a parameter that this optimiser does not have, or a value outside its range."""
        ranges = {each.name: (each.low, each.high) for each in self.parameters}
        for name, value in chosen.items():
            if name not in ranges:
                known = ", ".join(ranges) or "none"
                raise InputError(f"{self.title} has no parameter {name!r}. It has {known}.")
            low, high = ranges[name]
            if not low <= value <= high:
                raise InputError(f"{name} must be from {low} to {high}, not {value}.")


MOMENTUM = Parameter("momentum", "Momentum", 0.9, low=0, high=0.999, span=(0, 0.99))

OPTIMIZERS = {
    "gd": Optimizer(
        "Gradient descent",
        gd,
        rule=("θ ← θ − α·g",),
        torch="SGD([theta], lr=rate)",
        stability=lambda: 2,
    ),
    "momentum": Optimizer(
        "Momentum",
        momentum,
        rule=("v ← {momentum}·v + g", "θ ← θ − α·v"),
        state=("v",),
        parameters=(MOMENTUM,),
        torch="SGD([theta], lr=rate, momentum={momentum})",
        stability=lambda momentum: 2 * (1 + momentum),
        damping=lambda momentum: 1 - momentum,
        gain=Gain(momentum_gain, "/(1 − {momentum})"),
    ),
    "nesterov": Optimizer(
        "Nesterov",
        nesterov,
        rule=("v ← {momentum}·v + g", "θ ← θ − α·(g + {momentum}·v)"),
        state=("v",),
        parameters=(MOMENTUM,),
        torch="SGD([theta], lr=rate, momentum={momentum}, nesterov={momentum} > 0)",
        stability=lambda momentum: 2 * (1 + momentum) / (1 + 2 * momentum),
        damping=lambda momentum: 1 - momentum,
        gain=Gain(momentum_gain, "/(1 − {momentum})"),
    ),
    "adagrad": Optimizer(
        "AdaGrad",
        adagrad,
        rule=("s ← s + g²", "θ ← θ − α·g/(√s + 10⁻¹⁰)"),
        state=("s",),
        torch="Adagrad([theta], lr=rate)",
        stride=0.3,
        slows=True,
        gain=Gain(adagrad_gain, "/(√s + 10⁻¹⁰)"),
    ),
    "rmsprop": Optimizer(
        "RMSprop",
        rmsprop,
        rule=("s ← {smoothing}·s + (1 − {smoothing})·g²", "θ ← θ − α·g/(√s + 10⁻⁸)"),
        state=("s",),
        parameters=(Parameter("smoothing", "RMSprop smoothing", 0.99, low=0, high=0.9999),),
        torch="RMSprop([theta], lr=rate, alpha={smoothing})",
        stride=0.02,
        gain=Gain(rmsprop_gain, "/(√s + 10⁻⁸)"),
    ),
    "adam": Optimizer(
        "Adam",
        adam,
        rule=(
            "m ← {beta1}·m + (1 − {beta1})·g",
            "s ← {beta2}·s + (1 − {beta2})·g²",
            "θ ← θ − α·m̂/(√ŝ + 10⁻⁸)",
            "m̂ = m/(1 − {beta1}{t}), ŝ = s/(1 − {beta2}{t})",
        ),
        state=("m", "s"),
        parameters=(
            Parameter("beta1", "Adam β₁", 0.9, low=0, high=0.9999, span=(0, 0.99)),
            Parameter("beta2", "Adam β₂", 0.999, low=0, high=0.99999, span=(0.5, 0.999), step=1e-3),
        ),
        torch="Adam([theta], lr=rate, betas=({beta1}, {beta2}))",
        gain=Gain(adam_gain, "/(√ŝ + 10⁻⁸)"),
    ),
}
