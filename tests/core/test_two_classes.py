"""Data of two classes, and the columns of a polynomial in two features."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.preprocessing import PolynomialFeatures

from core.data import drawn_classes
from core.data.datasets import Dataset, bundled
from core.data.splits import Split, sample_of
from core.data.two_classes import patterned
from core.errors import InputError
from core.polynomial.two_features import highest_product_degree, product_columns

RANDOM = np.random.default_rng(0)
U, V = RANDOM.normal(3, 2, 80), RANDOM.normal(-1, 0.5, 80)


def test_the_real_data_is_scikit_learns():
    iris, cancer = load_iris(), load_breast_cancer()
    for name, rows in (("iris", slice(50, None)), ("iris-apart", slice(100))):
        frame = bundled(name).frame
        assert np.array_equal(frame.iloc[:, :4], iris.data[rows])
        assert list(frame["species"]) == list(iris.target_names[iris.target[rows]])
    assert np.array_equal(bundled("cancer").frame.iloc[:, :30], cancer.data)
    assert np.array_equal(bundled("cancer").column("diagnosis"), cancer.target == 0)


def test_made_up_points_keep_their_places_as_more_are_added():
    for name in ("blobs", "moons", "circles"):
        few, many = (patterned(name, size, 1.0, 3).frame for size in (11, 200))
        assert few.equals(many[:11]) and many["class"].sum() == 100


def test_made_up_points_stay_where_links_expect_them():
    last = {
        "blobs": [0.788797, -0.426181],
        "moons": [-1.09707, -0.19535],
        "circles": [0.88324, -0.550061],
    }
    for name, place in last.items():
        assert np.allclose(patterned(name, 200, 1.0, 0).frame.iloc[-1, :2], place, atol=1e-6)


def test_without_noise_the_circles_have_radii_two_and_one():
    frame = patterned("circles", 50, 0.0, 0).frame
    assert np.allclose(np.hypot(frame.x1, frame.x2), 2 - frame["class"])


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (pd.Categorical(["Yes", "no", None, "Yes"], ["Yes", "no"]), ("no", "Yes")),
        ([2.0, -1.0, np.nan, 2.0], (-1.0, 2.0)),
    ],
)
def test_two_values_count_as_zero_and_one_and_a_missing_one_leaves_its_row_out(cells, classes):
    frame = pd.DataFrame({"a": [1.0, 2, 3, 4], "b": [5.0, 3, 4, 9], "c": cells})
    dataset = Dataset(("two values", classes), "", frame, "a", "b")
    assert dataset.two_valued == ("c",) and dataset.classes("c") == classes
    for y in "bc":
        sample = sample_of(dataset, "a", y, Split("none"), "c")
        assert list(sample.classes.train) == [1, 0, 1] and sample.dropped == 1
    assert list(sample.y) == [1, 0, 1]


@pytest.mark.parametrize("text", ["", "1,2;3,4", "1,2,0;3,4,2", "1,2,1;3,4,1", "1,2,0;3,11,1"])
def test_bad_drawn_classes_are_refused(text):
    with pytest.raises(InputError):
        drawn_classes.dataset(text)


@pytest.mark.parametrize("scaling", ["raw", "standardised", "orthogonal"])
@pytest.mark.parametrize("degree", [1, 2, 4])
def test_every_scaling_gives_scikit_learns_products_in_the_datas_units(scaling, degree):
    columns = product_columns(U, V, degree, scaling, ("u", "v"))
    products = PolynomialFeatures(degree).fit_transform(np.column_stack([U, V]))
    found = columns.at(U, V)
    assert np.allclose(products @ columns.to_x, found)
    assert np.allclose(found[:, 0], 1) and len(columns.names) == found.shape[1]
    assert columns.plain_names[:6] == ("1", "u", "v", "u²", "u·v", "v²")[: found.shape[1]]
    if scaling == "standardised":
        assert np.allclose(found[:, 1:].mean(axis=0), 0) and np.allclose(
            found[:, 1:].std(axis=0), 1
        )
    if scaling == "orthogonal":
        assert np.allclose(found.T @ found / len(U), np.eye(found.shape[1]))


def test_the_degree_stops_where_the_rows_no_longer_determine_it():
    assert highest_product_degree(U, V) == 6
    assert [highest_product_degree(U[:n], V[:n]) for n in (2, 3, 5, 6, 10)] == [0, 1, 1, 2, 3]
    assert highest_product_degree(U, 2 * U + 1) == highest_product_degree(U, 0 * V) == 0
    assert highest_product_degree(np.cos(U), np.sin(U)) == highest_product_degree(U, V > -1) == 1
