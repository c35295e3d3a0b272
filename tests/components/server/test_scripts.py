"""The scripts of a visit: Plotly's trimmed copy, and only those of Dash's that are used."""

import re
from pathlib import Path

import plotly

from app import server
from components.server.serving import ASSETS

WHOLE = (Path(plotly.__file__).parent / "package_data/plotly.min.js").read_text("utf-8")
TRIMMED = (ASSETS / "vendor/plotly.min.js").read_text("utf-8")


def trace_types(bundle):
    return set(re.findall(r'moduleType:"trace",name:"(\w+)"', bundle))


def test_the_trimmed_plotly_is_the_pinned_version():
    assert re.search(r"plotly\.js v.+", WHOLE)[0] in TRIMMED.splitlines()[2]


def test_the_trimmed_plotly_has_exactly_the_trace_types_that_pages_draw():
    code = "".join(path.read_text("utf-8") for path in ASSETS.parent.glob("components/**/*.py"))
    drawn = set(re.findall(r'(?:"type": |type=)"(\w+)"', code)) & trace_types(WHOLE)
    assert "mesh3d" in drawn and drawn | {"scatter"} == trace_types(TRIMMED)  # Plotly's core


def test_a_visit_names_none_of_the_unused_scripts():
    scripts = " ".join(
        re.findall(r'<script[^>]* src="([^"]+)"', server.test_client().get("/").text)
    )
    assert "dash_renderer" in scripts and "vendor/plotly.min.js" in scripts
    assert not re.search("dash_table|dash_core_components|polyfill|package_data", scripts)
