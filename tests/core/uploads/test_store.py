import hashlib
import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from core.errors import InputError
from core.tables import Corrections, NeedsCorrection
from core.uploads import store as storage
from core.uploads.store import OVERHEAD_BYTES, StoreFull, UploadGone, Uploads

DATA = b"x,y\n1,2\n3,-200\n"
ROOM_FOR_THREE = 3 * (len(DATA) + OVERHEAD_BYTES)


@pytest.fixture
def store(tmp_path):
    return Uploads(tmp_path / "uploads", ROOM_FOR_THREE, keep_days=7)


def another_worker(store):
    return Uploads(store.folder, store.room_bytes, store.keep_days)


def files(store):
    return sorted(path.name for path in store.folder.iterdir() if "lock" not in path.name)


def test_an_upload_reaches_another_worker_with_its_name_and_expiry(store):
    key, _ = store.put(DATA, "C:\\homework\\data.csv")
    other = another_worker(store)
    assert other.table(key, Corrections(missing=("-200",))).frame["y"].count() == 1
    assert other.info(key).name == "data.csv"
    assert other.info(key).expires.timestamp() == pytest.approx(time.time() + 7 * 86400, abs=600)


def test_a_worker_keeps_a_table(store):
    key, _ = store.put(DATA, "f")
    assert store.table(key) is store.table(key, Corrections())


def test_the_same_file_twice_gives_two_uploads(store):
    (first, token), (second, _) = store.put(DATA, "f"), store.put(DATA, "f")
    store.delete(first, token)
    assert len(store.table(second).frame) == 2


def test_only_the_token_deletes_and_every_worker_stops_serving_at_once(store):
    key, token = store.put(DATA, "f")
    for wrong in ("", key, None, "é\ud800"):
        with pytest.raises(InputError, match="Only the browser"):
            store.delete(key, wrong)
    store.table(key)
    another_worker(store).delete(key, token)
    with pytest.raises(UploadGone):
        store.table(key)
    assert files(store) == []


def test_the_disk_holds_the_original_bytes_and_no_token(store):
    key, token = store.put(DATA, "f")
    assert (store.folder / f"{key}.data").read_bytes() == DATA
    assert token not in (store.folder / f"{key}.json").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_files_are_private(store):
    store.put(DATA, "f")
    assert not any(path.stat().st_mode & 0o077 for path in [store.folder, *store.folder.iterdir()])


def test_version_one_of_the_format_opens(store):
    key, digest = "0123456789abcdef" * 2, hashlib.sha256(b"token").hexdigest()
    record = {"version": 1, "name": "old", "size": 15, "expires": 4e9, "token_sha256": digest}
    (store.folder / f"{key}.data").write_bytes(DATA)
    (store.folder / f"{key}.json").write_text(json.dumps(record))
    assert store.table(key).name == "old"
    store.delete(key, "token")


def test_an_expired_upload_is_gone_from_the_cache_and_the_disk(store, monkeypatch):
    key, _ = store.put(DATA, "f")
    later = time.time() + 8 * 86400
    monkeypatch.setattr(storage.time, "time", lambda: later)
    with pytest.raises(UploadGone):
        store.table(key)
    assert files(store) == []


def test_a_sweep_clears_a_crashs_leftovers_and_spares_what_it_does_not_know(store):
    known = {f"{'b' * 32}.data": "1", f"{'b' * 32}.json": '{"version": 2}', "notes.txt": ""}
    for name, text in {f"{'a' * 32}.data": "1", f"{'a' * 32}.part": "{", **known}.items():
        (store.folder / name).write_text(text)
    store.sweep()
    assert files(store) == sorted(known)


@pytest.mark.parametrize("key", ["", "../x", "a" * 32, "A" * 32, "a" * 32 + "\n", None, 7, []])
def test_an_unknown_or_malformed_key_is_simply_gone(store, key):
    with pytest.raises(UploadGone):
        store.table(key)


def test_a_full_store_refuses_and_keeps_what_it_has(store):
    def put(_):
        try:
            return another_worker(store).put(DATA, "f")[0]
        except StoreFull:
            return None

    with ThreadPoolExecutor(8) as pool:
        keys = list(filter(None, pool.map(put, range(16))))
    assert [len(store.table(key).frame) for key in keys] == [2, 2, 2]


def test_two_processes_cannot_overfill_the_store(store):
    script = (
        "import sys\nfrom core.uploads import Uploads\n"
        f"store = Uploads(sys.argv[1], {ROOM_FOR_THREE}, 7)\n"
        f"while True: store.put({DATA!r}, 'f')"
    )
    command, root = [sys.executable, "-c", script, str(store.folder)], Path(__file__).parents[3]
    workers = [subprocess.Popen(command, cwd=root, stderr=subprocess.PIPE) for _ in range(2)]
    assert all(b"StoreFull" in worker.communicate()[1] for worker in workers)
    assert len(files(store)) == 6


def test_a_failed_write_leaves_nothing(store, monkeypatch):
    def disk_full(_):
        raise OSError("no space")

    monkeypatch.setattr(storage.os, "fsync", disk_full)
    with pytest.raises(StoreFull):
        store.put(DATA, "f")
    assert files(store) == []


@pytest.mark.parametrize("data", [b"", bytes(range(256)), b"a,b\nc,d\n", b"one line of words"])
def test_an_unreadable_file_is_not_stored(store, data):
    with pytest.raises(InputError):
        store.put(data, "f")
    assert files(store) == []


def test_a_file_that_needs_a_correction_is_stored_so_that_it_can_get_one(store):
    key, _ = store.put(b"code,name\n007,a\n012,b\n", "f")
    with pytest.raises(NeedsCorrection):
        store.table(key)
    corrections = Corrections(types=(("code", "number"),))
    assert store.table(key, corrections).frame["code"].tolist() == [7, 12]
