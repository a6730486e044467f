"""A card set for paper: what stands where, and how large. Lengths are hundredths of its width, as in face.css.

A screen cuts a long text short, since a click shows the rest. Paper has to hold all of it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardwright.dsl.diagnostics import printable
from cardwright.dsl.spelling import capital
from cardwright.studio.paper import design
from cardwright.studio.paper.fitting import BOLD, Text, ems, widest_word
from cardwright.studio.paper.markup import Element
from cardwright.workbench.card_numbers import Number
from cardwright.workbench.faces import PrintedFace
from cardwright.workbench.printing.deck import PaperCard
from cardwright.workbench.printing.layout import Layout
from cardwright.workbench.printing.pages import Part

READABLE = 6  # points
_POINT = 25.4 / 72
_WORDS, _COMFORTABLE = 6.6, 5.2  # a text shrinks this far before the picture does
# The room that there is. cards.typ is handed these, and print.css has to agree with them.
EDGE = 4  # nothing that matters stands nearer to the cut
BODY = 70  # the width beside the spine of a designer's own card
PANEL = 84  # the width of the words on any other card
GAP = 2.5  # between the parts of a body
FIGURE = 19  # the height of a number with its label


@dataclass(frozen=True)
class Sized:
    text: str
    size: float


@dataclass(frozen=True)
class Figure:
    number: Sized
    label: Sized


@dataclass(frozen=True)
class Paragraph:
    lead: str
    text: str
    is_flavour: bool = False


@dataclass(frozen=True)
class SetCard:
    card: PaperCard
    words: tuple[Paragraph, ...]
    size: float  # of the words
    drawing: Element | None
    tags: Sized
    figures: tuple[Figure, ...] = ()
    corner: Figure | None = None
    name: Sized = Sized("", 0)
    spine: Sized = Sized("", 0)
    panel: float = 0  # how far down the words of a standard or a numbered card start
    is_cramped: bool = False

    @property
    def is_underlined(self) -> bool:
        """Whether its number would read as another one upside down, as 6 and 9 do."""
        face = self.card.face
        turned = face.index[::-1].translate(str.maketrans("69", "96"))
        return face.design == "numbered" and set(face.index) <= set("689") and turned != face.index

    def without_picture(self) -> "SetCard":
        return replace(self, card=replace(self.card, picture=None), drawing=_drawing(self.card.face, bool(self.words)))


@dataclass(frozen=True)
class Reference:
    title: Sized
    parts: list[Part]
    size: float
    is_cramped: bool


def plain(text: str) -> str:
    """Without control characters, but with its line breaks and its no-break spaces."""
    lines = text.replace("\t", " ").splitlines()
    return "\n".join("\u00a0".join(map(printable, line.split("\u00a0"))) for line in lines)


class Typesetter:
    def __init__(self, layout: Layout) -> None:
        width, height = layout.card
        self.height, self.least = 100 * height / width, 100 * READABLE * _POINT / width

    def card(self, card: PaperCard) -> SetCard:
        made = self._own(card) if card.face.design == "own" else self._indexed(card)
        sizes = [made.size] * bool(made.words) + [each.size for each in (made.name, made.tags) if each.text]
        return replace(made, is_cramped=any(size < self.least for size in sizes))

    def _figure(self, number: Number, width: float, largest: float, label: str = "") -> Figure | None:
        """None for one that could not be read in that width."""
        words, label = plain(number.words), plain(label or number.name.replace("-", " "))
        size = min(largest, width / max(BOLD * ems(words), 0.1))
        small = min(5, width / max(ems(label), 0.1))
        return Figure(Sized(words, size), Sized(label, small)) if min(size, small) >= 0.8 * self.least else None

    def _figures(self, numbers: tuple[Number, ...], width: float) -> tuple[Figure, ...]:
        figures = tuple(filter(None, (self._figure(number, width - 1, 11) for number in numbers)))
        return figures if len(figures) == len(numbers) else ()

    def _own(self, card: PaperCard) -> SetCard:
        face = card.face
        name, tags = plain(face.name), plain(" · ".join(face.tags))
        corner = self._figure(face.corner, 14, 10, face.corner.name.split("-")[0]) if face.corner else None
        if corner:  # its number stands in a circle
            corner = replace(corner, number=replace(corner.number, size=min(10, corner.number.size * 0.85)))
        numbers = (face.corner, *face.numbers) if face.corner and not corner else face.numbers
        figures = self._figures(numbers, (BODY + 2) / len(numbers) - 2) if 0 < len(numbers) <= 4 else ()
        words = _words(face, () if figures else numbers)

        title, tagged, text = Text([(name, "")]), Text([(tags, "")]), _text(words)
        unbroken = max(self.least, BODY / max(BOLD * widest_word(name), 1))
        named = min(10, unbroken, max(8, BODY / max(BOLD * ems(name), 1)))
        named, tag_size = title.fit(named, BODY, 25), tagged.fit(max(5.5, self.least), BODY, 22)
        room = self.height - 2 * EDGE - 5.5 - title.height(named, BODY) - 2 * GAP
        room -= (tagged.height(tag_size, BODY) + GAP) * bool(tags) + (FIGURE + GAP) * bool(figures)
        # A drawing may go altogether, but a designer's picture stays.
        for art, least in ((34, max(_COMFORTABLE, self.least)), (20, self.least), (16 if card.picture else 0, 0)):
            if (size := text.fit(_WORDS, BODY, max(room - art, 10))) >= least:
                break
        # The spine repeats the name, so one that is too long for it is left off.
        spine = min(7, (self.height - 58) / max(BOLD * ems(name), 1))
        return SetCard(
            card,
            words,
            size,
            None if card.picture else _drawing(face, is_bust=False),
            Sized(tags, tag_size),
            figures,
            corner,
            Sized(name, named),
            Sized(name if spine >= self.least else "", spine),
        )

    def _indexed(self, card: PaperCard) -> SetCard:
        face, is_numbered = card.face, card.face.design == "numbered"
        figures = self._figures(face.numbers, 18) if len(face.numbers) <= 2 else ()
        words, tags = _words(face, () if figures else face.numbers), capital(plain(" · ".join(face.tags)))
        tag_size = Text([(tags, "")]).fit(8, 54 if is_numbered else PANEL, 11)
        if tags and (words or tag_size < self.least):
            words, tags = (Paragraph(tags, ""), *words), ""
        text, bottom = _text(words), self.height - EDGE - 6
        highest, lowest = 52 if len(figures) > 1 else 42, self.height - 56
        size = text.fit(_WORDS, PANEL, bottom - 66)
        if size < (comfortable := max(_COMFORTABLE, self.least)):
            size = text.fit(comfortable, PANEL, bottom - highest)
        panel = min(lowest, bottom - text.height(size, PANEL)) if words else 0
        drawing = None if card.picture else _drawing(face, is_bust=bool(words))
        return SetCard(card, words, size, drawing, Sized(tags, tag_size), figures, panel=panel)

    def reference(self, title: str, wordings: Iterable[list[Part]]) -> Reference:
        """The fullest wording that can be read."""
        heading = Sized(plain(title), Text([(title, "")]).fit(8, PANEL, 10.5))
        for wording in wordings:
            parts = [replace(part, text=plain(part.text), lead=plain(part.lead)) for part in wording]
            paragraphs = [(part.text, "") if part.form == "heading" else (part.lead, part.text) for part in parts]
            size = Text(paragraphs).fit(5.6, PANEL, self.height - 2 * EDGE - 14 - 7)
            if size >= self.least:
                break
        return Reference(heading, parts, size, size < self.least)


def _drawing(face: PrintedFace, is_bust: bool) -> Element | None:
    if face.design == "own":
        return design.landscape(face.name, face.symbol)
    if face.design == "numbered":
        return None
    if face.design == "joker":
        return design.jester()
    if face.index in ("J", "Q", "K"):
        return design.court(face.index, face.symbol, alone=is_bust)
    return (design.close_pips if is_bust else design.pips)(face.index, face.symbol)


def _words(face: PrintedFace, numbers: tuple[Number, ...]) -> tuple[Paragraph, ...]:
    """`numbers` are those that have no room as figures."""
    listed = " · ".join(f"{number.name.replace('-', ' ')} {number.words}" for number in numbers)
    found = [
        Paragraph("", plain(face.text)),
        *(Paragraph(plain(f"{power.title}: "), plain(power.text)) for power in face.powers),
        Paragraph("", plain(face.flavour), is_flavour=True),
        Paragraph(plain(listed), ""),
    ]
    return tuple(each for each in found if each.lead or each.text)


def _text(words: tuple[Paragraph, ...]) -> Text:
    return Text([(each.lead, each.text) for each in words])
