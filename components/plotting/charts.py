"""The axes of flat plots. assets/js/plot/frame.js draws them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from components.framework.markup import Json
from core.data.datasets import date_of, years_of
from core.notation import format_number, superscript

Span = tuple[float, float]


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def padded(values: ArrayLike, share: float = 0.06) -> Span:
    """The range of the finite values, with a margin."""
    values = np.asarray(values, float)
    values = values[np.isfinite(values)]
    low, high = (float(values.min()), float(values.max())) if values.size else (0.0, 1.0)
    margin = share * (high - low) or 0.1 * abs(high) or 1.0
    return low - margin, high + margin


def round_up(value: float) -> float:
    """The next of 1, 2, 5, 10, …, so that an axis holds still under small changes."""
    unit = 10.0 ** np.floor(np.log10(value))
    return float(next(step * unit for step in (1, 2, 5, 10) if step * unit >= value))


def axis(title: str, span: Span, log: bool = False, **more: Any) -> Json:
    """Takes `grid=False`, `hidden=True`, and `ticks`, perhaps with their `texts`.

    Without `ticks`, a linear axis gets as many as suit its length on the screen.
    """
    spec: Json = {"title": shortened(title, 28), "span": list(span)}
    if log:
        ticks = _log_ticks(span)
        spec.update(log=True, ticks=ticks, texts=tick_labels(ticks))
    return spec | more


def column_axis(name: str, span: Span, dates: tuple[str, ...]) -> Json:
    """An axis for a column of the data. A date counts in years, but is labelled as a date."""
    if name not in dates or span[1] - span[0] > 4:
        return axis(name, span)
    ends = np.array([date_of(end) for end in span])
    for unit in "MDhms":
        first, last = ends.astype(f"datetime64[{unit}]")
        moments = np.append(np.arange(first, last), last)[1:]
        if len(moments) >= 3:
            break
    moments = moments[:: len(moments) // 4 + 1]
    texts = [f"{moment}{':00' * (unit == 'h')}".replace("T", "\n") for moment in moments]
    return axis(name, span, ticks=years_of(moments.astype("datetime64[s]")).tolist(), texts=texts)


def even_ticks(span: Span, most: int) -> list[float]:
    step = round_up((span[1] - span[0]) / most)
    return (np.arange(np.ceil(span[0] / step), span[1] / step)[: most + 1] * step).tolist()


def _log_ticks(span: Span) -> list[float]:
    low, high = np.log10(span)
    if high - low < 0.8:
        return even_ticks(span, 6)
    within = (1, 2, 5) if high - low < 2.4 else (1,)
    decades = range(int(np.floor(low)), int(high) + 1)
    stride = int((high - low) // 6) + 1
    return [m * 10.0**power for power in decades if power % stride == 0 for m in within]


def tick_labels(ticks: Sequence[float]) -> list[str]:
    """An axis that goes past the billions writes all its large numbers as powers of ten."""
    powers = max(map(abs, ticks), default=0) >= 1e12
    return [_as_power(tick) if powers and abs(tick) >= 1e4 else _short(tick) for tick in ticks]


def _as_power(value: float) -> str:
    front, power = f"{value:.6e}".split("e")
    return f"{format_number(float(front), 7)}×10{superscript(int(power))}".removeprefix("1×")


def _short(value: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if max(size, 1e4) <= abs(value) < 1000 * size:
            return format_number(value / size, 7) + suffix
    return format_number(value, 7).removeprefix("1×")


def figure(x: Json, y: Json, **more: Any) -> Json:
    """Takes `floor`, the colour behind the plot, and `equal=True` for one scale on both axes."""
    return {"frame": {"x": x, "y": y, **more}}
