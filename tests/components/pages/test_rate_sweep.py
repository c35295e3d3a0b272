"""A long sweep over the rates follows the other plots."""

from numpy.testing import assert_allclose

from components.pages.descent import rate_sweep
from components.server.callback import respond
from tests.components.replies import ask, column, marks, settings_of

LINK = "/#chart=rates&loss=huber&seed="


def test_a_long_sweep_comes_after_the_runs_and_only_once(monkeypatch):
    monkeypatch.setattr(rate_sweep, "LONG_WORK", 0)
    first = respond(settings_of(f"{LINK}7001"))
    assert first["progress"] and first["tracks"] and not marks(first, "curves", kind="line")
    assert first["cards"]["curves"]["caption"] == "Trying 61 rates…"
    whole = ask(f"{LINK}7001")
    assert not whole["cards"]["curves"]["caption"]
    moved = respond(settings_of(f"{LINK}7001&rate=0.01"))
    assert not moved.get("progress")
    for lines in zip(*(marks(each, "curves", kind="line") for each in (whole, moved)), strict=True):
        assert_allclose(*(column(line["at"][1]) for line in lines))


def test_a_short_sweep_comes_at_once():
    reply = respond(settings_of(f"{LINK}7002"))
    assert not reply.get("progress") and len(marks(reply, "curves", kind="line")) == 3
