"""Reference values from R, scikit-learn and PyTorch, and the data that they describe."""

import json
from pathlib import Path

import numpy as np
from numpy.polynomial import Polynomial

from core.data.datasets import bundled

FOLDER = Path(__file__).parent / "reference"
FAULTS = Path(__file__).parent / "faults"  # small made-up files that are easy to get wrong
VALUES = json.loads((FOLDER / "values.json").read_text())
TORCH_RUNS = json.loads((FOLDER / "torch_paths.json").read_text())["runs"]


def columns(name):
    dataset = bundled(name)
    return dataset.column(dataset.x), dataset.column(dataset.y)


def line_design(name):
    x, y = columns(name)
    return np.column_stack([np.ones(len(x)), x]), y


def refitted_mse(x, y, degree, train, test):
    return np.mean((Polynomial.fit(x[train], y[train], degree)(x[test]) - y[test]) ** 2)
