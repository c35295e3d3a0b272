"""The Cost page's layout, and which view it shows."""

import pandas as pd

from components.framework.digits import DIGITS
from components.framework.page import Page
from components.framework.settings import declared_in
from components.framework.values import Values
from components.framework.view import View
from components.framework.widgets import bar, card, control, controls, panel, workspace
from components.inputs import corrections, data_source
from components.pages.cost import settings as s
from components.pages.cost.batches import read_batches, show_batches
from components.pages.cost.methods import methods_table, show_methods

LAYOUT = workspace(
    main=[
        *data_source.data_controls(),
        *controls(s.ROWS, s.FEATURES, s.BATCH, s.SIZE, s.STEPS, s.SCALING, s.ALONG),
        panel("measure"),
    ],
    more=[control(DIGITS), data_source.more_data_controls()],
    says=[panel("findings", live=True)],
    above=bar(s.VIEW),
    cards=[
        card(name) for name in ("counts", "here", "times", "points", "reads", "updates", "noise")
    ],
)


def render(values: Values, view: View) -> None:
    (show_methods if values.read(s.VIEW) == "methods" else show_batches)(values, view)


def table(values: Values) -> pd.DataFrame:
    if values.read(s.VIEW) == "methods":
        return methods_table(values)
    curve = read_batches(values).curve
    return pd.DataFrame(vars(curve) | {"reads": curve.reads})


SETTINGS = (*declared_in(data_source, corrections, s), DIGITS)
PAGE = Page("/cost", "Cost", SETTINGS, LAYOUT, render, table)
