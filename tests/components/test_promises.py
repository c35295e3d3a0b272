"""What the docs say, and what stored links gave, stays true."""

import json
import re

import pytest

from components.lessons.claims import filled, holds
from components.lessons.facts import facts_at, facts_of
from components.lessons.files import read_lesson
from components.pages import shell
from components.pages.catalogue import PAGES
from tests.components.replies import ask, settings_of
from tests.facts import FOLDER
from tests.servers import ROOT

DOCS = ROOT / "docs"
STORED = json.loads((FOLDER / "links_v1.json").read_text("utf-8"))


@pytest.mark.parametrize("address", STORED)
def test_a_stored_link_gives_the_numbers_that_it_gave(address):
    facts = facts_at(*settings_of(address).values())
    assert {name: facts[name] for name in STORED[address]} == pytest.approx(
        STORED[address], rel=1e-7
    )


def test_every_link_in_the_teaching_plan_opens_cleanly():
    addresses = re.findall(
        r"\(http://127.0.0.1:8050(\S*)\)", (DOCS / "teaching.md").read_text("utf-8")
    )
    replies = [ask(address) for address in addresses]
    assert len(replies) > 9 and not any(
        reply["complaints"] or reply["notices"] for reply in replies
    )


def test_every_setting_is_documented():
    settings = [*shell.SETTINGS, *(each for page in PAGES.values() for each in page.settings)]
    assert {each.name for each in settings} <= set(
        re.findall(r"`(\w+)`", (DOCS / "links.md").read_text("utf-8"))
    )
    source = "".join(path.read_text("utf-8") for path in (ROOT / "components").rglob("*.py"))
    variables = [
        set(re.findall(r"DESCENT_LAB_\w+", text))
        for text in (source, (DOCS / "deploying.md").read_text("utf-8"))
    ]
    assert variables[0] == variables[1]


def test_the_example_lesson_works(tmp_path):
    example = re.search(r"```toml\n(.*?)```", (DOCS / "lessons.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    (tmp_path / "example.toml").write_text(example, "utf-8")
    facts = facts_of(read_lesson(tmp_path / "example.toml").steps[0])
    assert facts["train"] < facts["before.train"]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("lessons_v1/*")), ids=lambda path: path.stem)
def test_a_lesson_file_of_the_first_release_still_opens_and_its_claims_hold(path):
    for step in read_lesson(path).steps:
        facts = facts_of(step)
        assert "{" not in filled(step.ask + step.task + step.explain, facts)
        assert all(holds(claim, facts) for claim in step.claims)
