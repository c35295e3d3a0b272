"""A request that has paused for a quick one must hold nothing that the quick one needs."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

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
