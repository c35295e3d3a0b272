import pytest

from components.lessons import files
from components.lessons.check import check
from components.lessons.claims import filled, holds
from tests.components.own_lessons import step_of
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


def test_the_built_in_lessons_load_and_have_claims_and_no_fault():
    assert (len(LESSONS), FAULTS) == (18, []) and check(files.BUILT_IN) == (18, [])
    assert [name for name, step in STEPS.items() if not step.claims] == []


def test_a_false_claim_is_noticed():
    facts = {"loss": 2.0, "theta": (1.0, 5.0), "kind": "hovering"}
    assert holds("theta[1] > 2 * loss", facts) and holds("kind == 'hovering'", facts)
    assert not holds("theta[0] > 2 * loss", facts) and not holds("loss ~ 2.1", facts)


def test_braces_that_quote_nothing_stay_as_they_are():
    text = "y is in {0, 1}, {train, test} or {A}"
    assert filled(text + ": {train}", {"train": 2.0, "test": 3.0}) == text + ": 2"


def test_next_leads_through_every_step_of_every_lesson():
    (start,) = ask("/")["panels"]["start"]
    onward, seen = [start[1]], set()
    while onward:
        reply = ask(onward[0]["to"], settings=onward[0]["exactly"])
        drawer = reply["panels"]["lesson"]
        assert not reply["complaints"] and not reply["notices"] and "danger" not in str(drawer)
        step = drawer[0][1]["step"]
        if step["explained"] or step["kind"] == "stop":
            seen.add(f"{step['lesson']}-{step['part']}")
        onward = [link for _, link, _ in find(drawer, "a") if "next" in link["className"]]
    assert seen == set(STEPS)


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


def test_format_1_loads_with_a_stray_field_which_only_the_check_names(folder):
    (folder / "old.toml").write_text('sumary = "x"\n' + OWN.replace('"Small"', '"{small}"'))
    assert step_of("/overfitting#lesson=own-old")["choices"][0] == {"id": 1, "text": "{small}"}
    assert "“sumary” is not a field of a lesson (did you mean “summary”?)" in check(folder)[1][0]


@pytest.mark.parametrize(
    "old, new, shown",
    [
        ("{train}", "{Train}", "It is {Train}."),
        ("{train}", "{train:.2f}", "It is {train:.2f}."),
        ("{train}", "{test}", "It is none."),
        ("#", "?", "It is 23.94."),
    ],
)
def test_a_flawed_step_of_format_1_still_shows_and_the_check_names_it(folder, old, new, shown):
    (folder / "old.toml").write_text(OWN.replace(old, new))
    text = said(ask("/overfitting#lesson=own-old&explained=1"))
    assert shown in text and "How large" in text
    assert len(check(folder)[1]) == 1
