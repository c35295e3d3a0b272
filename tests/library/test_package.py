import doctest
import subprocess
import sys
import tomllib
from importlib import import_module

import pytest

from tests.library.use import use_as_a_library
from tests.servers import ROOT

NOT_SHIPPED = (".ci", "benchmarks", "deploy", "docs", "tests")
WITH_EXAMPLES = sorted(
    ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for folder in ("core", "components")
    for path in (ROOT / folder).rglob("*.py")
    if ">>> " in path.read_text("utf-8")
)


def test_every_file_in_a_folder_of_the_product_is_in_the_wheel():
    setuptools = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
    shipped = {
        path.relative_to(ROOT).as_posix()
        for pattern in setuptools["package-data"]["descent_lab"]
        for path in ROOT.glob(pattern)
    }
    tracked = subprocess.check_output(["git", "ls-files", "*/*"], cwd=ROOT, text=True).splitlines()
    wanted = {name for name in tracked if name.split("/")[0] not in NOT_SHIPPED}
    assert wanted and not wanted - shipped


def test_the_library_and_show_work_beside_a_users_own_modules(tmp_path):
    (tmp_path / "descent_lab").symlink_to(ROOT)
    use_as_a_library(sys.executable, tmp_path)


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings_are_right(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted and not failed


def test_the_manuals_example_is_right(tmp_path):
    (tmp_path / "descent_lab").symlink_to(ROOT)
    command = [sys.executable, "-m", "doctest", "-v", ROOT / "docs/library.md"]
    assert " 9 passed" in subprocess.check_output(command, cwd=tmp_path, text=True).replace(
        "\n", " "
    )
