"""`descent-lab check`: runs every step of every lesson in a folder, and names each fault."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from components.framework.values import SET_BACK
from components.inputs import lesson_data
from components.lessons.claims import BRACES, Facts, compared, filled, holds, number_of, written
from components.lessons.facts import allowed, joined, judge, run_view
from components.lessons.files import files_in, read_with_faults
from components.lessons.steps import LessonStep
from components.pages.shell_settings import HIDE, LOCK
from components.server.callback import respond
from core.errors import InputError
from core.tables import UNCORRECTED, NeedsCorrection


def _fault_of(task: Callable[[], object], where: str = "") -> Iterator[str]:
    try:
        task()
    except InputError as error:
        yield f"{where}{error}"


def _view_faults(page: str, settings: dict[str, str], plot: str = "") -> tuple[list[str], bool]:
    """What the page says against these settings, and whether it can be drawn at all."""
    reply = respond({"page": page, "settings": settings})
    faults = [each.removesuffix(SET_BACK) for each in reply["complaints"]]
    if settings.get("data") == "upload" and not settings.get("file", "").startswith(
        lesson_data.PREFIX
    ):
        faults.append("it uses an upload, which expires; name a “data” file beside the lesson")
    if reply.get("blocked"):
        return faults + [notice["text"] for notice in reply["notices"]], False
    if plot and plot not in reply["cards"] and not reply.get("progress"):
        faults.append(f"this view has no plot “{plot}”, only {', '.join(reply['cards'])}")
    return faults, True


def _text_faults(step: LessonStep, facts: Facts) -> Iterator[str]:
    texts = {"“say”" if step.kind == "stop" else "“ask”": step.ask}
    texts |= {"“try”": step.task, "“explain”": step.explain}
    texts |= {f"choice {k}": f"{each.text} {each.why}" for k, each in enumerate(step.choices, 1)}
    for where, text in texts.items():
        for braces in BRACES.findall(text):
            yield from _fault_of(partial(filled, braces, facts), f"in {where}, ")
    if step.number:
        yield from _fault_of(partial(number_of, step.number, facts), "in “number”, ")


def _claim_faults(step: LessonStep, facts: Facts, exact: bool) -> Iterator[str]:
    """Without `exact` facts, as when a setting was refused, only the claims' names are checked."""
    kinds = (
        ("claim", step.claims, "is not true"),
        ("goal", step.goal, "is not met by “then”"),
    )
    for kind, claims, fault in kinds:
        for claim in claims:
            try:
                if not holds(claim, facts) and exact:
                    named = compared(claim, facts).items()
                    found = ", ".join(f"{name} is {written(value)}" for name, value in named)
                    yield f"the {kind} “{claim}” {fault}" + (f": {found}" if found else "")
            except InputError as error:
                yield f"in the {kind} “{claim}”, {error}"


def _goal_faults(step: LessonStep, before: Facts, after: Facts) -> Iterator[str]:
    if judge(step, step.settings, before) == "met":
        yield "the goal is already met when the step opens"
    if judge(step, step.after, after) == "off":
        fair = allowed(step, step.after)
        others = [name for name in step.after | fair if step.after.get(name) != fair.get(name)]
        yield f"“then” changes the goal's values by more than “controls”: {', '.join(others)}"


def step_faults(step: LessonStep) -> Iterator[str]:
    yield from step.faults + step.flaws
    if not step.page:
        return
    opening, opens = _view_faults(step.page, step.settings, step.plot)
    later, goes_on = _view_faults(step.page, step.after)
    yield from (f"in its link: {fault}" for fault in opening)
    yield from (f"after “then”: {fault}" for fault in later if fault not in opening)
    fixed = ",".join(step.settings.get(each.name, "") for each in (HIDE, LOCK)).split(",")
    if step.kind == "goal":
        yield from (
            f"its link locks the control “{name}”" for name in step.controls if name in fixed
        )
    if not (opens and goes_on):
        return
    before, after = (run_view(step.page, each)[0] for each in (step.settings, step.after))
    exact = not (opening or later or any("no setting called" in each for each in step.faults))
    yield from _text_faults(step, joined(before, after))
    yield from _claim_faults(step, joined(before, after), exact)
    if step.goal and exact:
        yield from _goal_faults(step, before, after)


def _read_data(key: str) -> None:
    try:
        lesson_data.parsed(key, UNCORRECTED).usable()
    except NeedsCorrection:
        return  # A step's link may correct the reading, and is at fault if it does not.


def faults_in(path: Path) -> Iterator[str]:
    lesson = read_with_faults(path)
    faults = lesson.faults + lesson.flaws
    if lesson.data:
        faults += _fault_of(partial(_read_data, lesson.data), "its data file is not usable. ")
    yield from map(lesson.message, faults)
    for part, step in enumerate(lesson.steps, start=1):
        yield from (lesson.message(fault, part) for fault in dict.fromkeys(step_faults(step)))


def check(place: Path) -> tuple[int, list[str]]:
    """The number of lessons in a folder or a file, and a message for each of their faults."""
    paths, faults = ([place], []) if place.is_file() else files_in(place)
    return len(paths), faults + [fault for path in paths for fault in faults_in(path)]
