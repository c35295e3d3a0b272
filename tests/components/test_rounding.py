"""Rounded columns are written with the same digits, and drawn in the same places."""

import numpy as np
import orjson
import pytest

from components.plotting.rounding import pack_rough, pack_rounded
from components.server.serving import gzipped
from core.notation import format_number
from tests.components.replies import ask, column, stop_rounding

RANDOM = np.random.default_rng(0)
HALVES = (RANDOM.integers(1000, 10000, 500) + 0.5) * 10.0 ** RANDOM.integers(-9, 9, 500)
NUMBERS = np.concatenate(
    [
        RANDOM.normal(size=3000) * 10.0 ** RANDOM.integers(-12, 14, 3000),
        RANDOM.normal(size=300) * 10.0 ** RANDOM.integers(-320, 305, 300),
        *(HALVES * (1 + away) for away in (0, 3e-16, -3e-16, 1e-12, -1e-12, 1e-6, -1e-6)),
        *(10.0 ** np.arange(-9, 12) * (1 + away) for away in (0, -2e-16, -1e-11, -4e-5, -6e-5)),
        [0, np.nan, np.inf, -np.inf, 12344.5, 12345.5, 7.0005],
    ]
)


@pytest.mark.parametrize("width", [np.inf, 1e6, 30, 1, 1e-3, 1e-9, 0, np.nan])
def test_a_rounded_column_keeps_its_digits_and_its_place(width):
    sent = column(*pack_rounded(NUMBERS, width))
    assert [*map(format_number, sent)] == [*map(format_number, NUMBERS)]
    finite = np.isfinite(NUMBERS)
    assert not (np.abs(sent[finite] - NUMBERS[finite]) > width / 1000).any()


@pytest.mark.parametrize("width", [np.inf, 1e6, 30, 1, 0.07, 1e-9, 0, np.nan])
def test_a_rough_column_keeps_its_place_and_the_digits_that_are_read(width):
    read = [0, 17, len(NUMBERS) - 1]
    sent = column(*pack_rough([NUMBERS], [np.full(len(NUMBERS), width)], read))
    assert [*map(format_number, sent[read])] == [*map(format_number, NUMBERS[read])]
    finite = np.isfinite(NUMBERS)
    np.testing.assert_array_equal(sent[~finite], NUMBERS[~finite])
    assert not (np.abs(sent[finite] - NUMBERS[finite]) > width / 1000).any()


def exact_and_sent(address, monkeypatch, hurried=False):
    sent = ask(address, hurried=hurried)
    stop_rounding(monkeypatch)
    pairs = zip(ask(address)["tracks"], sent["tracks"], strict=True)
    return sent, [
        [{name: column(each) for name, each in track["columns"].items()} for track in pair]
        for pair in pairs
    ]


def theta_of(columns):
    return np.array([each for name, each in columns.items() if name.startswith("theta")])


@pytest.mark.parametrize(
    "link",
    [
        "",
        "rate=0.4",
        "zoom=16",
        "data=houses&features=raw",
        "data=mpg&features=raw&degree=4&optimizer=adam",
        "data=mpg&features=standardised&degree=10&zoom=16",
        "data=mpg&degree=2&penalty=lasso&lambda=4&zoom=16",
        "data=tips&loss=mae&zoom=16",
        "data=houses-all&steps=5000&at=777",
        "clock=epochs&at=3",
        "data=curve&size=30&test=60&draw=10&degree=7&features=standardised&steps=600",
    ],
)
@pytest.mark.parametrize("hurried", [False, True])
def test_paths_and_fits_are_drawn_where_the_exact_ones_would_be(link, hurried, monkeypatch):
    reply, pairs = exact_and_sent(f"/#{link}", monkeypatch, hurried)
    assert not reply["complaints"]
    contour, fit = (reply["cards"][name]["figure"] for name in ("contour", "fit"))
    [path] = [m["columns"] for m in reply["cards"]["contour"]["marks"] if m.get("track") == 0]
    errors = np.log10(reply["cards"]["curves"]["figure"]["frame"]["y"]["span"])
    now = float(reply["controls"]["at"]["value"]) if "at=" in link else reply["clock"]["end"]
    for track, (exact, sent) in zip(reply["tracks"], pairs, strict=True):
        assert ("readable" in track) == hurried and (sent["step"] == exact["step"]).all()
        read = track.get("readable", np.arange(len(sent["step"])))
        if track is reply["tracks"][reply["clock"]["lead"]]:
            assert np.flatnonzero(sent.get("time", sent["step"]) <= now + 1e-9)[-1] in read
        for name in exact:
            written = ([*map(format_number, each[name][read])] for each in (sent, exact))
            assert next(written) == next(written)
        for name in {"train", "test"} & exact.keys():
            drawn, true = (np.log10(each[name]).clip(*errors) for each in (sent, exact))
            assert np.abs(drawn - true).max() <= np.ptp(errors) / 950
        for name, axis in zip(path, "xy", strict=True):
            width = np.ptp(contour["frame"][axis]["span"])
            assert np.abs(sent[name] - exact[name]).max() <= width / 1000
        error = theta_of(sent) - theta_of(exact)
        moved = column(fit["model"]["basis"]).reshape(-1, len(error)) @ error
        assert np.abs(moved).max() <= np.ptp(fit["frame"]["y"]["span"]) / 1000


@pytest.mark.parametrize("hurried", [False, True])
def test_a_curved_boundary_is_drawn_where_the_exact_one_would_be(hurried, monkeypatch):
    reply, pairs = exact_and_sent("/#data=moons&degree=5", monkeypatch, hurried)
    model = reply["cards"]["fit"]["figure"]["model"]
    across, up = (column(model[axis]).reshape(model["side"], -1) for axis in ("across", "up"))
    basis = np.kron(across, up) @ column(model["square"]).reshape(across.shape[1] ** 2, -1)
    for exact, sent in pairs:
        assert np.abs(basis @ (theta_of(sent) - theta_of(exact))).max() <= 1e-3


@pytest.mark.parametrize("rate", [0.001, 0.05, 0.15, 2])
def test_a_reply_to_the_rate_slider_is_small(rate):
    have = {name: card["key"] for name, card in ask("/")["cards"].items()}
    assert len(gzipped(orjson.dumps(ask(f"/#rate={rate}", have=have)))) <= 6000


@pytest.mark.parametrize("link", ["degree=7", "degree=20", "data=houses&degree=9", "view=samples"])
def test_fitted_curves_are_drawn_where_the_exact_ones_would_be(link, monkeypatch):
    sent = ask(f"/overfitting#{link}")["cards"]["fit"]
    stop_rounding(monkeypatch)
    exact = ask(f"/overfitting#{link}")["cards"]["fit"]
    assert sent["marks"] != exact["marks"]
    spans = [sent["figure"]["frame"][axis]["span"] for axis in "xy"]
    for pair in zip(sent["marks"], exact["marks"], strict=True):
        columns = (map(column, mark.get("at") or (mark["x"], mark["ys"])) for mark in pair)
        for span, rounded, true in zip(spans, *columns, strict=True):
            assert np.abs(rounded.clip(*span) - true.clip(*span)).max() <= np.ptp(span) / 4000
