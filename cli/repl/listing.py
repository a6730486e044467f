"""Drawing the menu: each move with its rule's sentence, or as much of that as there is room for."""

from functools import cached_property
from itertools import groupby

from rich.text import Text

from cardwright.cli.repl import cards
from cardwright.cli.repl.cards import Form
from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.screen import padded
from cardwright.interpreter.runtime import notation
from cardwright.workbench.table.menu import Entry, Menu
from cardwright.workbench.table.offers import Offer, Offers
from cardwright.workbench.table.question import sentence

_WIDEST_MOVE = 32  # with longer moves there is no room beside them
_MOST_RAGGED = 3  # lines for the moves of one card; more are set in columns
_MOST_IN_FULL = 40  # in a longer menu, a run of numbers is shown by its ends


class Listing:
    def __init__(self, faces: Faces, menu: Menu, entries: list[Entry] | None = None) -> None:
        """`entries` are those of the menu to show, under the numbers that they have there."""
        self.faces = faces
        self.screen = faces.screen
        self.menu = menu
        self.entries = menu.entries if entries is None else entries
        self.sentences = {entry.option: sentence(menu.state.game.rules, entry.option) for entry in self.entries}
        self.digits = len(str(len(menu.entries)))
        numbers = {entry: number for number, entry in enumerate(menu.entries, 1)}
        self.labels = {entry: self._label(numbers[entry], entry) for entry in self.entries}

    def lines(self, room: int) -> list[Text]:
        """The fullest layout that takes no more than `room` lines, or else the shortest."""
        if self.faces.names.own:
            return self._with_cards(room)
        if len(set(self.sentences.values())) == 1 and len(self.entries) > 1:
            said = self.screen.wrap(next(iter(self.sentences.values())), "dim", indent=1)
            return [*said, *self.columns()]
        layouts = [self._beside(whole=True), self._beside(whole=False)]
        if not self.screen.bounded or max(label.cell_len for label in self.labels.values()) <= _WIDEST_MOVE:
            for lines in layouts:
                if len(lines) <= room:
                    return lines
        moves = self._by_card()
        if len(moves) > room:
            moves = min(self.columns(), self.screen.flow(self.labels.values(), gap="  "), key=len)
        return moves + self._legend(room - len(moves))

    def _with_cards(self, room: int) -> list[Text]:
        """Each move with its own card's price, numbers and text. A sentence that several share is said once."""
        if len(self.entries) > _MOST_IN_FULL and self.screen.bounded:
            return self.columns()
        screen, offers = self.screen, self._offers
        column = min(_WIDEST_MOVE, max(label.cell_len for label in self.labels.values())) + 3

        def rows(form: Form) -> list[Text]:
            heads = ((entry, Text.assemble(" ", label, "  ")) for entry, label in self.labels.items())
            return [padded(head, column) + self._beside_card(entry, form) for entry, head in heads]

        def wrapped(form: Form) -> list[Text]:
            return [line for row in rows(form) for line in screen.wrap(row, hang=column)]

        def flowed(*, numbers: bool) -> list[Text]:
            items = []
            for entry, offer in offers.items():
                price = [screen.text(f"({offer.price})", "dim")] if offer.price else []
                figures = cards.short(self.faces, offer.numbers, ()) if numbers else []
                items.append(Text(" ").join([self.labels[entry], *price, *figures]))
            return screen.flow(items, gap="  ")

        shared = {offer.general: entry.words[0] for entry, offer in offers.items() if self._shares(entry)}
        general = (f"{verb}: {said}" for said, verb in shared.items() if said and self._is_whole)
        legend = [line for said in general for line in screen.wrap(said, "dim", indent=1, hang=2)]
        # The table explains short numbers, but a later pick may have pushed it off the screen.
        shown = [number for offer in offers.values() for number in offer.numbers]
        key = screen.wrap(cards.key(self.faces, shown, Form.SHORT), "dim", indent=3) if self.menu.start else []
        full = wrapped(Form.LABELLED)
        layouts = [
            full + legend,
            full,
            wrapped(Form.SHORT) + key,
            [*map(screen.cut, rows(Form.SHORT)), *key],
            flowed(numbers=True) + key,
            flowed(numbers=False),
            screen.flow(self.labels.values(), gap="  "),
        ]
        return next((lines for lines in layouts if len(lines) <= room), min(layouts, key=len))

    @cached_property
    def _offers(self) -> dict[Entry, Offer]:
        offers = Offers(self.menu)
        return {entry: offers.of(entry) for entry in self.entries}

    @property
    def _is_whole(self) -> bool:
        """Whether these are the moves of a turn. For a later pick or a card's question, the sentence has been said."""
        return not self.menu.start and any(entry.option.rule.kind in ("action", "reaction") for entry in self.entries)

    def _shares(self, entry: Entry) -> bool:
        """Whether its rule's sentence goes under the list, rather than beside it."""
        return self._offers[entry].card is not None or sum(e.words[0] == entry.words[0] for e in self.entries) > 1

    def _beside_card(self, entry: Entry, form: Form) -> Text:
        offer, screen = self._offers[entry], self.screen
        if offer.card is None:
            return screen.text(offer.general if self._is_whole and not self._shares(entry) else "", "dim")
        tags = [tag for tag in self.menu.names.tags[offer.card] if tag not in self.menu.names.usual_tags]
        said = (cards.labelled if form is Form.LABELLED else cards.short)(self.faces, offer.numbers, tags)
        said = [screen.text(offer.price), *said] if offer.price else said
        if offer.rival is not None and self.menu.state.game.players > 2:
            said.append(screen.text(f"seat {offer.rival}'s", "dim"))
        return screen.text(" · ", "dim").join(filter(None, [Text(", ").join(said), screen.text(offer.text, "dim")]))

    def _label(self, number: int, entry: Entry) -> Text:
        figure = f"{number:>{self.digits}}{'.' if self.screen.plain else ''} "
        words = self.menu.names.phrase(entry.words, self.menu.state.player, len(self.menu.start)) or "done"
        ending = self.screen.text("" if entry.whole or self.menu.start else " …", "dim")
        return Text.assemble((figure, "yellow"), self.faces.paint(words), ending)

    def _beside(self, *, whole: bool) -> list[Text]:
        """A line for each move. Neighbours share their sentence, and one that comes again later is cut short."""
        column = max(label.cell_len for label in self.labels.values()) + 3
        lines, said = [], set()
        for words, group in groupby(self.entries, lambda each: self.sentences[each.option]):
            first, *others = (padded(Text(" ") + self.labels[entry], column) for entry in group)
            line = first + self.screen.text(words, "dim")
            line, *rest = (
                self.screen.wrap(line, hang=column) if whole and words not in said else [self.screen.cut(line)]
            )
            # The sentence runs on beside the moves that share it, but not where it may be read aloud.
            shared = 0 if self.screen.plain else min(len(others), len(rest))
            beside = [label + more[column:] for label, more in zip(others[:shared], rest, strict=False)]
            lines += [line, *beside, *rest[shared:], *others[shared:]]
            said.add(words)
        return lines

    def _by_card(self) -> list[Text]:
        groups = [[self.labels[each] for each in group] for _, group in groupby(self.entries, lambda each: each.card)]
        first = max(labels[0].cell_len for labels in groups)
        lines = []
        for labels in groups:
            its = self.screen.flow([padded(labels[0], first), *labels[1:]], hang=first + 2, gap="  ")
            lines += its if len(its) <= _MOST_RAGGED else self._aligned(labels)
        return lines

    def _aligned(self, labels: list[Text]) -> list[Text]:
        width = max(label.cell_len for label in labels)
        return self.screen.flow((padded(label, width) for label in labels), gap="  ")

    def columns(self) -> list[Text]:
        labels = list(self.labels.values())
        if not self.screen.bounded:
            return [Text.assemble(" ", label) for label in labels]
        return self._aligned(self._abridged() if len(labels) > _MOST_IN_FULL else labels)

    def _abridged(self) -> list[Text]:
        def run(numbered: tuple[int, Entry]) -> object:
            at, entry = numbered
            value = notation.number(entry.words[-1])
            return at if value is None else (entry.option, entry.words[:-1], entry.whole, value - at)

        labels = []
        for _, numbered in groupby(enumerate(self.entries), run):
            whole = [self.labels[entry] for _, entry in numbered]
            labels += [*whole[:2], self.screen.text("and so on", "dim"), whole[-1]] if len(whole) > 4 else whole
        return labels

    def _legend(self, room: int) -> list[Text]:
        """The sentences of the rules on offer. Those of a single card come first, as the least familiar."""
        cards = {option: len({e.card for e in self.entries if e.option is option}) for option in self.sentences}
        ranked = sorted(self.sentences, key=lambda option: (not option.picks, cards[option]))
        said = list(dict.fromkeys(_titled(option.rule.title.text, self.sentences[option]) for option in ranked))
        if len(said) > room:
            said = [*said[: max(0, room - 1)], " Type a card to read what it can do."][: max(0, room)]
        return [self.screen.cut(self.screen.text(words, "dim")) for words in said]


def _titled(title: str, said: str) -> str:
    return f" {said}" if said.startswith(title) else f" {title}: {said}"
