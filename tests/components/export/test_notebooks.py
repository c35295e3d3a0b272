"""Exported notebooks are valid, run whole in an empty folder, and check a student's gradient."""

import io
import sys
import zipfile

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from components.export.downloads import MOST_BYTES_INSIDE
from components.inputs.uploaded import store
from tests.components.export.exports import (
    DESCENT,
    FEATURES,
    OVERFITTING,
    VALIDATION,
    check_notebooks,
    code_of,
    exported,
    notebook_in,
    run_notebook,
)
from tests.components.replies import settings_of

BRIEF = "&runs=batch&steps=5"


@pytest.fixture(autouse=True)
def shown(monkeypatch):
    """The axes of each plot that a notebook shows."""
    found = []

    def show():
        found.append(plt.gca())
        plt.close()

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", show)
    return found


def verdict(names, function, capsys):
    capsys.readouterr()
    names["check"](function)
    return capsys.readouterr().out


def test_a_notebook_of_each_kind_runs_and_draws_in_a_process_of_its_own():
    overfitting = [OVERFITTING[k] for k in (2, 5, 6, 10)]
    check_notebooks(sys.executable, [DESCENT[6], *overfitting, *VALIDATION[9:11], FEATURES[1]])


@pytest.mark.parametrize("address", ["/", "/overfitting", "/validation", "/features"])
def test_a_notebook_is_one_valid_file_with_text_above_its_open_code(address):
    notebook = nbformat.reads(exported(address, "notebook").decode(), nbformat.NO_CONVERT)
    nbformat.validate(notebook)
    for above, cell in zip(notebook.cells, notebook.cells[1:], strict=False):
        if cell.cell_type == "code" and "jupyter" not in cell.metadata:
            assert above.cell_type == "markdown"


def test_much_data_goes_beside_the_notebook():
    archive = zipfile.ZipFile(io.BytesIO(exported(f"/#data=houses-all{BRIEF}", "notebook")))
    assert archive.namelist() == ["experiment.ipynb", "data.csv"]
    assert archive.getinfo("data.csv").file_size > MOST_BYTES_INSIDE
    nbformat.validate(nbformat.reads(archive.read("experiment.ipynb").decode(), 4))


def test_the_answer_is_folded_and_far_from_the_question(tmp_path):
    cells = notebook_in(tmp_path, "/")["cells"]
    answers = [k for k, cell in enumerate(cells) if "row_slope" in cell["source"]]
    assert len(answers) == 1 and answers[0] < len(cells) / 2
    assert cells[answers[0]]["metadata"]["jupyter"]["source_hidden"]
    assert "def my_gradient" in cells[-1]["source"]


SLOPES = {
    "mse": lambda p, y: 2 * (p - y),
    "half": lambda p, y: p - y,
    "mae": lambda p, y: np.sign(p - y),
    "huber": lambda p, y: np.clip(p - y, -0.5, 0.5),
    "log": lambda p, y: expit(p) - y,
}
PENALTIES = {"none": np.zeros_like, "ridge": lambda theta: 2 * theta, "lasso": np.sign}


@pytest.mark.parametrize(
    ("settings", "loss", "penalty"),
    [
        ("data=mpg&degree=4&features=raw", "mse", "none"),
        ("data=mpg&degree=3", "half", "lasso"),
        ("data=houses", "mae", "none"),
        ("data=tips", "huber", "ridge"),
        ("data=five&model=constant", "mae", "none"),
        ("data=five&model=slope", "mse", "none"),
        ("data=moons&degree=3", "log", "ridge"),
        ("data=iris&x2=none&chart=rates", "log", "none"),
    ],
)
def test_the_check_accepts_the_gradient_and_names_each_mistake(settings, loss, penalty, capsys):
    address = f"/#{settings}&loss={loss}&delta=0.5&penalty={penalty}&lambda=0.1{BRIEF}"
    names = run_notebook(address, plots=True)
    assert "Not written yet" in capsys.readouterr().out
    X, y = names["X"], names["y"]

    def fit(theta):
        return X.T @ SLOPES[loss](X @ theta, y) / len(y)

    def pull(theta):
        return 0.1 * np.append(0, PENALTIES[penalty](theta[1:]))

    def right(theta):
        return fit(theta) + pull(theta)

    attempts = [
        (right, "Right!"),
        (lambda theta: list(right(theta)), "Right!"),
        (lambda theta: -right(theta), "sign is wrong"),
        (lambda theta: fit(theta) / 2 + pull(theta), "factor of 2 is missing"),
        (lambda theta: 2 * right(theta), "factor of 2 too many"),
        (lambda theta: len(y) * fit(theta) + pull(theta), "sum over the rows"),
        (lambda theta: -right(theta) / 2, "subtracts it. A factor of 2 is missing"),
        (lambda theta: right(theta)[:, None], "The shape is"),
        (lambda theta: right(theta).sum(), "The shape is ()"),
        (lambda theta: 1.01 * right(theta), "should be about"),
        (lambda theta: np.nan * theta, "yours is nan"),
    ]
    if penalty != "none":
        attempts.append((fit, "Not yet. The penalty's slope is missing"))
        attempts.append((lambda t: fit(t) + 0.1 * PENALTIES[penalty](t), "entry 0 should"))
    for function, words in attempts:
        assert words in verdict(names, function, capsys)


@pytest.mark.parametrize(
    ("formula", "right"),
    [
        ("t0^2*t1^2-3*t1", lambda t: np.array([2 * t[0] * t[1] ** 2, 2 * t[0] ** 2 * t[1] - 3])),
        ("sqrt(t0)*3", lambda t: 1.5 / np.sqrt(t)),
    ],
)
def test_a_typed_loss_is_checked_where_it_has_a_value(formula, right, capsys):
    names = run_notebook(f"/#data=formula&formula={formula}&steps=5", plots=True)
    assert "Right!" in verdict(names, right, capsys)
    assert "sign is wrong" in verdict(names, lambda theta: -right(theta), capsys)


@pytest.mark.parametrize("settings", ["degree=6", "degree=3&features=raw", "model=slope"])
def test_the_plots_show_the_run(settings, shown):
    names = run_notebook(f"/#data=mpg&{settings}{BRIEF}", plots=True)
    fit, _, errors = shown
    drawn = np.interp(names["train"].x, *fit.lines[0].get_data())
    np.testing.assert_allclose(drawn, names["X"] @ names["paths"][0][-1], atol=0.05)
    np.testing.assert_allclose(errors.lines[0].get_ydata(), names["table"].loss)


@pytest.mark.parametrize("address", [f"/#{BRIEF}", "/validation#highest=1&folds=2", "/features#"])
def test_odd_names_stay_text_in_markdown_code_and_labels(address, shown, tmp_path):
    x, y = r"$\nope{$ <b>ODD</b> `", 'data = pd.read_csv("data.csv") """ [ODD](x) $_$'
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=[x, y])
    key = store().put(frame.to_csv(index=False).encode(), "a.csv")[0]
    request = settings_of(address)
    request["settings"] |= {"data": "upload", "file": key, "x": x, "y": y}
    notebook = notebook_in(tmp_path, request)
    assert all(c["source"] in code_of(notebook) for c in notebook["cells"] if "ODD" in c["source"])
    run_notebook(request, plots=True)
    for axes in shown:
        axes.figure.draw_without_rendering()
    assert (x, y) in [(axes.get_xlabel(), axes.get_ylabel()) for axes in shown]
