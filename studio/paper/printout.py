"""All that is to be printed, set and dealt onto sheets, for either format."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from cardwright.dsl.diagnostics import Diagnostic, RulesError, Span
from cardwright.dsl.spelling import listed
from cardwright.dsl.tools.book import Book, book_of
from cardwright.dsl.typed.nodes import Checked
from cardwright.studio.paper.typesetting import READABLE, Reference, SetCard, Typesetter, plain
from cardwright.workbench.printing import deck, pages
from cardwright.workbench.printing.layout import Layout
from cardwright.workbench.printing.reference import wordings

PARTS = ("cards", "reference", "rulebook", "playtest")
_LONGEST_TITLE = 26  # in a sheet's margin


@dataclass(frozen=True)
class Earlier:
    """The version that was printed before."""

    rules: Checked
    pictures: deck.Pictures


@dataclass(frozen=True)
class Sheet:
    slots: list[tuple[float, float, int | None]]  # where each stands, and which of the cards; None is a reference card
    is_back: bool
    notes: tuple[str, ...]  # for its margin, one under each column


@dataclass(frozen=True)
class Printout:
    title: str
    span: Span
    layout: Layout
    cards: list[SetCard]
    reference: Reference | None
    sheets: list[Sheet]
    pages: list[pages.Page]
    withdrawn: list[str]  # the cards of the earlier version to take out of the deck
    warnings: list[Diagnostic]

    @property
    def summary(self) -> str:
        def counted(number: int, noun: str) -> list[str]:
            return [f"{number:,} {noun}{'s' * (number > 1)}"] if number else []

        fronts = [sheet for sheet in self.sheets if not sheet.is_back]
        slots = [card for sheet in fronts for *_, card in sheet.slots]
        cards = counted(len(slots) - slots.count(None), "card") + counted(slots.count(None), "reference card")
        sheets = [f"{listed(cards)} on {each}" for each in counted(len(fronts), "sheet")]
        return listed([*sheets, *("the rulebook" if page.in_columns else "a playtest sheet" for page in self.pages)])

    @property
    def is_empty(self) -> bool:
        return not (self.sheets or self.pages)


def prepare(
    rules_for: Callable[[int | None], Checked],
    players: int | None,
    layout: Layout,
    parts: Collection[str],
    pictures: deck.Pictures,
    earlier: Earlier | None = None,
) -> Printout:
    """Without a number of players, the rules are worded for the fewest and there are reference cards for the most."""
    rules, setter = rules_for(players), Typesetter(layout)
    book, span = book_of(rules), rules.merged.title.span
    every = deck.paper_cards(rules) if "cards" in parts else {}
    wanted, withdrawn, warnings = list(every.values()), list[str](), list[Diagnostic]()
    if earlier and "cards" in parts:
        wanted, withdrawn, warnings = deck.changed(every, deck.paper_cards(earlier.rules), pictures, earlier.pictures)
    if earlier and "rulebook" not in parts:
        warnings += _reworded(span, book, book_of(earlier.rules))
    wanted, unusable = deck.with_pictures([card for card in wanted if card.face.copies], pictures)
    cards = [setter.card(card) for card in wanted]
    cramped = {each.card.face.name: each.card.span for each in cards if each.is_cramped}
    warnings += [*unusable, *deck.wordless(wanted), *(_cramped(at, name) for name, at in cramped.items())]

    reference = setter.reference(book.title, wordings(rules, book)) if "reference" in parts else None
    reference = reference if reference and reference.parts else None
    if reference and reference.is_cramped:
        warnings.append(_cramped(span, "the reference card"))
    dealt: list[int | None] = [at for at, each in enumerate(cards) for _ in range(each.card.face.copies)]
    dealt += [None] * (players or rules.merged.players.most) * bool(reference)

    written = []
    if "rulebook" in parts:
        notes = [f"numbers as for {rules.players}"] * (not players and _varies(rules, rules_for))
        written.append(pages.rulebook_page(rules, book, notes, cramped))
    if "playtest" in parts:
        written.append(pages.playtest_page(rules, book, layout.sheet[1]))
    title = plain(book.title)
    sheets = _sheets(dealt, layout, title)
    return Printout(title, span, layout, cards, reference, sheets, list(map(_plain, written)), withdrawn, warnings)


def _cramped(span: Span, name: str) -> Diagnostic:
    problem = f"the words of {name} fit only in letters smaller than {READABLE} points"
    return Diagnostic(span, "small-print", problem, "shorten them, or print larger cards", "warning")


def _reworded(span: Span, book: Book, old: Book) -> list[Diagnostic]:
    now, before = ({each.title: [x.text for x in each.passages] for each in one.chapters} for one in (book, old))
    titles = [f'"{title}"' for title in now | before if now.get(title) != before.get(title)]
    if not titles:
        return []
    problem = f"the rulebook has changed under {listed(titles)}"
    return [Diagnostic(span, "new-rulebook", problem, "print it again too", "note")]


def _varies(rules: Checked, rules_for: Callable[[int | None], Checked]) -> bool:
    """Whether the sentences would read otherwise for more players."""
    most = rules.merged.players.most
    if most == rules.players or not any("{" in span.text for span in rules.wording):
        return False
    try:
        return rules_for(most).wording != rules.wording
    except RulesError:
        return True


def _sheets(dealt: list[int | None], layout: Layout, title: str) -> list[Sheet]:
    """Reference cards have no backs, so that none is shuffled in."""
    holds, sheets = len(layout.places()), []
    starts = range(0, len(dealt), holds)
    short = title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…"
    scale = "Print at 100%: cards are {} × {} mm".format(*layout.card)
    for number, start in enumerate(starts, 1):
        for is_back in (False, True) if layout.has_backs else (False,):
            placed = zip(layout.places(is_back), dealt[start : start + holds], strict=False)
            slots = [(x, y, card) for (x, y), card in placed if card is not None or not is_back]
            sheets.append(Sheet(slots, is_back, () if is_back else (f"{short} · {number} of {len(starts)}", scale)))
    return sheets


def _plain(page: pages.Page) -> pages.Page:
    parts = [
        replace(part, text=plain(part.text), lead=plain(part.lead), cells=tuple(map(plain, part.cells)))
        for part in page.parts
    ]
    title, subtitle, facts, introduction = map(plain, (page.title, page.subtitle, page.facts, page.introduction))
    return pages.Page(title, subtitle, facts, introduction, parts, page.in_columns)
