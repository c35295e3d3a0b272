"""Gradient descent. Start with loop.py, which is the whole idea."""

from .run import Run, descend

__all__ = ["Run", "descend"]
