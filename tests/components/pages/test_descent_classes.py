"""Logistic regression on the Descent page, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from components.inputs.data_source import WITH_CLASSES
from components.inputs.uploaded import store
from components.pages.catalogue import PAGES
from core.data import splits
from core.data.datasets import bundled
from core.data.two_classes import patterned
from tests.components.replies import ask, column, find, marks, said

HOURS = [1, 2.5, 3, 4.5, 5, 6.5, 7, 8.5, 9, 9.5]
PASSED = [0, 0, 1, 0, 0, 1, 0, 1, 1, 1]


def upload(labels):
    rows = "".join(f"{x},{labels[y]}\n" for x, y in zip(HOURS, PASSED, strict=True))
    return "data=upload&file=" + store().put(f"hours,result\n{rows}".encode(), "exam.csv")[0]


def reference(X, y, degree=1):
    fit = LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-12, max_iter=1000)
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(StandardScaler(), powers, fit).fit(X, y)


def split(dataset, names):
    X, y = dataset.frame[names].to_numpy(), dataset.column(dataset.label)
    test = splits.test_rows(dataset, splits.Split())
    return X[~test], y[~test], X[test], y[test]


def buttons(node):
    return {each[2]: each[1]["set"] for each in find(node, "button")}


def best_of(reply):
    return marks(reply, "fit", color="best")[0]["best"]


@pytest.mark.parametrize("features", ["raw", "standardised", "orthogonal"])
@pytest.mark.parametrize(("name", "degree"), [("blobs", 1), ("circles", 2), ("moons", 3)])
def test_the_shaded_grid_and_the_scores_are_scikit_learns(name, degree, features):
    X, y, X_test, y_test = split(patterned(name, 200, 1.0, 0), ["x1", "x2"])
    fit, reply = reference(X, y, degree), ask(f"/#data={name}&degree={degree}&features={features}")
    figure = reply["cards"]["fit"]["figure"]
    model, terms = figure["model"], degree + 1
    across, up = (column(model[axis]).reshape(-1, terms) for axis in ("across", "up"))
    scores = across @ (column(model["square"]).reshape(terms, terms, -1) @ best_of(reply)) @ up.T
    axes = (np.linspace(*figure["frame"][k]["span"], model["side"]) for k in "xy")
    grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 2)
    assert_allclose(scores.ravel(), fit.decision_function(grid), rtol=1e-6, atol=1e-6)

    best = [cell[2] for cell in find(find(reply["panels"]["equation"], "tr")[-1], "td")]
    losses, accuracies = (np.array(text.replace("%", "").split(" / "), float) for text in best)
    parts = (X, y), (X_test, y_test)
    assert_allclose(losses, [log_loss(b, fit.predict_proba(a)) for a, b in parts], rtol=5e-3)
    assert_allclose(accuracies, [100 * fit.score(*part) for part in parts], atol=0.051)


def test_the_s_curve_is_scikit_learns_probability():
    X, y, _, _ = split(bundled("cancer"), ["mean_radius"])
    reply = ask("/#data=cancer&x2=none")
    card = reply["cards"]["fit"]
    model = card["figure"]["model"]
    scores, table = column(model["basis"]).reshape(-1, 2) @ best_of(reply), model["link"]
    values = column(table["values"])
    curve = np.interp(scores, np.linspace(-1, 1, len(values)) * table["reach"], values)
    wanted = reference(X, y).predict_proba(column(model["x"])[:, None])[:, 1]
    assert_allclose(curve, wanted, atol=3e-4)
    assert card["figure"]["frame"]["y"]["title"] == "P(malignant)"


@pytest.mark.usefixtures("every_digit")
def test_every_frame_has_its_own_losses_accuracy_and_weights():
    X, y, X_test, y_test = split(patterned("blobs", 200, 1.0, 0), ["x1", "x2"])
    for track in ask("/#data=blobs&features=raw&start=1,-2,1")["tracks"]:
        columns = {name: column(each) for name, each in track["columns"].items()}
        theta = np.array([columns[f"theta{k}"] for k in range(3)])
        assert_allclose(columns["weights"], np.sqrt((theta**2).sum(axis=0)), rtol=1e-6)
        for rows, truth, loss, right in (
            (X, y, "train", "accuracy"),
            (X_test, y_test, "test", "test_accuracy"),
        ):
            chances = expit(theta[0] + rows @ theta[1:]).T
            assert_allclose(columns[right], 100 * ((chances > 0.5) == truth).mean(1), atol=0.051)
            assert_allclose(columns[loss][::20], [log_loss(truth, p) for p in chances[::20]])


def test_separable_classes_show_growing_weights_which_a_penalty_stops():
    def weights(reply):
        assert reply["cards"]["curves"]["title"] == "Size of the weights"
        return column(reply["tracks"][0]["columns"]["weights"])

    free = ask("/#data=iris-apart&steps=400")
    assert (np.diff(weights(free)) > 0).all() and not marks(free, "fit", color="best")
    assert "no minimum" in said(free).lower() and "Converged" not in said(free)
    cure = buttons(free["panels"]["intro"])["Add a penalty"]
    held = ask("/#data=iris-apart&steps=400&" + "&".join(f"{k}={v}" for k, v in cure.items() if v))
    assert "Converged" in said(held) and best_of(held)
    assert_allclose(weights(held)[-1], marks(held, "curves", kind="rule")[0]["value"], rtol=1e-3)


@pytest.mark.parametrize(
    ("labels", "names"),
    [
        (("fail", "<b>pass</b>"), ["<b>pass</b>", "fail"]),
        ((3, 7), ["result = 3", "result = 7"]),
        ((0, 1), ["result = 0", "result = 1"]),
    ],
)
def test_an_upload_is_classified_by_any_column_of_two_values(labels, names):
    first = ask(f"/#{upload(labels)}")
    assert first["controls"]["loss"]["value"] == "mse"  # as links without a loss have always meant
    assert first["controls"]["y"]["brings"]["result"]["loss"] == "log"
    offer = buttons(first["panels"]["model"])["Classify by result"]
    assert offer == {"x": "hours", "y": "result", "loss": "log"}
    reply = ask(f"/#{upload(labels)}&x=hours&y=result&loss=log&split=none&features=raw")
    card = reply["cards"]["fit"]
    assert [key["label"] for key in card["legend"][:2]] == names
    assert "<" not in card["figure"]["frame"]["y"]["title"]
    fit = reference(np.c_[HOURS], PASSED)
    assert_allclose(np.abs(best_of(reply)[0]), -fit.decision_function([[0]]), 1e-6)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("data=line&loss=log", "exactly two values, one for each class, and y has 100 values"),
        ('data=tips&loss=log&terms=[["x","size"]]', "and tip has 123 values"),
        ("data=drawn-classes&dots=1,1,0;2,2,1;3,3,0", "lie on one straight line"),
        ("data=drawn-classes&dots=1,1,0;2,5,0;3,3,0", "at least one point of each class"),
        (
            "data=drawn-classes&dots=1,1,0;2,5,1;3,3,0;7,1,0&split=shares",
            "has the same class",
        ),
    ],
)
def test_what_cannot_be_classified_is_explained(settings, message):
    assert message in said(ask(f"/#{settings}"))


def test_choosing_other_data_drops_the_log_loss_and_its_charts():
    controls = ask("/#data=iris&loss=log")["controls"]
    assert controls["data"]["brings"]["mpg"] == controls["y"]["brings"]["sepal_width"]
    assert controls["data"]["brings"]["mpg"] == {"loss": None}
    reply = ask("/#data=mpg&chart=accuracy")
    assert not reply["complaints"] and "x2" not in reply["controls"]
    assert [option[0] for option in reply["controls"]["chart"]["options"]] == ["error", "rates"]


@pytest.mark.parametrize("source", WITH_CLASSES)
@pytest.mark.parametrize("path", PAGES)
def test_every_page_opens_every_data_set_of_classes(path, source):
    label = {"iris": "species", "iris-apart": "species", "cancer": "diagnosis"}.get(source, "class")
    for more in ("", f"&y={label}"):
        reply = ask(f"{path}#data={source}{more}" + "&view=batches" * (path == "/cost"))
        assert reply["cards"] and not reply["complaints"] and not reply.get("blocked")


def test_a_page_that_fits_numbers_says_how_it_counts_two_words():
    note = "species counts as 0 for “versicolor” and 1 for “virginica”."
    assert note in said(ask("/overfitting#data=iris&y=species"))
    assert note in said(ask("/#data=iris&loss=mse"))


def test_a_model_from_features_can_be_classified():
    terms = '[["x","x1"],["x","x2"]]'
    built, plain = (ask(f"/#data=blobs&y=class&{more}") for more in (f"terms={terms}&show=fit", ""))
    ends = (column(reply["tracks"][0]["columns"]["test"]) for reply in (built, plain))
    assert_allclose(*ends)
    assert "link" in built["cards"]["fit"]["figure"]["model"]
