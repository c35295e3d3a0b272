"""The degree that each method picks, over many reshuffles. The browser asks for them in pieces."""

from typing import Any

import numpy as np

from components.framework.markup import el
from components.framework.view import View
from components.pages.validation.experiment import ValidationExperiment
from components.pages.validation.settings import METHODS
from components.plotting import charts, marks
from components.plotting.error_axes import degree_axis
from core.arrays import Rows
from core.cache import remember
from core.notation import count
from core.priority import give_way
from core.validation.cross_validation import Scheme, validate

RESHUFFLES = 50
# One request reads about this many rows. A fold's overhead counts as 200 rows.
PIECE = 150_000


def picks(experiment: ValidationExperiment, reshuffle: int) -> list[int]:
    """The degree that each method picks after this reshuffle. The test rows play no part."""

    def pick(scheme: Scheme) -> int:
        give_way()
        key = ("pick", experiment.sample.key, experiment.degree, scheme)
        return remember(
            key, lambda: validate(experiment.folds, scheme.splitter()).best(experiment.first)
        )

    return [pick(experiment.scheme.reshuffled(method, reshuffle)) for method in METHODS]


def _carried(carry: Any, highest: int) -> list[list[int]]:
    def valid(row: Any) -> bool:
        whole = isinstance(row, list) and len(row) == len(METHODS)
        return whole and all(type(degree) is int and 0 <= degree <= highest for degree in row)

    return (
        carry
        if isinstance(carry, list) and len(carry) < RESHUFFLES and all(map(valid, carry))
        else []
    )


def tally_text(tally: Rows) -> str:
    """What a method did, from how often it picked each degree."""
    *tied, last = np.flatnonzero(tally == tally.max())
    kinds, times = np.count_nonzero(tally), f"{tally.max()} of {tally.sum()} times"
    if kinds == 1:
        return f"picks degree {last} every time."
    if tied:
        most = f"degrees {', '.join(map(str, tied))} and {last}, {times} each"
    else:
        most = f"degree {last}, {times}"
    return f"picks {kinds} different degrees; most often {most}."


def show_stability(view: View, experiment: ValidationExperiment) -> None:
    highest, scheme = experiment.degree, experiment.scheme
    done = _carried(view.carry, highest)
    cost = (scheme.repeats + 2) * (len(experiment.sample.x) + 200 * scheme.folds)
    until = min(RESHUFFLES, len(done) + max(1, PIECE // cost))
    done = done + [picks(experiment, reshuffle) for reshuffle in range(len(done), until)]
    if until < RESHUFFLES:
        view.unfinished(until, RESHUFFLES, done)

    lines, first = [], min(experiment.first, int(np.min(done)))
    for method, chosen in zip(METHODS, np.transpose(done), strict=True):
        tally = np.bincount(chosen, minlength=highest + 1)
        name = experiment.name_of(method)
        sentence = tally_text(tally)
        if method == "loo":
            sentence = f"always picks degree {tally.argmax()}: shuffling cannot change its folds."
        lines.append(el("p", el("strong", name), f" {sentence}"))
        view.facts |= {f"{method}_kinds": np.count_nonzero(tally), f"{method}_most": tally.max()}
        across = degree_axis(first, highest) | {"grid": False}
        view.chart(
            method,
            name,
            (across, charts.axis("times picked", (0, RESHUFFLES))),
            marks=[view.answer(marks.bars(tally, "validation"))],
            summary=view.answer(f"It {sentence}", "Its picks are hidden."),
        )
    view.facts["reshuffles"] = len(done)
    note = (
        f"The same rows were shuffled and split {count(len(done), 'time')}. A method that always "
        "picks the same degree here may still pick another on new data."
    )
    question = el("p", el("strong", "Which method will change its pick most often?"))
    view.panel("findings", *view.answer(lines, [question]), el("p.hint", note))
