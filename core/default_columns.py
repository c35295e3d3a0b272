"""The columns that an uploaded table opens with."""

import numpy as np

from core.tables import Table


def default_columns(table: Table) -> tuple[str, str]:
    """y is the last column of numbers. x is the first other that does more than count rows."""
    kinds = table.types
    y = [name for name, kind in kinds.items() if kind == "number"][-1]
    others = [name for name, kind in kinds.items() if kind != "category" and name != y]

    def dull(name: str) -> bool:
        head = table.frame[name].dropna().iloc[:1000].to_numpy()
        counts = head.dtype.kind == "f" and head[0] <= 1 and (np.diff(head) == 1).all()
        return bool(counts or (head == head[0]).all())

    return next((name for name in others if not dull(name)), (others or [y])[0]), y
