from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

from tests.browser.lab import SETTLED

# What is cut off by the frame's edge, or makes it scroll.
OUTSIDE = """() => [...document.querySelectorAll("html, .plot, .transport > *, .sliders input")]
    .filter((each) => {
        const {right, bottom} = each.getBoundingClientRect();
        return right > innerWidth + 1 || bottom > innerHeight + 1;
    })
    .map((each) => each.outerHTML.slice(0, 60))"""


def test_copied_code_shows_one_plot_with_its_player_and_sliders_in_another_page(visit, tmp_path):
    lab = visit("/#rate=0.1", permissions=["clipboard-read"]).click("Share")
    page = lab.page
    page.get_by_text("Embed one plot").click()
    assert "Only this computer can reach" in lab.text(".embed")
    lab.choose("Plot", "Contour").click("Batch size", "checkbox").click("Copy embed")
    code = page.evaluate("navigator.clipboard.readText()")
    tag = ElementTree.fromstring(code).attrib
    assert tag["title"] == "Contour, from Descent Lab" and tag["width"] == "100%"
    settings = dict(parse_qsl(urlsplit(tag["src"]).fragment))
    assert {"rate": "0.1", "focus": "contour", "sliders": "rate,batch"}.items() <= settings.items()

    course = tmp_path / "course.html"
    course.write_text(f"<style>body {{ margin: 0 }} iframe {{ height: 420px }}</style>{code}")
    page = page.context.new_page()
    page.goto(course.as_uri())
    frame = page.locator("iframe").element_handle().content_frame()
    for width in (640, 360):
        page.set_viewport_size({"width": width, "height": 700})
        frame.wait_for_function(SETTLED)
        assert frame.evaluate(OUTSIDE) == []
        assert frame.locator(".plot").bounding_box()["height"] > 190
        assert frame.get_by_role("slider").count() == 3
        assert frame.get_by_role("link").count() == frame.get_by_role("combobox").count() == 0

    entries = page.evaluate("history.length")
    frame.get_by_role("slider", name="Learning rate").press("ArrowRight")
    frame.wait_for_function("() => Number(lab.state.answered.rate) > 0.1")
    for key in ("Escape", "o", "1"):
        page.keyboard.press(key)
    frame.get_by_role("button", name="Play").click()
    frame.wait_for_function("() => lab.player.playing")
    assert frame.locator("main").get_attribute("data-cards") == "contour"
    assert page.evaluate("history.length") == entries
