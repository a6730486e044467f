"""Cards' pictures: read only from under the game's folder, and only if they are whole pictures that stand alone."""

import base64
import math
import os
import re
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from cardwright.workbench.errors import Refusal

MOST_BYTES = 10_000_000
MOST_PIXELS = 50_000_000
_KINDS = "is not a PNG, JPEG, GIF, WebP or SVG picture"
_ACTIVE = {"script", "foreignObject", "iframe", "set", "animate"}
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")  # those left out are a part of the picture's own data
_INSIDE = r"""(?![\s'"]*(?:#|data:(?:image/(?:png|jpe?g|gif|webp)|font/)))"""


@dataclass(frozen=True)
class Picture:
    kind: str  # as in its media type
    data: bytes

    @property
    def address(self) -> str:
        return f"data:image/{self.kind};base64,{base64.b64encode(self.data).decode()}"


def read_picture(folder: Path, written: str) -> Picture:
    """Raises Refusal, with words that follow the picture's name."""
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]+:", written):
        raise Refusal("is an address, and nothing is fetched")
    try:
        root = Path(os.path.realpath(folder))
        path = Path(os.path.realpath(root / written.replace("\\", "/")))
        if not path.is_relative_to(root) or (PureWindowsPath(written).drive and os.name != "nt"):
            raise Refusal("is outside the game's folder")
        if not path.is_file():
            raise Refusal("is not a file" if path.exists() else "is not in the game's folder")
        with path.open("rb") as file:
            return picture_of(file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}") from None
    except ValueError:
        raise Refusal("cannot be the name of a file") from None


def picture_of(data: bytes) -> Picture:
    """Raises Refusal, as `read_picture` does."""
    if len(data) > MOST_BYTES:
        raise Refusal(f"is larger than {MOST_BYTES // 1_000_000} MB")
    for kind, start, measure in (
        ("png", b"\x89PNG\r\n\x1a\n", _png),
        ("jpeg", b"\xff\xd8\xff", _jpeg),
        ("gif", b"GIF8", _gif),
        ("webp", b"RIFF", _webp),
    ):
        if data.startswith(start):
            try:
                pixels = measure(data)
            except (struct.error, IndexError):
                pixels = 0
            if not pixels:
                raise Refusal("is damaged")
            if pixels > MOST_PIXELS:
                raise Refusal(f"has more than {MOST_PIXELS // 1_000_000} million pixels")
            return Picture(kind, data)
    _check_svg(data)
    return Picture("svg+xml", data)


# Each gives the number of pixels, or 0 for a file that is cut short or damaged. A library that decodes pictures would
# not fit in the base install, nor in the browser.


def _png(data: bytes) -> int:
    at, kinds = 8, set[bytes]()
    while b"IEND" not in kinds:
        end = at + 8 + struct.unpack_from(">I", data, at)[0]
        if zlib.crc32(data[at + 4 : end]) != struct.unpack_from(">I", data, end)[0]:
            return 0
        kinds.add(data[at + 4 : at + 8])
        at = end + 4
    return int.from_bytes(data[16:20]) * int.from_bytes(data[20:24]) * (b"IDAT" in kinds)


def _jpeg(data: bytes) -> int:
    """It has no checksum, so damage shows only where it cuts the file short or makes a marker that cannot be."""
    at, pixels = 2, 0
    while found := _JPEG_MARKER.search(data, at):
        marker, at = found[0][1], found.end()
        is_frame = 0xC0 <= marker <= 0xCF and marker not in (0xC4, 0xC8, 0xCC)
        if marker == 0xD9:
            return pixels
        if marker < 0xC0 or marker == 0xD8 or (is_frame and pixels):
            return 0
        if is_frame:
            pixels = math.prod(struct.unpack_from(">HH", data, at + 3))
        at += struct.unpack_from(">H", data, at)[0]
    return 0


def _gif(data: bytes) -> int:
    width, height = struct.unpack_from("<HH", data, 6)
    return int(width * height) * data.rstrip(b"\0\r\n").endswith(b"\0;")


def _webp(data: bytes) -> int:
    def number(at: int, length: int) -> int:
        return int.from_bytes(data[at : at + length], "little")

    if data[8:12] != b"WEBP":
        raise Refusal(_KINDS)
    sizes = {
        b"VP8 ": (number(26, 2) & 0x3FFF) * (number(28, 2) & 0x3FFF),
        b"VP8L": ((number(21, 4) & 0x3FFF) + 1) * ((number(21, 4) >> 14 & 0x3FFF) + 1),
        b"VP8X": (number(24, 3) + 1) * (number(27, 3) + 1),
    }
    return sizes.get(data[12:16], 0) * (len(data) >= number(4, 4) + 8)


def _check_svg(data: bytes) -> None:
    from defusedxml import ElementTree  # type: ignore[import-untyped]

    try:
        root = ElementTree.fromstring(data)
    except (SyntaxError, ValueError, LookupError):
        raise Refusal("is damaged, or declares entities" if b"<svg" in data else _KINDS) from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise Refusal("lacks the `xmlns` of an SVG picture" if root.tag == "svg" else _KINDS)
    for element in root.iter():
        tag = element.tag.rpartition("}")[2]
        values = [(name.rpartition("}")[2].lower(), value) for name, value in element.attrib.items()]
        if tag in _ACTIVE or any(name.startswith("on") for name, _ in values):
            raise Refusal("holds a script or other active content")
        styles = " ".join([*element.attrib.values(), *(element.itertext() if tag == "style" else ())])
        linked = tag != "a" and any(name == "href" and re.match(_INSIDE, value) for name, value in values)
        if linked or re.search(rf"@import|url\({_INSIDE}", styles, re.IGNORECASE):
            raise Refusal("refers to something outside itself")
