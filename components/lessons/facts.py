"""Running a step's views for their computed values, and judging a goal by them."""

from components.framework.values import SET_BACK, VERSION_KEY, Values
from components.framework.view import View
from components.lessons.claims import Facts, compared, holds, written
from components.lessons.steps import LessonStep
from components.pages.catalogue import PAGES
from components.pages.shell_settings import ASK, CLOSE_LESSONS, FOCUS, HIDE, LOCK, ONLY, PRESENT
from core.cache import remember
from core.errors import InputError

# These settings change what is shown, and never what is computed.
DISPLAY_ONLY = {
    VERSION_KEY,
    *CLOSE_LESSONS,
    *(each.name for each in (ASK, FOCUS, HIDE, LOCK, ONLY, PRESENT)),
}


def _without_display(settings: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in settings.items() if name not in DISPLAY_ONLY}


def run_view(page: str, settings: dict[str, str]) -> tuple[Facts, list[str]]:
    """What the page computes once any long work is done, and its complaints about the settings."""
    settings = _without_display(settings)

    def compute() -> tuple[Facts, list[str]]:
        carry = None
        while True:
            values, view = Values(settings), View(carry=carry, drawn=False)
            PAGES[page].render(values, view)
            progress = view.reply.get("progress")
            if progress is None:
                return view.facts, values.complaints
            carry = progress["carry"]

    return remember(("facts", page, tuple(settings.items())), compute)


def facts_at(page: str, settings: dict[str, str]) -> Facts:
    facts, complaints = run_view(page, settings)
    if complaints:
        raise InputError(complaints[0].removesuffix(SET_BACK))
    return facts


def joined(before: Facts, now: Facts) -> Facts:
    return now | {f"before.{name}": value for name, value in before.items()}


def facts_of(step: LessonStep) -> Facts:
    """The facts after the step's `then`. Those that it opens with get the prefix "before."."""
    return joined(facts_at(step.page, step.settings), facts_at(step.page, step.after))


def allowed(step: LessonStep, settings: dict[str, str]) -> dict[str, str]:
    """The step's opening settings, with its controls as `settings` has them."""
    declared = PAGES[step.page].settings
    moved = {name for name in step.controls if settings.get(name) != step.settings.get(name)}
    # Moving a control also resets some settings, and writes others into the link as they are shown.
    held = {name for each in declared if each.name in moved for name in each.holds}
    free = {
        each.name
        for each in declared
        if {each.name, each.part_of} & {*step.controls}
        or (moved & {*each.reset_by} and each.name not in settings)
        or (each.name in held - {*step.settings} and not each.shared)
    }
    kept = {name: text for name, text in step.settings.items() if name not in free}
    return kept | {name: text for name, text in settings.items() if name in free}


def judge(step: LessonStep, settings: dict[str, str], facts: Facts) -> str:
    """Whether a view with these settings and facts has "met" the goal, or leaves it "open".

    It is "off" if settings other than the step's controls have changed a value of the goal.
    """
    before = facts_at(step.page, step.settings)

    def outcome(now: Facts) -> tuple[bool, list[str]]:
        both = joined(before, now)
        try:
            values = [
                written(each) for claim in step.goal for each in compared(claim, both).values()
            ]
            return all(holds(claim, both) for claim in step.goal), values
        except InputError:  # This view does not compute one of the values.
            return False, []

    met, values = outcome(facts)
    fair = allowed(step, settings)
    if _without_display(fair) != _without_display(settings):
        try:
            if outcome(run_view(step.page, fair)[0]) != (met, values):
                return "off"
        except InputError:
            return "off"
    return "met" if met else "open"
