"""No file can take more than its share of memory or time, and none is parsed twice."""

import io
import os
import shutil
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from core import cache
from core.errors import InputError
from core.tables import Corrections, NoNumbers, read_table
from core.uploads import child_process, parsing
from core.uploads import store as storage
from core.uploads.store import OVERHEAD_BYTES, StoreFull, UploadGone, Uploads
from tests.facts import FAULTS

DATA = "name,when,x,y\nÉa,2024-03-01,1,2\n,2024-03-02,3,-200\nBo,,,5\nÉa,2024-03-09,4,1\n".encode()
CORRECTED = Corrections(missing=("-200",))


@pytest.fixture
def store(tmp_path):
    return Uploads(tmp_path / "uploads", 2**30, keep_days=7)


@pytest.fixture
def parses(monkeypatch):
    calls, call = [], child_process.Child.call
    monkeypatch.setattr(child_process.Child, "call", lambda *given: calls.append(1) or call(*given))
    return calls


def forget():
    cache._usual.clear()
    cache._large.clear()


def caches(store):
    return list(store.folder.glob("*.npz"))


def run(script, *arguments):
    """In a process of its own, so that its children are the only ones measured."""
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.check_output(command, cwd=Path(__file__).parents[3], text=True)


def with_longer_text(data, times):
    longer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(longer, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"a" * 100, b"a" * 100 * times))
    return longer.getvalue()


@pytest.mark.skipif(sys.platform != "linux", reason="the cap and the measure are Linux's")
@pytest.mark.parametrize(
    "name, times",
    [
        ("far_cell.xlsx", 1),
        ("far_cells.xls", 1),
        ("repeated_long_text.xlsx", 1),
        ("repeated_long_text.xlsx", 1000),
    ],
)
def test_a_small_file_that_unfolds_to_gigabytes_is_refused_within_the_limit(tmp_path, name, times):
    data = (FAULTS / name).read_bytes()
    (tmp_path / name).write_bytes(data if times == 1 else with_longer_text(data, times))
    script = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
from core.errors import InputError
from core.uploads import Uploads
store = Uploads(sys.argv[1], 2**30, 1)
try:
    store.put(pathlib.Path(sys.argv[2]).read_bytes(), "f")
except InputError as error:
    print(error)
print(len(store.table(store.put(b"x,y\\n1,2\\n3,5\\n", "f")[0]).frame))
for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN):
    print(resource.getrusage(who).ru_maxrss * 1024)
"""
    # A process starts with its parent's peak, so a small one stands between this and the test.
    between = "import subprocess, sys; subprocess.run([sys.executable, '-c', *sys.argv[1:]])"
    refusal, rows, server, child = run(between, script, tmp_path, tmp_path / name).splitlines()
    assert "limit of 600 MB" in refusal and rows == "2"
    assert int(server) < 200e6 and int(child) < 600e6


def test_memory_is_watched_where_the_system_sets_no_limit(monkeypatch):
    monkeypatch.setattr(child_process, "STOP_BYTES", 60e6)  # in this process, and not in the child
    with pytest.raises(MemoryError):
        child_process.Child().call(exec, "import time; held = b'x' * 10**8; time.sleep(20)")


def test_a_child_that_is_too_slow_or_crashes_is_replaced(monkeypatch):
    child = child_process.Child()
    first = child.call(os.getpid)
    assert child.call(os.getpid) == first != os.getpid()
    with pytest.raises(ChildProcessError):
        child.call(os._exit, 3)
    with monkeypatch.context() as patch, pytest.raises(TimeoutError):
        patch.setattr(child_process, "MOST_SECONDS", 0)
        child.call(time.sleep, 20)
    assert child.call(abs, -2) == 2


def test_the_child_imports_neither_the_app_nor_its_libraries():
    child = child_process.Child()
    child.call(parsing.pack, DATA, "f", CORRECTED)
    loaded = child.call(eval, "set(__import__('sys').modules)")
    assert "pandas" in loaded and not loaded & {"dash", "plotly", "flask", "sklearn", "pytest"}


def test_a_slow_file_is_refused_by_the_limits_name_and_not_tried_again_at_once(
    store, monkeypatch, parses
):
    monkeypatch.setattr(parsing, "_SMALL", parsing.Queue("small"))
    monkeypatch.setattr(child_process, "MOST_SECONDS", 0)
    for _ in range(2):
        with pytest.raises(InputError, match="limit of 0 seconds"):
            store.put(DATA, "f")
    assert len(parses) == 1


def test_files_take_turns_among_workers_and_a_small_one_passes_a_large_one(store, monkeypatch):
    monkeypatch.setattr(parsing, "WAIT_SECONDS", 0.05)
    with parsing.Queue("large").turn(store.folder):
        store.put(DATA, "f")
        with pytest.raises(InputError, match="busy"):
            store.put(b"x,y\n" + b"1,2\n" * 2**18, "f")


def test_a_stored_table_is_the_one_that_the_reader_gave(store):
    key, _ = store.put(DATA, "f")
    stored, read = store.table(key, CORRECTED), read_table(DATA, "f", CORRECTED)
    pd.testing.assert_frame_equal(stored.frame, read.frame)
    assert vars(stored) | {"frame": None} == vars(read) | {"frame": None}
    packed, rows = store.parsed(key, CORRECTED).usable().frame, np.array([2, 1, 0])
    for name, column in read.frame.items():
        assert str(packed.cells(name, rows)) == str(column.iloc[rows].tolist())


def test_many_visitors_and_workers_share_one_parse(store, parses):
    key, _ = store.put(DATA, "f")
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: len(store.table(key, CORRECTED).frame), range(6))) == {4}
    forget()
    store.table(key), store.table(key, CORRECTED)
    assert len(parses) == 2


def test_a_refusal_is_parsed_once_too(store, parses):
    key, _ = store.put(b"code,name\n007,a\n012,b\n", "f")
    with pytest.raises(NoNumbers) as refusal:
        store.table(key)
    assert refusal.value.table.frame["code"].tolist() == ["007", "012"] and len(parses) == 1


def test_only_the_columns_in_use_are_loaded(store, monkeypatch):
    key, _ = store.put(DATA, "f")
    asked, load = [], storage.load_arrays
    monkeypatch.setattr(
        storage, "load_arrays", lambda at, names: asked.extend(names) or load(at, names)
    )
    assert store.parsed(key).usable().frame["x"].sum() == 8
    assert asked == ["summary", "2"]


@pytest.mark.parametrize("fault", ["removed", "cut", "pickle", "another reader"])
def test_a_cache_that_cannot_be_trusted_is_made_again(store, monkeypatch, parses, fault):
    key, _ = store.put(DATA, "f")
    frame, (path,) = store.parsed(key).usable().frame, caches(store)
    if fault == "removed":
        path.unlink()
    elif fault == "cut":
        path.write_bytes(path.read_bytes()[:200])
    elif fault == "pickle":
        np.savez(path, **{"2": np.array([{}], object)})
    else:
        monkeypatch.setattr(storage, "reader_version", lambda: "later")
    assert frame["x"].sum() == 8 and len(parses) == 2


def test_caches_count_towards_the_room_and_make_way_for_uploads(store, parses):
    key, _ = store.put(DATA, "f")
    one = len(DATA) + OVERHEAD_BYTES
    assert store.sweep() == one + caches(store)[0].stat().st_size + OVERHEAD_BYTES
    store.room_bytes = 2 * one
    second, _ = store.put(DATA, "f")
    assert store.sweep() == 2 * one and not caches(store)
    for _ in range(2):
        assert len(store.table(key).frame) == len(store.table(second).frame) == 4
    assert len(parses) == 3


def test_an_upload_has_few_caches_and_takes_them_along(store, monkeypatch):
    monkeypatch.setattr(storage, "MOST_CACHES", 2)
    key, token = store.put(DATA, "f")
    for code in "789":
        store.table(key, Corrections(missing=(code,)))
    assert len(caches(store)) == 2
    store.delete(key, token)
    assert not caches(store)


def test_a_read_only_folder_still_serves_and_says_why_it_cannot_change(store, monkeypatch):
    key, token = store.put(DATA, "f")

    def read_only(*_, **__):
        raise OSError(30, "Read-only file system")

    monkeypatch.setattr(os, "open", read_only)  # permission bits would not stop root
    monkeypatch.setattr(os, "unlink", read_only)
    restarted = Uploads(store.folder, store.room_bytes, store.keep_days)
    assert restarted.table(key, CORRECTED).frame["y"].count() == 3
    with pytest.raises(StoreFull, match="cannot be written to"):
        restarted.put(DATA, "f")
    with pytest.raises(InputError, match="not deleted"):
        restarted.delete(key, token)


def test_a_folder_that_vanishes_is_made_again_if_it_can_be(store):
    key, _ = store.put(DATA, "f")
    shutil.rmtree(store.folder)
    store.folder.touch()
    with pytest.raises(UploadGone):
        store.table(key)
    with pytest.raises(StoreFull, match="cannot be written to"):
        store.put(DATA, "f")
    store.folder.unlink()
    assert len(store.table(store.put(DATA, "f")[0]).frame) == 4
