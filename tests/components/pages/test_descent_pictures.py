"""The step's arrow, the contour's scales and the surface's caption."""

import numpy as np
import pytest

from tests.components.replies import ask, column, marks, said

LESSON = "/#data=tutorial&runs=batch&rate=0.05&steps=200"


def arrow_and_step(time):
    reply = ask(f"{LESSON}&at={time}")
    (arrow,) = marks(reply, "contour", arrow=True)
    columns = reply["tracks"][0]["columns"]
    step = [np.diff(column(columns[name]))[time] for name in ("theta0", "theta1")]
    return arrow["name"], np.subtract(arrow["to"], arrow["at"]).ravel(), np.array(step)


@pytest.mark.usefixtures("every_digit")
def test_the_arrow_is_the_true_step():
    name, drawn, step = arrow_and_step(0)
    assert name == "next step" and drawn == pytest.approx(step)


@pytest.mark.parametrize("time", [15, 40, 80])
@pytest.mark.usefixtures("every_digit")
def test_a_step_too_short_to_see_states_its_magnification(time):
    name, drawn, step = arrow_and_step(time)
    assert drawn == pytest.approx(float(name.split("×")[1].replace(",", "")) * step)


@pytest.mark.parametrize(
    ("link", "equal"),
    [
        ("data=line", True),
        ("data=tips", True),
        ("data=line&equal=0", False),
        ("data=mpg&features=raw", False),
        ("data=mpg&features=raw&equal=1", True),
    ],
)
def test_the_contour_has_equal_axes_or_says_why_steps_look_slanted(link, equal):
    card = ask(f"/#{link}")["cards"]["contour"]
    assert card["figure"]["frame"]["equal"] == equal
    assert ("slanted" in card["caption"]) != equal


@pytest.mark.parametrize(
    ("link", "round_bowl"),
    [
        ("degree=3", True),
        ("data=tips", True),
        ("degree=3&features=standardised", False),
        ("", False),
    ],
)
def test_only_a_round_bowl_is_called_round(link, round_bowl):
    assert ("bowl is round" in said(ask(f"/#{link}"))) == round_bowl
