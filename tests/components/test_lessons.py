import pytest

from components.lessons import files
from components.lessons.claims import filled, holds
from components.lessons.facts import facts_of
from tests.components.replies import ask, find, said

LESSONS, FAULTS = files.library()
STEPS = {
    f"{name}-{k}": step for name, each in LESSONS.items() for k, step in enumerate(each.steps, 1)
}
OWN = """format = 1
title = "Mine <b>"
[[step]]
link = "https://example.edu/lab/overfitting#v=1&data=mpg&split=none&degree=1"
ask = "How large?"
choices = ["Small", "Large"]
answer = 2
try = "Look."
explain = "It is {train}."
claims = ["train > 20"]
"""


def test_all_eighteen_lessons_load():
    assert (len(LESSONS), FAULTS) == (18, [])


@pytest.mark.parametrize("name", STEPS)
def test_each_claim_is_true_of_the_state_that_its_step_sets(name):
    step = STEPS[name]
    facts = facts_of(step)
    assert step.claims and [claim for claim in step.claims if not holds(claim, facts)] == []
    assert "{" not in filled(step.ask + step.task + step.explain, facts)


def test_a_false_claim_is_noticed():
    facts = {"loss": 2.0, "theta": (1.0, 5.0), "kind": "hovering"}
    assert holds("theta[1] > 2 * loss", facts) and holds("kind == 'hovering'", facts)
    assert not holds("theta[0] > 2 * loss", facts) and not holds("loss ~ 2.1", facts)


def test_next_leads_through_every_step_of_every_lesson():
    page, settings, explained = (
        "/",
        {"lesson": "first-rung", **LESSONS["first-rung"].steps[0].settings},
        0,
    )
    while True:
        reply = ask(page, settings=settings)
        assert not reply["complaints"] and not reply["notices"]
        explained += ["h3", {}, "Why"] in find(reply["panels"]["lesson"], "h3")
        onward = [
            link
            for _, link, _ in find(reply["panels"]["lesson"], "a")
            if "next" in link["className"]
        ]
        if not onward:
            break
        page, settings = onward[0]["to"], onward[0]["exactly"]
    assert explained == sum(step.kind != "stop" for step in STEPS.values())


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    files.library.cache_clear()
    yield tmp_path
    files.library.cache_clear()


def test_an_instructors_lesson_is_listed_and_computed(folder):
    (folder / "mine.toml").write_text(OWN, "utf-8-sig", newline="\r\n")
    assert "Mine <b>" in said(ask("/#lesson=all"))
    assert "It is 23.94." in said(ask("/overfitting#lesson=own-mine&explained=1"))


@pytest.mark.parametrize(
    "old, new, fault",
    [
        ("answer = 2", "answer = 3", "bad.toml, step 1: “answer” must be from 1 to 2"),
        ("degree=1", "degrees=1", "no setting called “degrees”"),
        ('try = "Look."', "", "“try” is missing"),
        ("format = 1", "format = 3", "formats 1 and 2 only"),
        ("[[step]]", "[[step", "bad.toml: Expected"),
        ("train > 20", "import os", "is not a comparison"),
    ],
)
def test_a_faulty_file_is_reported_by_name_and_the_rest_still_load(folder, old, new, fault):
    (folder / "bad.toml").write_text(OWN.replace(old, new))
    text = said(ask("/#lesson=all"))
    assert fault in text and "bad.toml" in text and "The best line" in text


def test_a_number_that_the_page_does_not_compute_is_reported(folder):
    (folder / "bad.toml").write_text(OWN.replace("{train}", "{trian}"))
    assert "bad.toml has a fault in this step: “trian” is not computed" in said(
        ask("/#lesson=own-bad")
    )
