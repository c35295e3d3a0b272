"""The models' cross-validated errors, and what they say about which predicts better."""

from dataclasses import replace

from components.framework.markup import Node, el
from components.framework.values import Values
from components.inputs import data_source
from core.cache import remember
from core.data.datasets import Dataset
from core.data.splits import Split
from core.features.cross_validation import (
    FEWEST_TO_JUDGE,
    Difference,
    HeldOut,
    compare,
    held_out_errors,
    shared_folds,
)
from core.features.design import Design
from core.features.regression import Regression
from core.features.terms import Term
from core.notation import count, format_number

MOST_NAMED = 3  # terms


def read_held_out(
    values: Values, dataset: Dataset, split: Split, fits: list[Regression]
) -> list[HeldOut | None]:
    """Models of one target share their folds. A model with too few rows gets None."""
    seed = values.read(data_source.SEED)

    def errors(design: Design) -> HeldOut | None:
        rivals = [fit.design for fit in fits if fit.design.model.target == design.model.target]
        folding = shared_folds(rivals, seed)
        if folding is None:
            return None
        # A rival matters only if it takes rows away, so most pins need no new fit.
        fewer = tuple(each.model for each in rivals) * (folding.available < len(design.train))
        key = ("held out", dataset.key, design.model, split, seed, fewer)
        return remember(key, lambda: held_out_errors(design, folding))

    return [errors(fit.design) for fit in fits]


def method_text(fits: list[Regression], found: list[HeldOut | None]) -> str:
    """How the errors were measured, with all that makes one of them less than it seems."""
    notes: list[str] = []
    for fit, errors, owner in zip(fits, found, ("This", "The pinned"), strict=False):
        if errors is None:
            continue
        folding, rows = errors.folding, len(errors.folding.rows)
        notes.append(
            f"CV, or cross-validation, predicts each of {folding.count} folds of the training rows "
            "from the others."
        )
        if folding.available < len(fit.design.train):
            notes.append(f"It uses the {folding.available:,} rows that both models can use.")
        if rows < folding.available:
            notes.append(
                f"It is estimated from a random {rows:,} of {folding.available:,} rows, which "
                "favours models with fewer columns a little."
            )
        if errors.unseen:
            notes.append(
                f"{owner} model meets a category that the other folds lack in "
                f"{count(errors.unseen, 'row')}, and predicts the average category there."
            )
        if errors.undetermined:
            notes.append(
                f"{owner} model has no single prediction for {count(errors.undetermined, 'row')}, "
                "since several fits suit the other folds equally well. One of them is used."
            )
    return " ".join(dict.fromkeys(notes))


def paired_difference(fits: list[Regression], found: list[HeldOut | None]) -> Difference | None:
    """None unless a model of the same target is pinned, and the two share enough rows."""
    paired = len(fits) > 1 and fits[0].design.model.target == fits[1].design.model.target
    return compare(found[0], found[1]) if paired and found[0] and found[1] else None


def comparison(design: Design, pinned: Design, found: Difference) -> Node:
    if found.kind == "overflow":
        return el("p", "A cross-validated error is too large to compute, so no gap is measured.")
    if found.kind == "same":
        return el("p", el("strong", "Both models have the same cross-validated error."))
    gap, margin = _told_apart(abs(found.gap), found.margin)
    way = "lower" if found.gap < 0 else "higher"
    evidence = f" This model's cross-validated RMSE is {gap} {way} than the pinned one's"
    extra, less = _added(design, pinned), _added(pinned, design)
    if added := extra or less:
        evidence = (
            f" {'With' if extra else 'Without'} that, the cross-validated RMSE is {gap} {way}"
        )
    if found.kind == "few_rows":
        claim = "Too few rows to tell."
        evidence += f", but with fewer than {FEWEST_TO_JUDGE} rows that may be luck."
    elif found.kind == "luck":
        claim = f"No clear sign that adding {added} helps." if added else "No clear winner."
        evidence += f", but luck alone can make a gap of {margin}."
    else:
        lower = found.kind == "lower"
        claim = f"{'This' if lower else 'The pinned'} model predicts better."
        if added:
            claim = f"Adding {added} {'helps' if lower == bool(extra) else 'hurts'}."
        evidence += f", and luck alone rarely makes a gap above {margin}."
    if pinned.constant and not design.constant:
        evidence += (
            " Only the pinned model has an intercept, or one-hot columns that act as one. To "
            "compare the features alone, switch on Intercept."
        )
    elif design.constant and not pinned.constant:
        evidence += " Only this model has an intercept, or one-hot columns that act as one."
    return el("p", el("strong", claim), evidence)


def _told_apart(gap: float, margin: float) -> tuple[str, str]:
    """The two numbers, with enough digits to see which is larger."""
    pairs = [(format_number(gap, digits), format_number(margin, digits)) for digits in range(2, 7)]
    return next((pair for pair in pairs if pair[0] != pair[1]), pairs[0])


def _added(design: Design, other: Design) -> str:
    """The terms that a model has beyond another's, if they differ in nothing else."""
    own, others = _terms(design), _terms(other)
    extra = [term.title for term in own if term not in others]
    alike = (
        design.model.log_target == other.model.log_target
        and bool(design.constant) == bool(other.constant)
        and set(others) <= set(own)
    )
    return " and ".join(extra) if alike and len(extra) <= MOST_NAMED else ""


def _terms(design: Design) -> list[Term]:
    """In a model with a constant, it changes no prediction which level is dropped."""
    return [
        replace(each.term, option=None) if each.levels and design.constant else each.term
        for each in design.encoders
    ]
