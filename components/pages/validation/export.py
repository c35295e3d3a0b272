"""Each view of Validation as a table and as code. Neither uses test rows before a commitment."""

from typing import Any

import numpy as np
import pandas as pd

from components.export.spreadsheets import error_columns
from components.framework.page import Script
from components.framework.values import Values
from components.pages.validation import scripts
from components.pages.validation.choice import MOST_FAINT
from components.pages.validation.experiment import ValidationExperiment, read_experiment
from components.pages.validation.final import final_equation, final_model
from components.pages.validation.player import MOST_FRAMES
from components.pages.validation.settings import METHODS
from components.pages.validation.stability import RESHUFFLES, picks
from components.pages.validation.test_set import read_commitment
from core.arrays import spaced
from core.features.inference import polynomial_summary
from core.validation.final_model import error_on_test_rows, ridge_summary

QUANTILES = ("min", "q1", "median", "q3", "max")


def table(values: Values) -> pd.DataFrame:
    experiment = read_experiment(values)
    return pd.DataFrame(VIEWS[experiment.view][0](values, experiment))


def script(values: Values, library: str) -> Script:
    experiment = read_experiment(values)
    return VIEWS[experiment.view][1](values, experiment)


def _uncharted_errors(values: Values, experiment: ValidationExperiment) -> dict[str, Any]:
    """The errors of models that the page names but need not chart."""
    flat = error_columns(experiment.metric, flat_line=experiment.result.mse[0])
    found = flat if scripts.flat_line_matches(experiment) else {}
    if not (model := read_commitment(values, experiment)):
        return found
    return found | {
        "committed_degree": model.degree,
        **({"committed_lambda": model.strength} if model.strength else {}),
        **error_columns(
            experiment.metric, committed_test=error_on_test_rows(experiment.sample, model)
        ),
    }


def _folds(values: Values, experiment: ValidationExperiment) -> dict[str, Any]:
    result, metric, offered = (
        experiment.result,
        experiment.metric,
        np.arange(experiment.first, experiment.last + 1),
    )
    mse, error, total = result.mse[offered], result.standard_error[offered], len(result.fold_mse)
    columns = {
        **({"lambda": experiment.places[offered]} if experiment.ridge else {}),
        "degree": experiment.degree if experiment.ridge else offered,
        **error_columns(metric, validation=mse, train=experiment.train[offered]),
        "standard_error": error,
        **error_columns(metric, band_low=np.maximum(mse - error, 0), band_high=mse + error),
        "shown": offered == experiment.candidate,
        "starred": offered == result.best(experiment.first),
        "simplest_within_one_se": offered == result.one_standard_error(experiment.first),
        **_uncharted_errors(values, experiment),
    }
    # There may be thousands of folds, so only those that a chart draws get a column.
    drawn = np.union1d(spaced(0, total - 1, MOST_FAINT), spaced(1, total, MOST_FRAMES) - 1)
    folds = {f"fold_{k + 1}": result.fold_mse[k, offered] for k in drawn if total > 1}
    if metric.name == "RMSE":
        columns |= {f"{name}_rmse": metric(errors) for name, errors in folds.items()}
    return columns | folds


def _stability(values: Values, experiment: ValidationExperiment) -> dict[str, Any]:
    chosen = np.transpose([picks(experiment, reshuffle) for reshuffle in range(RESHUFFLES)])
    degrees = np.arange(experiment.first, experiment.degree + 1)
    return {"degree": degrees} | {
        f"{method}_picks": (each == degrees[:, None]).sum(axis=1)
        for method, each in zip(METHODS, chosen, strict=True)
    }


def _final(values: Values, experiment: ValidationExperiment) -> dict[str, Any]:
    model, sample, result = final_model(values, experiment), experiment.sample, experiment.result
    columns: dict[str, Any]
    if model.strength:
        ridge = ridge_summary(sample, model)
        columns = {
            "term": ["(Intercept)", *(f"standardised z^{k + 1}" for k in range(model.degree))],
            "estimate": np.append(ridge.intercept, ridge.coefficients),
            "degree": model.degree,
            "lambda": model.strength,
            "r_squared": ridge.r_squared,
        }
    else:
        summary = polynomial_summary(sample.x, sample.y, model.degree)
        columns = {
            "term": ["(Intercept)", *(f"poly {k}" for k in range(1, len(summary.estimates)))],
            "estimate": summary.estimates,
            "standard_error": summary.standard_errors,
            "t": summary.t,
            "p": summary.p,
            "degree": model.degree,
            **{
                f"residual_{name}": value
                for name, value in zip(QUANTILES, summary.residual_quantiles, strict=True)
            },
            "residual_standard_error": summary.residual_standard_error,
            "degrees_of_freedom": summary.degrees_of_freedom,
            "r_squared": summary.r_squared,
            "adjusted_r_squared": summary.adjusted_r_squared,
            "f": summary.f,
            "p_of_f": summary.f_p,
        }
    best, tuned = result.best(experiment.first), "lambda" if experiment.ridge else "degree"
    return columns | {
        "shown_equation": final_equation(sample, model)[0],
        "rows": len(sample.x),
        f"picked_{tuned}": experiment.places[best],
        **error_columns(experiment.metric, picked_validation=result.mse[best]),
        f"simplest_{tuned}": experiment.places[result.one_standard_error(experiment.first)],
        **_uncharted_errors(values, experiment),
    }


VIEWS = {
    "folds": (_folds, scripts.folds),
    "stability": (_stability, scripts.stability),
    "final": (_final, scripts.final),
}
