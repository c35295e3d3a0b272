"""Each view of the Overfitting page as a table, and the script that goes with it."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from components.export import snippets
from components.export.spreadsheets import error_columns
from components.framework.page import Script
from components.framework.values import Values
from components.framework.view import View
from components.pages.overfitting import scripts
from components.pages.overfitting.degrees import show_fit
from components.pages.overfitting.experiment import FitExperiment, read_experiment
from components.pages.overfitting.penalty import read_penalty, show_penalty
from components.pages.overfitting.samples import spread_of
from core.arrays import Floats
from core.metrics import r_squared
from core.polynomial.by_degree import errors_by_degree, learning_curve
from core.polynomial.ridge_lasso import penalty_path


def table(values: Values) -> pd.DataFrame:
    experiment = read_experiment(values)
    return pd.DataFrame(VIEWS[experiment.view][0](values, experiment))


def script(values: Values, library: str) -> Script:
    experiment = read_experiment(values)
    cells, notebook_cells, data = VIEWS[experiment.view][1](values, experiment)
    aim = "A curve can fit its own points well, and still predict new points badly. When, and why?"
    return Script(
        "Overfitting", aim, [snippets.load(experiment.sample), *cells], notebook_cells, data
    )


def _scores(experiment: FitExperiment, train: Floats, test: Floats | None) -> dict[str, Any]:
    sample = experiment.sample
    return error_columns(experiment.metric, train=train, test=test) | {
        "train_r_squared": [r_squared(mse, sample.y) for mse in train],
        "test_r_squared": None if test is None else [r_squared(mse, sample.y_test) for mse in test],
    }


def _equation(
    show: Callable[..., object], values: Values, experiment: FitExperiment
) -> dict[str, Any]:
    """The equation as the page writes it. There is none for a lasso that has not converged."""
    view = View(drawn=False)
    show(values, view, experiment)
    return {"shown_equation": view.facts.get("equation")}


def _degrees_table(values: Values, experiment: FitExperiment) -> dict[str, Any]:
    errors = errors_by_degree(experiment.sample)
    degrees = np.arange(len(errors.train))
    return {
        "degree": degrees,
        **_scores(experiment, errors.train, errors.test),
        "shown": degrees == min(experiment.degree, degrees[-1]),
        **({} if errors.best is None else {"starred": degrees == errors.best}),
        **_equation(show_fit, values, experiment),
    }


def _penalty_table(values: Values, experiment: FitExperiment) -> dict[str, Any]:
    if not (chosen := read_penalty(values, experiment)):
        return _degrees_table(values, experiment)
    penalty, problem, drawn, strength = chosen
    strengths, charted = scripts.with_chosen(drawn.strengths, strength)
    path = penalty_path(experiment.sample, experiment.degree, penalty, strengths)
    columns = {
        "lambda": strengths,
        **_scores(experiment, path.train, path.test),
        "intercept": np.where(np.isnan(path.train), np.nan, problem.intercept),
        **{f"beta_{k}": row for k, row in enumerate(path.coefficients, start=1)},
        "shown": strengths == strength,
    }
    if drawn.test is not None:
        columns["starred"] = strengths == strengths[charted][np.nanargmin(drawn.test)]
    free = errors_by_degree(experiment.sample).train_at(experiment.degree)
    columns |= error_columns(experiment.metric, unpenalised_train=free)
    return columns | _equation(show_penalty, values, experiment)


def _learning_table(values: Values, experiment: FitExperiment) -> dict[str, Any]:
    curve, errors = learning_curve(experiment.whole), errors_by_degree(experiment.sample)
    shown = min(experiment.degree, errors.fits.determined)
    return {
        "rows": curve.sizes,
        **error_columns(
            experiment.metric,
            train=curve.train[:, experiment.degree],
            test=curve.test[:, experiment.degree],
        ),
        "degree": experiment.degree,
        **(
            error_columns(experiment.metric, noise=experiment.dataset.noise**2)
            if experiment.dataset.noise
            else {}
        ),
        "shown_rows": experiment.size,
        "shown_degree": shown,
        **{
            f"shown_{name}": None if column is None else column[shown]
            for name, column in _scores(experiment, errors.train, errors.test).items()
        },
        **_equation(show_fit, values, experiment),
    }


def _samples_table(values: Values, experiment: FitExperiment) -> dict[str, Any]:
    spread = spread_of(experiment)
    degrees = np.arange(len(spread.variance))
    columns: dict[str, Any] = {"degree": degrees, "variance": spread.variance}
    if spread.bias_squared is not None:
        columns |= {
            "bias_squared": spread.bias_squared,
            "noise": spread.noise,
            "expected_error": spread.expected_error,
        }
    return columns | {"shown": degrees == min(experiment.degree, degrees[-1])}


VIEWS: dict[str, tuple[Callable[..., dict[str, Any]], Callable[..., scripts.Code]]] = {
    "fit": (_degrees_table, scripts.degrees_code),
    "samples": (_samples_table, scripts.samples_code),
    "more": (_learning_table, scripts.learning_code),
    "penalty": (_penalty_table, scripts.penalty_code),
}
