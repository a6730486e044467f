"""Telling what a file is from what it holds. Its name only settles what that leaves open."""

import re
from dataclasses import dataclass
from typing import Literal, NoReturn

from cardwright.dsl import limits
from cardwright.dsl.cardlist.files import has_cards
from cardwright.dsl.cardlist.grid import read_grid
from cardwright.dsl.decoding import Decoded, decode, decode_rules, signed_kind, split_lines
from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span
from cardwright.dsl.source import Source
from cardwright.workbench.errors import Refusal
from cardwright.workbench.open import is_design
from cardwright.workbench.transfer.archive import member_names
from cardwright.workbench.transfer.names import last_part

Kind = Literal["rules", "list", "workbook", "save", "design", "link", "zip"]
TAKEN = "the studio opens rules, card lists (.csv, .tsv, .xlsx), saves and boardgameBuilder files"
_SAVE_AS = "save it from the spreadsheet program as .xlsx or .csv"
_RULES = re.compile(r'^[ \t]*+(?:language[ \t]++\d++[ \t]*+(?:#.*)?$|(?:game|remix) ["“])', re.IGNORECASE | re.M)
_BUILDER = re.compile(r"(?:#|%23)play/|^# A board game designed in boardgameBuilder", re.MULTILINE)
_LINK = re.compile(r"(?:#|%(?:25)*+23)play(?:=|%(?:25)*+3D)", re.IGNORECASE)
_LIMITED = {"rules": "a rules file", "list": "a card list", "workbook": "a card list", "design": "a design"}


@dataclass(frozen=True)
class File:
    path: str  # as it came, and not to be trusted
    kind: Kind
    data: bytes
    text: str = ""  # of a link, only what follows `#play=`
    warnings: tuple[Diagnostic, ...] = ()  # about how its bytes were read

    @property
    def stored(self) -> bytes:
        """As a game's files hold it."""
        return self.data if self.kind == "workbook" else self.text.encode("utf-8", "replace")


def identify(path: str, data: bytes) -> File:
    """Raises Refusal, in words that follow the file's name."""
    try:
        file = _packed(path, data) if data.startswith(b"PK\x03\x04") or data[:4] == b"PK\x05\x06" else _text(path, data)
    except RulesError as error:
        first = error.diagnostics[0]
        place = f" (line {first.line})" if first.span.source_line else ""
        raise Refusal(f"{first.problem}{place}; {first.fix}" if first.fix else first.problem) from None
    if len(data) > limits.FILE_BYTES and file.kind in _LIMITED:
        raise Refusal(f"this file is larger than 1 MB, the most that {_LIMITED[file.kind]} may be")
    return file


def _packed(path: str, data: bytes) -> File:
    members = set(member_names(data))
    if "[Content_Types].xml" in members and not members.isdisjoint(("xl/workbook.xml", "xl/styles.xml")):
        return File(path, "workbook", data)
    if path.lower().endswith((".ods", ".numbers", ".xlsb")):
        raise Refusal(f"this kind of spreadsheet cannot be read; {_SAVE_AS}")
    if not members.isdisjoint(("[Content_Types].xml", "mimetype", "Index/Document.iwa")):
        _foreign("this file is a word processor's document or the like")
    return File(path, "zip", data)


def _text(path: str, data: bytes) -> File:
    name, start = last_part(path).lower(), Span(last_part(path), 1, 1, 1)
    if data.startswith(b"\xd0\xcf\x11\xe0") and name.endswith((".xls", ".xlsx")):
        raise Refusal(f"this is an old Excel workbook, or one with a password; {_SAVE_AS}")
    if (kind := signed_kind(data)) and ".rules" not in name:
        _foreign(f"this file is {kind[0]}")
    if kind:
        decode_rules(data, start)  # which says how to save rules as plain text
    try:
        decoded = decode(data, start)
    except RulesError as error:
        if error.diagnostics[0].code == "not-text":
            _foreign("this file is not text")
        raise
    return _read(path, data, decoded, start)


def _read(path: str, data: bytes, decoded: Decoded, start: Span) -> File:
    name, text = start.file.lower(), "\n".join(split_lines(decoded.text))
    if not text.strip():
        raise Refusal("this file is empty")
    if text.lstrip().startswith("{"):
        return File(path, "save" if '"cardwright_save"' in text else "design", data, text, decoded.warnings)
    if is_design(Source(name, text)):
        return File(path, "design", data, decoded.text, decoded.warnings)
    suffixed = name.endswith((".csv", ".tsv"))
    if not _RULES.search(text):
        if not suffixed and (link := _LINK.search(text)):
            return File(path, "link", data, text[link.end() :])
        if not suffixed and _BUILDER.search(text):
            return File(path, "design", data, decoded.text, decoded.warnings)
        if re.match(r"\s*+<(?:!doctype|html|\?xml)", text, re.IGNORECASE):
            _foreign("this file is a web page")
        if suffixed or _is_table(text):
            return File(path, "list", data, decoded.text.rstrip("\x1a"), decoded.warnings)
        if ".rules" not in name:
            _foreign("this is not a game that Cardwright knows how to read")
    return File(
        path, "rules", data, "\n".join(split_lines(decode_rules(data, start).text.rstrip("\x1a"))), decoded.warnings
    )


def _is_table(text: str) -> bool:
    try:
        grid = read_grid(text, "")
    except RulesError:
        return False
    return has_cards(text) and grid.rows[grid.header or 0].width > 1


def _foreign(what: str) -> NoReturn:
    raise Refusal(f"{what}; {TAKEN}") from None
