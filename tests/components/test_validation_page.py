"""What the Validation page says is true of what it shows."""

import numpy as np
import pytest

from tests.components.replies import ask, column, marks, said


def curve(reply):
    return column(marks(reply, "fit", kind="line", color="model")[0]["at"][1])


@pytest.mark.parametrize("later", ["method=holdout", "degree=7", "tune=ridge", "highest=1"])
def test_final_model_shows_the_model_whose_test_error_is_beside_it(later):
    first, reply = (ask(f"/validation#view=final&commit=2&{rest}") for rest in ("", later))
    assert reply["cards"]["fit"]["title"] == "Committed: degree 2"
    assert "poly(sqft_living, 2)" in said(reply) and "for degree 2," in said(reply)
    np.testing.assert_array_equal(curve(reply), curve(first))
