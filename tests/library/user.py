"""A user's script, which knows the project only as the package `descent_lab`."""

import sys

import descent_lab
import descent_lab.core.descent
import numpy as np
from sklearn.model_selection import KFold

import app
import components
import core

x = np.arange(10.0)
X = np.c_[np.ones(10), x]
run = descent_lab.descend(X, 1 + 2 * x, start=[0, 0], learning_rate=0.02, steps=3000)
assert np.allclose(run.theta[-1], [1, 2])
assert np.allclose(descent_lab.fit_polynomials(x, x**2, 2).coefficients(2), [0, 0, 1])
assert descent_lab.cross_validate(x, x**2, 3, KFold(5)).best() == 2
frame = descent_lab.read_table(b"a,b\n1,2\n2,4\n3,7\n4,8\n5,9\n", "t.csv").frame
assert frame["b"].tolist() == [2, 4, 7, 8, 9]
assert all(getattr(descent_lab, name) for name in descent_lab.__all__)

path = list(sys.path)
descent_lab.show(frame, x="a", y="b", rate=0.01)
for wrong, words in [
    ({"x": "c"}, "“c” is not usable: the choices are a, b."),
    ({"rate": -1}, "Learning rate “-1”"),
    ({"rat": 1}, "no setting called “rat”."),
    ({"page": "nope"}, "The pages are descent"),
    ({"data": "mpg"}, "not both"),
]:
    try:
        descent_lab.show(frame, **wrong)
    except descent_lab.InputError as error:
        assert words in str(error) and "set back" not in str(error), error
    else:
        raise AssertionError(wrong)
descent_lab.show(page="overfitting", data="mpg", degree=np.int64(3), residuals=True)

assert not {"dash", "plotly", "flask"} & set(sys.modules)
assert sys.path == path and app.MINE and core.MINE and components.MINE
print("Finished", flush=True)
sys.stdin.read()
