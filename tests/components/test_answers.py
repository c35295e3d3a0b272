"""With ask=1, no view of any page sends its answers, and nothing else changes."""

import re

import numpy as np
import pytest

from components.framework.values import Values
from components.framework.view import View
from components.pages.catalogue import PAGES
from core.notation import format_number
from tests.components.replies import ask, column, marks, said, settings_of, step_cells, text_of

# Each view, with the facts that are its answers and some words that state them.
# A √ marks an MSE that the page gives as an RMSE.
VIEWS = {
    "/#at=2": ("optimum lowest limit theta_next equation", "Converged|Hovering|arrow"),
    "/#rate=5&runs=batch": ("limit", "Diverged|Good rate|diverges above"),
    "/#chart=rates&steps=20&show=table": ("optimum", "ends lowest|diverges above|Coloured"),
    "/#optimizer=adam&clock=epochs&steps=2&at=1": ("theta_next", "next step"),
    "/#data=five&model=slope&at=0": ("optimum lowest theta_next", "Minimum|Converged"),
    "/#data=five&model=constant&at=0": ("lowest theta_next", "Minimum|Converged"),
    "/#grid=at:1;at:4": ("fit1.test fit2.test optimum", ", test \\d"),
    "/#data=himmelblau&at=1": ("theta_next", "Lowest at|Minimum"),
    "/#data=outliers&loss=mae&rate=2&runs=batch": ("equation", "best for|Never settles"),
    "/#data=tutorial&runs=batch": ("optimum", "The best fit"),
    "/#data=mpg&degree=2&penalty=lasso&lambda=4&at=1&steps=9": ("lowest", "exactly 0|the star\\b"),
    "/#data=mpg&penalty=ridge&lambda=1&steps=9": ("lowest", "λ = 0"),
    '/#data=tips&terms=[["x","size"],["onehot","day"]]&show=fit': ("lowest", "Lowest at"),
    "/#data=curve&size=30&test=60&draw=10&degree=7&features=standardised&runs=batch&rate=0.1"
    "&steps=600": ("lowest", "Stop there|lowest test|can overfit"),
    "/#data=blobs&steps=30": ("lowest", "sigmoid|% test"),
    "/#data=moons&chart=accuracy&steps=30&at=3": ("lowest", "ends at|test_accuracy"),
    "/#data=iris&x2=none&chart=weights&steps=30": ("lowest", "ends at"),
    "/#data=iris-apart&x2=none&steps=30": ("", "[Nn]o minimum|no bottom"),
    "/overfitting#degree=12": ("test best_test", "overfits|From degree"),
    "/overfitting#data=drawn&split=shares": ("test", "Use validation"),
    "/overfitting#show=test&residuals=1": ("test", "underfits"),
    "/overfitting#show=train&rows=6": ("test", "Use validation"),
    "/overfitting#grid=degree:1;degree:9": ("fit1.test fit2.test", ", test \\d"),
    "/overfitting#view=more": ("test test_few test_many", 'From \\d+ to|"noise"'),
    "/overfitting#view=samples": ("bias expected", "is larger than|lowest at"),
    "/overfitting#view=penalty&penalty=lasso": ("test", "keeps \\d+|lowe(r|st)"),
    "/validation#degree=4&spread=1": ("√best_error", "picks|lowest at|about as good"),
    "/validation#data=wave&tune=ridge&lambda=1": ("√best_error", "picks|lowest at"),
    "/validation#method=holdout&degree=1&commit=1": ("√best_error √test", "picks"),
    "/validation#view=final&data=mpg&degree=1&commit=1": ("√best_error √test", "picks"),
    "/validation#view=stability&data=curve&size=20&folds=2&repeats=2": ("", "picks (degree|\\d)"),
    "/features#split=shares": ("√test", "own intercept|on the test rows"),
    "/features#split=shares&plot=residuals": ("√test", "predicts \\d"),
    "/features#intercept=1&matrix=gram": ("relation", "trap|dependent|no inverse|too many"),
    '/features#split=shares&pinned=["tip",[["x","size"]],true,false]': (
        "√test √pinned_test",
        "luck alone|has a (lower|higher)",
    ),
    "/cost#d=30": ("normal batch mini", "Cheapest here|× the cheapest|above d ="),
    "/cost#view=batches&batch=7": ("reads", 'is least|"least work'),
}


def strings(value):
    """Every text that can be read, heard or hovered over, and no blank legend entry."""
    if isinstance(value, dict) and not {"blank", "bdata", "powers", "part"} & set(value):
        unread = ("room", "key", "layout", "frame")
        value = [item for name, item in value.items() if name not in unread]
    if isinstance(value, list):
        return [text for item in value for text in strings(item)]
    return [value] if isinstance(value, str) else []


def words(reply):
    return " ".join(f'"{text}"' for text in strings(reply))


def facts(address, asking):
    request, view = settings_of(address), View(asking=asking)
    PAGES[request["page"]].render(Values(request["settings"]), view)
    return view.facts


def drawn(reply):
    """Every mark and Plotly trace."""
    for card in reply["cards"].values():
        figure = card.get("figure", {})
        for mark in (*card.get("marks", ()), *figure.get("marks", ()), *figure.get("data", ())):
            yield mark
            for points in mark["points"] if mark.get("kind") == "tiles" else ():
                yield from points


def is_answer(mark):
    return bool(
        mark.get("shape") == "star"
        or mark.get("color") in ("test", "rival", "danger")
        or (mark.get("color") == "best" and mark.get("kind") != "rule")
        or mark.get("ahead")
        or mark.get("arrow")
        or {"test", "test_accuracy"} & set(mark.get("columns", ()))
        or (mark.get("crowd") and mark["hollow"])
        or "best" in mark
        or mark.get("kind") == "bars"
    )


def test_every_view_of_every_page_is_listed():
    requests = [settings_of(address) for address in VIEWS]
    assert {each["page"] for each in requests} == set(PAGES) - {"/data"}
    for path, page in PAGES.items():
        links = [each["settings"] for each in requests if each["page"] == path]
        for setting in page.settings:
            if setting.name in ("view", "chart", "show"):
                listed = {link.get(setting.name, setting.default) for link in links}
                assert listed == {option[0] for option in setting.options}


@pytest.mark.parametrize("address", VIEWS)
def test_the_answers_are_absent_and_come_back(address):
    names, phrases = VIEWS[address]
    shown, hidden = ask(address), ask(address + "&ask=1")
    assert not shown.get("blocked") and not hidden.get("blocked") and not hidden["complaints"]
    assert re.search(phrases, words(shown)) and not re.findall(phrases, words(hidden))
    known = facts(address, asking=False)
    for name in names.split():
        fact = known[name.lstrip("√")]
        for value in np.atleast_1d(fact**0.5 if "√" in name else fact).tolist():
            text = value if isinstance(value, str) else format_number(value)
            whole = rf"(?<![\d.,]){re.escape(text)}(?![.,]?\d)"
            assert re.search(whole, words(shown)), (name, text)
            assert not re.search(whole, words(hidden)), (name, text)
    assert not [mark for mark in drawn(hidden) if is_answer(mark)]
    assert "saw" not in hidden
    for track in hidden.get("tracks", ()):
        assert not {"test", "test_accuracy"} & set(track["columns"])


# Where only the test points are drawn, the training points and their legend stand in for them.
@pytest.mark.parametrize("address", [each for each in VIEWS if "show=test" not in each])
def test_the_axes_legends_and_facts_stay(address):
    def frames(reply):
        return {
            name: (
                [card.get("figure", {}).get(part) for part in ("layout", "frame")],
                [k["label"] for k in card.get("legend", ())],
            )
            for name, card in reply["cards"].items()
        }

    assert frames(ask(address + "&ask=1")) == frames(ask(address))
    np.testing.assert_equal(facts(address, asking=True), facts(address, asking=False))


def test_the_data_page_has_no_answers():
    assert said(ask("/data#ask=1")) == said(ask("/data"))


def test_a_drawn_figure_is_sent_again_without_its_test_points():
    shown = ask("/overfitting")
    have = {name: card["key"] for name, card in shown["cards"].items()}
    before = shown["cards"]["fit"]["figure"]["marks"]
    assert ask("/overfitting#ask=1", have=have)["cards"]["fit"]["figure"]["marks"] == before[-1:]
    assert any(map(is_answer, before)) and "saw" in shown


def test_a_step_keeps_what_is_needed_to_work_it_out():
    shown, hidden = ask("/#at=2&optimizer=momentum"), ask("/#at=2&optimizer=momentum&ask=1")
    given = {"θ now", "g", "v before"}
    assert given < set(step_cells(hidden))
    for name, cells in step_cells(hidden).items():
        expected = step_cells(shown)[name] if name in given else ["?", "?"]
        assert [*map(text_of, cells)] == [*map(text_of, expected)]
    assert "α = " in said(hidden) and "θ ← " in said(hidden)
    assert hidden["clock"] == shown["clock"]


@pytest.mark.parametrize(("settings", "name"), [("data=wave", "degree"), ("tune=ridge", "lambda")])
def test_validation_neither_rests_on_its_pick_nor_draws_its_curve(settings, name):
    shown, hidden = ask(f"/validation#{settings}"), ask(f"/validation#{settings}&ask=1")
    assert hidden["controls"][name]["value"] != shown["controls"][name]["value"]
    [dots] = marks(hidden, "choice", kind="dots", color="validation")
    assert len(column(dots["at"][0])) == 1
