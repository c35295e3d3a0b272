"""What each coefficient means, in a plain sentence that is true of the whole model."""

from collections import Counter

import numpy as np

from core.features.design import Design, Encoder
from core.features.regression import Regression
from core.notation import format_number, percent

MOST_AS_PERCENT = 4  # of a change in the log: a larger fall would soon round to "100% lower"


def interpretations(fit: Regression) -> list[str]:
    design = fit.design
    uses = Counter(name for encoder in design.encoders for name in set(encoder.term.sources))
    found, owners = [], design.owners
    values = fit.estimates_without_rounding
    for index, (owner, value) in enumerate(zip(owners, values, strict=True)):
        if fit.dependent[index]:
            found.append("Not determined: other values fit the training rows just as well.")
        elif owner is None:
            found.append(_baseline(design, value, None))
        elif owner.term.kind == "product":
            first, second = owner.term.sources
            found.append(
                f"The curvature in {first}; it cannot be read alone."
                if first == second
                else f"Each further unit of {second} changes the slope of "
                f"{design.model.target_title} in {first} by {format_number(value)}."
            )
        elif owner.term.kind == "powers" or uses[owner.term.column] > 1:
            found.append(f"Cannot be read alone: {owner.term.column} moves other columns too.")
        elif owner.levels:
            level = owner.levels[owner.kept[index - owners.index(owner)]]
            if owner.dropped is None:
                found.append(f"{level}'s own intercept. {_baseline(design, value, level)}")
            else:
                found.append(f"Against {owner.dropped}, {level} predicts {_change(design, value)}.")
        else:
            found.append(_slope(design, owner, value))
    return found


def _change(design: Design, amount: float) -> str:
    target, way = design.model.target, "higher" if amount >= 0 else "lower"
    if not amount:
        return f"the same {target}"
    if design.model.log_target and abs(amount) <= MOST_AS_PERCENT:
        return f"{target} {percent(abs(float(np.expm1(amount))))} {way}"
    return f"{design.model.target_title} {format_number(abs(amount), 3)} {way}"


def _slope(design: Design, encoder: Encoder, value: float) -> str:
    name = encoder.term.column
    cause, amount = {
        "x": (f"One more unit of {name}", value),
        "log": (f"1% more {name}", value * np.log(1.01)),
        "sqrt": (f"One more unit of √{name}", value),
        "std": (f"One standard deviation ({format_number(encoder.sd, 3)}) more {name}", value),
    }[encoder.term.kind]
    return f"{cause} predicts {_change(design, amount)}."


def _baseline(design: Design, value: float, level: str | None) -> str:
    """The prediction where every other column is zero."""
    conditions = [
        f"{each.term.column} is {each.dropped}" for each in design.encoders if each.dropped
    ]
    if shifted := [each.names[0] for each in design.encoders if each.term.kind in ("log", "std")]:
        # These are 0 where the column of the data is not.
        conditions.insert(0, f"every numeric feature, such as {shifted[0]}, is 0")
    elif any(not each.levels for each in design.encoders):
        conditions.insert(0, "the numeric features are 0")
    subject = f"The predicted {design.model.target_title}" + (f" for {level}" if level else "")
    return f"{subject} when {' and '.join(conditions)}." if conditions else f"{subject}."
