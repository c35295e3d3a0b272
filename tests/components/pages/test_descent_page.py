import numpy as np
import orjson
import pytest
from numpy.testing import assert_allclose

from components.inputs.data_source import TABLES
from core.descent.optimizers import OPTIMIZERS
from tests.components.replies import ask, column, find, marks, said, step_cells, text_of
from tests.facts import VALUES, line_design

SOURCES = [option[0] for option in TABLES if option[0] != "upload"]


def path(reply, index=0):
    track = reply["tracks"][index]
    return np.transpose([column(track["columns"][f"theta{k}"]) for k in range(track["dimension"])])


def test_the_first_screen_has_three_runs_in_four_views_and_a_light_reply():
    first = ask("/")
    assert (
        list(first["cards"]) == ["surface", "contour", "fit", "curves"]
        and len(first["tracks"]) == 3
    )
    moved = ask("/#rate=0.02", have={name: card["key"] for name, card in first["cards"].items()})
    assert not any("figure" in card for card in moved["cards"].values())
    assert len(orjson.dumps(moved)) < 27_000


@pytest.mark.usefixtures("every_digit")
def test_the_page_draws_the_tutorials_path_in_either_convention():
    for address in (
        "/#data=tutorial&rate=0.05&steps=20",
        "/#data=tutorial&rate=0.1&steps=20&loss=half",
    ):
        assert_allclose(path(ask(address)), VALUES["tutorial_line"]["path_learning_rate_0.05"])


@pytest.mark.usefixtures("every_digit")
def test_the_drawn_surface_is_the_loss_with_its_axes_the_right_way_round():
    reply, (X, y) = ask("/#data=tips&split=none&features=raw"), line_design("tips")
    figure = reply["cards"]["surface"]["figure"]
    across, up, height = (
        np.interp(column(shares), (0, 1), figure["layout"]["scene"][f"{axis}axis"]["range"])
        for axis, shares in zip("xyz", figure["terrain"]["at"], strict=True)
    )
    assert_allclose(height, ((X @ [across, up] - y[:, None]) ** 2).mean(axis=0), rtol=1e-5)
    best = list(VALUES["tips"]["tip_on_total_bill"].values())
    assert_allclose([axis[height.argmin()] for axis in (across, up, height)], best, rtol=1e-5)
    assert_allclose(np.ravel(marks(reply, "surface", shape="star")[0]["at"]), best)
    assert reply["cards"]["surface"]["figure"]["marks"][0]["titles"] == [
        "θ₀ (intercept)",
        "θ₁ (total_bill)",
        "MSE",
    ]
    rings = reply["cards"]["contour"]["figure"]["marks"][0]
    for ring in np.reshape([*map(column, rings["at"])], (2, -1, rings["points"])).swapaxes(0, 1):
        losses = ((X @ ring - y[:, None]) ** 2).mean(axis=0)
        assert_allclose(losses, losses[0])


def test_a_landscapes_contour_is_lowest_at_its_minimum():
    figure = ask("/#data=formula&formula=(t0-2)^2%2B3(t1%2B1)^2")["cards"]["contour"]["figure"]
    [relief] = figure["marks"]
    x, y = (np.linspace(*figure["frame"][axis]["span"], relief["side"]) for axis in "xy")
    row, place = divmod(column(relief["shade"]).argmin(), relief["side"])
    assert_allclose([x[place], y[row]], [2, -1], atol=0.08)


def test_raw_tips_diverges_above_its_marked_limit_and_no_axis_moves():
    address = "/#data=tips&split=none&features=raw&runs=batch&rate="
    calm, wild = ask(address + "0.002"), ask(address + "0.0022")
    assert wild["controls"]["rate"]["mark"][1] == "diverges above 0.002122"
    assert "Diverged" in said(wild) and "Diverg" not in said(calm)
    assert [card["key"] for card in wild["cards"].values()] == [
        card["key"] for card in calm["cards"].values()
    ]
    assert np.isfinite(path(wild)).all()


def test_a_dragged_start_moves_within_the_plane():
    reply = ask("/#data=mpg&degree=3&from=-10,4")
    assert_allclose(
        [column(reply["tracks"][0]["columns"][name])[0] for name in ("across", "up")], [-10, 4]
    )
    assert_allclose(path(ask("/#from=1.5,-2"))[0], [1.5, -2])


@pytest.mark.parametrize("features", ["raw", "standardised", "orthogonal"])
def test_the_plane_holds_the_start_however_badly_the_powers_are_scaled(features):
    reply = ask(f"/#data=houses&degree=10&features={features}&steps=1")
    top = reply["cards"]["surface"]["figure"]["layout"]["scene"]["zaxis"]["range"][1]
    assert 1 < top / column(reply["tracks"][0]["columns"]["train"])[0] < 1.3


def test_long_runs_are_capped_marked_and_thinned_but_exact_where_paused():
    reply = ask("/#data=houses-all&clock=epochs&steps=50")
    assert "Capped at 20,000 updates" in said(reply)
    assert [mark["label"] for mark in marks(reply, "curves", axis="x")] == [
        "stopped at the limit of 20,000 updates"
    ] * 2
    reply = ask("/#steps=99999&at=12345")
    steps = column(reply["tracks"][2]["columns"]["step"])
    assert (
        "the most is 20,000" in said(reply)
        and len(steps) <= 502
        and {12345, 12346, 20000} <= set(steps)
    )


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.usefixtures("every_digit")
def test_this_steps_printed_numbers_give_the_next_point_drawn(optimizer):
    reply = ask(f"/#data=tutorial&runs=mini&optimizer={optimizer}&rate=0.03&at=14&digits=1")
    cells = step_cells(reply)
    seen = {
        name: np.array([float(text_of(c).replace("−", "-").replace(",", "")) for c in row])
        for name, row in cells.items()
    }
    g, v, m, s = seen["g"], *(seen.get(f"{name} before", 0) for name in "vms")
    direction = {
        "gd": g,
        "momentum": 0.9 * v + g,
        "nesterov": g + 0.9 * (0.9 * v + g),
        "adagrad": g / np.sqrt(s + g**2),
        "rmsprop": g / np.sqrt(0.99 * s + 0.01 * g**2),
        "adam": (0.9 * m + 0.1 * g)
        / (1 - 0.9**15)
        / np.sqrt((0.999 * s + 0.001 * g**2) / (1 - 0.999**15)),
    }[optimizer]
    assert_allclose(seen["θ now"] - 0.03 * direction, path(reply)[15], atol=2e-5)
    x, y = map(column, marks(reply, "fit", halo=True)[0]["at"])
    residuals = path(reply)[14] @ [np.ones(len(x)), x] - y
    assert_allclose(g, [2 * residuals.mean(), 2 * (residuals * x).mean()], rtol=1e-5)


def test_the_offered_decay_settles_the_hovering_run():
    decay = find(ask("/")["panels"]["advice"], "button")[-1][1]["set"]
    gaps = [
        np.mean(column(reply["tracks"][2]["columns"]["train"])[-20:])
        / marks(reply, "curves", axis="y")[0]["value"]
        - 1
        for reply in (ask("/"), ask("/", settings=decay))
    ]
    assert gaps[0] > 0.1 and gaps[1] < 0.002


def test_a_pinned_run_stays_as_it_was_when_the_settings_change():
    before = ask("/#runs=mini&rate=0.03&batch=5&optimizer=momentum&momentum=0.5&from=2,3")
    pins = find(before["panels"]["verdicts"], "button")[0][1]["set"]["pins"]
    after = ask(f"/#runs=batch&rate=0.2&pins={pins}")
    assert_allclose(path(after, 1), path(before))


@pytest.mark.usefixtures("every_digit")
def test_a_dependent_model_shows_its_flat_valley():
    address = '/#data=tips&intercept=1&terms=[["x","total_bill"],["onehot","day"]]'
    reply = ask(address)
    assert reply["cards"]["contour"]["figure"]["frame"]["y"]["title"] == "along the flat valley"
    low, high = reply["cards"]["contour"]["figure"]["frame"]["y"]["span"]
    here, there = (ask(f"{address}&from=0,{along}") for along in (low, high))
    first_losses = [column(each["tracks"][0]["columns"]["train"])[0] for each in (here, there)]
    assert first_losses[0] == pytest.approx(first_losses[1])
    assert np.linalg.norm(path(here)[0] - path(there)[0]) == pytest.approx(high - low)
    assert "has a flat floor" in said(reply)
