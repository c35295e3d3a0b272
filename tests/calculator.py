"""Works a printed equation out, as a student with a calculator would."""

import re

DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SYMBOLS = str.maketrans("−·×₀₁₂₃₄₅₆₇₈₉", "-**0123456789")


def evaluate(text, **columns):
    text = re.sub(r"(?<=\d),(?=\d)", "", text.translate(SYMBOLS))
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "**" + power[0].translate(DIGITS), text)
    formula, _, where = re.split(" [=≈] ", text, maxsplit=1)[1].partition(", where ")
    for meaning in filter(None, where.split(" and ")):
        symbol, value = re.split(" = | is ", meaning)
        columns[symbol] = eval(value, dict(columns))
    return eval(formula, columns)
