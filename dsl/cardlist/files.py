"""Finding and reading the file that `cards from` names. Whatever it was saved as, it is carried along as CSV text."""

from pathlib import Path

from cardwright.dsl import limits
from cardwright.dsl.cardlist import headings
from cardwright.dsl.cardlist.grid import keys, read_grid
from cardwright.dsl.cardlist.workbook import read_sheets
from cardwright.dsl.decoding import decode
from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span, refusal
from cardwright.dsl.files import DISK, Files
from cardwright.dsl.source import LIST, LIST_SUFFIXES, Source
from cardwright.dsl.spelling import composed, did_you_mean, fold, listed
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Text

_SAVE_AS = "save it from the spreadsheet program as .csv or .xlsx"
_NOT_TEXT = {
    (b"PK\x03\x04",): ("a workbook or a zip archive", "if it is from Excel, end its name in .xlsx"),
    (b"\xd0\xcf\x11\xe0",): ("an old Excel workbook (.xls)", _SAVE_AS),
    (b"%PDF-", b"{\\rtf", b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml"): ("a document or a web page", _SAVE_AS),
}


def link_for(reference: str, sheet: Text | None) -> str:
    """The key of a list among its rules file's links."""
    return f"{LIST}{reference}" + (f", sheet {sheet.text}" if sheet else "")


def follow_list(source: Source, reference: Text, sheet: Text | None) -> Source:
    """Raises RulesError."""
    link = link_for(reference.text, sheet)
    if link not in source.links:
        folder = source.path.parent if source.path else source.folder
        _check_suffix(Path(reference.text), reference)
        if folder is None:
            raise refusal(
                reference.span, "missing-file", f'the card list "{reference.text}" did not come with these rules'
            )
        path = folder / reference.text.replace("\\", "/")
        source.sought.add(path)
        source.links[link] = read_list(path, reference, sheet, source.files)
    return source.links[link]


def read_list(path: Path, reference: Text, sheet: Text | None = None, files: Files = DISK) -> Source:
    data, start = _bytes(path, reference, files), Span(str(path), 1, 1, 1)
    if path.suffix.lower() == ".xlsx":
        return _sheet(path, data, sheet)
    for signatures, (kind, fix) in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise refusal(start, "not-text", f"this file is {kind}, not a list in plain text", fix)
    if sheet:
        raise refusal(
            sheet.span, "card-list", f'"{reference.text}" has no sheets, as only a workbook has', "remove this line"
        )
    try:
        decoded = decode(data, start)
    except RulesError as error:
        first = error.diagnostics[0]
        raise refusal(
            first.span, first.code, first.problem, 'save it from the spreadsheet program as "CSV UTF-8"'
        ) from None
    return Source(str(path), composed(decoded.text.rstrip("\x1a")), path, warnings=decoded.warnings)


def sheets_with_cards(path: Path, reference: Text, files: Files = DISK) -> list[str]:
    """The names of a workbook's sheets that look like card lists; none for any other file."""
    if path.suffix.lower() != ".xlsx":
        return []
    sheets = read_sheets(_bytes(path, reference, files), Span(str(path), 1, 1, 1))
    return [title for title, hidden, text in sheets if not hidden and has_cards(text)]


def _bytes(path: Path, reference: Text, files: Files) -> bytes:
    _check_suffix(path, reference)
    if not files.exists(path):
        nearby = [name for name in files.names_in(path.parent) if Path(name).suffix.lower() in LIST_SUFFIXES]
        same = next((name for name in nearby if fold(name).startswith(f"{fold(path.stem)}.")), None)
        fix = did_you_mean(same or path.name, nearby, "put it in the same folder as the rules file")
        raise refusal(reference.span, "missing-file", f'there is no card list called "{reference.text}"', fix)
    if files.real(path).suffix.lower() not in LIST_SUFFIXES:
        raise refusal(
            reference.span, "not-card-list", f'"{reference.text}" is a link to something that is not a card list'
        )
    data = files.read(path, reference.span)
    if len(data) > limits.FILE_BYTES:
        problem = f'"{reference.text}" is larger than 1 MB, the most that a card list may be'
        raise refusal(reference.span, "too-large", problem, "save the cards alone, without pictures, as .csv")
    return data


def _check_suffix(path: Path, reference: Text) -> None:
    if path.suffix.lower() not in LIST_SUFFIXES:
        fix = f"its name has to end in {listed(LIST_SUFFIXES, 'or')}: {_SAVE_AS}"
        raise refusal(reference.span, "not-card-list", f'"{reference.text}" is not a card list', fix)


def _sheet(path: Path, data: bytes, wanted: Text | None) -> Source:
    start = Span(str(path), 1, 1, 1)
    sheets = list(read_sheets(data, start))
    if wanted:
        text = next((text for title, _, text in sheets if fold(title) == wanted.key), None)
        if text is None:
            titles = [title for title, _, _ in sheets]
            fix = did_you_mean(wanted.text, titles, f"its sheets are {listed(map(quote, titles))}")
            raise refusal(wanted.span, "card-list", f'{path.name} has no sheet "{wanted.text}"', fix)
        return Source(str(path), composed(text), path)
    shown = [(title, text) for title, hidden, text in sheets if text and not hidden]
    (title, text), *others = [each for each in shown if has_cards(each[1])] or shown[:1] or [("", "")]
    problem = f'the sheet "{title}" is read, and not {listed(quote(other) for other, _ in others)}'
    fix = f"write `sheet {quote(title)}` under `cards from`, and another `cards from` for each sheet that you want"
    warnings = (Diagnostic(start, "card-list", problem, fix, "warning"),) if others else ()
    return Source(str(path), composed(text), path, warnings=warnings)


def has_cards(text: str) -> bool:
    try:
        grid = read_grid(text, "")
    except RulesError:
        return True  # whoever reads it will say what is wrong
    if grid.header is None or grid.header + 1 == len(grid.rows):
        return False
    return any(headings.role_of(key) in ("name", "copies") for key in keys(grid.rows[grid.header]))
