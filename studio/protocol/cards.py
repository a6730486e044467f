"""The Cards tab: the faces, and the sheets that edit them."""

from functools import lru_cache
from pathlib import PurePosixPath

from cardwright.dsl.diagnostics import RulesError, Span
from cardwright.dsl.lint.card_texts import with_idle_text
from cardwright.dsl.tools.card_table import as_list, in_rules
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.studio.protocol.wire import file_name
from cardwright.workbench.cards import adopting, columns, pasting, rows
from cardwright.workbench.cards.book import Book
from cardwright.workbench.cards.outcome import Outcome
from cardwright.workbench.cards.sections import ability_lines
from cardwright.workbench.cards.sheets import Cell, Sheet, cell_at, sheets_of
from cardwright.workbench.errors import Refusal
from cardwright.workbench.faces import printed_faces
from cardwright.workbench.table.lookup import rules_of_card
from cardwright.workbench.table.names import Names

Answer = dict[str, object]


@lru_cache(maxsize=4)
def _book(project: Project) -> Book:
    return Book(project.files, lambda files: Project(project.main, files).source())


@operation
def sheets(session: Session, project: Project) -> list[Sheet]:
    return sheets_of(_book(project))


@operation
def faces(session: Session, project: Project) -> Answer:
    """A game with errors has no faces. Each error, and each warning about a card, comes with its cell if it has one."""
    try:
        rules = session.rules(project)
        printed = {key: face for key, face in printed_faces(rules).items() if face.design != "die"}
        diagnostics, idle = list(rules.warnings), with_idle_text(rules)
    except RulesError as error:
        printed, diagnostics, idle = None, error.diagnostics, []
    placed = ((each, cell_at(_book(project), each.span)) for each in diagnostics)
    return {
        "faces": None if printed is None else [{"key": key, "face": face} for key, face in printed.items()],
        "mistakes": [{"diagnostic": each, "cell": cell} for each, cell in placed if cell or each.severity == "error"],
        "idle": idle,
    }


@operation
def find(session: Session, project: Project, file: str, line: int, column: int, cell: str) -> Cell | None:
    book = _book(project)
    files = (each.name for each in (book.merged.source if book.merged else book.source).family())
    known = [*(listing.file for listing in book.listings), *files]
    name = next((name for name in known if file_name(name) == file), file)
    return cell_at(book, Span(name, line, column, column + 1, cell=cell))


@operation
def about(session: Session, project: Project, key: str) -> Answer:
    """The rules that bear on one card, its own first."""
    rules = session.rules(project)
    if key not in rules.cards:
        return {"word": None, "rules": []}
    found = [
        {
            "title": rule.title.text,
            "text": " ".join(map(rules.say, rule.sentences)),
            "lines": ability_lines(_book(project), [rule]) if rule.ability and not rule.sentences else [],
            "is_own": bool(rule.ability and rule.ability.card),
            "place": rule.span,
        }
        for rule in rules_of_card(rules, Names(rules), key)
    ]
    return {"word": in_rules(rules, rules.cards[key]), "rules": found}


@operation
def as_csv(session: Session, project: Project) -> dict[str, str]:
    rules = session.rules(project)
    if not rules.without_dice:
        raise Refusal("This game has no cards to download.")
    return {"name": f"{PurePosixPath(project.main).stem}-cards.csv", "text": as_list(rules)}


def _changed(project: Project, outcome: Outcome) -> Answer:
    files = {name: text for name, text in outcome.book.files.items() if project.files.get(name) != text}
    return {
        "files": files,
        "label": outcome.label,
        "notes": outcome.notes,
        "moved": dict(outcome.moved),
        "row": outcome.row,
        "column": outcome.column,
        "sheets": sheets_of(_book(project.with_files(files))),
    }


@operation
def set_cells(session: Session, project: Project, sheet: str, cells: dict[str, dict[str, str]]) -> Answer:
    return _changed(project, rows.set_cells(_book(project), sheet, cells))


@operation
def paste(session: Session, project: Project, sheet: str, text: str, rows: list[str], columns: list[str]) -> Answer:
    return _changed(project, pasting.paste(_book(project), sheet, text, rows, columns))


@operation
def add_card(session: Session, project: Project, sheet: str) -> Answer:
    return _changed(project, rows.add_cards(_book(project), sheet, [""])[0])


@operation
def copy_card(session: Session, project: Project, sheet: str, row: str) -> Answer:
    return _changed(project, rows.copy_card(_book(project), sheet, row))


@operation
def remove_card(session: Session, project: Project, sheet: str, row: str) -> Answer:
    return _changed(project, rows.remove_card(_book(project), sheet, row))


@operation
def put_back(session: Session, project: Project, sheet: str, row: str) -> Answer:
    return _changed(project, rows.put_back(_book(project), sheet, row))


@operation
def start_rules(session: Session, project: Project, sheet: str, row: str) -> Answer:
    """With the place of the card's section."""
    outcome, place = rows.open_section(_book(project), sheet, row)
    return _changed(project, outcome) | {"place": place}


@operation
def add_column(session: Session, project: Project, sheet: str, heading: str) -> Answer:
    return _changed(project, columns.add_column(_book(project), sheet, heading))


@operation
def rename_column(session: Session, project: Project, sheet: str, column: str, heading: str) -> Answer:
    return _changed(project, columns.rename_column(_book(project), sheet, column, heading))


@operation
def remove_column(session: Session, project: Project, sheet: str, column: str) -> Answer:
    return _changed(project, columns.remove_column(_book(project), sheet, column))


@operation
def adopt_list(session: Session, project: Project, sheet: str) -> Answer:
    return _changed(project, adopting.adopt_list(_book(project), sheet))
