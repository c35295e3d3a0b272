"""A model's predictions along one column, while its other columns are held at typical values."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Rows
from .design import Encoder, Source
from .regression import Regression


@dataclass(frozen=True, eq=False)
class Curves:
    x: Floats  # the column's value in each training row
    grid: Floats
    predictions: list[Floats]  # on the grid: one for each of `levels`, or a single one
    levels: tuple[str, ...] = ()
    groups: Rows | None = None  # for each training row, its place in `levels`, or −1


def curves_over(
    fit: Regression, over: str, by: Encoder | None, points: int, most_levels: int
) -> Curves:
    """Predict along the column `over`, once for each of the most common levels of `by`.

    Every other column is held at its training mean, or at its most common level.
    """
    training = fit.design.rows(fit.design.train)
    x = training[over, False]
    grid, codes = np.linspace(x.min(), x.max(), points), None
    # If the column is also one-hot encoded, only the values that occur have a prediction.
    if (over, True) in training:
        grid, first = np.unique(x, return_index=True)
        some = np.unique(np.linspace(0, len(grid) - 1, points).astype(int))
        grid, codes = grid[some], training[over, True][first[some]]
    typical: Source = {
        (name, coded): np.full(len(grid), np.bincount(column).argmax() if coded else column.mean())
        for (name, coded), column in training.items()
    }
    typical |= {(over, False): grid} | ({} if codes is None else {(over, True): codes})
    if by is None or by.level_of is None:
        return Curves(x, grid, [fit.predict(typical, len(grid))])

    own = training[by.term.column, True]
    levels = by.level_of[own]
    common = np.sort(np.argsort(-np.bincount(levels), kind="stable")[:most_levels])
    groups, predictions = np.full(len(x), -1), []
    for place, level in enumerate(common):
        groups[levels == level] = place
        source = typical | {(by.term.column, True): np.full(len(grid), own[levels == level][0])}
        predictions.append(fit.predict(source, len(grid)))
    return Curves(x, grid, predictions, tuple(by.levels[level] for level in common), groups)
