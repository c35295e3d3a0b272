"""From settings to points of two classes, and the way to them from other data."""

import numpy as np

from components.framework.markup import Changes, Node, button, el
from components.framework.settings import Choice, options
from components.framework.values import Values
from components.framework.view import Blocked
from components.inputs import data_source
from components.inputs.data_source import X, Y
from components.pages.descent import settings as s
from components.plotting.charts import shortened
from core.data.datasets import Dataset
from core.data.splits import Sample, Split, sample_of
from core.default_columns import ROW_NUMBER
from core.notation import count

NONE = s.X2.default
MOST_OFFERED = 3
WITH_A_MINIMUM = {s.PENALTY.name: "ridge", s.STRENGTH.name: "0.01"}  # for separable classes


def usual_loss(dataset: Dataset, y: str) -> str:
    """Other columns of two numbers open with the MSE, since links that leave `loss` out mean it."""
    return "log" if y == dataset.label or y in dataset.worded else "mse"


def _bring(values: Values, setting: Choice, changes: dict[str, Changes]) -> None:
    """Choosing one of these options also makes its changes."""
    if control := values.controls.get(setting.name):
        brings = control.setdefault("brings", {})
        for option, more in changes.items():
            brings[option] = brings.get(option, {}) | more


def match_loss_to_choices(values: Values, dataset: Dataset) -> None:
    """In the menus, a choice of two classes brings the log loss, and any other choice drops it."""
    usual: Changes = {s.LOSS.name: None}
    if values.given(s.LOSS) == "log":
        _bring(values, s.DATA, {option[0]: usual for option in s.DATA.options})
        _bring(values, Y, dict.fromkeys(dataset.numeric, usual))
    elif values.given(s.LOSS):
        _bring(values, s.DATA, dict.fromkeys(data_source.WITH_CLASSES, usual))
    _bring(values, Y, {name: {s.LOSS.name: "log"} for name in dataset.two_valued})


def _predicting(dataset: Dataset, x: str, y: str, kind: str = "") -> list[Node]:
    """A button for each of the last few columns that could be the classes."""
    # A single series was given row numbers as its x, and they predict nothing.
    feature = y if x == ROW_NUMBER and y not in dataset.two_valued else x
    names = [y] if y in dataset.two_valued else dataset.two_valued[-MOST_OFFERED:]
    return [
        button(
            f"Classify by {shortened(name, 20)}",
            {X.name: feature, Y.name: name, s.LOSS.name: "log"},
            kind,
        )
        for name in names
        if name != feature
    ]


def offer_classes(dataset: Dataset, sample: Sample) -> list[Node]:
    """Point out logistic regression where y, or a column of a file, has two values."""
    x, y = sample.names
    wanted = y in dataset.two_valued or dataset.uploaded or dataset.label
    buttons = _predicting(dataset, x, y, "quiet") if wanted and not dataset.side else []
    return [el("div.actions", *buttons)] if buttons else []


def require_two_values(dataset: Dataset, y: str, *remedies: Node) -> None:
    if dataset.classes(y):
        return
    found = dataset.frame[y].nunique()
    what = "is a date" if y in dataset.dates else f"has {count(found, 'value')}"
    others = (
        button("Use the MSE", {s.LOSS.name: None}),
        button("Try two blobs", {s.DATA.name: "blobs", s.LOSS.name: None}),
    )
    raise Blocked(
        f"Log loss needs a y with exactly two values, one for each class, and {y} {what}.",
        el("div.actions", *remedies, *others),
    )


def read_classes(values: Values, dataset: Dataset, x: str, y: str, split: Split) -> Sample:
    """The points as they are plotted: x against the second feature, or without one against y."""
    require_two_values(dataset, y, *_predicting(dataset, x, y))
    others = [name for name in dataset.numeric if name not in (x, y, NONE)]
    paired = [name for name in (dataset.y, dataset.x) if y == dataset.label and name in others]
    if values.given(s.X2) in (x, y):  # That column has since been chosen for another role.
        values.forget(s.X2)
    second = values.read(
        s.X2, options=((NONE, "None"), *options(*others)), default=next(iter(paired), NONE)
    )
    if len(dataset.frame.columns) == 3 and (x, y) == (dataset.x, dataset.label):
        values.hide(X, Y)
    sample = sample_of(dataset, x, y if second == NONE else second, split, y)
    assert sample.classes
    if np.ptp(sample.classes.train) == 0:
        remedies = [button("Train on every row", {data_source.SPLIT.name: "none"})]
        raise Blocked(
            f"Every training row has the same {y}, so there is nothing to tell apart.",
            *(remedies if len(sample.x_test) else []),
        )
    return sample
