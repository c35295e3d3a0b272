"""The settings that describe a model of several features. Features builds one; Descent runs it."""

from dataclasses import replace

import orjson

from components.framework.settings import Switch, Text
from components.framework.values import Values
from components.inputs import data_source
from components.inputs.notes import note_text
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Split
from core.errors import InputError
from core.features.design import TooFewRows, build_design
from core.features.regression import Regression, regress
from core.features.terms import Model, Term, parse_terms

TARGET = replace(data_source.Y, label="Target", holds=("data", "split"))
TERMS = Text(
    "terms", "Features", "", longest=8000, reset_by=data_source.SOURCE, holds=("intercept",)
)
INTERCEPT = Switch("intercept", "Intercept", True, reset_by=data_source.SOURCE)
LOG_TARGET = Switch("logy", "Log of the target", False, reset_by=(*data_source.SOURCE, "y"))

TIPS_TERMS = (Term("x", "total_bill"), Term("x", "size"), Term("onehot", "day"))


def terms_text(terms: tuple[Term, ...] | list[Term]) -> str:
    return orjson.dumps([term.as_list() for term in terms]).decode()


def read_model(values: Values, dataset: Dataset) -> Model:
    target = data_source.read_column(values, TARGET, dataset, dataset.y)
    tips = dataset.key == "tips" and values.given(TERMS) is None
    others = [
        name
        for name in (values.given(data_source.X), dataset.x, *dataset.numeric)
        if name in dataset.numeric and name != target
    ]
    if dataset.uploaded and others:
        values.record(data_source.X, str(others[0]))
    terms = TIPS_TERMS if tips else tuple(Term("x", str(name)) for name in others[:1])
    items = values.read_json(TERMS, list)
    if values.given(TERMS):
        try:
            terms = parse_terms(items, dataset)
        except InputError as error:
            values.reject(TERMS, str(error))
    values.adjust(TERMS, value=terms_text(terms))
    return Model(target, terms, values.read(INTERCEPT, default=not tips), values.read(LOG_TARGET))


def fit_model(dataset: Dataset, model: Model, split: Split) -> Regression:
    key = ("regression", dataset.key, model, split)
    try:
        return remember(key, lambda: regress(build_design(dataset, model, split)))
    except TooFewRows as error:
        raise InputError(" ".join([*map(note_text, error.notes), str(error)])) from None
