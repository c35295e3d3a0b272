"""Descent shows the controls that matter, and as many digits as are asked for."""

import re

import pytest

from components.framework.glossary import GLOSSARY
from tests.components.replies import ask, find, said, text_of


@pytest.mark.parametrize(
    ("name", "idle", "useful"),
    [
        ("batch", "runs=batch,sgd", "runs=mini"),
        ("sampling", "runs=batch", "runs=sgd"),
        ("seed", "runs=batch&split=none", "runs=batch"),
        ("seed", "runs=batch&split=none", "runs=sgd&split=none"),
        ("clock", "runs=batch", "runs=batch&clock=epochs"),
        ("clock", "runs=batch", 'runs=batch&pins=[{"batch":"2"}]'),
        ("explain", "runs=batch&at=1", "at=1"),
        ("digits", "", "at=1"),
    ],
)
def test_a_control_shows_only_where_it_changes_something(name, idle, useful):
    assert name not in ask(f"/#{idle}")["controls"]
    assert name in ask(f"/#{useful}")["controls"]


def test_the_step_shows_four_digits_and_seven_on_request():
    link = "/#data=tutorial&runs=batch&rate=0.05&at=0"
    assert re.search(r"θ next 3\.697 0\.4189\b", said(ask(link)))
    assert "θ next 3.697016 0.4189355" in said(ask(f"{link}&digits=1"))


def test_the_step_tables_hold_every_parameter_once():
    heads = find(ask("/#degree=9&at=1")["panels"]["step"], "thead")
    names = [text_of(cell) for head in heads for cell in find(head, "th")[1:]]
    assert len(heads) > 1 and names == [f"θ{digit}" for digit in "₀₁₂₃₄₅₆₇₈₉"]


def test_each_spelling_in_the_glossary_has_one_definition_of_one_sentence():
    spellings = [each.lower() for key in GLOSSARY for each in key.split(", ")]
    assert len(spellings) == len(set(spellings))
    # The browser joins the spellings into a regular expression, and escapes only full stops.
    assert all(re.fullmatch(r"[\w .-]+", each) for each in spellings)
    assert all(text.endswith(".") and ". " not in text for text in GLOSSARY.values())
