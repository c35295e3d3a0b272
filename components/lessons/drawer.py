"""The lesson drawer: a step sets the page up, asks, lets the student try, and then explains.

No reply depends on a student's answer. The tags that begin with "lesson-" are filled in by
assets/js/ui/lesson.js, from what the browser remembers.
"""

from collections.abc import Callable

from components.framework.markup import Json, Node, button, el
from components.framework.settings import options
from components.framework.values import Values
from components.framework.view import View, fingerprint
from components.lessons.claims import Facts, filled, holds, number_of
from components.lessons.facts import allowed, facts_of, judge
from components.lessons.files import Lesson, library
from components.lessons.steps import LessonStep
from components.pages.catalogue import PAGES
from components.pages.shell_settings import (
    ALL_LESSONS,
    ANSWER,
    CLOSE_LESSONS,
    EXPLAINED,
    LESSON,
    LIST_LESSONS,
    PART,
)
from core.errors import InputError
from core.notation import format_number

HEADINGS = {"choice": "Predict", "number": "Work it out", "goal": "Goal", "stop": "Look"}
CLOSE = button("×", CLOSE_LESSONS, "icon", **{"aria-label": "Close the lessons"})


def _target(name: str, part: int, explain: bool = False) -> Json:
    """The attributes of a link to a step."""
    step, place = library()[0][name].steps[part - 1], {LESSON.name: name, PART.name: str(part)}
    settings = step.after | {EXPLAINED.name: "1"} if explain else step.settings
    return {"to": step.page, "exactly": settings | place, "keep": [ANSWER.name] if explain else []}


def _stamp(step: LessonStep) -> str:
    """Answers are saved under this. It changes with the question, and does not tell its answer."""
    choices = sorted((each.id, each.text) for each in step.choices)
    link = step.page, sorted(step.settings.items())
    return fingerprint(repr((*link, step.ask, choices, step.number, step.tolerance, step.goal)))


def _listing() -> Node:
    lessons, faults = library()
    steps = {
        name: [{"stamp": _stamp(step), **_target(name, k)} for k, step in enumerate(each.steps, 1)]
        for name, each in lessons.items()
    }
    items = (
        el(
            "li",
            el("a.title", each.title, **_target(name, 1)),
            el("p.hint", each.summary),
            el("lesson-progress", lesson=name),
        )
        for name, each in lessons.items()
    )
    return el(
        "lesson-list",
        el("header", el("h2", "Lessons"), CLOSE),
        *(el("p.danger", f"Not loaded: {fault}") for fault in faults),
        el("lesson-continue", titles={name: each.title for name, each in lessons.items()}),
        el("ol", *items),
        el("lesson-answers"),
        steps=steps,
    )


def _footer(name: str, part: int, step: LessonStep, explained: bool) -> Node:
    order = [(key, k + 1) for key, each in library()[0].items() for k in range(len(each.steps))]
    at = order.index((name, part))
    if step.kind != "stop" and not explained:
        onward = el("a.primary.next", "Explain", **_target(name, part, explain=True))
    elif at + 1 < len(order):
        label = "Next step" if order[at + 1][0] == name else "Next lesson"
        onward = el("a.primary.next", label, **_target(*order[at + 1]))
    else:
        onward = button("Finish", LIST_LESSONS, "primary.next")
    earlier = at if explained else at - 1
    back = el("a.action.previous", "Back", **_target(*order[earlier])) if earlier >= 0 else None
    return el("footer", back, onward)


def _place(values: Values) -> tuple[str, int, bool] | None:
    """The open lesson's name, its step, and whether that is explained. None stands for the list."""
    lessons = library()[0]
    name = values.read(LESSON, options=options(ALL_LESSONS, *lessons), default=ALL_LESSONS)
    if name == ALL_LESSONS:
        return None
    part = values.read(PART, high=len(lessons[name].steps))
    return name, part, values.read(EXPLAINED) and lessons[name].steps[part - 1].kind != "stop"


def show_lesson(values: Values, view: View) -> None:
    """Fill the drawer with the list of lessons, or with the step that the link names."""
    if values.given(LESSON) is None:
        return
    place = _place(values)
    if place is None:
        view.panel("lesson", _listing())
        return
    name, part, explained = place
    lesson = library()[0][name]
    step = lesson.steps[part - 1]
    about = {"lesson": name, "title": lesson.title, "part": part, "stamp": _stamp(step)}
    try:
        data, stages = _stages(lesson, step, explained)
    except InputError as error:
        fault = f"{lesson.file} has a fault in this step: {str(error).rstrip('.')}."
        data, stages = {"kind": "stop"}, [el("p.danger", fault)]
    count = f"Step {part} of {len(lesson.steps)} · "
    view.panel(
        "lesson",
        el(
            "lesson-step",
            el("header", el("h2", lesson.title), CLOSE),
            el("p.hint", count, button("All lessons", LIST_LESSONS, "quiet")),
            *stages,
            _footer(name, part, step, explained),
            step=about | data | {"explained": explained},
            **{"data-plot": step.plot, "data-stage": f"{name} {part} {explained}"},
        ),
    )


def show_goal(page: str, settings: dict[str, str], view: View) -> None:
    """Once the page has been computed, say whether it meets the open step's goal."""
    drawn = view.reply["panels"].get("lesson")
    data = drawn[0][1].get("step") if drawn else None
    if not data or data["kind"] != "goal" or data["explained"] or view.reply.get("progress"):
        return
    step = library()[0][data["lesson"]].steps[data["part"] - 1]
    status = judge(step, settings, view.facts) if page == step.page else "off"
    data["status"] = status
    if status == "met":
        data["reached"] = _controls(step, settings)
    if status == "off":
        target = _target(data["lesson"], data["part"])
        place = {name: target["exactly"][name] for name in (LESSON.name, PART.name)}
        data["back"] = target | (
            {"exactly": allowed(step, settings) | place} if page == step.page else {}
        )


def _labels(step: LessonStep) -> dict[str, str]:
    return {
        each.name: each.label for each in PAGES[step.page].settings if each.name in step.controls
    }


def _controls(step: LessonStep, settings: dict[str, str]) -> str:
    labels = _labels(step).items()
    return "; ".join(f"{label}: {settings.get(name, 'default')}" for name, label in labels)


def _choice(lesson: Lesson, step: LessonStep, facts: Facts) -> tuple[Json, Json]:
    def text(words: str) -> str:
        try:
            return filled(words, facts)
        except InputError:
            if lesson.format == 1:  # Its choices may hold any braces.
                return words
            raise

    return {"choices": [{"id": each.id, "text": text(each.text)} for each in step.choices]}, {
        "right": next(each.id for each in step.choices if each.right),
        "why": {str(each.id): filled(each.why, facts) for each in step.choices},
    }


def _number(lesson: Lesson, step: LessonStep, facts: Facts) -> tuple[Json, Json]:
    value = number_of(step.number, facts)
    # The solution is written with enough digits to be a right answer itself.
    enough = (k for k in range(4, 16) if abs(float(f"{value:.{k}g}") - value) <= step.tolerance)
    text = format_number(value, next(enough, 15))
    return {"tolerance": step.tolerance}, {"value": value, "text": text}


def _goal(lesson: Lesson, step: LessonStep, facts: Facts) -> tuple[Json, Json]:
    for claim in step.goal:
        holds(claim, facts)  # An unknown name is a fault, where a student could only keep trying.
    return {"labels": list(_labels(step).values())}, {"text": _controls(step, step.after)}


# For each kind of step, what the browser needs in order to ask it, and then its solution.
QUESTIONS: dict[str, Callable[[Lesson, LessonStep, Facts], tuple[Json, Json]]] = {
    "choice": _choice,
    "number": _number,
    "goal": _goal,
    "stop": lambda *_: ({}, {}),
}


def _stages(lesson: Lesson, step: LessonStep, explained: bool) -> tuple[Json, list[Node]]:
    """The step as data for the browser, and its texts."""
    facts, texts = facts_of(step), (step.ask, step.task, step.explain)
    ask, task, explain = (filled(text, facts, strict=lesson.format > 1) for text in texts)
    doubts = [
        el("p.danger", f"{lesson.file} claims “{claim}”, which is not true here.")
        for claim in step.claims
        if not holds(claim, facts)
    ]
    question, solution = QUESTIONS[step.kind](lesson, step, facts)
    data = {"kind": step.kind, "ask": ask, "controls": step.controls, **question}
    stages = [el("h3", HEADINGS[step.kind]), el("p", ask)]
    if step.kind == "stop":
        return data, stages + doubts
    if explained:
        stages += [el("lesson-outcome"), el("h3", "Why"), el("p", explain, role="status"), *doubts]
        return data | {"solution": solution}, stages
    return data, [*stages, el("lesson-question"), el("lesson-try", task) if task else None]
