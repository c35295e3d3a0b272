"""The numbers that an export gives for each θ: how the app finds them, and how a script does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from components.pages.descent.setup import Setup
from core.arrays import Floats
from core.descent.classification import percent_right, weight_size

_PERCENT_RIGHT = '''def percent_right(theta, X, y):
    """The accuracy, to 0.1%. A score above 0 predicts class 1, and only no miss gives 100."""
    share = np.mean(((X @ theta > 0) == (y == 1)).tolist())
    return 100.0 if share == 1 else np.round(min(100 * share, 99.9), 1)'''


@dataclass(frozen=True)
class Measure:
    function: Callable[[Floats], Floats]  # It takes θ of shape (k, d).
    code: str  # This is an expression in one `theta`.

    @np.errstate(all="ignore")
    def of(self, thetas: Floats) -> Floats:
        return self.function(thetas)


def measures(setup: Setup, tested: bool) -> dict[str, Measure]:
    """By the name of each one's column. Only `loss` includes a penalty."""
    problem = setup.problem
    data, test = problem.data, problem.test if tested else None
    found = {"loss": Measure(problem.objective.loss, "loss(theta)")}
    if data and data.criterion.penalty:
        found["train_loss"] = Measure(data.data_loss, "data_loss(theta)")
    if test:
        found["test_loss"] = Measure(test.loss, "data_loss(theta, X=X_test, y=y_test)")
    if data and setup.has_classes:
        found["accuracy"] = Measure(partial(percent_right, data), "percent_right(theta, X, y)")
        if test:
            code = "percent_right(theta, X_test, y_test)"
            found["test_accuracy"] = Measure(partial(percent_right, test), code)
        found["weight_size"] = Measure(weight_size, "(theta**2).sum() ** 0.5")
    return found


def measures_code(setup: Setup, tested: bool) -> str:
    """Defines `measures`, which gives the same numbers for one θ."""
    lines = "".join(
        f'        "{name}": float({each.code}),\n' for name, each in measures(setup, tested).items()
    )
    function = f"def measures(theta):\n    return {{\n{lines}    }}"
    return f"{_PERCENT_RIGHT}\n\n\n{function}" if setup.has_classes else function
