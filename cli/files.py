"""Writing files so that nothing is lost: a reader sees the old file or the whole new one."""

import os
import secrets
import shutil
from pathlib import Path

from cardwright.cli.console import Refusal


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Text is written as UTF-8 with its line ends as given. Raises Refusal."""
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    try:
        if not overwrite and os.path.lexists(path):
            raise FileExistsError
        if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped; a folder fails here
            path.write_bytes(data)
        else:
            _swap_in(Path(os.path.realpath(path)), data, overwrite)
    except FileExistsError:
        raise Refusal(f'"{path}" exists already, and was left as it is') from None
    except OSError as error:
        raise Refusal(f'"{path}" cannot be written: {error.strerror}') from None


def _swap_in(path: Path, data: bytes, overwrite: bool) -> None:
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if not overwrite:
            path.touch(exist_ok=False)
        shutil.copymode(path if path.exists() else draft, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
