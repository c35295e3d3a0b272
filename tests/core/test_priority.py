"""Which request goes first. One that has paused must hold nothing that another needs."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

import pytest

from core import priority
from core.descent import objective
from core.descent.objective import Criterion, DataObjective


def test_one_objective_is_solved_while_another_waits(monkeypatch):
    solve, paused, resume = objective.solve, Event(), Event()
    slow, quick = (DataObjective.of([[1], [1], [1]], [0, 1, y], Criterion("mae")) for y in (4, 7))

    def pausing(data):
        if data is slow:
            paused.set()
            assert resume.wait(20)
        return solve(data)

    monkeypatch.setattr(objective, "solve", pausing)
    with ThreadPoolExecutor(1) as threads:
        waiting = threads.submit(lambda: slow.lowest)
        assert paused.wait(20) and quick.lowest > 2
        resume.set()
        assert waiting.result() < 2


def test_work_in_spare_time_is_done_in_the_order_that_it_came(monkeypatch):
    monkeypatch.setattr(priority, "SLICE", 0)
    monkeypatch.setattr(priority, "LEAST_SHARE", 1e-12)  # No pause ends by itself.
    monkeypatch.setattr(priority, "LONGEST_PAUSE", 20)
    begun, done = {"first": Event(), "second": Event()}, []

    def work(name):
        with priority.in_spare_time(60):
            begun[name].set()
            assert begun["second"].wait(20)
            for _ in range(5):
                priority.give_way()
                done.append(name)

    with ThreadPoolExecutor(2) as threads:
        for name in begun:
            threads.submit(work, name)
            assert begun[name].wait(20)
    assert done == ["first"] * 5 + ["second"] * 5


@pytest.mark.parametrize("then", ["ends", "becomes long", "outlasts its time"])
def test_a_request_begins_when_the_quick_one_before_it_makes_way(monkeypatch, then):
    monkeypatch.setattr(priority, "ALONE_FOR", 20)

    def second():
        with priority.as_request():
            pass

    with ThreadPoolExecutor() as pool, ExitStack() as first:
        first.enter_context(priority.as_request())
        waiting = pool.submit(second)
        with pytest.raises(TimeoutError):
            waiting.result(0.2)
        if then == "ends":
            first.close()
        elif then == "becomes long":
            first.enter_context(priority.in_spare_time(20))
        else:
            monkeypatch.setattr(priority, "ALONE_FOR", 0.01)
            waiting = pool.submit(second)
        waiting.result(10)
