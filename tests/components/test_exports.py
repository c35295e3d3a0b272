"""Exported code is run, and must reach the numbers that the page shows."""

import io
import zipfile

import numpy as np
import orjson
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from components.respond import page_and_values
from components.teaching.downloads import download
from components.teaching.drawer import facts_at
from components.uploaded import store
from components.validation import export as validation_export
from tests.components.replies import settings_of

DESCENTS = [
    "/",
    "/#data=mpg&degree=4&sampling=fresh&loss=half&schedule=inverse&steps=150",
    "/#data=tips&compare=optimizers&race=gd,momentum,nesterov,adagrad,rmsprop,adam&batch=30&beta1=0.8",
    "/#data=tutorial&clock=epochs&steps=3&schedule=step&epsilon=0.01",
    '/#data=tips&intercept=1&terms=[["x","size"],["onehot","day"]]',
    "/#data=himmelblau",
    "/#data=formula&formula=sin(t0)%2Babs(t0)^1.5*exp(1)",
]


def exported(request, kind, library=None):
    request = settings_of(request) if isinstance(request, str) else request
    page, values = page_and_values(request)
    return download(page, values, kind, library or page.libraries[0])[1]


def table(request):
    return pd.read_csv(io.BytesIO(exported(request, "table")))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run an export in a folder of its own, and return its variables."""

    def run(request, kind="script"):
        zipfile.ZipFile(io.BytesIO(exported(request, kind))).extractall(tmp_path)
        monkeypatch.chdir(tmp_path)
        if kind == "script":
            cells = [(tmp_path / "experiment.py").read_text("utf-8")]
        else:
            notebook = orjson.loads((tmp_path / "experiment.ipynb").read_bytes())
            cells = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        names = {}
        for cell in cells:
            assert "core." not in cell and "components" not in cell
            exec(cell, names)
        return names

    return run


@pytest.mark.parametrize("address", DESCENTS)
@pytest.mark.parametrize("kind", ["script", "notebook"])
def test_the_numpy_code_makes_the_same_runs(run, address, kind):
    ends, names = table(address).groupby("run", sort=False).last(), run(address, kind)
    assert [name for name, _ in names["runs"]] == ends.index.tolist()
    assert_allclose(
        [theta for _, theta in names["runs"]], ends.filter(like="theta"), rtol=1e-6, atol=1e-9
    )


@pytest.mark.parametrize(
    "address",
    [
        "/overfitting#data=houses",
        "/overfitting#data=mpg&rows=6&split=none",
        "/overfitting#data=mpg&x=model_year",
    ],
)
def test_the_code_for_error_against_degree_matches(run, address):
    assert_allclose(
        run(address)["errors"][:14],
        table(address)[["train_mse", "test_mse"]][:14],
        rtol=1e-6,
        atol=1e-12,
    )


@pytest.mark.parametrize(
    "settings",
    [
        "penalty=ridge&lambda=0.01",
        "penalty=lasso&lambda=0.02",
        "data=houses&penalty=lasso&degree=8",
    ],
)
def test_the_code_for_a_penalty_matches(run, settings):
    address = f"/overfitting#view=penalty&{settings}"
    facts = facts_at(*settings_of(address).values())
    assert run(address)["errors"] == pytest.approx(
        {"train": facts["train"], "test": facts["test"]}, rel=1e-6
    )


@pytest.mark.parametrize("data", ["wave", "mpg&x=cylinders"])
def test_the_code_for_many_samples_matches(run, data):
    address = f"/overfitting#view=samples&data={data}"
    errors = run(address)["errors"]
    assert_allclose(errors, table(address)[errors.columns], rtol=1e-6, atol=1e-12)


def test_the_code_for_the_learning_curve_matches(run):
    address = "/overfitting#view=more&data=tips&degree=2"
    assert_allclose(
        run(address)["errors"], table(address).dropna().set_index("rows"), rtol=1e-6, atol=1e-12
    )


@pytest.mark.parametrize(
    "settings",
    [
        "method=holdout",
        "data=mpg&highest=4",
        "data=line&size=15&method=loo&highest=3",
        "data=tips&method=repeated&folds=3&highest=2",
        "data=wave&tune=ridge&folds=3",
    ],
)
def test_the_code_for_validation_matches_and_leaves_the_test_set_sealed(run, settings):
    names = run(f"/validation#{settings}")
    assert_allclose(names["errors"], table(f"/validation#{settings}").validation_mse, rtol=1e-6)
    assert names["test"].empty


def test_the_code_for_a_committed_model_gives_its_test_error(run):
    assert np.sqrt(run("/validation#method=holdout&commit=9")["test_mse"]) == pytest.approx(
        319797.266
    )


def test_the_code_for_stability_makes_the_same_picks(run, monkeypatch):
    from components.validation.stability import picks
    from components.validation.study import read_study

    monkeypatch.setattr(validation_export, "RESHUFFLES", 3)
    address = "/validation#view=stability&data=curve&size=20&folds=3&repeats=2&highest=4"
    study, found = read_study(page_and_values(settings_of(address))[1]), run(address)["picks"]
    expected = np.transpose([picks(study, k) for k in range(3)]).tolist()
    assert [found["holdout"], found["kfold"], found["loo"] * 3, found["repeated"]] == expected


@pytest.mark.parametrize(
    "address",
    [
        "/features",
        "/features#intercept=1",
        '/features#data=mpg&terms=[["powers","model_year",10],["onehot","origin"]]&intercept=0',
        '/features#data=houses&terms=[["powers","yr_built",8]]&intercept=0',
        '/features#data=mpg&logy=1&terms=[["log","weight"],["std","acceleration"],["onehot","cylinders","4"],["product","weight","horsepower"]]',
        '/features#data=houses&terms=[["powers","sqft_living",5],["sqrt","sqft_lot"]]',
    ],
)
def test_the_code_for_a_feature_model_matches(run, address):
    names, facts = run(address), facts_at(*settings_of(address).values())
    assert_allclose(names["coefficients"], table(address).coefficient, rtol=1e-6)
    assert names["errors"]["train"] ** 2 == pytest.approx(facts["train"])


def test_odd_names_become_neither_code_nor_formulas(run):
    odd = ["=1+1", '"""); raise SystemExit #', "@role\\", "self"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 4)), columns=odd)
    frame["self"] = ["=cmd()", "None", "-x"] * 10
    shared = {
        "data": "upload",
        "file": store().put(frame.to_csv(index=False).encode(), "odd.csv")[0],
        "y": odd[1],
    }
    terms = orjson.dumps([["x", odd[0]], ["x", odd[2]], ["onehot", "self", "None"]]).decode()
    request = {"page": "/features", "settings": shared | {"terms": terms}}
    names = run(request)
    assert_allclose(names["coefficients"], table(request).coefficient)
    words = [*names["data"].columns, *names["data"]["self"], *table(request).column]
    assert not any(word.startswith(("=", "@", "-", "+")) for word in words)
    assert len(run({"page": "/", "settings": shared | {"x": odd[2]}})["runs"]) == 3
    assert len(run({"page": "/overfitting", "settings": shared}, "notebook")["errors"]) == 21
