"""Keeping fits side by side, as a user would."""


def test_fits_are_kept_removed_and_exported_as_one_picture(visit):
    lab = visit("/overfitting#data=mpg&degree=1")
    lab.page.get_by_text("More", exact=True).click()
    one = lab.click("Keep this fit").ink("grid")
    lab.type("Polynomial degree", "5").click("Keep this fit")
    assert "Degree 1" in lab.text("[data-card=kept]") and lab.ink("grid") != one

    with lab.click("Export").page.expect_download() as download:
        lab.click("Side by side")
    across = [x for x, _ in lab.pixels(download.value.path().read_bytes(), (15, 98, 214), 25)]
    width = 1920
    assert min(across) < 0.2 * width and max(across) > 0.9 * width

    lab.press("Escape").click("Remove: Degree 5")
    assert lab.ink("grid") == one and lab.link()["grid"].startswith("degree:1 ")
