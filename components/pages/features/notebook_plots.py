"""The plots of the Features notebook, with the text above them."""

from components.framework.page import Cells
from core.features.design import Design

_BY_ROLE = """dots({0}[train], {1}[train], "training rows", GREY)
dots({0}[~train], {1}[~train], "test rows", PURPLE, "D")"""

_AGAINST = f"""x = data[numbers[1]]
{_BY_ROLE.format("x", "y")}
dots(x, predicted, "predictions", BLUE, "s")
finish(numbers[1], target)"""

_ACTUAL = f"""target = {{target!r}}
{_BY_ROLE.format("predicted", "y")}
plt.plot([y.min(), y.max()], [y.min(), y.max()], color=BLUE, label="a perfect fit")
finish("prediction", target)"""

_RESIDUALS = f"""residuals = y - predicted
{_BY_ROLE.format("predicted", "residuals")}
plt.axhline(0, color=BLUE)
finish("prediction", "residual")"""

_SCORES = """errors = pd.Series(figures).filter(like="rmse").dropna()
plt.bar_label(plt.barh(errors.index, errors, color=BLUE), fmt="%.4g", padding=3)
plt.gca().invert_yaxis()
finish("RMSE", "")"""


def plot_cells(design: Design) -> Cells:
    actual = "### The fit\n\nEach dot is a row. The nearer to the line, the better its prediction."
    against = "Here are the rows and their predictions, against the first column of numbers."
    residuals = (
        "### The errors\n\nA residual is y minus its prediction. A bend or a funnel in them "
        "suggests another feature, or a log."
    )
    scores = (
        "More columns can only improve the fit to the training rows, so judge a model by its "
        "cross-validated error, `cv_rmse`."
    )
    return [
        (actual, _ACTUAL.format(target=design.model.target_title)),
        *[(against, _AGAINST)] * any(not as_levels for _, as_levels in design.source),
        (residuals, _RESIDUALS),
        (scores, _SCORES),
    ]
