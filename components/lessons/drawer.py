"""The lesson drawer: a step sets the page up, asks, lets the student try, and then explains."""

from components.framework.markup import Node, button, el
from components.framework.settings import options
from components.framework.values import Values
from components.framework.view import View
from components.lessons.claims import Facts, filled, holds
from components.lessons.files import Lesson, LessonStep, library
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
from core.cache import remember
from core.errors import InputError


def facts_at(page: str, settings: dict[str, str]) -> Facts:
    """What the page computes with these settings, once any long work is done."""

    def compute() -> Facts:
        carry = None
        while True:
            values, view = Values(settings), View(carry=carry, drawn=False)
            PAGES[page].render(values, view)
            if values.complaints:
                raise InputError(values.complaints[0])
            progress = view.reply.get("progress")
            if progress is None:
                return view.facts
            carry = progress["carry"]

    return remember(("facts", page, tuple(settings.items())), compute)


def facts_of(step: LessonStep) -> Facts:
    """The facts after the step's `then`. Those that it opens with get the prefix "before."."""
    before = facts_at(step.page, step.settings)
    return facts_at(step.page, step.after) | {
        f"before.{name}": value for name, value in before.items()
    }


def show_lesson(values: Values, view: View) -> None:
    """Fill the drawer with the list of lessons, or with the step that the link names."""
    if values.given(LESSON) is None:
        return
    lessons, faults = library()
    name = values.read(LESSON, options=options(ALL_LESSONS, *lessons), default=ALL_LESSONS)

    def go(label: str, kind: str, lesson: str, part: int, explain: bool = False) -> Node:
        step, place = lessons[lesson].steps[part - 1], {LESSON.name: lesson, PART.name: str(part)}
        settings = step.after | {EXPLAINED.name: "1"} if explain else step.settings
        keep = [ANSWER.name] if explain else []
        return el(f"a.{kind}", label, to=step.page, exactly=settings | place, keep=keep)

    close = button("×", CLOSE_LESSONS, "icon", **{"aria-label": "Close the lessons"})
    if name == ALL_LESSONS:
        items = (
            el("li", go(each.title, "title", key, 1), el("p.hint", each.summary))
            for key, each in lessons.items()
        )
        faulty = (el("p.danger", f"Not loaded: {fault}") for fault in faults)
        view.panel(
            "lesson",
            el("div.lessons", el("header", el("h2", "Lessons"), close), *faulty, el("ol", *items)),
        )
        return

    lesson = lessons[name]
    part = values.read(PART, high=len(lesson.steps))
    step = lesson.steps[part - 1]
    answer, explained = values.read(ANSWER, high=len(step.choices)), values.read(EXPLAINED)
    order = [(key, k + 1) for key, each in lessons.items() for k in range(len(each.steps))]
    at = order.index((name, part))
    if not explained:
        onward = go(
            "Explain",
            f"{'primary' if answer else 'action'}.next",
            name,
            part,
            explain=True,
        )
    elif at + 1 < len(order):
        onward = go(
            "Next step" if order[at + 1][0] == name else "Next lesson",
            "primary.next",
            *order[at + 1],
        )
    else:
        onward = button("Finish", LIST_LESSONS, "primary.next")
    back = go("Back", "action.previous", *order[at - (not explained)]) if at or explained else None
    view.panel(
        "lesson",
        el(
            "div.lesson",
            el("header", el("h2", lesson.title), close),
            el(
                "p.hint",
                f"Step {part} of {len(lesson.steps)} · ",
                button("All lessons", LIST_LESSONS, "quiet"),
            ),
            *_stages(lesson, step, answer, explained),
            el("footer", back, onward),
            **{"data-plot": step.plot, "data-stage": f"{name} {part} {bool(answer)} {explained}"},
        ),
    )


def _stages(lesson: Lesson, step: LessonStep, answer: int, explained: bool) -> list[Node]:
    try:
        facts = facts_of(step)
        ask, task, explain = (filled(text, facts) for text in (step.ask, step.task, step.explain))
        untrue = [claim for claim in step.claims if not holds(claim, facts)]
    except InputError as error:
        return [
            el("p.danger", f"{lesson.file} has a fault in this step: {str(error).rstrip('.')}.")
        ]
    stages = [el("h3", "Predict"), el("p", ask)]
    if not explained:
        choices = (
            button(text, {ANSWER.name: str(number)}, "action", **{"aria-pressed": number == answer})
            for number, text in enumerate(step.choices, start=1)
        )
        return [
            *stages,
            el("div.choices", *choices),
            *([el("h3.newest", "Try it"), el("p", task)] if answer else []),
        ]
    right = step.choices[step.answer - 1]
    if answer == step.answer:
        verdict = el("p.newest", el("strong.good", "You predicted it: "), right)
    else:
        guess = f"You chose “{step.choices[answer - 1]}”. " if answer else ""
        verdict = el("p.newest", guess, el("strong", "The answer: "), right)
    doubts = (
        el("p.danger", f"{lesson.file} claims “{claim}”, which is not true here.")
        for claim in untrue
    )
    return [*stages, verdict, el("h3", "Why"), el("p", explain, role="status"), *doubts]
