"""Paths stay clear against the loss in both themes, with each common kind of colour vision."""

import re
from pathlib import Path

import numpy as np
import pytest

LIGHT, DARK = (Path(__file__).parents[2] / "assets/css/theme.css").read_text().split('="dark"]')
# These are Machado, Oliveira and Fernandes' (2009) matrices for linear RGB, at full severity.
VISIONS = {
    "typical": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def seen(theme, names, vision):
    """The colours whose names match, in CIELAB."""
    codes = re.findall(rf"--(?:{names}): #(\w+);", theme)
    rgb = np.array([list(bytes.fromhex(code)) for code in codes]) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    xyz = np.clip(linear @ np.transpose(vision), 0, 1) @ TO_XYZ.T / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116).T
    return np.column_stack([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("vision", VISIONS)
def test_runs_differ_from_their_halo_the_contours_and_the_bottom_of_the_bowl(theme, vision):
    runs = seen(theme, r"run\d", VISIONS[vision])
    grounds = seen(theme, "card|floor|shade[0-2]|tone[0-8]", VISIONS[vision])
    assert len(runs) == 6 and len(grounds) == 14
    assert np.linalg.norm(runs[:, None] - grounds, axis=-1).min() > 20


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("vision", VISIONS)
def test_classes_differ_from_each_other_and_from_every_run(theme, vision):
    classes, sides = (seen(theme, rf"{name}\d", VISIONS[vision]) for name in ("class", "side"))
    others = seen(theme, r"run\d|card", VISIONS[vision])
    assert np.linalg.norm(classes[:, None] - others, axis=-1).min() > 20
    assert all(np.linalg.norm(first - second) > 30 for first, second in (classes, sides))
