"""What happened to each run, in words, and the buttons that act on it."""

import numpy as np

from components.framework.markup import Node, button, el, link
from components.framework.values import Values, as_json
from components.framework.view import View
from components.inputs import model
from components.pages.descent import settings as s
from components.pages.descent.classes import WITH_A_MINIMUM
from components.pages.descent.coefficients import shortfall
from components.pages.descent.comparison import Comparison
from components.pages.descent.pins import pin_of
from components.pages.descent.setup import Setup
from components.pages.descent.shown_run import MOST_RUNS, ShownRun
from core.descent.method import is_noisy
from core.descent.objective import DataObjective
from core.descent.rates import NARROW, good_rate
from core.notation import count, format_number

FEW = 3  # With more runs than this, the verdicts are set closer so that all of them fit.
RESTLESS = ("noise", "corner", "corner nearby")  # A decaying rate is the cure for these findings.


def show_findings(values: Values, view: View, setup: Setup, comparison: Comparison) -> None:
    rows = (_verdict(view, setup, comparison, shown) for shown in comparison.runs)
    view.panel("verdicts", el("ul.runs.many" if len(comparison.runs) > FEW else "ul.runs", *rows))
    view.panel("advice", *_left_out(comparison), *view.answers(*_advice(values, setup, comparison)))
    if setup.dataset and not setup.sample:
        view.panel("model", *_model_note(values, setup))
    if limit := view.answer(comparison.limit):
        values.adjust(s.RATE, mark=(limit, f"diverges above {format_number(limit)}"))
    if comparison.rate != comparison.good and not view.asking:
        title = f"Set the rate to {format_number(comparison.good)}"
        view.panel("good-rate", button("Good rate", {s.RATE.name: None}, "quiet", title=title))


def _model_note(values: Values, setup: Setup) -> list[Node]:
    settings = (model.TERMS, model.INTERCEPT, model.LOG_TARGET)
    back = link(
        "Edit the model", "/features", {each.name: values.given(each) for each in settings}, "quiet"
    )
    leave = button("Use one x instead", {each.name: None for each in settings}, "quiet")
    columns = count(setup.problem.dimension, f"{setup.scaling} column")
    return [
        el("p", f"The model predicts {setup.target} from {columns}."),
        el("div.actions.spread", back, leave),
    ]


def _verdict(view: View, setup: Setup, comparison: Comparison, shown: ShownRun) -> Node:
    if shown.pin is not None:
        others = [pin for place, pin in enumerate(comparison.pinned) if place != shown.pin]
        action = button("Unpin", {s.PINS.name: as_json(others)}, "quiet")
    elif len(comparison.runs) < MOST_RUNS:
        pins = {s.PINS.name: as_json([*comparison.pinned, pin_of(shown)])}
        action = button(
            "Pin",
            pins,
            "quiet",
            title="Keep this run on screen, to compare it with other settings",
        )
    else:
        action = None
    kind, (headline, detail) = shown.verdict.kind, shown.words
    if kind == "converged" and (fault := shortfall(setup.problem, shown)):
        headline, detail = f"The loss {headline.lower()}", f"{detail} {fault}"
    capped = f" Capped at {shown.method.steps:,} updates." if shown.capped else ""
    return el(
        "li",
        el(
            "div",
            el("swatch", color=shown.color, shape=shown.shape),
            el("b", shown.name),
            action,
        ),
        view.answer(
            el("p", el(f"strong.{kind}", headline), f" {detail}{capped}"),
            el("p.hint", f"How will it end?{capped}"),
        ),
    )


def _left_out(comparison: Comparison) -> list[Node]:
    advice = []
    if hidden := len(comparison.pinned) - sum(shown.pin is not None for shown in comparison.runs):
        advice.append(
            el("p.hint", f"Only {MOST_RUNS} runs fit. Not shown: {count(hidden, 'pinned run')}.")
        )
    if comparison.left_out:
        names = " and ".join(comparison.left_out)
        advice.append(el("p.hint", f"Only {MOST_RUNS} runs fit. Untick another to see {names}."))
    return advice


def _advice(values: Values, setup: Setup, comparison: Comparison) -> list[Node]:
    data, advice = setup.problem.data, []
    if data is None:
        return []
    kinds = {shown.verdict.kind for shown in comparison.runs}
    if not data.has_minimum:
        return [_no_minimum(data)]
    if len(data.flat_directions):
        text = (
            "The columns are dependent, so the valley has a flat floor. Every θ on that floor "
            "makes the same predictions, and where a run ends depends on where it starts."
        )
        return [el("p.hint", text)]
    steepness = setup.problem.steepness
    condition = float(steepness.steepest) / max(float(steepness.gentlest), 1e-300)
    arrived = kinds == {"converged"} and not any(
        shortfall(setup.problem, r) for r in comparison.runs
    )
    # Scaling cures a narrow valley only where the columns are its cause, and not a penalty.
    if (
        min(condition, data.squares.condition) > NARROW
        and not arrived
        and setup.scaling != "orthogonal"
    ):
        times = format_number(condition, 3) if condition < 1e24 else "over 10²⁴"
        shape = f"bowl is {times} times" if data.quadratic else "valley is far"
        text = (
            f"This {shape} steeper across than along. A rate that is safe for the "
            "steep sides is very slow along the floor. "
        )
        scaling = "standardised" if setup.scaling == "raw" else "orthogonal"
        changes = {s.FEATURES.name: scaling, s.RATE.name: None}
        advice.append(el("p.hint", text, button(f"Use {scaling} features", changes, "quiet")))
    elif (
        data.factored
        and comparison.rate == comparison.good
        and comparison.runs[0].verdict.kind == "descending"
        and not is_noisy(data, comparison.runs[0].method)
        and good_rate(setup.problem, comparison.runs[0].method) > 2 * comparison.rate
        and any(shown.method.batch_size == 1 for shown in comparison.runs if shown.pin is None)
    ):
        text = "The rate is kept low, so that one unusual row cannot make the stochastic run jump. "
        others = ",".join(name for name in values.read(s.RUNS) if name != "sgd")
        advice.append(el("p.hint", text, button("Hide that run", {s.RUNS.name: others}, "quiet")))
    elif any(shown.verdict.finding in RESTLESS and shown.pin is None for shown in comparison.runs):
        decay = {s.SCHEDULE.name: "inverse"}
        if comparison.unit == "step":  # A falling rate needs a longer run.
            decay |= {
                s.PERIOD.name: str(max(1, comparison.length // 4)),
                s.STEPS.name: str(min(20 * comparison.length, s.STEPS.high)),
            }
        text = "Smaller and smaller steps help a run to settle. "
        advice.append(el("p.hint", text, button("Let the rate decay", decay, "quiet")))
    return advice


def _no_minimum(data: DataObjective) -> Node:
    if not np.ptp(data.rows[:, -1]):
        return el("p.hint", "Every training row is in the same class. Add rows of the other one.")
    text = (
        "A boundary can be drawn with no training row on its wrong side. Larger weights then make "
        "the model ever surer, so the loss never stops falling. A penalty gives it a minimum. "
    )
    return el("p.hint", text, button("Add a ridge penalty", WITH_A_MINIMUM, "quiet"))
