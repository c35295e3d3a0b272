"""Habits of the programs that people's tables come from."""

import pandas as pd
import pytest

from core.tables import Corrections, read_table


def read(text, encoding="utf-8", **corrections):
    return read_table(text.encode(encoding), "file", Corrections(**corrections))


@pytest.mark.parametrize("name", ["Δx", "σ²", "β₀", "Price €", "Größe", "a − b"])
def test_a_short_utf8_file_keeps_its_symbols(name):
    assert read(f"{name},y\n1,2.5\n2,5.0\n3,7.5\n").frame.columns[0] == name


def test_excels_own_encoding_may_be_full_of_currency_signs():
    assert read("x,y\n1,£2\n2,£3\n3,£5\n", "cp1252").frame["y"].tolist() == [2, 3, 5]


@pytest.mark.parametrize(
    "label, rows, word", [("Class average", 4, "Dropped"), ("", 4, "Dropped"), ("Ed", 5, "kept")]
)
def test_a_last_row_of_means_is_dropped_unless_it_has_an_ordinary_label(label, rows, word):
    table = read(f"name,score,hours\nAl,50,2\nBo,60,3\nCy,70,4\nDi,65,3\n{label},61.25,3\n")
    assert len(table.frame) == rows and word in table.notes[0] and "mean" in table.notes[0]


def test_seasons_are_not_months():
    assert read("season,points\n2009-10,50\n2010-11,55\n2011-12,60\n").types["season"] == "category"
    assert read("month,points\n2009-10,50\n2009-11,55\n2009-12,60\n").types["month"] == "date"


def test_short_dates_that_could_begin_with_the_year_are_named_and_can_be_corrected():
    text = "d,y\n24-03-01,1\n24-03-02,2\n24-03-15,3\n"
    assert "date, year first" in " ".join(read(text).notes)
    assert read(text, types={"d": "date-ymd"}).frame["d"][2] == pd.Timestamp("2024-03-15")


def test_a_one_digit_time_zone_is_read():
    table = read("t,y\n2024/03/05 2:15:33 PM GMT+1,1\n2024/03/06 9:00:00 AM GMT+1,2\n")
    assert table.frame["t"][0] == pd.Timestamp("2024-03-05 13:15:33")


def test_a_unit_on_only_some_cells_is_pointed_out():
    assert "only some cells have the unit “%”" in " ".join(read("x,y\n1,5%\n2,0.07\n3,9%\n").notes)


@pytest.mark.parametrize(
    "text",
    [
        "     x    y\n0  1.5  2.0\n1  2.5  4.1\n2  3.5  6.0\n",
        '"x" "y"\n"3" 1.5 2\n"7" 2.5 4.1\n"8" 3.5 6\n',
        "time x y\n2024-01-01 10:00:00 1.5 2\n2024-01-01 10:01:00 "
        "2.5 4.1\n2024-01-01 10:02:00 3.5 6\n",
        "#YY x y\n#yr m/s m\n2020 1.5 2\n2021 2.5 4.1\n2022 3.5 6\n",
    ],
)
def test_names_land_on_their_own_columns_in_spaced_text(text):
    assert read(text).frame[["x", "y"]].to_dict("list") == {"x": [1.5, 2.5, 3.5], "y": [2, 4.1, 6]}


def test_a_first_row_that_is_absent_is_still_a_row():
    frame = read("name,x,y\nAl,absent,absent\nBo,2,4\nCy,3,5\nDi,4,9\nEd,5,9\n").frame
    assert frame["name"].tolist()[0] == "Al" and frame["x"].isna().tolist() == [True] + [False] * 4


def test_dates_can_be_column_names():
    assert read("Country,1/22/20,1/23/20\nA,0,1\nB,2,3\nC,4,9\n").frame.columns[1] == "1/22/20"
