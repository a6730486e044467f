"""From a file's bytes to its text, however an editor saved it."""

import codecs
import math
import re
from collections import Counter
from dataclasses import dataclass

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span, refusal

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_AS_TEXT = "save it as plain text (UTF-8), with a name that ends in .rules"
_NOT_TEXT = {
    b"{\\rtf": ("rich text (RTF)", "in TextEdit choose Format > Make Plain Text; in WordPad, save as a text document"),
    b"PK\x03\x04": ("a word processor's document (such as .docx) or a zip archive", _AS_TEXT),
    b"\xd0\xcf\x11\xe0": ("a Word document (.doc)", _AS_TEXT),
    b"%PDF-": ("a PDF", f"copy its text into a text editor and {_AS_TEXT}"),
    b"\x1f\x8b": ("a compressed archive", "unpack it first"),
    **dict.fromkeys((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), ("a picture", "a rules file is written in a text editor")),
}
_OTHER_TEXT = {
    r"\s*+<(!doctype|html|\?xml|head|meta)": ("a web page (HTML) or XML", _AS_TEXT),
    r'\s*+[{\[]\s*+["{]': ("JSON", "`cardwright import` turns a boardgameBuilder design into rules"),
}
_SAVE_AGAIN = "open it in the editor that wrote it, and save it as UTF-8"


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str  # as Python names it; with `mark`, it gives the file's bytes again
    mark: bytes  # of the byte order, or empty
    warnings: tuple[Diagnostic, ...]

    @property
    def line_end(self) -> str:
        """The one that the file uses most."""
        ends = Counter(re.findall(r"\r\n|\r(?!\r\n)|\n", self.text))
        return max(ends, key=ends.__getitem__, default="\n")


def decode(data: bytes, at: Span) -> Decoded:
    """Any file's text, exactly as it was typed. Raises RulesError if no encoding that we read fits."""
    from charset_normalizer import from_bytes

    # The library's own ranking passes over valid UTF-8 that looks untidy, such as lines indented with no-break spaces.
    # So it is asked for all that fit, and the first in which the most spaces come out as spaces is taken.
    fitting = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    ranked = sorted(fitting, key=lambda each: _ENCODINGS.index(each.encoding))
    found = max(ranked, key=lambda each: _spaces(str(each)), default=None)
    if found is None or not _is_text(str(found), found.encoding) or found.bom != data.startswith(_MARKS):
        raise RulesError([_unreadable(data, at)])
    text, encoding = str(found), found.encoding
    if encoding in ("utf_16", "utf_32"):
        encoding += "_le" if data.startswith(b"\xff") else "_be"
    warnings = (_guessed(text, at),) if encoding == "cp1252" and not text.isascii() else ()
    return Decoded(text, encoding, "\ufeff".encode(encoding) if found.bom else b"", warnings)


def _is_text(text: str, encoding: str) -> bool:
    """Nearly any bytes are Windows-1252 or UTF-16 of a sort."""
    return "\0" not in text if encoding == "cp1252" else not encoding.endswith(("_le", "_be")) or _spaces(text) > 0


def _spaces(text: str) -> int:
    """UTF-16 that is read a byte at a time has its spaces too, but many NULs among them."""
    return sum(map(text.count, " \r\n")) - 8 * text.count("\0")


def _unreadable(data: bytes, at: Span) -> Diagnostic:
    if b"\0" in data and not data.startswith(_MARKS):
        return Diagnostic(at, "not-text", "this file holds binary data, not plain text", _AS_TEXT)
    shown = data.decode("utf-8-sig", "replace")
    span = at if b"\0" in data else _place(shown, max(0, shown.find("\ufffd")), at)
    return Diagnostic(span, "encoding", "this file is damaged, or is in an older encoding", _SAVE_AGAIN)


def _guessed(text: str, at: Span) -> Diagnostic:
    first = next(index for index, letter in enumerate(text) if not letter.isascii())
    problem = "this file is not valid UTF-8, so it was read as Windows-1252, which may show the wrong letters"
    return Diagnostic(_place(text, first, at), "encoding", problem, _SAVE_AGAIN, "warning")


def signed_kind(data: bytes) -> tuple[str, str] | None:
    """What a file's first bytes show it to be, if that is no text; and how to make rules of it."""
    start = data[:20].removeprefix(codecs.BOM_UTF8)
    return next((found for signature, found in _NOT_TEXT.items() if start.startswith(signature)), None)


def decode_rules(data: bytes, at: Span) -> Decoded:
    """Raises RulesError for what cannot be a rules file, and says what it is."""
    if signed := signed_kind(data):
        raise refusal(at, "not-text", f"this file is {signed[0]}, not plain text", signed[1])
    refuse_if_large(len(data), at)
    decoded = decode(data, at)
    text = decoded.text
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", text)) > 2 + len(text) // 50:
        raise refusal(at, "not-text", "this file holds binary data, not plain text", _AS_TEXT)
    if stray := re.search(r"\x00|^[ \t]*+\x1b\[", text, re.MULTILINE):
        what = "a NUL character" if stray[0] == "\x00" else "a terminal's colour code"
        span = _place(text, stray.end() - 1, at)
        raise refusal(span, "not-text", f"there is {what} here, which is not text", "take it out")
    for pattern, (kind, fix) in _OTHER_TEXT.items():
        if re.match(pattern, text, re.IGNORECASE):
            raise refusal(at, "not-text", f"this file is {kind}, not rules", fix)
    return decoded


def refuse_if_large(size: int, at: Span) -> None:
    if size > limits.FILE_BYTES:
        problem = "this file is larger than 1 MB, the most that a rules file may be"
        raise refusal(at, "too-large", problem)


def split_lines(text: str) -> list[str]:
    # A Windows file that was converted to Windows line ends once more ends its lines with two carriage returns.
    return re.split(r"\r\r\n|\r\n|\r|\n", text)


def _place(text: str, index: int, file: Span) -> Span:
    *above, before = split_lines(text[:index])
    return Span(file.file, len(above) + 1, len(before) + 1, len(before) + 2, split_lines(text)[len(above)])
