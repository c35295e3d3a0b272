"""A seventh optimiser, and the checks that run in a copy of the project to which it was added."""

import sys

import numpy as np
import orjson
from numpy.testing import assert_allclose

from components.pages.descent.page import PAGE
from core.notation import format_number
from tests.components.export.exports import check_scripts, table
from tests.components.replies import ask, find, said, step_cells, text_of
from tests.facts import line_design

UPDATE = """def peak(g, t, m, s, top, fade):
    m = 0.5 * m + 0.5 * g
    s = 0.9 * s + 0.1 * g * g
    top = np.maximum(fade * top, s)
    return m / (np.sqrt(top) + 1e-8), {"m": m, "s": s, "top": top}


"""
ENTRY = """    "peak": Optimizer(
        "Peak",
        peak,
        rule=("top ← max({fade}·top, s)", "θ ← θ − α·m/√top"),
        state=("m", "s", "top"),
        parameters=(Parameter("fade", "Peak fading", 0.95, low=0.5, high=1),),
        stride=0.1,
    ),
}
"""
ALONE = "/#data=tutorial&compare=optimizers&race=peak&start=4,1.5&steps=40"
LINK = f"{ALONE}&fade=0.97&rate=0.3"


def add_to(source):
    """The text of optimizers.py with the update function, and an entry at the end."""
    return source.replace("def gd(", UPDATE + "def gd(").removesuffix("}\n") + ENTRY


def by_hand(steps):
    (X, y), theta, m, s, top = line_design("tutorial"), np.array([4, 1.5]), 0, 0, 0
    for _ in range(steps):
        g = 2 / len(y) * X.T @ (X @ theta - y)
        m, s = (m + g) / 2, 0.9 * s + 0.1 * g**2
        top = np.maximum(0.97 * top, s)
        theta = theta - 0.3 * m / (np.sqrt(top) + 1e-8)
    return theta, top


def end_of(address):
    return table(address)[["theta0", "theta1"]].to_numpy()[-1]


def colors(address):
    return [track["color"] for track in ask(address)["tracks"]]


def check_the_slider():
    assert "fade" in [getattr(part, "name", None) for part in PAGE.layout._traverse()]
    (slider,) = (setting for setting in PAGE.settings if setting.name == "fade")
    assert (slider.widget, slider.label, slider.low, slider.high) == (
        "slider",
        "Peak fading",
        0.5,
        1,
    )
    assert ask(ALONE)["controls"]["fade"]["value"] == "0.95"
    assert "fade" not in ask("/#optimizer=adam")["controls"]


def check_the_link():
    assert not ask(LINK)["complaints"]
    assert_allclose(end_of(LINK), by_hand(40)[0], rtol=1e-10)
    assert "it must be from 0.5 to 1" in said(ask(f"{ALONE}&fade=2"))


def check_the_good_rate():
    distance = np.abs(np.linalg.lstsq(*line_design("tutorial"), rcond=None)[0] - [4, 1.5]).max()
    assert 0.09 * distance < float(ask(ALONE)["controls"]["rate"]["value"]) <= 0.1 * distance


def check_the_step_panel():
    reply = ask(f"{LINK}&at=30")
    assert "top ← max(0.97·top, s)" in said(reply)
    rows = step_cells(reply)
    assert {"m", "m before", "s", "s before"} < set(rows)
    for name, steps in (("top before", 30), ("top", 31)):
        assert list(map(text_of, rows[name])) == [format_number(v, 4) for v in by_hand(steps)[1]]


def pinned():
    (button,) = find(ask(LINK)["panels"]["verdicts"], "button")
    return f"/#data=tutorial&steps=40&pins={button[1]['set']['pins']}"


def check_the_pin():
    assert orjson.loads(pinned().partition("pins=")[2])[0]["fade"] == "0.97"
    assert_allclose(end_of(pinned()), by_hand(40)[0], rtol=1e-10)


def check_the_colours():
    race = "/#compare=optimizers&race="
    assert colors(f"{race}gd,adam,peak") == ["run1", "run6", "run4"]
    assert len(set(colors(f"{race}gd,nesterov,adagrad,rmsprop,adam,peak"))) == 6
    assert len(set(colors(f"{pinned()}&compare=optimizers&race=gd,peak"))) == 3
    everything = f"{race}gd,momentum,nesterov,adagrad,rmsprop,adam,peak"
    assert "Untick another to see Peak" in said(ask(everything))


def check_the_scripts(python=sys.executable, library="numpy"):
    check_scripts(python, [LINK, f"{pinned()}&optimizer=peak", f"{LINK}&chart=rates"], library)


def check_all():
    checks = [value for name, value in globals().items() if name.startswith("check_the_")]
    for check in checks:
        check()
    print(len(checks))
