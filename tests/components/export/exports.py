"""Links that reach every view with an export, and ways to fetch and run those exports."""

import io
import os
import subprocess
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

import numpy as np
import orjson
import pandas as pd
from numpy.testing import assert_allclose

from components.export.downloads import download
from components.server.callback import page_and_values
from tests.components.replies import settings_of

PINS = 'pins=[{"rate":"0.02","batch":"5","start":"1,1"}]'
EVERY_OPTIMIZER = "compare=optimizers&race=gd,momentum,nesterov,adagrad,rmsprop,adam"
DESCENT = [
    "/",
    f"/#clock=epochs&steps=2&{PINS}",
    "/#rate=5&runs=batch",
    "/#data=mpg&degree=4&sampling=fresh&loss=half&schedule=inverse&steps=150",
    f"/#data=tips&{EVERY_OPTIMIZER}&batch=30&beta1=0.8",
    "/#data=tutorial&clock=epochs&steps=3&schedule=step&epsilon=0.01",
    '/#data=tips&intercept=1&terms=[["x","size"],["onehot","day"]]',
    "/#data=mpg&degree=3&show=table&chart=rates&steps=20&runs=batch",
    "/#data=himmelblau",
    "/#data=formula&formula=sin(t0)%2Babs(t0)^1.5*exp(1)",
    f"/#chart=rates&steps=30&{PINS}",
    "/#chart=rates&clock=epochs&steps=2&runs=batch,mini&loss=half",
    "/#chart=rates&data=tips&compare=optimizers&steps=25",
    "/#chart=rates&data=himmelblau&race=gd&steps=20",
    "/#data=outliers&loss=mae&schedule=inverse",
    "/#data=tips&loss=huber&delta=0.5&compare=optimizers&batch=30&steps=40",
    "/#data=mpg&degree=3&loss=half&penalty=ridge&lambda=0.5&show=table",
    f"/#data=mpg&degree=3&penalty=lasso&lambda=2&schedule=step&{EVERY_OPTIMIZER}&steps=40",
    "/#data=mpg&degree=2&loss=huber&penalty=lasso&lambda=0.3&chart=rates&steps=8",
    "/#data=outliers&loss=mae&penalty=ridge&lambda=0.2&chart=rates&steps=8",
    '/#data=tips&intercept=0&terms=[["x","size"],["onehot","day"]]&penalty=lasso&lambda=0.2',
    "/#data=curve&size=30&test=60&degree=10&features=standardised&runs=batch",
    "/#data=five",
    "/#data=five&model=constant&loss=mae&start=2&show=table",
    "/#data=tips&model=slope&penalty=ridge&runs=batch,mini&chart=rates",
    "/#data=blobs&steps=30",
    "/#data=moons&size=20&degree=4&show=table&steps=30",
    "/#data=moons&degree=3&chart=accuracy&penalty=lasso&lambda=0.01&steps=30",
    "/#data=iris&chart=weights&compare=optimizers&steps=30&show=table",
    "/#data=iris&x2=none&chart=rates&penalty=ridge&steps=5",
    "/#data=circles&degree=4&split=none&show=table&steps=30",
]

OVERFITTING = [
    f"/overfitting#{settings}"
    for settings in (
        "data=houses",
        "data=houses&metric=rmse&degree=12",
        "data=mpg&rows=6&split=none&degree=9",
        "data=mpg&x=model_year&split=none",
        "view=samples&degree=4&sample=2",
        "view=samples&data=mpg&x=cylinders&rows=40&sample=3",
        "view=more&data=tips&degree=2&split=none&rows=50&sample=1",
        "view=more&metric=rmse&degree=3",
        "view=penalty&penalty=ridge&lambda=0.0123",
        "view=penalty&penalty=ridge&metric=rmse&data=mpg&degree=6",
        "view=penalty&penalty=ridge&data=tips&split=none&degree=3",
        "view=penalty&penalty=lasso&lambda=0.02",
        "view=penalty&penalty=lasso&data=houses&degree=8&metric=rmse",
        "view=penalty&penalty=ridge&rows=2&degree=20",
        "view=penalty&penalty=none",
    )
]

VALIDATION = [
    f"/validation#{settings}"
    for settings in (
        "method=holdout",
        "method=holdout&commit=9",
        "data=mpg&highest=4&metric=mse&degree=3",
        "data=mpg&method=holdout&highest=4&metric=mse&commit=5,0.1",
        "data=line&size=160&method=loo&highest=2",
        "data=line&noise=5&size=8&method=holdout&validation=10&highest=3",
        "data=tips&method=repeated&folds=3&highest=2",
        "data=wave&tune=ridge&folds=3&lambda=0.1",
        "data=wave&tune=ridge&method=holdout&metric=mse&commit=3",
        "view=stability&data=curve&size=20&folds=2&repeats=2&highest=3&commit=2",
        "view=final&method=holdout",
        "view=final&data=mpg&highest=4&degree=4&commit=2&metric=mse",
        "view=final&data=mpg&highest=2&commit=0",
        "view=final&data=wave&tune=ridge&method=holdout&degree=5&metric=mse",
        "view=final&data=tips&highest=2&commit=4,0.5",
    )
]

FEATURES = [
    f"/features#{settings}"
    for settings in (
        "",
        "intercept=1&matrix=gram",
        "data=drawn&logy=1",
        'data=mpg&terms=[["powers","model_year",10],["onehot","origin"]]&intercept=0',
        'data=mpg&terms=[["powers","weight",3],["onehot","origin"]]&plot=actual',
        'data=mpg&terms=[["x","weight"],["std","weight"],["x","horsepower"]]',
        'data=houses&terms=[["powers","yr_built",8]]&intercept=0',
        'data=houses&terms=[["powers","sqft_living",5],["sqrt","sqft_lot"]]',
        'data=mpg&logy=1&plot=residuals&pinned=["mpg",[["powers","weight",4]],true,false]'
        '&terms=[["log","weight"],["std","acceleration"],["onehot","cylinders","4"],'
        '["product","weight","horsepower"]]',
        'pinned=["total_bill",[["onehot","day"]],true,true]',
        'intercept=1&seed=3&pinned=["tip",[["x","total_bill"],["x","size"]],true,false]',
        'data=mpg&terms=[["onehot","horsepower"],["std","weight"]]'
        '&pinned=["mpg",[["onehot","weight","2130"],["std","acceleration"]],false,false]',
        'data=mpg&terms=[["onehot","weight"],["onehot","model_year","70"]]&intercept=0',
        'data=houses-all&terms=[["x","grade"]]&pinned=["price",[["log","bedrooms"]],true,true]',
        'data=line&size=8&terms=[["powers","x",5]]&pinned=["y",[["x","x"]],true,false]',
    )
]

ADDRESSES = DESCENT + OVERFITTING + VALIDATION + FEATURES

# One process runs them all, since importing scikit-learn takes longer than most of them do.
RUN_ALL = """
import os, runpy, sys
for folder in sys.argv[1:]:
    os.chdir(folder)
    sys.stdout.reconfigure(errors="strict")
    names = runpy.run_path("experiment.py")
    names["table"].assign(**names.get("figures", {})).to_csv("table.csv", index=False)
"""

# Each plot is drawn, since that is when matplotlib reads its labels.
DRAW_ALL = """
import os, runpy, sys
import matplotlib.pyplot as plt
def show():
    plt.savefig(f"plot{len(os.listdir())}.png", dpi=60, bbox_inches="tight")
    plt.close()
plt.show = show
for folder in sys.argv[1:]:
    os.chdir(folder)
    runpy.run_path("cells.py")
"""


def exported(request, kind, library=None):
    request = settings_of(request) if isinstance(request, str) else request
    page, values = page_and_values(request)
    return download(page, values, kind, library or page.libraries[0])[1]


def table(request):
    return pd.read_csv(io.BytesIO(exported(request, "table")))


def unpack(request, folder, kind="script", library=None):
    zipfile.ZipFile(io.BytesIO(exported(request, kind, library))).extractall(folder)


def notebook_in(folder, request, library=None):
    """The exported notebook. If it comes in a zip, that is unpacked into the folder."""
    content = exported(request, "notebook", library)
    if zipfile.is_zipfile(io.BytesIO(content)):
        zipfile.ZipFile(io.BytesIO(content)).extractall(folder)
        content = Path(folder, "experiment.ipynb").read_bytes()
    return orjson.loads(content)


def code_of(notebook):
    return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]


def run_notebook(request, plots=False):
    """Run a notebook in an empty folder, up to its plots or whole, and return its variables."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        names = {}
        for code in code_of(notebook_in(folder, request)):
            if code.startswith("import matplotlib") and not plots:
                break
            assert "core." not in code and "components" not in code
            exec(code, names)
        return names


def assert_same_table(found, request):
    # A script holds the curve as `model`, and does not write its equation.
    wanted = table(request).drop(columns="shown_equation", errors="ignore")
    # Of very many folds, the app's table has only those that are drawn.
    extra = found.filter(like="fold_").columns if "fold_1" in wanted else []
    assert {*found.columns} == {*wanted.columns, *extra}, request
    for name, column in wanted.items():
        where = f"{name} of {request}"
        if column.dtype.kind not in "fi":
            assert found[name].tolist() == column.tolist(), where
            continue
        sizes = column[np.isfinite(column)].abs()
        rounding = 1e-9 * np.nan_to_num(sizes.median()) + 1e-12
        if name.startswith("beta_"):  # Weakly penalised powers are nearly dependent.
            rounding += 1e-6 * sizes.max()
        if name.startswith("theta"):  # Adam divides a gradient that is only rounding by 10⁻⁸.
            rounding += 1e-8
        assert_allclose(found[name].astype(float), column, 1e-6, rounding, err_msg=where)


def _run(python, code, folders, encoding):
    strict = ["-Werror::FutureWarning", "-Werror::DeprecationWarning"]
    env = os.environ | {"PYTHONIOENCODING": encoding, "OMP_NUM_THREADS": "1", "MPLBACKEND": "agg"}
    return subprocess.check_output([python, *strict, "-c", code, *folders], env=env)


def check_scripts(python, addresses, library=None):
    """Run the scripts with this Python, into a cp1252 pipe. Each must compute its page's table."""
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, str(number)) for number in range(len(addresses))]
        for address, folder in zip(addresses, folders, strict=True):
            unpack(address, folder, library=library)
        _run(python, RUN_ALL, folders, "cp1252")
        for address, folder in zip(addresses, folders, strict=True):
            assert_same_table(pd.read_csv(folder / "table.csv"), address)


def check_notebooks(python, addresses, library=None):
    """Run each notebook whole with this Python. Each must draw, and leave any exercise open."""
    with tempfile.TemporaryDirectory() as root:
        folders = [Path(root, str(number)) for number in range(len(addresses))]
        for address, folder in zip(addresses, folders, strict=True):
            folder.mkdir()
            cells = code_of(notebook_in(folder, address, library))
            (folder / "cells.py").write_text("\n".join(cells), "utf-8")
        printed = _run(python, DRAW_ALL, folders, "utf-8")
        assert printed.count(b"Not written yet") == len(set(addresses) & set(DESCENT))
        assert all(any(folder.glob("plot*.png")) for folder in folders)
