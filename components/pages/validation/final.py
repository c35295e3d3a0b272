"""The final model, and its summary as R prints it."""

import numpy as np

from components.framework.markup import Node, el, figures, table
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.validation.experiment import ValidationExperiment, model_name
from components.pages.validation.test_set import read_commitment
from components.plotting import marks
from components.plotting.scatter import Scatter
from core.cache import remember
from core.data.splits import Sample
from core.features.inference import polynomial_summary
from core.notation import format_number, power_name
from core.validation.final_model import Candidate, refit, ridge_summary


def final_model(values: Values, experiment: ValidationExperiment) -> Candidate:
    """The model that Final model shows: the committed one, or until then the one on the slider."""
    return read_commitment(values, experiment) or experiment.model(experiment.candidate)


def show_final(
    values: Values, view: View, experiment: ValidationExperiment, scatter: Scatter
) -> None:
    model, sample = final_model(values, experiment), experiment.sample
    grid = scatter.grid(301)
    with np.errstate(all="ignore"):
        curve = refit(sample, model)(grid)
    status = "Committed" if read_commitment(values, experiment) else "Not committed"
    view.plot(
        "fit",
        f"{status}: {model_name(model)}",
        scatter.key,
        scatter.figure,
        marks=[*scatter.marks(), marks.line(grid, curve, "model", width=3)],
        legend=scatter.legend(),
        caption=scatter.thinning(),
        summary=f"{sample.names[1]} against {sample.names[0]}, fitted "
        "to every row but the test rows.",
        pointer=data_source.drawing(values),
    )
    content = (
        _ridge_summary(sample, model) if model.strength else _summary(view, sample, model.degree)
    )
    view.card("summary", "Summary", *content)


def p_value(p: float) -> str:
    return "< 2×10⁻¹⁶" if p < 2e-16 else format_number(p, 3)


def _summary(view: View, sample: Sample, degree: int) -> list[Node]:
    found = remember(
        ("summary", sample.key, degree), lambda: polynomial_summary(sample.x, sample.y, degree)
    )
    names = ["(Intercept)", *(f"poly {k}" for k in range(1, len(found.estimates)))]
    rows = (
        [name, format_number(estimate, 5), format_number(error), format_number(t, 5), p_value(p)]
        for name, estimate, error, t, p in zip(
            names, found.estimates, found.standard_errors, found.t, found.p, strict=True
        )
    )
    freedom = f"{found.degrees_of_freedom:,}"
    view.facts["r_squared"] = found.r_squared
    quantiles = [["Residuals", *map(format_number, found.residual_quantiles)]]
    terms = f"poly({sample.names[0]}, {degree})" if degree else "1"
    test = [
        (f"F, {degree} and {freedom} df", format_number(found.f)),
        ("p of F", p_value(found.f_p)),
    ]
    return [
        el("p.formula", f"lm({sample.names[1]} ~ {terms})"),
        table(["Quantile", "Min", "1Q", "Median", "3Q", "Max"], quantiles, "Residual quantiles"),
        table(["Term", "Estimate", "Std. error", "t value", "Pr(>|t|)"], rows, "Coefficients"),
        figures(
            [
                (f"Residual SE, {freedom} df", format_number(found.residual_standard_error)),
                ("R²", format_number(found.r_squared)),
                ("Adjusted R²", format_number(found.adjusted_r_squared)),
                *(test if degree else []),
            ]
        ),
        el(
            "p.hint",
            "The columns are orthogonal polynomials of length 1, as R's poly makes them. The p "
            "values assume a degree fixed in advance; after choosing it from the data they tend "
            "to be too small.",
        ),
    ]


def _ridge_summary(sample: Sample, model: Candidate) -> list[Node]:
    found = ridge_summary(sample, model)
    rows = [["(Intercept)", format_number(found.intercept, 5)]]
    rows += [
        [f"standardised {power_name('z', k + 1)}", format_number(value, 5)]
        for k, value in enumerate(found.coefficients)
    ]
    return [
        el(
            "p.formula",
            f"Minimising MSE + {format_number(model.strength)}·Σβ², where z is {sample.names[0]} "
            "standardised",
        ),
        table(["Term", "Estimate"], rows, "Coefficients"),
        figures([("R²", format_number(found.r_squared))]),
        el(
            "p.hint",
            "Ridge biases its estimates on purpose, so the usual standard errors and tests do "
            "not apply.",
        ),
    ]
