import pytest

from tests.servers import CALLBACK


def test_clicking_the_error_curve_picks_a_degree(visit):
    lab = visit("/overfitting")
    assert "underfits" in lab.text(".says")
    lab.page.mouse.click(*lab.pixel("errors", 19, 5))
    assert "Degree 19 overfits" in lab.settle().text(".says")
    before = lab.ink("fit")
    assert lab.click("New sample").ink("fit") != before


def test_the_overfitting_views_show_one_at_a_time(visit):
    lab = visit("/overfitting")
    for view, heading in (
        ("Many samples", "Parts of the error"),
        ("More data", "Error at each training size"),
        ("Regularisation", "Error at each λ"),
    ):
        assert heading in lab.click(view, "radio").text(".cards")
    assert "The lasso keeps" in lab.click("Lasso", "radio").text(".says")


def test_folds_are_played_and_the_test_set_opens_only_on_commitment(visit):
    lab = visit("/validation").click("Rewind")
    before = [lab.ink(name) for name in ("fit", "diagram", "mean")]
    assert "fold 1 of 10" in lab.click("Step forward").text(".readout")
    assert not set(before) & {lab.ink(name) for name in ("fit", "diagram", "mean")}
    assert "Test RMSE" not in lab.choose("Method", "Hold-out").text()
    assert "Test RMSE 319,797" in lab.click("Commit to degree 9").text(".says")
    assert "has been seen" in lab.type("Polynomial degree", "5").text(".says")


def test_validation_knows_that_another_page_has_shown_the_test_error(visit):
    lab = visit("/overfitting").choose("Data set", "Cars: mpg").choose("x column", "weight")
    lab.click("Validation", "link")
    assert lab.link() == {"v": "1", "data": "mpg", "x": "weight"}
    assert "Another page has already shown" in lab.text(".says")


def test_long_work_shows_progress_and_finishes(visit):
    lab = visit("/validation")
    lab.page.get_by_role("radio", name="How stable").click()
    lab.page.get_by_role("progressbar").wait_for()
    assert "shuffled and split 50 times" in lab.settle().text(".says")


def test_a_model_is_built_trapped_cured_pinned_and_descended_on(visit):
    lab = visit("/features").click("Pin").click("Intercept", "checkbox")
    assert (
        "dummy-variable trap" in lab.text(".says")
        and lab.page.locator("thead .dependent").count() == 5
    )
    assert "the same training error" in lab.click("Drop day_Fri").text(".says")
    assert "the model's 7 columns" in lab.click("log: total_bill", "checkbox").text(".cards")
    assert "tip from 7 standardised columns" in lab.click("Fit it by descent", "link").text(".side")
    assert "the model's 7 columns" in lab.click("Edit the model", "link").text(".cards")


def test_actions_during_a_slow_reply_undo_nothing(visit):
    lab, held = visit("/features"), []
    lab.page.route(f"**/{CALLBACK}", lambda route: held.append(route), times=1)
    for term in ("total_bill", "size"):
        lab.page.get_by_role("button", name=f"Remove {term}").click()
    held[0].continue_()
    assert "total_bill" not in lab.settle().link()["terms"]


def test_the_cost_page_measures_on_request(visit):
    lab = visit("/cost#n=200&t=20").click("Measure real times")
    assert lab.plot("times", "plot.marks.filter((mark) => mark.kind === 'dots').length") == 3
    assert "within 1% of the best loss" in lab.click("Choosing a batch size", "radio").text(".says")


@pytest.mark.parametrize("page", ["/", "/overfitting"])
def test_points_are_added_dragged_and_removed_in_the_link(visit, page):
    lab = visit(f"{page}#data=drawn&points=1,1;5,5;9,9")

    def points():
        return [
            [round(float(part)) for part in point.split(",")]
            for point in lab.link()["points"].split(";")
        ]

    lab.page.mouse.click(*lab.pixel("fit", 2, 8))
    assert lab.settle() and points() == [[1, 1], [5, 5], [9, 9], [2, 8]]
    lab.drag(lab.pixel("fit", 9, 9), lab.pixel("fit", 8, 2))
    lab.page.mouse.click(*lab.pixel("fit", 5, 5))
    assert lab.settle() and points() == [[1, 1], [8, 2], [2, 8]]


def test_the_committed_model_stays_when_the_method_changes(visit):
    lab = visit("/validation#view=final").click("Commit to degree 2").choose("Method", "Hold-out")
    assert "Committed: degree 2" in lab.text(".cards") and "has been seen" not in lab.text(".says")


def test_tips_has_the_same_split_after_a_visit_to_other_data(visit):
    lab = visit("/features")
    before = lab.text(".cards")
    assert "78 held out" in lab.choose("Data set", "Cars: mpg").text(".says")
    assert lab.choose("Data set", "Restaurant tips").text(".cards") == before


def test_each_view_of_the_cost_page_keeps_its_own_batch_size(visit):
    lab = visit("/cost#b=5000").click("Choosing a batch size", "radio")
    assert "Batches of 4 rows need" in lab.type("Batch size b", "4").text(".says")
    assert lab.click("Three ways to fit", "radio").link()["b"] == "5000"
