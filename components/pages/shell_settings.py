"""The settings that every page has: presenting, limits on controls, and the place in a lesson."""

from typing import Any

from components.framework.settings import Choice, Choices, Integer, Switch, options
from components.pages.catalogue import PAGES

PRESENT = Switch("present", "Presenter mode", False, shared=True, quiet=True)
FOCUS = Choice("focus", "Enlarged plot", "", quiet=True)
ONLY = Switch("only", "Plots only", False, shared=True, quiet=True)
ASK = Switch("ask", "Hide the answers", False, shared=True, quiet=True)
_NAMES = options(*sorted({setting.name for page in PAGES.values() for setting in page.settings}))
HIDE = Choices("hide", "Hidden controls", (), options=_NAMES, least=0, shared=True)
LOCK = Choices("lock", "Locked controls", (), options=_NAMES, least=0, shared=True)
EMBED = Switch("embed", "Embedded", False, quiet=True)
SLIDERS = Choices("sliders", "Embedded sliders", (), options=_NAMES, least=0, quiet=True)

_OF_LESSON: dict[str, Any] = {"shared": True, "quiet": True}
LESSON = Choice("lesson", "Lesson", "", **_OF_LESSON)
PART = Integer("part", "Lesson step", 1, low=1, high=1, **_OF_LESSON)
ANSWER = Integer("answer", "Prediction", 0, low=0, high=1, **_OF_LESSON)
EXPLAINED = Switch("explained", "Explanation", False, **_OF_LESSON)
LESSON_SETTINGS = (LESSON, PART, ANSWER, EXPLAINED)

ALL_LESSONS = "all"  # the value of LESSON that shows the list of lessons
# These two changes close the lesson drawer, and open it on the list of lessons.
CLOSE_LESSONS: dict[str, str | None] = {setting.name: None for setting in LESSON_SETTINGS}
LIST_LESSONS = CLOSE_LESSONS | {LESSON.name: ALL_LESSONS}
