"""The test set's panel. The test error is shown only after the user commits to a model."""

from components.framework.markup import Node, button, el
from components.framework.values import Values
from components.framework.view import View, fingerprint
from components.inputs import data_source
from components.pages.validation import settings as s
from components.pages.validation.experiment import ValidationExperiment, model_name
from core.descent.problem import highest_degree
from core.errors import InputError
from core.notation import count
from core.validation.final_model import Candidate, error_on_test_rows


def commitment_text(model: Candidate) -> str:
    """The model as the link's `commit` setting holds it."""
    return f"{model.degree},{model.strength!r}" if model.strength else str(model.degree)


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
    values.reject(s.COMMIT, "that model cannot be fitted to these rows")
    return None


def show_test_set(
    view: View, experiment: ValidationExperiment, committed: Candidate | None
) -> None:
    sample, current = experiment.sample, experiment.model(experiment.candidate)
    if not len(sample.x_test):
        hold_out = button("Keep some for testing", {data_source.SPLIT.name: "shares"}, "quiet")
        offered = hold_out if experiment.split.kind == "none" else None
        view.panel("test-set", el("p.hint", "There are no test rows for a final check. ", offered))
        return
    split = (experiment.dataset.key, experiment.split.family)
    seen = view.test_error_seen(split)
    # The sliders are set too, or they would follow the next method's pick.
    changes = {s.COMMIT.name: commitment_text(current), s.DEGREE.name: str(current.degree)}
    if current.strength:
        changes[s.STRENGTH.name] = s.STRENGTH.text(current.strength)
    commit = button(f"Commit to {model_name(current)}", changes, "primary")
    parts: list[Node] = []
    if committed is None:
        rows = count(len(sample.x_test), "test row")
        unseen = el(
            "p",
            el("strong", "The test set is sealed."),
            f" Make your final choice, and then see its error on the {rows}.",
        )
        parts = [None if seen else unseen, commit]
    else:
        error = error_on_test_rows(sample, committed)
        shown = f"{sample.names} {experiment.split} {commitment_text(committed)}"
        seen.discard(fingerprint(shown))
        view.shows_test_error(split, fingerprint(shown))
        view.facts.update(test=error, committed=committed.degree)
        number = view.answer(experiment.metric.text(error), "hidden")
        result = el("strong", f"Test {experiment.metric.name} {number}")
        parts = [
            el(
                "p",
                result,
                f" for {model_name(committed)}, fitted to all {len(sample.x):,} other rows.",
            )
        ]
        if committed != current:
            name = model_name(current)
            text = f"The test set has been seen, so it is no longer a fair test of {name}."
            parts += [view.answer(el("p.caution", text)), commit]
    if "page" in seen:
        text = "Another page has already shown a test error, so this test set has been seen. "
    elif seen:
        text = "This test set has been seen before, and that can affect your choice. "
    if seen:
        fresh = {
            data_source.SPLIT.name: "shares",
            data_source.SEED.name: str((experiment.split.seed + 1) % 2**32),
        }
        parts.append(el("p.caution", text, button("Pick new test rows", fresh, "quiet")))
    view.panel("test-set", *parts)
