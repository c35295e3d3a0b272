"""Reads the data, the model and the split from the Features page's settings."""

from components.framework.values import Values
from components.inputs import data_source
from components.inputs.model import read_model
from core.data.datasets import Dataset
from core.data.splits import Split
from core.features.terms import Model


def read_design(values: Values) -> tuple[Dataset, Model, Split]:
    name = data_source.read_source(values, "tips")
    dataset = data_source.read_dataset(values, name)
    unchosen = values.given(data_source.DATA) != name
    split = data_source.read_split(values, dataset, "none" if unchosen else None)
    # Choosing tips from the menu gives the page as it opens, with every row in the fit.
    values.adjust(data_source.DATA, brings={"tips": {data_source.SPLIT.name: "none"}})
    return dataset, read_model(values, dataset), split
