"""The projector, and the links that a class is given."""

import pytest

PRESENTING = "document.documentElement.classList.contains('presenting')"


def shared(lab):
    return lab.page.get_by_label("Link", exact=True).input_value().removeprefix(lab.url)


def test_presenter_mode_lasts_across_links_and_is_not_shared(visit):
    lab = visit("/cost").press("p")
    assert lab.visit("/overfitting#v=1&degree=2").page.evaluate(PRESENTING)
    assert not visit(shared(lab.click("Share"))).page.evaluate(PRESENTING)
    assert not lab.press("Escape").press("p").visit("/cost").page.evaluate(PRESENTING)


def test_a_stored_link_opens_in_presenter_mode_and_does_not_pass_it_on(visit):
    lab = visit("/cost#v=1&present=1&d=20")
    assert lab.page.evaluate(PRESENTING) and lab.link() == {"v": "1", "d": "20"}
    assert shared(lab.click("Share")) == "/cost#v=1&d=20"


def test_plots_only_keeps_the_key_and_the_player(visit):
    lab = visit("/#at=3&focus=contour").press("o")
    assert lab.link()["only"] == "1"
    names = lab.page.evaluate("lab.player.tracks.map((track) => track.name)")
    assert len(names) == 3 and lab.page.locator(".key li").all_inner_texts() == names
    assert not lab.page.locator(".dock").is_visible() and not lab.page.locator("nav").is_visible()
    assert lab.page.locator(".card").bounding_box()["width"] > 1300
    assert lab.click("Step forward").time == 4
    assert "only" not in lab.click("Show controls").link()
    assert "only" in lab.click("Plots only").link() and "only" not in lab.press("Escape").link()
    lab.click("Share").page.get_by_label("Open with plots only").check()
    assert "only=1" in shared(lab)


@pytest.mark.parametrize(("key", "degree"), [("Enter", "7"), ("Escape", "2")])
def test_the_keys_work_again_after_a_typed_box(visit, key, degree):
    lab = visit("/overfitting#degree=2")
    lab.page.get_by_role("textbox", name="Polynomial degree").fill("7")
    link = lab.press(key).press("1").link()
    assert link["degree"] == degree and link["focus"] == "fit"


def test_share_lists_controls_as_the_page_does_and_remembers_its_locks(visit):
    lab = visit("/overfitting").click("Share")
    lab.page.get_by_text("Lock or hide controls").click()
    listed = lab.page.locator(".limits label").evaluate_all(
        "(labels) => labels.map((label) => label.firstChild.data)"
    )
    assert listed == lab.page.locator(".control > label").all_text_contents()
    link = shared(lab.click("Lock all"))
    assert link.split("lock=")[1].count(",") + 1 == len(listed)
    assert shared(lab.press("Escape").click("Share")) == link
    assert shared(lab.click("Free all")) == "/overfitting"


@pytest.mark.parametrize(
    ("address", "target"),
    [
        ("/overfitting#lock=degree", "[data-setting=degree] [type=range]"),
        ("/features#lock=terms", ".panel .chip"),
        ("/#lock=start", "[data-card=contour] .plot"),
    ],
)
def test_a_press_on_what_is_locked_says_why(visit, address, target):
    lab = visit(address, has_touch=True)
    lab.page.locator(target).first.tap(force=True)
    assert "locked by the link" in lab.settle().text(".notices")
