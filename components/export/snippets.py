"""Pieces of exported code that the pages share."""

from textwrap import fill

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from components.framework.page import Cell
from components.plotting.error_axes import ErrorMetric
from core.data.splits import Sample

_LOAD = """import numpy as np
import pandas as pd

data = pd.read_csv("data.csv")
train, test = data[data.role == "train"], data[data.role == "test"]"""

# LinearRegression's cut-off for singular values, and whether `tol` can set it, depend on the
# version. Orthonormal columns have no small singular value, so every version gives the same fit.
_POLYNOMIAL = '''from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


class OrthogonalPolynomials(TransformerMixin, BaseEstimator):
    """A column of ones, then polynomials that are orthogonal and of length 1 on the training x.

    They give the same curves as powers of x. Powers are so alike that LinearRegression can take
    them for dependent, and then silently drops the high degrees.
    """

    def __init__(self, degree):
        self.degree = degree

    def fit(self, X, y=None):
        self.x_ = np.ravel(X)
        return self

    def transform(self, X):
        n, x = len(self.x_), np.append(self.x_, X)
        columns = [np.full(len(x), n**-0.5)]
        for _ in range(self.degree):
            column = x * columns[-1]
            for earlier in columns * 2:  # The second pass removes the rounding of the first.
                column -= (column[:n] @ earlier[:n]) * earlier
            columns.append(column / np.linalg.norm(column[:n]))
        return np.column_stack([np.ones(len(x)), *columns[1:]])[n:]


def polynomial(degree):
    least_squares = LinearRegression(fit_intercept=False)
    return make_pipeline(StandardScaler(), OrthogonalPolynomials(degree), least_squares)'''

_PENALISED = '''from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


class PowerScaler(StandardScaler):
    """Where x has two values its even powers can be constant. Their rounding is not magnified."""

    def fit(self, X, y=None):
        super().fit(X)
        self.scale_[self.scale_ < 1e-12] = 1
        return self


def penalised(degree, model):
    """Standardise x, take powers, and standardise each power."""
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, PowerScaler(), model)


class MeanRidge(Ridge):
    """Minimises MSE + alpha·Σβ². Ridge itself adds its penalty to the sum of squared errors."""

    def fit(self, X, y):
        return super().fit(X, y, sample_weight=np.full(len(y), 1 / len(y)))


def ridge(degree, strength):
    return penalised(degree, MeanRidge(strength, solver="svd"))'''

POLYNOMIAL = (
    "`polynomial(degree)` is a curve that is fitted by least squares. Degree 1 is a straight line, "
    "and each further degree lets it bend more.",
    _POLYNOMIAL,
)
PENALISED = (
    "A penalised polynomial pays for large coefficients as well as for its misses. The strength λ "
    "sets the price.",
    _PENALISED,
)

MEAN_SQUARE = '''def mean_square(residuals, y):
    """The MSE. What is only the rounding of y counts as zero, and no rows give NaN."""
    error = np.mean(residuals**2) if len(residuals) else np.nan
    return 0.0 if error <= 1e-22 * np.var(y) + (1e-14 * np.mean(y)) ** 2 else error'''

_SCORES = '''def mse(model, rows):
    return mean_square(model.predict(rows[["x"]]) - rows.y, train.y) if len(rows) else np.nan


def r_squared(error, rows):
    return 1 - error / rows.y.var(ddof=0) if rows.y.nunique() > 1 else np.nan


def first_lowest(errors, margin=0):
    """Where the errors first come within a margin of their lowest. Rounding decides no tie."""
    return errors.index[errors <= errors.min() * (1 + 1e-9) + margin][0]


def named(**errors):
'''

_NAMED = {
    "MSE": """    return {f"{name}_mse": error for name, error in errors.items()}""",
    "RMSE": """    roots = {f"{name}_rmse": np.sqrt(error) for name, error in errors.items()}
    return roots | {f"{name}_mse": error for name, error in errors.items()}""",
}

PRINT_TABLE = "print(table.to_string(index=False))"
PRINT_FIGURES = """for name, value in figures.items():
    print(name, "=", value)"""


def scores(metric: ErrorMetric) -> Cell:
    """A cell whose function `named` names errors as `spreadsheets.error_columns` does."""
    about = "How a model is scored. The MSE is the mean of the squared misses, so lower is better."
    return about, f"{MEAN_SQUARE}\n\n\n{_SCORES}{_NAMED[metric.name]}"


def listed(values: ArrayLike) -> str:
    """A list of numbers as code, with every digit, in lines of a readable length."""
    return fill(repr(np.asarray(values).tolist()), 84, subsequent_indent="    ")


def points(sample: Sample, with_test: bool = True) -> pd.DataFrame:
    """The sample as data.csv holds it: x, y and role."""
    tests = len(sample.x_test) * with_test
    return pd.DataFrame(
        {
            "x": np.append(sample.x, sample.x_test[:tests]),
            "y": np.append(sample.y, sample.y_test[:tests]),
            "role": np.repeat(["train", "test"], [len(sample.x), tests]),
        }
    )


def load(sample: Sample) -> Cell:
    about = "Load the data. A model learns from the training rows. Any test rows only judge it."
    return about, f"{_LOAD}\naxis_names = {sample.names!r}  # what x and y are"
