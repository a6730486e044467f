"""A game on paper, for the page to print or to hand over as a file."""

import base64
from functools import partial

from cardwright.dsl.load import load_rules
from cardwright.studio.paper.fonts import font_notes
from cardwright.studio.paper.html import document
from cardwright.studio.paper.printout import PARTS, Earlier, prepare
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.session import Session, operation
from cardwright.workbench.errors import Refusal
from cardwright.workbench.lab.earlier import earlier
from cardwright.workbench.printing.layout import PAPERS, SIZES, Layout
from cardwright.workbench.printing.pictures import Picture, picture_of

Held = dict[str, dict[str, str]]  # by a picture's path: its `address`, or the `problem` with it


@operation
def choices(session: Session, project: Project, original: Project | None = None) -> dict[str, object]:
    """What there is to choose from. `earlier` is the version that changed cards would be told from."""
    rules = session.rules(project)
    try:
        called = earlier(rules, original.source if original else None).called
    except Refusal:
        called = None
    return {"sizes": SIZES, "papers": list(PAPERS), "has_cards": bool(rules.without_dice), "earlier": called}


@operation
def pages(
    session: Session,
    project: Project,
    size: str,
    paper: str,
    parts: list[str],
    pictures: Held,
    backs: bool = False,
    bleed: bool = False,
    changed: bool = False,
    original: Project | None = None,
    as_file: bool = False,
) -> dict[str, object]:
    """The file's `text`; or its `style` and its `body` as elements, since the page sets no HTML."""
    if size not in tuple(SIZES) or paper not in tuple(PAPERS) or not all(part in PARTS for part in parts):
        raise Refusal("The studio cannot print that.")
    read, before = partial(_held, pictures), None
    if changed:
        before = Earlier(
            load_rules(earlier(session.rules(project), original.source if original else None).source), read
        )
    printout = prepare(partial(session.rules, project), None, Layout(size, paper, bleed, backs), parts, read, before)
    made = document(printout)
    return {
        "summary": printout.summary,
        "withdrawn": printout.withdrawn,
        "diagnostics": [*printout.warnings, *font_notes(printout)],
        **({"text": made.text} if as_file else {"style": made.style, "body": made.body}),
    }


@operation
def picture(session: Session, data: str) -> dict[str, str]:
    """A file in base 64, as the page is to hold it."""
    try:
        return {"address": _decoded(data).address}
    except Refusal as error:
        return {"problem": str(error)}


def _held(pictures: Held, path: str) -> Picture:
    match pictures.get(path):
        case {"address": str(address)}:
            return _decoded(address.partition(",")[2])
        case {"problem": str(problem)}:
            raise Refusal(problem)
    raise Refusal("has not been added")


def _decoded(data: str) -> Picture:
    try:
        return picture_of(base64.b64decode(data, validate=True))
    except ValueError:
        raise Refusal("is damaged") from None
