"""The Features page's own settings. Those of the model itself are in components/model.py."""

from components import choose
from components.settings import Choice, Text, options

COLUMN = Choice("column", "Add from", "", reset_by=choose.SOURCE, quiet=True)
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
OVER = Choice("over", "Fit over", "", reset_by=choose.SOURCE)
LINES = Choice("by", "A line for each", "", reset_by=choose.SOURCE)
PINNED = Text("pinned", "Pinned model", "", longest=9000, reset_by=choose.SOURCE)
