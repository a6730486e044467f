"""A whole game as the text after `#play=` in an address. docs/hosting.md describes the format."""

import base64
import re
import zlib
from collections.abc import Iterator, Mapping
from typing import NoReturn
from urllib.parse import unquote

from cardwright.workbench.errors import Refusal
from cardwright.workbench.transfer.archive import MOST_FILES

FORMAT = 1
MOST_CHARACTERS = 60_000  # every browser takes an address of this length
CHAT_CHARACTERS = 2_000  # the most that a message holds in the strictest of the usual chat apps
MOST_UNPACKED = 2_000_000
_MOST_MANGLED = 4 * MOST_CHARACTERS
_HEADING = re.compile(rb"([0-9]{1,7}) ([^\n]{1,1000})\n")
_ASK_AGAIN = "Ask for the link again, or for the game's files."


def write_link(files: Mapping[str, bytes]) -> str:
    """The game's own rules come first. Raises Refusal."""
    packed = b"".join(b"%d %b\n%b" % (len(data), name.encode(), data) for name, data in files.items())
    if len(packed) > MOST_UNPACKED or len(files) > MOST_FILES:
        _too_large(f"a link holds {MOST_FILES} files of {MOST_UNPACKED // 1_000_000} MB in all")
    squeezed = zlib.compress(packed, 9)
    # Zeros fill it up, so that it ends in a letter: mail and chat leave a closing `=`, `-` or `_` out of a link.
    payload = f"{FORMAT}{base64.urlsafe_b64encode(squeezed + bytes(3 - len(squeezed) % 3)).decode()}"
    if len(payload) > MOST_CHARACTERS:
        _too_large(f"it would take {len(payload):,} characters, and a link holds {MOST_CHARACTERS:,}")
    return payload


def _too_large(why: str) -> NoReturn:
    raise Refusal(f"This game is too large for a link: {why}. Send its files instead.")


def read_link(payload: str) -> list[tuple[str, bytes]]:
    """The files, under names that are not to be trusted. Raises Refusal."""
    version, code = _tidied(payload[:_MOST_MANGLED])
    unpacker = zlib.decompressobj()
    try:
        squeezed = base64.urlsafe_b64decode(code[: len(code) - (len(code) % 4 == 1)] + "==")
        packed = unpacker.decompress(squeezed, MOST_UNPACKED + 1) if version == FORMAT else b""
    except zlib.error:
        damaged()
    if version > FORMAT:
        raise Refusal("This link is damaged, or a newer Cardwright made it. Reload the page, and try it again.")
    if len(packed) > MOST_UNPACKED:
        raise Refusal(f"This link unpacks to more than {MOST_UNPACKED // 1_000_000} MB, the most that a link may hold.")
    if not unpacker.eof and len(code) == MOST_CHARACTERS:
        raise Refusal(f"This link is longer than {MOST_CHARACTERS:,} characters, the most that a link may be.")
    if not unpacker.eof:
        raise Refusal(f"This link was cut short, as some chat and mail apps do to long ones. {_ASK_AGAIN}")
    return list(_files(packed))


def _tidied(payload: str) -> tuple[int, str]:
    """Mail and chat add escapes, line breaks and signs. The `3D` is what mail makes of the `=` before it."""
    letters = re.sub(r"[^A-Za-z0-9_-]+", "", unquote(unquote(payload))).removeprefix("3D")
    if not letters:
        return FORMAT, ""
    if letters[0] not in "123456789":
        damaged()
    return int(letters[0]), letters[1 : MOST_CHARACTERS + 1]


def _files(packed: bytes) -> Iterator[tuple[str, bytes]]:
    at = 0
    for _ in range(MOST_FILES):
        heading = _HEADING.match(packed, at)
        if heading is None or (at := heading.end() + int(heading[1])) > len(packed):
            damaged()
        yield heading[2].decode(errors="replace"), packed[heading.end() : at]
        if at == len(packed):
            return
    raise Refusal(f"This link holds more than {MOST_FILES} files, the most that a game may have.")


def damaged() -> NoReturn:
    raise Refusal(f"This link was changed on its way, so the game in it cannot be read. {_ASK_AGAIN}") from None
