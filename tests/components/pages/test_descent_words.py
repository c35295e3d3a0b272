"""What the Descent page says about its runs is true of them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from components.pages.descent.verdicts import WORDS
from core.descent.verdicts import KINDS
from tests.components.replies import ask, find, said, text_of, uploaded

TYPED = "/#data=formula&race=gd&formula="
TERMS = '[["x","total_bill"],["x","size"],["onehot","day","Fri"]]'
TIPS = f"data=tips&split=none&intercept=1&terms={TERMS}"


def rows_of(reply, name):
    """The table in a panel or a card, as the numbers of each named row."""

    def number(cell):
        return float(text_of(cell).replace("−", "-").replace(",", "").replace("×10⁻⁵", "e-5"))

    rows = find(reply["panels"].get(name) or reply["cards"][name]["content"], "tr")[1:]
    return {text_of(row[2]): [number(cell) for cell in row[3:]] for row in rows}


def test_every_finding_has_its_words():
    assert WORDS.keys() == KINDS.keys()


@pytest.mark.parametrize(
    "address, expected",
    [
        (TYPED + "t0^2%2Bt1^2&rate=1", "Hovering. It bounces from side to side at one height"),
        (TYPED + "t0^2%2Bt1^2&rate=1.009", "Diverged. The rate is above the stable limit 1:"),
        (TYPED + "(1-t0)^2%2B100(t1-t0^2)^2&steps=5000", "Still descending."),
        (TYPED + "exp(t0)&rate=1&steps=20000", "Still descending."),
        (TYPED + "t0^3&steps=5000", "Still descending."),
        (TYPED + "(t0%2Bt1)^2", "within 0.0001 of a minimum of 0."),
        ("/#data=rosenbrock&race=rmsprop", "Hovering."),
        ("/#data=saddle&race=gd&start=0,0", "This run rests at a loss of 0."),
        ("/#data=saddle&race=gd&rate=0.2", "higher than it began"),
        ("/#runs=mini&batch=40&rate=0.01&steps=560", "Converged at step 554."),
        ("/#runs=mini,sgd&rate=5", "above the stable limit 0.334 of batch descent"),
        ("/#runs=sgd&rate=0.3&steps=2000", "too large for some batches"),
    ],
)
def test_a_run_gets_the_words_that_it_deserves(address, expected):
    assert expected in said(ask(address))


def test_a_constant_y_is_fitted_exactly():
    text = said(ask(f"/#{uploaded('constant_y.csv')}"))
    assert text.count("Converged") == 3 and "times the lowest" not in text


@pytest.mark.parametrize("features", ["standardised", "orthogonal"])
def test_a_run_ends_at_the_coefficients_that_the_features_page_shows(features):
    rows = rows_of(ask(f"/#{TIPS}&features={features}&runs=batch&steps=3000"), "fit")
    shown = find(ask(f"/features#{TIPS}")["cards"]["coefficients"]["content"], "tr")[1:]
    expected = {
        text_of(row[2]): float(text_of(row[3]).split()[-1].replace("−", "-")) for row in shown
    }
    assert rows.keys() == expected.keys()
    assert_allclose(list(rows.values()), np.outer(list(expected.values()), [1, 1]), rtol=5e-4)


@pytest.mark.parametrize("features", ["raw", "standardised", "orthogonal"])
def test_a_polynomials_coefficients_are_those_of_the_powers_of_x(features):
    points = "0,1;1,0.5;2,1;3,2.5;4,5"  # y = 1 − x + x²/2
    runs = "runs=batch&steps=20000&show=table"
    reply = ask(f"/#data=drawn&points={points}&degree=2&features={features}&{runs}")
    assert rows_of(reply, "fit") == {"intercept": [1, 1], "x": [-1, -1], "x²": [0.5, 0.5]}


def test_a_converged_loss_does_not_pass_for_converged_coefficients():
    reply = ask(f"/#{TIPS}&features=raw&runs=batch&steps=20000&rate=0.001")
    wrong = [name for name, (best, end) in rows_of(reply, "fit").items() if best * end < 0]
    assert wrong and "The loss converged" in said(reply) and "Converged" not in said(reply)
    assert f"coefficients have not converged: {' and '.join(wrong)} ha" in said(reply)


@pytest.mark.parametrize("clock", ["steps", "epochs"])
@pytest.mark.parametrize("run", ["batch", "mini", "sgd"])
def test_theta_next_is_the_next_theta_shown(clock, run):
    now, later = (rows_of(ask(f"/#runs={run}&clock={clock}&at={at}"), "step") for at in (3, 4))
    assert now["θ next"] == later["θ now"]


def test_pausing_does_not_change_which_run_is_read_out():
    assert ask("/")["clock"]["lead"] == ask("/#at=119")["clock"]["lead"]
