import subprocess
import sys

import numpy as np
import pytest

from core import cache
from core.notation import format_number


def test_the_core_imports_neither_dash_nor_plotly():
    code = (
        "import importlib, pkgutil, sys, core\n"
        "for module in pkgutil.walk_packages(core.__path__, 'core.'): "
        "importlib.import_module(module.name)\n"
        "print(sorted({'dash', 'plotly', 'components'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_cache_is_bounded_in_bytes():
    for index in range(12):
        cache.remember(("filler", index), lambda: np.empty(cache.USUAL_BYTES // 64))
    assert cache.remember(("filler", 11), lambda: None) is not None
    assert cache.remember(("filler", 0), lambda: None) is None


@pytest.mark.parametrize(
    "value, text",
    [
        (0.00212204, "0.002122"),
        (-2.5, "−2.5"),
        (319797.27, "319,797"),
        (999.99, "1,000"),
        (1.5e-7, "1.5×10⁻⁷"),
        (np.nan, "undefined"),
    ],
)
def test_numbers_are_written_for_reading(value, text):
    assert format_number(value) == text
