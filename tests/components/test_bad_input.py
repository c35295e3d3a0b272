"""Whatever a link or a request holds, the reply is a view or a clear message."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.framework.settings import Choice, Choices, Integer, Number, Switch
from components.pages import shell
from components.pages.catalogue import PAGES
from components.server.callback import DAMAGED, FAILED, respond
from core.notation import format_number
from tests.components.replies import ask, said
from tests.components.words import all_words

# The app prints a NaN as "undefined", which is right only for the R² of a y that does not vary.
# Python's own spellings would mean that a number has missed the app's format.
NOT_A_NUMBER = re.compile(r"(?<!R² )\bundefined\b|\b(?:nan|NaN|inf)\b")
JUNK = [
    "",
    "abc",
    "-1",
    "0",
    "1e999",
    "nan",
    "1e30",
    "1,2,3",
    "[[]]",
    '{"a":1}',
    "\0<b>",
    "9" * 5000,
    None,
    7,
    [1],
    {},
]
VIEWS = [
    "/#degree=3&at=2&optimizer=adam&schedule=step",
    "/#data=formula&chart=rates",
    '/#data=tips&terms=[["x","size"]]',
    "/overfitting#view=penalty",
    "/overfitting#data=drawn&view=samples",
    "/validation#data=tips&method=repeated&tune=ridge&repeats=2",
    "/features",
    "/cost",
    "/data#lesson=one-hot",
]


@pytest.mark.parametrize("address", VIEWS)
def test_junk_in_any_setting_never_crashes_a_page(address):
    page, _, fragment = address.partition("#")
    usual = dict(pair.split("=") for pair in fragment.split("&") if pair)
    for name in ask(address)["controls"]:
        for junk in JUNK:
            reply = ask(page, settings=usual | {name: junk})
            assert reply["cards"] or reply["notices"]
            if junk != "nan":  # A complaint quotes the value that it refuses.
                assert not NOT_A_NUMBER.search(all_words(reply)), (name, junk)


@pytest.mark.parametrize(
    "address, message, corrected",
    [
        ("/#rate=fast", "Learning rate “fast” is not usable: it is not a number", {"rate": None}),
        ("/#rate=1,500", "decimals or thousands", {"rate": None}),
        ("/#batch=500", "Batch size “500” is capped: the most is 80", {"batch": "80"}),
        ("/#start=1,2,3", "it needs 2 numbers", {"start": None}),
        ("/#data=tips&x=age", "the choices are total_bill, tip, size", {"x": None}),
        ("/#colour=red", "no setting called “colour”", {"colour": None}),
        ("/#v=7", "This link has format “7”", {}),
    ],
)
def test_a_bad_value_falls_back_with_a_message_that_names_it(address, message, corrected):
    reply = ask(address)
    assert message in said(reply) and reply["corrected"] == corrected and len(reply["cards"]) == 4


@pytest.mark.parametrize("typed", ["0.05", "0,05", " 5e-2 ", ".05"])
def test_numbers_are_read_as_people_type_them(typed):
    assert ask("/", settings={"rate": typed})["controls"]["rate"]["value"] == "0.05"


@pytest.mark.parametrize(
    "request_", [None, 5, [], {}, {"page": ["/"]}, {"page": "/", "settings": "x"}]
)
def test_a_damaged_request_gets_a_message(request_):
    assert respond(request_)["notices"][0]["text"] == DAMAGED


@pytest.mark.parametrize(
    "address",
    ["/validation#view=stability&data=line&repeats=1&folds=2", "/cost#n=10&d=1&t=1&measure=1"],
)
@pytest.mark.parametrize("junk", [5, [[99] * 4], ["x"], [float("1e300")]])
def test_junk_in_a_requests_other_fields_is_ignored(address, junk):
    assert ask(address, carry=junk, have=junk, seen=junk)["cards"]


def allowed(setting):
    """Values that the setting accepts, leaning to its extremes but keeping the work small."""
    if isinstance(setting, Integer):
        return st.sampled_from([setting.low, setting.low + 1, 3, 7, min(setting.high, 60)]).map(str)
    if isinstance(setting, Number):
        return st.sampled_from([setting.low, setting.high, 0.5, 1e-3]).map(str)
    if isinstance(setting, Choice | Choices) and setting.options:
        return st.sampled_from(
            [option[0] for option in setting.options if option[0] != "houses-all"]
        )
    if isinstance(setting, Switch):
        return st.sampled_from("01")
    texts = {
        "x": ["cylinders", "size", "yr_built", "y"],
        "y": ["x", "floors", "model_year"],
        "points": ["1,1;1,5", "1,3;2,3;4,3", "0,0;5,5;10,10", "1,1;1.000000001,9;9,2;9,3"],
        "start": ["1e30,-1e30", "0,0", "0"],
        "from": ["1e20,5", "0,0"],
        "formula": ["1/t0", "log(t0*t1)", "exp(t0^4)", "0*t1", "abs(t0)+sign(t1)", "t0"],
        "commit": ["0", "3", "20", "4,0.001"],
        "terms": ['[["x","x"]]', '[["powers","x",10],["log","x"]]', '[["onehot","x"]]', "[]"],
        "across": ["0", "2"],
    }
    return st.sampled_from(texts.get(setting.name, [""]))


@pytest.mark.parametrize("page", PAGES)
@settings(max_examples=120)
@given(data=st.data())
def test_any_mix_of_allowed_values_gives_a_view_or_a_message(page, data):
    optional = {each.name: allowed(each) for each in PAGES[page].settings if each.name != "measure"}
    chosen = data.draw(st.fixed_dictionaries({}, optional=optional))
    reply = respond({"page": page, "settings": chosen})
    assert FAILED not in said(reply) and (reply["cards"] or reply["notices"]), chosen
    assert not NOT_A_NUMBER.search(all_words(reply)), chosen


def test_the_search_for_nan_knows_how_the_app_prints_one():
    assert NOT_A_NUMBER.search(f"Test MSE {format_number(float('nan'))}")


def test_the_shell_and_the_pages_use_different_names():
    for page in PAGES.values():
        assert not {each.name for each in page.settings} & {each.name for each in shell.SETTINGS}
