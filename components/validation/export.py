"""Each view of Validation as a table and as code. Neither opens a sealed test set."""

from typing import Any

import numpy as np
import pandas as pd

from components.page import Script
from components.spreadsheets import error_columns
from components.validation import scripts
from components.validation.choice import MOST_FAINT
from components.validation.final import final_model
from components.validation.player import MOST_FRAMES
from components.validation.seal import read_commitment, test_error
from components.validation.settings import METHODS
from components.validation.stability import RESHUFFLES, picks
from components.validation.study import Study, read_study
from components.values import Values
from core.arrays import spaced
from core.inference import polynomial_summary
from core.metrics import r_squared
from core.regularisation import penalised_for

QUANTILES = ("min", "q1", "median", "q3", "max")


def table(values: Values) -> pd.DataFrame:
    study = read_study(values)
    return pd.DataFrame(VIEWS[study.view][0](values, study))


def script(values: Values, library: str) -> Script:
    study = read_study(values)
    return VIEWS[study.view][1](values, study)


def _asides(values: Values, study: Study) -> dict[str, Any]:
    """The errors of models that the page names but need not chart."""
    flat = error_columns(study.meter, flat_line=study.result.mse[0])
    found = flat if scripts.flat_line_matches(study) else {}
    if not (model := read_commitment(values, study)):
        return found
    return found | {
        "committed_degree": model.degree,
        **({"committed_lambda": model.strength} if model.strength else {}),
        **error_columns(study.meter, committed_test=test_error(study.sample, model)),
    }


def _folds(values: Values, study: Study) -> dict[str, Any]:
    result, meter, offered = study.result, study.meter, np.arange(study.first, study.last + 1)
    mse, error, total = result.mse[offered], result.standard_error[offered], len(result.fold_mse)
    columns = {
        **({"lambda": study.places[offered]} if study.ridge else {}),
        "degree": study.degree if study.ridge else offered,
        **error_columns(meter, validation=mse),
        "standard_error": error,
        **error_columns(meter, band_low=np.maximum(mse - error, 0), band_high=mse + error),
        "shown": offered == study.candidate,
        "starred": offered == result.best(study.first),
        "simplest_within_one_se": offered == result.one_standard_error(study.first),
        **_asides(values, study),
    }
    # Of thousands of folds, only those that a chart draws get a column.
    drawn = np.union1d(spaced(0, total - 1, MOST_FAINT), spaced(1, total, MOST_FRAMES) - 1)
    folds = {f"fold_{k + 1}": result.fold_mse[k, offered] for k in drawn if total > 1}
    if meter.name == "RMSE":
        columns |= {f"{name}_rmse": meter(errors) for name, errors in folds.items()}
    return columns | folds


def _stability(values: Values, study: Study) -> dict[str, Any]:
    chosen = np.transpose([picks(study, reshuffle) for reshuffle in range(RESHUFFLES)])
    degrees = np.arange(study.first, study.degree + 1)
    return {"degree": degrees} | {
        f"{method}_picks": (each == degrees[:, None]).sum(axis=1)
        for method, each in zip(METHODS, chosen, strict=True)
    }


def _final(values: Values, study: Study) -> dict[str, Any]:
    model, sample, result = final_model(values, study), study.sample, study.result
    columns: dict[str, Any]
    if model.strength:
        problem = penalised_for(sample, model.degree)
        found = problem.ridge(np.array([model.strength]))
        columns = {
            "term": ["(Intercept)", *(f"standardised z^{k + 1}" for k in range(model.degree))],
            "estimate": np.append(problem.intercept, found),
            "degree": model.degree,
            "lambda": model.strength,
            "r_squared": r_squared(problem.train_mse(found)[0], sample.y),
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
    best, tuned = result.best(study.first), "lambda" if study.ridge else "degree"
    return columns | {
        f"picked_{tuned}": study.places[best],
        **error_columns(study.meter, picked_validation=result.mse[best]),
        f"simplest_{tuned}": study.places[result.one_standard_error(study.first)],
        **_asides(values, study),
    }


VIEWS = {
    "folds": (_folds, scripts.folds),
    "stability": (_stability, scripts.stability),
    "final": (_final, scripts.final),
}
