"""The final model, with R's summary of it on request."""

from functools import partial

import numpy as np

from components.framework.markup import Node, el, figures, table
from components.framework.values import Values
from components.framework.view import View
from components.inputs import data_source
from components.pages.validation.experiment import ValidationExperiment, model_name
from components.pages.validation.test_set import read_commitment
from components.plotting import marks
from components.plotting.coefficient_bars import on_request
from components.plotting.equations import least_squares_equation, penalised_equation
from components.plotting.scatter import Scatter
from core.cache import remember
from core.data.splits import Sample
from core.features.inference import polynomial_summary
from core.notation import format_number, power_name
from core.polynomial.ridge_lasso import penalised_for
from core.validation.final_model import Candidate, refit, ridge_summary

QUANTILES = ("Lowest", "Lower quartile", "Median", "Upper quartile", "Highest")


def final_model(values: Values, experiment: ValidationExperiment) -> Candidate:
    """The model that Final model shows: the committed one, or until then the one on the slider."""
    return read_commitment(values, experiment) or experiment.model(experiment.candidate)


def final_equation(sample: Sample, model: Candidate) -> tuple[str, Node]:
    if not model.strength:
        return least_squares_equation(sample, model.degree)
    betas = ridge_summary(sample, model).coefficients
    return penalised_equation(sample, penalised_for(sample, model.degree), betas)


def show_final(
    values: Values, view: View, experiment: ValidationExperiment, scatter: Scatter
) -> None:
    model, sample = final_model(values, experiment), experiment.sample
    grid = scatter.grid(301)
    with np.errstate(all="ignore"):
        curve = refit(sample, model)(grid)
    status = "Committed" if read_commitment(values, experiment) else "Not yet committed"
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
    summary = _ridge_summary if model.strength else _summary
    r_squared, detail = summary(sample, model, experiment.metric.digits)
    view.facts["r_squared"] = r_squared
    scores = [
        ("R²", format_number(r_squared, experiment.metric.digits)),
        ("Rows used", f"{len(sample.x):,}"),
    ]
    meaning = (
        f"R² says how well the curve fits these rows: 1 is perfect, and 0 is no better than a flat "
        f"line at the mean of {sample.names[1]}."
    )
    shown = remember(("final equation", sample.key, model), lambda: final_equation(sample, model))[
        1
    ]
    view.card("summary", "The model", shown, figures(scores), el("p.hint", meaning), detail)


def p_value(p: float) -> str:
    return "< 2×10⁻¹⁶" if p < 2e-16 else format_number(p, 3)


def _summary(sample: Sample, model: Candidate, digits: int) -> tuple[float, Node]:
    """R², and the rest of the summary."""
    degree, number = model.degree, partial(format_number, digits=digits)
    found = remember(
        ("summary", sample.key, degree), lambda: polynomial_summary(sample.x, sample.y, degree)
    )
    if not found.residual_standard_error > 0:
        text = "The curve passes through every row, which leaves no noise to base a test on."
        return found.r_squared, el("p.hint", text)
    names = ["(Intercept)", *(f"poly {k}" for k in range(1, len(found.estimates)))]
    rows = (
        [name, number(estimate), number(error), number(t), p_value(p)]
        for name, estimate, error, t, p in zip(
            names, found.estimates, found.standard_errors, found.t, found.p, strict=True
        )
    )
    terms = f"poly({sample.names[0]}, {degree})" if degree else "1"
    test = [("F statistic", number(found.f)), ("p-value of F", p_value(found.f_p))]
    overall = [
        ("Residual std. error", number(found.residual_standard_error)),
        ("Degrees of freedom", f"{found.degrees_of_freedom:,}"),
        ("Adjusted R²", number(found.adjusted_r_squared)),
        *(test if degree else []),
    ]
    return found.r_squared, on_request(
        "Standard errors and tests",
        el("p.formula", f"In R: lm({sample.names[1]} ~ {terms})"),
        el(
            "div.tests",
            table(["Term", "Estimate", "Std. error", "t value", "p-value"], rows, "Coefficients"),
        ),
        el(
            "p.hint",
            "The poly terms are orthogonal polynomials, so these estimates differ from the numbers "
            "in the equation. If the degree was chosen from this data, the p-values tend to be too "
            "small.",
        ),
        figures(overall),
        el("h3", "Residuals"),
        figures(zip(QUANTILES, map(number, found.residual_quantiles), strict=True)),
    )


def _ridge_summary(sample: Sample, model: Candidate, digits: int) -> tuple[float, Node]:
    found = ridge_summary(sample, model)
    rows = [["(Intercept)", format_number(found.intercept, digits)]]
    rows += [
        [f"standardised {power_name('z', k + 1)}", format_number(value, digits)]
        for k, value in enumerate(found.coefficients)
    ]
    return found.r_squared, on_request(
        "Table of coefficients",
        table(["Term", "Estimate"], rows, "Coefficients"),
        el(
            "p.hint",
            f"z is {sample.names[0]}, standardised. The fit makes MSE + "
            f"{format_number(model.strength)}·Σβ² as small as it can. Ridge shrinks coefficients "
            "on purpose, so the usual standard errors and tests do not apply.",
        ),
    )
