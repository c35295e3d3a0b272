"""The scripts of a visit: Plotly's trimmed copy, and only those of Dash's that are used."""

import re
from pathlib import Path

import dash
import plotly

from app import server
from components.server.document import DASH_SCRIPTS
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


def test_a_visit_names_three_scripts_and_all_of_dash_is_in_one():
    client = server.test_client()
    scripts = re.findall(r'<script[^>]* src="([^"]+)"', client.get("/").text)
    assert [Path(each).name for each in scripts] == ["plotly.min.js", "dash-renderer.js", "main.js"]
    assert "window.DashRenderer" in client.get(scripts[1]).text


def test_the_joined_scripts_are_those_that_dash_would_name_less_the_unused():
    usual = dash.Dash(__name__)
    usual.layout = dash.html.Div()
    named = re.findall(r'suites/dash/([^"]+)"', usual.server.test_client().get("/").text)
    used = [each for each in named if not re.match("dash_table/|dcc/|deps/polyfill", each)]
    assert tuple(re.sub(r"\.v[\d_]+m\d+", "", each) for each in used) == DASH_SCRIPTS
