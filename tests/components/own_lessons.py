"""An instructor's lesson with every kind of step, and a data file whose line is known by hand."""

from tests.components.replies import ask

# The best line is y = −0.3 + 2.1x. Its residuals are 0.2, −0.9, 1, −0.1 and −0.2: an MSE of 0.38.
CARS = "mass,fuel\n1,2\n2,3\n3,7\n4,8\n5,10\n"
KINDS = """format = 2
title = "=Mine"
summary = "Every kind of step."
data = "cars.csv"

[[step]]
link = "/overfitting#data=lesson&x=mass&y=fuel&split=none&degree=1&ask=1"
then = "degree=4"
plot = "fit"
ask = "What will degree 4 do to the training MSE?"
choices = [
  { text = "Raise it", why = "More terms never raise it above {before.train}.", id = 3 },
  { text = "Leave it", why = "The line misses some points.", id = 1 },
  { text = "Remove it", right = true, id = 2 },
]
try = "Raise the degree."
explain = "It falls to {train}."
claims = ["train <= 0", "before.train >= 0.37"]

[[step]]
link = "/#data=lesson&x=mass&y=fuel&split=none&features=raw&ask=1"
ask = "What is the best line's intercept?"
number = "optimum[0]"
tolerance = 0.05
explain = "The mean of y, less the slope times the mean of x."

[[step]]
link = "/#data=tutorial&runs=batch&rate=0.001&steps=100"
then = "rate=0.2"
ask = "Make it converge."
goal = ["verdict1 == 'converged'", "arrival1 <= 100"]
explain = "It arrives at step {arrival1}."

[[step]]
link = "/data#data=lesson"
say = "These are the five cars."
"""


def write(folder, text=KINDS):
    (folder / "cars.csv").write_text(CARS)
    (folder / "mine.toml").write_text(text, "utf-8")
    return folder


def step_of(address):
    """The open step, as the data that the browser gets."""
    return ask(address)["panels"]["lesson"][0][1]["step"]
