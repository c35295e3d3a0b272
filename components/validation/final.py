"""Committing to a model, opening the test set, and the model's summary."""

from collections.abc import Callable

import numpy as np

from components import choose, marks
from components.markup import Node, button, el, figures, table
from components.scatter import Scatter
from components.validation import settings as s
from components.validation.study import Model, Study
from components.values import Values
from components.view import View, fingerprint
from core.arrays import Floats
from core.cache import remember
from core.complexity import mean_square
from core.errors import InputError
from core.inference import polynomial_summary
from core.notation import count, power_name, show
from core.polynomial import fit_polynomials
from core.problem import highest_degree
from core.regularisation import Penalised
from core.samples import Sample


def refit(sample: Sample, model: Model) -> Callable[[Floats], Floats]:
    """The model, fitted to every row that is not a test row."""
    if not model.strength:
        key = ("refit", sample.key, model.degree)
        fits = remember(key, lambda: fit_polynomials(sample.x, sample.y, model.degree))
        return lambda x: fits.predict(x)[:, -1]
    problem = _penalised(sample, model.degree)
    coefficients = problem.ridge(np.array([model.strength]))
    return lambda x: problem.predict(x, coefficients)[:, 0]


def _penalised(sample: Sample, degree: int) -> Penalised:
    return remember(
        ("penalised", sample.key, degree), lambda: Penalised.of(sample.x, sample.y, degree)
    )


def test_error(sample: Sample, model: Model) -> float:
    with np.errstate(all="ignore"):
        return float(mean_square(refit(sample, model)(sample.x_test) - sample.y_test, sample.y))


def read_commitment(values: Values, study: Study) -> Model | None:
    text = values.read(s.COMMIT)
    if not text or not len(study.sample.x_test):
        return None
    degree, _, strength = text.partition(",")
    try:
        model = Model(s.DEGREE.parse(degree), s.STRENGTH.parse(strength) if strength else 0.0)
        if bool(model.strength) <= model.degree <= highest_degree(study.sample, s.DEGREE.high):
            return model
    except InputError:
        pass
    values.reject(s.COMMIT, "it names no model that these rows determine")
    return None


def show_seal(view: View, study: Study, committed: Model | None) -> None:
    sample, current = study.sample, study.model(study.candidate)
    if not len(sample.x_test):
        cure = button("Hold some out", {choose.SPLIT.name: "shares"}, "quiet")
        view.panel("seal", el("p.hint", "There are no test rows for a final check. ", cure))
        return
    split = (study.dataset.key, study.split.family)
    seen = view.test_error_seen(split)
    commit = button(f"Commit to {current.name}", {s.COMMIT.name: current.text}, "primary")
    parts: list[Node] = []
    if committed is None:
        rows = count(len(sample.x_test), "test row")
        sealed = el(
            "p", el("strong", "The test set is sealed."), f" Commit to a model to open its {rows}."
        )
        parts = [None if seen else sealed, commit]
    else:
        error = test_error(sample, committed)
        mine = f"{sample.names} {study.split} {committed.text}"
        seen.discard(fingerprint(mine))
        view.shows_test_error(split, fingerprint(mine))
        view.facts.update(test=error, committed=committed.degree)
        result = el("strong", f"Test {study.meter.name} {study.meter.text(error)}")
        parts = [
            el("p", result, f" for {committed.name}, refitted to all {len(sample.x):,} other rows.")
        ]
        if committed != current:
            text = f"The test set has been seen, so it is no longer a fair judge of {current.name}."
            parts += [el("p.caution", text), commit]
    if "page" in seen:
        text = (
            "Another page has already shown this split's test "
            "error, so the test set has been seen. "
        )
    elif seen:
        text = "This test set has been seen before, so any choice made now may lean on it. "
    if seen:
        fresh = {choose.SPLIT.name: "shares", choose.SEED.name: str((study.split.seed + 1) % 2**32)}
        parts.append(el("p.caution", text, button("Draw another split", fresh, "quiet")))
    view.panel("seal", *parts)


def show_final(view: View, study: Study, scatter: Scatter, committed: Model | None) -> None:
    model, sample = study.model(study.candidate), study.sample
    grid = scatter.grid(301)
    with np.errstate(all="ignore"):
        curve = refit(sample, model)(grid)
    status = "Committed" if model == committed else "Not committed"
    view.plot(
        "fit",
        f"{status}: {model.name}",
        scatter.key,
        scatter.figure,
        marks=[*scatter.marks(), marks.line(grid, curve, "model", width=3)],
        legend=scatter.legend(),
        caption=scatter.thinning(),
        summary=f"{sample.names[1]} against {sample.names[0]}, fitted "
        "to every row but the test rows.",
    )
    content = (
        _ridge_summary(sample, model) if model.strength else _summary(view, sample, model.degree)
    )
    view.card("summary", "Summary", *content)


def p_value(p: float) -> str:
    return "< 2×10⁻¹⁶" if p < 2e-16 else show(p, 3)


def _summary(view: View, sample: Sample, degree: int) -> list[Node]:
    found = remember(
        ("summary", sample.key, degree), lambda: polynomial_summary(sample.x, sample.y, degree)
    )
    names = ["(Intercept)", *(f"poly {k}" for k in range(1, len(found.estimates)))]
    rows = (
        [name, show(estimate, 5), show(error), show(t, 5), p_value(p)]
        for name, estimate, error, t, p in zip(
            names, found.estimates, found.standard_errors, found.t, found.p, strict=True
        )
    )
    freedom = f"{found.degrees_of_freedom:,}"
    view.facts["r_squared"] = found.r_squared
    quantiles = [["Residuals", *map(show, found.residual_quantiles)]]
    return [
        el("p.formula", f"lm({sample.names[1]} ~ poly({sample.names[0]}, {degree}))"),
        table(["Quantile", "Min", "1Q", "Median", "3Q", "Max"], quantiles, "Residual quantiles"),
        table(["Term", "Estimate", "Std. error", "t value", "Pr(>|t|)"], rows, "Coefficients"),
        figures(
            [
                (f"Residual SE, {freedom} df", show(found.residual_standard_error)),
                ("R²", show(found.r_squared)),
                ("Adjusted R²", show(found.adjusted_r_squared)),
                (f"F, {degree} and {freedom} df", show(found.f)),
                ("p of F", p_value(found.f_p)),
            ]
        ),
        el(
            "p.hint",
            "The columns are orthogonal polynomials of length 1, as R's poly makes them. The p "
            "values assume a degree fixed in advance; after choosing "
            "it from the data they are too small.",
        ),
    ]


def _ridge_summary(sample: Sample, model: Model) -> list[Node]:
    problem = _penalised(sample, model.degree)
    found = problem.ridge(np.array([model.strength]))
    rows = [["(Intercept)", show(problem.intercept, 5)]]
    rows += [
        [f"standardised {power_name('z', k + 1)}", show(value, 5)]
        for k, value in enumerate(found[:, 0])
    ]
    spread = sample.y.var()
    return [
        el(
            "p.formula",
            f"Minimising MSE + {show(model.strength)}·Σβ², where z "
            f"is {sample.names[0]} standardised",
        ),
        table(["Term", "Estimate"], rows, "Coefficients"),
        figures([("R²", show(1 - problem.train_mse(found)[0] / spread if spread else np.nan))]),
        el(
            "p.hint",
            "Ridge biases its estimates on purpose, so the usual "
            "standard errors and tests do not apply.",
        ),
    ]
