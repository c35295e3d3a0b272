"""Pieces of exported code that the polynomial pages share."""

import numpy as np
import pandas as pd

from core.samples import Sample

LOAD = """import numpy as np
import pandas as pd

data = pd.read_csv("data.csv")
train, test = data[data.role == "train"], data[data.role == "test"]"""

POLYNOMIAL = '''from numpy.polynomial.chebyshev import chebvander
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler


def polynomial(degree):
    """Least squares on Chebyshev polynomials: the same curves as powers of x, with more digits.

    With plain powers and its default tol, LinearRegression silently drops the high degrees.
    """
    columns = FunctionTransformer(lambda x: chebvander(x[:, 0], degree))
    model = LinearRegression(fit_intercept=False, tol=1e-15)
    return make_pipeline(MinMaxScaler((-1, 1)), columns, model)'''

PENALISED = '''from sklearn.linear_model import LassoLars, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler


def penalised(degree, model):
    """Standardise x, take powers, and standardise each power."""
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, StandardScaler(), model)'''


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


def about(sample: Sample) -> str:
    return f"Load the data, where x is {sample.names[0]} and y is {sample.names[1]}."
