"""Starting from a position in place of the setup."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from cardwright.dsl import limits
from cardwright.dsl.spelling import did_you_mean, fold
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked, Given
from cardwright.dsl.typed.types import CARDS, SPARE, TURNED, Track, Type, Zone
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.errors import PositionError
from cardwright.interpreter.runtime.machine import Machine, Slots


def read_position(machine: Machine, position: Mapping[str, Any]) -> list[Given]:
    """`position=` as the `given` lines of an example."""
    game, givens = machine.game, []
    if not isinstance(position, Mapping):
        raise PositionError("a position is a mapping from the names of zones and tracks to what they hold")
    for name, content in position.items():
        key, span = fold(str(name)), game.merged.title.span
        place = game.zones.get(key) or game.tracks.get(key) or (game.tracks.get(TURNED) if key == "face-up" else None)
        if key == "turn":
            givens.append(Given("turn", 0, (_seat(game, content),), span))
        elif key == "phase":
            phases = [phase.name for phase in game.phases]
            if fold(str(content)) not in phases:
                raise PositionError(f"there is no phase called {content!r}")
            givens.append(Given("phase", 0, (phases.index(fold(content)),), span))
        elif place is None:
            fix = did_you_mean(str(name), [*game.zones, *game.tracks, "turn", "phase"])
            raise PositionError(f"there is no zone or track called {name!r}" + (f"; {fix}" if fix else ""))
        else:
            givens += [
                Given(place, owner, _values(game, place, its), span) for owner, its in _owners(machine, place, content)
            ]
    return givens


def copied(content: Any) -> Any:
    """A position that has been read, in dicts and lists of its own, for a save to hold."""
    if isinstance(content, Mapping):
        return {key: copied(its) for key, its in content.items()}
    return list(map(copied, content)) if _is_list(content) else content


def _seat(game: Checked, seat: object) -> int:
    if not isinstance(seat, int) or not 0 <= seat < game.players:
        raise PositionError(f"the seats are 0 to {game.players - 1}, not {seat!r}")
    return seat


def _is_list(content: object) -> bool:
    return isinstance(content, Sequence) and not isinstance(content, str)


def _owners(machine: Machine, place: Zone | Track, content: Any) -> Iterable[tuple[int, Any]]:
    zone = place if isinstance(place, Zone) else place.row
    if zone is None or zone.row is None:
        return _by_owner(machine, place, content)
    rows = list(_by_owner(machine, zone, content))
    if not all(_is_list(row) and len(row) == zone.size for _, row in rows):
        raise PositionError(f'"{place.name}" takes a list of {zone.size}, one for each pile')
    return [(owner * zone.size + at, its) for owner, row in rows for at, its in enumerate(row)]


def _by_owner(machine: Machine, place: Zone | Track, content: Any) -> Iterable[tuple[int, Any]]:
    game, count = machine.game, machine.program.owners(place)
    if place.owner == "shared":
        return [(0, content)]
    if place.owner == "card" and isinstance(content, Mapping):
        return [(next(members(_named(game, CARDS, card))), its) for card, its in content.items()]
    if place.owner != "card" and _is_list(content) and len(content) == count:
        return enumerate(content)
    shape = "a mapping by card" if place.owner == "card" else f"a list of {count}, one for each {place.owner}"
    raise PositionError(f'"{place.name}" takes {shape}')


def _named(game: Checked, type: Type, word: object) -> int:
    found = notation.named(game, type, str(word))
    if not found:
        raise PositionError(
            f"{word!r} is not one of this game's {type.attribute.name + 's' if type.attribute else type.kind}"
        )
    return found


def _values(game: Checked, place: Zone | Track, content: Any) -> tuple[int, ...]:
    if isinstance(place, Zone):
        if not _is_list(content):
            raise PositionError(f'a pile of "{place.name}" is a list of cards, top first, not {content!r}')
        return tuple(_named(game, CARDS, card) for card in content)
    if not place.type.is_set:
        if not isinstance(content, int) or abs(content) > limits.NUMBER:
            raise PositionError(f'"{place.name}" holds a {place.type.kind}, not {content!r}')
        return (int(bool(content)) if place.type.kind == "condition" else int(content),)
    mask = 0
    for word in content if _is_list(content) else [] if content is None else [content]:
        left = _named(game, place.type, word) & ~mask
        mask |= left & -left
    if place.type.one and mask.bit_count() > 1:
        raise PositionError(f'"{place.name}" holds only one')
    return (mask,)


def arrange(machine: Machine, slots: Slots, givens: Iterable[Given]) -> None:
    """Change a state that has not started, so that `advance` goes on from the position."""
    program, deck = machine.program, machine.game.deck

    def write(name: str, value: int) -> None:
        slots[machine.offsets[name]] = value

    for card in range(len(deck.names)):
        machine.call(slots, "put", card, 0)
    write("now.block", program.turns_block)
    write("now.round_number", 1)
    write("now.resuming", 1)
    placed = 0
    for given in (givens := list(givens)):
        if isinstance(given.place, Zone):
            for cards in given.values:
                for copies in dict.fromkeys(program.tables["COPIES"][card] for card in members(cards)):
                    if not copies & ~placed:
                        raise PositionError(f"{deck.named(copies)[0]} is placed more often than the deck has it")
                    card, zone = next(members(copies & ~placed)), program.first_zone[given.place] + given.owner
                    _not_on_itself(machine, slots, card, zone)
                    placed |= 1 << card
                    machine.call(slots, "put", card, zone)
        elif isinstance(given.place, Track):
            slots[machine.track_index(given.place, given.owner)] = given.values[0]
        elif given.place == "turn":
            write("now.active", given.values[0])
        else:
            write("now.block", program.phase_blocks[given.values[0]])
    if deck.dice:
        _lay_dice(machine, slots, givens, placed)
    machine.call(slots, "know_only_what_is_seen")


def _lay_dice(machine: Machine, slots: Slots, givens: list[Given], placed: int) -> None:
    """A pile that starts with dice and is not given has them, as far as the game's dice go round."""
    program, deck = machine.program, machine.game.deck
    starts = {
        (zone, at): (pile & deck.dice).bit_count() for zone in program.first_zone for at, pile in enumerate(zone.dealt)
    }
    left = sum(starts.values()) - (placed & deck.dice).bit_count()
    if left < 0:
        raise PositionError(f"the game has only {sum(starts.values())} dice")
    given = {(each.place, each.owner) for each in givens}
    piles = [
        program.first_zone[zone] + at
        for (zone, at), count in starts.items()
        if (zone, at) not in given
        for _ in range(count)
    ]
    spare = program.first_zone[machine.game.zones[SPARE]]
    for at, face in enumerate(members(deck.dice & ~placed)):
        machine.call(slots, "put", face, piles[at] if at < min(left, len(piles)) else spare)


def _not_on_itself(machine: Machine, slots: Slots, card: int, zone: int) -> None:
    while (host := machine.program.tables["HOST"][zone]) >= 0:
        if host == card:
            raise PositionError(f"{machine.game.deck.names[card]} cannot lie on itself")
        zone = machine.read(slots, "WHERE", host)
