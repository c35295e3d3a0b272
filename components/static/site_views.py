"""The views of a course site: its front page, and each stage of each step of each lesson."""

from dataclasses import dataclass
from math import prod

from components.lessons.files import library
from components.pages.descent.settings import BATCH, DEGREE, RATE
from components.pages.shell_settings import ASK, EXPLAINED, LESSON, PART
from components.static.plan import Plan, control_of, values_of
from components.static.recording import opening_reply
from components.static.site_controls import COMBINATIONS_PER_STOP, free_values, unmoved_values


@dataclass(frozen=True)
class Detail:
    """How much is recorded. The site's size, and the time to make it, follow from these."""

    stops: int = 41  # of a slider that is a step's only control
    front_stops: tuple[int, int, int] = (10, 7, 21)  # of the degree, the batch size and the rate
    first_steps: int = 4  # Stepping has its numbers this far at every stop,
    opening_steps: int = 121  # and this far with the settings that a stage opens with.


def _plan(page: str, settings: dict[str, str], free: dict[str, list[str]], detail: Detail) -> Plan:
    end = int(opening_reply(page, settings).get("clock", {}).get("end", -1))
    # The more combinations there are, the fewer of each one's steps there is room for.
    combinations = prod(map(len, free.values()))
    first = detail.first_steps if combinations <= COMBINATIONS_PER_STOP * detail.stops else 0
    steps = min(end + 1, max(first, detail.opening_steps // combinations))
    return Plan(page, settings, free, steps, min(end + 1, detail.opening_steps))


def front_plans(detail: Detail) -> list[Plan]:
    opening = opening_reply("/", {})
    # Neighbouring rates are stored together, and so are all the replies that share a surface.
    free = {
        name: values_of(control_of("/", opening, name), most)
        for name, most in zip((DEGREE.name, BATCH.name, RATE.name), detail.front_stops, strict=True)
    }
    return [_plan("/", {}, free, detail)]


def step_plans(lesson: str, part: int, detail: Detail) -> list[Plan]:
    """A step as it opens, with its answers revealed if it hides them, and once it is explained."""
    step = library()[0][lesson].steps[part - 1]
    stages = [step.settings]
    if step.settings.get(ASK.name) == "1":
        stages.append({name: text for name, text in step.settings.items() if name != ASK.name})
    if step.kind != "stop":
        stages.append(step.after | {EXPLAINED.name: "1"})
    free, place = free_values(step, detail.stops), {LESSON.name: lesson, PART.name: str(part)}
    plans = []
    for settings in stages:
        shown = opening_reply(step.page, settings | place)["controls"]
        unmoved = unmoved_values(step, settings)
        waiting = {name: unmoved[name] for name in free if name not in shown}
        plans.append(_plan(step.page, settings | waiting | place, free, detail))
    return plans
