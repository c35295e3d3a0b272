"""The settings of the side-by-side grid."""

from components.framework.settings import Switch, Text
from components.inputs import data_source

GRID = Text(
    "grid",
    "Kept fits",
    "",
    longest=20_000,
    reset_by=data_source.COLUMNS,
    holds=("data",),
)
SIDE = Switch("side", "Show the kept fits", True, reset_by=data_source.COLUMNS)
