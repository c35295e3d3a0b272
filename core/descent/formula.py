"""Formulas in θ₀ and θ₁: parsed against a short list of operations, never executed as code."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ..errors import InputError

# A number, or (operation, operands…), where ("theta", 0) is a parameter.
Tree = float | tuple[Any, ...]

MOST_CHARACTERS, MOST_OPERATIONS = 200, 40

# Each function, and its derivative at u.
FUNCTIONS: dict[str, tuple[Callable[[Any], Any], Callable[[Tree], Tree]]] = {
    "sin": (np.sin, lambda u: ("cos", u)),
    "cos": (np.cos, lambda u: ("*", -1.0, ("sin", u))),
    "tanh": (np.tanh, lambda u: ("-", 1.0, ("**", ("tanh", u), 2.0))),
    "exp": (np.exp, lambda u: ("exp", u)),
    "log": (np.log, lambda u: ("/", 1.0, u)),
    "sqrt": (np.sqrt, lambda u: ("/", 0.5, ("sqrt", u))),
    "abs": (np.abs, lambda u: ("sign", u)),
    "sign": (np.sign, lambda u: 0.0),
}
OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
}
_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_NAMES: dict[str, Tree] = {"t0": ("theta", 0), "t1": ("theta", 1), "pi": np.pi, "e": np.e}
_SPELLINGS = str.maketrans(
    {"₀": "0", "₁": "1", "−": "-", "·": "*", "×": "*", "^": "**", "π": " pi ", "√": "sqrt"}
)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?)"
    r"|(?P<parameter>(?:theta|θ|t)_?[01](?![0-9]))"
    rf"|(?P<function>{'|'.join(FUNCTIONS)}|ln)"
    r"|(?P<constant>(?:pi|e)(?![a-z]))"
    r"|(?P<power>[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    r"|(?P<symbol>\*\*|[-+*/()])"
    r"|(?P<unknown>\w+|\S)"
)
_ALLOWED = f"Use θ₀ and θ₁ (or t0 and t1), numbers, + − * / ^, and {', '.join(FUNCTIONS)}."


def parse(text: str) -> Tree:
    """Read a formula as people write it, such as "8θ₀² + 3θ₀θ₁" or "sin(t0) * t1^2"."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"The formula has {len(text)} characters; the limit is {MOST_CHARACTERS}.")
    try:
        node = ast.parse(_spell_out(text), mode="eval").body
    except SyntaxError:
        raise InputError("The formula is incomplete: check its brackets and operators.") from None
    tree = _convert(node)
    if operations(tree) > MOST_OPERATIONS:
        raise InputError(f"The formula has more than {MOST_OPERATIONS} operations.")
    return tree


def _spell_out(text: str) -> str:
    """The same formula in Python's syntax, with every multiplication written."""
    words: list[str] = []
    after_value = False
    for match in _TOKEN.finditer(text.lower().translate(_SPELLINGS)):
        kind, word = match.lastgroup, match.group()
        if kind == "unknown":
            raise InputError(f"The formula cannot contain “{word}”. {_ALLOWED}")
        if kind == "power":
            words += ["**", "".join(str("⁰¹²³⁴⁵⁶⁷⁸⁹".index(digit)) for digit in word) + ".0"]
            continue
        if kind == "number":
            if after_value:
                raise InputError(f"The formula needs an operator before {word}.")
            if not np.isfinite(float(word)):
                raise InputError(f"The number {word} in the formula is too large.")
            word = repr(float(word))
        elif after_value and (kind != "symbol" or word == "("):
            words.append("*")
        words.append("t" + word[-1] if kind == "parameter" else "log" if word == "ln" else word)
        after_value = kind in ("number", "parameter", "constant") or word == ")"
    return " ".join(words)


def _convert(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(value=float(number)):
            return number
        case ast.Name(id=name) if name in _NAMES:
            return _NAMES[name]
        case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
            return _combine("*", -1.0 if isinstance(sign, ast.USub) else 1.0, _convert(operand))
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _SYMBOLS:
            return (_SYMBOLS[type(op)], _convert(left), _convert(right))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]) if name in FUNCTIONS:
            return (name, _convert(argument))
    raise InputError("The formula is incomplete: a function takes one value, in brackets.")


def operations(tree: Tree) -> int:
    if not isinstance(tree, tuple) or tree[0] == "theta":
        return 0
    return 1 + sum(map(operations, tree[1:]))


def mentions(tree: Tree, index: int) -> bool:
    """Whether θ[index] appears."""
    if not isinstance(tree, tuple):
        return False
    return tree[1] == index if tree[0] == "theta" else any(mentions(t, index) for t in tree[1:])


def degree(tree: Tree) -> float:
    """The formula's degree as a polynomial in θ, or infinity if it is not written as one."""
    if not isinstance(tree, tuple) or not (mentions(tree, 0) or mentions(tree, 1)):
        return 0
    match tree:
        case ("theta", _):
            return 1
        case ("+" | "-", u, v):
            return max(degree(u), degree(v))
        case ("*", u, v):
            return degree(u) + degree(v)
        case ("/", u, v) if degree(v) == 0:
            return degree(u)
        case ("**", u, float(power)) if power >= 1 and power.is_integer():
            return degree(u) * power
    return np.inf


def derivative(tree: Tree, index: int) -> Tree:
    """∂tree/∂θ[index], by the usual rules."""
    if not isinstance(tree, tuple) or not mentions(tree, index):
        return 0.0
    if tree[0] == "theta":
        return 1.0
    name, u, du = tree[0], tree[1], derivative(tree[1], index)
    if name in FUNCTIONS:
        return _combine("*", FUNCTIONS[name][1](u), du)
    v, dv = tree[2], derivative(tree[2], index)
    if name in "+-":
        return _combine(name, du, dv)
    if name == "*":
        return _combine("+", _combine("*", du, v), _combine("*", u, dv))
    if name == "/":
        return _combine("/", _combine("-", du, _combine("*", tree, dv)), v)
    by_base = _combine("*", _combine("*", v, _combine("**", u, _combine("-", v, 1.0))), du)
    return _combine("+", by_base, _combine("*", ("*", tree, ("log", u)), dv))


def _combine(name: str, u: Tree, v: Tree) -> Tree:
    """The operation, without the terms that a 0 or a 1 makes idle."""
    if name in ("+", "-", "*") and isinstance(u, float) and isinstance(v, float):
        return OPERATORS[name](u, v)
    if (name == "*" and 0.0 in (u, v)) or (name == "/" and u == 0.0):
        return 0.0
    if v == (0.0 if name in "+-" else 1.0):
        return u
    if (name, u) in (("+", 0.0), ("*", 1.0)):
        return v
    return (name, u, v)


def evaluator(tree: Tree) -> Callable[[Any], Any]:
    """A function of θ, whose first axis runs over the parameters."""
    if not isinstance(tree, tuple):
        number = np.float64(tree)
        return lambda theta: number
    if tree[0] == "theta":
        return operator.itemgetter(tree[1])
    first = evaluator(tree[1])
    if tree[0] in FUNCTIONS:
        function = FUNCTIONS[tree[0]][0]
        return lambda theta: function(first(theta))
    apply, second = OPERATORS[tree[0]], evaluator(tree[2])
    return lambda theta: apply(first(theta), second(theta))


def as_python(tree: Tree, library: str) -> str:
    """Source text for export, calling the functions of `library`: "np" or "torch"."""

    def text(part: Tree) -> str:
        if not isinstance(part, tuple):
            return f"({part!r})"
        if part[0] == "theta":
            return f"theta[{part[1]}]"
        if not (mentions(part, 0) or mentions(part, 1)):
            return text(float(evaluator(part)(None)))
        if part[0] in FUNCTIONS:
            return f"{library}.{part[0]}({text(part[1])})"
        return f"({text(part[1])} {part[0]} {text(part[2])})"

    return ast.unparse(ast.parse(text(tree)))  # Parsing again drops the needless brackets.
