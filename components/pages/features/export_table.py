"""The Features page as a table of coefficients and scores."""

from typing import Any

import numpy as np
import pandas as pd

from components.framework.values import Values
from components.inputs.model import fit_model
from components.pages.features.findings import read_pinned
from components.pages.features.held_out import paired_difference, read_held_out
from components.pages.features.reading import read_design
from core.data.datasets import Dataset
from core.features.cross_validation import HeldOut
from core.features.dependence import another_solution
from core.features.regression import Regression
from core.notation import column_title


def read_fits(values: Values) -> tuple[Dataset, list[Regression], list[HeldOut | None]]:
    """This model and then any pinned one, with their cross-validated errors."""
    dataset, model, split = read_design(values)
    pinned = read_pinned(values, dataset, split)
    fits = [fit_model(dataset, model, split), *([pinned] if pinned else [])]
    return dataset, fits, read_held_out(values, dataset, split, fits)


def luck_margin(fits: list[Regression], folded: list[HeldOut | None]) -> dict[str, float]:
    """The gap that luck can make, where the page gives one."""
    difference = paired_difference(fits, folded)
    return {"luck_margin": difference.margin} if difference and difference.margin >= 0 else {}


def _scores(fit: Regression, folded: HeldOut | None, prefix: str = "") -> dict[str, Any]:
    train, test = fit.errors(own_units=True)
    return {
        f"{prefix}columns": len(fit.design.names),
        f"{prefix}train_rmse": np.sqrt(train),
        f"{prefix}cv_rmse": np.sqrt(folded.mse) if folded else None,
        f"{prefix}test_rmse": None if test is None else np.sqrt(test),
        f"{prefix}train_r_squared": fit.summary.r_squared,
    }


def table(values: Values) -> pd.DataFrame:
    _, fits, folded = read_fits(values)
    fit = fits[0]
    found = fit.summary
    columns = {
        "column": list(map(column_title, fit.design.names)),
        "coefficient": found.estimates,
        **({"another_solution": another_solution(fit)} if len(fit.dependences) else {}),
        "standard_error": found.standard_errors,
        "t": found.t,
        "p": found.p,
        "rank": fit.rank,
    }
    for each, errors, prefix in zip(fits, folded, ("", "pinned_"), strict=False):
        columns |= _scores(each, errors, prefix)
    return pd.DataFrame(columns | luck_margin(fits, folded))
