"""The runs as a table."""

import numpy as np
import pandas as pd

from components.framework.values import Values
from components.pages.descent.class_scores import read_chart
from components.pages.descent.coefficients import best_title, shows_coefficients
from components.pages.descent.comparison import Comparison, read_experiment
from components.pages.descent.early_stopping import lowest_test_error
from components.pages.descent.measures import measures
from components.pages.descent.rate_sweep import sweeps_of
from components.pages.descent.setup import Setup
from core.descent.coefficients import Units
from core.descent.problem import Problem
from core.notation import column_title


def table(values: Values) -> pd.DataFrame:
    setup, _, _, comparison = read_experiment(values)
    swept = read_chart(values, setup) == "rates"
    found = _rates(setup.problem, comparison) if swept else _steps(setup, comparison)
    if shows_coefficients(values, setup):
        found = pd.concat([found, _coefficients(setup.problem, comparison)])
    return found.assign(**(rate_figures(comparison) if swept else _figures(setup, comparison)))


def _figures(setup: Setup, comparison: Comparison) -> dict[str, object]:
    """The numbers that hold for the whole view."""
    problem = setup.problem
    figures: dict[str, object] = {}
    if problem.data and len(problem.minima):
        for name, measure in measures(setup, tested=True).items():
            figures[f"best_{name}"] = measure.of(problem.minima)[0]
    if stop := lowest_test_error(problem, comparison):
        shown, best, _ = stop
        figures |= {
            "lowest_test_run": shown.name,
            "lowest_test_step": best.step,
            "lowest_test_loss": best.lowest,
        }
    return figures


def _coefficients(problem: Problem, comparison: Comparison) -> pd.DataFrame:
    """A row for the best fit and one for each run, with a column for each coefficient."""
    units = problem.units
    assert units
    best = best_coefficients(problem)
    ends = [
        *best.values(),
        *(units.of(shown.run.theta[-1]) for shown in comparison.runs),
    ]
    names = [*best, *(shown.name for shown in comparison.runs)]
    return pd.DataFrame(ends, columns=coefficient_names(units)).assign(coefficients_of=names)


def best_coefficients(problem: Problem) -> dict[str, list[float]]:
    """The best fit under its heading, or nothing where the loss has no minimum."""
    assert problem.units
    return {best_title(problem): problem.units.best.tolist()} if len(problem.minima) else {}


def coefficient_names(units: Units) -> list[str]:
    return [f"coefficient{k} {column_title(name)}" for k, name in enumerate(units.names)]


def _steps(setup: Setup, comparison: Comparison) -> pd.DataFrame:
    parts = []
    for shown in comparison.runs:
        theta = shown.run.theta
        columns = {"run": shown.name, "step": np.arange(len(theta))}
        columns |= {name: each.of(theta) for name, each in measures(setup, tested=True).items()}
        columns |= {"epoch": shown.times} if comparison.unit == "epoch" else {}
        parts.append(
            pd.DataFrame(columns | {f"theta{k}": column for k, column in enumerate(theta.T)})
        )
    return pd.concat(parts)


def _rates(problem: Problem, comparison: Comparison) -> pd.DataFrame:
    rates, sweeps = sweeps_of(problem, comparison)
    parts = (
        {
            "run": each.shown.name,
            "rate": rates,
            "run_rate": rates * each.ratio,
            "steps": each.steps,
            "final_loss": each.losses,
        }
        for each in sweeps
    )
    return pd.concat(map(pd.DataFrame, parts))


def rate_figures(comparison: Comparison) -> dict[str, float]:
    return {"shown_rate": comparison.rate} | (
        {"stable_limit": comparison.limit} if comparison.limit else {}
    )
