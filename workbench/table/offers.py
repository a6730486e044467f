"""What is said beside a move: its price, and the numbers and the text of the card that it is about."""

from collections.abc import Callable
from dataclasses import dataclass

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.nodes import Pick
from cardwright.dsl.typed.rulebook import sentences
from cardwright.interpreter.moves.why import Reason
from cardwright.interpreter.sight.copies import Sight, bare
from cardwright.interpreter.sight.figures import Figures
from cardwright.workbench import card_numbers
from cardwright.workbench.card_numbers import Number
from cardwright.workbench.table.menu import Entry, Menu, is_listed_by_card
from cardwright.workbench.table.question import explanation


@dataclass(frozen=True)
class Offer:
    general: str  # the sentence of its rule, which other cards' moves share
    card: str | None = None
    price: str | None = None  # such as "3 mana"
    numbers: tuple[Number, ...] = ()
    text: str = ""  # the card's own
    rival: int | None = None  # the other seat in whose pile the card lies


class Offers:
    def __init__(self, menu: Menu) -> None:
        self.menu, self.state = menu, menu.state
        self.machine, self.rules = menu.state.game.machine, menu.state.game.rules
        self.figures = Figures(self.machine, menu.state.slots, menu.state.player)

    def of(self, entry: Entry) -> Offer:
        """It is about the first word that is still to be chosen, if that is a card."""
        rules, option, at = self.rules, entry.option, max(1, len(self.menu.start))
        word = bare(entry.words[at]) if self.menu.names.own and at < len(entry.words) else ""
        pick = option.picks[min(at, len(option.picks)) - 1] if word else None
        if pick is None or not self._is_about_one_card(entry, pick, at):
            return Offer(explanation(rules, option))
        general = " ".join(sentences(rules, option.rule)) if at == 1 else ""
        text = rules.cards[fold(word)].text
        if at == 1 and option.rule.ability and option.rule.kind in ("action", "reaction"):
            general, text = "", " ".join(sentences(rules, option.rule)) or text
        card = self._copy(entry, at) if pick.var.type.kind == "cards" else None
        if card is None:
            return Offer(general, word, None, card_numbers.printed(rules, word), text)
        zone, owner = self.machine.program.zones[self.machine.read(self.state.slots, "WHERE", card)]
        numbers = card_numbers.numbers(rules, word, self.figures.of(card), zone)
        price = card_roles.price_of(rules, option) if at == 1 else None
        amount = self.figures.about_card(price.amount, card) if price else None
        rival = owner if zone.owner == "player" and owner != self.state.player else None
        if price is None or amount is None:
            return Offer(general, word, None, numbers, text, rival)
        words = f"{amount} {price.track.name}" if price.track else f"{price.number} {amount}"
        return Offer(general, word, words, tuple(each for each in numbers if each.name != price.number), text, rival)

    def _is_about_one_card(self, entry: Entry, pick: Pick, at: int) -> bool:
        names_a_card = pick.var.type.kind == "cards" or pick.var.type.attribute is self.rules.deck.naming
        is_by_card = bool(self.menu.start) or is_listed_by_card(self.rules, entry.option) or len(self.menu.verbs) == 1
        names_several = pick.form == "some" and len(entry.words) > at + 1
        return names_a_card and is_by_card and not names_several

    def _copy(self, entry: Entry, at: int) -> int | None:
        """Which card a word of a move means, if the player can place it."""
        words, state = entry.words, self.state
        while not self.menu.is_move(words) and (following := self.menu.next_words(words)):
            words = (*words, following[0])
        move = state.game.referee.find(state.slots, " ".join(words))
        if move is None:
            return None
        picks = self.machine.program.options[move.option].picks
        level = min(at, len(picks)) - 1
        cards = move.picks[level] if picks[level].form == "some" else 1 << move.picks[level]
        cards &= Sight(self.machine, state.slots, state.player).matching(words[at]) & self.figures.known
        return cards.bit_length() - 1 if cards else None

    def shortfall(self, reason: Reason, called: Callable[[str], str] = str) -> str | None:
        """For a move that is refused: what its card costs, if that is more than the player has."""
        if reason.attempt is None:
            return None
        option, card = reason.attempt
        price, seat = card_roles.price_of(self.rules, option), self.state.player
        if price is None or price.track is None:
            return None
        amount, held = self.figures.about_card(price.amount, card), self.state.value(price.track.name, seat)
        unseen = price.track.secret and price.track.owner == "shared"
        if unseen or amount is None or not isinstance(held, int) or held >= amount:
            return None
        return f"{called(self.rules.deck.names[card])} costs {amount} {price.track.name}, and you have {held}."
