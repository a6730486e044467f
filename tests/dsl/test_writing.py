"""The one writer of files."""

import errno
import os

import pytest

from cardwright.dsl.writing import write_atomically


@pytest.fixture
def file(tmp_path):
    (tmp_path / "file").write_bytes(b"the old text")
    return tmp_path / "file"


def test_keeps_permissions_and_symbolic_links(file):
    file.chmod(0o640)
    (link := file.with_name("link")).symlink_to(file)
    write_atomically(link, "é\r\n")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == ("é\r\n".encode(), 0o640)
    assert sorted(os.listdir(file.parent)) == ["file", "link"]


def test_keeps_hard_links(file):
    (twin := file.with_name("twin")).hardlink_to(file)
    write_atomically(file, b"new")
    assert twin.samefile(file)
    assert twin.read_bytes() == b"new"


def test_overwrites_nothing_when_asked_not_to(file):
    (dangling := file.with_name("link")).symlink_to("nowhere")
    for path in (file, dangling):
        with pytest.raises(FileExistsError):
            write_atomically(path, "new", overwrite=False)
    assert file.read_bytes() == b"the old text"
    assert sorted(os.listdir(file.parent)) == ["file", "link"]


@pytest.mark.parametrize(("names", "failing_write"), [(["file"], 0), (["file", "twin"], 0), (["file", "twin"], 1)])
def test_a_full_disk_leaves_the_old_file(file, monkeypatch, names, failing_write):
    for name in names[1:]:
        file.with_name(name).hardlink_to(file)
    writes = iter(range(9))

    def fsync(_):
        if next(writes) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space"):
        write_atomically(file, "new")
    assert file.read_bytes() == b"the old text"
    assert sorted(os.listdir(file.parent)) == names
