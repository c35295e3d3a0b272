"""A grid is made in pieces, from only the runs that it shows, and exports its own table."""

from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.grid import side_by_side
from components.pages.descent import kept
from components.server.callback import respond
from tests.components.export.exports import table
from tests.components.replies import ask, find, said, settings_of
from tests.facts import columns

DEGREES = "/overfitting#data=mpg&split=none&metric=rmse&grid=degree:1;degree:2;degree:3"


@pytest.fixture
def slow(monkeypatch):
    """A clock by which each fit that is not yet remembered takes a second."""
    made = {}

    def remember(key, compute):
        return made[key] if key in made else made.setdefault(key, compute())

    monkeypatch.setattr(side_by_side, "remember", remember)
    monkeypatch.setattr(side_by_side, "time", SimpleNamespace(thread_time=lambda: len(made)))


@pytest.mark.usefixtures("slow")
def test_slow_fits_come_one_by_one_and_none_is_lost_meanwhile():
    replies = [respond(settings_of(DEGREES)) for _ in range(3)]
    assert [reply["cards"]["grid"]["tiles"] for reply in replies] == [1, 2, 3]
    assert [bool(reply.get("progress")) for reply in replies] == [True, True, False]
    assert not any(reply["corrected"] for reply in replies)


@pytest.mark.usefixtures("slow")
def test_removing_a_fit_keeps_those_that_are_still_to_come():
    [remove] = find(respond(settings_of(DEGREES))["cards"]["kept"]["content"], "button")
    assert remove[1]["set"] == {"grid": "degree:2;degree:3"}


def test_the_pieces_end_even_if_they_get_no_further(monkeypatch):
    monkeypatch.setattr(side_by_side, "time", SimpleNamespace(thread_time=count().__next__))
    monkeypatch.setattr(side_by_side, "MOST_PIECES", 2)
    assert "only 1 of 3 appear" in said(ask(DEGREES))


@pytest.mark.usefixtures("slow")
def test_the_table_export_is_the_whole_grids_while_it_is_shown():
    found = table(DEGREES)
    x, y = columns("mpg")
    assert found.fit.tolist() == ["Degree 1", "Degree 2", "Degree 3"]
    assert set(found.measure) == {"RMSE"} and found.test_error.isna().all()
    for degree, (_, row) in enumerate(found.iterrows(), 1):
        fit = np.polyfit(x, y, degree)
        assert_allclose(row.filter(like="coefficient").dropna().astype(float), fit[::-1], 1e-8)
        assert_allclose(row.train_error, np.sqrt(np.mean((np.polyval(fit, x) - y) ** 2)))
    assert "degree" in table(f"{DEGREES}&side=0")


def test_a_tile_of_many_rows_makes_one_run_to_its_moment_and_agrees_with_the_page(monkeypatch):
    address, made, runs_of = "/#data=houses&loss=mae&steps=61", [], kept.runs_of

    def spy(problem, planned, start, length, epochs):
        made.append((len(planned), length))
        return runs_of(problem, planned, start, length, epochs)

    monkeypatch.setattr(kept, "runs_of", spy)
    found, steps = table(f"{address}&grid=at:0;at:7;at:61"), table(address)
    assert made == [(1, 1), (1, 7), (1, 61)]
    wanted = steps[steps.run.str.startswith("Mini")].iloc[[0, 7, 61]]
    assert_allclose(found[["train_error", "test_error"]], wanted[["loss", "test_loss"]], 1e-12)
