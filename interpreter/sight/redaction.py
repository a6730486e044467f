"""The one place that decides what a seat learns of what happened. A seat of None knows what every player knows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import and_

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed import card_roles
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.types import Type
from cardwright.interpreter.events import (
    Announced,
    BroughtBack,
    Cancelled,
    CardChanged,
    Committed,
    DiceRolled,
    Eliminated,
    Event,
    Gathered,
    Moved,
    PhaseBegan,
    PileName,
    Reversed,
    Rolled,
    RoundBegan,
    Said,
    SatOut,
    Shown,
    Shuffled,
    Told,
    TrackChanged,
    Triggered,
    TurnBegan,
    Turned,
    TurnGained,
    TurnMissed,
)
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.machine import PUBLIC, Machine, RawEvent, Slots
from cardwright.interpreter.sight.copies import Sight, sees_track
from cardwright.interpreter.sight.figures import Figures


def redact(
    machine: Machine, raw: Iterable[RawEvent], seat: int | None, move: str | None, before: Slots
) -> tuple[Event, ...]:
    """What a seat saw of all that followed from `move`, which was made in the state `before`."""
    found: list[Event] = []
    stretch: list[RawEvent] = []
    ability: RawEvent | None = None
    for each in (*raw, None):
        if each is not None and each[0] not in (codes.ABILITY, codes.ABILITY_DONE):
            stretch.append(each)
            continue
        seen = _witnessed(machine, stretch, seat, move, before)
        # That an ability ran may be a secret in itself, unless something came of it in sight, or it stops to ask.
        if ability and (seen or each is None) and _is_public(machine.program, ability, stretch):
            game = machine.game
            found.append(Triggered(game.deck.names[ability[2]], game.merged.rules[ability[1]].title.text, len(seen)))
        found += seen
        stretch, ability = [], each if each and each[0] == codes.ABILITY else None
    return tuple(found)


def _is_public(program: Program, ability: RawEvent, stretch: list[RawEvent]) -> bool:
    """A card that acts from a face-down zone is shown as it does so."""
    *_, card, knowledge = ability
    everyone = (1 << program.game.players) - 1
    shown = next((each for each in stretch if each[0] != codes.FIRED), ())
    return bool(knowledge[PUBLIC] >> card & 1) or shown[:3] == (codes.REVEALED, 1 << card, everyone)


def _witnessed(machine: Machine, raw: list[RawEvent], seat: int | None, move: str | None, before: Slots) -> list[Event]:
    program = machine.program
    found: list[Event] = []
    run: list[RawEvent] = []  # moves of known cards to one pile from several, one after another
    changed: dict[int, list[CardChanged]] = {}  # by card, since anything else was seen

    def tell_changes() -> None:
        """In an order that says nothing of which copy has which index."""
        found.extend(event for own in sorted(changed.values(), key=repr) for event in own)
        changed.clear()

    for each in raw:
        if each[0] == codes.STORED_ON_CARD:
            if changes := _on_card(machine, each, seat):
                changed.setdefault(each[2], []).extend(changes)
                run = []
            continue
        event = heard(machine, each, seat, before) if each[0] == codes.SAID else _seen(program, each, seat, move)
        if event is None or _is_bookkeeping(event) or (found and _arrived_face_up(found[-1], event)):
            # Another rule or another draw starts afresh. What the seat did not see must not show by parting a run.
            run = [] if each[0] in (codes.FIRED, codes.CHANCE) else run
            continue
        tell_changes()
        if isinstance(event, Shuffled):
            _drop_moves_within(found, event.pile)
        if run and each[0] == codes.MOVED and _continues(run, each, seat):
            run.append(each)
            found[-1] = _gathered(program, run, seat)
        else:
            run = [each] if each[0] == codes.MOVED else []
            found.append(event)
    tell_changes()
    return [event for _, alike in groupby(found, _from_cards) for event in sorted(alike, key=_by_host)]


def _drop_moves_within(found: list[Event], pile: PileName) -> None:
    """When all cards are gathered for a shuffle, nothing is said of those that lay in the pile already."""
    at = len(found)
    while at and isinstance(moved := found[at - 1], Moved | Gathered):
        at -= 1
        if isinstance(moved, Moved) and moved.source == moved.to == pile:
            del found[at]


def _arrived_face_up(before: Event, event: Event) -> bool:
    """A card that was named as it was laid is not said to be turned up as well."""
    if not (isinstance(before, Moved) and isinstance(event, Turned)):
        return False
    return event.up and (before.cards, before.to) == (event.cards, event.pile)


def _is_bookkeeping(event: Event) -> bool:
    if isinstance(event, Moved):
        return event.source.belongs_to == event.to.belongs_to == "aside"
    return isinstance(event, Shuffled | DiceRolled) and event.pile.belongs_to == "aside"


def _on_card(machine: Machine, stored: RawEvent, seat: int | None) -> list[CardChanged]:
    """The card's numbers that a track changes; or else the track itself."""
    _, index, card, held, before = stored
    if before is None:
        return []
    program, game, figures = machine.program, machine.game, Figures(machine, before, seat)
    track, where = program.tracks[index], machine.read(before, "WHERE", card)
    if not figures.known >> card & 1 or program.zones[where][0] not in card_roles.zones_in_use(game):
        return []
    slot = machine.track_index(track, card)
    subject = game.deck.names[card], _pile_name(program, where, figures.known)
    if track in card_roles.in_numbers(game):
        after = [*before[:slot], held, *before[slot + 1 :]]
        old, new = ({each.name: each.value for each in at.of(card)} for at in (figures, Figures(machine, after, seat)))
        pairs = ((name, old.get(name, 0), new.get(name, 0)) for name in old | new)
        if found := [
            CardChanged(*subject, name, "number", was, now, str(now)) for name, was, now in pairs if was != now
        ]:
            return found
    if game.unlisted(track.name):
        return []
    was, value = (notation.plain(game, track.type, each) for each in (before[slot], held))
    return [CardChanged(*subject, track.name, "track", was, value, notation.in_words(track.type, value))]


def _from_cards(event: Event) -> object:
    """The same for moves that empty the piles on several cards into one place."""
    if isinstance(event, Moved) and event.source.belongs_to == "card":
        return event.source.zone, event.to, event.under
    return None


def _by_host(event: Event) -> str:
    """Those piles go in the order of the deck, which must not show for cards that the seat cannot place."""
    unseen = isinstance(event, Moved) and event.source.belongs_to == "card" and event.source.owner is None
    return repr(event) if unseen else ""


def _seen(program: Program, raw: RawEvent, seat: int | None, move: str | None) -> Event | None:
    me = (1 << program.game.players) - 1 if seat is None or seat == PUBLIC else 1 << seat
    game = program.game
    match raw:
        case codes.COMMITTED, who:
            return Committed(who, str(move) if who == seat else None)
        case codes.MOVED, _, source, to, _, _ if source == to and not program.zones[to][0].ordered:
            return None  # nothing has changed
        case codes.MOVED, cards, source, to, under, knowledge:
            known = _known(knowledge, seat)
            ends = _pile_name(program, source, known), _pile_name(program, to, known)
            names = tuple(game.deck.named(cards & known))
            dice = program.zones[source][0] in card_roles.dice_zones(game) or not cards & ~(known & game.deck.dice)
            return Moved(names, (cards & ~known).bit_count(), *ends, bool(under), source == to, dice)
        case codes.SHUFFLED, zone:
            return Shuffled(_pile_name(program, zone, 0))
        case codes.REVEALED, cards, audience, holds:
            seats = None if audience.bit_count() == game.players else tuple(members(audience))
            shown = Shown(
                tuple(game.deck.named(cards)), seats, not cards & ~game.deck.dice, _hands(program, cards, holds)
            )
            return shown if audience & me == me else None
        case codes.TURNED_OVER, cards, zone, up:
            return Turned(tuple(game.deck.named(cards)), _pile_name(program, zone, 0), bool(up))
        case codes.TOLD, audience, zone, count, positions, type, asked:
            names = tuple(notation.name(game, program.types[type], at) for at in members(asked))
            told = Told(_pile_name(program, zone, 0), names, count, tuple(at + 1 for at in members(positions)))
            return told if audience & me == me else None
        case codes.STORED, index, owner, held:
            track = program.tracks[index]
            if not sees_track(program, track, owner, seat):
                return None
            value, whose = notation.plain(game, track.type, held), None if track.owner == "shared" else owner
            words = notation.in_words(track.type, value)
            if track.row:
                pile = _pile_name(program, program.first_zone[track.row] + owner, 0)
                return TrackChanged(track.name, track.owner, None, track.type.kind, value, words, pile)
            return TrackChanged(track.name, track.owner, whose, track.type.kind, value, words)
        case codes.ANNOUNCED, index, *values:
            return _announced(program, program.announcements[index], iter(values))
        case codes.ROLLED, face:
            return Rolled(face)
        case codes.DICE_ROLLED, faces, zone, knowledge:
            known = _known(knowledge, seat)
            seen = tuple(game.deck.named(faces & known))
            return DiceRolled(_pile_name(program, zone, known), seen, (faces & ~known).bit_count())
        case codes.ROUND, number:
            return RoundBegan(number)
        case codes.PHASE, index:
            return PhaseBegan(game.phases[index].name)
        case codes.TURN, who:
            return TurnBegan(who)
        case codes.EXTRA_TURN, who:
            return TurnGained(who)
        case codes.SKIPPED, who:
            return TurnMissed(who)
        case codes.ELIMINATED, who:
            return Eliminated(who)
        case codes.SAT_OUT, who:
            return SatOut(who)
        case codes.BROUGHT_BACK, who:
            return BroughtBack(who)
        case (codes.REVERSED,):
            return Reversed()
        case codes.CANCELLED_MOVE, _:
            return Cancelled()
        case ((codes.FIRED | codes.CHANCE), _):  # either could give away what is hidden
            return None
    raise ValueError(f"nothing says who sees the event {raw!r}")


def _hands(program: Program, cards: int, holds: Sequence[int]) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """Cards that are shown, by the seat that holds them, if they are all held and by several seats."""
    held: dict[int, int] = {}
    for zone in (zone for zone, there in enumerate(holds) if there & cards):
        pile = _pile_name(program, zone, 0)
        if pile.belongs_to != "player" or not isinstance(pile.owner, int):
            return ()
        held[pile.owner] = held.get(pile.owner, 0) | holds[zone] & cards
    return tuple((seat, tuple(program.game.deck.named(held[seat]))) for seat in sorted(held)) if len(held) > 1 else ()


def _announced(program: Program, template: tuple[str | Type, ...], values: Iterator[int]) -> Announced:
    game, parts = program.game, list[str | int]()
    for part in template:
        if isinstance(part, str):
            parts.append(part)
            continue
        value, named = next(values), list[str | int]()
        if part.kind == "players":
            named += members(value)
        elif part.kind == "cards":
            named += (game.cards[fold(word)].name for word in game.deck.named(value))
        elif part.is_set:
            named += (notation.name(game, part, at) for at in members(value))
        else:
            named.append(notation.in_words(part, notation.plain(game, part, value)))
        for at, each in enumerate(named or ["nobody" if part.kind == "players" else "nothing"]):
            parts += ([" and " if at == len(named) - 1 else ", "] if at else []) + [each]
    return Announced(tuple(parts))


def heard(machine: Machine, said: RawEvent, seat: int | None, before: Slots) -> Said:
    """Which copy was meant is put as the hearer would put it: the mover's own words could tell of another copy."""
    _, who, index, _, *details = said
    option = machine.program.options[index]
    picks, piles = details[: len(option.picks)], details[len(option.picks) :]
    words: list[str | None] = []
    for level, (pick, value) in enumerate(zip(option.picks, picks, strict=True)):
        spelled = notation.spell(machine.game, pick, value)
        if pick.var.secret and who != seat:
            words += [None] * len(spelled)
        elif piles and piles[level]:
            cards = value if pick.form == "some" else 1 << value
            sight = Sight(machine, before, seat, shown=cards)
            placed = sum(1 << card for card in members(piles[level]) if sight.places(card))
            words += sorted(sight.word(card, placed) for card in members(cards))
        else:
            words += spelled
    return Said(who, option.verb, tuple(words))


def _continues(run: list[RawEvent], moved: RawEvent, seat: int | None) -> bool:
    """Whether a move joins those before it: all go to one place, from several, and the seat knows every card."""
    _, first_cards, first_source, *first_place, first_knowledge = run[0]
    _, _, source, *place, knowledge = moved
    if place != first_place or (len(run) == 1 and source == first_source):
        return False
    known = _known(knowledge, seat)
    all_known = not any(cards & ~known for _, cards, *_ in (*run, moved))
    return all_known and not first_cards & ~_known(first_knowledge, seat)


def _gathered(program: Program, run: list[RawEvent], seat: int | None) -> Gathered:
    *_, to, under, knowledge = run[-1]
    known = _known(knowledge, seat)
    sources = {card: source for _, cards, source, *_ in reversed(run) for card in members(cards)}
    cards = sorted(sources, key=lambda card: (program.tables["COPIES"][card], sources[card]))
    return Gathered(
        tuple(program.game.deck.names[card] for card in cards),
        tuple(_pile_name(program, sources[card], known) for card in cards),
        _pile_name(program, to, known),
        bool(under),
        all(program.game.deck.dice >> card & 1 for card in cards),
    )


def _known(knowledge: Sequence[int], seat: int | None) -> int:
    return reduce(and_, knowledge[:PUBLIC]) if seat is None else knowledge[seat]


def _pile_name(program: Program, zone: int, known: int) -> PileName:
    """For someone who can place the cards of `known`."""
    declared, owner = program.zones[zone]
    if program.game.unlisted(declared.name):
        return PileName("", "aside", None)
    if declared.owner == "card":
        return PileName(declared.name, "card", program.game.deck.names[owner] if known >> owner & 1 else None)
    if zone == 0:
        return PileName(declared.name, "nobody", None)
    return PileName(
        declared.name, declared.owner, None if declared.owner == "shared" else owner, program.position(zone)
    )
