"""Text files: where the table is, what its cells mean, and what is refused."""

import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.tables import Corrections, NeedsCorrection, NoNumbers, limits, read_table
from core.tables.corrections import NO_HEADER

nan = np.nan
XY = {"x": [1, 2, 3], "y": [2.5, 4.25, 6]}
BODY = "1,2.5\n2,4.25\n3,6\n"


def read(text, **corrections):
    return read_table(text.encode(), "file.csv", Corrections(**corrections))


def column(cells, **corrections):
    """The cells as they are read beside a column of row numbers, and the notes."""
    lines = [f'{n},"{cell}"' for n, cell in enumerate(cells)]
    table = read("\n".join(["n,v", *lines]), encoding="utf_8", **corrections)
    return table.frame["v"], " ".join(table.notes)


def said(table):
    return " ".join(table.notes)


def test_a_clean_file_needs_no_notes():
    table = read("x,y\n" + BODY)
    assert table.frame.to_dict("list") == XY
    assert table.notes == ()
    assert (table.separator, table.decimal, table.header_row) == (",", ".", 1)


@pytest.mark.parametrize(
    "text",
    [
        "x;y\n1;2,5\n2;4,25\n3;6\n",
        "x\ty\r\n1\t2,5\r\n2\t4,25\r\n3\t6\r\n",
        "x|y\r1|2.5\r2|4.25\r3|6",
        "  x     y\n  1   2.5\n  2  4.25 \n  3\t6\n",
        "x y\n1 2,5\n2 4,25\n3 6,0\n",
        '"x", "y"\n"1", "2,5"\n"2", "4,25"\n"3", "6"\n',
        "\ufeff x , y ,\n1,2.5,\n,,\n2,4.25,\n\n3,6,\n,,\n",
        "x,y\n1,2.5,\n2,4.25,\n3,6,\n",
        '"x,y"\n"1,2.5"\n"2,4.25"\n"3,6"\n',
        "x\t\ty\n1\t\t2.5\n2.00000000\t4.25\n3\t\t6\n",
        "x,y\n" + BODY + "Mean,4.25\nSD,1.75\n",
        "sep=;\nx;y\n1;2.5\n2;4.25\n3;6\n",
        "Results, week 3\n\nx,y\n" + BODY,
        "Results, spring\nx,y\n" + BODY,
        "Station,12\nHeight,40\n\nx,y\n" + BODY,
        "# made by hand, twice\nx,y\n1,2.5\n# a pause, then more, later\n2,4.25\n3,6\n",
        "# My own measurements\n# x y\n1 2.5\n2 4.25\n3 6\n",
        "A report on two things\nx y\n1 2.5\n2 4.25\n3 6\n",
        "x,y\n(s),(m)\n" + BODY,
        "x,y\nkg,cm\n" + BODY,
        "x,y\n" + BODY + "Total,12.75\n\nSource: a survey\n",
        "x,y\n1,2.5\n2,4.25\nx,y\n3,6\n",
        ",x,y\n0,1,2.5\n1,2,4.25\n2,3,6\n",
        '"x" "y"\n"1" 1 2.5\n"2" 2 4.25\n"3" 3 6\n',
        "```csv\nx,y\n" + BODY + "```\n",
        "| x | y |\n|---|---|\n| 1 | 2.5 |\n| 2 | 4.25 |\n| 3 | 6 |\n",
    ],
)
def test_the_same_table_is_found_however_it_was_saved(text):
    assert read(text).frame.to_dict("list") == XY


@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "cp1252"])
def test_western_encodings_need_no_correction(encoding):
    text = "Température (°C),Région\n12.5,Île-de-France\n14.5,Côte d'Azur\n"
    frame = read_table(text.encode(encoding), "f").frame
    assert list(frame) == ["Température (°C)", "Région", "row number"]


def test_another_encoding_can_be_chosen():
    data = "город,население\nМосква,13\nКазань,1\n".encode("cp1251")
    assert "город" in read_table(data, "f", Corrections(encoding="cp1251")).frame


def test_utf_16_without_a_mark_asks_for_its_encoding():
    data = ("x,y\n" + BODY).encode("utf_16_le")
    with pytest.raises(NeedsCorrection, match="UTF-16"):
        read_table(data, "f")
    assert read_table(data, "f", Corrections(encoding="utf_16_le")).frame.to_dict("list") == XY


def test_labels_that_look_alike_are_one_category():
    assert column(["café noir", "cafe\u0301\xa0noir"])[0].nunique() == 1


def test_a_file_without_a_header_keeps_its_first_row():
    table = read(BODY)
    assert table.frame.to_dict("list") == {"column 1": XY["x"], "column 2": XY["y"]}
    assert table.header_row == NO_HEADER
    assert len(read("1,2.5,red\n2,3.5,blue\n3,4.5,red\n").frame) == 3


def test_years_can_be_the_names_of_columns():
    table = read("Country,2019,2020\nPeru,1.5,2\nChad,3,4\nMali,5,6\n")
    assert list(table.frame) == ["Country", "2019", "2020"]


def test_the_header_row_can_be_set_or_removed():
    assert list(read("7,8\n" + BODY, header_row=1).frame) == ["7", "8"]
    assert len(read("x,y\n" + BODY, header_row=NO_HEADER).frame) == 4
    assert read("a,b\n0,0\nx,y\n" + BODY, header_row=3).frame.to_dict("list") == XY


def test_a_row_of_words_inside_the_data_does_not_become_the_header():
    table = read("x,y\n1,2\nfailed,failed\n" + BODY * 4)
    assert list(table.frame) == ["x", "y"]
    assert table.frame["x"].count() == 13


def test_names_become_unique_and_markup_stays_text():
    table = read("a,a,a (2),,<b>x</b>,%{y},$a$,=1+1\n1,2,3,4,5,6,7,8\n2,3,4,5,6,7,8,9\n")
    assert list(table.frame) == [
        "a",
        "a (3)",
        "a (2)",
        "column 4",
        "<b>x</b>",
        "%{y}",
        "$a$",
        "=1+1",
    ]


def test_one_column_is_not_split_inside_its_numbers():
    assert read("height\n1,5\n2,25\n3,5\n").frame["height"].tolist() == [1.5, 2.25, 3.5]
    assert read("body height\n1.5\n2.25\n").frame["body height"].tolist() == [1.5, 2.25]


def test_a_long_row_is_dropped_and_a_short_one_padded_with_notes():
    table = read("x,y\n" + BODY + "4,1,200\n5\n6,7\n")
    np.testing.assert_equal(table.frame["y"].to_numpy(), [2.5, 4.25, 6, nan, 7])
    assert "4, 1, 200" in said(table)
    assert "fewer than 2 cells" in said(table)


def test_a_recurring_total_or_a_hash_label_is_data():
    assert len(read("sex,n\nMale,1\nTotal,3\nMale,2\nTotal,5\n").frame) == 4
    assert len(read("colour,n\n#ff0000,1\n#00ff00,3\n#0000ff,2\n").frame) == 3


def test_an_unlabelled_sum_is_pointed_out():
    assert "sum of the others" in said(read("x,y\n1,2\n3,5\n4,1\n7,7\n15,15\n"))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234.5", "-.5", "+3", "1e3", "−2", "1.5E-3"], [1234.5, -0.5, 3, 1000, -2, 0.0015]),
        (["1.234,5", "2.000", "7"], [1234.5, 2000, 7]),
        (["1 234,5", "1\u202f000", "1\xa0000\xa0000"], [1234.5, 1000, 1e6]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["$1,200.00", " $(4.50)", "$-", "-$3", "($2)", "5-"], [1200, -4.5, 0, -3, -2, -5]),
        (["12,50 €", "3 €"], [12.5, 3]),
        (["12%", "7.5 %"], [12, 7.5]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["1", "?", "NA", "", "***", "-", "#DIV/0!", "inf", "1e999", "2"], [1, *[nan] * 8, 2]),
        (["01", "02", "12"], [1, 2, 12]),
    ],
)
def test_numbers_are_read_as_people_write_them(cells, values):
    np.testing.assert_equal(column(cells)[0].to_numpy(), values)


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1.234", 1.234, 1234), ("1,234", 1234, 1.234)]
)
def test_an_ambiguous_mark_is_named_and_can_be_settled(cell, point, comma):
    values, notes = column([cell, "5"])
    assert values[0] == point
    assert "ambiguous" in notes and "decimal mark" in notes
    values, notes = column([cell, "5"], decimal=",")
    assert values[0] == comma
    assert "ambiguous" not in notes


def test_another_column_settles_the_decimal_mark():
    table = read("a\tb\n1.234\t2,5\n5.678\t3,5\n")
    assert table.frame["a"].tolist() == [1234, 5678]
    assert table.decimal == ","


def test_a_few_stray_words_become_missing_and_many_make_a_category():
    values, notes = column([*"12345678", "about 9"])
    assert values.isna().sum() == 1 and "about 9" in notes
    values, notes = column(["1", "2", "many", "few", "3"])
    assert values.dtype == "category" and "Set the type to number" in notes
    assert column(["1", "2", "many", "few", "3"], types={"v": "number"})[0].count() == 3


@pytest.mark.parametrize(
    "cells", [["02134", "90210"], ["12345678901234567", "12345678901234568"], ["$5", "€7"]]
)
def test_codes_and_mixed_units_stay_as_written(cells):
    values, notes = column(cells)
    assert values.tolist() == cells
    assert "Set the type to number" in notes


def test_none_is_a_category_and_so_is_na_among_two_letter_codes():
    assert column(["None", " Low ", "Low", "NA"])[0].cat.categories.tolist() == ["Low", "None"]
    assert column(["EU", "NA", "AS"])[0].count() == 3


def test_a_missing_code_is_suggested_and_then_obeyed():
    cells = ["5", "-200", "-200.0", "7"]
    assert "missing code" in column(cells)[1]
    np.testing.assert_equal(column(cells, missing=[-200])[0].to_numpy(), [5, nan, nan, 7])
    assert column(["a", "unknown", "b"], missing=["unknown"])[0].count() == 2


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        ("2024-03-25", "2024-03-25"),
        ("25/03/2024", "2024-03-25"),
        ("3/25/24 9:30 PM", "2024-03-25 21:30"),
        ("25.03.2024 12:00:01", "2024-03-25 12:00:01"),
        ("2024-03-25T10:00:00.25+02:00", "2024-03-25 08:00:00.25"),
        ("25-Mar-24", "2024-03-25"),
        ("Monday, March 25th, 2024", "2024-03-25"),
        ("Mar 2024", "2024-03-01"),
        ("2024-03", "2024-03-01"),
        ("2024 Q2", "2024-04-01"),
    ],
)
def test_dates_are_read_as_people_write_them(cell, date):
    assert column([cell, cell])[0][0] == pd.Timestamp(date)


@pytest.mark.parametrize("cell", ["20240325", "45376"])
def test_numbers_become_dates_on_request(cell):
    assert column([cell, cell], types={"v": "date"})[0][0] == pd.Timestamp("2024-03-25")


def test_ambiguous_dates_are_named_and_can_be_settled():
    cells = ["03/02/2024", "04/02/2024"]
    values, notes = column(cells)
    assert values[0].month == 3
    assert "ambiguous" in notes and "day first" in notes
    values, notes = column(cells, types={"v": "date-dmy"})
    assert values[0].month == 2 and not notes


@pytest.mark.parametrize(
    "cells", [["13/01/2024", "01/13/2024"], ["1.2.10", "1.3.11"], ["2023-02-30", "2023-13-01"]]
)
def test_what_cannot_be_dates_stays_a_category(cells):
    assert column(cells)[0].tolist() == cells


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01" + bytes(range(256)), "binary"),
        (b"%PDF-1.7\n1 0 obj\n", "PDF"),
        (b"name,colour\nAda,red\nBo,blue\n", "only text"),
        (b"1," * 501 + b"\n", "501 columns"),
        (b"1\n" * (limits.MAX_ROWS + 1), "500,000"),
        (b"1" * (limits.MAX_BYTES + 1), "25 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_no_correction_can_mend_is_refused_outright(data, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_table(data, "f")
    assert not isinstance(refusal.value, NeedsCorrection)


def test_an_open_quote_is_refused_by_its_line():
    with pytest.raises(NeedsCorrection, match="Line 3"):
        read('x,y\n1,2\n2,"3\n4,5\n')


def test_a_reading_without_numbers_comes_with_a_preview():
    with pytest.raises(NoNumbers, match="decimal mark") as refusal:
        read("x;y\n1,5;2,5\n3,5;4,5\n", decimal=".")
    assert refusal.value.table.types == {"x": "category", "y": "category"}


@pytest.mark.parametrize(
    "fields",
    [
        {"separator": ".*"},
        {"separator": [","]},
        {"decimal": ";"},
        {"header_row": -1},
        {"header_row": True},
        {"header_row": "2"},
        {"encoding": "rot13"},
        {"sheet": 3},
        {"types": [("x", "object")]},
        {"types": ["x"]},
        {"missing": "-200"},
        {"missing": [None]},
        {"missing": ["9"] * 21},
    ],
)
def test_corrections_from_a_link_are_checked(fields):
    with pytest.raises(InputError):
        Corrections(**fields)


def test_equal_corrections_hash_alike():
    one = Corrections(types={"b": "date", "a": "number"}, missing=[-200, "x"])
    other = Corrections(types=(("a", "number"), ("b", "date")), missing=("x", "-200"))
    assert len({one, other}) == 1


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=20),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")]),
)
def test_floats_survive_a_round_trip_exactly(values, style):
    frame = pd.DataFrame({"x": 0.5, "y": values})
    text = frame.to_csv(index=False, sep=style[0], decimal=style[1])
    assert read(text, decimal=style[1]).frame["y"].tolist() == values


@given(st.lists(st.datetimes(pd.Timestamp("1700"), pd.Timestamp("2200")), min_size=1, max_size=20))
def test_dates_agree_with_pandas(moments):
    cells = [moment.isoformat() for moment in moments]
    assert column(cells)[0].tolist() == pd.to_datetime(cells, format="ISO8601").tolist()


CELLS = ["", "1", "2.5", "3,5", "x", '"', "NA", "#", "1/2/2020", "Total", "$-", " ", "é", "1e999"]


@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=8),
    st.sampled_from(",;\t "),
    st.sampled_from([None, 0, 1, 3]),
)
def test_any_text_gives_a_sound_table_or_a_refusal(rows, separator, header_row):
    try:
        frame = read("\n".join(map(separator.join, rows)), header_row=header_row).frame
    except InputError:
        return
    assert frame.columns.is_unique and all(frame.columns) and len(frame)
    assert set(map(str, frame.dtypes)) <= {"float64", "datetime64[us]", "category"}
    assert not np.isinf(frame.select_dtypes("number")).any(axis=None)


class TestLongFiles:
    """Past the first rows, pandas reads in pieces; what comes late must count all the same."""

    ROWS = 1500

    @pytest.fixture(autouse=True)
    def small_pieces(self, monkeypatch):
        monkeypatch.setattr("core.tables.bulk.PIECE_CHARACTERS", 4000)

    def long(self, last, separator=",", **corrections):
        lines = ["n,y,label", *(f"{n},{n}.5,a" for n in range(self.ROWS))]
        return read("\n".join([*lines, last]).replace(",", separator), **corrections)

    @pytest.mark.parametrize("separator", [",", ";", "\t", " "])
    @pytest.mark.parametrize(
        "last",
        ["7,oops,b", "7,1.5,b,c", "7,1.5", "7,$2.50,b", "Total,9,", "n,y,label", "7,inf,None",
         "7,123456789012.125,b", "7,1.5,b,,", '7,1.5,"b\nc"', "# the end"],
    )  # fmt: skip
    def test_a_long_file_is_read_as_a_short_one_is(self, last, separator, monkeypatch):
        long = self.long(last, separator)
        monkeypatch.setattr("core.tables.delimited.HEAD_ROWS", 10**4)
        short = self.long(last, separator)
        pd.testing.assert_frame_equal(long.frame, short.frame)
        assert set(long.notes) >= set(short.notes)

    def test_a_piece_may_end_inside_a_quoted_cell(self):
        text = "n,text\n" + "".join(f'{n},"a\nb,\nc"\n' for n in range(self.ROWS))
        assert read(text).frame["n"].tolist() == list(range(self.ROWS))

    def test_a_late_ambiguous_number_is_named(self):
        assert "ambiguous" in said(read("a\tb\n" + "1\t2\n" * self.ROWS + "1.234\t2\n"))

    def test_a_late_leading_zero_makes_codes(self):
        assert read("zip,y\n" + "90210,2\n" * self.ROWS + "02134,2\n").types["zip"] == "category"

    def test_a_clean_file_agrees_with_pandas(self):
        text = pd.DataFrame(np.random.default_rng(0).normal(size=(self.ROWS, 3))).to_csv()
        expected = pd.read_csv(io.StringIO(text), index_col=0)
        pd.testing.assert_frame_equal(read(text).frame, expected, check_index_type=False)
