import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from components.inputs.notes import note_text
from components.pages.features.coefficient_text import interpretations
from core.data import splits
from core.data.datasets import Dataset, bundled
from core.data.splits import Split
from core.descent.model_problem import model_problem
from core.descent.objective import MSE
from core.errors import InputError
from core.features.design import build_design
from core.features.regression import regress
from core.features.terms import Model, parse_terms
from core.polynomial.fits import fit_polynomials
from tests.facts import VALUES

ALL = Split("none")
BILL, SIZE, DAY = ["x", "total_bill"], ["x", "size"], ["onehot", "day"]


def fit(data, target, *terms, split=ALL, **model):
    dataset = bundled(data) if isinstance(data, str) else data
    return regress(
        build_design(dataset, Model(target, parse_terms(list(terms), dataset), **model), split)
    )


def table(**columns):
    frame = pd.DataFrame(columns)
    return Dataset(
        None,
        "t",
        frame.astype(
            {k: "category" if isinstance(v[0], str) else float for k, v in columns.items()}
        ),
        "",
        "",
    )


def test_the_one_hot_tips_model_is_reproduced():
    found, expected = (
        fit("tips", "tip", BILL, SIZE, DAY, intercept=False),
        VALUES["tips"]["one_hot_no_intercept"],
    )
    assert found.design.names == tuple(expected)
    assert_allclose(found.summary.estimates, list(expected.values()), rtol=1e-10)
    assert interpretations(found)[2].startswith("Fri's own intercept")


def test_log_mpg_on_log_horsepower_is_reproduced_with_its_standard_errors():
    found, cars = fit("mpg", "mpg", ["log", "horsepower"], log_target=True), bundled("mpg").frame
    oracle = stats.linregress(np.log(cars.horsepower), np.log(cars.mpg))
    assert_allclose(found.summary.estimates, VALUES["mpg"]["log_mpg_on_log_horsepower"], rtol=1e-10)
    assert_allclose(found.summary.standard_errors, [oracle.intercept_stderr, oracle.stderr])
    assert interpretations(found)[1] == "1% more horsepower predicts 0.83% less mpg."


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("levels", [[], [DAY]])
def test_a_mixed_model_equals_the_textbook_formulas(intercept, levels):
    terms = [
        ["powers", "size", 3],
        ["sqrt", "total_bill"],
        ["product", "size", "total_bill"],
        ["onehot", "sex", "Male"],
    ]
    found = fit(
        "tips",
        "tip",
        *terms,
        *([[*DAY, "Sat"]] if intercept and levels else levels),
        intercept=intercept,
    )
    X, y = found.design.matrix_of(found.design.train), found.design.y
    theta, left = np.linalg.lstsq(X, y)[:2]
    assert_allclose(found.summary.estimates, theta, rtol=1e-7)
    errors = np.sqrt(left / (len(y) - len(theta)) * np.diag(np.linalg.inv(X.T @ X)))
    assert_allclose(found.summary.standard_errors, errors, rtol=1e-6)
    assert found.condition == pytest.approx(np.linalg.cond(X))


def test_the_dummy_variable_trap_is_found_and_both_cures_predict_the_same():
    trapped = fit("tips", "tip", BILL, DAY)
    assert (trapped.rank, trapped.condition) == (5, np.inf)
    assert_allclose(trapped.dependences, [[1, 0, -1, -1, -1, -1]], atol=1e-12)
    assert np.isnan(trapped.summary.standard_errors).tolist() == trapped.dependent.tolist()
    for cured in (
        fit("tips", "tip", BILL, DAY, intercept=False),
        fit("tips", "tip", BILL, [*DAY, "Sun"]),
    ):
        assert not len(cured.dependences)
        assert_allclose(cured.fitted, trapped.fitted)


@pytest.mark.parametrize(
    "terms, dependent",
    [
        ([BILL, SIZE, ["std", "total_bill"]], ["1", "total_bill", "std total_bill"]),
        ([BILL, ["powers", "size", 2], ["product", "size", "size"]], ["size²", "size × size"]),
        ([BILL, ["powers", "size", 6]], ["1", "size", "size²", "size³", "size⁴", "size⁵", "size⁶"]),
    ],
)
def test_other_exact_dependences_name_their_columns(terms, dependent):
    found = fit("tips", "tip", *terms)
    assert np.array(found.design.names)[found.dependent].tolist() == dependent


@pytest.mark.parametrize("column, degree", [("sqft_living", 5), ("sqft_lot", 10), ("yr_built", 10)])
def test_badly_scaled_powers_are_fitted_and_not_called_dependent(column, degree):
    found, houses = fit("houses-all", "price", ["powers", column, degree]), bundled("houses-all")
    assert found.rank == degree + 1
    expected = fit_polynomials(houses.column(column), houses.column("price"), degree).train_mse[-1]
    assert found.errors()[0] == pytest.approx(expected, rel=1e-9)


def test_awkward_columns_are_named_with_what_was_done():
    data = table(y=[1, 2, 4, 3, 7, 9], a=[0, 1, 2, 3, 4, 5], b=[1, 3, np.nan, 2, 9, 4], c=[7] * 6)
    found = fit(data, "y", ["log", "a"], ["x", "b"], ["x", "c"], ["x", "y"])
    assert found.design.names == ("1", "log(a)", "b") and len(found.design.train) == 4
    notes = " ".join(map(note_text, found.design.notes))
    for expected in (
        "1 row where a is zero",
        "1 row where b is missing",
        "c is the same",
        "y is the target",
    ):
        assert expected in notes


def test_test_rows_reach_neither_the_levels_nor_the_scaling():
    held_out = splits.test_rows(table(y=range(20)), Split())
    kinds = np.where(held_out & (held_out.cumsum() == 1), "new", ["a", "b"] * 10).tolist()
    x = np.where(held_out, 1e6, np.arange(20.0))
    design = fit(
        table(y=range(20), x=x, kind=kinds),
        "y",
        ["std", "x"],
        ["onehot", "kind", "a"],
        split=Split(),
    ).design
    assert design.names == ("1", "std x", "kind_b") and len(design.test) == 3
    assert design.encoders[0].mean == x[~held_out].mean()
    assert "of kind, such as new, occur only in test rows" in note_text(design.notes[0])


def test_hundreds_of_levels_are_merged():
    design = fit("mpg", "mpg", ["onehot", "name"], intercept=False).design
    assert len(design.names) == 31 and note_text(design.notes[0]).startswith(
        "name has 301 different"
    )


@pytest.mark.parametrize(
    "term, cause",
    [
        (["log", "day"], "day holds categories"),
        (["x", "nothing"], "no column called nothing"),
        (["powers", "size", 99], "no known kind"),
        (["cube", "size"], "no known kind"),
        (7, "no known kind"),
    ],
)
def test_a_term_that_does_not_fit_the_data_is_refused(term, cause):
    with pytest.raises(InputError, match=cause):
        fit("tips", "tip", term)


@pytest.mark.parametrize("scaling", ["raw", "standardised", "orthogonal"])
@pytest.mark.parametrize("intercept", [True, False])
def test_descent_gets_the_same_model_under_every_scaling(scaling, intercept):
    found = fit(
        "tips",
        "tip",
        ["powers", "total_bill", 2],
        [*DAY, "Fri"],
        split=Split(),
        intercept=intercept,
    )
    problem = model_problem(None, found, scaling, MSE)
    assert_allclose([problem.data.lowest, problem.test.loss(problem.minima[0])], found.errors())
