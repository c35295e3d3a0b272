"""The plots of each view's notebook, with the text above them."""

from components.export import plots
from components.framework.page import Cells
from components.pages.overfitting.experiment import FitExperiment

_PATH = """for power, (_, beta) in enumerate(table.filter(like="beta_").items(), start=1):
    plt.plot(table["lambda"], beta, color=plt.cm.tab20(power - 1), label=f"power {power}")
plt.xscale("log")
plt.yscale("symlog", linthresh=train.y.std() or 1)  # Straight near zero, and a log axis beyond.
finish("λ", "coefficient")"""

_PARTS = f"""parts = table.drop(columns="shown").set_index("degree")
for name, part in parts.items():
    plt.plot(part, ".-", label=name.replace("_", " "))
{plots.WHOLE_NUMBERS}
scale_errors(parts)
if plt.gca().get_yscale() == "log":  # A part that is only rounding would stretch the axis.
    plt.ylim(bottom=parts.variance[0] / 100 or None)
finish("degree", "mean square")"""


def degrees(experiment: FitExperiment) -> Cells:
    about = (
        "A higher degree can only lower the training error. Where the error on test rows rises "
        "while it falls, the curve is fitting noise."
    )
    return [
        plots.fit("This is the degree that you chose. `models` holds the others."),
        plots.errors(about, experiment.metric, "degree"),
    ]


def penalty(experiment: FitExperiment) -> Cells:
    about = "A larger λ gives up some of the fit to the training rows, for a smoother curve."
    return [
        plots.fit("This is the fit at the λ that you chose.", "[] if model is None else [model]"),
        ("### The path\n\nEach line is one coefficient. λ pulls them towards zero.", _PATH),
        plots.errors(about, experiment.metric, "lambda"),
    ]


def learning(experiment: FitExperiment) -> Cells:
    about = "With more rows it is harder to fit the noise, so the two errors tend to draw together."
    return [
        plots.fit("This is the fit to the one sample that was shown.", rows="rows[:size]"),
        plots.errors(about, experiment.metric, "rows"),
    ]


def samples(experiment: FitExperiment) -> Cells:
    about = "Variance is how much the fits differ from each other."
    if experiment.dataset.truth:
        about += " Bias is how far their average is from the truth. No model can remove the noise."
    each = "Each curve is fitted to a sample of its own. The dots are the first sample."
    return [
        plots.fit(each, "models", "train[train.draw == 0]", "test[:0]", alpha=0.25),
        (f"### The errors\n\n{about}", _PARTS),
    ]
