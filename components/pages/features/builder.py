"""The list of a model's terms, and the buttons that add more."""

from dataclasses import replace

from components.framework.markup import Changes, Node, button, checkbox, el, menu
from components.framework.settings import options
from components.framework.values import Values
from components.framework.view import View
from components.inputs import model as m
from components.pages.features import settings as s
from core.data.datasets import Dataset
from core.features.design import Design
from core.features.terms import HIGHEST_POWER, MOST_TERMS, Model, Term

TINTS = 8
KINDS = {
    "x": "as it is",
    "powers": "powers",
    "log": "log",
    "sqrt": "√",
    "std": "standardised",
    "onehot": "one-hot",
}


def tints(model: Model) -> dict[str, str]:
    """The class that colours each source column, and the columns made from it."""
    names = dict.fromkeys(name for term in model.terms for name in term.sources)
    return {name: f"tint{index % TINTS + 1}" for index, name in enumerate(names)}


def with_terms(terms: list[Term]) -> Changes:
    return {m.TERMS.name: m.terms_text(terms)}


def swapped(model: Model, old: Term, new: Term | None) -> Changes:
    """The model with one term replaced, or removed."""
    terms = [
        new if (term.kind, term.sources) == (old.kind, old.sources) else term
        for term in model.terms
    ]
    return with_terms([term for term in terms if term])


def show_builder(
    values: Values, view: View, dataset: Dataset, model: Model, design: Design | None
) -> None:
    encoders = {e.term.column: e for e in design.encoders if e.levels} if design else {}
    tint, items = tints(model), []
    for term in model.terms:
        title, choice = term.title, None
        if term.kind == "powers":
            degrees = range(2, HIGHEST_POWER + 1)
            entries = [
                (f"up to {k}", swapped(model, term, replace(term, option=k))) for k in degrees
            ]
            title = f"powers of {term.column}"
            choice = menu(
                f"Highest power of {term.column}", entries, degrees.index(int(term.option or 2))
            )
        elif term.kind == "onehot" and (encoder := encoders.get(term.column)):
            drops = [None, *encoder.levels]
            entries = [
                (
                    "keep all" if level is None else f"drop {level}",
                    swapped(model, term, replace(term, option=level)),
                )
                for level in drops
            ]
            choice = menu(f"Categories of {term.column}", entries, drops.index(encoder.dropped))
        remove = button(
            "×", swapped(model, term, None), "icon", **{"aria-label": f"Remove {term.title}"}
        )
        items.append(el(f"li.{tint[term.column]}", el("span", title), choice, remove))
    view.panel(
        "terms",
        el("ul.terms", *items, **{"aria-label": "Features in the model"}) if items else None,
    )

    names = [str(name) for name in dataset.frame.columns if name != model.target]
    if names:
        used = [term.column for term in model.terms if term.column in names]
        column = values.read(s.COLUMN, options=options(*names), default=(used or names)[0])
        view.panel("kinds", _chips(dataset, model, column))


def _chips(dataset: Dataset, model: Model, column: str) -> Node:
    if len(model.terms) >= MOST_TERMS:
        return el("p.hint", f"A model has at most {MOST_TERMS} terms.")
    numeric, chips = column in dataset.numeric, []
    for kind in KINDS if numeric else ["onehot"]:
        term = Term(kind, column, 2 if kind == "powers" else None)
        present = any((each.kind, each.column) == (kind, column) for each in model.terms)
        # Powers include the column itself, so adding either term removes the other.
        rivals = {"x": "powers", "powers": "x"}
        others = [
            each for each in model.terms if (each.kind, each.column) != (rivals.get(kind), column)
        ]
        changes = swapped(model, term, None) if present else with_terms([*others, term])
        chips.append(checkbox(KINDS[kind], present, changes, f"{KINDS[kind]}: {column}"))
    partners = (
        [name for name in dataset.numeric if name not in (column, model.target)] if numeric else []
    )
    if partners:
        entries = [
            (f"× {name}", with_terms([*model.terms, Term("product", column, name)]))
            for name in partners
        ]
        chips.append(menu(f"Multiply {column} by", [("× another…", {}), *entries]))
    return el("div.checks", *chips)
