"""The built-in course makes a student think, and keeps the meaning of stored links."""

import tomllib
from collections import Counter

import pytest

from components.lessons.files import BUILT_IN
from tests.components.replies import ask, said
from tests.facts import FOLDER


def steps_in(folder):
    """Each step as it is written, by its lesson's name in links and its number."""
    return {
        f"{path.stem.partition('-')[2]} {number}": step
        for path in sorted(folder.glob("*.toml"))
        for number, step in enumerate(tomllib.loads(path.read_text("utf-8"))["step"], 1)
    }


STEPS, RELEASED = steps_in(BUILT_IN), steps_in(FOLDER / "lessons_v1")
QUESTIONS = {name: step["choices"] for name, step in STEPS.items() if "choices" in step}


def right_one(choices):
    return next(choice for choice in choices if choice.get("right"))


def test_the_course_begins_on_the_first_rung_and_has_every_kind_of_step():
    assert next(iter(STEPS)) == "first-rung 1"
    for kind in ("number", "goal", "say"):
        assert sum(kind in step for step in STEPS.values()) >= 5


def test_every_question_has_three_or_four_choices_and_a_reason_for_each_wrong_one():
    for name, choices in QUESTIONS.items():
        assert len(choices) in (3, 4), name
        assert sum("why" in choice for choice in choices) == len(choices) - 1, name


@pytest.mark.parametrize("size", [3, 4])
def test_no_place_is_favoured(size):
    places = Counter(
        each.index(right_one(each)) for each in QUESTIONS.values() if len(each) == size
    )
    counts = [places[place] for place in range(size)]
    assert max(counts) - min(counts) <= 2


@pytest.mark.parametrize("pick", [max, min])
def test_picking_the_longest_or_the_shortest_choice_is_little_better_than_guessing(pick):
    wins = sum(
        pick(each, key=lambda choice: len(choice["text"])) is right_one(each)
        for each in QUESTIONS.values()
    )
    assert wins <= len(QUESTIONS) / 3


def test_every_step_names_its_plot_and_controls():
    assert [name for name, step in STEPS.items() if not {"plot", "controls"} <= set(step)] == []


@pytest.mark.parametrize("name", RELEASED)
def test_a_stored_answer_is_still_a_choice_and_is_right_only_if_it_was(name):
    then, now = RELEASED[name], STEPS[name]
    assert now["link"].partition("#")[0] == then["link"].partition("#")[0]
    assert {choice["id"] for choice in now["choices"]} >= {*range(1, len(then["choices"]) + 1)}
    assert right_one(now["choices"])["id"] == then["answer"]


@pytest.mark.parametrize(
    "name, giveaway",
    [
        ("first-rung 2", "13.2"),
        ("one-step 1", "0.4189"),
        ("one-step 3", "0.8518"),
        ("scaling 2", "Use standardised"),
        ("batch-and-sgd 2", "Let the rate decay"),
        ("batch-and-sgd 3", "5 steps"),
        ("batch-and-sgd 4", "2.38"),
        ("cost 1", "costs less"),
        ("outliers 3", "Never settles"),
        ("one-hot 1", "own intercept"),
        ("polynomials 1", "never rises"),
        ("six-points 3", "penalty"),
        ("early-stopping 2", "too good"),
        ("logistic-regression 3", "minimum"),
        ("logistic-regression 4", "Raise the degree"),
    ],
)
def test_a_step_does_not_open_with_its_answer(name, giveaway):
    assert giveaway not in said(ask(STEPS[name]["link"]))
