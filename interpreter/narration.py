"""Events in words, as one seat saw them. A seat of None is an onlooker, who knows what every player knows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from operator import and_

from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.types import Track
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import Event

_MOST_NAMED = 13  # more cards than this, moved together, are only counted
_NOTES = {
    codes.EXTRA_TURN: "Seat {} gets an extra turn.",
    codes.SKIPPED: "Seat {} misses a turn.",
    codes.ELIMINATED: "Seat {} is out.",
    codes.REVERSED: "Play changes direction.",
    codes.ROLLED: "The die shows {}.",
    codes.ROUND: "Round {} begins.",
    codes.CANCELLED_MOVE: "The move that was answered is cancelled.",
}


def narrate(program: Program, events: Iterable[Event], seat: int | None, move: str | None) -> Iterator[str]:
    """`move` is the move that led to these events."""
    game = program.game
    me = (1 << game.players) - 1 if seat is None else 1 << seat
    for kind, *details in _gathered(events, me):
        match kind, details:
            case codes.SAID, [who, *_]:
                yield f"Seat {who}: {heard(program, (kind, *details), seat)}"
            case codes.COMMITTED, [who]:
                yield f"Seat {who} has chosen" + (f": {move}" if who == seat else ".")
            case codes.MOVED, [cards, source, to, under, knowledge]:
                yield _moved(program, cards, source, to, under, _known(knowledge, me))
            case codes.SHUFFLED, [zone]:
                yield _sentence(f"{pile(program, zone, 0)} is shuffled.")
            case codes.REVEALED, [cards, audience] if audience & me == me:
                to = "everyone" if audience.bit_count() == game.players else _seats(audience)
                yield f"Shown to {to}: {' '.join(game.deck.named(cards))}."
            case codes.TOLD, [audience, zone, count, positions, type, asked] if audience & me == me:
                what = listed((notation.name(game, program.types[type], at) for at in members(asked)), "or")
                where = (
                    f", at position{'s' * (count > 1)} {listed(str(at + 1) for at in members(positions))}"
                    if positions
                    else ""
                )
                many = f"{count} cards are" if count > 1 else "1 card is" if count else "no card is"
                yield f"In {pile(program, zone, 0)}, {many} {what}{where}."
            case codes.STORED, [index, owner, value] if sees_track(program, program.tracks[index], owner, seat):
                track = program.tracks[index]
                words = notation.in_words(track.type, notation.plain(game, track.type, value))
                whose = "" if track.owner == "shared" else f"{_whose(track.owner, owner)} "
                yield _sentence(f"{whose}{track.name}: now {words}.")
            case _ if kind in _NOTES:
                yield _NOTES[kind].format(*details)


def _known(knowledge: Sequence[int], seats: int) -> int:
    return reduce(and_, (knowledge[each] for each in members(seats)))


def _gathered(events: Iterable[Event], me: int) -> list[Event]:
    """Known cards that go to one pile from several, one after another, become one event with no source."""
    found: list[Event] = []
    for event in events:
        last = found[-1] if found else (None,)
        alike = event[0] == last[0] == codes.MOVED and event[3:5] == last[3:5] and event[2] != last[2]
        if alike and not last[1] & ~_known(last[5], me) and not (last[1] | event[1]) & ~_known(event[5], me):
            found[-1] = (codes.MOVED, last[1] | event[1], None, *event[3:])
        else:
            found.append(event)
    return found


def _moved(program: Program, cards: int, source: int | None, to: int, under: bool, known: int) -> str:
    named = cards & known if cards.bit_count() <= _MOST_NAMED else 0
    names = program.game.deck.named(named)
    if others := (cards & ~named).bit_count():
        names.append(("another card" if names else "A card") if others == 1 else f"{others} cards")
    origin = "" if source is None else " back" if source == to else f" from {pile(program, source, known)}"
    verb = "goes" if cards.bit_count() == 1 else "go"
    return f"{listed(names)} {verb}{origin} {'under' if under else 'to'} {pile(program, to, known)}."


def is_move(line: str) -> bool:
    """Whether a line of the log is a player's move, rather than something that followed from one."""
    return re.match(r"Seat \d+(:| has chosen)", line) is not None


def heard(program: Program, said: Event, seat: int | None) -> str:
    """The move of a SAID event, with `?` for what was kept from the seat."""
    _, who, index, _, *picks = said
    option = program.options[index]
    words = [option.verb]
    for pick, value in zip(option.picks, picks, strict=True):
        spelled = notation.spell(program.game, pick, value)
        words += ["?"] * len(spelled) if pick.var.secret and who != seat else spelled
    return " ".join(words)


def sees_track(program: Program, track: Track, owner: int, seat: int | None) -> bool:
    if not track.secret:
        return True
    if seat is None or track.owner not in ("player", "team"):
        return False
    return seat % program.owners(track) == owner


def pile(program: Program, zone: int, known: int) -> str:
    """A pile's name, for someone who can place the cards of `known`."""
    declared, owner = program.zones[zone]
    if declared.owner == "card":
        return f"the {declared.name} on {program.game.deck.names[owner] if known >> owner & 1 else 'a card'}"
    return declared.name if zone == 0 else f"{_whose(declared.owner, owner)} {declared.name}"


def _whose(kind: str, owner: int) -> str:
    return {"player": f"seat {owner}'s", "team": f"team {owner}'s"}.get(kind, "the")


def _seats(seats: int) -> str:
    return listed(f"seat {seat}" for seat in members(seats))


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]
