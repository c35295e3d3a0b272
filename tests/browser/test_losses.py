"""The examples of other losses, penalties and early stopping, in a browser."""

import pytest


def with_more(lab):
    lab.page.locator("details.more > summary").click()
    return lab


def test_an_example_replaces_the_settings_and_its_outlier_can_be_dragged(visit):
    lab = with_more(visit("/#degree=3&optimizer=adam")).click("Outliers")
    assert not {"degree", "optimizer"} & set(lab.link())
    equation, before = lab.text("[data-panel=equation]"), lab.ink("fit")
    lab.drag(lab.pixel("fit", 8.8, 0.8), lab.pixel("fit", 8.8, 5))
    moved = lab.link()["outliers"].split(";")[-1].split(",")
    assert list(map(float, moved)) == pytest.approx([8.8, 5], abs=0.1)
    assert lab.ink("fit") != before
    assert lab.text("[data-panel=equation]") == equation


def test_switching_from_the_lasso_to_ridge_keeps_the_start(visit):
    lab = with_more(visit("/")).click("Lasso")
    assert "diamond" in lab.text("[data-card=contour]")
    assert "circle" in lab.click("Try ridge").text("[data-card=contour]")
    assert lab.link()["start"] == "23,0,0"


def test_a_button_stops_the_player_at_the_lowest_test_error(visit):
    lab = with_more(visit("/")).click("Early stopping").click("Stop there")
    assert f"at step {lab.time:.0f}." in lab.text("[data-panel=stopping]")
