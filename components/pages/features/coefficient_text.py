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
            found.append("Other values fit just as well.")
        elif owner is None:
            found.append(f"The {_baseline(design)}")
        elif owner.term.kind == "product":
            first, second = owner.term.sources
            found.append(
                f"It bends the curve in {first}, and has no meaning alone."
                if first == second
                else f"One more unit of {second} changes the slope of "
                f"{design.model.target_title} in {first} by {format_number(value)}."
            )
        elif owner.term.kind == "powers" or uses[owner.term.column] > 1:
            found.append(f"No meaning alone: {owner.term.column} is in other columns too.")
        elif owner.levels:
            level = owner.levels[owner.kept[index - owners.index(owner)]]
            if owner.dropped is None:
                meaning = f": the {_baseline(design)}" if index == owners.index(owner) else "."
                found.append(f"{level}'s own intercept{meaning}")
            else:
                found.append(
                    f"Compared with {owner.dropped}, {level} predicts {_change(design, value)}."
                )
        else:
            found.append(_slope(design, owner, value))
    return found


def _change(design: Design, amount: float) -> str:
    target, way = design.model.target, "more" if amount >= 0 else "less"
    if not amount:
        return f"the same {target}"
    if design.model.log_target and abs(amount) <= MOST_AS_PERCENT:
        return f"{percent(abs(float(np.expm1(amount))))} {way} {target}"
    return f"{format_number(abs(amount), 3)} {way} {design.model.target_title}"


def _slope(design: Design, encoder: Encoder, value: float) -> str:
    name = encoder.term.column
    cause, amount = {
        "x": (f"One more unit of {name}", value),
        "log": (f"1% more {name}", value * np.log(1.01)),
        "sqrt": (f"One more unit of √{name}", value),
        "std": (f"One more standard deviation ({format_number(encoder.sd, 3)}) of {name}", value),
    }[encoder.term.kind]
    return f"{cause} predicts {_change(design, amount)}."


def _baseline(design: Design) -> str:
    """The prediction where every other column is zero."""
    conditions = [
        f"{each.term.column} is {each.dropped}" for each in design.encoders if each.dropped
    ]
    if shifted := [each.names[0] for each in design.encoders if each.term.kind in ("log", "std")]:
        # These are 0 where the column of the data is not.
        conditions.insert(0, f"every numeric feature, such as {shifted[0]}, is 0")
    elif any(not each.levels for each in design.encoders):
        conditions.insert(0, "the numeric features are 0")
    subject = f"predicted {design.model.target_title}"
    return f"{subject} when {' and '.join(conditions)}." if conditions else f"{subject}."
