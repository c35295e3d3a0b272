"""A published course, on a plain file server, in a folder of a folder."""

import shutil
import subprocess
import sys
from urllib.parse import urlencode

import pytest

from components.lessons.files import BUILT_IN, read_lesson
from components.static.directions import remove_directions
from components.static.site_controls import moved_controls
from tests.components import own_lessons
from tests.components.replies import ask, text_of
from tests.servers import ROOT, Server

# Fewer stops keep the test quick. benchmarks/site.py makes the whole site.
PUBLISH = """if __name__ == "__main__":
    import pathlib, sys
    from components.static.site import publish
    from components.static.site_views import Detail
    site = publish(pathlib.Path(sys.argv[1]), lambda *_: None, Detail(3, (2, 2, 3), 0, 4))
    print(*site.notes)
"""
FORMAT_1 = ROOT / "tests/reference/lessons_v1/08-one-hot.toml"
# The tasks that are done with buttons in a panel, and not with controls.
PRESSES = {
    ("feature-functions", 1): ["log: horsepower", "as it is: horsepower"],
    ("feature-functions", 2): ["Pin", "standardised: horsepower", "as it is: horsepower"],
    ("cross-validation", 1): ["Reshuffle"] * 3,
    ("sealed-test", 1): ["Commit to degree 9"],
    ("sealed-test", 2): ["Commit to degree 5"],
}
DROPS = {("one-hot", 1): "drop Thur", ("one-hot", 3): "drop Sat"}
DEAD_LINKS = """() => [...document.querySelectorAll("a[href]")].filter((link) => {
    const {v, ...values} = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
    return link.pathname !== location.pathname || "complaint" in recordings.read(values);
}).map((link) => link.href)"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    root, mine = (tmp_path_factory.mktemp(name) for name in ("host", "mine"))
    shutil.copy(FORMAT_1, own_lessons.write(mine) / "old.toml")
    server = Server([sys.executable, "-m", "http.server", "-b", "127.0.0.1", "{port}"], root)
    environment = server.environment | {"DESCENT_LAB_LESSONS": str(mine)}
    command = [sys.executable, "-c", PUBLISH, root / "maths/autumn"]
    said = subprocess.check_output(command, cwd=ROOT, env=environment, text=True)
    assert said == "mine.toml: its data is published with it, for anyone to read.\n"
    shutil.copytree(root / "maths/autumn", root / "maths/spring")
    server.health = "/"
    with server:
        yield server


@pytest.fixture
def site(visit, host):
    return lambda link="", **options: visit(link, url=f"{host.url}/maths/autumn/", **options)


def agrees_with_the_server(lab):
    """The server says the same for the values that the controls show."""
    names = "page, values, panels, cards, controls, recording"
    page, values, panels, cards, controls, recording = lab.page.evaluate(
        f"() => {{ const {{{names}}} = lab.state; return [{names}]; }}"
    )
    shown = {name: controls[name]["value"] for name in recording["free"] if name in controls}
    reply = ask(f"{page}#{urlencode(shown | values)}")
    remove_directions(reply, page, ["from"] * ("start" in shown) + [*recording["free"]])
    for name in {*panels, *reply["panels"]} - {"lesson"}:  # It links to the own lessons.
        assert [*map(text_of, panels[name])] == [*map(text_of, reply["panels"][name])], values
    for name, card in reply["cards"].items():
        for part in ("title", "caption", "summary", "content"):
            assert cards[name].get(part) == card.get(part), (values, name)
    assert not lab.text(".notices") or reply["notices"], values


def move(lab, name, value):
    """Use a control as a student does, whatever its kind."""
    control = lab.page.locator(f".control[data-setting={name}]")
    if not control.is_visible():
        lab.page.locator(".more > summary").click()
    if control.locator("[type=text]").count():
        control.locator("[type=text]").fill(value)
        lab.page.keyboard.press("Enter")
    elif control.locator("select").count():
        control.locator("select").select_option(value)
    elif control.locator(".chip").count():
        options = lab.page.evaluate("(name) => lab.state.recording.free[name]", name)
        control.locator(".chip").nth(options.index(value)).click()
    else:
        control.locator("input").set_checked(value == "1")
    lab.settle()


def do_the_task(lab, place, step):
    by_buttons = ("terms", "commit")
    changed = [
        name
        for name in moved_controls(step)
        if step.after.get(name) != step.settings.get(name) and name not in by_buttons
    ]
    for name in filter("view".__ne__, changed) if place in PRESSES else changed:
        move(lab, name, step.after[name])
    for label in PRESSES.get(place, ()):
        lab.page.locator(f'button:text-is("{label}"), .chip:has([aria-label="{label}"])').click()
        lab.settle()
    if place in DROPS:
        lab.choose("Categories of day", DROPS[place])
    if place in PRESSES and "view" in changed:
        move(lab, "view", step.after["view"])
    shown = lab.page.evaluate("lab.state.controls")
    for name in step.after.keys() & moved_controls(step):
        assert shown[name]["value"].replace(" ", "") == step.after[name], (place, name)


def test_a_student_can_do_every_step_of_every_lesson(site):
    lessons = {path.stem[3:]: read_lesson(path) for path in sorted(BUILT_IN.glob("*.toml"))}
    lab = site("#lesson=first-rung")
    for name, lesson in lessons.items():
        for part, step in enumerate(lesson.steps, start=1):
            assert lab.text(".drawer h2") == lesson.title
            for place, option in enumerate(step.choices):
                if option.right:
                    lab.page.locator(".choices button").nth(place).click()
            if step.settings.get("ask"):
                lab.press("a")
                assert "ask" not in lab.page.evaluate("lab.state.values")
            do_the_task(lab, (name, part), step)
            agrees_with_the_server(lab)
            assert ("Goal met" in lab.text(".drawer")) == (step.kind == "goal")
            assert lab.page.evaluate(DEAD_LINKS) == []
            if step.kind != "stop":
                lab.click("Explain", "link")
                assert ("You predicted it" in lab.text(".drawer")) == (step.kind == "choice")
                agrees_with_the_server(lab)
            lab.press("PageDown")
    assert lab.text(".drawer").count("Finished") == len(lessons)
    assert lab.page.evaluate(DEAD_LINKS) == []


def test_an_instructors_lessons_keep_their_answers_apart_from_another_courses(site, host):
    lab = site().click("Start here", "link").click("Remove it")
    move(lab, "degree", "4")
    lab.click("Explain", "link").click("Next step", "link").type("Your answer", "−0,3")
    lab.click("Explain", "link")
    assert "You worked it out" in lab.text(".drawer")
    lab.click("Next step", "link").type("Learning rate, typed", "0.2")
    assert "Goal met" in lab.text(".drawer")
    lab.press("PageDown").press("PageDown")
    assert "mass" in lab.text("main") and not lab.page.locator("[type=file]").count()
    lab.click("Next lesson", "link")
    assert lab.text(".drawer h2") == read_lesson(FORMAT_1).title
    lab.visit("index.html#lesson=all")
    with lab.page.expect_download() as download:
        lab.click("Download answers")
    rows = download.value.path().read_text("utf-8").splitlines()[1:]
    assert [row.split(",")[-2] for row in rows] == ['"right"', '"right"', '"met"']
    other = lab.page.context.new_page()
    other.goto(f"{host.url}/maths/spring/#lesson=all")
    assert other.get_by_role("button", name="Download answers").is_disabled()


def test_the_front_page_combines_three_sliders_and_keeps_them_in_the_address(site):
    lab = site()
    lab.press("Home").press("ArrowRight")
    assert "Step 1 → 2" in lab.text(".says")
    lab.click("Play")
    for label in ("Polynomial degree", "Batch size", "Learning rate"):
        before = lab.text(".says")
        lab.slide(label, 0.5, 0.99)
        agrees_with_the_server(lab)
    after, link = lab.text(".says"), lab.link()
    assert {"degree", "batch", "rate"} <= link.keys() and after != before
    lab.page.reload()
    assert lab.settle().text(".says") == after
    lab.page.go_back()
    assert lab.settle().text(".says") == before
    lab.visit("#data=mpg&rate=7")
    assert "does not hold the settings" in lab.text(".notices") and "data" not in lab.link()


def test_the_start_can_be_dragged_and_the_drawer_closed(site):
    lab = site("#lesson=best-line")
    lab.drag(lab.pixel("contour", 0, 1), lab.pixel("contour", 1, -2))
    assert lab.link()["start"] == "1, -2"
    lab.click("Close the lessons")
    assert not lab.text(".drawer") and lab.link()["start"] == "1, -2"
    lab.click("Front page", "link")
    assert lab.page.get_by_role("slider", name="Batch size").is_visible()
    assert "drag" not in lab.text("main")
    with lab.click("Export").page.expect_download() as download:
        lab.page.locator("dialog").get_by_role("button", name="Contour").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_file_that_does_not_arrive_is_reported_and_asked_for_again(site):
    lab = site("#lesson=all", expect_errors=True)
    lab.page.route("**/*.bin", lambda route: route.fulfill(status=404))
    lab.page.get_by_role("link", name="The sealed test set").click()
    lab.page.get_by_text("has not arrived").wait_for()
    lab.page.unroute("**/*.bin")
    assert lab.settle().text(".drawer h2") == "The sealed test set" and not lab.text(".notices")
