"""A loss that the exports have never heard of, and a check that their scripts descend on it."""

from unittest.mock import patch

import numpy as np

from core.descent.losses import LOSSES, Loss
from tests.components.export.exports import check_scripts, table

# It stands in for the Huber loss, under a δ that nothing else uses, so no result is remembered.
LINK = "/#data=tips&loss=huber&delta=0.731&steps=30"


def smooth(p, y, delta):
    return np.hypot(p - y, delta) - delta


def smooth_slope(p, y, delta):
    return (p - y) / np.hypot(p - y, delta)


def check_new_loss(python, library):
    entry = Loss("Smooth loss", "√(r² + δ²) − δ", smooth, smooth_slope, parameter="delta")
    usual = table(LINK.replace("0.731", "0.7310001")).loss[0]
    with patch.dict(LOSSES, huber=entry):
        assert not np.isclose(table(LINK).loss[0], usual, rtol=0.01)
        check_scripts(python, [LINK, f"{LINK}&penalty=ridge&lambda=0.1"], library)
