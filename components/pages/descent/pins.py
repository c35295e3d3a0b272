"""Pinned runs, which the link keeps as the settings that made them."""

from dataclasses import replace
from typing import Any

import numpy as np

from components.framework.settings import Setting
from components.framework.values import Values
from components.inputs import data_source
from components.pages.descent import settings as s
from components.pages.descent.shown_run import (
    PlannedRun,
    ShownRun,
    free_slots,
    read_method,
    runs_of,
)
from core.descent.optimizers import OPTIMIZERS
from core.descent.problem import Problem
from core.notation import format_number


def pin_of(shown: ShownRun) -> dict[str, str]:
    """The settings that make this run again, whatever the controls then say."""
    method = shown.method
    chosen: dict[Setting[Any], Any] = {
        s.OPTIMIZER: method.optimizer,
        s.RATE: method.learning_rate,
        s.START: tuple(shown.start),
        s.SCHEDULE: method.schedule.kind,
        s.PERIOD: method.schedule.period,
        s.SAMPLING: method.sampling,
        s.EPSILON: method.epsilon,
        data_source.SEED: method.seed,
        **{
            s.TUNING[each]: method.parameters[each.name]
            for each in OPTIMIZERS[method.optimizer].parameters
        },
        **({s.BATCH: method.batch_size} if method.batch_size else {}),
    }
    return {
        setting.name: setting.text(value)
        for setting, value in chosen.items()
        if value != setting.default or setting in (s.BATCH, s.START, s.RATE)
    }


def add_pinned(
    values: Values, problem: Problem, runs: list[ShownRun], length: int, epochs: bool
) -> list[dict[str, str]]:
    """Append the pinned runs that fit to `runs`, and return the settings of every pin."""
    pinned = values.read_json(s.PINS, list)
    if not all(isinstance(p, dict) and all(isinstance(v, str) for v in p.values()) for p in pinned):
        values.reject(s.PINS, "the link has damaged it")
        return []
    rows = problem.data.size if problem.data else 1
    free = free_slots([run.slot for run in runs])
    for index, (slot, pin) in enumerate(zip(free, pinned, strict=False)):
        own = Values(pin)
        size = own.read(s.BATCH, high=rows, default=rows)
        method = replace(
            read_method(own, problem, (own.read(s.OPTIMIZER),)),
            learning_rate=own.read(s.RATE),
            batch_size=size if size < rows else None,
        )
        start = np.array(own.read(s.START, default=tuple(problem.start), length=problem.dimension))
        values.complaints += [f"In a pinned run: {complaint}" for complaint in own.complaints]
        traits = [
            OPTIMIZERS[method.optimizer].title if method.optimizer != "gd" else "",
            f"α {format_number(method.learning_rate, 3)}",
            f"batch {size:,}" if size < rows else "",
            "decaying" if method.schedule.kind != "constant" else "",
        ]
        name = "Pinned: " + ", ".join(filter(None, traits))
        [shown] = runs_of(problem, [PlannedRun(name, slot, method)], start, length, epochs)
        runs.append(replace(shown, pin=index))
    return pinned
