"""The table: teams, zones and tracks."""

from typing import cast

from cardwright.dsl import limits
from cardwright.dsl.check import rankings, rows, stock
from cardwright.dsl.check.builtin_names import RESERVED
from cardwright.dsl.check.context import Context, Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.merge.merged import Definition
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name, Phrase
from cardwright.dsl.typed.deck import Attribute
from cardwright.dsl.typed.types import (
    CARD,
    CARDS,
    CONDITION,
    NUMBER,
    PLAYER,
    PLAYERS,
    SPARE,
    Owner,
    Row,
    Track,
    Type,
    Zone,
    numbers_on_cards,
)

_TYPES = ("number", "condition", "card", "cards", "name", "player", "players")


def declare(check: Expressions) -> None:
    """Fill in the context's teams, zones and tracks."""
    cx = check.cx
    if cx.merged.teams is not None:
        cx.teams = cx.merged.teams.number(0)
        if not 1 <= cx.teams <= cx.players:
            cx.report.error(cx.merged.teams.span, "teams", f"{cx.players} players make 1 to {cx.players} teams")
            cx.teams = 0
    zones: dict[str, Zone] = {}
    tracks: dict[str, Track] = {}
    dealt = stock.deal(check)
    taken = sum(sum(piles) for piles in dealt.values())
    spare = cx.deck.dice & ~taken
    taken |= spare
    # A track may be on the piles of a row, or hold one, so the zones come first.
    for key, definition in sorted(cx.merged.definitions.items(), key=lambda each: each[1].form != "zone"):
        with carry_on():
            if key in RESERVED:
                problem = f'"{definition.name.text}" has a meaning of its own in every game'
                cx.fail(definition.name.span, "reserved-name", problem, "choose another name")
            if definition.form == "zone":
                zones[key] = _zone(check, definition, zones, dealt.get(key, ()), taken)
                if zones[key].row:
                    cx.zones[key] = zones[key]
            elif definition.form == "track":
                tracks[key] = _track(check, definition)
    _limit_the_state(check, [*zones.values(), *tracks.values()])
    unplaced = cx.deck.all & ~sum(zone.start for zone in zones.values()) & ~taken
    out_of_play = Zone("out-of-play", "shared", True, False, False, unplaced, cx.merged.title.span)
    cx.zones = {out_of_play.name: out_of_play} | zones
    if cx.deck.dice:
        cx.zones[SPARE] = Zone(SPARE, "shared", False, False, False, spare, cx.merged.title.span)
        cx.bookkeeping.add(SPARE)
    cx.tracks = tracks


def bookkeeping(cx: Context) -> None:
    known = [
        *cx.merged.definitions,
        *cx.deck.attributes,
        *(key for card in cx.deck.printed.values() for key in card.traits),
    ]
    for name in cx.merged.bookkeeping:
        if name.key not in known and name.key not in cx.merged.removed_definitions:
            problem = f'there is no track, value, zone or attribute called "{name.text}"'
            cx.report.error(name.span, "unknown-name", problem, did_you_mean(name.text, known))
        cx.bookkeeping.add(name.key)


def _limit_the_state(check: Expressions, places: list[Zone | Track]) -> None:
    cards = len(check.cx.deck.names)
    if (numbers := numbers_on_cards(places, cards)) > limits.ON_CARDS:
        last = [each for each in places if each.owner == "card"][-1]
        problem = (
            f"the tracks and zones on each of {cards:,} cards come to {numbers:,} numbers, "
            f"and a game may have {limits.ON_CARDS:,} at most"
        )
        check.cx.report.error(last.span, "too-large", problem, "put fewer on `each card`, or use fewer cards")


def _owner(line: Line) -> Owner:
    return "pile" if tree.phrase(line.parts[1]).form == "each_pile" else cast(Owner, line.names(1)[-1].key)


def _traits(check: Expressions, line: Line) -> dict[str, Phrase]:
    traits: dict[str, Phrase] = {}
    for trait in (trait for trait in map(tree.phrase, line.parts[2:]) if trait.form not in ("stocked", "dice")):
        if trait.form in traits or {trait.form, *traits} >= {"face_up", "face_down"}:
            check.cx.report.error(trait.span, "duplicate", "this line has said that, or the opposite, already")
        traits[trait.form] = trait
    return traits


def _zone(
    check: Expressions, definition: Definition, earlier: dict[str, Zone], dealt: tuple[int, ...], taken: int
) -> Zone:
    cx, owner, traits = check.cx, _owner(definition.line), _traits(check, definition.line)
    start, row = 0, None
    if owner == "pile":
        cx.fail(tree.phrase(definition.line.parts[1]).span, "misplaced", "a pile can have a track, but not a zone")
    if "piles" in traits:
        row = _row(check, definition.name, owner, traits["piles"])
        if dealt or traits.keys() & {"starts_with", "refills"}:
            fix = f"fill them in a rule, under `for each spot in piles of {definition.name.text}`"
            cx.fail(traits["piles"].span, "misplaced", "the piles of a row start empty, and do not refill", fix)
    with carry_on():
        if "starts_with" in traits:
            trait = traits["starts_with"]
            if owner != "shared":
                cx.fail(
                    trait.span,
                    "misplaced",
                    "only a shared zone starts with cards",
                    "deal them in a `setup` rule, or say how many of each, as in `starts with 7 Copper`",
                )
            cards = check.fixed(CARDS, trait.parts[0], "starts with")
            cards &= ~taken
            for other in earlier.values():
                if other.start & cards:
                    card = cx.deck.named(other.start & cards)[0]
                    if definition.name.key == "deck" and (need := cx.merged.defaulted("deck")):
                        problem = (
                            f'the block "{need.block.palette.display}" adds a `deck` that starts with all the cards'
                        )
                        fix = f'give "{other.name}" the name `deck`, or add `value deck = {other.name}`'
                        cx.fail(need.block.span, "duplicate", f'{problem}, but they start in "{other.name}"', fix)
                    cx.fail(trait.span, "duplicate", f'{card} starts in "{other.name}" already')
            start = cards
    if "played_from" in traits and owner == "card":
        cx.report.error(traits["played_from"].span, "misplaced", "cards cannot be played from a pile on a card")
    flags = ("face_up" in traits, "ordered" in traits, "played_from" in traits and owner != "card")
    zone = Zone(definition.name.text, owner, *flags, start, definition.name.span, dealt, row)
    if "refills" in traits:
        if owner == "card":
            cx.fail(traits["refills"].span, "misplaced", "a pile on a card does not refill")
        cx.refills[zone] = traits["refills"]
    return zone


def _row(check: Expressions, name: Name, owner: Owner, trait: Phrase) -> Row:
    """What a zone's `7 piles` makes."""
    cx = check.cx
    size, lines = (check.fixed(NUMBER, part, "piles") if part else 1 for part in trait.parts)
    if owner == "card":
        cx.fail(trait.span, "misplaced", "a zone on a card is one pile")
    if not 2 <= size <= limits.ROW:
        cx.fail(trait.span, "row-size", f"a row has 2 to {limits.ROW} piles", "for one pile, leave this out")
    if not 1 <= lines <= size:
        cx.fail(trait.span, "row-size", f"{size} piles lie in 1 to {size} rows")
    owners = cx.owners(owner)
    places = [(seat, at) for seat in range(owners) for at in range(1, size + 1)]
    labels = tuple(f"{name.text}-{at}" + f"@{seat}" * (owners > 1) for seat, at in places)
    piles = Attribute(name.text, labels, tuple(at for _, at in places), (0,) * len(places), (), of_piles=True)
    return Row(piles, size, lines)


def _track(check: Expressions, definition: Definition) -> Track:
    cx, traits = check.cx, _traits(check, definition.line)
    type = type_called(check, tree.name(traits["holds"].parts[0])) if "holds" in traits else None
    start = 0
    if "starts_with" in traits:
        part = traits["starts_with"].parts[0]
        term = check.typed(type, part, Scope(), "starts with") if type else check.any(part, Scope())
        start = check.constant(term, part)
        # A track that starts with one player or one suit holds one; `holds` can say otherwise.
        type = type or (CARDS if term.type.kind == "cards" else term.type)
    type = type or NUMBER
    guess = (0, 1)
    if "secret" in traits:
        secret = traits["secret"]
        if (secret.parts[0] is not None) != (type == NUMBER):
            problem = "a secret number, and only a number, says what the others know it to lie between"
            cx.fail(secret.span, "secret-range", problem, "write, say, `secret from 0 to 20`" if type == NUMBER else "")
        if type == NUMBER:
            low, high = (check.fixed(NUMBER, end, "secret") for end in secret.parts)
            if low > high:
                cx.fail(secret.span, "backwards", "a range goes from lower to higher")
            guess = (low, high)
    name, owner = definition.name, _owner(definition.line)
    row = rows.named(cx, definition.line.names(1)[-1]) if owner == "pile" else None
    if row and "secret" in traits:
        cx.fail(traits["secret"].span, "misplaced", "everyone sees a track on a pile")
    return Track(name.text, owner, type, start, "secret" in traits, guess, name.span, row)


def type_called(check: Expressions, word: tree.Name, also: tuple[str, ...] = ()) -> Type:
    type = _type_named(check.cx, word.key)
    if type is None:
        known = [*_TYPES, *also, *check.cx.deck.attributes]
        fix = did_you_mean(word.text, known, "the kinds are " + ", ".join(known))
        check.cx.fail(word.span, "unknown-name", f'"{word.text}" is not a kind of thing in this game', fix)
    return type


def _type_named(cx: Context, key: str) -> Type | None:
    """The type that `holds` and `needs` call by this word."""
    plain = {"number": NUMBER, "condition": CONDITION, "cards": CARDS, "players": PLAYERS, "player": PLAYER}
    known = {"card": CARD, "name": Type("values", True, cx.deck.naming), **plain}
    piles = {name: zone.row.piles for name, zone in cx.zones.items() if zone.row}
    for name, attribute in (*cx.deck.attributes.items(), *piles.items()):
        known = {name: Type("values", True, attribute), f"{name}s": Type("values", False, attribute)} | known
    return known.get(key) or (rankings.type_of(cx, key) if cx.merged.form_of(key) == "ranking" else None)
