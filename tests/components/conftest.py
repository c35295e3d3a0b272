import pytest

from tests.components.replies import stop_rounding


@pytest.fixture
def every_digit(monkeypatch):
    stop_rounding(monkeypatch)
