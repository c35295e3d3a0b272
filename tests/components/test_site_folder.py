"""Where a course site may be written, and what a failure leaves behind."""

import pytest

from components.static.site_folder import replacing
from core.errors import InputError


def contents(folder):
    return {each: each.read_bytes() for each in folder.rglob("*") if each.is_file()}


def publish(path, *files):
    with replacing(path) as folder:
        addresses = [folder.add(each) for each in files]
        folder.finish(" ".join(addresses).encode())
    return addresses


@pytest.mark.parametrize("name", ["index.html", ".hidden", "course/notes.txt"])
def test_a_folder_with_someone_elses_file_is_refused_untouched(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="is not empty"):
        publish(tmp_path, b"one")
    with pytest.raises(InputError, match="is a file"):
        publish(tmp_path / name, b"one")
    assert contents(tmp_path) == before


def test_a_new_site_removes_the_last_ones_files_and_no_others(tmp_path):
    site = tmp_path / "new" / "site"
    old, shared = publish(site, b"old", b"shared")
    (site / ".git").mkdir()
    others = [site / name for name in (".git/HEAD", "CNAME", "course/handout.bin")]
    for each in others:
        each.write_text("mine")
    new, _ = publish(site, b"new", b"shared")
    assert (site / "index.html").read_text() == f"{new} {shared}"
    assert [(site / each).exists() for each in (old, shared, new)] == [False, True, True]
    assert [each.read_text() for each in others] == ["mine"] * 3


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
def test_a_failure_midway_leaves_the_last_site_as_it_was(tmp_path, failure):
    publish(tmp_path, b"old", b"shared")
    before = contents(tmp_path)
    with pytest.raises(failure), replacing(tmp_path) as folder:
        folder.add(b"shared")
        folder.add(b"new")
        raise failure
    assert contents(tmp_path) == before
