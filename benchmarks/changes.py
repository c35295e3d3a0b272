"""What users do, as the requests that it makes."""

import json
from functools import cache

import numpy as np

from components.pages import shell
from components.pages.catalogue import PAGES

UNTIMED = {"data", "x", "y", "measure", *(setting.name for setting in shell.SETTINGS)}


def other_values(page, name, control):
    """Some other values that a control in a reply could be given."""
    declared = next(setting for setting in PAGES[page].settings if setting.name == name)
    control = vars(declared) | control
    if "options" in control:
        values = [option[0] for option in control["options"]][:6]
    elif control["widget"] == "switch":
        values = ["0", "1"]
    elif control["widget"] == "slider":
        low, high = control.get("span") or (control["low"], control["high"])
        spaced = (np.geomspace if control["log"] else np.linspace)(low, high, 4)
        values = [str(round(value) if control.get("whole") else float(value)) for value in spaced]
    else:
        values = ["1"] if control["widget"] == "count" else []
    return [value for value in values if value != control["value"]]


def light(random):
    """A page at its default data, and a change of one of its controls to a varied value."""
    seed, degree = random.randrange(10**6), random.randint(1, 10)
    size = [random.choice(["x", "log", "sqrt"]), "size"]
    terms = json.dumps([["powers", "total_bill", random.randint(2, 10)], size, ["onehot", "day"]])
    return random.choice(
        [
            ("/", {"rate": 10 ** random.uniform(-3, -0.4)}),
            ("/", {"rate": 10 ** random.uniform(-3, -1), "batch": random.randint(1, 80)}),
            ("/", {"degree": degree, "seed": seed}),
            ("/", {"from": f"{random.uniform(-5, 5)},{random.uniform(-2, 6)}"}),
            (
                "/overfitting",
                {"degree": random.randint(0, 20), "rows": random.randint(2, 80), "sample": seed},
            ),
            (
                "/overfitting",
                {"view": "penalty", "lambda": 10 ** random.uniform(-8, 2), "sample": seed},
            ),
            ("/validation", {"folds": random.randint(2, 20), "shuffle": seed}),
            ("/validation", {"degree": degree}),
            ("/features", {"terms": terms, "split": "shares", "seed": seed}),
            ("/cost", {"n": seed + 10, "d": random.randint(1, 999)}),
        ]
    )


def heavy(random):
    """The same on all 21,613 houses, with a new split each time so that no cache answers."""
    page, settings = light(random)
    if page == "/features":
        settings["terms"] = '[["x","sqft_living"],["onehot","zipcode","98001"]]'
    settings.pop("from", None)
    return page, settings | {
        "data": "houses-all",
        "split": "shares",
        "seed": random.randrange(10**6),
    }


def heaviest(random):
    """The most work that one request may ask of the built-in data."""
    comparison = {
        "compare": "optimizers",
        "race": "gd,momentum,nesterov,adagrad,rmsprop,adam",
        "sampling": "fresh",
    }
    return "/", comparison | {
        "data": "houses-all",
        "degree": 10,
        "batch": 80,
        "steps": 20000,
        "chart": "rates",
        "seed": random.randrange(10**6),
    }


def heaviest_export(random):
    """The stability view's table, which the page itself computes in pieces."""
    return "/validation", {
        "view": "stability",
        "data": "houses-all",
        "folds": 20,
        "repeats": 10,
        "highest": 20,
        "shuffle": random.randrange(10**6),
    }


@cache
def _rows():
    numbers = np.random.default_rng(0).normal(size=(4000, 5))
    return "".join(",".join(f"{cell:.6f}" for cell in row) + "\n" for row in numbers).encode() * 105


def large_file(random):
    """About 20 MB of numbers, which differ from every earlier file."""
    return f"a,b,c,d,e\n{random.random()},0,0,0,0\n".encode() + _rows()
