"""Each kind of step as a student meets it, and what the browser keeps of their answers."""

import csv

import pytest

from tests.components.own_lessons import write
from tests.servers import Server

LIST = "/cost#lesson=all"
DENIED = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Server(DESCENT_LAB_LESSONS=str(write(tmp_path_factory.mktemp("own")))) as server:
        yield server.url


def downloaded(lab):
    with lab.page.expect_download() as download:
        lab.click("Download answers")
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        return [(row["lesson"], row["first_answer"], row["result"]) for row in csv.DictReader(file)]


def test_a_student_walks_each_kind_of_step_and_hands_in_their_first_answers(visit, url):
    lab, sent = visit(LIST, url=url), []
    lab.page.on("request", lambda request: sent.append(request.post_data or ""))
    lab.click("=Mine", "link")
    assert "Raise the degree" not in lab.text(".drawer")
    lab.click("Raise it")
    lab.page.get_by_role("slider", name="Degree").first.hover()
    assert "Raise the degree" in lab.click("Leave it").text(".drawer")
    lab.click("Share").press("Escape").press("PageDown")
    assert "The line misses some points." in lab.text(".outcome")
    assert "Your first answer counts: “Raise it”" in lab.text(".outcome")
    lab.press("PageUp").click("Remove it").press("PageDown").press("PageDown")

    assert "not a number" in lab.type("Your answer", "about 3").text(".drawer")
    lab.page.get_by_role("textbox", name="Your answer").fill("−0,2718")
    assert "You worked it out" in lab.press("PageDown").text(".outcome")
    assert lab.press("PageDown").click("All lessons").link()["lesson"] == "all"
    lab.page.reload()
    assert "2 of 4 steps" in lab.settle().text(".drawer")

    assert "Not met yet" in lab.click("Continue", "link").text(".goal")
    assert "Goal met" in lab.type("Learning rate", "0.15").text(".goal")
    assert "You met the goal" in lab.press("PageDown").text(".outcome")
    assert "five cars" in lab.press("PageDown").text(".drawer")
    assert "Finished" in lab.click("All lessons").text(".drawer li")
    assert downloaded(lab) == [
        ("'=Mine", "Raise it", "wrong"),
        ("'=Mine", "-0.2718", "right"),
        ("'=Mine", "Learning rate: 0.15", "met"),
    ]
    assert sent and not [body for body in sent if "answer" in body or "2718" in body]

    assert "Finished" in lab.click("Clear…").click("Keep them").text(".drawer")
    assert lab.click("Clear…").click("Clear them").link()["lesson"] == "all"
    lab.page.reload()
    assert "Finished" not in lab.settle().text(".drawer")


def test_a_links_answer_is_shown_but_one_given_after_the_explanation_does_not_count(visit, url):
    lab = visit("/overfitting#lesson=own-mine&answer=2&explained=1", url=url)
    assert "You predicted it: Remove it" in lab.text(".outcome")
    assert "does not count" in lab.press("PageUp").click("Remove it").text(".drawer")
    assert downloaded(lab.click("All lessons")) == [("'=Mine", "", "no answer")]


def test_an_answer_to_an_earlier_wording_is_not_shown(visit, url):
    lab = visit("/overfitting#lesson=own-mine", url=url).click("Raise it")
    assert lab.link()["answer"] == "3"
    lab.page.evaluate(
        "(key) => localStorage[key] = localStorage[key].replace(/own-mine \\w+/, 'own-mine old')",
        "descent-lab.lessons",
    )
    lab.page.reload()
    assert not lab.settle().page.locator(".choices [aria-pressed=true]").count()


def test_without_storage_the_answers_last_as_long_as_the_page(visit, url):
    lab = visit(LIST, url=url)
    lab.page.add_init_script(DENIED)
    lab.page.reload()
    lab.settle().click("=Mine", "link").click("Remove it").press("PageDown")
    assert downloaded(lab.click("All lessons")) == [("'=Mine", "Remove it", "right")]


def test_numbers_are_read_as_people_type_them(visit, url):
    typed = {
        "0,5": [0.5],
        "– .5": [-0.5],
        "+1e-3": [0.001],
        "1,234": [1.234, 1234],
        "0,123": [0.123],
    }
    typed |= {"1 234,5": [1234.5], "1.234,5": [1234.5], "": [], "0x10": [], "1e999": [], "1 2": []}
    read = "(texts) => texts.map(lab.modules['state/answers.js'].readingsOf)"
    assert visit(LIST, url=url).page.evaluate(read, [*typed]) == [*typed.values()]
