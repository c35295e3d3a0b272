"""The words for what core.polynomial.diagnosis finds."""

from components.pages.overfitting.experiment import FitExperiment, r_squared_text
from core.notation import count
from core.polynomial.by_degree import Errors, LearningCurve
from core.polynomial.diagnosis import Trend, remedy

TONES = {"fits": "good", "close": "good"} | dict.fromkeys(
    ("underfits", "overfits", "poor", "behind"), "caution"
)
ENDINGS = {
    "falls": "the test error is still falling.",
    "rises": "the test error rises.",
    "level": "the test error changes little.",
    "settled": "the test error changes little, and it ends near or below the training error. More "
    "rows would do little at this degree.",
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
            "Training error never rises with the degree, so it cannot reveal overfitting. "
            "Hold some rows out, or lower the training size.",
        )
    this, rows = f"Degree {degree}", count(len(sample.x_test), "test row")
    if kind == "underfits" and (higher := remedy(sample, degree)):
        return (
            f"{this} underfits.",
            f"It is too stiff for the pattern. Its training error is {text(train[degree])} against "
            f"degree {higher}’s {text(train[higher])}, and its test error is {text(test[degree])} "
            f"against {text(test[higher])}.",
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
            f"{exact}Its training error is {text(train[degree])} against degree {best}’s "
            f"{text(train[best])}, but its test error is {text(test[degree])}, up from "
            f"{text(test[best])}.",
        ),
        "few": (f"Only {rows}: too few to judge degree {degree}.", exact + standing),
        "poor": (
            f"{this} does not explain the test rows.",
            f"A flat line at their own mean would do at least as well: the test R² is "
            f"{r_squared_text(test[degree], sample.y_test)}. {standing}",
        ),
        "behind": (
            f"Degree {best} does better on the test rows.",
            f"Its test error is {text(test[best])}, against {text(test[degree])} at degree "
            f"{degree}. The training rows do not confirm that it is better.",
        ),
        "unconfirmed": (
            f"The evidence for degree {degree} is mixed.",
            f"{standing} The training rows alone do not bear this degree out.",
        ),
        "fits": (f"{this} is a good choice.", standing),
        "close": (f"{this} is a fair choice.", f"{standing} With {rows}, that gap may be luck."),
    }[kind]


def learning_verdict(experiment: FitExperiment, curve: LearningCurve, trend: Trend | None) -> str:
    degree, metric = experiment.degree, experiment.metric
    if trend is None:
        return (
            f"This data has too few rows, or too few distinct x, for a curve of test errors at "
            f"degree {degree}."
        )
    few, half, many = (f"{curve.sizes[k]:,}" for k in (trend.first, trend.half, trend.last))
    test, train = (
        [metric.text(errors[k, degree]) for k in (trend.first, trend.last)]
        for errors in (curve.test, curve.train)
    )
    return (
        f"At degree {degree}, the test {metric.name} is {test[0]} with {few} rows and {test[1]} "
        f"with {many}. The training {metric.name} goes from {train[0]} to {train[1]}. From {half} "
        f"to {many} rows, {ENDINGS[trend.kind]}"
    )
