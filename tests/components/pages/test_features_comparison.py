"""The Features page answers whether a feature helps, and says how it measured that."""

import re

import pytest

from core.features import cross_validation
from tests.components.export.exports import table
from tests.components.replies import ask, said

BILL, DAY = '["x","total_bill"]', '["onehot","day","Thur"]'


def pair(terms, pinned, more="intercept=1", target="tip"):
    return f'/features#{more}&terms=[{terms}]&pinned=["{target}",[{pinned}],true,false]'


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        (pair(f'{BILL},["x","size"]', BILL), "No clear sign that adding size helps."),
        (pair(f"{BILL},{DAY}", BILL), "Adding one-hot day hurts."),
        (pair(BILL, ""), "Adding total_bill helps."),
        (pair("", BILL), "Adding total_bill helps. Without that,"),
        (pair(DAY, BILL), "The pinned model predicts better."),
        (pair('["onehot","day"]', DAY, "intercept=0"), "the same cross-validated error"),
        (pair(BILL, f"{BILL},{DAY}", "intercept=0"), "Only the pinned model has an intercept"),
        (pair(BILL, DAY, target="size"), "different targets"),
        (pair('["x","x"]', "", "data=line&size=12", "y"), "Too few rows to tell."),
        (
            pair('["x","grade"]', '["log","bedrooms"]', "data=houses-all&split=none", "price"),
            "It uses the 21,600 rows that both models can use.",
        ),
        ('/features#data=mpg&terms=[["onehot","horsepower"]]', "predicts the average category"),
        ('/features#data=line&size=5&terms=[["powers","x",6]]', "no single prediction for 4 rows"),
    ],
)
def test_the_page_says(address, expected):
    assert expected in said(ask(address))


def test_each_claim_follows_from_the_numbers_beside_it():
    seen = set()
    for seed in range(6):
        for terms in (f"{BILL},{DAY}", "", f'{BILL},["onehot","size"]', f'{BILL},["x","size"]'):
            address = pair(terms, BILL, f"intercept=1&seed={seed}")
            text, row = said(ask(address)), table(address).iloc[0]
            gap, way, margin = re.search(
                r"RMSE is (\S+) (\w+).*? gap (?:of|above) (\S+)\.", text
            ).groups()
            wanted = row.cv_rmse - row.pinned_cv_rmse
            assert way == ("lower" if wanted < 0 else "higher")
            assert float(margin) == pytest.approx(row.luck_margin, rel=0.05)
            if "×" not in gap:
                assert float(gap) == pytest.approx(abs(wanted), rel=0.05)
            assert ("No clear" in text) == (abs(wanted) <= row.luck_margin)
            seen.add("No clear" in text)
    assert seen == {True, False}


def test_an_error_from_a_sample_of_rows_says_so(monkeypatch):
    assert "estimated" not in said(ask("/features#data=houses-all"))
    monkeypatch.setattr(cross_validation, "MOST_ROWS", 100)
    assert "estimated from a random 100 of 244 rows" in said(ask("/features#seed=987"))
