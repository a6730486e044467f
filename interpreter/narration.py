"""Events in words. It reads nothing but events that are already redacted, so it can give nothing away."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from cardwright.dsl.spelling import listed
from cardwright.dsl.syntax.card_words import word_for
from cardwright.interpreter import events
from cardwright.interpreter.events import Event, PileName

_MOST_NAMED = 13  # more cards than this, moved together, are only counted
# A zone's name that is no noun, such as `pending` or `on-offer`. For a noun that looks like one, "pile" does no harm.
_DESCRIBES = re.compile(
    r"(at|for|in|on|out|up)[- ].+|(.+[- ])?(\w{2,}ed|\w{3,}ing|aside|away|down|up"
    r"|(un)?(bought|built|caught|chosen|dealt|done|drawn|found|given|held|hidden|kept|laid|lost|paid"
    r"|seen|shown|sold|spent|stolen|taken|thrown|won))",
    re.IGNORECASE,
)
_PLURAL = re.compile(r"\w*([- ]\w+)?[^isu]s")  # `discards` and `prize-cards`, but not `bonus` or `deck-of-cards`


@dataclass(frozen=True)
class Narrator:
    """With no field given, it words events as `View.log` does."""

    you: int | None = None  # the seat that is spoken to
    names: Sequence[str] = ()  # by seat; one that has none is "seat 1"
    times: bool = False  # copies are counted, as in `Copper ×10`
    teams: int = 0  # if given, a team goes by its players and not by its number
    called: Mapping[str, str] = field(default_factory=dict)  # what is said for a card's word, if not that word

    def log(self, happened: Iterable[Event]) -> tuple[str, ...]:
        return tuple(line for event in happened if (line := self.sentence(event)))

    def sentence(self, event: Event) -> str | None:
        """None for what goes without saying: the start of a turn or of a phase."""
        match event:
            case events.Said(seat):
                return f"{self._subject(seat)}: {event.move}"
            case events.Committed(seat, move):
                return f"{self._does(seat, 'have', 'has')} chosen" + ("." if move is None else f": {move}")
            case events.Moved(cards, unseen, source, to, under, back, dice):
                origin = " back" if back else "" if source.belongs_to == "aside" else f" from {self.pile(source)}"
                return self._go(cards, unseen, origin, to, under, dice)
            case events.Gathered(cards, _, to, under, dice):
                return self._go(cards, 0, "", to, under, dice)
            case events.Shuffled(pile):
                plural = pile.position is None and _PLURAL.fullmatch(pile.zone)
                return _capital(f"{self.pile(pile)} {'are' if plural else 'is'} shuffled.")
            case events.Shown(cards, audience, dice, hands):
                held = (f"{self.whose('player', seat)} {self._shown(own, dice)}" for seat, own in hands)
                named = "; ".join(held) or self._shown(cards, dice)
                return f"Shown to {listed(map(self.seat, audience)) if audience else 'everyone'}: {named}."
            case events.Turned(cards, pile, up):
                turned = f"{'is' if len(cards) == 1 else 'are'} turned face {'up' if up else 'down'}"
                return f"{self.cards(cards, 0)} {turned} in {self.pile(pile)}."
            case events.Told(pile, asked, count, positions):
                many = f"{count} cards are" if count > 1 else "1 card is" if count else "no card is"
                where = f", at position{'s' * (count > 1)} {listed(map(str, positions))}" if positions else ""
                return f"In {self.pile(pile)}, {many} {listed(map(self.card, asked), 'or')}{where}."
            case events.TrackChanged():
                return self._track(event)
            case events.Triggered(card, rule):
                return f"{self.card(card)} acts" + ("." if word_for(rule) == card else f', by the rule "{rule}".')
            case events.CardChanged(card, pile):
                whose = f"{self.whose(pile.belongs_to, pile.owner)} " * (pile.belongs_to in ("player", "team"))
                return f"{whose and _capital(whose)}{self.card(card)} {self.change(event)}."
            case events.Announced(parts):
                # The designer's verbs are for a third person, so nobody is "you" here.
                plain = replace(self, you=None)
                words = (plain.seat(part) if isinstance(part, int) else self.card(part) for part in parts)
                return _capital("".join(words) or "…")
            case events.Rolled(face):
                return f"The die shows {face}."
            case events.DiceRolled(pile, faces, unseen):
                count = len(faces) + unseen
                shown = f": {self.cards(faces, unseen, dice=True)}" if faces else ""
                return f"{'A die is' if count == 1 else f'{count} dice are'} rolled in {self.pile(pile)}{shown}."
            case events.RoundBegan(number):
                return f"Round {number} begins."
            case events.TurnGained(seat):
                return f"{self._does(seat, 'get', 'gets')} an extra turn."
            case events.TurnMissed(seat):
                return f"{self._does(seat, 'miss', 'misses')} a turn."
            case events.Eliminated(seat):
                return f"{self._does(seat, 'are', 'is')} out."
            case events.SatOut(seat):
                return f"{self._does(seat, 'sit', 'sits')} out."
            case events.BroughtBack(seat):
                return f"{self._does(seat, 'are', 'is')} back in."
            case events.Reversed():
                return "Play changes direction."
            case events.Cancelled():
                return "The move that was answered is cancelled."
            case events.TurnBegan() | events.PhaseBegan():
                return None
            case _:
                assert_never(event)

    def change(self, changed: events.CardChanged) -> str:
        """What is said after the card's name."""
        if isinstance(changed.value, bool):
            return _is_now(changed.name, changed.value)
        was = f" (was {changed.was})" if isinstance(changed.value, int) else ""
        return f"has {changed.name} {changed.words}{was}"

    def card(self, word: str) -> str:
        return self.called.get(word, word)

    def cards(self, cards: Sequence[str], unseen: int, dice: bool = False) -> str:
        if dice:
            hidden = [f"{unseen} dice" if unseen > 1 else "another die" if cards else "A die"] * bool(unseen)
            return listed([*map(self.card, cards), *hidden])
        names = counted(map(self.card, cards)) if self.times else list(map(self.card, cards))
        if len(names) + (0 if self.times else unseen) > _MOST_NAMED:
            names, unseen = [], unseen + len(cards)
        if unseen == 1:
            names.append("another card" if names else "A card")
        elif unseen:
            names.append(f"{unseen} other cards" if names else f"{unseen} cards")
        return listed(names)

    def seat(self, seat: int) -> str:
        if seat == self.you:
            return "you"
        return self.names[seat] if seat < len(self.names) and self.names[seat] else f"seat {seat}"

    def pile(self, pile: PileName) -> str:
        if pile.belongs_to == "aside":
            return "the side"
        if pile.belongs_to == "nobody":
            return "out of play"
        if pile.position is not None:
            whose = "" if pile.belongs_to == "shared" else f"{self.whose(pile.belongs_to, pile.owner)} "
            return f"{whose}{pile.zone} {pile.position}"
        noun = f"{pile.zone} pile" if _DESCRIBES.fullmatch(pile.zone) and "pile" not in pile.zone else pile.zone
        if pile.belongs_to == "card":
            return f"the {noun} on {self.card(str(pile.owner or 'a card'))}"
        return f"{self.whose(pile.belongs_to, pile.owner)} {noun}"

    def whose(self, belongs_to: str, owner: int | str | None) -> str:
        if belongs_to == "player" and isinstance(owner, int):
            return "your" if owner == self.you else f"{self.seat(owner)}'s"
        if belongs_to == "team" and self.teams and isinstance(owner, int):
            seats = range(owner, len(self.names), self.teams)
            return "your team's" if self.you in seats else f"{listed(map(self.seat, seats))}'s"
        return f"team {owner}'s" if belongs_to == "team" else "the"

    def _shown(self, cards: Sequence[str], dice: bool) -> str:
        names = list(map(self.card, cards))
        return ", ".join(counted(names)) if self.times and not dice else " ".join(names)

    def _subject(self, seat: int) -> str:
        return _capital(self.seat(seat))

    def _does(self, seat: int, you_do: str, one_does: str) -> str:
        return f"{self._subject(seat)} {you_do if seat == self.you else one_does}"

    def _go(self, cards: Sequence[str], unseen: int, origin: str, to: PileName, under: bool, dice: bool) -> str:
        verb = "goes" if len(cards) + unseen == 1 else "go"
        if to.belongs_to == "nobody":
            return f"{self.cards(cards, unseen, dice)} {verb} out of play{origin}."
        return f"{self.cards(cards, unseen, dice)} {verb}{origin} {'under' if under else 'to'} {self.pile(to)}."

    def _track(self, changed: events.TrackChanged) -> str:
        whose = "" if changed.belongs_to == "shared" else f"{self.whose(changed.belongs_to, changed.owner)} "
        held = changed.value if isinstance(changed.value, list) else [changed.value]
        seats = [self.seat(each) for each in held if changed.holds == "players" and isinstance(each, int)]
        if changed.pile and isinstance(changed.value, bool):
            return _capital(f"{self.pile(changed.pile)} {_is_now(changed.name, changed.value)}.")
        if changed.pile:
            return _capital(f"{self.pile(changed.pile)}: {changed.name} now {', '.join(seats) or changed.words}.")
        return _capital(f"{whose}{changed.name}: now {', '.join(seats) or changed.words}.")


def counted(cards: Iterable[str]) -> list[str]:
    return [card if copies == 1 else f"{card} ×{copies}" for card, copies in Counter(cards).items()]


def logged(happened: Iterable[Event]) -> tuple[Event, ...]:
    """The events that have a sentence: one for each line of the log."""
    return tuple(event for event in happened if not isinstance(event, events.TurnBegan | events.PhaseBegan))


def _is_now(condition: str, holds: bool) -> str:
    return f"is {'now' if holds else 'no longer'} {condition}"


def _capital(text: str) -> str:
    return text[0].upper() + text[1:]
