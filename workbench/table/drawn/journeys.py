"""The way that cards have just travelled from pile to pile, for a table to show them moving."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardwright.interpreter import events
from cardwright.interpreter.events import Event, PileName
from cardwright.workbench.table.drawn.scene import id_of

_MOST_JOURNEYS, _MOST_WAVES = 24, 4
_MOST_TOGETHER = 6  # cards of one event


@dataclass(frozen=True)
class Stop:
    pile: str
    seat: int | None  # whose it is, for a table that does not draw it
    wave: int  # cards that travel together have the same


@dataclass
class Journey:
    word: str | None  # None for a card that the viewer did not see
    stops: list[Stop]  # the first is where it lay


def journeys(happened: Sequence[Event]) -> list[Journey]:
    """Of one move. A card that goes on from where it has just arrived makes one journey with several stops."""
    found: list[Journey] = []
    wave = 1
    for event in happened:
        hops = [hop for hop in _hops(event) if hop[1] != hop[2]][:_MOST_TOGETHER]
        if any(_arrived(found, word, source, wave) for word, source, _ in hops):
            wave += 1
        if wave > _MOST_WAVES:
            break
        for word, source, to in hops:
            if earlier := _arrived(found, word, source, None):
                earlier.stops.append(_stop(to, wave))
            elif len(found) < _MOST_JOURNEYS:
                found.append(Journey(word, [_stop(source, 0), _stop(to, wave)]))
    return found


def _arrived(found: list[Journey], word: str | None, pile: PileName, wave: int | None) -> Journey | None:
    here = _stop(pile, 0).pile
    ends = (each for each in found if each.word == word and each.stops[-1].pile == here)
    return next((each for each in ends if wave in (None, each.stops[-1].wave)), None)


def _stop(pile: PileName, wave: int) -> Stop:
    seat = pile.owner if pile.belongs_to == "player" and isinstance(pile.owner, int) else None
    return Stop(id_of(pile), seat, wave)


def _hops(event: Event) -> Iterator[tuple[str | None, PileName, PileName]]:
    match event:
        case events.Moved(cards, unseen, source, to, dice=dice):  # a hidden die would fly as the back of a card
            yield from ((word, source, to) for word in (*cards, *[None] * (0 if dice else unseen)))
        case events.Gathered(cards, sources, to):
            yield from ((word, source, to) for word, source in zip(cards, sources, strict=True))
