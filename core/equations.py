"""Writing a fitted sum of terms with enough digits that the written sum gives the same curve."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from .arrays import Floats
from .metrics import ROUNDING, is_constant, without_rounding
from .notation import format_number, rounded, sum_of_terms

PIXEL = 5e-4  # of the range of y
SHARE_OF_RMSE = 0.01  # so that the written equation also gives the error printed beside it
FEWEST_DIGITS, USUAL_DIGITS, MOST_DIGITS = 4, 6, 15
ROWS_CHECKED = 200
# Each attempt is (digits, whether it is written in z). The data's own units come first while they
# need few digits. After that, the attempts go from the fewest digits to the most.
ATTEMPTS = sorted(
    product(range(FEWEST_DIGITS, MOST_DIGITS + 1), (False, True)),
    key=lambda attempt: attempt[1] or attempt[0] > USUAL_DIGITS,
)


@dataclass(frozen=True)
class Equation:
    """A formula such as "y = 1 + 2·z", and the symbols that it introduces."""

    formula: str
    definitions: tuple[str, ...] = ()  # such as "z = (x − 3)/2"
    alias: tuple[str, str] | None = None  # a letter, and the long column name that it stands for


@dataclass(frozen=True, eq=False)
class Tolerance:
    """The predictions that a written sum must give, and by how much it may miss each."""

    curve: Floats
    slack: Floats
    negligible: float  # a term that never exceeds this is only rounding

    @classmethod
    def of(cls, y: Floats, fitted: Floats, elsewhere: Floats) -> Tolerance:
        """`y` and `fitted` are of training rows. The curve is `fitted`, then `elsewhere`."""
        spread = abs(y[0]) if is_constant(y) else np.ptp(y)
        rmse = np.sqrt(without_rounding(np.mean((fitted - y) ** 2, keepdims=True), y))[0]
        at_rows = min(PIXEL * spread, SHARE_OF_RMSE * rmse or np.inf)
        # Far off the plot, only the first digits of a prediction matter.
        beyond = PIXEL * np.maximum(spread, np.abs(elsewhere - y.mean()))
        slack = np.append(np.full(len(y), at_rows), beyond)
        negligible = 1e-11 * spread + ROUNDING * abs(y[0])
        return cls(np.append(fitted, elsewhere), slack, negligible)

    def written(
        self, coefficients: Floats, columns: Floats, names: list[str], digits: int
    ) -> str | None:
        """The sum of `columns` with coefficients of this many digits, if that gives the curve."""
        used = ~(np.abs(coefficients * columns).max(axis=0) <= self.negligible)
        printed = np.array([rounded(value, digits) for value in coefficients[used]])
        terms = columns[:, used] * printed
        # Whoever works the sum out rounds each term too.
        missed = np.abs(terms.sum(axis=1) - self.curve) + ROUNDING * np.abs(terms).sum(axis=1)
        if not (missed <= self.slack).all():
            return None
        kept = [name for name, keep in zip(names, used, strict=True) if keep]
        return sum_of_terms(printed.tolist(), kept, digits) if kept else "0"


def standardised(name: str, x: Floats, mean: float, sd: float, digits: int) -> tuple[Floats, str]:
    """(x − mean)/sd and its text, with the spread and the centre as they are printed."""
    spread = rounded(sd, max(digits, USUAL_DIGITS))
    decimals = max(digits, USUAL_DIGITS) - 1 - int(np.floor(np.log10(spread)))
    centre = rounded(round(mean, decimals), MOST_DIGITS)
    shift = f"{'+' if centre < 0 else '−'} {format_number(abs(centre), MOST_DIGITS)}"
    divisor = format_number(spread, MOST_DIGITS)
    divisor = f"({divisor})" if "×" in divisor else divisor
    return (x - centre) / spread, f"({name} {shift})/{divisor}"


def unused_letter(letters: str, names: tuple[str, ...]) -> str:
    return next(letter for letter in letters if letter not in names)
