"""What happened to each run, in words, and the buttons that act on it."""

from components import model
from components.descent import settings as s
from components.descent.coefficients import shortfall
from components.descent.pins import pin_of
from components.descent.race import Race
from components.descent.runner import MOST_RUNS, Runner
from components.descent.setup import Setup
from components.markup import Node, button, el, link
from components.values import Values, as_json
from components.view import View
from core.descent import is_noisy
from core.notation import count, show
from core.rates import NARROW, good_rate


def show_findings(values: Values, view: View, setup: Setup, race: Race) -> None:
    rows = (_verdict(setup, race, runner) for runner in race.runners)
    view.panel("verdicts", el("ul.runs", *rows), *_advice(values, setup, race))
    if setup.dataset and not setup.sample:
        view.panel("model", *_model_note(values, setup))
    if race.rate != race.good:
        title = f"Set the rate to {show(race.good)}"
        view.panel("good-rate", button("Good rate", {s.RATE.name: None}, "quiet", title=title))


def _model_note(values: Values, setup: Setup) -> list[Node]:
    settings = (model.TERMS, model.INTERCEPT, model.LOG_TARGET)
    back = link(
        "Edit the model", "/features", {each.name: values.given(each) for each in settings}, "quiet"
    )
    leave = button("Use one x instead", {each.name: None for each in settings}, "quiet")
    columns = count(setup.problem.dimension, f"{setup.scaling} column")
    return [el("p", f"{setup.target} on {columns}."), el("div.actions.spread", back, leave)]


def _verdict(setup: Setup, race: Race, runner: Runner) -> Node:
    if runner.pin is not None:
        others = [pin for place, pin in enumerate(race.pinned) if place != runner.pin]
        action = button("Unpin", {s.PINS.name: as_json(others)}, "quiet")
    elif len(race.runners) < MOST_RUNS:
        pins = {s.PINS.name: as_json([*race.pinned, pin_of(runner)])}
        action = button(
            "Pin",
            pins,
            "quiet",
            title="Keep this run while you change how the others descend on this same surface",
        )
    else:
        action = None
    kind, (headline, detail) = runner.verdict.kind, runner.words
    if kind == "converged" and (fault := shortfall(setup.problem, runner)):
        headline, detail = f"The loss {headline.lower()}", f"{detail} {fault}"
    capped = f" Capped at {runner.method.steps:,} updates." if runner.capped else ""
    return el(
        "li",
        el(
            "div",
            el("swatch", color=runner.color, shape=runner.shape),
            el("b", runner.name),
            action,
        ),
        el("p", el(f"strong.{kind}", headline), f" {detail}{capped}"),
    )


def _advice(values: Values, setup: Setup, race: Race) -> list[Node]:
    data, advice = setup.problem.data, []
    if hidden := len(race.pinned) - sum(runner.pin is not None for runner in race.runners):
        advice.append(el("p.hint", f"{MOST_RUNS} runs fit, so {hidden} pinned are not shown."))
    if data is None:
        return advice
    kinds = {runner.verdict.kind for runner in race.runners}
    if len(data.flat_directions):
        text = (
            "The columns are dependent, so the valley's floor is flat: every θ along it predicts "
            "the same, and where a run ends depends on where it starts."
        )
        return [*advice, el("p.hint", text)]
    condition = data.curvatures[0] / max(data.curvatures[-1], 1e-300)
    arrived = kinds == {"converged"} and not any(shortfall(setup.problem, r) for r in race.runners)
    if condition > NARROW and not arrived and setup.scaling != "orthogonal":
        times = show(condition, 3) if condition < 1e24 else "over 10²⁴"
        text = (
            f"This bowl is {times} times steeper across than along. A rate that is safe across it "
            "crawls along it. "
        )
        cure = "standardised" if setup.scaling == "raw" else "orthogonal"
        changes = {s.FEATURES.name: cure, s.RATE.name: None}
        advice.append(el("p.hint", text, button(f"Use {cure} features", changes, "quiet")))
    elif (
        race.rate == race.good
        and race.runners[0].verdict.kind == "descending"
        and not is_noisy(data, race.runners[0].method)
        and good_rate(setup.problem, race.runners[0].method) > 2 * race.rate
        and any(runner.method.batch_size == 1 for runner in race.runners if runner.pin is None)
    ):
        text = "The rate is kept low so that the most extreme row cannot throw the stochastic run. "
        others = ",".join(name for name in values.read(s.RUNS) if name != "sgd")
        advice.append(el("p.hint", text, button("Hide that run", {s.RUNS.name: others}, "quiet")))
    elif any(runner.verdict.finding == "noise" and runner.pin is None for runner in race.runners):
        decay = {s.SCHEDULE.name: "inverse"}
        if race.unit == "step":  # a falling rate needs a longer run
            decay |= {
                s.PERIOD.name: str(max(1, race.length // 4)),
                s.STEPS.name: str(min(20 * race.length, s.STEPS.high)),
            }
        text = "A rate that shrinks calms the noise. "
        advice.append(el("p.hint", text, button("Let the rate decay", decay, "quiet")))
    return advice


def record_facts(view: View, setup: Setup, race: Race) -> None:
    problem, facts = setup.problem, view.facts
    facts.update(rate=race.rate, limit=race.limit, steps=race.length)
    if problem.data:
        curvatures = problem.data.curvatures
        facts.update(
            rows=problem.data.size,
            optimum=tuple(problem.minima[0]),
            lowest=problem.data.lowest,
            condition=curvatures[0] / max(curvatures[-1], 1e-300),
        )
    for number, runner in enumerate(race.runners, start=1):
        facts |= {
            f"start{number}": tuple(runner.start),
            f"start_loss{number}": runner.run.loss[0],
            f"theta{number}": tuple(runner.run.theta[-1]),
            f"loss{number}": runner.run.loss[-1],
            f"updates{number}": len(runner.run.loss) - 1,
            f"verdict{number}": runner.verdict.kind,
            f"arrival{number}": runner.verdict.step,
        }
