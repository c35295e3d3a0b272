"""Hiding the answers with the key, and revealing them on a phone."""

BOXES = (
    "[...document.querySelectorAll('.plot')].map((plot) => plot.getBoundingClientRect().toJSON())"
)


def test_the_key_hides_the_answers_and_a_phone_reveals_them(visit):
    lab = visit("/#data=mpg&degree=2&penalty=lasso&lambda=4&runs=batch&steps=9&at=0")
    boxes, ink, verdict = lab.page.evaluate(BOXES), lab.ink("contour"), lab.text(".runs strong")
    assert lab.press("a").link()["ask"] == "1"
    assert "Answers hidden" in lab.text(".top") and verdict not in lab.text()
    assert lab.page.evaluate(BOXES) == boxes and lab.ink("contour") != ink

    link = lab.click("Share").page.get_by_label("Link", exact=True).input_value()
    address = link.removeprefix(lab.url).replace("&at=0", "")
    phone = visit(address, viewport={"width": 390, "height": 844}, has_touch=True)
    assert phone.time == 0 and verdict not in phone.text()
    top = phone.page.locator(".top").bounding_box()
    phone.page.get_by_role("button", name="Reveal the answers").tap()
    assert verdict in phone.settle().text() and "ask" not in phone.link()
    assert phone.page.locator(".top").bounding_box() == top
