"""Descent Lab as a library: its maths, its table reader, and `show` for notebooks.

docs/library.md is the manual. Nothing here loads Dash.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .core.descent import Run, descend
    from .core.errors import InputError
    from .core.polynomial import PolynomialFits, fit_polynomials
    from .core.tables import Corrections, Table, read_table
    from .core.validation import CrossValidation, cross_validate
    from .notebooks import show

__all__ = [
    "Corrections",
    "CrossValidation",
    "InputError",
    "PolynomialFits",
    "Run",
    "Table",
    "cross_validate",
    "descend",
    "fit_polynomials",
    "read_table",
    "show",
]

# A module is loaded when one of its names is first used, so that the `descent-lab` command, which
# imports this file too, starts at once.
_MODULES = {
    name: module
    for module, names in {
        ".core.descent": ("Run", "descend"),
        ".core.errors": ("InputError",),
        ".core.polynomial": ("PolynomialFits", "fit_polynomials"),
        ".core.tables": ("Corrections", "Table", "read_table"),
        ".core.validation": ("CrossValidation", "cross_validate"),
        ".notebooks": ("show",),
    }.items()
    for name in names
}

if not TYPE_CHECKING:  # a type checker would otherwise accept any misspelt name

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
