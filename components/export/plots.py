"""Cells of matplotlib code that the pages' notebooks share."""

from components.framework.page import Cell
from components.plotting.error_axes import ErrorMetric

SETUP = (
    "## In pictures\n\nEvery plot is drawn from the numbers above. First, three small functions.",
    '''import matplotlib.pyplot as plt

GREY, PURPLE, BLUE, GREEN = "#5b6b84", "#9256d9", "#1464d8", "#00875f"


def dots(x, y, label, color, marker="o"):
    """The more points there are, the smaller each is drawn."""
    if len(x):
        size = np.clip(6000 / len(data), 3, 30)
        plt.scatter(x, y, size, color, marker=marker, label=label, alpha=0.6, linewidths=0)


def scale_errors(errors):
    """Errors of very different sizes are easier to compare on a log axis."""
    errors = np.ravel(errors).astype(float)
    errors = errors[np.isfinite(errors) & (errors > 0)]
    if len(errors) and errors.max() > 30 * errors.min():
        plt.yscale("log")


def finish(across, up):
    """Name the axes and show the plot. A dollar sign in a name starts no formula."""
    plt.xlabel(across, parse_math=False)
    plt.ylabel(up, parse_math=False)
    if plt.gca().get_legend_handles_labels()[1]:
        plt.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    plt.gca().spines[["top", "right"]].set_visible(False)
    plt.show()''',
)

POINTS = """dots({rows}.x, {rows}.y, "training rows", GREY)
dots({test}.x, {test}.y, "test rows", PURPLE, "D")
plt.ylim(plt.ylim())  # A wild curve must not squeeze the points.
grid = np.linspace(data.x.min(), data.x.max(), 400)"""

_CURVES = """for k, each in enumerate({models}):
    curve = each.predict(pd.DataFrame({{"x": grid}}))
    plt.plot(grid, curve, color=BLUE, alpha={alpha}, label=None if k else "fit")
finish(*axis_names)"""

_ERRORS = """for name, color in {colors}.items():
    errors = table[f"{{name}}_{column}"]
    if errors.notna().any():
        plt.plot(table[{across!r}], errors, ".-", color=color, label=name){band}
{place}
scale_errors(table.filter(regex="^(train|test|validation)_{column}$"))
finish({title!r}, {metric!r})"""

_BAND = """
band = table["band_low_{0}"], table["band_high_{0}"]
plt.fill_between(table[{1!r}], *band, color=GREEN, alpha=0.15, label="± 1 standard error")"""

WHOLE_NUMBERS = 'plt.locator_params(axis="x", integer=True)'
_ACROSS = {
    "degree": ("degree", WHOLE_NUMBERS),
    "lambda": ("λ", 'plt.xscale("log")'),
    "rows": (
        "training rows",
        'plt.xscale("log", base=2)\nplt.gca().xaxis.set_major_formatter("{x:,.0f}")',
    ),
}


def fit(
    about: str,
    models: str = "[model]",
    rows: str = "train",
    test: str = "test",
    alpha: float = 1,
) -> Cell:
    """The points, and each of `models` as a curve. All three are expressions in the script."""
    curves = _CURVES.format(models=models, alpha=alpha)
    return f"### The fit\n\n{about}", f"{POINTS.format(rows=rows, test=test)}\n{curves}"


def errors(about: str, metric: ErrorMetric, across: str, validated: bool = False) -> Cell:
    """The errors in `table` against its column `across`."""
    column, (title, place) = metric.name.lower(), _ACROSS[across]
    other = '"validation": GREEN' if validated else '"test": PURPLE'
    code = _ERRORS.format(
        colors=f'{{"train": GREY, {other}}}',
        column=column,
        across=across,
        band=_BAND.format(column, across) * validated,
        place=place,
        title=title,
        metric=metric.name,
    )
    return f"### The errors\n\n{about}", code
