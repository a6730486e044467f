"""A game's files in a zip."""

import io
import zipfile
import zlib
from collections.abc import Mapping

from cardwright.dsl import limits
from cardwright.workbench.errors import Refusal
from cardwright.workbench.transfer.names import last_part

MOST_FILES = 50
MOST_BYTES = 5_000_000  # of all the files that come in together
_SUFFIXES = (".rules", ".csv", ".tsv", ".xlsx", ".md", ".json", ".txt")
_FAILURES = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def write_zip(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    written = io.BytesIO()
    with zipfile.ZipFile(written, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return written.getvalue()


def member_names(data: bytes) -> list[str]:
    """Raises Refusal."""
    try:
        return zipfile.ZipFile(io.BytesIO(data)).namelist()
    except _FAILURES:
        raise Refusal("this zip or workbook is damaged or cut short; download it again") from None


def read_zip(data: bytes) -> dict[str, bytes]:
    """Those members that may belong to a game, by their paths in the zip. Raises Refusal."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [each for each in archive.infolist() if _may_belong(each.filename)]
            if len(members) > MOST_FILES:
                raise Refusal(f"this zip holds more than {MOST_FILES} files, the most that a game may have")
            if sum(each.file_size for each in members) > MOST_BYTES:
                raise Refusal(f"this zip unpacks to more than {MOST_BYTES // limits.FILE_BYTES} MB")
            return {each.filename: _read(archive, each) for each in members}
    except _FAILURES:
        raise Refusal("this zip is damaged or has a password; unpack it, and drop in its files") from None


def _may_belong(path: str) -> bool:
    """macOS, Git and Excel leave files of their own beside a person's."""
    hidden = any(part.startswith((".", "__MACOSX")) and part.strip(".") for part in path.split("/"))
    return path.lower().endswith(_SUFFIXES) and not hidden and not last_part(path).startswith("~$")


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    # Only these two ways of packing stop unpacking at the size that is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal("this zip is packed in an unusual way; unpack it, and drop in its files")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
