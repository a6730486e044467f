"""Numbers that rules work out, as far as one seat could work them out too."""

from dataclasses import dataclass

from cardwright.dsl.typed import card_roles, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.hidden import hidden_reads
from cardwright.dsl.typed.nodes import Value
from cardwright.dsl.typed.terms import Spread, Stored, Term
from cardwright.interpreter.runtime.errors import RunError
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.sight.copies import sees_track


@dataclass(frozen=True)
class Figure:
    """One of a card's numbers."""

    name: str
    value: int  # as it stands; as printed, where that depends on something that the seat has not seen
    printed: int


class Figures:
    def __init__(self, machine: Machine, slots: Slots, seat: int | None) -> None:
        self.machine, self.slots, self.seat = machine, slots, seat
        game = self.game = machine.game
        self.known = machine.known(slots, seat)
        self._names = card_roles.counted(game)
        self._open: dict[tuple[Value, int], bool] = {}

    def of(self, card: int) -> tuple[Figure, ...]:
        """The numbers that rules count with, of a card that the seat can place. One that it lacks is left out."""
        found = []
        for key in self._names:
            number, face = self.game.numbers.get(key), self.game.card_at(card).attributes.get(key)
            printed = face if isinstance(face, int) else 0
            now = self.about_card(number, card) if number and not number.term.fixed else None
            if isinstance(face, int) or now:
                found.append(Figure(key, printed if now is None else now, printed))
        return tuple(found)

    def counted_as(self, card: int) -> list[str]:
        """What a card counts as, where that is not printed on it. A number that `of` gives is left to that."""
        deck, found = self.game.deck, list[str]()
        for key, value in self.game.counted_as.items():
            now = None if self.game.unlisted(key) else self.about_card(value, card)
            if now is not None and (attribute := deck.attributes.get(key)):
                labels = (attribute.labels[at] for at in members(now & ~attribute.of_card[card]))
                found += [f"{key} {label}" if label.isdigit() else label for label in labels]
            elif now is not None and now != deck.numbers[key][card] and (key not in self._names or value.term.fixed):
                found.append(f"{key} {now}")
        return found

    def about_card(self, value: Value, card: int) -> int | None:
        """For the seat itself as `me`. None if the seat could not work it out."""
        me = max(0, self.seat or 0)
        if not self.known >> card & 1:
            return None
        if (value, me) not in self._open:
            reads = hidden_reads(value.term, value.card)
            self._open[value, me] = all(self._is_in_sight(read, value, me) for read in reads)
        return self._ask(value, me, card) if self._open[value, me] else None

    def about_player(self, value: Value, player: int) -> int | None:
        reads = hidden_reads(value.term)
        return self._ask(value, player, 0) if all(self._is_in_sight(read, value, player) for read in reads) else None

    def _ask(self, value: Value, me: int, card: int) -> int | None:
        try:
            return self.machine.ask(self.slots, value, me, card)
        except RunError:  # a value need make sense only where a rule uses it
            return None

    def _is_in_sight(self, read: Term, value: Value, about: int) -> bool:
        """Whether the seat can see all of something that a value reads, with `about` as `me`."""
        machine, program, known = self.machine, self.machine.program, self.known
        if isinstance(read, terms.Const):  # the piles on all cards together say nothing of any one card
            return not read.value & ~known or read.value == self.game.deck.all
        if not (isinstance(read, terms.Pile) or (isinstance(read, Stored) and read.track.secret)):
            return known == self.game.deck.all
        whose = read.owners if isinstance(read, terms.Pile) else read.owner
        if isinstance(whose, Spread) and terms.is_read(whose.of, value.me):
            owners = list(members(whose.table[about]))
        elif terms.is_read(whose, value.me):
            owners = [about]
        else:
            owners = list(range(program.owners(read.zone if isinstance(read, terms.Pile) else read.track)))
        if isinstance(read, Stored):
            return all(sees_track(program, read.track, owner, self.seat) for owner in owners)
        first = program.first_zone[read.zone]
        piles = (first + owner * read.zone.size + at for owner in owners for at in range(read.zone.size))
        return not any(machine.read(self.slots, "HOLDS", pile) & ~known for pile in piles)
