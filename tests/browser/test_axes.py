"""The axes of flat plots: each label is true, whole and clear of the others."""

import itertools
import re

import numpy as np
import pytest

from tests.components.export.exports import ADDRESSES

SCREENS = {
    "laptop": {},
    "phone": {"viewport": {"width": 360, "height": 740}, "device_scale_factor": 2},
}
FLAT = """Object.entries(lab.plots[lab.state.page] ?? {})
    .filter(([, plot]) => plot.isSeen && !plot.solid).map(([name]) => name)"""
TICKS = """(axes) => axes.map(([span, length]) => lab.modules["plot/frame.js"]
    .ticksOf({span}, length, "x").map(({value, lines}) => [value, ...lines]))"""
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def number(label):
    """What a reader takes a label for, or None if it is not a number."""
    text = re.sub("^10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "1×10", label).replace("×10", "e").translate(PLAIN)
    for suffix, power in (("k", "e3"), ("M", "e6"), ("B", "e9")):
        text = text.replace(suffix, power)
    return float(text) if re.fullmatch(r"-?[\d.]+(e-?\d+)?", text) else None


def touch(a, b):
    return all(a[k][0] < b[k][1] and b[k][0] < a[k][1] for k in "xy")


def assert_legible(lab, name):
    labels, size = lab.labels(name), dict(zip("xy", lab.plot(name, "plot.size"), strict=True))
    assert len(labels) >= 3
    for label, k in itertools.product(labels, "xy"):
        assert label[k][0] > -1 and label[k][1] < size[k] + 1, (name, label)
    assert not [pair for pair in itertools.combinations(labels, 2) if touch(*pair)], name


@pytest.mark.parametrize("screen", SCREENS)
def test_labels_are_whole_and_apart_in_every_view(visit, screen):
    lab = visit("/cost", **SCREENS[screen])
    for address in [*ADDRESSES, "/cost", "/cost#view=batches"]:
        for name in lab.visit(address).page.evaluate(FLAT):
            assert_legible(lab, name)


@pytest.mark.parametrize("address", ["/#data=houses", "/validation", "/cost#view=batches"])
def test_labels_are_whole_and_apart_for_a_presenter(visit, address):
    lab = visit(address).press("p")
    for name in lab.page.evaluate(FLAT):
        assert_legible(lab, name)


@pytest.mark.parametrize(
    ("address", "name"), [("/", "contour"), ("/", "curves"), ("/validation", "fit")]
)
def test_each_label_stands_where_marks_put_its_number(visit, address, name):
    lab = visit(address)
    corner = lab.page.locator(f"[data-card={name}] .plot").bounding_box()
    numbers = [label for label in lab.labels(name) if number(label["text"]) is not None]
    assert len(numbers) >= 6
    for label in numbers:
        axis, value = int(label["align"] == "right"), number(label["text"])
        expected = lab.pixel(name, value, value)[axis] - corner["xy"[axis]]
        assert np.mean(label["xy"[axis]]) == pytest.approx(expected, abs=2.5), label


def test_equal_axes_have_one_scale(visit):
    lab = visit("/#data=tips&equal=1")
    across, down = np.subtract(lab.pixel("contour", 1, 0), lab.pixel("contour", 0, 1))
    assert across == pytest.approx(down, rel=0.01)


def test_ticks_read_as_their_values_at_any_size(visit):
    random = np.random.default_rng(0)
    middles = random.choice([-1, 1], 600) * 10 ** random.uniform(-20, 20, 600)
    halves = abs(middles) * 10 ** random.uniform(-7, 1, 600)
    spans = np.column_stack([middles - halves, middles + halves])
    axes = list(zip(spans.tolist(), random.uniform(40, 1800, 600).tolist(), strict=True))
    found = visit("/cost").page.evaluate(TICKS, axes)
    for (low, high), ticks in zip(spans, found, strict=True):
        values, labels = zip(*ticks, strict=True)
        assert len(values) >= 2 and low <= min(values) and max(values) <= high
        assert [*map(number, labels)] == pytest.approx(values, rel=0, abs=1e-6 * (high - low))
