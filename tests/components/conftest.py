import pytest

from components.lessons import files
from tests.components.replies import stop_rounding


@pytest.fixture
def every_digit(monkeypatch):
    stop_rounding(monkeypatch)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder for an instructor's own lessons."""
    monkeypatch.setenv(files.FOLDER_VARIABLE, str(tmp_path))
    files.library.cache_clear()
    yield tmp_path
    files.library.cache_clear()
