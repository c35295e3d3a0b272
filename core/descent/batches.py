"""Which rows each update of a mini-batch run reads."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats, Rows

BLOCK = 2**15  # Gathering this many rows at a time is quick, and keeps the memory bounded.
UNUSED = -1  # This row number pads the short last batch of an epoch.


def updates_per_epoch(rows: int, batch_size: int) -> int:
    return -(-rows // batch_size)


def draw(rows: int, batch_size: int, steps: int, sampling: str, seed: int) -> Iterator[Rows]:
    """Row numbers for `steps` updates, in blocks of shape (updates, batch_size).

    "shuffle" deals out a new permutation each epoch. "fresh" draws a simple random sample for
    each update. Either way a longer run begins with the batches of a shorter one.
    """
    random = np.random.default_rng(seed)
    per_epoch = updates_per_epoch(rows, batch_size)
    while steps > 0:
        if sampling == "fresh":
            updates = range(min(steps, BLOCK // batch_size + 1))
            block = np.array([random.choice(rows, batch_size, replace=False) for _ in updates])
        else:
            epochs = min(-(-steps // per_epoch), BLOCK // rows + 1)
            block = np.full((epochs, per_epoch * batch_size), UNUSED)
            order = block[:, :rows]
            order[:] = np.arange(rows)
            random.permuted(order, axis=1, out=order)
            block = block.reshape(-1, batch_size)[:steps]
        steps -= len(block)
        yield block


def gather(table: Floats, block: Rows) -> tuple[Floats, Rows]:
    """The rows (updates, batch_size, columns) of a block, zero where unused, and their counts."""
    columns = table.T.take(block, axis=1)
    sizes = np.full(len(block), block.shape[1])
    short = np.flatnonzero(block[:, -1] == UNUSED)
    if len(short):
        used = len(table) % block.shape[1]
        columns[:, short, used:] = 0.0
        sizes[short] = used
    return columns.transpose(1, 2, 0), sizes


def rows_read(step: Rows, rows: int, batch_size: int, sampling: str) -> Rows:
    """How many rows the first `step` updates have read."""
    if sampling == "fresh":
        return step * batch_size
    epochs, within = np.divmod(step, updates_per_epoch(rows, batch_size))
    return epochs * rows + within * batch_size


def updates_for(epochs: int, rows: int, batch_size: int, sampling: str) -> int:
    """How many updates it takes to read `epochs` times as many rows as there are."""
    if sampling == "fresh":
        return updates_per_epoch(epochs * rows, batch_size)
    return epochs * updates_per_epoch(rows, batch_size)
