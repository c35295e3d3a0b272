"""An upload's address names its columns, and its corrections reach every page."""

import pytest

from components.pages.catalogue import PAGES
from tests.components.replies import ask, said, uploaded

WITH_DATA = [path for path in PAGES if path != "/cost"]


@pytest.mark.parametrize("page", WITH_DATA)
@pytest.mark.parametrize(
    ("name", "x", "y"), [("one_series.csv", "row number", "Sold"), ("row_ids.csv", "age", "pay")]
)
def test_the_columns_are_written_into_the_address_without_a_complaint(page, name, x, y):
    address = f"{page}#{uploaded(name)}"
    first, second = ask(address), ask(f"{address}&x={x}&y={y}")
    assert first["corrected"] == {"x": x, "y": y} and not first["complaints"]
    assert not first.get("blocked") and not second["corrected"]
    assert said(first) == said(second)


def test_columns_that_a_link_names_stay():
    reply = ask(f"/#{uploaded('flag_last.csv')}&y=train")
    assert reply["corrected"] == {"x": "dose"} and reply["controls"]["y"]["value"] == "train"


def test_built_in_data_leaves_the_address_alone():
    assert not ask("/#data=tips")["corrected"]


def test_a_link_can_keep_every_row():
    address = f"/data#{uploaded('prose_footer.txt')}"
    assert "of 20 rows" in said(ask(address)) and "of 23 rows" in said(ask(f"{address}&keep=1"))


def test_a_column_that_becomes_a_category_gives_way_without_a_complaint():
    types = '{"depth":"category"}'
    reply = ask(f"/data#{uploaded('numeric.arff')}&x=depth&y=mass&types={types}")
    assert reply["corrected"] == {"x": "width"} and not reply["complaints"]
