"""Real files open on their own rows and names, and on a pair of columns worth fitting."""

import numpy as np
import pandas as pd
import pytest

from core.default_columns import default_columns
from core.errors import InputError
from core.tables import Corrections, NeedsCorrection, read_table
from tests.facts import FAULTS

NUMBERED = ["column 1", "column 2", "column 3"]


def opening(table):
    return default_columns(table.frame, bool(table.header_row))


def read(text, **corrections):
    return read_table(text.encode(), "file", Corrections(**corrections))


def fault(name):
    return read_table((FAULTS / name).read_bytes(), name)


@pytest.mark.parametrize(
    ("name", "columns", "rows"),
    [
        ("nominal.arff", ["width", "depth", "mass", "glaze"], 9),
        ("numeric.arff", ["width", "depth", "mass"], 9),
        ("wrapped_comment.txt", [f"column {n}" for n in range(1, 7)], 9),
        ("prose_footer.txt", ["Year", "Low", "Mid", "High"], 20),
        ("first_cell_error.txt", NUMBERED, 4),
        ("first_cell_word.txt", NUMBERED, 4),
        ("one_series.csv", ["Period", "Sold", "row number"], 15),
    ],
)
def test_a_file_has_its_own_names_and_rows(name, columns, rows):
    frame = fault(name).frame
    assert (list(frame), len(frame)) == (columns, rows)


@pytest.mark.parametrize("cell", ["#DIV/0!", "#N/A", "about 1.5", "oops"])
def test_one_bad_first_cell_costs_only_itself(cell):
    table = read(f"{cell},2.5\n2.5,4.5\n3.5,5.5\n4.5,8.5\n")
    np.testing.assert_equal(table.frame.to_numpy()[0], [np.nan, 2.5])
    assert "Set the header row" in table.notes[0]


@pytest.mark.parametrize("header", ["Year,1,2,3", "depth,2019,2020,2021"])
def test_a_word_and_a_sequence_are_names(header):
    assert list(read(f"{header}\n5,7,1,4\n6,2,9,3\n8,3,3,1\n").frame) == header.split(",")


def test_pairs_above_a_wider_table_are_skipped():
    table = read("Report,Lab\nYear,2020\nname,a,b\nAl,7,1\nBo,4,3\nCy,2,8\n")
    assert list(table.frame) == ["name", "a", "b"]


def test_arff_may_have_quotes_dates_gaps_and_sparse_rows():
    frame = read(
        "% Made up\n@relation r\n@attribute\t'full name'\tstring\n"
        '@attribute seen date "yyyy-MM-dd"\n@attribute a real\n@attribute b real\n@data\n'
        "'Lé, Al',2024-03-25,1.5,?\n% a remark\n{0 Bo,1 2024-03-26,3 4}\n"
    ).frame
    assert frame["full name"].tolist() == ["Lé, Al", "Bo"]
    assert frame["seen"][1] == pd.Timestamp("2024-03-26")
    np.testing.assert_equal(frame[["a", "b"]].to_numpy(), [[1.5, np.nan], [0, 4]])


def test_damaged_arff_names_the_line_and_can_be_read_as_text():
    text = "@relation r\n@attribute a real\n@attribute b real\n@data\n1,2\n3,5\n4\n6,7\n"
    with pytest.raises(NeedsCorrection, match="line 7"):
        read(text)
    assert read(text, separator=",", header_row=4).frame.iloc[:, 0].tolist() == [1, 3, 4, 6]


@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("last", ["0123", '"0123"', "12345678901234567"])
@pytest.mark.parametrize("rows", [50, 3000])
def test_a_late_code_makes_a_category_at_any_length(rows, last, separator):
    lines = ["a,code,b", *(f"{n}.5,{n},{n}" for n in range(rows)), "1.5,NA,2", f"1.5,{last},2"]
    table = read("\n".join(lines).replace(",", separator))
    assert table.types == {"a": "number", "code": "category", "b": "number"}
    assert table.frame["code"].iloc[-1] == last.strip('"')


@pytest.mark.parametrize("last", ["Di,,", "Total,8,3", "#1 Ltd,,", "All firms total,16,13"])
def test_one_correction_keeps_a_last_row(last):
    text = f"firm,a,b\nAl,1,2\nBo,3,5\nCy,5,2\nEd,7,4\n{last}\n"
    assert len(read(text).frame) == 4 and "Keep every row" in " ".join(read(text).notes)
    assert read(text, keep_rows=True).frame["firm"].tolist()[4:] == [last.split(",")[0]]


def test_keeping_every_row_cuts_a_long_one_short_and_says_so():
    table = read("x,y\n1,2\n3,5\n4,6,late\n7,9\n", keep_rows=True)
    assert table.frame["y"].tolist() == [2, 5, 6, 9] and "Cut short 1 row" in table.notes[0]
    with pytest.raises(InputError):
        Corrections(keep_rows="no")


def test_a_failed_last_measurement_is_no_footnote():
    assert len(read("t,a,b\n1,2,3\n2,4,5\n3,7,6\n4,failed,failed\n").frame) == 4


@pytest.mark.parametrize(
    ("name", "pair"),
    [
        ("row_ids.csv", ("age", "pay")),
        ("flag_last.csv", ("dose", "response")),
        ("one_series.csv", ("row number", "Sold")),
        ("prose_footer.txt", ("Year", "High")),
        ("growth.csv", ("grade", "pay")),
        ("constant_y.csv", ("x", "y")),
        ("no_pattern.csv", ("x", "y")),
    ],
)
def test_a_file_opens_on_measurements(name, pair):
    assert opening(fault(name)) == pair


RANDOM = np.random.default_rng(0)
A, NOISE, OTHER = RANDOM.normal(size=(3, 200))
COLUMNS = {
    "a": A,
    "b": 2 * A + OTHER,
    "noise": NOISE,
    "student_id": RANDOM.permutation(9000)[:200],
    "ticket": np.arange(5001, 5201),
    "train": RANDOM.integers(0, 2, 200),
    "passed": (A > 0).astype(int),
    "year": np.repeat(np.arange(2000, 2020), 10),
}


@pytest.mark.parametrize(
    ("names", "pair"),
    [
        ("noise a b", ("a", "b")),
        ("a b noise", ("a", "b")),
        ("student_id ticket a b passed", ("a", "b")),
        ("a b ticket", ("a", "b")),
        ("a year", ("year", "a")),
        ("student_id a", ("row number", "a")),
        ("a train", ("row number", "a")),
        ("a passed", ("a", "passed")),
        ("train", ("row number", "train")),
        ("student_id", ("row number", "student_id")),
    ],
)
def test_the_pair_shows_a_relation_and_is_no_bookkeeping(names, pair):
    text = pd.DataFrame(COLUMNS)[names.split()].to_csv(index=False)
    assert opening(read(text)) == pair
