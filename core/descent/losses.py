"""The losses and the penalties. To add a loss, write its two functions and add it to `LOSSES`.

A loss scores each row's prediction p = x·θ against its y, and descent lowers the mean score. Its
`slope` is the derivative with respect to p, so the gradient is the mean of slope·x. Both functions
work element by element, and the loss must be convex in p. Exported scripts copy the functions'
bodies, which may therefore use only their arguments and `np`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats


def squared(p: Floats, y: Floats) -> Floats:
    return (p - y) ** 2


def squared_slope(p: Floats, y: Floats) -> Floats:
    return 2 * (p - y)


def absolute(p: Floats, y: Floats) -> Floats:
    return np.abs(p - y)


def absolute_slope(p: Floats, y: Floats) -> Floats:
    return np.sign(p - y)


def huber(p: Floats, y: Floats, delta: float) -> Floats:
    r = p - y
    inner = r.clip(-delta, delta)
    return inner * (r - 0.5 * inner)


def huber_slope(p: Floats, y: Floats, delta: float) -> Floats:
    return np.minimum(np.maximum(p - y, -delta), delta)


def log_loss(p: Floats, y: Floats) -> Floats:
    # This is log(1 + exp(p)) − y·p, arranged so that exp never overflows.
    return np.maximum(p, 0) - y * p + np.log1p(np.exp(-np.abs(p)))


def log_loss_slope(p: Floats, y: Floats) -> Floats:
    # The probability 1/(1 + exp(−p)) equals ½ + ½·tanh(p/2), which never overflows.
    return 0.5 * np.tanh(0.5 * p) + (0.5 - y)


@dataclass(frozen=True)
class Ramp:
    """A slope that rises from `low` to `high` as (p − y)/width, or jumps if the width is 0."""

    low: float
    high: float
    width: float = 0.0


@dataclass(frozen=True)
class Loss:
    """Everything that the app knows about one loss."""

    title: str
    formula: str  # One row's loss, in terms of its residual r or its probability p.
    value: Callable[..., Floats]
    slope: Callable[..., Floats]
    parameter: str | None = None  # With "delta", both functions take δ as a third argument.
    classes: bool = False  # y is 0 or 1, and the prediction is the log-odds of class 1.
    # A loss with straight sides describes them here, since Newton's method needs a curve.
    ramp: Callable[..., Ramp] | None = None
    # This is its call in torch.nn.functional. Without one, the PyTorch script uses `slope`.
    torch: str | None = None
    # The step panel writes `slope` as this number times this text, where r = y − prediction.
    derivative: tuple[float, str] = (1, "∂loss/∂ŷ")


LOSSES = {
    "mse": Loss("MSE", "r²", squared, squared_slope, torch="mse_loss(p, y)", derivative=(-2, "r")),
    "mae": Loss(
        "MAE",
        "|r|",
        absolute,
        absolute_slope,
        ramp=lambda: Ramp(-1, 1),
        torch="l1_loss(p, y)",
        derivative=(-1, "sign(r)"),
    ),
    "huber": Loss(
        "Huber loss",
        "r²/2 if |r| ≤ δ, and δ·(|r| − δ/2) beyond",
        huber,
        huber_slope,
        parameter="delta",
        ramp=lambda delta: Ramp(-delta, delta, width=1),
        torch="huber_loss(p, y, delta=delta)",
        derivative=(-1, "clip(r, −δ, δ)"),
    ),
    "log": Loss(
        "Log loss",
        "−y·log p − (1 − y)·log(1 − p)",
        log_loss,
        log_loss_slope,
        classes=True,
        torch="binary_cross_entropy_with_logits(p, y)",
        derivative=(-1, "r"),
    ),
}


def ridge(theta: Floats) -> Floats:
    return theta**2


def ridge_slope(theta: Floats) -> Floats:
    return 2 * theta


def lasso(theta: Floats) -> Floats:
    return np.abs(theta)


def soft_threshold(theta: Floats, amount: Floats) -> Floats:
    # Each coefficient moves towards zero by `amount`, and stops there.
    return theta - np.minimum(np.maximum(theta, -amount), amount)


@dataclass(frozen=True)
class Penalty:
    """λ·Σ value(θⱼ). Its slope joins the gradient, or its proximal step follows each update."""

    title: str
    formula: str
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats] | None = None
    proximal: Callable[[Floats, Floats], Floats] | None = None
    derivative: str = ""  # The step panel writes λ times `slope` like this.


PENALTIES = {
    "ridge": Penalty("Ridge", "λ·Σθⱼ²", ridge, slope=ridge_slope, derivative="2λ·θ"),
    "lasso": Penalty("Lasso", "λ·Σ|θⱼ|", lasso, proximal=soft_threshold),
}
