"""A fitted model in writing, with enough digits that the writing gives the curve."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from string import ascii_lowercase

import numpy as np

from ..arrays import Floats, spaced
from ..data.splits import Sample
from ..features.regression import Regression
from ..metrics import ROUNDING, is_constant, without_rounding
from ..notation import format_number, power_name, rounded, subscript, sum_of_terms
from .fits import substitute

PIXEL = 5e-4  # of the range of y
SHARE_OF_RMSE = 0.01  # so that the written equation also gives the error printed beside it
FEWEST_DIGITS, USUAL_DIGITS, MOST_DIGITS = 4, 6, 15
ROWS_CHECKED = 200
# (digits, whether in z), best first: the data's own units while they are short, then the shortest.
ATTEMPTS = sorted(
    product(range(FEWEST_DIGITS, MOST_DIGITS + 1), (False, True)),
    key=lambda attempt: attempt[1] or attempt[0] > USUAL_DIGITS,
)


@dataclass(frozen=True, eq=False)
class Target:
    """The predictions that a written sum must give, and by how much it may miss each."""

    curve: Floats
    slack: Floats
    trace: float  # a term that never exceeds this is only rounding

    @classmethod
    def of(cls, y: Floats, fitted: Floats, elsewhere: Floats) -> "Target":
        """`y` and `fitted` are of training rows. The curve is `fitted`, then `elsewhere`."""
        spread = abs(y[0]) if is_constant(y) else np.ptp(y)
        rmse = np.sqrt(without_rounding(np.mean((fitted - y) ** 2, keepdims=True), y))[0]
        at_rows = min(PIXEL * spread, SHARE_OF_RMSE * rmse or np.inf)
        # Far off the plot, only the first digits of a prediction matter.
        beyond = PIXEL * np.maximum(spread, np.abs(elsewhere - y.mean()))
        slack = np.append(np.full(len(y), at_rows), beyond)
        trace = 1e-11 * spread + ROUNDING * abs(y[0])
        return cls(np.append(fitted, elsewhere), slack, trace)

    def written(
        self, coefficients: Floats, columns: Floats, names: list[str], digits: int
    ) -> str | None:
        """The sum of `columns` with coefficients of this many digits, if that gives the curve."""
        used = ~(np.abs(coefficients * columns).max(axis=0) <= self.trace)
        printed = np.array([rounded(value, digits) for value in coefficients[used]])
        terms = columns[:, used] * printed
        # Whoever works the sum out rounds each term too.
        missed = np.abs(terms.sum(axis=1) - self.curve) + ROUNDING * np.abs(terms).sum(axis=1)
        if not (missed <= self.slack).all():
            return None
        kept = [name for name, keep in zip(names, used, strict=True) if keep]
        return sum_of_terms(printed.tolist(), kept, digits) if kept else "0"


def _standardised(name: str, x: Floats, mean: float, sd: float, digits: int) -> tuple[Floats, str]:
    """(x − mean)/sd and its text, with the spread and the centre as they are printed."""
    spread = rounded(sd, max(digits, USUAL_DIGITS))
    decimals = max(digits, USUAL_DIGITS) - 1 - int(np.floor(np.log10(spread)))
    centre = rounded(round(mean, decimals), MOST_DIGITS)
    shift = f"{'+' if centre < 0 else '−'} {format_number(abs(centre), MOST_DIGITS)}"
    divisor = format_number(spread, MOST_DIGITS)
    divisor = f"({divisor})" if "×" in divisor else divisor
    return (x - centre) / spread, f"({name} {shift})/{divisor}"


def _unused(letters: str, names: tuple[str, ...]) -> str:
    return next(letter for letter in letters if letter not in names)


@np.errstate(all="ignore")  # powers of a timestamp overflow; they then fail the check
def equation(
    sample: Sample,
    predict: Callable[[Floats], Floats],
    in_z: Floats,
    mean: float,
    sd: float,
    always_z: bool = False,
) -> str | None:
    """Write the curve `predict`, whose coefficients in powers of z = (x − mean)/sd are `in_z`.

    It is written in the data's own units where six digits suffice, and otherwise in whichever of
    x and z needs fewer. None means that no such writing gives the curve.
    """
    x_name, y_name = sample.names
    x, every = sample.x, np.append(sample.x, sample.x_test)
    rows = np.append(spaced(0, len(x) - 1, ROWS_CHECKED), [x.argmin(), x.argmax()])
    at = np.concatenate(
        [x[rows], sample.x_test[:ROWS_CHECKED], np.linspace(every.min(), every.max(), 41)]
    )
    curve = predict(at)
    target = Target.of(sample.y[rows], curve[: len(rows)], curve[len(rows) :])

    def written(coefficients: Floats, values: Floats, symbol: str, digits: int) -> str | None:
        names = [power_name(symbol, power) for power in range(len(in_z))]
        columns = np.vander(values, len(in_z), increasing=True)
        return target.written(coefficients, columns, names, digits)

    short = x_name.isidentifier() and (len(in_z) <= 3 or len(x_name) <= 2)
    symbol, z = x_name if short else _unused("xuv", sample.names), _unused("zwt", sample.names)
    in_x = substitute(in_z, -mean / sd, 1 / sd)
    for digits, scaled in ATTEMPTS:
        if scaled:
            values, meaning = _standardised(x_name, at, mean, sd, digits)
            text, where = written(in_z, values, z, digits), f", where {z} = {meaning}"
        elif always_z:
            continue
        else:
            text, where = written(in_x, at, symbol, digits), f", where {symbol} is {x_name}"
        if text:
            needed = (scaled or not short) and "·" in text
            return f"{y_name} = {text}{where if needed else ''}"
    return None


@np.errstate(all="ignore")
def model_equation(fit: Regression) -> str | None:
    """The same for a model of several terms: runs of powers are written in z where they must be."""
    design, working = fit.design, fit.working
    matrix, tested = design.matrix_of(design.train), design.test[:ROWS_CHECKED]
    # Each column's extremes are among the rows, so that no rare level and no outlier is missed.
    rows = np.concatenate(
        [spaced(0, len(matrix) - 1, ROWS_CHECKED), matrix.argmin(axis=0), matrix.argmax(axis=0)]
    )
    raw = np.vstack([matrix[rows], design.matrix_of(tested)])
    target = Target.of(design.y[design.train[rows]], fit.fitted[rows], fit.predicted[:ROWS_CHECKED])

    def plain(digits: int) -> str | None:
        return target.written(fit.summary.estimates, raw, list(design.names), digits)

    def in_z(digits: int) -> str | None:
        if not (working.bases and working.ones.any()):
            return None
        coefficients, columns, names, where = fit.weights.copy(), raw.copy(), [*design.names], []
        letter = _unused(ascii_lowercase[::-1], (*names, design.model.target))
        for number, (first, basis) in enumerate(working.bases.items(), start=1):
            run = slice(first, first + basis.degree)
            symbol = letter + subscript(number) * (len(working.bases) > 1)
            powers = basis.powers()[:, 1:] @ fit.weights[run]
            coefficients[run] = powers[1:]
            coefficients += powers[0] * working.ones
            z, meaning = _standardised(names[first], raw[:, first], basis.mean, basis.sd, digits)
            columns[:, run] = np.vander(z, len(powers), increasing=True)[:, 1:]
            names[run] = [power_name(symbol, power) for power in range(1, len(powers))]
            where.append(f"{symbol} = {meaning}")
        text = target.written(coefficients, columns, names, digits)
        return text and f"{text}, where {' and '.join(where)}"

    for digits, scaled in ATTEMPTS:
        if text := (in_z if scaled else plain)(digits):
            return f"{design.model.target_title} ≈ {text}"
    return None
