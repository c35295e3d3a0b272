"""Lessons of format 2: their kinds of step, their data files, and `descent-lab check`."""

import subprocess
import sys

import pytest

from components.inputs import lesson_data
from components.lessons import files
from components.lessons.check import check
from components.lessons.facts import allowed
from components.pages.catalogue import PAGES
from tests.components.own_lessons import CARS, KINDS, step_of, write
from tests.components.replies import ask, said
from tests.facts import FOLDER
from tests.servers import ROOT

GOAL = "/#lesson=own-mine&part=3&data=tutorial&runs=batch&steps=100"
CHOICE = "/overfitting#lesson=own-mine"


def test_sound_lessons_of_both_formats_pass_the_check(folder):
    assert check(write(folder)) == (1, [])
    assert check(FOLDER / "lessons_v1") == (12, [])


FAULTS = [
    ("x=mass&y=fuel&split=none&degree", "x=mas&y=fuel&split=none&degree", 1, "x column “mas”"),
    ("degree=4", "degree=400", 1, "after “then”"),
    ("rate=0.001", "rate=-1", 3, "in its link: Learning rate “-1” is not usable"),
    ("degree=1", "degre=1", 1, "did you mean “degree”"),
    ("ask=1", "lock=nothing", 1, "Locked controls “nothing”"),
    ("train <= 0", "trian <= 0", 1, "did you mean “train”"),
    ("train <= 0", "train > 1", 1, "the claim “train > 1” is not true: train is 0"),
    ("{train}", "{Train}", 1, "“{Train}” does not quote a value"),
    ("{train}", "{train:.2f}", 1, "“{train:.2f}” does not quote a value"),
    ("{train}", "{ train }", 1, "does not quote a value"),
    ("{train}", "{train", 1, "does not quote a value"),
    ("{train}", "{test}", 1, "“test” has no value"),
    ("{before.train}", "{before.trian}", 1, "in choice 1"),
    ("/data#", "/data?", 4, "“?” before the settings"),
    ("/data#", "/date#", 4, "did you mean “/data”"),
    ("summary", "sumary", 0, "did you mean “summary”"),
    ("tolerance", "tolerence", 2, "did you mean “tolerance”"),
    ("goal =", "gaol =", 3, "did you mean “goal”"),
    ("right =", "rigth =", 1, "choice 3: “rigth” is not a field of a choice (did you mean “right”"),
    ("id = 3", "id = 2", 1, "must all differ"),
    ('why = "The line misses some points.", ', "", 1, "choice 2: “why” is missing"),
    ('plot = "fit"', 'plot = "path"', 1, "this view has no plot “path”"),
    ("optimum[0]", "optimum", 2, "not one finite number"),
    ("optimum[0]", "optimum[2]", 2, "has no entry 2"),
    ("optimum[0]", "-0.3", 2, "must name a computed value"),
    ("0.05", "-1", 2, "not negative"),
    ("rate=0.001", "rate=0.21", 3, "already met"),
    ("rate=0.2", "rate=0.002", 3, "is not met by “then”"),
    (
        'then = "rate=0.2"',
        'then = "rate=0.2"\ncontrols = ["steps"]',
        3,
        "more than “controls”: rate",
    ),
    ("steps=100", "steps=100&lock=rate", 3, "locks the control “rate”"),
    ("/data#data=lesson", "/data#data=upload&file=" + "0" * 32, 4, "an upload, which expires"),
    ("cars.csv", "bikes.csv", 0, "no such file"),
    ('data = "cars.csv"', "", 1, "no usable “data” file"),
]


@pytest.mark.parametrize("old, new, part, fault", FAULTS)
def test_the_check_names_a_fault_by_file_and_step(folder, old, new, part, fault):
    place = f"mine.toml, step {part}: " if part else "mine.toml: "
    found = check(write(folder, KINDS.replace(old, new, 1)))[1]
    assert any(each.startswith(place) and fault in each for each in found), found


def test_the_command_names_every_fault_and_fails(tmp_path):
    text = KINDS.replace("{train}", "{Train} {test}").replace("try =", "tyr =")
    write(tmp_path, text.replace("optimum[0]", "optimun[0]"))
    (tmp_path / "other.TOML").write_text(KINDS)
    command = [sys.executable, "cli.py", "check", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    places = [line.partition(":")[0] for line in done.stdout.splitlines()]
    assert places[:-1] == ["other.TOML", *["mine.toml, step 1"] * 3, "mine.toml, step 2"]
    assert (done.returncode, places[-1]) == (1, "Checked 1 lesson, and found 5 faults.")


def test_the_solution_comes_only_with_the_explanation_and_no_reply_depends_on_the_answer(folder):
    write(folder)
    for part in "123":
        assert "solution" not in step_of(f"{CHOICE}&part={part}")
    assert "never raise" not in str(ask(CHOICE))
    assert ask(CHOICE + "&explained=1&answer=3") == ask(CHOICE + "&explained=1")
    solution = step_of(CHOICE + "&explained=1")["solution"]
    assert (solution["right"], solution["why"]["3"]) == (2, "More terms never raise it above 0.38.")
    assert step_of(CHOICE + "&part=2&explained=1")["solution"]["value"] == pytest.approx(-0.3)


def test_explain_shows_the_answers_and_the_controls_default_to_those_of_then(folder):
    step = files.read_lesson(write(folder) / "mine.toml").steps[0]
    assert ("ask" in step.settings, "ask" in step.after, step.controls) == (True, False, ["degree"])
    write(folder, KINDS.replace("plot =", "controls = []\nplot ="))
    assert files.read_lesson(folder / "mine.toml").steps[0].controls == []


@pytest.mark.parametrize(
    "changes, status",
    [
        ("rate=0.001", "open"),
        ("rate=0.15", "met"),
        ("rate=5", "open"),
        ("rate=0.15&zoom=4&at=3&ask=1&residuals=1", "met"),
        ("rate=0.001&start=1.0,-2.0&epsilon=100", "off"),
        ("rate=0.15&data=line", "off"),
    ],
)
def test_a_goal_counts_only_while_nothing_else_bears_on_it(folder, changes, status):
    write(folder)
    step = step_of(f"{GOAL}&{changes}")
    assert step["status"] == status
    if status == "off":
        assert (
            ask("/", settings=step["back"]["exactly"])["panels"]["lesson"][0][1]["step"]["status"]
            != "off"
        )


def test_a_goal_is_not_met_on_another_page(folder):
    write(folder)
    assert step_of("/cost#lesson=own-mine&part=3")["status"] == "off"


def test_a_stamp_changes_with_the_question_but_not_with_its_explanation(folder):
    def stamp(old, new):
        write(folder, KINDS.replace(old, new))
        files.library.cache_clear()
        return step_of(CHOICE)["stamp"]

    assert stamp("", "") == stamp("It falls", "It drops") != stamp("Raise it", "Double it")
    assert stamp("", "") != stamp("What will", "What might")


@pytest.mark.parametrize("page", sorted(set(PAGES) - {"/cost"}))
def test_a_lessons_data_opens_on_every_page_of_a_fresh_worker(folder, page):
    (write(folder) / "cars.csv").write_text(CARS + "".join(f"{k},{k % 7}\n" for k in range(6, 40)))
    link = ask(f"{page}#lesson=own-mine&data=lesson")["corrected"]
    files.library.cache_clear()
    lesson_data._FILES.clear()
    reply = ask(page, settings=link)
    assert not reply["complaints"] and not reply["notices"] and "fuel" in str(reply)


def test_a_link_to_a_changed_data_file_follows_its_lesson_or_says_why_not(folder):
    write(folder)
    assert "does not expire" in said(ask("/data#lesson=own-mine&data=upload&file=lesson-0"))
    assert "changed or removed" in said(ask("/data#data=upload&file=lesson-0"))


@pytest.mark.parametrize("name", ["../cars.csv", "{outside}", "linked.csv"])
def test_a_data_file_must_be_inside_the_lessons_folder(tmp_path, name):
    outside, inner = write(tmp_path) / "cars.csv", tmp_path / "inner"
    inner.mkdir()
    (inner / "linked.csv").symlink_to(outside)
    write(inner, KINDS.replace("cars.csv", name.format(outside=outside.as_posix())))
    assert "must be inside the lesson's folder" in check(inner)[1][0]


def test_a_data_file_has_the_limits_of_an_upload(folder):
    (write(folder) / "cars.csv").write_text(("1," * 600 + "1\n") * 3)
    assert "the limit is 500" in " ".join(check(folder)[1])


def test_what_a_control_itself_writes_into_the_link_is_allowed_in_a_goal(folder):
    step = files.read_lesson(write(folder) / "mine.toml").steps[2]
    moved = step.settings | {"rate": "0.1", "own": "1"}
    assert allowed(step, moved | {"steps": "9"}) == moved
