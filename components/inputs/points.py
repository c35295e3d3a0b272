"""A card with the data alone, for views that have no other plot to see it or draw it on."""

from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.plotting.class_scatter import class_scatter_of
from components.plotting.scatter import scatter_of
from core.data.datasets import Dataset
from core.data.splits import Sample
from core.notation import count


def show_points(values: Values, view: View, dataset: Dataset, sample: Sample) -> None:
    scatter = (class_scatter_of if sample.classes else scatter_of)(dataset, sample).shown_in(view)
    x, y = sample.names
    view.plot(
        "points",
        "Draw your points here" if scatter.by_hand else "Each dot is one row",
        (scatter.key, scatter.names),
        scatter.figure,
        marks=scatter.marks(),
        legend=scatter.legend() if len(sample.x_test) or sample.classes else [],
        caption=scatter.thinning(),
        summary=f"{y} against {x}, for {count(scatter.total, 'row')}.",
        pointer=data_source.drawing(values, sample),
    )
