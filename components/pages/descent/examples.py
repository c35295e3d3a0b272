"""Ways into the other losses and the penalties: the opening line, and examples under More."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl

from components.framework.markup import Node, button, el
from components.framework.settings import Setting, Text
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.descent import settings as s
from components.pages.descent.class_scores import is_separable
from components.pages.descent.classes import WITH_A_MINIMUM
from components.pages.descent.one_line import has_squares
from components.pages.descent.penalty import SHAPES, PenaltyView
from components.pages.descent.setup import Setup

EXAMPLES = {
    "One parameter": "data=five",
    "Outliers": "data=outliers&loss=mae&rate=2&runs=batch",
    "Ridge": "data=mpg&degree=2&penalty=ridge&lambda=1&start=23,0,0&rate=0.05&steps=60&runs=batch",
    "Lasso": "data=mpg&degree=2&penalty=lasso&lambda=4&start=23,0,0&rate=0.05&steps=60&runs=batch",
    "Early stopping": "data=curve&size=30&test=60&draw=10&degree=7&features=standardised"
    "&runs=batch&rate=0.1&steps=600",
    "Two classes": "data=moons&degree=3",
    "Separable classes": "data=iris-apart&x2=none",
}
_CHANGES = {name: dict(parse_qsl(link)) for name, link in EXAMPLES.items()}
# This opening line is shown while the answers are hidden, since the usual ones give them away.
ASKING = ("Gradient descent walks downhill on the loss.", "Predict where it goes, then press Play.")


def show_examples(values: Values, view: View, settings: Iterable[Setting[Any]]) -> None:
    """Each example sets these settings back, and then makes its own changes."""
    given = (each for each in settings if values.given(each) is not None)
    # Points that the user drew are kept, since no example shows them.
    cleared = {each.name: None for each in given if not (each.shared and isinstance(each, Text))}
    cleared[data_source.OUTLIERS.name] = None
    buttons = (button(name, cleared | changes, "quiet") for name, changes in _CHANGES.items())
    view.panel("examples", el("div.actions", *buttons))


def show_intro(
    values: Values, view: View, setup: Setup, penalty: PenaltyView | None, overfits: bool
) -> None:
    plain = _line_intro(values, setup) if setup.problem.is_one_line else ASKING
    headline, *rest = view.answer(_intro(values, setup, penalty, overfits), plain)
    view.intro(el("strong", headline), " ", *rest)


def _intro(values: Values, setup: Setup, penalty: PenaltyView | None, overfits: bool) -> list[Node]:
    criterion, usual = setup.criterion, "Try a higher learning rate, or drag the start."
    if criterion is None:
        return ["Gradient descent looks for the lowest point by walking downhill.", usual]
    if setup.has_classes and (not criterion.penalty or is_separable(setup)):
        return _classes_intro(values, setup)
    if criterion.penalty:
        return _penalty_intro(setup, criterion.penalty, penalty)
    drag = "Drag a point, and compare the two best fits."
    draggable = setup.sample and data_source.drawing(values)
    if criterion.has_corner:
        settle = "Its slope never fades, so try a rate schedule."
        return [
            "The MAE does not square errors, so outliers pull less.",
            drag if draggable else settle,
        ]
    if criterion.entry.parameter:
        return [
            "Huber loss squares only the errors below δ.",
            "Move δ, and compare the two best fits." if setup.sample else "Move δ.",
        ]
    if setup.problem.is_one_line:
        return _line_intro(values, setup)
    if setup.source == "outliers" and draggable:
        return ["The MSE squares errors, so outliers pull hard.", drag]
    if overfits:
        return [
            "Training for longer can overfit.",
            "Play the run, and watch the test error turn up.",
        ]
    return ["Gradient descent fits a model by walking downhill on its error.", usual]


def _line_intro(values: Values, setup: Setup) -> list[Node]:
    aim = "squares" if has_squares(setup.problem) and values.given(s.RESIDUALS) != "0" else "error"
    move = "Move θ₀" if data_source.drawing(values) else "Drag the line"
    return [f"{move} to make the {aim} small.", "Then press Play, and let descent do it."]


def _classes_intro(values: Values, setup: Setup) -> list[Node]:
    if not is_separable(setup):
        tip = f"Raise the degree to bend the {'boundary' if setup.products else 'S-curve'}."
        if "pen" in (data_source.drawing(values, setup.sample) or ()):
            tip = "Click the plot to add points."
        headline = "Logistic regression learns the probability of each of two classes."
        return [headline, tip * bool(setup.sample)]
    if len(setup.problem.minima):
        undo = button("Remove it", {s.PENALTY.name: None}, "quiet")
        return ["The penalty stops the weights from growing, so there is a minimum.", undo]
    return [
        "A boundary leaves no training row on the wrong side, so there is no minimum.",
        button("Add a penalty", WITH_A_MINIMUM, "quiet"),
    ]


def _penalty_intro(setup: Setup, name: str, view: PenaltyView | None) -> list[Node]:
    headline = {
        "ridge": "Ridge shrinks the coefficients towards 0.",
        "lasso": "The lasso can shrink a coefficient to exactly 0.",
    }[name]
    if view and view.has_shape:
        other = next(each for each in SHAPES if each != name)
        switch = button(f"Try {other}", {s.PENALTY.name: other}, "quiet")
        return [headline, "Move λ, and follow the star. ", switch]
    data, label = setup.problem.data, f"see the {SHAPES[name]}"
    if data and (data.strengths > 0).sum() >= 2:
        axes = dict.fromkeys((s.ACROSS.name, s.UP.name))
        return [headline, "Move λ. ", button(f"Change the axes to {label}", axes, "quiet")]
    if setup.sample and not setup.problem.is_one_line:
        more = button(f"Add a second one to {label}", {s.DEGREE.name: "2"}, "quiet")
        return [headline, "A line has only one to shrink. ", more]
    return [headline, "Move λ."]
