"""The Validation page's own settings."""

from components.framework.settings import Choice, Integer, Number, Switch, Text, options
from components.inputs import data_source
from core.polynomial.by_degree import MAX_DEGREE
from core.polynomial.ridge_lasso import RIDGE_SPAN

VIEW = Choice(
    "view",
    "View",
    "folds",
    options=options(folds="Folds", stability="How stable is the choice?", final="Final model"),
    widget="segments",
)
METHODS = {
    "holdout": "Hold-out",
    "kfold": "k-fold",
    "loo": "Leave-one-out",
    "repeated": "Repeated k-fold",
}
METHOD = Choice("method", "Method", "kfold", options=options(**METHODS))
FOLDS = Integer("folds", "Number of folds k", 10, low=2, high=100, log=True)
REPEATS = Integer("repeats", "Repeats", 5, low=1, high=10)
SHARE = Integer("validation", "Validation share (%)", 20, low=5, high=60)
SHUFFLE = Integer("shuffle", "Shuffle", 0, low=0, high=10**9)
TUNE = Choice(
    "tune",
    "Choose",
    "degree",
    options=options(degree="Choose degree", ridge="Choose λ"),
    widget="segments",
)
SPREAD = Switch("spread", "Spread", False)
HIGHEST = Integer("highest", "Highest degree tried", 13, low=1, high=MAX_DEGREE)
DEGREE = Integer(
    "degree",
    "Polynomial degree",
    1,
    low=0,
    high=MAX_DEGREE,
    reset_by=(*data_source.COLUMNS, "tune"),
)
STRENGTH = Number(
    "lambda",
    "Penalty strength λ",
    1.0,
    low=RIDGE_SPAN[0],
    high=RIDGE_SPAN[1],
    log=True,
    reset_by=data_source.COLUMNS,
)
COMMIT = Text(
    "commit",
    "Committed model",
    "",
    longest=40,
    reset_by=(*data_source.COLUMNS, "split", "test", "seed", "size", "noise", "draw", "points"),
)
