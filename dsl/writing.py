"""Writing a file so that nothing is lost: a failure leaves the old file, never a part of the new one."""

import errno
import os
import stat
from pathlib import Path

DRAFTS = ".cardwright-*.tmp"  # only a process that is killed leaves one behind


def write_atomically(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Text is written as UTF-8 with its line ends as given. A file keeps its permissions and its links.

    Raises OSError, which is a FileExistsError for a file that is not to be overwritten.
    """
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    if not overwrite and os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(path))
    if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped; a folder fails here
        path.write_bytes(data)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(DRAFTS.replace("*", os.urandom(6).hex()))
    try:
        _write(draft, "xb", data)
        if not overwrite:
            path.touch(exist_ok=False)
        old = (path if path.exists() else draft).stat()
        draft.chmod(stat.S_IMODE(old.st_mode))
        if old.st_nlink > 1:
            _rewrite(path, data)
        else:
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _rewrite(path: Path, data: bytes) -> None:
    """Swapping would part a file from its other names. Meanwhile the draft holds the text, in case of a crash."""
    old = path.read_bytes()
    try:
        _write(path, "r+b", data)
    except BaseException:
        _write(path, "r+b", old)
        raise


def _write(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.truncate()
        file.flush()
        os.fsync(file.fileno())
