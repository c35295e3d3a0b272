import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.components.replies import ask, column, find, marks, said
from tests.facts import VALUES


def test_overfitting_draws_the_house_curves_of_the_tutorials_split():
    reply, expected = (
        ask("/overfitting#data=houses&metric=rmse&degree=13"),
        VALUES["house"]["fit_on_train_and_validation"],
    )
    for role in ("train", "test"):
        drawn = column(marks(reply, "errors", kind="line", color=role)[0]["at"][1])
        assert_allclose(drawn[1:14], expected[f"{role}_rmse"], rtol=1e-6)
    assert marks(reply, "errors", shape="star")[0]["at"][0] == [5]


@pytest.mark.parametrize(
    "address, expected",
    [
        ("/overfitting#degree=1", "underfits"),
        ("/overfitting#data=line&noise=0&degree=5", "y = 1 + 2·x "),
        ("/overfitting#data=tips&y=total_bill&degree=1", "·tip"),
        ("/validation#data=line&noise=0", "RMSE is 0."),
        ("/overfitting#degree=7", "is a good choice"),
        ("/overfitting#degree=20", "overfits"),
        ("/overfitting#data=mpg&rows=6&degree=5", "passes through every training point"),
        ("/overfitting#data=mpg&x=cylinders&degree=9", "5 different values of cylinders"),
        ("/overfitting#data=mpg&split=none", "No test rows"),
        ("/overfitting#data=houses-all", "of 21,613 points"),
        ("/overfitting#data=mpg&view=samples", "we would need the true curve"),
        ("/overfitting#view=samples&degree=1", "Bias² is larger than variance"),
        (
            "/overfitting#data=mpg&view=penalty&penalty=lasso&lambda=1e-14&degree=20",
            "has not converged",
        ),
        ("/overfitting#view=penalty&penalty=lasso&lambda=1000", "sets all 15 coefficients to zero"),
        ("/validation#method=holdout", "Hold-out picks degree 9"),
        ("/validation#view=final&degree=10", "401.4"),
        ("/validation#data=line&size=10&folds=30", "30 folds need at least 30 rows"),
        ("/validation#data=mpg&x=cylinders", "Degrees above 4 are left out"),
        ("/features#stats=1", "0.09299 0.00924"),
        ("/validation#data=mpg&view=stability", "shuffled and split 50 times"),
        ("/features#intercept=1", "intercept = day_Fri + day_Sat + day_Sun + day_Thur"),
        ("/features#terms=[]&intercept=0", "no columns"),
        ("/cost#n=1000&d=50&b=10&t=100&along=steps", "above T = 52.5"),
        ("/cost#n=100&d=3&t=10&measure=1", "largest measurement"),
        ("/data#data=upload&file=0123456789abcdef0123456789abcdef&x=age", "expired"),
    ],
)
def test_pages_say_what_they_find(address, expected):
    assert expected in said(ask(address))


def test_the_test_set_is_in_no_part_of_the_reply_until_a_commitment():
    for view in ("folds", "final"):
        sealed = ask(f"/validation#view={view}&degree=9")
        assert "saw" not in sealed and "319,797" not in said(sealed)
        assert [dots["color"] for dots in sealed["cards"]["fit"]["figure"]["marks"]] == ["train"]
    assert "Test RMSE 319,797" in said(ask("/validation#degree=9&commit=9"))


def test_a_test_set_that_has_been_seen_is_called_so():
    opened = ask("/validation#degree=9&commit=9")
    assert "been seen" not in said(ask("/validation#degree=9&commit=9", seen=[opened["saw"]]))
    assert "been seen" in said(ask("/validation#degree=5&commit=9"))
    assert "been seen" in said(ask("/validation#degree=5&commit=5", seen=[opened["saw"]]))
    wider = said(
        ask("/validation#data=mpg&test=21", seen=[ask("/validation#data=mpg&commit=2")["saw"]])
    )
    assert "been seen" in wider and "is sealed" not in wider
    elsewhere = [ask("/overfitting#data=houses")["saw"]]
    assert "Another page" in said(ask("/validation", seen=elsewhere))
    assert "Another page" not in said(ask("/validation#split=shares", seen=elsewhere))


def test_the_played_folds_average_to_the_charted_error():
    reply = ask("/validation#data=mpg&degree=2&metric=mse")
    errors, means = (column(reply["tracks"][0]["columns"][name])[1:] for name in ("error", "mean"))
    charted = column(marks(reply, "choice", kind="line", color="validation")[0]["at"][1])[1]
    assert len(errors) == 10 and errors.mean() == pytest.approx(charted) == means[-1]


@pytest.mark.parametrize(
    ("link", "folds", "held_out"),
    [
        ("folds=7", 7, 1 / 7),
        ("method=loo", 80, 1 / 80),
        ("method=repeated&folds=4&repeats=3", 12, 1 / 4),
    ],
)
def test_the_diagram_holds_out_each_row_once_a_round(link, folds, held_out):
    figure = ask(f"/validation#data=line&{link}")["cards"]["diagram"]["figure"]
    [blocks], ticks = figure["marks"], np.array(figure["frame"]["y"]["ticks"])
    across, down = map(column, blocks["edges"])
    cells = np.array([[*map(int, row)] for row in blocks["rows"]])
    cells = np.repeat(cells, np.diff(across).astype(int), axis=1)
    assert cells.shape == (folds, 100) and (cells[:, 80:] == 2).all()
    assert_allclose((cells == 1).sum(axis=1), 80 * held_out, atol=0.99)
    assert_allclose((cells[:, :80] == 1).sum(axis=0), folds * held_out)
    middles = (down[1:] + down[:-1]) / 2
    assert len(ticks) and ticks == pytest.approx(middles[ticks - 1])


def test_leave_one_out_on_thousands_of_rows_sends_few_frames_and_any_paused_one():
    steps = column(
        ask("/validation#data=houses-all&method=loo&at=7777")["tracks"][0]["columns"]["step"]
    )
    assert len(steps) < 130 and {7777, 17290} <= set(steps)


def test_both_cures_of_the_trap_work_at_a_click():
    cures = find(ask("/features#intercept=1")["panels"]["trap"], "button")
    assert len(cures) == 2
    for _, attributes, _ in cures:
        settings = {"intercept": "1"} | attributes["set"]
        assert "6 columns and rank 6" in said(ask("/features", settings=settings | {"stats": "1"}))


def test_descending_on_a_model_opens_the_same_model():
    link = find(ask("/features")["panels"]["scores"], "a")[0][1]
    settings = {name: text for name, text in link["set"].items() if text is not None}
    reply = ask(link["to"], settings=settings | {"features": "raw", "across": "0", "up": "2"})
    assert_allclose(
        np.ravel(marks(reply, "contour", shape="star")[0]["at"]), [0.092994, 0.745787], atol=1e-6
    )
