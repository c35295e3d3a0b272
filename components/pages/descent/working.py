"""Where a step's gradient comes from: its formula and, for a small batch, each row's part."""

import numpy as np

from components.framework.markup import Node, el, table
from components.pages.descent.setup import Setup
from components.plotting.charts import shortened
from core.arrays import Floats
from core.cache import remember
from core.descent.explain_step import ExplainedStep
from core.descent.formula_text import written
from core.descent.landscapes import Landscape
from core.descent.objective import DataObjective
from core.descent.row_gradients import RowGradients, row_gradients
from core.notation import exact, format_number, rounded, subscript

MOST_ROWS = 10
MOST_PARAMETERS = 4
MORE_DIGITS = 4  # Rows that nearly cancel may get this many more digits, so that they add up.
TABLE_WIDTH = 34  # The side has room for this many small characters, at its narrowest.

Column = list[str]  # a heading, and then the cells


def working(setup: Setup, step: ExplainedStep, digits: int) -> list[Node]:
    data = setup.problem.objective
    if isinstance(data, Landscape):
        return _partial_derivatives(data)
    symbols = _symbols(setup)
    terms = [_term(data, symbol) for symbol in symbols.values()]
    formulas = _formulas(setup, data, symbols)
    rows = np.arange(data.size) if step.rows is None else np.sort(step.rows)
    if len(rows) > MOST_ROWS:
        text = f"If a step uses {MOST_ROWS} rows or fewer, g is also worked out row by row."
        return [*formulas, el("p.hint", text)]
    found = row_gradients(data, step.theta, rows)
    enough = _digits_that_add_up(found, step.gradient, digits)

    def column(heading: str, numbers: Floats) -> Column:
        return [heading, *(format_number(number, enough or digits) for number in numbers)]

    given = [column(name, found.features[:, k]) for k, name in symbols.items() if name]
    given += [column("y", found.y), column(_predicted(data), found.predictions)]
    given.append(column("r", found.residuals))
    totals = (
        {} if found.penalty is None else {"mean": found.parts.mean(0), "penalty": found.penalty}
    )
    numbers = np.vstack([found.parts, *totals.values()])
    parts = [
        [*column(term, numbers[:, k]), format_number(step.gradient[k], digits)]
        for k, term in enumerate(terms)
    ]
    places = setup.sample.rows[rows] if setup.sample else rows
    labels = ["row", *(f"{place + 1:,}" for place in places), *totals, "g" if totals else "mean"]
    notes = []
    if not enough:
        notes.append("The rows almost cancel, so these rounded numbers give g only roughly.")
    if data.dimension > len(symbols):
        notes.append(f"These are the first {len(symbols)} of {data.dimension:,} parameters.")
    return [*formulas, *_tables(labels, given, parts), *(el("p.hint", note) for note in notes)]


def _partial_derivatives(landscape: Landscape) -> list[Node]:
    texts = remember(("derivatives", landscape.text), lambda: [*map(written, landscape.slopes)])
    lines = []
    for k, text in enumerate(texts):
        name = f"g{subscript(k)} = ∂L/∂θ{subscript(k)}"
        unwritten = el("p.hint", f"{name} has no formula short enough to write here.")
        lines.append(el("p.rule", f"{name} = {text}") if text else unwritten)
    return [el("p.hint", f"The loss is L = {landscape.text}."), *lines]


def _symbols(setup: Setup) -> dict[int, str]:
    """What each of the first parameters multiplies. The intercept's 1 is not written."""
    names = setup.problem.columns
    lone = sum(name != "1" for name in names) == 1
    return {
        k: "" if name == "1" else "x" if lone else f"x{subscript(k)}"
        for k, name in enumerate(names[:MOST_PARAMETERS])
    }


def _predicted(data: DataObjective) -> str:
    return "p" if data.criterion.entry.classes else "ŷ"


def _term(data: DataObjective, symbol: str) -> str:
    """One row's part of the gradient, such as "−2r·x"."""
    number, text = data.criterion.entry.derivative
    number *= data.criterion.weight
    front = format_number(number).removesuffix("1" if abs(number) == 1 else "")
    return "·".join(filter(None, (front + text, symbol)))


def _formulas(setup: Setup, data: DataObjective, symbols: dict[int, str]) -> list[Node]:
    criterion, lines = data.criterion, []
    penalty = criterion.active_penalty
    for k, symbol in symbols.items():
        index, added = subscript(k), ""
        if penalty and penalty.derivative and data.strengths[k]:
            added = f" + {penalty.derivative}{index}"
        lines.append(el("p.rule", f"g{index} = mean({_term(data, symbol)}){added}"))
    products = ("·".join(filter(None, (f"θ{subscript(k)}", x))) for k, x in symbols.items())
    score = " + ".join(products) + " + …" * (data.dimension > len(symbols))
    model = f"ŷ = {score}"
    if criterion.entry.classes:
        model = f"p = 1/(1 + exp(−s)) with s = {score}"
    meanings = [
        f"{symbol} is {shortened(name, 36)}"
        for symbol, name in zip(symbols.values(), setup.problem.columns, strict=False)
        if symbol and symbol != name
    ]
    meanings += [f"δ = {exact(criterion.delta)}"] * bool(criterion.entry.parameter)
    residual = f"r = y − {_predicted(data)}".replace(" ", "\N{NO-BREAK SPACE}")
    text = f"The prediction is {model}, and the residual is {residual}."
    return [*lines, el("p.hint", text, f" Here {', '.join(meanings)}." if meanings else None)]


def _digits_that_add_up(found: RowGradients, gradient: Floats, digits: int) -> int | None:
    """The fewest digits at which a sum by hand gives the gradient as it is shown."""
    shown = gradient[:MOST_PARAMETERS]
    added = np.zeros_like(shown) if found.penalty is None else found.penalty

    def adds_up(k: int, tried: int) -> bool:
        def read(number: float) -> float:
            return rounded(number, tried) if abs(number) < 10**tried else np.round(number)

        rows, mean = np.mean([*map(read, found.parts[:, k])]), read(found.parts[:, k].mean())
        sums = {format_number(each + read(added[k]), digits) for each in (rows, mean)}
        return sums == {format_number(shown[k], digits)}

    tries = range(digits, digits + MORE_DIGITS + 1)
    return next((n for n in tries if all(adds_up(k, n) for k in range(len(shown)))), None)


def _tables(labels: Column, given: list[Column], parts: list[Column]) -> list[Node]:
    """One table if all fits across. Otherwise the rows' parts start a table of their own."""

    def fits(columns: list[Column]) -> bool:
        names = labels[: len(columns[-1])]
        return sum(max(map(len, each)) + 1 for each in (names, *columns)) <= TABLE_WIDTH

    groups: list[list[Column]] = []
    for columns in [given + parts] if fits(given + parts) else [given, parts]:
        groups.append(columns[:1])
        for column in columns[1:]:
            if fits([*groups[-1], column]):
                groups[-1].append(column)
            else:
                groups.append([column])
    tables = []
    for group in groups:
        head, *rows = (
            [label, *(each[k] if k < len(each) else "" for each in group)]
            for k, label in enumerate(labels[: len(group[-1])])
        )
        if len(group[-1]) == len(labels):  # Its last row is the gradient.
            rows[-1][1:] = [el("td.total", text) for text in rows[-1][1:]]
        tables.append(table(head, rows, f"{', '.join(head[1:])} for each row of the batch"))
    return tables
