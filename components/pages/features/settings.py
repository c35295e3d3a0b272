"""The Features page's own settings. Those of the model itself are in components/inputs/model.py."""

from components.framework.settings import Choice, Switch, Text, options
from components.inputs import data_source

COLUMN = Choice("column", "Add from", "", reset_by=data_source.SOURCE, quiet=True)
MATRIX = Choice(
    "matrix", "Matrix", "rows", options=options(rows="X and Φ", gram="ΦᵀΦ"), widget="segments"
)
PLOT = Choice(
    "plot",
    "Plot",
    "curve",
    options=options(curve="Fit", actual="Predicted", residuals="Residuals"),
    widget="segments",
)
STATISTICS = Switch(
    "stats", "Statistics", False, help="Standard errors, rank, condition number and ΦᵀΦ."
)
OVER = Choice("over", "Horizontal axis", "", reset_by=data_source.SOURCE)
LINES = Choice("by", "A line for each", "", reset_by=data_source.SOURCE)
PINNED = Text("pinned", "Pinned model", "", longest=9000, reset_by=data_source.SOURCE)
