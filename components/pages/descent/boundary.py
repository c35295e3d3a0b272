"""Points of two classes under each run's model: an S-curve, or a boundary over shading."""

import numpy as np

from components.framework.markup import Json
from components.framework.values import Values
from components.framework.view import View, pack
from components.inputs import data_source
from components.pages.descent.comparison import Comparison
from components.pages.descent.fit import batch_dots
from components.pages.descent.setup import Setup
from components.plotting import marks
from components.plotting.class_scatter import ClassScatter, class_names, class_scatter_of
from core.arrays import Rows

SIDE = 81  # The shading and the boundaries are worked out on a square grid with this side.


def _model(setup: Setup, scatter: ClassScatter) -> Json:
    if line := setup.problem.polynomial:
        grid = scatter.grid(241)
        return {"x": pack(grid), "basis": pack(line.at(grid))}
    columns = setup.products
    assert columns
    return {
        "side": SIDE,
        "across": pack(columns.across.at(scatter.grid(SIDE))),
        "up": pack(columns.up.at(np.linspace(*scatter.y_span, SIDE))),
        "square": pack(columns.to_square),
    }


def show_classes(
    values: Values,
    view: View,
    setup: Setup,
    comparison: Comparison,
    lead: int,
    batch: tuple[Rows, str] | None,
) -> None:
    """The shading and the accuracy are those of the `lead` run, which the player follows."""
    problem, sample = setup.problem, setup.sample
    assert setup.dataset and sample and sample.classes
    scatter = class_scatter_of(setup.dataset, sample).shown_in(view)

    def figure() -> Json:
        found = scatter.figure()
        found["frame"]["top"] = marks.HEADROOM
        for axis in "xy":
            found["frame"][axis]["grid"] = not setup.products
        return found | {"model": _model(setup, scatter) | {"link": marks.LINK}}

    if setup.products:
        draw, under = marks.boundary, marks.shading(lead, ("side0", "side1"))
        title, what = "Decision boundary", f"{sample.names[1]} against {sample.names[0]}"
    else:
        draw, under = marks.fit, marks.rule("y", 0.5, "line", width=1)
        title, what = "Data and S-curve", f"{scatter.names[1]} against {sample.names[0]}"
    overlay, legend = [under, *scatter.marks()], scatter.legend()
    if len(problem.minima):
        best = draw(0, best=problem.minima[0], color="best", dash=True, width=1.6)
        overlay.append(view.answer(best))
        legend.append(view.answer(marks.key("best fit", "best", dash=True)))
    others = [index for index in reversed(range(len(comparison.runs))) if index != lead]
    overlay += [draw(index) for index in others]
    overlay += [draw(lead, width=2.8), *batch_dots(sample, batch)]
    tested = view.answer(", {test_accuracy}% test", "") * (problem.test is not None)
    overlay.append(marks.figures(lead, f"Accuracy: {{accuracy}}% train{tested}"))
    view.plot(
        "fit",
        title,
        problem.design_key,
        figure,
        marks=overlay,
        legend=legend,
        caption=scatter.thinning(),
        summary=f"{what}, for the classes {' and '.join(class_names(sample.classes))}.",
        pointer=data_source.drawing(values, sample),
    )
