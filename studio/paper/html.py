"""A printout as one file of HTML, which fetches nothing and runs no script."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.studio.paper import design, html_faces
from cardwright.studio.paper.markup import Element, tag, written
from cardwright.studio.paper.printout import Printout, Sheet
from cardwright.workbench.printing.layout import Layout
from cardwright.workbench.printing.pages import Page, Part

_PAGE_COLOURS = ("--dark", "--faded", "--bronze", "--gold")  # those of the cards, which print.css uses around them too
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


@dataclass(frozen=True)
class Document:
    title: str
    style: str
    body: Element

    @property
    def text(self) -> str:
        return (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
            f"{written(tag('title', '', self.title))}<style>\n{self.style}</style></head>\n"
            f"<body>{written(self.body)}</body></html>\n"
        )


def document(printout: Printout) -> Document:
    layout = printout.layout
    # A picture stands in the file once, however many cards show it.
    pictures = dict.fromkeys(each.card.picture for each in printout.cards if each.card.picture)
    classes = {picture: f"picture-{at}" for at, picture in enumerate(pictures)}
    faces: dict[int | None, Element] = {
        at: html_faces.face(each, classes[each.card.picture] if each.card.picture else "")
        for at, each in enumerate(printout.cards)
    }
    if printout.reference:
        faces[None] = html_faces.reference(printout.reference)
    width, height = layout.sheet
    colours = (f"{name}: {design.variables('black')[name]};" for name in _PAGE_COLOURS)
    style = [
        design.face_css(),
        Path(__file__).with_name("print.css").read_text("utf-8"),
        f".printout {{ {' '.join(colours)} }}",
        f"@page {{ size: {width}mm {height}mm; }}",
        f".printout {{ --sheet-width: {width}mm; --sheet-height: {height}mm; --bleed: {layout.bleed}mm;",
        "  --card-width: {}mm; --card-height: {}mm; }}".format(*layout.card),
        *(f'.{name} {{ background-image: url("{picture.address}"); }}' for picture, name in classes.items()),
    ]
    sheets = (_sheet(sheet, layout, faces) for sheet in printout.sheets)
    body = tag("div", f"printout{' bleeding' * layout.has_bleed}", *sheets, *map(_page, printout.pages))
    return Document(printout.title, "\n".join(style) + "\n", body)


def _at(x: float, y: float) -> str:
    return f"left:{x:.3f}mm;top:{y:.3f}mm"


def _sheet(sheet: Sheet, layout: Layout, faces: dict[int | None, Element]) -> Element:
    back = html_faces.back()
    slots = [tag("div", "slot", back if sheet.is_back else faces[card], style=_at(x, y)) for x, y, card in sheet.slots]
    if sheet.is_back:
        return tag("section", "sheet", *slots)
    path = "".join("M{:.3f} {:.3f}L{:.3f} {:.3f}".format(*line) for line in layout.marks())
    marks = tag("svg", "marks", tag("path", "", d=path), viewBox="0 0 {} {}".format(*layout.sheet))
    columns, rows = layout.starts
    foot = rows[-1] + layout.card[1] + layout.bleed + 0.8
    notes = (tag("p", "note", note, style=_at(x + 2, foot)) for x, note in zip(columns, sheet.notes, strict=False))
    return tag("section", "sheet", marks, *slots, *notes)


def _page(page: Page) -> Element:
    lines = (("h1", "", page.title), ("p", "subtitle", page.subtitle), ("p", "facts", page.facts))
    header = tag("header", "", *(tag(name, kind, text, dir="auto") for name, kind, text in lines if text))
    introduction = tag("p", "introduction", page.introduction, dir="auto") if page.introduction else None
    return tag(
        "article", "leaf", header, introduction, tag("div", "columns" * page.in_columns, *map(_part, page.parts))
    )


def _part(part: Part) -> Element:
    lead = tag("b", "", part.lead) if part.lead else None
    match part.form:
        case "heading":
            return tag("h2", "", lead, part.text, dir="auto")
        case "prose" | "item":
            return tag("p", part.form, lead, part.text, dir="auto")
        case "entry":
            return tag("p", "entry", lead, " ", tag("small", "", *part.cells), " ", part.text, dir="auto")
        case "question":
            return tag("div", "question", tag("p", "", part.text, dir="auto"), *[tag("div", "ruled")] * part.lines)
        case "blanks":
            return tag("div", "blanks", *(tag("span", "", cell) for cell in part.cells))
        case "table":
            head, row = (tag("th", "", cell) for cell in part.cells), tag("tr", "", *[tag("td", "")] * len(part.cells))
            return tag("table", "", tag("tbody", "", tag("tr", "", *head), *[row] * part.lines))
