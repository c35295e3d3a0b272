"""The model's scores, beside those of a pinned model."""

import numpy as np

from components.framework.markup import Node, button, el, link, table
from components.framework.values import Values, as_json
from components.framework.view import View
from components.inputs import data_source
from components.inputs import model as m
from components.pages.features import settings as s
from components.pages.features.held_out import (
    comparison,
    method_text,
    paired_difference,
    read_held_out,
)
from components.plotting.error_axes import ErrorMetric
from core.data.datasets import Dataset
from core.data.splits import Split
from core.errors import InputError
from core.features.regression import Regression
from core.features.terms import Model, parse_terms
from core.notation import count, format_number

RMSE = ErrorMetric("RMSE", log=False)


def read_pinned(values: Values, dataset: Dataset, split: Split) -> Regression | None:
    try:
        match values.read_json(s.PINNED, list):
            case []:
                return None
            case [str(target), terms, bool(intercept), bool(log)] if target in dataset.numeric:
                return m.fit_model(
                    dataset, Model(target, parse_terms(terms, dataset), intercept, log), split
                )
        raise InputError("the link has damaged it")
    except InputError as error:
        values.reject(s.PINNED, str(error).rstrip("."))
        return None


def show_scores(
    values: Values, view: View, dataset: Dataset, fit: Regression, split: Split
) -> None:
    model, pinned = fit.design.model, read_pinned(values, dataset, split)
    fits = [fit, *([pinned] if pinned else [])]
    errors = [each.errors(own_units=True) for each in fits]
    folded = read_held_out(values, dataset, split, fits)
    rows = [
        ["Columns", *(str(len(each.design.names)) for each in fits)],
        ["Train RMSE", *(RMSE.text(train) for train, _ in errors)],
        ["CV RMSE", *(RMSE.text(f.mse) if f else "too few rows" for f in folded)],
        [
            "Test RMSE",
            *(
                "no test rows" if test is None else view.answer(RMSE.text(test), "?")
                for _, test in errors
            ),
        ],
        ["Train R²", *(format_number(each.summary.r_squared, 3) for each in fits)],
    ]
    view.facts.update(train=errors[0][0], test=errors[0][1], r_squared=fit.summary.r_squared)
    if errors[0][1] is not None:
        view.shows_test_error((dataset.key, split.family))
    parts = [
        _verdict(model, errors[0][0], view.answer(errors[0][1])),
        table(["Score", "This model", *(["Pinned"] if pinned else [])], rows, "Scores"),
    ]
    if held_out := len(fit.design.test):
        fitted = count(len(fit.design.train), "row")
        parts.append(el("p.hint", f"Fitted to {fitted}, with {held_out:,} held out for testing."))
    if any(each.design.model.log_target for each in fits):
        parts.append(
            el(
                "p.hint",
                "With “Log of the target”, RMSE is still in the target's own units, but R² is "
                "measured on the log.",
            )
        )
    if pinned:
        parts += _comparison(view, fit, pinned, errors)
        if difference := paired_difference(fits, folded):
            question = el("p", el("strong", "Which of the two models predicts better?"))
            parts[0] = view.answer(comparison(fit.design, pinned.design, difference), question)
    if method := method_text(fits, folded):
        parts.append(el("p.hint", method))

    pin = as_json(
        [model.target, [term.as_list() for term in model.terms], model.intercept, model.log_target]
    )
    handed = {
        **data_source.same_data(values),
        data_source.SPLIT.name: split.kind,
        m.TARGET.name: model.target,
        m.TERMS.name: m.terms_text(model.terms),
        m.INTERCEPT.name: m.INTERCEPT.text(model.intercept),
        m.LOG_TARGET.name: m.LOG_TARGET.text(model.log_target),
        "features": None,
    }
    actions = el(
        "div.actions",
        link("Fit it by descent", "/", handed, "primary"),
        button("Pin", {s.PINNED.name: pin}, title="Keep this model, to compare it with the next"),
        button("Unpin", {s.PINNED.name: None}) if pinned else None,
    )
    view.panel("scores", *parts[:2], actions, *parts[2:])


def _verdict(model: Model, train: float, test: float | None) -> Node:
    error, role = (train, "training") if test is None else (test, "test")
    if not 0 < error < np.inf:
        return None
    miss = f"Predictions of {model.target} are typically off by {RMSE.text(error)}"
    return el("p", el("strong", miss), f" on the {role} rows.")


def _comparison(
    view: View, fit: Regression, pinned: Regression, errors: list[tuple[float, float | None]]
) -> list[Node]:
    old = pinned.design.model
    terms = ["intercept"] * old.intercept + [term.title for term in old.terms]
    parts = [el("p.hint", f"Pinned: {old.target_title}, predicted from {', '.join(terms)}.")]
    (train, test), (old_train, old_test) = errors
    view.facts.update(pinned_train=old_train, pinned_test=old_test)
    same_rows = all(
        np.array_equal(getattr(fit.design, part), getattr(pinned.design, part))
        for part in ("train", "test")
    )
    if old.target != fit.design.model.target:
        text = "The two models have different targets, so comparing their errors is not fair."
    elif not same_rows:
        text = (
            "The two models use different rows, so comparing their train or test errors is "
            "not fair."
        )
    else:
        new, before, role = (
            (test, old_test, "test")
            if test is not None and old_test is not None
            else (train, old_train, "training")
        )
        relation = "a lower" if new < before else "a higher"
        if np.isclose(new, before, rtol=1e-9, atol=0):
            relation = "the same"
        text = f"This model has {relation} {role} error."
        if min(new, before) == np.inf:
            text = f"Both {role} errors are too large to compare."
        # A fit to the log minimises another error than the one that is compared here.
        logged = old.log_target or fit.design.model.log_target
        if role == "training" and not logged and set(pinned.design.names) < set(fit.design.names):
            text += " More columns can never raise it."
    return [*parts, view.answer(el("p", text))]
