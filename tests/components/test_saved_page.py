"""A saved page's file, its limits, and the command that writes it."""

import json
import re

import pytest

from app import server
from components.inputs.uploaded import store
from components.server.callback import DAMAGED
from components.server.command import SUBCOMMANDS, read_arguments
from components.static import limits, page
from components.static.page_command import read_link
from components.static.plan import values_of
from core.errors import InputError
from tests.components.saved_pages import MARKUP, TABLE, brief, contents, file_of, job_for


def save(*words):
    SUBCOMMANDS["save"].run(read_arguments(["save", *map(str, words)]))


def replies_in(file):
    return {
        key: each for piece in contents(file, "piece") for key, each in piece["replies"].items()
    }


def test_one_free_slider_takes_at_most_4_mb_and_about_what_was_said(tmp_path, capsys):
    out = tmp_path / "page.html"
    save("http://localhost:8050/#v=1&data=houses&degree=2", "--free", "rate", "--out", out)
    said, stops = re.search(r"about (\S+) MB, with (\d+) pos", capsys.readouterr().out).groups()
    assert out.stat().st_size <= 4e6
    assert out.stat().st_size == pytest.approx(float(said) * 1e6, rel=0.3)
    file = out.read_text("utf-8")
    assert len(contents(file, "heading")[0]["free"]["rate"]) == int(stops)
    assert set(map(str, range(int(stops)))) <= set(replies_in(file))


def test_a_page_that_outgrows_its_estimate_is_thinned(monkeypatch):
    job = job_for("/overfitting", "degree")
    most = len(file_of(job).encode()) - 20_000
    monkeypatch.setitem(limits.MOST_BYTES, 1, most)
    file = file_of(job)
    [heading] = contents(file, "heading")
    assert len(file.encode()) <= most
    assert 3 <= len(replies_in(file)) == len(heading["free"]["degree"]) < 21


def test_a_view_past_the_limit_is_refused_before_it_is_recorded(monkeypatch):
    monkeypatch.setitem(limits.MOST_BYTES, 1, 1_000_000)
    with pytest.raises(InputError, match="at most 1 MB"):
        job_for("/", "rate")


def test_long_work_is_finished_across_pieces(monkeypatch):
    monkeypatch.setattr(page, "PIECE_SECONDS", 1e-3)
    file = file_of(job_for("/validation#view=stability"))
    [reply] = replies_in(file).values()
    parts = {
        name: each for piece in contents(file, "piece") for name, each in piece["parts"].items()
    }
    assert not parts[reply["$"]].get("progress") and parts[reply["$"]]["cards"]


@pytest.mark.parametrize(("path", "free"), [("/", "degree"), ("/data", "y"), ("/features", "y")])
def test_an_uploads_key_stays_out_of_the_file_and_its_names_out_of_the_markup(path, free):
    key, _ = store().put(TABLE.encode(), "t.csv")
    offered = page.offer(read_link(f"{path}#data=upload&file={key}") | {"free": [free]})
    file = file_of(offered["job"] | {"steps": 0, "opening_steps": 2})
    inside = json.dumps([contents(file, kind) for kind in ("piece", "heading")])
    assert offered["upload"] and key not in file + inside
    assert MARKUP[:20] in inside and "onerror=alert" not in file


def test_a_lesson_and_a_lock_on_a_free_control_are_left_out():
    job = job_for("/#lesson=all&lock=rate,batch&present=1", "rate")
    assert job["settings"]["lock"] == "batch" and not {"lesson", "present"} & set(job["settings"])


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("most", [3, 20, 101])
def test_a_sliders_stops_rise_and_hold_its_present_value(log, most):
    slider = {
        "widget": "slider",
        "low": 0.01,
        "high": 5,
        "step": 0.01,
        "log": log,
        "value": "0.123",
    }
    stops = values_of(slider, most)
    assert "0.123" in stops and most / 2 < len(stops) <= most
    assert [*map(float, stops)] == sorted({*map(float, stops)})


@pytest.mark.parametrize(
    ("link", "free", "message"),
    [
        ("hello", "rate", "not a link to a page"),
        ("http://[", "rate", "not a link"),
        ("/?rate=1", "rate", "after “#”"),
        ("/#rate=fast", "rate", "Learning rate “fast” is not usable"),
        ("/#colour=red", "rate", "no setting called “colour”"),
        (f"/#data=upload&file={'0' * 32}", "rate", "upload|file"),
        ("/", "rat", "no control called “rat”. Choose from: .*rate"),
        ("/", "formula", "cannot be left free in this view"),
        ("/", "rate,batch,degree,steps", "At most 3"),
    ],
)
def test_a_bad_link_or_control_is_named_and_nothing_is_written(tmp_path, link, free, message):
    with pytest.raises(SystemExit, match=message):
        save(link, "--free", free, "--out", tmp_path / "page.html")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("link", "path"),
    [("https://example.org/lab/#v=1", "/"), ("example.org/lab/cost#v=1", "/cost"), ("#v=1", "/")],
)
def test_a_link_may_have_a_prefix_or_no_host(link, path):
    assert read_link(link) == {"page": path, "settings": {"v": "1"}}


def test_only_a_saved_page_is_overwritten(tmp_path):
    out = tmp_path / "index.html"
    out.write_text("<h1>My course</h1>")
    for target, message in [
        (out, "not a saved page"),
        (tmp_path, "a folder"),
        (out / "a", "no fo"),
    ]:
        with pytest.raises(SystemExit, match=message):
            save("/cost", "--out", target)
    assert out.read_text() == "<h1>My course</h1>"
    out.unlink()
    for link in ("/cost", "/data"):
        save(link, "--out", out)
        assert contents(out.read_text("utf-8"), "heading")[0]["page"] == link


@pytest.mark.parametrize(
    "damage",
    [
        {"free": []},
        {"free": {"n": []}},
        {"free": {"n": ["5"] * 9999}},
        {"steps": 10**9},
        {"done": -1},
    ],
)
def test_a_damaged_job_is_refused(damage):
    job = brief(job_for("/cost#n=1000", "n"))
    response = server.test_client().post("/save/piece", json=job | damage)
    assert (response.status_code, response.json["message"]) == (400, DAMAGED)
