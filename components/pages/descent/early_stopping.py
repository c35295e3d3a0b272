"""Where a run's test error is lowest, and what to say if training longer makes it worse."""

from components.framework.markup import Json, Node, button, el
from components.pages.descent.comparison import Comparison
from components.pages.descent.shown_run import ShownRun
from components.pages.descent.tracks import frames, short_name
from components.plotting import charts, marks, transport
from core.cache import remember
from core.descent.early_stopping import BestStep, best_step
from core.descent.problem import Problem
from core.notation import format_number

MOST_PREDICTIONS = 500_000  # Beyond this, the test error is worked out at only some of the steps.

Stop = tuple[ShownRun, BestStep, str]  # a run, its best step, and that step in words


def lowest_test_error(problem: Problem, comparison: Comparison) -> Stop | None:
    """That of the first run that overfits, or else of the first run."""
    test = problem.test
    if test is None:
        return None
    most = max(60, MOST_PREDICTIONS // (test.dimension if test.factored else test.size))

    def best_of(shown: ShownRun) -> BestStep:
        run = shown.run
        steps = frames(len(run.loss) - 1, most)
        key = ("best step", problem.key, shown.start.tobytes(), shown.method)
        return remember(key, lambda: best_step(steps, run, test))

    found = [(shown, best_of(shown)) for shown in comparison.runs]
    shown, best = max(found, key=lambda pair: pair[1].overfits)
    return shown, best, f"{'about ' * (len(shown.run.loss) > most)}step {best.step:,}"


def lowest_mark(shown: ShownRun, best: BestStep, when: str) -> Json:
    text = f"{short_name(shown)}: lowest test error, {format_number(best.lowest)}, at {when}"
    named = {"name": f"lowest test error: {when}"} if best.overfits else {}
    style = {"size": 6 if best.overfits else 4, "hollow": True, "halo": True, "hover": [text]}
    return marks.dots(shown.times[best.step], best.lowest, color="test", **style, **named)


def turning_span(shown: ShownRun, best: BestStep) -> charts.Span:
    """A range of errors that is narrow enough for the turn in the test error to be plain."""
    top = charts.round_up(1.1 * max(shown.run.loss[0], best.last))
    least = max(min(shown.run.loss[-1], best.lowest), 1e-9 * top)
    return 1 / charts.round_up(1.2 / least), top


def warning(shown: ShownRun, best: BestStep, when: str, paused_at: int | None) -> list[Node]:
    """The caution about the rows that chose the step waits until the run is stopped there."""
    if not best.overfits:
        return []
    time = round(shown.times[best.step])
    finding = el(
        "p",
        el("strong.caution", "Training longer makes it worse."),
        f" {short_name(shown)} has its lowest test error, {format_number(best.lowest, 3)}, at "
        f"{when}. It ends at {format_number(best.last, 3)}, although its training loss is "
        "lower by then. ",
        button("Stop there", {transport.AT.name: str(time)}, "quiet"),
    )
    caution = el(
        "p.hint",
        "That is early stopping. Rows that choose the step act as a validation set, so their "
        "error there tends to look too good. A fair test needs other rows.",
    )
    return [finding, caution] if paused_at == time else [finding]
