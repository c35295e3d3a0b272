"""The Fit and More data views: error against degree, and against training size."""

import numpy as np

from components import charts, choose, marks
from components.errors import degree_axis
from components.markup import Json, Node, el, link
from components.overfitting import settings as s
from components.overfitting.study import Study, scores, show_curve, undetermined
from components.values import Values
from components.view import View
from core.arrays import Floats
from core.cache import remember
from core.complexity import (
    MAX_DEGREE,
    Errors,
    LearningCurve,
    diagnose,
    errors_by_degree,
    learning_curve,
)
from core.equation import equation
from core.notation import count, percent, show


def legend(tested: bool) -> list[Json]:
    return [marks.key("train", "train"), *([marks.key("test", "test", dash=True)] * tested)]


def show_fit(values: Values, view: View, study: Study) -> tuple[Errors, int, list[Node]]:
    """Draw the least-squares curve. Returns the degree drawn, and the numbers that describe it."""
    errors = errors_by_degree(study.sample)
    fits, sample = errors.fits, study.sample
    degree = min(study.degree, fits.determined)
    show_curve(values, view, study, f"Degree {degree}", lambda x: fits.predict(x)[:, degree])
    written = equation(fits.in_z(degree), fits.basis.mean, fits.basis.sd, sample.x, sample.names)
    test = None if errors.test is None else errors.test[degree]
    view.facts.update(degree=degree, rows=study.size, equation=written)
    return errors, degree, [scores(view, study, errors.train[degree], test), el("p.hint", written)]


def show_degrees(values: Values, view: View, study: Study) -> None:
    errors, degree, numbers = show_fit(values, view, study)
    meter, degrees, best = study.meter, np.arange(len(errors.train)), errors.best
    overlay = [marks.rule("x", degree, "model", f"degree {degree}", width=2)]
    overlay += meter.curve(degrees, errors.train, "train", "Degree")
    every, usual = errors.train, errors.train[0]
    if errors.test is not None and best is not None:
        lowest = meter(errors.test[best])
        overlay += meter.curve(degrees, errors.test, "test", "Degree")
        overlay.append(marks.dots(best, lowest, color="best", shape="star", size=8))
        every, usual = np.append(every, errors.test), max(usual, errors.test[0])
        view.facts.update(best=best, best_test=errors.test[best])
    axes = degree_axis(0, MAX_DEGREE), meter.axis(every, usual)
    verdict = _verdict(study, errors, degree)
    view.facts["verdict"] = diagnose(errors, degree, study.size)
    view.chart(
        "errors",
        "Error: click a degree",
        axes,
        marks=overlay,
        legend=legend(best is not None)
        + [marks.key("lowest", "best", "star")] * (best is not None),
        summary=" ".join(verdict),
        caption="▲ marks an error too large for the axis."
        if (meter(every) > _top(axes[1])).any()
        else "",
        pointer={"mode": "pick", "setting": s.DEGREE.name, "low": 0, "high": MAX_DEGREE},
    )
    tone = {"fits": "good", "close": "good", "untested": "plain"}.get(
        view.facts["verdict"], "caution"
    )
    spent = el(
        "p.hint",
        "Choosing the degree by its test error spends the test set: that error is then too "
        "hopeful. ",
        link("Validation chooses without it.", "/validation", choose.same_data(values)),
    )
    view.panel(
        "findings",
        undetermined(study, errors.fits.determined),
        el("p", el(f"strong.{tone}", verdict[0]), f" {verdict[1]}"),
        *numbers,
        spent if best is not None else None,
    )


def _top(axis: Json) -> float:
    return 10 ** axis["range"][1] if axis.get("type") == "log" else axis["range"][1]


def _verdict(study: Study, errors: Errors, degree: int) -> tuple[str, str]:
    kind, best, text = diagnose(errors, degree, study.size), errors.best, study.meter.text
    if errors.test is None or best is None:
        return (
            "No test rows.",
            "Training error can only fall as the degree rises, so it cannot reveal overfitting. "
            "Hold some rows out, or lower the training size.",
        )
    train, test = errors.train, errors.test
    if kind == "fits":
        gap = float(study.meter(test[degree]) / study.meter(test[best]) - 1) if test[best] else 0
        near = f"within {percent(gap)} of the lowest, at degree {best}" if gap else "the lowest"
        return f"Degree {degree} fits well.", f"Its test error is {near}."
    if kind == "close":
        return (
            f"Degree {degree} is a fair choice.",
            f"Degree {best} has a lower test error, {text(test[best])} against "
            f"{text(test[degree])}, but the training rows do not back that up. With "
            f"{count(len(study.sample.x_test), 'test row')}, it may be luck.",
        )
    if kind == "underfits":
        return (
            f"Degree {degree} underfits.",
            f"It is too stiff for the pattern: degree {best} lowers the training error from "
            f"{text(train[degree])} to {text(train[best])}, and the test error from "
            f"{text(test[degree])} to {text(test[best])}.",
        )
    simpler = int(test[:degree].argmin())
    how = "passes through every training point" if train[degree] == 0 else "follows the noise"
    return (
        f"Degree {degree} overfits.",
        f"It {how}: against degree {simpler}, the training error goes from {text(train[simpler])} "
        f"to {text(train[degree])}, but the test error rises from {text(test[simpler])} to "
        f"{text(test[degree])}.",
    )


def _within_reach(curve: LearningCurve, spread: float) -> Floats:
    """Errors that set one axis for all degrees, so that it holds still under the slider."""
    return np.maximum(
        np.append(curve.train, curve.test), np.nanmin(curve.train[-1]) / 10 or spread / 1e4
    )


def show_learning(values: Values, view: View, study: Study) -> None:
    errors, _, numbers = show_fit(values, view, study)
    meter, degree, whole = study.meter, study.degree, study.whole
    curve = remember(("learning", whole.key), lambda: learning_curve(whole))
    train, test = curve.train[:, degree], curve.test[:, degree]
    overlay = [
        marks.rule("x", study.size, "model", count(study.size, "row"), width=2),
        *meter.curve(curve.sizes, train, "train", "Size"),
        *meter.curve(curve.sizes, test, "test", "Size"),
    ]
    if study.dataset.noise:
        overlay.append(marks.rule("y", float(meter(study.dataset.noise**2)), "muted", "noise"))
    sizes = charts.axis("training size", (1.8, 1.12 * len(whole.x)), log=True)
    axes = sizes, meter.axis(_within_reach(curve, whole.y.var()), whole.y.var())
    known = np.flatnonzero(np.isfinite(test))
    if len(known) > 1:
        # With barely more rows than coefficients the error is astronomical, and tells little.
        few = next((k for k in known[:-1] if curve.sizes[k] > 3 * degree), known[0])
        many = known[-1]
        sentence = (
            f"At degree {degree}, going from {curve.sizes[few]:,} to {curve.sizes[many]:,} rows "
            f"takes the test {meter.name} from {meter.text(test[few])} to "
            f"{meter.text(test[many])}, and the training {meter.name} from "
            f"{meter.text(train[few])} to {meter.text(train[many])}. "
        )
        if test[known[-2]] > 1.1 * test[many]:
            sentence += "The test error is still falling, so more rows should help."
        elif test[many] > 1.25 * train[many]:
            sentence += "A gap remains between the two, so more rows could still help."
        else:
            sentence += "The test error has levelled off, so more rows would do little here."
        view.facts.update(test_few=test[few], test_many=test[many])
    else:
        sentence = f"This data has too few rows to trace a learning curve at degree {degree}."
    each = f"the median of {curve.repeats} samples" if curve.repeats > 1 else "one sample"
    view.chart(
        "errors",
        "Learning curve: click a size",
        axes,
        marks=overlay,
        legend=legend(bool(len(known))),
        summary=sentence,
        caption=f"Each point is {each}. Degree {degree} needs at least "
        f"{show(degree + 1)} distinct x.",
        pointer={"mode": "pick", "setting": s.ROWS.name, "low": 2, "high": len(whole.x)},
    )
    view.panel("findings", undetermined(study, errors.fits.determined), el("p", sentence), *numbers)
