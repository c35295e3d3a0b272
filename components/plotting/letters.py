"""Whole numbers written as letters, which compress to about three quarters of their digits' size.

assets/js/player/letters.js reads them.
"""

import numpy as np

from core.arrays import Rows

BITS = 5  # in a letter
LAST, MORE = 95, 40  # the first of 32 codes for a number's last letter, and for its others


def spell(changes: Rows) -> list[tuple[str, int]]:
    """For each row of changes, a text and how many running sums of it give the row's own sums.

    The changes of a smooth column hardly change, so there the changes of the changes are written.
    """
    again = changes.copy()
    again[:, 1:] -= changes[:, :-1]
    # The square root keeps a few large jumps from deciding for the whole row.
    smooth = np.sqrt(np.abs(again)).sum(axis=1) < np.sqrt(np.abs(changes)).sum(axis=1)
    numbers = np.where(smooth[:, None], again, changes)
    rest = (numbers << 1) ^ (numbers >> 63)  # 0, −1, 1, −2 and so on become 0, 1, 2, 3.
    longest = int(rest.max(initial=0)).bit_length() // BITS + 1
    rest = rest >> BITS * np.arange(longest)[:, None, None]
    codes = (rest.astype(np.uint8) & 31) + np.where(rest > 31, np.uint8(MORE), np.uint8(LAST))
    codes[1:] *= rest[1:] > 0
    texts = (row.tobytes().translate(None, b"\0").decode() for row in codes.transpose(1, 2, 0))
    return [(text, 1 + twice) for text, twice in zip(texts, smooth.tolist(), strict=True)]
