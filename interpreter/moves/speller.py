"""The words of the moves on offer at one moment, where two copies of a card may be two choices."""

from collections.abc import Iterable, Sequence

from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Pick
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import Machine, Slots
from cardwright.interpreter.runtime.notation import Move
from cardwright.interpreter.sight.copies import Sight

_MOVE_WORK = 1500  # to put a move into words


class Speller:
    """A copy is named bare unless another that looks different could stand in its place, under any rule of the verb."""

    def __init__(self, machine: Machine, slots: Slots, offered: Sequence[int]) -> None:
        """`offered` are the options of the prompt."""
        self.machine, self.program, self.slots, self._offered = machine, machine.program, slots, offered
        self.sight = Sight(machine, slots, max(0, machine.read(slots, "now.player")))
        self._copies = self.program.tables["COPIES"]
        self.first_offers: dict[int, int] = {}  # by option: what its first step offers, if the caller has asked it
        self._rivals: dict[tuple[int, ...], int] = {}
        self._words: dict[tuple[int, int], str] = {}

    def move(self, option: int, picks: tuple[int, ...]) -> Move:
        self.machine.meter.charge(_MOVE_WORK)
        return Move.of(self.machine.game, self.program.options[option], option, picks, self.words(option, picks))

    def words(self, option: int, picks: tuple[int, ...]) -> list[str]:
        """Of a move or of its start, after the verb."""
        found: list[str] = []
        for level, (pick, value) in enumerate(zip(self.program.options[option].picks, picks, strict=False)):
            if pick.var.type.kind == "cards":
                found += sorted(self.cards(option, picks[:level], value if pick.form == "some" else 1 << value))
            else:
                found += notation.spell(self.machine.game, pick, value)
        return found

    def cards(self, option: int, earlier: tuple[int, ...], cards: int) -> list[str]:
        """The word for each of some cards, as the pick that follows `earlier`."""
        if not self.program.tables["APART"][option] or all(self._copies[card] == 1 << card for card in members(cards)):
            return self.machine.game.deck.named(cards)
        if (option, *earlier) not in self._rivals:
            self._rivals[option, *earlier] = self._on_offer(option, earlier)
        among = self._rivals[option, *earlier]
        for card in members(cards):
            if (card, among) not in self._words:
                self._words[card, among] = self.sight.word(card, among)
        return [self._words[card, among] for card in members(cards)]

    def in_order(self, option: int, level: int, offered: int) -> Iterable[int]:
        """What a step offers, in an order that does not depend on which copy has which index."""
        if self.program.options[option].picks[level].var.type.kind != "cards":
            return members(offered)
        found: list[int] = []
        while offered:  # a look starts with the name, and the names are in order already
            copies = offered & self._copies[(offered & -offered).bit_length() - 1]
            found += sorted(members(copies), key=self.sight.look) if copies & copies - 1 else [copies.bit_length() - 1]
            offered ^= copies
        return found

    def _on_offer(self, option: int, earlier: tuple[int, ...]) -> int:
        ours, found = self.program.options[option], 0
        with self.machine.lock:
            self.machine.use(self.slots)
            for rival in self._offered:
                if self.program.options[rival].verb == ours.verb:
                    found |= self._cards_after(rival, list(zip(ours.picks, earlier, strict=False)))
        return found

    def _cards_after(self, option: int, earlier: list[tuple[Pick, int]]) -> int:
        """The cards that an option would take as the next word."""
        machine, first = self.machine, self.program.tables["FIRST_STEP"][option]
        for level, pick in enumerate(self.program.options[option].picks):
            known = self.first_offers.get(option) if level == 0 and pick.form == "one" else None
            offered: int = machine.space["STEPS"][first + level]() if known is None else known
            if level == len(earlier) or pick.form == "some":
                return offered if pick.var.type.kind == "cards" else 0
            made, value = earlier[level]
            member = value - (machine.work[machine.base] if pick.form == "number" else 0)
            if not (made.var.type.like(pick.var.type) and member >= 0 and offered >> member & 1):
                break
            machine.work[machine.args + level] = value
        return 0
