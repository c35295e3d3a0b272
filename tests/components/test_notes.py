"""The sentences that say what happened to the data."""

from typing import get_args

import pytest

from components.inputs.notes import SENTENCES
from core.features.design import NoteKind
from tests.components.replies import ask, said


def test_every_kind_of_note_has_a_sentence():
    assert set(SENTENCES) == set(get_args(NoteKind))


@pytest.mark.parametrize(
    "settings, expected",
    [
        (
            'terms=[["onehot","day","{Mon}"]]',
            "No training row has day {Mon}, so Fri is dropped instead.",
        ),
        (
            'data=drawn&split=none&points=0,1;0,2;3,4&terms=[["log","x"]]',
            "Dropped 2 rows where x is zero or negative, which has no log. "
            "That leaves 1 training row; a fit needs 2.",
        ),
    ],
)
def test_a_note_names_the_cause(settings, expected):
    assert expected in said(ask(f"/features#{settings}"))
