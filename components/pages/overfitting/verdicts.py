"""The words for what core.polynomial.diagnosis finds."""

from components.pages.overfitting.experiment import FitExperiment, r_squared_text
from core.notation import count
from core.polynomial.by_degree import Errors, LearningCurve
from core.polynomial.diagnosis import Trend, remedy

TONES = {"fits": "good", "close": "good"} | dict.fromkeys(
    ("underfits", "overfits", "poor", "behind"), "caution"
)
TRENDS = {
    "falls": "the test error is still falling.",
    "rises": "the test error rises.",
    "level": "the test error changes little.",
    "settled": "the test error changes little. More rows would not help much.",
}


def degree_verdict(
    experiment: FitExperiment, errors: Errors, degree: int, kind: str
) -> tuple[str, str]:
    """A headline, and the figures behind it."""
    sample, text = experiment.sample, experiment.metric.text
    train, test, best = errors.train, errors.test, errors.best
    if kind == "constant":
        return (
            "There is nothing to fit.",
            f"{sample.names[1]} is the same in every training row, so every degree gives the same "
            "flat line.",
        )
    if test is None or best is None:
        return (
            "No test rows.",
            "The training error never rises with the degree, so it cannot show overfitting. "
            "Keep some rows for testing, or lower the training size.",
        )
    this, rows = f"Degree {degree}", count(len(sample.x_test), "test row")
    if kind == "underfits" and (higher := remedy(sample, degree)):
        return (
            f"{this} underfits.",
            f"It is too simple for the pattern. Degree {higher} lowers the training error from "
            f"{text(train[degree])} to {text(train[higher])}, and the test error from "
            f"{text(test[degree])} to {text(test[higher])}.",
        )
    standing = (
        "No degree has a lower test error."
        if test[degree] <= test[best]
        else f"Its test error is {text(test[degree])}, and the lowest is {text(test[best])}, at "
        f"degree {best}."
    )
    exact = "It passes through every training point. " if train[degree] == 0 else ""
    return {
        "overfits": (
            f"{this} overfits.",
            f"{exact}From degree {best} to {degree}, the training error goes from "
            f"{text(train[best])} to {text(train[degree])}, but the test error rises from "
            f"{text(test[best])} to {text(test[degree])}.",
        ),
        "few": (f"Only {rows}: too few to judge degree {degree}.", exact + standing),
        "poor": (
            f"{this} predicts the test rows badly.",
            f"A flat line at their mean would do at least as well: the test R² is "
            f"{r_squared_text(test[degree], sample.y_test)}. {standing}",
        ),
        "behind": (
            f"Degree {best} does better on the test rows.",
            f"Its test error is {text(test[best])}, and degree {degree} has "
            f"{text(test[degree])}. The training rows do not clearly agree.",
        ),
        "unconfirmed": (
            f"It is not clear that degree {degree} is right.",
            f"{standing} But the training rows alone do not support this degree.",
        ),
        "fits": (f"{this} is a good choice.", standing),
        "close": (
            f"{this} is a reasonable choice.",
            f"{standing} With {rows}, the difference may be luck.",
        ),
    }[kind]


def learning_verdict(
    experiment: FitExperiment, curve: LearningCurve, trend: Trend | None
) -> tuple[str, str]:
    """A headline, and the figures behind it."""
    degree, metric = experiment.degree, experiment.metric
    if trend is None:
        return (
            f"There is no curve of test errors for degree {degree}.",
            "The data has too few rows, or too few different values of x.",
        )
    few, half, many = (f"{curve.sizes[k]:,}" for k in (trend.first, trend.half, trend.last))
    test, train = (
        [metric.text(errors[k, degree]) for k in (trend.first, trend.last)]
        for errors in (curve.test, curve.train)
    )
    return (
        f"From {half} to {many} rows, {TRENDS[trend.kind]}",
        f"At degree {degree}, the test {metric.name} is {test[0]} with {few} rows and {test[1]} "
        f"with {many}. The training {metric.name} goes from {train[0]} to {train[1]}.",
    )
