"""From settings to the problem, the plane it is drawn in, and the start."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from components.framework.markup import Changes, button
from components.framework.values import Values
from components.framework.view import Blocked
from components.inputs import data_source, model
from components.pages.descent import classes
from components.pages.descent import settings as s
from core.arrays import Floats
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Sample, Split, sample_of
from core.descent.classification import boundary_problem, highest_boundary_degree
from core.descent.landscapes import LANDSCAPES, typed_landscape
from core.descent.losses import LOSSES
from core.descent.model_problem import model_problem
from core.descent.objective import Criterion
from core.descent.one_parameter import POWERS, one_parameter_problem
from core.descent.plane import Plane, coefficient_plane, plane_through
from core.descent.problem import (
    Problem,
    highest_sloped_degree,
    landscape_problem,
    polynomial_problem,
)
from core.errors import InputError
from core.features.terms import Model
from core.notation import rounded
from core.polynomial.two_features import ProductColumns

ORTHOGONAL = ("Use orthogonal features", {s.FEATURES.name: "orthogonal"})


@dataclass(frozen=True, eq=False)
class Setup:
    """The problem, and where it came from."""

    source: str
    problem: Problem
    loss_name: str = "Loss"
    scaling: str = ""
    dataset: Dataset | None = None
    sample: Sample | None = None  # A landscape, or a model from Features, has none.
    target: str = ""
    split: Hashable = None  # This identifies the test rows, to record that their error was shown.
    products: ProductColumns | None = None  # These are the columns of a model of two features.

    @property
    def has_classes(self) -> bool:
        return self.criterion is not None and self.criterion.entry.classes

    @property
    def criterion(self) -> Criterion | None:
        return self.problem.data.criterion if self.problem.data else None


def read_criterion(values: Values, usual: str = "mse") -> Criterion:
    chosen, penalty = values.read(s.LOSS, default=usual), values.read(s.PENALTY)
    loss, weight = ("mse", 0.5) if chosen == "half" else (chosen, 1.0)
    delta = values.read(s.DELTA) if LOSSES[loss].parameter else 1.0
    if penalty == "none":
        return Criterion(loss, delta, weight=weight)
    return Criterion(loss, delta, penalty, values.read(s.STRENGTH), weight)


def read_setup(values: Values) -> Setup:
    source = values.read(s.DATA)
    if source in LANDSCAPES:
        return Setup(source, landscape_problem(LANDSCAPES[source]))
    if source == "formula":
        landscape = typed_landscape(values.read(s.FORMULA), values.read(s.REACH))
        return Setup(source, landscape_problem(landscape))

    dataset = data_source.read_dataset(values, source)
    split = data_source.read_split(values, dataset)
    sample = products = None
    if values.given(model.TERMS) is None:
        x, target = data_source.read_columns(values, dataset, dataset.label)
        criterion = read_criterion(values, classes.usual_loss(dataset, target))
        classes.match_loss_to_choices(values, dataset)
        if criterion.entry.classes:
            sample = classes.read_classes(values, dataset, x, target, split)
        else:
            sample = sample_of(dataset, x, target, split)
        shape = "line" if criterion.entry.classes else _read_model(values, source)
        if shape == "constant":  # It is an intercept, which no penalty touches.
            criterion = criterion.unpenalised
            values.hide(s.PENALTY, *[s.STRENGTH] * (s.STRENGTH.name in values.controls))
        if shape in POWERS:
            problem, scaling = one_parameter_problem(sample, shape, criterion), "raw"
        elif sample.names[1] == target:
            problem, scaling = _polynomial(values, dataset, sample, criterion)
        else:
            problem, scaling, products = _boundary(values, dataset, sample, criterion)
    else:
        chosen = model.read_model(values, dataset)
        values.hide(model.TARGET)  # A model is changed on the Features page.
        target = chosen.target_title
        criterion = read_criterion(values, classes.usual_loss(dataset, chosen.target))
        classes.match_loss_to_choices(values, dataset)
        if criterion.entry.classes:
            classes.require_two_values(dataset, chosen.target)
        problem, scaling = _model(values, dataset, chosen, split, criterion)
    loss_name = criterion.title + (" + penalty" if criterion.penalty else "")
    seen = (dataset.key, split.family)
    return Setup(source, problem, loss_name, scaling, dataset, sample, target, seen, products)


def _read_model(values: Values, source: str) -> str:
    """The five points are there for the models of one parameter, so they open on one."""
    shape = values.read(s.MODEL, default="slope" if source == "five" else "line")
    if source == "five" or shape in POWERS:
        values.adjust(s.MODEL, promoted=True)
    return shape


@contextmanager
def _offering(label: str, changes: Changes) -> Iterator[None]:
    """Show an input error with a button that makes these changes."""
    try:
        yield
    except InputError as error:
        raise Blocked(str(error), button(label, changes)) from None


def _polynomial(
    values: Values, dataset: Dataset, sample: Sample, criterion: Criterion
) -> tuple[Problem, str]:
    degree = values.read(s.DEGREE, high=highest_sloped_degree(sample, s.DEGREE.high))
    usual = dataset.scaling if degree == 1 else "orthogonal"
    # A penalty depends on the features' scale. Overfitting puts it on standardised powers too.
    scaling = values.read(s.FEATURES, default="standardised" if criterion.penalty else usual)
    start = dataset.start_for(sample.names, degree, scaling)
    with _offering(*ORTHOGONAL):
        return polynomial_problem(sample, degree, scaling, criterion, start), scaling


def _boundary(
    values: Values, dataset: Dataset, sample: Sample, criterion: Criterion
) -> tuple[Problem, str, ProductColumns]:
    with _offering("Use one feature", {s.X2.name: s.X2.default}):
        highest = highest_boundary_degree(sample)
    degree = values.read(s.DEGREE, high=highest, default=min(dataset.degree, highest))
    usual = "standardised" if degree == 1 or criterion.penalty else "orthogonal"
    scaling = values.read(s.FEATURES, default=usual)
    with _offering(*ORTHOGONAL):
        problem, products = boundary_problem(sample, degree, scaling, criterion)
    return problem, scaling, products


def _model(
    values: Values, dataset: Dataset, chosen: Model, split: Split, criterion: Criterion
) -> tuple[Problem, str]:
    with _offering("Use one x instead", {model.TERMS.name: None}):
        fit = model.fit_model(dataset, chosen, split)
    # Dependent columns have no orthogonal form with as many parameters.
    offered = s.FEATURES.options[: 2 if len(fit.dependences) else None]
    scaling = values.read(s.FEATURES, options=offered, default="standardised")
    key = ("model problem", dataset.key, chosen, split, scaling, criterion)
    with _offering(*ORTHOGONAL):
        return remember(key, lambda: model_problem(key, fit, scaling, criterion)), scaling


def read_plane(values: Values, problem: Problem) -> Plane:
    if problem.data is None or problem.dimension <= 2:
        anchor = problem.data.optimum(problem.start) if problem.data else problem.start
        return coefficient_plane(anchor, tuple(range(problem.dimension)))
    named = tuple((str(index), problem.label(index)) for index in range(problem.dimension))
    # Two penalised coefficients show the penalty's circle or diamond.
    penalised = [str(index) for index in np.flatnonzero(problem.data.strengths)]
    usual = penalised[0] if len(penalised) > 1 else "auto"
    across = values.read(s.ACROSS, options=(("auto", "Through the start"), *named), default=usual)
    if across == "auto":
        return plane_through(problem.data, problem.start)
    others = tuple(option for option in named if option[0] != across)
    up = values.read(
        s.UP, options=others, default=next((k for k in penalised if k != across), others[0][0])
    )
    return coefficient_plane(problem.data.optimum(problem.start), (int(across), int(up)))


def read_start(values: Values, problem: Problem, plane: Plane) -> Floats:
    """The typed start, moved within the plane to where it was dragged."""
    start = np.array(values.read(s.START, default=tuple(problem.start), length=problem.dimension))
    place = values.read(s.DRAGGED, default=tuple(plane.project(start)), length=len(plane.axes))
    if values.given(s.DRAGGED) is not None:
        start = plane.move(start, np.array(place))
        values.adjust(s.START, shown=s.START.text(tuple(rounded(value, 6) for value in start)))
    with np.errstate(all="ignore"):
        usable = abs(problem.objective.loss(start)) < 1e200
    if not usable:
        remedy = button("Use the usual start", {s.START.name: None, s.DRAGGED.name: None})
        raise Blocked("The loss has no finite value at this start.", remedy)
    return start
