"""The Overfitting page's own settings."""

from components.framework.settings import Choice, Integer, Number, Switch, options
from components.inputs import data_source
from core.polynomial.by_degree import MAX_DEGREE

VIEW = Choice(
    "view",
    "View",
    "fit",
    options=options(fit="Fit", samples="Many samples", more="More data", penalty="Regularisation"),
    widget="segments",
)
DEGREE = Integer("degree", "Polynomial degree", 3, low=0, high=MAX_DEGREE)
ROWS = Integer(
    "rows", "Training size", 30, low=2, high=80, log=True, reset_by=(*data_source.COLUMNS, "size")
)
SAMPLE = Integer("sample", "Sample", 0, low=0, high=10**9, reset_by=data_source.SOURCE)
RESIDUALS = Switch("residuals", "Residuals", False)
SHOW = Choice(
    "show",
    "Points drawn",
    "all",
    options=options(all="All", train="Training", test="Test"),
    widget="segments",
)
CURVE = Switch("curve", "Draw the curve", True)
PENALTY = Choice(
    "penalty",
    "Penalty",
    "ridge",
    options=options(none="None", ridge="Ridge", lasso="Lasso"),
    widget="segments",
)
STRENGTH = Number(
    "lambda",
    "Penalty strength λ",
    0.01,
    low=1e-12,
    high=1e40,
    log=True,
    reset_by=(*data_source.COLUMNS, "penalty"),
)
