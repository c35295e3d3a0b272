"""The Descent page's own settings."""

from dataclasses import replace

from components.framework.settings import (
    Choice,
    Choices,
    Integer,
    Number,
    Numbers,
    Switch,
    Text,
    options,
)
from components.inputs import data_source
from core.descent.losses import LOSSES, PENALTIES
from core.descent.optimizers import OPTIMIZERS
from core.descent.rates import MOST_UPDATES
from core.descent.schedules import Schedule

_DATA = (*data_source.COLUMNS, "terms", "intercept", "logy", "formula", "x2", "model")
_MODEL = (*_DATA, "degree", "features", "penalty")  # These change what θ means.
_OPTIMIZERS = tuple((name, optimizer.title) for name, optimizer in OPTIMIZERS.items())

DATA = replace(data_source.DATA, options=data_source.TABLES + data_source.WITHOUT_DATA)
X2 = Choice("x2", "Second feature", "none", reset_by=data_source.NAMES, holds=("data",))
MODEL = Choice(
    "model",
    "Model",
    "line",
    options=options(constant="Constant", slope="Slope only", line="Line"),
    widget="segments",
    reset_by=data_source.SOURCE,
    help="A constant predicts θ₀ for every x. A slope alone predicts θ₀·x. A line has both.",
)
FORMULA = Text(
    "formula",
    "Loss formula",
    "θ₀² + θ₁² + 3sin(2θ₀)",
    longest=2000,
    help="Write the parameters as t0 and t1 (or θ₀ and θ₁). "
    "You can use + − * / ^, sin, cos, tanh, exp, log, sqrt and abs.",
)
REACH = Number("reach", "Range drawn (±)", 3.0, low=0.01, high=1000, span=(0.5, 50), log=True)

RATE = Number(
    "rate",
    "Learning rate",
    0.05,
    low=1e-200,
    high=1e100,
    log=True,
    reset_by=_DATA,
    holds=("own",),
    help="Sets the size of the steps. Each step is this number, α, times the downhill slope.",
)
BATCH = Integer(
    "batch",
    "Batch size",
    8,
    low=1,
    high=80,
    log=True,
    reset_by=(*_DATA, "compare"),
    help="How many rows of the data the mini-batch run reads for each step.",
)
DEGREE = Integer("degree", "Polynomial degree", 1, low=1, high=10, reset_by=data_source.SOURCE)

COMPARE = Choice(
    "compare",
    "Compare",
    "batches",
    options=options(batches="Batch sizes", optimizers="Optimisers"),
    widget="segments",
)
RUNS = Choices(
    "runs",
    "Runs shown",
    ("batch", "mini", "sgd"),
    options=options(batch="Batch", mini="Mini-batch", sgd="Stochastic"),
)
OPTIMIZER = Choice("optimizer", "Optimiser", "gd", options=_OPTIMIZERS)
OPTIMIZERS_SHOWN = Choices(
    "race", "Optimisers shown", ("gd", "momentum", "adam"), options=_OPTIMIZERS
)
OWN_RATES = Switch(
    "own",
    "Give each optimiser its own rate",
    True,
    help="The slider sets the first run's rate. The other rates rise and fall with it.",
)
# There is one slider for each parameter. Optimisers that share a parameter share its slider.
TUNING = {
    each: Number(
        each.name,
        each.label,
        each.default,
        low=each.low,
        high=each.high,
        span=each.span,
        step=each.step,
    )
    for optimizer in OPTIMIZERS.values()
    for each in optimizer.parameters
}
SCHEDULE = Choice(
    "schedule",
    "Rate schedule",
    "constant",
    options=options(constant="Constant", step="Step", inverse="1/t"),
    widget="segments",
    help="“Step” halves the rate after each period. “1/t” divides it by 1 + steps/period.",
)
PERIOD = Integer("period", "Decay period (steps)", Schedule.period, low=1, high=10_000, log=True)
PINS = Text("pins", "Pinned runs", "", longest=20_000, reset_by=_MODEL)

CLOCK = Choice("clock", "Clock", "steps", options=options("steps", "epochs"))
STEPS = Integer("steps", "Steps", 120, low=1, high=MOST_UPDATES, log=True, reset_by=_DATA)
START = Numbers("start", "Start θ", (0.0, 0.0), length=2, reset_by=_MODEL)
DRAGGED = Numbers(
    "from",
    "Dragged start",
    (0.0, 0.0),
    length=2,
    reset_by=(*_MODEL, "start", "across", "up"),
    part_of="start",
)
FEATURES = Choice(
    "features",
    "Features",
    "raw",
    options=options(raw="Raw", standardised="Standardised", orthogonal="Orthogonal"),
    widget="segments",
    reset_by=data_source.SOURCE,
)
SAMPLING = Choice(
    "sampling",
    "How batches are picked",
    "shuffle",
    options=options(shuffle="Shuffle each epoch", fresh="Pick at random each step"),
)
EPSILON = Number(
    "epsilon",
    "Stop when the loss changes by less than ε",
    0.0,
    low=0,
    high=1e60,
    widget="text",
    help="With 0, a run never stops early. Mini-batch runs check this once in each epoch.",
)
_LOSSES = [(name, loss.title) for name, loss in LOSSES.items()]
LOSS = Choice("loss", "Loss", "mse", options=(_LOSSES[0], ("half", "½·MSE"), *_LOSSES[1:]))
DELTA = Number(
    "delta",
    "Huber δ",
    1.0,
    low=1e-12,
    high=1e12,
    span=(0.01, 100),
    reset_by=data_source.COLUMNS,
    log=True,
    help="Residuals smaller than δ are squared. Larger ones count in proportion to their size.",
)
PENALTY = Choice(
    "penalty",
    "Penalty",
    "none",
    options=(("none", "None"), *((name, each.title) for name, each in PENALTIES.items())),
    widget="segments",
)
STRENGTH = Number(
    "lambda",
    "Penalty strength λ",
    0.1,
    low=1e-12,
    high=1e12,
    span=(1e-3, 100),
    reset_by=data_source.COLUMNS,
    log=True,
    help="A larger λ pulls the coefficients harder towards zero. The intercept is left alone.",
)

ACROSS = Choice("across", "Horizontal axis", "auto", reset_by=_MODEL)
UP = Choice("up", "Vertical axis", "1", reset_by=_MODEL)
ZOOM = Choice(
    "zoom",
    "Zoom",
    "1",
    options=(("1", "1×"), ("4", "4×"), ("16", "16×")),
    widget="segments",
    reset_by=_DATA,
)
EQUAL = Switch("equal", "Equal axes on the contour", False)
RESIDUALS = Switch("residuals", "Show the residuals", False)
SHOW = Choice(
    "show", "Show", "fit", options=options(fit="Fit", table="Coefficients"), widget="segments"
)
CHART = Choice(
    "chart",
    "Chart",
    "error",
    options=options(error="Error", accuracy="Accuracy", weights="Weights", rates="Which rate?"),
    widget="segments",
)
EXPLAIN = Choice(
    "explain", "Next step of", "0", reset_by=("runs", "race", "compare", "data", "pins")
)
CAMERA = Numbers("camera", "Camera", (0.0,) * 6, length=6, largest=1e6, quiet=True)
