"""The settings that choose data. Every page shares them."""

from collections.abc import Callable
from functools import partial

from dash.development.base_component import Component

from components.framework.markup import Json, Node, button, el, link
from components.framework.settings import Choice, Integer, Number, Options, Text, options
from components.framework.values import Values
from components.framework.view import Blocked
from components.framework.widgets import control, controls, group, row
from components.inputs import uploaded
from components.inputs.corrections import read_types
from components.inputs.notes import date_note, words_note
from core.data import drawn, drawn_classes
from core.data.datasets import BUNDLED, SYNTHETIC, Dataset, bundled, synthetic
from core.data.splits import Sample, Split, sample_of
from core.data.two_classes import PATTERNS, patterned
from core.default_columns import ROW_NUMBER
from core.descent.landscapes import LANDSCAPES
from core.errors import InputError
from core.notation import count

SOURCE = ("data", "file", "sheet")  # Changing one of these gives another table.
NAMES = (*SOURCE, "separator", "header", "encoding")  # These can rename the columns.
COLUMNS = (*SOURCE, "x", "y")

TABLES: Options = (
    *((name, truth.title, "Made-up data") for name, truth in SYNTHETIC.items()),
    ("outliers", "Line with outliers", "Made-up data"),
    *((name, entry.title, "Built in") for name, entry in BUNDLED.items() if not entry.label),
    *((name, pattern.title, "Two classes") for name, pattern in PATTERNS.items()),
    *((name, entry.title, "Two classes") for name, entry in BUNDLED.items() if entry.label),
    ("drawn", "Draw your own", "Your own"),
    ("drawn-classes", "Draw two classes", "Your own"),
    ("upload", "Your file", "Your own"),
)
WITH_CLASSES = (*(name for name, _, group in TABLES if group == "Two classes"), "drawn-classes")
WITHOUT_DATA: Options = (
    *((name, landscape.title, "Landscapes") for name, landscape in LANDSCAPES.items()),
    ("formula", "Your formula", "Landscapes"),
)

DATA = Choice("data", "Data set", "line", options=TABLES, shared=True)
X = Choice("x", "x column", "", shared=True, reset_by=NAMES, holds=("data",))
Y = Choice("y", "y column", "", shared=True, reset_by=NAMES, holds=("data",))
SIZE = Integer("size", "Points", 100, low=5, high=20_000, log=True, shared=True, holds=("data",))
NOISE = Number(
    "noise",
    "Noise",
    1.0,
    low=0,
    high=100,
    span=(0, 4),
    step=0.05,
    shared=True,
    holds=("data",),
    help="How far the points scatter around the true curve: their standard deviation.",
)
DATA_SEED = Integer("draw", "Data seed", 0, low=0, high=2**32 - 1, widget="count", shared=True)
POINTS = Text("points", "Drawn points", drawn.FIRST_POINTS, longest=4000, shared=True)
OUTLIERS = Text("outliers", "Points with outliers", drawn.WITH_OUTLIERS, longest=4000, shared=True)
DOTS = Text("dots", "Drawn classes", drawn_classes.FIRST_POINTS, longest=4000, shared=True)
PEN = Choice(
    "pen",
    "A click adds",
    "0",
    options=(("0", "Class 0"), ("1", "Class 1")),
    widget="segments",
    shared=True,
    quiet=True,
)
# The data sets whose points can be dragged, each with the setting that holds them and its reader.
EDITABLE: dict[str, tuple[Text, Callable[[str], Dataset]]] = {
    "drawn": (POINTS, drawn.dataset),
    "outliers": (OUTLIERS, partial(drawn.dataset, title="Line with outliers")),
    "drawn-classes": (DOTS, drawn_classes.dataset),
}
SPLIT = Choice(
    "split",
    "Split",
    "shares",
    options=options(shares="Random split", none="No test rows"),
    shared=True,
    reset_by=SOURCE,
)
TEST_SHARE = Integer("test", "Test share (%)", 20, low=5, high=60, shared=True)
SEED = Integer(
    "seed",
    "Seed",
    0,
    low=0,
    high=2**32 - 1,
    widget="count",
    shared=True,
    help="Another number gives another random split, and other batches and folds.",
)


def data_controls() -> list[Component]:
    return [control(DATA), row(X, Y), control(PEN)]


def more_data_controls() -> Component:
    return group("Data", *controls(SIZE, NOISE, SPLIT, TEST_SHARE), row(DATA_SEED, SEED))


def read_source(values: Values, default: str) -> str:
    """The name of the chosen data set. A landscape has no rows, so `default` stands in for it."""
    if any(values.given(DATA) == option[0] for option in WITHOUT_DATA):
        values.controls[DATA.name] = {"value": default, "shown": default}
        return default
    return values.read(DATA, default=default)


def read_dataset(values: Values, name: str) -> Dataset:
    if name in SYNTHETIC:
        return synthetic(name, values.read(SIZE), values.read(NOISE), values.read(DATA_SEED))
    if name in PATTERNS:
        size = values.read(SIZE, default=200)
        noise = values.read(NOISE, help="How far the points scatter, and so how much they mix.")
        return patterned(name, size, noise, values.read(DATA_SEED))
    if name == "upload":
        return uploaded.read_dataset(values)
    if name not in EDITABLE:
        return bundled(name)
    setting, parse = EDITABLE[name]
    try:
        return parse(values.read(setting))
    except InputError as error:
        values.reject(setting, str(error))
        return parse(setting.default)


def read_split(values: Values, dataset: Dataset, default: str | None = None) -> Split:
    offered = SPLIT.options
    if dataset.roles is not None:
        offered += options(tutorial="Fixed split")
    kind = values.read(SPLIT, default=default or dataset.split, options=offered)
    seed = values.read(SEED)
    return Split(kind, values.read(TEST_SHARE) / 100, seed) if kind == "shares" else Split(kind)


def hide_unused_seed(values: Values) -> None:
    """For a view in which the seed decides nothing but the test rows."""
    if TEST_SHARE.name not in values.controls:
        values.hide(SEED)


def read_column(
    values: Values, setting: Choice, dataset: Dataset, default: str, words: bool = False
) -> str:
    """`words` also offers the categories that have two values."""
    named = values.given(setting)
    offered = dataset.numeric + (dataset.worded if words else ())
    if named not in offered and named in dataset.worded and setting.name == Y.name:
        values.forget(setting)  # Another page chose it, and the link keeps it for that page.
        return values.read(setting, default=default, options=options(*offered))
    # The page chose this column, so the user gets no complaint if a new type rules it out.
    lost = dataset.uploaded and named not in offered
    if lost and named in (ROW_NUMBER, *read_types(values)):
        values.forget(setting)
    name = values.read(setting, default=default, options=options(*offered))
    if dataset.uploaded:
        values.record(setting, name)
    return name


def read_columns(values: Values, dataset: Dataset, label: str | None = None) -> tuple[str, str]:
    """Read x and y. A default column is never the one that the user chose for the other axis.

    With a `label`, y opens with that column of classes.
    """
    if len(dataset.numeric) < 2:
        message = f"{dataset.title} has only one column of numbers, and a fit needs an x and a y."
        raise Blocked(message, link("Correct the column types", "/data", kind="action"))
    x = read_column(values, X, dataset, dataset.y if values.given(Y) == dataset.x else dataset.x)
    usual = label or dataset.y
    y = read_column(values, Y, dataset, dataset.x if x == usual else usual, words=True)
    # The link names both, so choosing the other one swaps them.
    if dataset.uploaded and x != y and y in dataset.numeric:
        values.adjust(X, brings={y: {Y.name: x}})
        values.adjust(Y, brings={x: {X.name: y}})
    if len(dataset.frame.columns) == 2 and not dataset.uploaded and (x, y) == ("x", "y"):
        values.hide(X, Y)
    return x, y


def read_sample(values: Values, dataset: Dataset, split: Split | None = None) -> Sample:
    return sample_of(dataset, *read_columns(values, dataset), split or read_split(values, dataset))


def same_data(values: Values) -> dict[str, str | None]:
    """What a link to another page must set, since each page has its own default data."""
    return {DATA.name: values.controls[DATA.name]["value"]}


def drawing(values: Values, sample: Sample | None = None) -> Json | None:
    """What the pointer does on a plot of the data: with drawn data, it edits the points.

    Points of two classes can be edited only where the `sample` shows their classes.
    """
    held = next((each for each, _ in EDITABLE.values() if each.name in values.controls), None)
    if held is None:
        return None
    pointer = {"mode": "points", "setting": held.name, "least": 2, "most": drawn.MOST_POINTS}
    if held is not DOTS:
        return pointer
    if not (sample and sample.classes and sample.names == ("x1", "x2")):
        return None
    values.read(PEN)
    return pointer | {"least": drawn_classes.LEAST_POINTS, "pen": PEN.name}


def data_notes(values: Values, sample: Sample | None, plotted: bool = True) -> list[Node]:
    """Notes about the data. `plotted` says whether the view has a plot of the points."""
    notes = []
    if sample:
        if sample.dropped:
            what = "value" if sample.classes else "x or y"
            notes.append(
                el("p.hint", f"Left out: {count(sample.dropped, 'row')} with a missing {what}.")
            )
        if sample.words and not sample.classes:
            notes.append(el("p.hint", words_note(sample.names[1], sample.words)))
        if sample.names[0] == sample.names[1] and not sample.classes:
            notes.append(el("p.caution", "x and y are the same column, so a line fits exactly."))
        notes += [el("p.hint", date_note(name)) for name in sample.dates]
    if plotted and sample and (pointer := drawing(values, sample)):
        hint = "Click the plot to add a point. Drag a point to move it, or click it to remove it. "
        notes.append(el("p.hint", hint, button("Start again", {pointer["setting"]: None}, "quiet")))
    elif drawing(values) or DOTS.name in values.controls:
        notes.append(link("Draw your points", "/data", kind="action"))
    return notes
