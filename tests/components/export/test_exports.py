"""Exported code is run, and must compute the table that its page exports."""

import os
import subprocess
import sys

import numpy as np
import orjson
import pandas as pd
import pytest
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose

from components.inputs.uploaded import store
from tests.components.export.exports import (
    ADDRESSES,
    FEATURES,
    OVERFITTING,
    VALIDATION,
    assert_same_table,
    check_scripts,
    run_notebook,
    table,
    unpack,
)
from tests.components.export.new_loss import check_new_loss
from tests.components.replies import ask, column, marks, said, settings_of, uploaded


def computed(names):
    return names["table"].assign(**names.get("figures", {}))


def upload(frame):
    return {"data": "upload", "file": store().put(frame.to_csv(index=False).encode(), "a.csv")[0]}


def test_every_script_computes_its_table_in_a_process_of_its_own():
    check_scripts(sys.executable, ADDRESSES)


def test_a_new_loss_is_exported_from_its_entry():
    check_new_loss(sys.executable, "numpy")


@pytest.mark.parametrize(
    "address", OVERFITTING + [address for address in VALIDATION if "view=final" in address]
)
@pytest.mark.usefixtures("every_digit")
def test_the_notebook_holds_the_curves_that_are_drawn(address):
    names, reply = run_notebook(address), ask(address)
    if "view=samples" in address:
        [drawn] = marks(reply, "fit", kind="lines")
        models, x, y = names["models"], column(drawn["x"]), column(drawn["ys"])
    else:
        [drawn] = marks(reply, "fit", kind="line", color="model")
        models, (x, y) = [names["model"]], map(column, drawn["at"])
    found = [model.predict(pd.DataFrame({"x": x})) for model in models]
    assert_allclose(np.ravel(found), y, rtol=1e-6, atol=1e-9)


@pytest.mark.parametrize("address", VALIDATION)
def test_test_rows_leave_only_beside_their_error(address):
    opened = "saw" in ask(address)
    assert opened == ("commit=" in address and "stability" not in address)
    assert run_notebook(address)["test"].empty != opened
    assert any("test" in name for name in table(address)) == opened


def test_which_rate_shows_no_test_error_and_exports_none():
    address = "/#chart=rates&steps=5"
    assert "saw" not in ask(address)
    assert run_notebook(address)["test"].empty


def test_the_code_cross_validates_a_column_that_one_fold_sees_as_zeros():
    frame = pd.DataFrame({"a": [1, *[0] * 11], "y": np.arange(12.0)})
    settings = upload(frame) | {"y": "y", "terms": '[["x","a"]]', "intercept": "0", "split": "none"}
    request = {"page": "/features", "settings": settings}
    assert_same_table(computed(run_notebook(request)), request)


def test_separable_classes_are_exported_without_a_best_fit():
    found = table("/#data=moons&size=20&degree=4&show=table&steps=30")
    assert found.filter(like="best_").empty
    assert set(found.coefficients_of.dropna()) == set(found.run.dropna())


def test_a_committed_model_has_the_known_test_error():
    figures = run_notebook("/validation#method=holdout&commit=9")["figures"]
    assert figures["committed_test_rmse"] == pytest.approx(319797.266)


def test_high_degrees_of_the_houses_are_not_dropped():
    names = run_notebook("/overfitting#data=houses")
    x, y = names["train"].x, names["train"].y
    wanted = [np.mean((Polynomial.fit(x, y, degree)(x) - y) ** 2) for degree in range(14)]
    assert_allclose(names["table"].train_mse[:14], wanted, rtol=1e-8)


@pytest.mark.parametrize("name", ["one_far_x.csv", "growth.csv", "huge_error.csv"])
def test_the_code_keeps_the_training_errors_of_awkward_files(name):
    address = f"/overfitting#{uploaded(name)}&split=none"
    wanted = table(address).train_mse
    assert_allclose(run_notebook(address)["table"].train_mse, wanted, 1e-5, 1e-12 * wanted[0])


@pytest.mark.parametrize("page", ["/features#", "/validation#view=final&highest=3&folds=2&"])
def test_the_code_finds_no_t_or_r_squared_in_the_rounding_of_a_constant(page):
    address = page + uploaded("constant_y.csv")
    found = computed(run_notebook(address))
    assert found.filter(regex="^t$|r_squared").isna().all(axis=None)
    assert_same_table(found, address)


@pytest.mark.parametrize("address", FEATURES)
def test_the_code_speaks_of_dependence_when_the_page_does(address, capsys):
    assert_same_table(computed(run_notebook(address)), address)
    assert ("Some columns are dependent" in capsys.readouterr().out) == (
        "no single best answer" in said(ask(address))
    )


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
@pytest.mark.parametrize(
    ("address", "printed"),
    [
        ("/#compare=optimizers&steps=5", b"\\u03b1"),
        ("/#compare=optimizers&steps=5&chart=rates", b"final_loss"),
        ("/overfitting#view=penalty&degree=2&metric=rmse", b"test_rmse"),
        ("/validation#view=final&highest=2&folds=2", b"poly 1"),
        ('/features#matrix=gram&terms=[["powers","温度",2],["onehot","città"]]', b"\\u6e29\\u5ea6"),
    ],
)
def test_scripts_print_to_a_pipe_that_lacks_their_letters(tmp_path, address, printed, encoding):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["温度", "Δy"])
    request = settings_of(address)
    request["settings"] |= upload(frame.assign(città=["Łódź", "Zürich", "🙂"] * 10)) | {"y": "Δy"}
    unpack(request, tmp_path)
    env = os.environ | {"PYTHONIOENCODING": encoding}
    assert printed in subprocess.check_output(
        [sys.executable, "experiment.py"], cwd=tmp_path, env=env
    )


def test_a_script_runs_where_output_is_no_file_as_in_idle(tmp_path):
    unpack("/", tmp_path)
    code = "import io, runpy, sys; sys.stdout = io.StringIO(); runpy.run_path('experiment.py')"
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0


def test_odd_names_become_neither_code_nor_formulas():
    odd = ["=1+1", '"""); raise SystemExit #', "@role\\", "self"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 4)), columns=odd)
    frame["self"] = ["=cmd()", "None", "-x"] * 10
    shared = upload(frame) | {"y": odd[1]}
    terms = orjson.dumps([["x", odd[0]], ["x", odd[2]], ["onehot", "self", "None"]]).decode()
    request = {"page": "/features", "settings": shared | {"terms": terms}}
    names = run_notebook(request)
    assert_allclose(names["coefficients"], table(request).coefficient)
    words = [*names["data"].columns, *names["data"]["self"], *table(request).column]
    assert not any(word.startswith(("=", "@", "-", "+")) for word in words)
    assert len(run_notebook({"page": "/", "settings": shared | {"x": odd[2]}})["runs"]) == 3
    assert len(run_notebook({"page": "/overfitting", "settings": shared})["table"]) == 21
