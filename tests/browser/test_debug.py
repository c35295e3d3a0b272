"""`--debug`, on a copy of the app whose files are edited while it runs."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

import app
from components.pages.catalogue import PAGES
from components.server.callback import FAILED, respond
from components.server.command import read_arguments
from tests.browser.lab import Lab
from tests.servers import ROOT, Server

WAIT = {"timeout": 90_000}


def test_debugging_is_off_by_default_and_only_for_this_computer(capsys):
    assert not read_arguments([]).debug
    for host in ("127.0.0.1", "::1", "localhost"):
        assert read_arguments(["--debug", "--host", host]).debug
    for host in ("0.0.0.0", "::", "", "192.0.2.1", "example.org"):
        with pytest.raises(SystemExit):
            read_arguments(["--debug", "--host", host])
        assert "cannot be used with --host" in capsys.readouterr().err


def test_the_page_follows_edits_and_shows_tracebacks(browser, tmp_path):
    for name in ("assets", "components", "core", "lessons"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "app.py", tmp_path)

    def append(name, text):
        with (tmp_path / name).open("a") as file:
            file.write(text)

    with Server([sys.executable, "app.py", "--debug", "--port", "{port}"], tmp_path) as server:
        page = browser.new_page()
        Lab(page, server.url).visit("/cost")
        append("assets/css/theme.css", "h1 { word-spacing: 7px }")
        expect(page.locator("h1")).to_have_css("word-spacing", "7px", **WAIT)

        append("components/pages/catalogue.py", "1 +")
        expect(page.locator("body")).to_contain_text("SyntaxError", **WAIT)

        append("assets/js/main.js", "document.body.dataset.edited = 'yes';")
        append("components/pages/catalogue.py", "1\nvars(COST)['render'] = lambda *_: 1 / 0")
        expect(page.locator("pre.traceback")).to_contain_text("ZeroDivisionError", **WAIT)
        expect(page.locator("body")).to_have_attribute("data-edited", "yes")
        page.close()


def test_without_debugging_a_fault_shows_no_traceback(monkeypatch):
    monkeypatch.setitem(vars(PAGES["/cost"]), "render", lambda *_: 1 / 0)
    with app.server.app_context():
        reply = respond({"page": "/cost", "settings": {}})
    assert FAILED in str(reply) and "ZeroDivisionError" not in str(reply)
