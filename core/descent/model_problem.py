"""A model from the Features page, as a problem to descend on."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ..arrays import Floats, Rows
from ..errors import InputError
from ..features.regression import Regression
from ..least_squares import SquaredError
from ..notation import subscript
from .coefficients import Units
from .objective import Criterion, DataObjective
from .problem import Problem


def model_problem(key: Hashable, fit: Regression, scaling: str, criterion: Criterion) -> Problem:
    design = fit.design
    names = design.names
    if scaling == "orthogonal":
        working = SquaredError.of(fit.working.matrix_of(design.train), design.y[design.train])
        signs = np.where(np.diag(working.root) < 0, -1.0, 1.0)
        turn = np.linalg.inv(working.root) * signs
        names = tuple("1" if name == "1" else f"q{subscript(k)}" for k, name in enumerate(names))
        to_units = fit.working.mixing @ turn

        def columns(rows: Rows) -> Floats:
            return fit.working.matrix_of(rows) @ turn
    else:
        centres, spreads = np.zeros(len(names)), np.ones(len(names))
        if scaling == "standardised":
            # Centring moves a constant out of each column, which only an intercept can take back.
            matrix, first = design.matrix_of(design.train), int(design.model.intercept)
            if first:
                centres[1:] = matrix[:, 1:].mean(axis=0)
            spreads = np.sqrt(((matrix - centres) ** 2).mean(axis=0))
            spreads[spreads == 0] = 1.0
            names = names[:first] + tuple(
                f"{'std' if first else 'scaled'} {name}" for name in names[first:]
            )
        to_units = np.diag(1 / spreads)
        to_units[0] -= centres / spreads

        def columns(rows: Rows) -> Floats:
            return (design.matrix_of(rows) - centres) / spreads

    # Of two classes, the larger value is class 1.
    target = (design.y == np.nanmax(design.y)) * 1.0 if criterion.entry.classes else design.y
    X, y = columns(design.train), target[design.train]
    train = DataObjective.of(X, y, criterion, design.model.intercept)
    rank = train.dimension - len(train.squares.flat_directions)
    if rank < fit.rank or np.abs(train.squares.factor).max() > 1e70:
        raise InputError(
            f"This model's {scaling} columns are too alike, or too large, for 16 digits to "
            "descend on. Choose orthogonal features."
        )
    test = (
        DataObjective.of(columns(design.test), target[design.test], criterion.unpenalised)
        if len(design.test)
        else None
    )
    units = Units.at(design.names, to_units, train)
    if train.quadratic is train.squares:
        units = replace(units, best=fit.summary.estimates)
    return Problem(key, train, np.zeros(len(names)), names, test, units=units)
