"""From a file's bytes to its text, however an editor saved it."""

import codecs
import re

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span
from cardwright.dsl.spelling import composed
from cardwright.dsl.syntax.indentation import split_lines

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
# UTF-32's mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def decode(data: bytes, at: Span) -> str:
    """Raises RulesError for what is not text, and for text whose letters could only be guessed at."""
    for signature, (kind, fix) in _NOT_TEXT.items():
        if data.removeprefix(codecs.BOM_UTF8).startswith(signature):
            raise RulesError([Diagnostic(at, "not-text", f"this file is {kind}, not plain text", fix)])
    refuse_if_large(len(data), at)
    text = _letters(data, at).rstrip("\x1a")  # DOS ends a file with Ctrl-Z
    for pattern, (kind, fix) in _OTHER_TEXT.items():
        if re.match(pattern, text, re.IGNORECASE):
            raise RulesError([Diagnostic(at, "not-text", f"this file is {kind}, not rules", fix)])
    return text if text.isascii() else composed(text)


def refuse_if_large(size: int, at: Span) -> None:
    if size > limits.FILE_BYTES:
        problem = "this file is larger than 1 MB, the most that a rules file may be"
        raise RulesError([Diagnostic(at, "too-large", problem)])


def _letters(data: bytes, at: Span) -> str:
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding, data = _MARKS.get(mark) or _unmarked(data), data[len(mark) :]
    lenient = data.decode(encoding, "replace")
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", lenient)) > 2 + len(lenient) // 50:
        raise RulesError([Diagnostic(at, "not-text", "this file holds binary data, not plain text", _AS_TEXT)])
    if stray := re.search(r"\x00|^[ \t]*+\x1b\[", lenient, re.MULTILINE):
        what = "a NUL character" if stray[0] == "\x00" else "a terminal's colour code"
        span = _place(lenient, stray.end() - 1, at)
        raise RulesError([Diagnostic(span, "not-text", f"there is {what} here, which is not text", "take it out")])
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        span = _place(lenient, len(data[: error.start].decode(encoding)), at)
    if mark or encoding != "utf-8" or not data.decode("utf-8", "ignore").isascii() and not _foreign(data):
        problem = f"this file is {encoding[:6].upper()}, but a character here is damaged or in another encoding"
        fix = "type that character again, and save the file as UTF-8"
    elif _foreign(data):
        problem = "this file is in an older encoding, and there is no telling which letters it means"
        fix = "open it in the editor that wrote it, and save it as UTF-8"
    else:
        return data.decode("cp1252")
    raise RulesError([Diagnostic(span, "encoding", problem, fix)])


def _place(text: str, index: int, file: Span) -> Span:
    *above, before = split_lines(text[:index])
    return Span(file.file, len(above) + 1, len(before) + 1, len(before) + 2, split_lines(text)[len(above)])


def _unmarked(data: bytes) -> str:
    """UTF-16 shows by the zero in every other byte of its spaces and keywords."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8 and min(even, odd) <= max(even, odd) // 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _foreign(data: bytes) -> bool:
    """Whether the bytes that are not UTF-8 are unlike Windows-1252: unassigned there, or whole words of accents."""
    stray = data.decode("utf-8", "surrogateescape")
    return bool(re.search("[\udc81\udc8d\udc8f\udc90\udc9d]|[\udcc0-\udcff]{4}|[\udc81-\udc84].[\udc81-\udc84]", stray))
