"""The Cost page's own settings."""

from components.framework.settings import Choice, Integer, options
from components.inputs.data_source import SOURCE

VIEW = Choice(
    "view",
    "View",
    "methods",
    options=options(methods="Three ways to fit", batches="Choosing a batch size"),
    widget="segments",
)
ROWS = Integer("n", "Rows n", 10_000, low=10, high=10**8, log=True)
FEATURES = Integer("d", "Features d", 30, low=1, high=10**5, log=True)
BATCH = Integer("b", "Batch size b", 32, low=1, high=10**5, log=True)
SIZE = Integer("batch", "Batch size b", 8, low=1, high=10**5, log=True, part_of=BATCH.name)
STEPS = Integer("t", "Steps T", 300, low=1, high=10**6, log=True)
ALONG = Choice(
    "along",
    "Horizontal axis",
    "features",
    options=options(rows="Rows", features="Features", batch="Batch", steps="Steps"),
    widget="segments",
)
SCALING = Choice(
    "features",
    "Features",
    "raw",
    options=options(raw="Raw", standardised="Standardised"),
    widget="segments",
    reset_by=SOURCE,
)
MEASURE = Integer(
    "measure",
    "Measure",
    0,
    low=0,
    high=10**9,
    reset_by=("n", "d", "b", "t", "along"),
    volatile=True,
)
