from datetime import date
from decimal import Decimal
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pandas as pd
import pytest

from components.inputs import frames
from components.server.callback import respond
from components.server.notebook_link import checked_link
from core.data.frames import typed_frame
from core.errors import InputError
from core.tables import Corrections

rng = np.random.default_rng(0)
FRAME = pd.DataFrame(
    {
        "tiny": rng.normal(size=40) * 1e-17,
        "a & b=#": rng.normal(size=40),
        "when": pd.date_range("2024-01-02 03:04:05.678", periods=40, freq="37h"),
        "code": ["007", "NA", "1,5", "Total"] * 10,
        "size": pd.Categorical(["small", "large"] * 20, ["small", "medium", "large"]),
    }
)


def opened(frame, page="descent", **settings):
    return dict(parse_qsl(urlsplit(checked_link(page, settings, typed_frame(frame))).fragment))


def test_numbers_dates_and_categories_arrive_exactly():
    held = frames.parsed(opened(FRAME)["file"], Corrections()).usable().frame
    for name in FRAME:
        assert held[name].tolist() == FRAME[name].tolist()
    assert list(held["size"].cat.categories) == ["small", "large"]


@pytest.mark.parametrize("page", ["descent", "overfitting", "validation", "features", "data"])
def test_a_page_draws_a_frame(page):
    settings = opened(FRAME, page, y="a & b=#")
    reply = respond({"page": "/" + page.replace("descent", ""), "settings": settings})
    assert reply["cards"] and reply["controls"]["y"]["value"] == "a & b=#"


def test_a_frame_is_held_once_and_a_changed_one_anew():
    assert opened(FRAME) == opened(FRAME.copy()) != opened(FRAME.assign(tiny=FRAME["tiny"] * 2))


def test_a_type_can_be_corrected_on_the_data_page():
    key = opened(FRAME.assign(n=[1, 2] * 20))["file"]
    table = frames.parsed(key, Corrections(types={"n": "category"})).usable()
    assert table.types["n"] == "category" and len(table.frame) == 40
    assert table.frame["tiny"].tolist() == FRAME["tiny"].tolist()


@pytest.mark.parametrize(
    ("column", "expected", "note"),
    [
        (pd.array([1, None], "Int64"), [1, np.nan], ""),
        ([Decimal("0.5"), None], [0.5, np.nan], ""),
        ([1, pd.NA], [1, np.nan], ""),
        ([True, False], [1, 0], "True is 1"),
        ([1, np.inf], [1, np.nan], "infinite"),
        ([1, 2**60 + 1], [1, 2.0**60], "rounded"),
        (pd.to_timedelta([1, 2], "min"), [60, 120], "seconds"),
        ([date(2024, 1, 2), None], pd.to_datetime(["2024-01-02", None]), ""),
        (pd.to_datetime(["2024-01-02 01:00+01:00"] * 2), pd.to_datetime(["2024-01-02"] * 2), "UTC"),
        (pd.period_range("2024", periods=2, freq="Y"), pd.to_datetime(["2024", "2025"]), "starts"),
    ],
)
def test_other_kinds_of_column_are_converted_with_a_note_of_any_change(column, expected, note):
    frame, notes = typed_frame(pd.DataFrame({"a": [0.5, 1.5], "b": [2.5, 0.1], "c": column}))
    np.testing.assert_array_equal(frame["c"], expected)
    assert note in notes[0] if note else not notes


def test_an_index_of_dates_is_a_column_and_repeated_row_labels_do_no_harm():
    frame, _ = typed_frame(pd.DataFrame({0: [1.5, 2.5]}, pd.to_datetime(["2024", "2024"])))
    assert list(frame) == ["date", "0"] and frame["0"].tolist() == [1.5, 2.5]


@pytest.mark.parametrize(
    ("frame", "settings", "words"),
    [
        ([1, 2], {}, "not a list"),
        (FRAME[:0], {}, "empty"),
        (FRAME[["code"]], {}, "no column of numbers"),
        (FRAME[["tiny", "tiny"]], {}, "Two columns"),
        (FRAME, {"x": "code"}, "the choices are tiny"),
        (FRAME, {"degree": "99"}, "too large: the most is"),
    ],
)
def test_what_cannot_be_shown_is_refused_with_its_cause(frame, settings, words):
    with pytest.raises(InputError, match=words):
        opened(frame, **settings)
