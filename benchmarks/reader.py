"""Times the table reader on 20 MB files, against pandas.read_csv on a clean copy of each."""

import io
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from core.tables import read_table

SIZE = 20 * 10**6


def clean_frame(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    minutes = pd.to_timedelta(random.integers(0, 2 * 10**6, rows), unit="min")
    return pd.DataFrame(
        {
            "date": (pd.Timestamp("2020-01-01") + minutes).floor("D"),
            "region": random.choice(["North", "South", "East", "West"], rows),
            "units": random.integers(1, 5000, rows),
            "sales": random.lognormal(8, 1.5, rows).round(2),
            "profit": random.normal(500, 3000, rows).round(2),
            "share": random.uniform(0, 100, rows).round(1),
            "weight": random.normal(70, 10, rows).round(4),
        }
    )


def files(frame: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame, str]]:
    """A name, the clean table, and the same table as somebody might save it."""
    numbers = frame.select_dtypes("number")
    numbers = numbers.assign(stock=numbers["units"] * 7, height=(numbers["weight"] * 2).round(3))
    yield "clean, numbers only", numbers, numbers.to_csv(index=False)
    clean = frame.to_csv(index=False)
    yield "clean, with dates and labels", frame, clean
    continental = frame.to_csv(index=False, sep=";", decimal=",", date_format="%d.%m.%Y")
    yield "semicolons, decimal commas", frame, continental
    money = frame.assign(
        sales=frame["sales"].map("${:,.2f}".format),
        profit=frame["profit"].map(lambda x: f"${x:,.2f}" if x >= 0 else f"$({-x:,.2f})"),
        share=frame["share"].map("{}%".format),
    )
    yield "currency, percent", frame, money.to_csv(index=False, date_format="%m/%d/%Y")
    timed = frame.assign(date=pd.date_range("2020-01-01", periods=len(frame), freq="min"))
    yield "day-first times", timed, timed.to_csv(index=False, date_format="%d/%m/%Y %H:%M")
    named = frame.assign(region=[f"order {n}" for n in range(len(frame))]).drop(columns="weight")
    yield "clean, a unique label a row", named, named.to_csv(index=False)
    wide = pd.DataFrame(np.resize(frame["weight"], (len(frame) // 80, 500))).add_prefix("c")
    yield "clean, 500 columns", wide, wide.to_csv(index=False)
    yield "title and total", frame, f"Sales report\n\n{clean}Total,,1,2,3,4,5\n"
    yield "a late stray word", frame, f"{clean}2020-01-01,East,oops,2,3,4,5\n"
    yield "a late ragged row", frame, f"{clean}2020-01-01,East,1,2,3,4,5,6\n"


def fastest(*jobs: Callable[[], object]) -> np.ndarray:
    """The best of five for each job. They take turns, so that other load hits them alike."""
    times = np.empty((5, len(jobs)))
    for turn, job in np.ndindex(times.shape):
        start = time.process_time()
        jobs[job]()
        times[turn, job] = time.process_time() - start
    return times.min(axis=0)


def read_clean(data: bytes) -> pd.DataFrame:
    return pd.read_csv(io.BytesIO(data))


def main() -> None:
    rows = SIZE * 1000 // len(clean_frame(1000).to_csv(index=False))
    print(f"{'file':30}{'MB':>6}{'pandas s':>10}{'reader s':>10}{'ratio':>7}{'frame MB':>10}")
    for name, frame, text in files(clean_frame(rows)):
        data, clean = text.encode(), frame.to_csv(index=False).encode()
        theirs, ours = fastest(partial(read_clean, clean), partial(read_table, data, name))
        held = read_table(data, name).frame.memory_usage(deep=True).sum()
        figures = f"{theirs:10.2f}{ours:10.2f}{ours / theirs:7.1f}{held / 1e6:10.1f}"
        print(f"{name:30}{len(data) / 1e6:6.1f}{figures}")


if __name__ == "__main__":
    main()
