"""What the whole course site records, and what stops it from being published."""

import subprocess
import sys

import pytest

from components.lessons.files import library
from components.static.plan import requests_of
from components.static.recording import finished, opening_reply
from components.static.site_controls import moved_controls
from components.static.site_views import Detail, step_plans
from tests.components import own_lessons
from tests.servers import ROOT

STEPS = {
    (name, part): step
    for name, lesson in library()[0].items()
    for part, step in enumerate(lesson.steps, start=1)
}


def requests(plan):
    return [settings for _, settings in requests_of(plan, opening_reply(plan.page, plan.settings))]


def test_every_step_offers_its_controls_in_every_stage():
    for place, step in STEPS.items():
        for plan in step_plans(*place, Detail()):
            assert {*plan.free} == {*moved_controls(step)}, place


@pytest.mark.parametrize("place", [place for place, step in STEPS.items() if step.goal], ids=str)
def test_a_goal_is_met_at_a_recorded_stop(place):
    plan, solution = step_plans(*place, Detail())[0], STEPS[place].after
    wanted = {name: solution[name] for name in plan.free if name in solution}
    settings = next(each for each in requests(plan) if wanted.items() <= each.items())
    assert finished(plan.page, settings)["panels"]["lesson"][0][1]["step"]["status"] == "met"


@pytest.mark.parametrize(
    ("place", "wanted"),
    [
        (("one-step", 2), {"at": "15"}),
        (("batch-and-sgd", 1), {"clock": "epochs", "at": "3"}),
        (("cross-validation", 2), {"at": "10"}),
    ],
)
def test_a_task_that_steps_has_its_steps_recorded_before_and_after_reveal(place, wanted):
    for plan in step_plans(*place, Detail())[:2]:
        assert any(wanted.items() <= each.items() for each in requests(plan))


def test_a_faulty_lesson_stops_publishing_with_the_checks_message(tmp_path):
    own_lessons.write(tmp_path, own_lessons.KINDS.replace("train <= 0", "train > 9"))
    check, publish = (
        subprocess.run([sys.executable, "cli.py", *words], cwd=ROOT, capture_output=True, text=True)
        for words in (("check", tmp_path), ("publish", tmp_path / "site", "--lessons", tmp_path))
    )
    assert "train > 9" in check.stdout and publish.stderr.startswith(check.stdout.strip())
    assert publish.returncode == 1 and not (tmp_path / "site").exists()
