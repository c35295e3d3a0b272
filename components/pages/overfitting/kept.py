"""The fits that this page keeps side by side."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from components.framework.settings import Setting
from components.framework.values import Values
from components.framework.view import View
from components.grid.side_by_side import Source, show_grid
from components.grid.states import State, state_of
from components.grid.tiles import Tile
from components.inputs import data_source as d
from components.pages.overfitting import settings as s
from components.pages.overfitting.experiment import FitExperiment, read_experiment, what_resamples
from components.pages.overfitting.penalty import read_penalty
from core.errors import InputError
from core.notation import count, format_number, power_name, rounded
from core.polynomial.by_degree import errors_by_degree
from core.polynomial.ridge_lasso import penalty_path

VARYING: tuple[Setting[Any], ...] = (
    *(s.DEGREE, s.VIEW, s.PENALTY, s.STRENGTH, s.ROWS, s.SAMPLE),
    *(d.SIZE, d.NOISE, d.DATA_SEED, d.SPLIT, d.TEST_SHARE, d.SEED),
)


@np.errstate(all="ignore")
def tile_of(values: Values) -> Tile:
    experiment = read_experiment(values)
    sample, degree, x = experiment.sample, experiment.degree, experiment.curve_grid()
    words = {
        s.VIEW.name: "",
        s.SAMPLE.name: f"sample {experiment.number + 1}",
        s.ROWS.name: count(experiment.size, "row"),
        s.PENALTY.name: "no penalty",
    }
    if chosen := experiment.view == "penalty" and read_penalty(values, experiment):
        penalty, problem, _, strength = chosen
        fit = penalty_path(sample, degree, penalty, np.array([strength]))
        if np.isnan(fit.train[0]):
            raise InputError("The lasso has not converged at its λ.")
        curve, errors, index = problem.predict(x, fit.coefficients)[:, 0], (fit.train, fit.test), 0
        coefficients = problem.columns.to_x @ np.append(problem.intercept, fit.coefficients)
        words |= {s.PENALTY.name: penalty, s.STRENGTH.name: f"λ = {format_number(strength)}"}
    else:
        found = errors_by_degree(sample)
        index = degree = min(degree, found.fits.determined)
        curve, errors = found.fits.predict(x)[:, degree], (found.train, found.test)
        coefficients = found.fits.coefficients(degree)
    asked = f" (not {experiment.degree})" * (degree < experiment.degree)
    train, test = errors[0][index], None if errors[1] is None else errors[1][index]
    return Tile(
        experiment.scatter,
        x,
        curve,
        {power_name(sample.names[0], k): value for k, value in enumerate(coefficients)},
        experiment.metric.name,
        experiment.metric.text(train),
        None if test is None else experiment.metric.text(test),
        (float(experiment.metric(train)), None if test is None else float(experiment.metric(test))),
        (experiment.dataset.key, experiment.split.family),
        words | {s.DEGREE.name: f"degree {degree}{asked}"},
        {"train": train, "test": test, "coefficients": tuple(coefficients)},
    )


def _fills(values: Values, experiment: FitExperiment) -> dict[str, list[State]]:
    fills: dict[str, list[State]] = {
        f"Degrees {low} to {high}": [{s.DEGREE.name: str(k)} for k in range(low, high + 1)]
        for low, high in ((1, 4), (0, 7))
    }
    if setting := what_resamples(experiment):
        fills["Six samples"] = [{setting.name: str(number)} for number in range(6)]
    if span := values.controls.get(s.STRENGTH.name, {}).get("span"):
        fills["Six values of λ"] = [
            {s.VIEW.name: "penalty", s.STRENGTH.name: s.STRENGTH.text(rounded(strength, 1))}
            for strength in np.geomspace(span[0], span[1], 7)[1:]
        ]
    return fills


def show_kept(
    values: Values, view: View, experiment: FitExperiment, settings: Sequence[Setting[Any]]
) -> None:
    source = Source(settings, VARYING, tile_of)
    show_grid(values, view, source, state_of(values, source.names), _fills(values, experiment))
