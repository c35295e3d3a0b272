"""What each method costs at the chosen sizes, as three bars on one scale."""

from components.framework.markup import Node, el
from components.framework.view import View
from core.notation import format_number

NAMES = {"normal": "Normal equation", "batch": "Batch descent", "mini": "Mini-batch descent"}
COLORS = {"normal": "run4", "batch": "run1", "mini": "run2"}
WORK = {
    "normal": ("n·d² + d³", "It finds the exact answer with one formula."),
    "batch": ("T·n·d", "Each of its T steps reads all n rows."),
    "mini": ("T·b·d", "Each of its T steps reads only b rows."),
}


def show_counts(view: View, operations: dict[str, float]) -> None:
    least, most = min(operations.values()), max(operations.values())

    def entry(method: str, cost: float) -> Node:
        formula, words = WORK[method]
        times = format_number(cost / least, 3)
        length = {"width": f"{100 * cost / most:.2f}%", "background": f"var(--{COLORS[method]})"}
        compared = f"{'about ' * (times == '1')}{times} × the cheapest"
        return el(
            "li",
            el("h3", NAMES[method]),
            el("span.hint", view.answer("the cheapest" if cost == least else compared, "")),
            el("div.track", view.answer(el("div", style=length))),
            el("p", f"{formula} = ", el("b", view.answer(format_number(cost), "?"))),
            el("p.hint", words),
        )

    entries = (entry(method, cost) for method, cost in operations.items())
    view.card("here", "Operations needed", el("ul.costs", *entries))
