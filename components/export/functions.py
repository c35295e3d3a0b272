"""The app's own functions, copied into an exported script."""

import ast
import inspect
from collections.abc import Callable
from textwrap import dedent


def copied(function: Callable[..., object], name: str, **fixed: float) -> str:
    """The function under this name, without type annotations. `fixed` become default values."""
    source = dedent(inspect.getsource(function))
    tree = ast.parse(source).body[0]
    assert isinstance(tree, ast.FunctionDef)
    free = [argument.arg for argument in tree.args.args if argument.arg not in fixed]
    arguments = [*free, *(f"{parameter}={value!r}" for parameter, value in fixed.items())]
    lines, first = source.splitlines(), tree.body[0].lineno - 1
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return "\n".join([f"def {name}({', '.join(arguments)}):", *lines[first:]])
