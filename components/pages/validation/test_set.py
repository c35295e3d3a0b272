"""Committing to a model, which alone opens the test set."""

from collections.abc import Callable

import numpy as np

from components.framework.markup import Node, button, el
from components.framework.values import Values
from components.framework.view import View, fingerprint
from components.inputs import data_source
from components.pages.validation import settings as s
from components.pages.validation.experiment import Candidate, ValidationExperiment
from core.arrays import Floats
from core.cache import remember
from core.data.splits import Sample
from core.descent.problem import highest_degree
from core.errors import InputError
from core.metrics import mean_square
from core.notation import count
from core.polynomial.fits import fit_polynomials
from core.polynomial.ridge_lasso import penalised_for


def refit(sample: Sample, model: Candidate) -> Callable[[Floats], Floats]:
    """The model, fitted to every row that is not a test row."""
    if not model.strength:
        key = ("refit", sample.key, model.degree)
        fits = remember(key, lambda: fit_polynomials(sample.x, sample.y, model.degree))
        return lambda x: fits.predict(x)[:, -1]
    problem = penalised_for(sample, model.degree)
    coefficients = problem.ridge(np.array([model.strength]))
    return lambda x: problem.predict(x, coefficients)[:, 0]


def test_error(sample: Sample, model: Candidate) -> float:
    with np.errstate(all="ignore"):
        return float(mean_square(refit(sample, model)(sample.x_test) - sample.y_test, sample.y))


def read_commitment(values: Values, experiment: ValidationExperiment) -> Candidate | None:
    text = values.read(s.COMMIT)
    if not text or not len(experiment.sample.x_test):
        return None
    degree, _, strength = text.partition(",")
    try:
        model = Candidate(s.DEGREE.parse(degree), s.STRENGTH.parse(strength) if strength else 0.0)
        if bool(model.strength) <= model.degree <= highest_degree(experiment.sample, s.DEGREE.high):
            return model
    except InputError:
        pass
    values.reject(s.COMMIT, "it names no model that these rows determine")
    return None


def show_test_set(
    view: View, experiment: ValidationExperiment, committed: Candidate | None
) -> None:
    sample, current = experiment.sample, experiment.model(experiment.candidate)
    if not len(sample.x_test):
        cure = button("Hold some out", {data_source.SPLIT.name: "shares"}, "quiet")
        offered = cure if experiment.split.kind == "none" else None
        view.panel("seal", el("p.hint", "There are no test rows for a final check. ", offered))
        return
    split = (experiment.dataset.key, experiment.split.family)
    seen = view.test_error_seen(split)
    # The sliders are set too, or they would follow the next method's pick.
    changes = {s.COMMIT.name: current.text, s.DEGREE.name: str(current.degree)}
    if current.strength:
        changes[s.STRENGTH.name] = s.STRENGTH.text(current.strength)
    commit = button(f"Commit to {current.name}", changes, "primary")
    parts: list[Node] = []
    if committed is None:
        rows = count(len(sample.x_test), "test row")
        sealed = el(
            "p",
            el("strong", "The test set is sealed."),
            f" Commit to a model to score it on the {rows}.",
        )
        parts = [None if seen else sealed, commit]
    else:
        error = test_error(sample, committed)
        mine = f"{sample.names} {experiment.split} {committed.text}"
        seen.discard(fingerprint(mine))
        view.shows_test_error(split, fingerprint(mine))
        view.facts.update(test=error, committed=committed.degree)
        result = el("strong", f"Test {experiment.metric.name} {experiment.metric.text(error)}")
        parts = [
            el("p", result, f" for {committed.name}, refitted to all {len(sample.x):,} other rows.")
        ]
        if committed != current:
            text = f"The test set has been seen, so it is no longer a fair judge of {current.name}."
            parts += [el("p.caution", text), commit]
    if "page" in seen:
        text = (
            "Another page has already shown this split's test error, so the test set has been "
            "seen. "
        )
    elif seen:
        text = "This test set has been seen before, so any choice made now may lean on it. "
    if seen:
        fresh = {
            data_source.SPLIT.name: "shares",
            data_source.SEED.name: str((experiment.split.seed + 1) % 2**32),
        }
        parts.append(el("p.caution", text, button("Draw another split", fresh, "quiet")))
    view.panel("seal", *parts)
