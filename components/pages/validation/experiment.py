"""Reads the Validation page's settings, and runs the cross-validation that they describe."""

from dataclasses import dataclass, replace

import numpy as np

from components.framework.values import Values
from components.inputs import data_source
from components.pages.validation import settings as s
from components.plotting.error_axes import ErrorMetric, read_metric
from core.arrays import Floats
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Sample, Split
from core.descent.problem import highest_degree
from core.errors import InputError
from core.notation import count, format_number, rounded
from core.polynomial.ridge_lasso import RIDGE_SPAN
from core.validation.cross_validation import CrossValidation, Scheme, validate
from core.validation.final_model import Candidate, training_errors
from core.validation.fold_downdates import Folds

# These run from the strongest penalty to the weakest, so that the simplest candidate is first.
STRENGTHS = np.array([rounded(value, 2) for value in np.geomspace(*RIDGE_SPAN, 45)[::-1]])
MOST_RIDGE_ROWS = 10_000  # Leave-one-out with ridge must solve once for each row.
MOST_PASSES = 1_000_000  # rows × repeats


def model_name(model: Candidate) -> str:
    penalty = f", λ = {format_number(model.strength)}" if model.strength else ""
    return f"degree {model.degree}{penalty}"


@dataclass(frozen=True, eq=False)
class ValidationExperiment:
    view: str
    dataset: Dataset
    split: Split
    sample: Sample
    scheme: Scheme
    fixed: np.ndarray | None  # the tutorial's validation rows, while they are not reshuffled
    degree: int  # the highest that is tried, or the one that ridge shrinks
    ridge: bool
    result: CrossValidation
    first: int  # the simplest candidate on offer
    last: int  # the last one that every fold determines
    candidate: int  # the index of the one that is shown
    metric: ErrorMetric
    limits: list[str]  # what could not be done as asked

    @property
    def folds(self) -> Folds:
        """This is large for large data, so it is built only when a model must be fitted."""
        return _folds(self.sample, self.degree, self.ridge)

    @property
    def places(self) -> Floats:
        """Each candidate's degree or λ."""
        return STRENGTHS if self.ridge else np.arange(self.degree + 1, dtype=float)

    @property
    def train(self) -> Floats:
        """Each candidate's training error, when it is fitted to all the rows."""
        return remember(
            ("training errors", self.sample.key, self.degree, self.ridge),
            lambda: training_errors(self.sample, self.degree, STRENGTHS if self.ridge else None),
        )

    @property
    def key(self) -> tuple[object, ...]:
        return (self.sample.key, self.scheme, self.fixed is None)

    def name_of(self, method: str) -> str:
        return s.METHODS[method].replace("k-", f"{self.scheme.folds}-")

    def model(self, candidate: int) -> Candidate:
        if self.ridge:
            return Candidate(self.degree, float(STRENGTHS[candidate]))
        return Candidate(candidate)


def _folds(sample: Sample, degree: int, ridge: bool) -> Folds:
    key = ("folds", sample.key, degree, ridge)
    return remember(key, lambda: Folds.of(sample.x, sample.y, degree, STRENGTHS if ridge else None))


def read_experiment(values: Values, asking: bool = False) -> ValidationExperiment:
    view = values.read(s.VIEW)
    dataset = data_source.read_dataset(values, data_source.read_source(values, "houses"))
    split = data_source.read_split(values, dataset, "shares" if dataset.split == "none" else None)
    sample = data_source.read_sample(values, dataset, split)
    limits: list[str] = []
    ridge = view != "stability" and values.read(s.TUNE) == "ridge"
    scheme, fixed = _read_scheme(values, dataset, split, sample, view, limits)

    determined = highest_degree(sample, s.DEGREE.high) if ridge else 0
    if ridge and determined == 0:
        ridge = False
        limits.append(
            f"{sample.names[0]} is the same in every training row, so ridge has nothing to shrink."
        )
    if ridge:
        degree = values.read(s.DEGREE, low=1, high=determined, default=min(13, determined))
    else:
        degree = values.read(s.HIGHEST)
    if ridge and scheme.method == "loo" and len(sample.x) > MOST_RIDGE_ROWS:
        scheme = replace(scheme, method="kfold", folds=s.FOLDS.high)
        limits.append(
            f"Leave-one-out with ridge needs one fit for every row, so its limit is "
            f"{MOST_RIDGE_ROWS:,} rows. This is {scheme.folds}-fold instead."
        )
    result = remember(
        ("validation", sample.key, degree, ridge, scheme, fixed is None),
        lambda: validate(_folds(sample, degree, ridge), scheme.splitter(fixed)),
    )

    last = result.last_scored
    first = 0 if ridge else min(1, last)
    if last < 0:
        raise InputError(
            f"At degree {degree}, one fold's error is too large to compute. Lower the degree."
        )
    if last + 1 < len(result.mse):
        limits.append(_left_out(result, last, sample.names[0], ridge, view))
    candidate = first if asking else result.best(first)  # The slider must not give the pick away.
    if ridge:
        wanted = values.read(s.STRENGTH, default=float(STRENGTHS[candidate]))
        candidate = int(np.abs(np.log(STRENGTHS[: last + 1] / wanted)).argmin())
        tried = STRENGTHS[last::-1].tolist()
        values.adjust(s.STRENGTH, shown=s.STRENGTH.text(STRENGTHS[candidate]), stops=tried)
    elif view != "stability":
        candidate = values.read(s.DEGREE, low=first, high=last, default=candidate)
    metric = (
        ErrorMetric("RMSE", False) if view == "stability" else read_metric(values, metric="rmse")
    )
    return ValidationExperiment(
        view,
        dataset,
        split,
        sample,
        scheme,
        fixed,
        degree,
        ridge,
        result,
        first,
        last,
        candidate,
        metric,
        limits,
    )


def _left_out(result: CrossValidation, last: int, x: str, ridge: bool, view: str) -> str:
    """Why the candidates after `last` are not on offer."""
    if ridge:
        return (
            f"Below λ = {format_number(STRENGTHS[last])}, one fold's error is too large to compute."
        )
    reason = f"At degree {last + 1}, one fold's error is too large to compute."
    if np.isnan(result.mse[last + 1]):
        reason = (
            f"Degree {last + 1} needs {last + 2} different values of {x}. With one of the folds "
            "held out, too few are left."
        )
    if view == "stability":
        return f"{reason} Each method picks among the degrees that work on all its folds."
    return f"{reason} Degrees above {last} are left out."


def _read_scheme(
    values: Values, dataset: Dataset, split: Split, sample: Sample, view: str, limits: list[str]
) -> tuple[Scheme, np.ndarray | None]:
    rows, every = len(sample.x), view == "stability"
    method = "kfold" if every else values.read(s.METHOD)
    shuffle = values.read(s.SHUFFLE)
    folds, repeats, held_out, fixed = 0, 1, 0, None
    if method in ("kfold", "repeated"):
        folds = values.read(s.FOLDS)
        if folds > rows:
            limits.append(
                f"{folds} folds need at least {folds} rows, and there are {count(rows, 'row')} to "
                f"validate on. This is {rows}-fold, the same as leave-one-out."
            )
            folds = rows
    if method == "repeated" or every:
        most = max(2, min(s.REPEATS.high, MOST_PASSES // rows))
        repeats = values.read(s.REPEATS, high=most, default=min(s.REPEATS.default, most))
    if method == "holdout" or every:
        share = values.read(s.SHARE)
        held_out = max(1, round((rows + len(sample.x_test)) * share / 100))
        if held_out > max(1, rows - 2):
            held_out = rows // 2
            limits.append(
                "That would leave too few rows to train on. Half of the rows outside the test "
                "set are held out instead."
            )
        untouched = not every and not shuffle and values.given(s.SHARE) is None
        if split.kind == "tutorial" and dataset.roles is not None and untouched:
            fixed = dataset.roles[sample.rows] == "validation"
    seed = (values.read(data_source.SEED) + shuffle + 1) % 2**32
    return Scheme(method, folds, repeats, held_out, seed), fixed
