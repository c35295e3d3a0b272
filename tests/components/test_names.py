"""Names that tie one file to another. A misspelt one would show nothing, and raise no error."""

import re

import pytest

from components.framework.view import View
from components.framework.widgets import names_in
from components.pages import shell
from components.pages.catalogue import PAGES
from components.server.document import style_sheets
from tests.components.replies import ask
from tests.servers import ROOT

EVERY_SETTING = {
    setting.name for page in PAGES.values() for setting in (*page.settings, *shell.SETTINGS)
}
every_page = pytest.mark.parametrize("page", PAGES.values(), ids=PAGES)


def found(pattern, files):
    names = {
        name for path in ROOT.glob(files) for name in re.findall(pattern, path.read_text("utf-8"))
    }
    assert names, f"{pattern} finds nothing in {files}"
    return names


def placed(kind):
    return {name for page in PAGES.values() for name in names_in(page.layout, kind)}


@every_page
def test_every_control_belongs_to_a_setting_of_its_page(page):
    assert set(names_in(page.layout, "Control")) <= {setting.name for setting in page.settings}


@every_page
def test_settings_refer_only_to_settings_that_exist(page):
    own = {setting.name for setting in page.settings}
    for setting in page.settings:
        named = {*setting.reset_by, *setting.holds, setting.part_of} - {""}
        # A shared setting may be reset by a change on another page.
        assert named <= (EVERY_SETTING if setting.shared else own), setting.name


def test_the_cards_and_panels_that_pages_fill_have_a_place_in_a_layout():
    assert found(r'view\.(?:plot|chart|card)\(\s*"(.+?)"', "components/**/*.py") <= placed("Card")
    panels = found(r'(?:view|self)\.panel\(\s*"(.+?)"', "components/**/*.py")
    assert panels == {"lesson", *placed("Panel")}


@pytest.mark.parametrize("fill", [View.card, View.panel])
def test_a_reply_with_a_name_that_its_page_lacks_fails_any_test(monkeypatch, fill):
    monkeypatch.setattr(shell.drawer, "show_lesson", lambda _, view: fill(view, "misspelt", ""))
    with pytest.raises(AssertionError, match="misspelt"):
        ask("/data")


def test_style_sheets_name_only_cards_and_panels_that_exist():
    assert found(r'data-cards?~?="(.+?)"', "assets/css/*.css") <= placed("Card")
    assert found(r'data-panels?~?="(.+?)"', "assets/css/*.css") <= {"lesson", *placed("Panel")}


def test_scripts_name_only_settings_that_exist():
    pattern = r'\b(?:(?:s|state)\.(?:values|controls)\.|set\(\{ |listed\("|isFixed\(")(\w+)'
    assert found(pattern, "assets/js/**/*.js") <= EVERY_SETTING


def test_every_kind_of_mark_and_widget_has_its_javascript():
    painters = found(r"(?m)^  (\w+)(?:\(canvas, mark|: paint)", "assets/js/plot/marks.js")
    assert found(r'"kind": "(\w+)"', "components/plotting/marks.py") | {"axes", "frame"} == painters
    registered = found(r"(?m)^  (\w+),$", "assets/js/main.js")
    assert found(r'\bWidget\(\s*"(\w+)"', "components/**/*.py") <= registered


def test_a_new_style_sheet_is_loaded_after_the_theme_and_before_the_phones(tmp_path):
    (tmp_path / "css").mkdir()
    for name in ("phone", "zoom", "theme", "2-player", "1-layout"):
        (tmp_path / f"css/{name}.css").touch()
    order = [path.stem for path in style_sheets(tmp_path)]
    assert order == ["theme", "1-layout", "2-player", "zoom", "phone"]
