import numpy as np
import pandas as pd

from components.export.spreadsheets import to_csv


def test_a_table_is_written_as_pandas_writes_it():
    random, rows = np.random.default_rng(0), 4500
    numbers = random.normal(size=rows) * 10.0 ** random.integers(-8, 20, rows)
    numbers[:9] = np.nan, np.inf, -np.inf, 0, -0.0, 1e-4, 1e15, 1e16, 3
    words = random.choice(np.array(["a", "b, c", 'say "d"', "e\nf", "", None]), rows)
    frame = pd.DataFrame({"x, y": numbers, "n": range(rows), "big": numbers > 1, "word": words})
    frame["kind"] = frame.word.astype("category")
    frame["some"] = frame.n.astype("Int64").where(frame.big)
    for each in (frame, frame[:0], frame[["x, y"]]):
        assert to_csv(each) == each.to_csv(index=False, lineterminator="\n").encode("utf-8-sig")
