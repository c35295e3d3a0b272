"""Pictures are read back by Pillow and resvg, which share no code with the browser."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from PIL import Image, ImageSequence

from components.static.document import embedded, standalone
from components.static.plan import Plan, requests_of
from components.static.recording import Recorder, finished, heading, opening_reply, packed

SVG = "{http://www.w3.org/2000/svg}"
PHONE = {"viewport": {"width": 390, "height": 844}, "device_scale_factor": 2}
# A point of Plotly's 3D scene, and where the projection that the marks use puts it.
POINT_APART = """async () => {
    const url = document.querySelector("script[src$='main.js']").src;
    const {drawApart} = await import(url.replace("main.js", "plot/plotly-internals.js"));
    const axis = {range: [0, 1], visible: false};
    const scene = {xaxis: axis, yaxis: {...axis}, zaxis: {...axis}};
    const data = [{type: "scatter3d", x: [0.9], y: [0.1], z: [0.7], marker: {color: "#f00"}}];
    const layout = {scene, width: 600, height: 200, margin: {l: 0, r: 0, t: 0, b: 0}};
    const {figure, projection} = await drawApart({data, layout}, 3);
    return [figure, projection.pixel([0.9, 0.1, 0.7])];
}"""


def saved(lab, kind, title):
    dialog = lab.page.get_by_role("dialog")
    dialog.get_by_role("radio", name=kind).check()
    with lab.page.expect_download(timeout=90_000) as download:
        dialog.get_by_role("button", name=title, exact=True).click()
    return download.value.path().read_bytes()


def pixels(picture, size=None):
    image = (Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture).convert(
        "RGB"
    )
    return np.asarray(image.resize(size, Image.Resampling.BOX) if size else image, float)


def rendered(svg):
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, sans_serif_family="Liberation Sans"))


def share_unlike(first, second):
    """Pictures are shrunk first, since renderers smooth edges differently."""
    gaps = np.abs(pixels(first, (320, 180)) - pixels(second, (320, 180)))
    return (gaps.max(axis=2) > 40).mean()


def texts(svg):
    return {"".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")}


def test_a_picture_is_the_same_slide_from_any_screen_and_leaves_the_page_alone(visit):
    laptop, phone = visit("/#present=1").click("Export"), visit(**PHONE).click("Export")
    live = "[plot.canvas.toDataURL(), plot.projection.signature, plot.drawn]"
    for name, title in (("surface", "Loss surface"), ("contour", "Contour")):
        before = laptop.plot(name, live)
        picture = saved(laptop, "PNG", title)
        assert pixels(picture).shape == (1080, 1920, 3)
        assert share_unlike(picture, saved(phone, "PNG", title)) < 0.001
        assert laptop.settle().plot(name, live) == before

    figure, expected = laptop.page.evaluate(POINT_APART)
    red, green, _ = pixels(rendered(figure)).transpose(2, 0, 1)
    rows, columns = np.nonzero(red - green > 200)
    assert [columns.mean() / 3, rows.mean() / 3] == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(
    ("address", "title", "words", "images"),
    [
        ("/#at=3", "Contour", {"Stochastic", "step 3 of 120"}, 0),
        ("/#data=five", "Data", {"mean area = MSE"}, 0),
        ("/#data=moons&degree=3", "Decision boundary", {"class = 0"}, 1),
        ("/validation#at=3", "Which rows are held out", {"fold", "8"}, 0),
        ("/overfitting#grid=degree:1;degree:7", "Side by side, with its table", {"Test MSE"}, 0),
    ],
)
def test_an_svg_stands_alone_and_looks_like_the_png(visit, address, title, words, images):
    lab = visit(address, color_scheme="dark").click("Export")
    svg = saved(lab, "SVG", title).decode()
    assert words <= texts(svg) and svg.count("<image") == images
    assert "var(" not in svg and "NaN" not in svg and svg.count("<svg") == 1
    assert svg.count("url(") == svg.count("url(#") and svg.count("href=") == svg.count(
        'href="data:'
    )
    assert share_unlike(rendered(svg), saved(lab, "PNG", title)) < 0.01


def test_a_columns_name_stays_text_in_an_svg(visit):
    name = '<b>"a" & b</b>'
    rows = "".join(f"{k}\t{k * k % 7}\n" for k in range(30))
    lab = visit("/data")
    with lab.page.expect_response("**/api/view"):
        lab.page.locator("input[type=file]").set_input_files(
            {"name": "a.tsv", "mimeType": "text/plain", "buffer": f"{name}\ty\n{rows}".encode()}
        )
    lab.page.wait_for_function("() => lab.state.values.file")
    lab.settle().click("Overfitting", "link").click("Export")
    title = lab.page.evaluate("lab.state.cards.fit.title")
    assert name in texts(saved(lab, "SVG", title))


def test_an_animation_loops_through_the_run_and_rests_on_its_end(visit):
    lab = visit("/#steps=6&at=2").click("Export")
    gif = Image.open(io.BytesIO(saved(lab, "GIF", "Contour")))
    assert gif.size == (1280, 720) and gif.info["loop"] == 0 and lab.time == 2
    frames = [frame.copy() for frame in ImageSequence.Iterator(gif)]
    plots = {pixels(frame)[120:].tobytes() for frame in frames}  # below the step's number
    assert len(frames) == len(plots) == 7
    delays = [frame.info["duration"] for frame in frames]
    assert delays[-1] == 2000 > max(delays[:-1])

    end = saved(visit("/#steps=6").click("Export"), "PNG", "Contour")
    unlike = [share_unlike(frame, end) for frame in frames]
    assert unlike[-1] < 0.001 < min(unlike[:-1])


def test_hidden_answers_stay_out_of_pictures_and_animations(visit):
    lab = visit("/#ask=1&at=2").click("Export")
    assert not {"best fit", "test"} & texts(saved(lab, "SVG", "Data and fit"))
    assert Image.open(io.BytesIO(saved(lab, "GIF", "Loss surface"))).n_frames == 3
    lab.press("Escape").press("a").click("Export")
    assert {"best fit", "test"} <= texts(saved(lab, "SVG", "Data and fit"))


def test_a_page_with_no_server_saves_every_format(visit, tmp_path):
    plan = Plan("/", {"steps": "3"}, {})
    recorder = Recorder()
    opening = opening_reply(plan.page, plan.settings)
    for key, settings in requests_of(plan, opening):
        recorder.add(key, finished(plan.page, settings, recorder.have))
    recording = heading(plan, opening) | recorder.recording()
    recording |= {"page": plan.page, "settings": plan.settings}
    parts = [embedded(packed(recording), kind) for kind in ("piece", "heading")]
    (tmp_path / "page.html").write_text(standalone("start/saved.js") + "".join(parts), "utf-8")
    lab = visit("/page.html", url=tmp_path.as_uri()).click("Export")
    assert "CSV" not in lab.text("dialog")
    assert pixels(saved(lab, "PNG", "Loss surface")).shape == (1080, 1920, 3)
    assert "step 3 of 3" in texts(saved(lab, "SVG", "Contour"))
    assert Image.open(io.BytesIO(saved(lab, "GIF", "Contour"))).n_frames == 4
