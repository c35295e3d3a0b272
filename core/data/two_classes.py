"""Made-up points of two classes. To add a pattern, add an entry to `PATTERNS`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..cache import remember
from .datasets import Dataset

COLUMNS = ("x1", "x2", "class")


@dataclass(frozen=True)
class Pattern:
    """Each class lies along a curve, and its points scatter around that."""

    title: str
    curve: Callable[[Floats, Floats], tuple[Floats, Floats]]  # of an angle, and a side of −1 or 1
    scatter: float  # the standard deviation when the noise is 1
    degree: int = 1  # that the boundary opens with


def _disc(angle: Floats, side: Floats) -> tuple[Floats, Floats]:
    """A tight spiral, so that without noise a blob is a small disc and not a single point."""
    radius = 0.2 * np.sqrt(angle)
    return side + radius * np.cos(50 * angle), 0.7 * side + radius * np.sin(50 * angle)


PATTERNS = {
    "blobs": Pattern("Two blobs", _disc, 0.85),
    "moons": Pattern(
        "Two moons",
        lambda angle, side: (2 * np.cos(angle / 2) + side, side * (0.5 - 2 * np.sin(angle / 2))),
        0.55,
    ),
    "circles": Pattern(
        "Two circles",
        lambda angle, side: ((3 - side) / 2 * np.cos(angle), (3 - side) / 2 * np.sin(angle)),
        0.36,
        degree=2,
    ),
}


def patterned(name: str, size: int, noise: float, seed: int) -> Dataset:
    """Draw `size` points, of each class in turn. Changing the size or the noise keeps them."""
    pattern, key = PATTERNS[name], (name, size, noise, seed)

    def draw() -> Dataset:
        places, errors = np.random.default_rng(seed).spawn(2)
        classes = np.arange(size) % 2.0
        centres = pattern.curve(places.uniform(0, 2 * np.pi, size), 2 * classes - 1)
        points = np.transpose(centres) + pattern.scatter * noise * errors.standard_normal((size, 2))
        frame = pd.DataFrame(np.column_stack([points, classes]), columns=COLUMNS)
        return Dataset(key, pattern.title, frame, "x1", "x2", label="class", degree=pattern.degree)

    return remember(key, draw)
