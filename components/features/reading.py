"""From the Features page's settings to its data, model and split."""

from components import choose
from components.model import read_model
from components.values import Values
from core.datasets import Dataset
from core.samples import Split
from core.terms import Model


def read_design(values: Values) -> tuple[Dataset, Model, Split]:
    name = choose.read_source(values, "tips")
    dataset = choose.read_dataset(values, name)
    unchosen = values.given(choose.DATA) != name
    split = choose.read_split(values, dataset, "none" if unchosen else None)
    # Choosing tips from the menu gives the page as it opens, with every row in the fit.
    values.adjust(choose.DATA, brings={"tips": {choose.SPLIT.name: "none"}})
    return dataset, read_model(values, dataset), split
