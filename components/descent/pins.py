"""Pinned runs, which the link keeps as the settings that made them."""

from dataclasses import replace
from typing import Any

import numpy as np

from components import choose
from components.descent import settings as s
from components.descent.runner import MOST_RUNS, TUNING, Runner, read_method, run_of
from components.settings import Setting
from components.values import Values
from core.notation import show
from core.optimizers import OPTIMIZERS
from core.problem import Problem


def pin_of(runner: Runner) -> dict[str, str]:
    """The settings that make this run again, whatever the controls then say."""
    method = runner.method
    chosen: dict[Setting[Any], Any] = {
        s.OPTIMIZER: method.optimizer,
        s.RATE: method.learning_rate,
        s.START: tuple(runner.start),
        s.SCHEDULE: method.schedule.kind,
        s.PERIOD: method.schedule.period,
        s.SAMPLING: method.sampling,
        s.EPSILON: method.epsilon,
        choose.SEED: method.seed,
        **{
            TUNING[name]: getattr(method.tuning, name) for name in OPTIMIZERS[method.optimizer].uses
        },
        **({s.BATCH: method.batch_size} if method.batch_size else {}),
    }
    return {
        setting.name: setting.text(value)
        for setting, value in chosen.items()
        if value != setting.default or setting in (s.BATCH, s.START, s.RATE)
    }


def add_pinned(
    values: Values, problem: Problem, runners: list[Runner], length: int, epochs: bool
) -> list[dict[str, str]]:
    pinned = values.read_json(s.PINS, list)
    if not all(isinstance(p, dict) and all(isinstance(v, str) for v in p.values()) for p in pinned):
        values.reject(s.PINS, "the link has damaged it")
        return []
    rows = problem.data.size if problem.data else 1
    free = [slot for slot in range(MOST_RUNS) if all(slot != r.slot for r in runners)]
    # Slots 0 to 2 mean batch, mini-batch and stochastic, so pinned runs take them last.
    for index, (slot, pin) in enumerate(
        zip(sorted(free, key=lambda k: k < 3), pinned, strict=False)
    ):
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
            f"α {show(method.learning_rate, 3)}",
            f"batch {size:,}" if size < rows else "",
            "decaying" if method.schedule.kind != "constant" else "",
        ]
        name = "Pinned: " + ", ".join(filter(None, traits))
        runners.append(
            replace(run_of(problem, name, slot, method, start, length, epochs), pin=index)
        )
    return pinned
