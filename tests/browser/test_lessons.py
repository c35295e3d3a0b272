"""All the lessons in order, in one tab, as a student meets them."""

import re

from components.lessons.facts import facts_of
from components.lessons.files import library
from core.notation import format_number

# If a lesson uses the first word of a run, the page beside it must use the second.
VERDICTS = {
    "converges": "Converged",
    "hovers": "Hovering",
    "stalls": "Stalled",
    "overfits": "overfits",
}
SHOWN = ("train", "test", "best_error", "bias", "variance", "limit", "noise", "updates", "arrival.")


def check(lab, words, facts, prefix):
    """The units, numbers and verdicts that `words` give for the present state are on the page."""
    page = lab.text("main") + lab.page.locator("main").evaluate(
        "main => [...main.querySelectorAll('[role=img]')].map((plot) => plot.ariaLabel).join()"
    )
    assert set(re.findall(r"R?MSE", words)) <= set(re.findall(r"R?MSE", page)), words
    for root, name in re.findall(rf"\{{(root )?({prefix}(?:{'|'.join(SHOWN)}))\}}", words):
        value = facts[name] ** (0.5 if root else 1)
        assert format_number(value, 4) in page or format_number(value, 3) in page, (name, words)
    for word, verdict in VERDICTS.items():
        assert not re.search(rf"\b{word}\b", words) or verdict in page, words
    assert not lab.text(".notices") and not lab.page.locator(".drawer .danger").count()


def test_every_lesson_agrees_with_the_page_beside_it(visit):
    lessons = library()[0]
    lab = visit().click("Start here", "link")
    for name, lesson in lessons.items():
        for part, step in enumerate(lesson.steps, start=1):
            facts = facts_of(step)
            assert lesson.title in lab.text(".drawer h2")
            if "ask" not in step.settings and step.kind != "goal":
                check(lab, step.ask, facts, r"before\.")
            if (name, part) == ("sealed-test", 1):
                assert "The test set is sealed" in lab.text(".says")
            for option in filter(lambda option: option.right, step.choices):
                lab.page.locator(".choices button").nth(step.choices.index(option)).click()
            if step.kind != "stop":
                lab.settle().click("Explain", "link")
                assert ("You predicted it" in lab.text(".drawer")) == (step.kind == "choice")
                check(lab, step.explain, facts, "")
            if name == "sealed-test" and part <= 2:
                assert ("been seen" in lab.text(".says")) == (part == 2)
            lab.press("PageDown")
    assert lab.link()["lesson"] == "all"
    assert lab.text(".drawer").count("Finished") == len(lessons)
