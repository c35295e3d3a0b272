"""How many digits a table shows: few enough to read at a glance, and more on request."""

from components.framework.settings import Switch
from components.framework.values import Values

DIGITS = Switch("digits", "More digits", False, shared=True)


def read_digits(values: Values) -> int:
    """The number of significant digits to show."""
    return 7 if values.read(DIGITS) else 4
