"""Why something that was pointed at cannot be done, and the moves that a table shows although they are barred."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import capital
from cardwright.dsl.typed import queries
from cardwright.dsl.typed.nodes import Option, Pick
from cardwright.dsl.typed.rulebook import sentences
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.state import State
from cardwright.workbench.table.drawn.pointing import Pointer
from cardwright.workbench.table.drawn.scene import player_spot
from cardwright.workbench.table.drawn.voice import Voice, pick_at
from cardwright.workbench.table.families import Words
from cardwright.workbench.table.menu import Menu
from cardwright.workbench.table.offers import Offers
from cardwright.workbench.table.placing import placing, tops_offered, zones_offered

_MOST_REASONS = 3


@dataclass(frozen=True)
class Bar:
    move: str  # as far as it was tried
    reason: str  # the rule's own lines stand in it between backticks
    rule: str | None
    says: str  # the rule's sentences
    place: Span | None


@dataclass(frozen=True)
class Barred:
    label: str
    words: Words


def reason_for(state: State, voice: Voice, words: Sequence[str]) -> Reason:
    """For words that are neither a legal move nor the start of one."""

    def wording(pick: Pick, word: str) -> str:
        return f"picking {voice.word(pick, word)}" if pick.var.type.kind == "players" else voice.word(pick, word)

    return state.game.explainer.explain(state.slots, " ".join(words), wording)


class Bars:
    def __init__(self, menu: Menu, pointer: Pointer) -> None:
        self.menu, self.pointer, self.voice, self.state = menu, pointer, pointer.voice, menu.state
        program = self.state.game.machine.program
        self.options = [program.options[index] for index in self.state.game.referee.options(self.state.slots)]
        self._verbs = {option.verb for option in self.options}

    def barred(self, starts: Sequence[Words]) -> list[Barred]:
        """At the first step, the moves that need no card. For a card that is picked up, its other plays."""
        if not starts:
            plain = (o.verb for o in self.options if not any(pick.var.type.kind == "cards" for pick in o.picks[:1]))
            return [Barred(capital(verb), (verb,)) for verb in dict.fromkeys(plain) if verb not in self.menu.verbs]
        start, option = starts[0], self.menu.families(starts[0])[0].option
        if len(start) != 2 or option.picks[0].form != "one" or option.picks[0].var.type.kind != "cards":
            return []
        spot = self.pointer.target(option, start[:1], start[1]).spot or ""
        card = self.pointer.card_at(spot)
        tries = () if card is None else self._plays(card, self.options)
        return [Barred(capital(words[0]), words) for words in tries if not self._is_lit(words[:1], spot)]

    def at(self, starts: Sequence[Words], spot: str) -> list[Bar]:
        """Why a spot is not lit. Nothing, where no move would want such a thing."""
        card, seats = self.pointer.card_at(spot), range(self.state.game.players)
        seat = next((each for each in seats if player_spot(each) == spot), None)
        if piles := self._piles_at(starts, spot):
            return self.of_all(piles)
        if card is not None and not starts:
            tries = self._refused(card)
        elif card is not None or seat is not None:
            kind, word = ("players", str(seat)) if card is None else ("cards", self.pointer.word_for(card))
            tries = [(*start, word) for start in starts if any(p.var.type.kind == kind for p in self._next(start))]
            # A play that has no target at all is not among the starts.
            aimed = {each.verb for each in self.options if any(p.var.type.kind == kind for p in each.picks[1:2])}
            tries = tries or [(*each.words, word) for each in self.barred(starts) if starts and each.words[0] in aimed]
        else:
            tries = []
        return self.of_all([words for words in tries if not self._is_lit(words[:-1], spot)])

    def _piles_at(self, starts: Sequence[Words], spot: str) -> list[Words]:
        """The moves that go on with the pile at a spot, or with the pile of the card there."""
        found = []
        for start, option in product(starts, self.options):
            if option.verb == start[0] and len(start) <= len(option.picks):
                type = option.picks[len(start) - 1].var.type
                words = type.attribute.labels if type.attribute and type.is_piles else ()
                found += [(*start, w) for w in words if f"{spot}/".startswith(f"{self.pointer.pile_spot(type, w)}/")]
        return found

    def of_all(self, tries: Sequence[Words]) -> list[Bar]:
        """Each different reason once."""
        found = [self._bar(words) for words in tries if words and not self.menu.families(words)]
        return list({(bar.rule, bar.reason): bar for bar in reversed(found)}.values())[::-1][:_MOST_REASONS]

    def _bar(self, words: Words) -> Bar:
        reason, rules = reason_for(self.state, self.voice, words), self.state.game.rules
        option = next((each for each in self.options if each.verb == words[0] and each.picks), None)
        said = Offers(self.menu).shortfall(reason, self.voice.card) or f"{capital(reason.words)}."
        says = " ".join(sentences(rules, reason.barred_by)) if reason.barred_by else ""
        move = self.voice.phrase(words, self.voice.option_of(words) or option)
        return Bar(capital(move), said, reason.rule, says, reason.span)

    def _is_lit(self, start: Words, spot: str) -> bool:
        """The word for a copy depends on the move, so it is spots that are compared."""
        ways = ((each.option, word) for each in self.menu.families(start) for word in each.next_words(start))
        return any(self.pointer.target(option, start, word).spot == spot for option, word in ways)

    def _next(self, start: Words) -> Iterator[Pick]:
        for option in (family.option for family in self.menu.families(start)):
            if option.picks and (len(start) <= len(option.picks) or option.picks[-1].form == "some"):
                yield pick_at(option, len(start) - 1)

    def _refused(self, card: int) -> list[Words]:
        """The moves that someone who points at a card is likeliest to have meant."""
        later = [action.option for action in self.state.game.rules.actions if action.option.verb not in self._verbs]
        return (
            self._plays(card, self.options)
            or self._plays(card, self.options, any_kind=True)[:1]
            or self._plays(card, later)[:1]
        )

    def _plays(self, card: int, options: Sequence[Option], *, any_kind: bool = False) -> list[Words]:
        """The starts of the moves that such a card, lying where it does, could be the first word of."""
        zone, owner = self.state.game.machine.program.zones[self.pointer.sight.where(card)]
        if zone.owner == "player" and owner != self.state.player:
            return []

        is_played_from = zone.played_from or zone in placing(self.state.game.rules).lent

        def takes(pick: Pick) -> bool:
            most, zones = queries.at_most(pick.pool) if pick.pool else None, zones_offered(pick) | tops_offered(pick)
            at_hand = zone in zones or (pick.source is not None and is_played_from)
            if any_kind:
                return at_hand
            return (most is None or bool(most >> card & 1)) and (at_hand or not (zones or pick.source))

        first_cards = (each for each in options if each.picks and each.picks[0].var.type.kind == "cards")
        word = self.pointer.word_for(card)
        return list(dict.fromkeys((option.verb, word) for option in first_cards if takes(option.picks[0])))
