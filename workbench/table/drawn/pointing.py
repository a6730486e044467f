"""From the words of a move to the spots on a scene that they mean, and back."""

from dataclasses import dataclass
from functools import lru_cache

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Option, Value
from cardwright.dsl.typed.types import CARD, Type, Var
from cardwright.interpreter.moves.card_sets import CardSets
from cardwright.interpreter.moves.move_tree import MoveTree, Picks
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.sight.copies import Sight, bare
from cardwright.interpreter.sight.figures import Figures
from cardwright.interpreter.state import State
from cardwright.workbench import card_numbers
from cardwright.workbench.table.drawn.scene import Piece, Scene, card_spot, pile_id, place_spot, player_spot
from cardwright.workbench.table.drawn.voice import Voice, pick_at, pile_counted
from cardwright.workbench.table.families import Words

_TRAY = "tray"


@dataclass(frozen=True)
class Target:
    """What a word of a move points at."""

    spot: str | None  # None for a number, a suit or the like
    tray: tuple[Piece, ...] = ()  # for a card that the scene does not draw: each copy on offer


class Pointer:
    """For the viewer of a scene, who decides now."""

    def __init__(self, state: State, voice: Voice, scene: Scene) -> None:
        self.state, self.voice, self.rules, self.machine = state, voice, state.game.rules, state.game.machine
        self.sight = Sight(self.machine, state.slots, state.player)
        self.figures = Figures(self.machine, state.slots, state.player)
        spread = [pile for pile in scene.piles() if pile.shape != "stack"]
        self.drawn = {piece.spot for pile in spread for piece in pile.pieces}
        self.drawn |= {place_spot(pile.id, at + 1) for pile in spread for at in range(len(pile.pieces))}
        self.drawn |= {pile.id for pile in spread if pile.row}
        self._indexes = {option: at for at, option in enumerate(self.machine.program.options)}
        self._trees: dict[Option, MoveTree] = {}

    def target(self, option: Option, start: Words, word: str) -> Target:
        """Of a word that may follow a start."""
        pick, earlier = pick_at(option, len(start) - 1), start[1 : len(option.picks)]
        if pick.form == "number":
            pile = self._pile_counted(option, start)
            spot = pile and place_spot(pile, int(word))
            return Target(spot if spot and spot in self.drawn else None)
        if pick.var.type.is_piles:
            spot = self.pile_spot(pick.var.type, word)
            return Target(spot if spot in self.drawn else None)
        if pick.var.type.kind != "cards":
            return Target(player_spot(int(word)) if pick.var.type.kind == "players" else None)
        copies = self.sight.matching(word) & self._offered(option, self._picks(option, earlier))
        known = max(members(copies & self.figures.known), key=self.sight.look, default=None)
        if known is not None and (spot := self._spot(known)) in self.drawn:
            return Target(spot)
        spot, name = f"{_TRAY}/{word}", bare(word)
        numbers = () if known is None else card_numbers.numbers(self.rules, name, self.figures.of(known))
        piece = Piece(name, self.voice.card(name), spot, numbers)
        return Target(spot, (piece,) * (max(1, copies.bit_count()) if pick.form == "some" else 1))

    def card_at(self, spot: str) -> int | None:
        """A card that the viewer can place there."""
        return next((card for card in members(self.figures.known) if self._spot(card) == spot), None)

    def word_for(self, card: int) -> str:
        """The word that means this copy and no other kind."""
        return self.sight.word(card, self.figures.known)

    def pile_spot(self, type: Type, word: str) -> str:
        """Of the word for a pile of a row."""
        first = self.machine.program.first_zone[self.rules.zones[fold(type.attribute.name if type.attribute else "")]]
        return self._pile_id(first + next(members(notation.named(self.rules, type, word))))

    def _pile_id(self, pile: int) -> str:
        zone, owner = self.machine.program.zones[pile]
        return pile_id(zone.name, zone.owner, owner, self.machine.program.position(pile))

    def _spot(self, card: int) -> str:
        return card_spot(self._pile_id(self.sight.where(card)), self.rules.deck.names[card], self.sight.number(card))

    def _offered(self, option: Option, picks: Picks) -> int:
        if option not in self._trees:
            self._trees[option] = MoveTree(self.machine, self.state.slots, self._indexes[option], None)
        offer = self._trees[option].offer(picks)
        return offer.pool if isinstance(offer, CardSets) else sum(1 << member for member in offer)

    def _picks(self, option: Option, words: Words) -> Picks:
        picks: Picks = ()
        for pick, word in zip(option.picks, words, strict=False):
            if pick.form == "number":
                picks = (*picks, int(word))
            elif pick.var.type.kind == "cards":
                picks = (*picks, next(members(self.sight.matching(word) & self._offered(option, picks))))
            else:
                picks = (*picks, next(members(notation.named(self.rules, pick.var.type, word))))
        return picks

    def _pile_counted(self, option: Option, start: Words) -> str | None:
        """The pile in which the next pick is a position, where the move so far says whose it is."""
        pile = pile_counted(self.rules, option.picks[len(start) - 1])
        if pile is None or pile.zone.owner == "card":
            return None
        if pile.which is not None:
            said = zip(option.picks, start[1:], strict=False)
            return next((self.pile_spot(p.var.type, word) for p, word in said if p.var in pile.which.free), None)
        whose, owner = pile.owners, None
        if whose is not None and whose.free <= {option.me}:
            asked = _asked(option, whose)
            owner = next(members(self.machine.ask(self.state.slots, asked, self.state.player or 0)), None)
        elif whose is not None:
            said = zip(option.picks, start[1:], strict=False)
            owner = next((int(word) for pick, word in said if terms.is_read(whose, pick.var)), None)
        return pile_id(pile.zone.name, pile.zone.owner, owner)


@lru_cache(maxsize=64)
def _asked(option: Option, whose: terms.Term) -> Value:
    """A machine compiles each value that it is asked for once."""
    return Value("owner", "value", whose, option.me, Var("card", CARD), option.span)
