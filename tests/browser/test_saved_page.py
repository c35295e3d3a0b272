"""A saved page, opened from disk, beside the server that made it."""

import pytest
from playwright.sync_api import expect

from components.pages.catalogue import PAGES
from tests.browser.lab import Lab
from tests.browser.test_everyone import OVERFLOW
from tests.components.saved_pages import MARKUP, TABLE, brief, file_of, job_for

VIEWS = {
    "/": ("/#rate=0.1&degree=2&focus=fit", "rate", "degree"),
    "/overfitting": ("/overfitting#degree=3", "degree"),
    "/validation": ("/validation#folds=5", "folds"),
    "/features": ("/features#intercept=1", "intercept"),
    "/cost": ("/cost#n=1000", "n"),
    "/data": ("/data#data=tips&y=tip", "y"),
}
SHOWN = """() => {
    const { cards, panels, page } = lab.state;
    const plots = Object.entries(lab.plots[page] ?? {}).filter(([name]) => name in cards)
        .map(([name, plot]) => [name, [plot.figure, plot.marks]]);
    // A saved page leaves out directions that cannot be followed in it.
    const { intro, terms, file, ...findings } = panels;
    const text = JSON.stringify([cards, findings, lab.player.tracks, Object.fromEntries(plots)]);
    return JSON.parse(text.replace(/: (drag|click) [^"]*| ?Click to [^.]*[.]/g, ""));
}"""
SET = "(changes) => lab.modules['state/link.js'].set(changes)"
NEXT_FRAME = """async () => {
    const before = lab.state.answered;
    document.querySelector("#control-rate").dispatchEvent(
        new KeyboardEvent("keydown", { key: "ArrowLeft", bubbles: true }));
    await new Promise(requestAnimationFrame);
    return lab.state.answered !== before && lab.state.answered.rate;
}"""


@pytest.fixture
def open_file(browser, tmp_path):
    """Opens a file's text from disk. The test fails on any error, and on any other request."""
    faults = []
    with browser.new_context(
        viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
    ) as tab:

        def open_file(text, framed=False):
            (tmp_path / "page.html").write_text(text, "utf-8")
            frame = (
                '<iframe sandbox="allow-scripts" src="page.html" width=1200 height=700></iframe>'
            )
            (tmp_path / "course.html").write_text(frame)
            page, own = tab.new_page(), (tmp_path.as_uri(), "data:")
            page.on("pageerror", lambda error: faults.append(error.stack))
            page.on("console", lambda said: said.type == "error" and faults.append(said.text))
            page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
            page.goto((tmp_path / ("course.html" if framed else "page.html")).as_uri())
            return Lab(page.frames[-1] if framed else page, "").settle()

        yield open_file
    assert faults == []


@pytest.mark.parametrize("path", PAGES)
def test_the_server_and_the_file_show_the_same_at_each_stop(visit, open_file, path):
    link, *free = VIEWS[path]
    job = brief(job_for(link, *free))
    live, saved = visit(link), open_file(file_of(job))
    changes = [{name: values[-1] for name, values in job["free"].items()}]
    changes += [{name: values[0] for name, values in job["free"].items()}]
    changes += [{"at": "1"}] * (path in ("/", "/validation"))
    shown = []
    for change in [{}, *changes]:
        for lab in (live, saved):
            lab.page.evaluate(SET, change)
        shown.append(saved.settle().page.evaluate(SHOWN))
        assert shown[-1] == live.settle().page.evaluate(SHOWN)
    assert shown[1] != shown[2]
    controls = saved.page.locator("[data-setting]").evaluate_all(
        "(all) => all.map((each) => each.dataset.setting)"
    )
    assert set(controls) - {"speed"} == set(free)


def test_it_plays_scrubs_rotates_and_answers_in_the_next_frame(open_file):
    job = brief(job_for("/#rate=0.1&steps=5000", "rate"))
    lab = open_file(file_of(job))
    assert "drag" not in lab.text() and lab.page.evaluate(OVERFLOW) == [0, 0]
    assert lab.page.evaluate(NEXT_FRAME) == job["free"]["rate"][-2]
    assert "Step 1 → 2" in lab.click("Rewind").click("Step forward").text(".says")
    # This step was neither saved, nor kept when the run was thinned.
    missing = lab.page.evaluate(
        "lab.player.tracks[lab.player.clock.lead].columns.time"
        ".find((time, k, all) => all[k + 1] > time + 1) + 1"
    )
    lab.page.get_by_role("slider", name="Playhead").fill(str(missing))
    assert "→" not in lab.settle().text(".says") and "MSE" not in lab.text(".readout")
    lab.click("Play").page.wait_for_function(f"lab.player.time > {missing}")
    before = lab.click("Pause").rest().plot("surface", "plot.projection.signature")
    box = lab.page.locator("[data-card=surface] .plot").bounding_box()
    x, y = box["x"] + 200, box["y"] + 100
    assert lab.drag((x, y), (x + 80, y)).plot("surface", "plot.projection.signature") != before
    assert lab.page.url.endswith("page.html")


def test_export_saves_an_upload_whose_names_stay_text_inside_a_frame(visit, open_file):
    lab = visit("/overfitting")
    sent = lab.page.request.post(lab.url + "/upload", data=TABLE, headers={"X-File-Name": "t.csv"})
    lab.visit(f"/overfitting#data=upload&file={sent.json()['key']}").click("Export")
    lab.click("Interactive page")
    expect(lab.page.get_by_text("Your uploaded data goes with the file")).to_be_visible()
    expect(lab.page.locator(".save-page [role=status]")).to_contain_text("About 1.")
    with lab.page.expect_download() as download:
        lab.click("Save the page")
    saved = open_file(download.value.path().read_text("utf-8"), framed=True)
    before = saved.text(".cards")
    saved.page.get_by_role("slider", name="Polynomial degree").press("ArrowRight")
    assert saved.settle().text(".cards") != before
    assert any(MARKUP[:20] in label["text"] for label in saved.labels("fit"))
    assert saved.page.locator("img[src=x]").count() == 0
    assert "CC BY 4.0" in saved.click("About").page.locator("dialog").text_content()
