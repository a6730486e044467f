"""Where on a table each zone belongs and how its cards lie, worked out from what the rules do with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from cardwright.dsl.typed import card_roles, queries, terms
from cardwright.dsl.typed.effects import MoveCards
from cardwright.dsl.typed.nodes import Act, Checked, Pick, walk
from cardwright.dsl.typed.ops import BinaryOp, NowOp
from cardwright.dsl.typed.terms import Binary, Choice, Over, PartOf, Pile, Term
from cardwright.dsl.typed.types import Zone


@dataclass(frozen=True)
class Placing:
    hands: frozenset[Zone]  # held, rather than laid down
    pooled: frozenset[Zone]  # each player's, but gathered up together, as a trick is: they lie in the middle
    picked: frozenset[Zone]  # any of their cards may be named in a move
    lent: frozenset[Zone]  # played from only now and then, in place of a hand
    studied: frozenset[Zone]  # moves or scores depend on what is in them
    decks: frozenset[Zone]  # shared, and drawn from in play: it matters that one is empty


@lru_cache(maxsize=8)
def placing(rules: Checked) -> Placing:
    own = [zone for zone in rules.zones.values() if zone.owner == "player"]
    hands = [zone for key, zone in rules.zones.items() if zone in own and (zone.played_from or key == "hand")]
    hands = hands or [zone for zone in own if not zone.face_up and not zone.ordered][:1]
    options = [action.option for action in rules.actions]
    picked = {zone for each in options for pick in each.picks for zone in zones_offered(pick)}
    picked |= queries.picked_by_position(rules)
    counted = list(_whole_piles(value.term for value in rules.values.values()))
    tested = _whole_piles(term for each in options for term in each.terms if term.free - {each.me})
    moved = (each.cards for each in rules.statements if isinstance(each, MoveCards))
    gathered = {cards.zone for cards in moved if isinstance(cards, Pile) and _is_everyones(rules, cards)}
    personal = picked | {pile.zone for pile in counted if not _is_everyones(rules, pile)}
    in_use = card_roles.zones_in_use(rules) if card_roles.has_own_cards(rules) else ()
    in_play = walk((*(each for action in rules.actions for each in action.whole), *rules.turn, *rules.settling))
    drawn = (each.cards for each in in_play if isinstance(each, MoveCards))
    return Placing(
        frozenset(hands),
        frozenset(zone for zone in own if zone.face_up and zone in gathered - personal and zone not in hands),
        frozenset(picked),
        frozenset(each.source.zone for each in rules.statements if isinstance(each, Act) and each.source),
        frozenset((*picked, *in_use, *(pile.zone for pile in (*counted, *tested)))),
        frozenset(each.pile.zone for each in drawn if isinstance(each, PartOf) and each.pile.zone.owner == "shared"),
    )


def zones_offered(pick: Pick) -> set[Zone]:
    """Those that a pick takes its cards from, as far as its line says."""
    offer = pick.source or pick.pool
    return set(_sources(offer)) if offer and pick.var.type.kind == "cards" else set()


def _sources(cards: Term) -> Iterator[Zone]:
    match cards:
        case Pile(zone):
            yield zone
        case Over(among=whole) | Binary(BinaryOp.EXCEPT, whole):
            yield from _sources(whole)
        case Binary() | Choice():
            yield from (zone for part in cards.args if part.type.kind == "cards" for zone in _sources(part))


def _whole_piles(read: Iterable[Term]) -> Iterator[Pile]:
    """Those of which more is read than the top, the bottom or one place."""
    for term in read:
        if isinstance(term, Pile):
            yield term
        if not isinstance(term, PartOf):
            yield from _whole_piles(term.args)


def _is_everyones(rules: Checked, pile: Pile) -> bool:
    owners = pile.owners
    return owners is not None and (
        owners.declared is NowOp.EVERYONE.value or terms.known(owners) == (1 << rules.players) - 1
    )
