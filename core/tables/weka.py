"""ARFF, the format of Weka and OpenML, rewritten as CSV."""

import csv
import re

import arff  # type: ignore[import-untyped]
import pandas as pd

from .limits import NeedsCorrection

ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@relation\s", re.I)
_DATE = re.compile(r"""^( *@attribute +(?:'.*?'|".*?"|\S+)) +date\b.*""", re.I | re.M)


def as_csv(text: str) -> str:
    text = _DATE.sub(r"\1 string", text.replace("\t", " "))  # the library reads no dates or tabs
    try:
        found = arff.loads(text)
    except (arff.ArffException, ValueError, IndexError, csv.Error) as error:
        where = f" in line {error.line}" if isinstance(error, arff.ArffException) else ""
        raise NeedsCorrection(
            f"This ARFF file has a fault{where}. Mend it, or choose a separator to read it as text."
        ) from error
    frame = pd.DataFrame(found["data"], columns=[name for name, _ in found["attributes"]])
    return frame.to_csv(index=False, lineterminator="\n")
