"""A lesson step may name the plot that a phone shows with its question."""

import pytest

from components.lessons.files import read_lesson
from core.errors import InputError
from tests.components.test_lessons import OWN


def step_with(tmp_path, line):
    path = tmp_path / "mine.toml"
    path.write_text(OWN.replace("[[step]]", f"[[step]]\n{line}"), "utf-8")
    return read_lesson(path).steps[0]


def test_the_plot_is_optional_and_must_be_a_card_of_the_page(tmp_path):
    assert step_with(tmp_path, "").plot == ""
    assert step_with(tmp_path, 'plot = "errors"').plot == "errors"
    with pytest.raises(InputError, match=r"step 1: “plot” must be one of .*fit, errors"):
        step_with(tmp_path, 'plot = "contour"')
