"""The story of some moves in few words, for games in which a turn is many moves. Cards go by their words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import groupby

from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.nodes import Checked
from cardwright.interpreter import events
from cardwright.interpreter.events import Event
from cardwright.interpreter.narration import Narrator
from cardwright.interpreter.sight.copies import bare
from cardwright.workbench.table.names import Names


class Weight(IntEnum):
    """How much it matters to be told."""

    ROUTINE = 0
    MINOR = 1
    MAJOR = 2
    VITAL = 3


@dataclass(frozen=True)
class Detail:
    words: str
    weight: Weight
    cause: str | None = None  # the card or the rule whose doing it was


@dataclass
class Passage:
    """A move and what came of it; or, without a move, what the game did by itself."""

    seat: int | None = None
    move: str | None = None
    details: list[Detail] = field(default_factory=list)

    def told(self, least: Weight) -> str:
        """Its details that matter so much, each cause named once."""
        groups = groupby((each for each in self.details if each.weight >= least), lambda each: each.cause)
        return "; ".join((f"{cause}: " if cause else "") + ", ".join(e.words for e in its) for cause, its in groups)


def passages(rules: Checked, names: Names, happened: Iterable[Event], viewer: int | None) -> list[Passage]:
    teller, found = _Teller(rules, viewer), [Passage()]
    said: events.Said | None = None
    cause: events.Triggered | None = None
    left = 0
    for event in happened:
        if not left:
            cause = None
        left = max(0, left - 1)
        match event:
            case events.Said():
                said = event
                found.append(Passage(event.seat, names.phrase(event.move.split(), viewer)))
            case events.Committed(seat, move):
                said = None
                found.append(Passage(seat, "has chosen" if move is None else names.phrase(move.split(), viewer)))
            case events.Triggered():
                cause, left = event, event.effects
                if not left and not _is_named(event.card, said):
                    found[-1].details.append(Detail("a choice", Weight.MAJOR, event.card))
            case events.RoundBegan(number):
                said = None
                found.append(Passage(details=[Detail(f"Round {number} begins", Weight.VITAL)]))
            case events.TurnBegan() | events.PhaseBegan():
                pass
            case _:
                found[-1].details += teller.details(event, said, cause)
    return [each for each in found if each.move or each.details]


def goes_without_saying(event: Event, move: events.Said | events.Committed | None) -> bool:
    """That the card which a move names first has left its player, or that someone has shifted their unseen cards."""
    if not isinstance(event, events.Moved) or event.back or event.source.belongs_to != "player":
        return False
    if not event.cards:
        return not event.under and (event.to.belongs_to, event.to.owner) == ("player", event.source.owner)
    named = move.words[:1] if isinstance(move, events.Said) and move.seat == event.source.owner else ()
    return event.cards == named and not event.unseen


def _is_named(card: str, said: events.Said | None) -> bool:
    """Whether it is the card that a move names first."""
    return said is not None and [card] == [bare(word or "") for word in said.words[:1]]


class _Teller:
    def __init__(self, rules: Checked, viewer: int | None) -> None:
        self.narrator = Narrator(you=viewer, times=True)
        self.money = {price.track.name for price in card_roles.prices(rules).values() if price.track}
        self.in_use = {zone.name for zone in card_roles.zones_in_use(rules)}

    def details(self, event: Event, said: events.Said | None, cause: events.Triggered | None) -> Iterator[Detail]:
        words, weight = self._worded(event, said, by_ability=cause is not None)
        if cause is None:
            yield Detail(words, weight)
        elif word_for(cause.rule) == cause.card:
            yield Detail(words, weight, cause.card)
        else:
            yield Detail(words, weight, cause.rule if cause.card in words.split() else f"{cause.card}, {cause.rule}")

    def _worded(self, event: Event, said: events.Said | None, *, by_ability: bool) -> tuple[str, Weight]:
        narrator = self.narrator
        match event:
            case events.Moved() | events.Gathered():
                unseen = event.unseen if isinstance(event, events.Moved) else 0
                dice = event.dice
                one = "a die" if dice else "a card"
                cards = narrator.cards(event.cards, unseen, dice) if event.cards or unseen > 1 else one
                gone = event.to.belongs_to == "nobody"
                where = "out of play" if gone else f"{'under' if event.under else 'to'} {narrator.pile(event.to)}"
                return f"{cards} {where}", Weight.MAJOR if by_ability else self._of_moving(event, said)
            case events.TrackChanged(name, belongs_to, owner, "number"):
                whose = "" if belongs_to == "shared" else f"{narrator.whose(belongs_to, owner)} "
                spent = Weight.MAJOR if by_ability else Weight.MINOR
                return f"{whose}{name} {event.words}", spent if name in self.money else Weight.VITAL
            case events.CardChanged(card, _, name, _, was, value) if not isinstance(value, bool):
                return f"{card} {name} " + (f"{was}→{value}" if isinstance(value, int) else event.words), Weight.MAJOR
            case events.CardChanged(card, value=value):
                # A state that the move's own card gets, or that wears off, is plain from the table.
                plain = not value or _is_named(card, said)
                return f"{card} {narrator.change(event)}", Weight.ROUTINE if plain else Weight.MINOR
        words = (narrator.sentence(event) or "").removesuffix(".")
        if not isinstance(event, events.Announced | events.Turned):  # those may begin with a name
            words = words[:1].lower() + words[1:]
        if isinstance(event, events.Eliminated | events.Announced):
            return words, Weight.VITAL
        return words, Weight.ROUTINE if isinstance(event, events.Shuffled | events.BroughtBack) else Weight.MAJOR

    def _of_moving(self, moved: events.Moved | events.Gathered, said: events.Said | None) -> Weight:
        sources = (moved.source,) if isinstance(moved, events.Moved) else moved.sources
        if not moved.cards or (len(moved.cards) == 1 and _is_named(moved.cards[0], said)):
            return Weight.ROUTINE
        if (
            moved.to.belongs_to == "player"
            and moved.to.zone not in self.in_use
            and {each.owner for each in sources} == {moved.to.owner}
        ):
            return Weight.ROUTINE  # a player clears their own cards away
        mover = said.seat if said else None
        if any(each.belongs_to == "player" and each.owner != mover and each.zone in self.in_use for each in sources):
            return Weight.MAJOR  # somebody else has lost it
        return Weight.MINOR
