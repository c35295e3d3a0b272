"""A long equation as one bar for each coefficient, with the exact equation on request."""

from collections.abc import Sequence

import numpy as np

from components.framework.markup import Node, el
from core.arrays import Floats
from core.notation import format_number, power_name

# An equation within either limit can be read at a glance.
MOST_TERMS, MOST_CHARACTERS = 4, 50
# More bars than this stand side by side, if their names are as short as "z¹⁵".
MOST_ROWS, SHORT_NAME = 6, 3


def equation_or_bars(written: str, names: Sequence[str], coefficients: Floats, about: str) -> Node:
    """The equation `written` if it is short, and otherwise bars under the heading `about`.

    The intercept, whose name is "1", only shifts the fit up or down, so it has no bar.
    """
    if len(names) <= MOST_TERMS or len(written) <= MOST_CHARACTERS:
        return el("p.equation", written)
    kept = [index for index, name in enumerate(names) if name != "1"]
    return el(
        "div.equation",
        el("p.hint", about),
        coefficient_bars([names[index] for index in kept], coefficients[kept]),
        on_request("Exact equation", el("p", written)),
    )


def polynomial_or_bars(written: str, in_z: Floats, x_name: str) -> Node:
    """`equation_or_bars` for a polynomial with these coefficients in powers of standardised x."""
    z = "w" if x_name == "z" else "z"
    names = [power_name(z, power) for power in range(len(in_z))]
    return equation_or_bars(written, names, in_z, f"Coefficients ({z} is {x_name}, standardised)")


def coefficient_bars(names: Sequence[str], coefficients: Floats, digits: int = 3) -> Node:
    """Bars on one linear scale, which start from a shared zero."""
    sizes = np.where(np.isfinite(coefficients), coefficients, 0.0)
    sizes = sizes / (np.abs(sizes).max() or 1.0)
    low, high = min(sizes.min(), 0.0), max(sizes.max(), 0.0)
    unit = 100 / (high - low or 1.0)
    upright = len(names) > MOST_ROWS and max(map(len, names)) <= SHORT_NAME

    def bar(name: str, value: float, size: float) -> Node:
        text = format_number(value, digits)
        place = {"--from": f"{(min(size, 0) - low) * unit:.2f}%"}
        place["--size"] = f"{abs(size) * unit:.2f}%"
        drawn = el("i.negative" if size < 0 else "i", style=place) if size else None
        return el("li", el("b", name), el("div", drawn), el("span", text), title=f"{name}: {text}")

    bars = el(
        "ul.bars.upright" if upright else "ul.bars",
        *map(bar, names, coefficients, sizes, strict=True),
        style={"--zero": f"{-low * unit:.2f}%"},
    )
    if not upright or not sizes.any():
        return bars
    # Upright bars have no room for their numbers, so the longest gives the scale.
    longest = int(np.abs(sizes).argmax())
    scale = f"Longest bar: {format_number(coefficients[longest], digits)}, for {names[longest]}."
    return el("div", bars, el("p.hint", scale))


def on_request(label: str, *content: Node) -> Node:
    """Detail that stays folded until the user opens it."""
    return el("details.on-request", el("summary", label), *content)
