"""Naming several cards in the order in which they were laid, as a player would name those of a trick.

The order is worked out from a seat's own events, and by the cards' names, so it tells the seat nothing new.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter.events import Event, Gathered, Moved, PileName, Shuffled, Turned

Arrivals = Mapping[tuple[PileName, str], int]  # by pile and card: the later it was seen to come there, the higher


def in_order_laid(game: Checked, happened: Iterable[Event], before: Arrivals) -> tuple[tuple[Event, ...], Arrivals]:
    """The same events with their cards in that order, and the arrivals after them."""
    table = _Table(game, before)
    return tuple(map(table.follow, happened)), table.arrivals


class _Table:
    def __init__(self, game: Checked, before: Arrivals) -> None:
        self.game = game
        self.arrivals = dict(before)
        self._latest = max(before.values(), default=0)

    def follow(self, event: Event) -> Event:
        match event:
            case Moved(cards, _, source, to) if cards:
                _, cards = self._move([(source, card) for card in cards], to)
                return replace(event, cards=cards)
            case Gathered(cards, sources, to):
                sources, cards = self._move(list(zip(sources, cards, strict=True)), to)
                return replace(event, cards=cards, sources=sources)
            case Turned(cards, pile, True):
                self._lay([card for card in cards if (pile, card) not in self.arrivals], pile)
            case Shuffled(pile):
                self.arrivals = {key: time for key, time in self.arrivals.items() if key[0] != pile}
        return event

    def _move(self, taken: list[tuple[PileName, str]], to: PileName) -> tuple[tuple[PileName, ...], tuple[str, ...]]:
        """Cards that were not seen to arrive come first, in the order in which they are given."""
        sources, cards = zip(*sorted(taken, key=lambda each: self.arrivals.get(each, 0)), strict=True)
        for each in taken:
            self.arrivals.pop(each, None)
        self._lay(cards, to)
        return sources, cards

    def _lay(self, cards: Iterable[str], pile: PileName) -> None:
        """Players sort their hands, and a face-down heap keeps no order."""
        zone = self.game.zones.get(fold(pile.zone))
        if zone is not None and not zone.played_from and (zone.face_up or zone.ordered):
            for card in cards:
                self._latest += 1
                self.arrivals[pile, card] = self._latest
