"""A printed equation gives the fit that is drawn, or is not printed."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.inputs.uploaded import store
from components.lessons.facts import facts_at
from components.plotting.equations import UNWRITABLE
from tests.calculator import evaluate
from tests.components.replies import ask, said, settings_of, uploaded
from tests.facts import FAULTS

RANDOM = np.random.default_rng(0)
EVEN, NOISE = RANDOM.uniform(0, 10, 40), RANDOM.normal(size=40)
AWKWARD = {
    "plain": (EVEN, np.sin(EVEN) + NOISE / 5),
    "years": (np.arange(1980.0, 2020), 50 + 3 * NOISE),
    "timestamps": (1.7e9 + 60 * EVEN, EVEN + NOISE),
    "tiny x": (1e-9 * EVEN, EVEN**2 + NOISE),
    "large y": (EVEN, 1e9 + EVEN + NOISE),
    "little noise": (EVEN, np.pi * EVEN + 1e-5 * NOISE),
    "skewed": (np.exp(EVEN), EVEN + NOISE),
    "a far point on the line": (np.append(EVEN, 1e7), np.append(EVEN + NOISE, 1e7) / 3),
    **{
        name: tuple(pd.read_csv(FAULTS / name).to_numpy(float).T)
        for name in ("one_far_x.csv", "huge_error.csv", "growth.csv")
    },
}


def opened(**columns):
    data = pd.DataFrame(columns).to_csv(index=False).encode()
    return f"data=upload&file={store().put(data, 'data.csv')[0]}&split=none"


def facts(address):
    return facts_at(*settings_of(address).values())


def terms(*each):
    return f"terms={json.dumps(each)}&intercept=1"


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("degree", [1, 2, 3, 5, 8])
def test_every_pages_equation_gives_the_error_printed_beside_it(name, degree):
    x, y = AWKWARD[name]
    data = f"{opened(x=x, y=y)}&x=x&y=y&degree={degree}"
    fit = facts(f"/overfitting#{data}")
    model = facts(f"/features#{data}&target=y&{terms(['powers', 'x', max(degree, 2)])}")
    printed = [
        (fit["equation"], fit["train"]),
        (facts(f"/#{data}&features=orthogonal&steps=1")["equation"], fit["train"]),
        (model["formula"], model["train"]),
    ]
    for penalty in ("ridge", "lasso"):
        found = facts(f"/overfitting#{data}&view=penalty&penalty={penalty}")
        printed.append((found["equation"], found["train"]))
    for text, mse in printed:
        if UNWRITABLE in text:
            assert degree > 2 and x.max() > 100 * np.median(x)
        else:
            assert np.mean((evaluate(text, x=x) - y) ** 2) == pytest.approx(mse, rel=0.02), text


def test_where_no_equation_will_do_the_coefficients_are_listed():
    text = said(ask(f"/overfitting#{uploaded('one_far_x.csv')}&degree=6"))
    assert UNWRITABLE in text and "q₆: " in text and "y = " not in text


@pytest.mark.parametrize("names", [("z", "x"), ("speed", "x"), ("speed", "z")])
def test_the_equations_own_symbols_are_not_names_of_columns(names):
    x, y = AWKWARD["years"]
    data = opened(**dict(zip(names, (x, y), strict=True)))
    for degree in (1, 3, 6):
        found = facts(f"/overfitting#{data}&x={names[0]}&y={names[1]}&degree={degree}")
        assert not any(f"where {name} " in found["equation"] for name in names)
        missed = evaluate(found["equation"], **{names[0]: x}) - y
        assert_allclose(np.mean(missed**2), found["train"], rtol=0.02)


def test_a_rare_level_keeps_its_term():
    kind = np.where(np.arange(3000) == 7, "rare", "common")
    data = opened(kind=kind, y=(kind == "rare") * 5.0 + 1)
    formula = facts(f"/features#{data}&target=y&{terms(['onehot', 'kind', 'common'])}")["formula"]
    assert formula == "y ≈ 1 + 5·kind_rare"


@pytest.mark.parametrize("page", ["/#", "/overfitting#", "/overfitting#view=penalty&"])
def test_a_constant_y_is_written_as_that_constant(page):
    assert facts(f"{page}{uploaded('constant_y.csv')}&degree=4")["equation"] == "y = 0.1"
