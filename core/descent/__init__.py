"""Gradient descent. Start with loop.py, which is the whole idea."""

from .on_arrays import descend
from .run import Run

__all__ = ["Run", "descend"]
