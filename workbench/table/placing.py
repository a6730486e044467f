"""Where on a table each zone belongs and how its cards lie, worked out from what the rules do with it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from cardwright.dsl.typed import card_roles, queries, terms
from cardwright.dsl.typed.effects import MoveCards
from cardwright.dsl.typed.nodes import Act, Checked, Pick, walk
from cardwright.dsl.typed.ops import BinaryOp, NowOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Choice, Const, Over, PartOf, Pile, Term, Unary
from cardwright.dsl.typed.types import Zone


@dataclass(frozen=True)
class Placing:
    hands: frozenset[Zone]  # held, rather than laid down
    pooled: frozenset[Zone]  # each player's, but gathered up together, as a trick is: they lie in the middle
    picked: frozenset[Zone]  # any of their cards may be named in a move
    lent: frozenset[Zone]  # played from only now and then, in place of a hand
    studied: frozenset[Zone]  # moves or scores depend on what is in them
    decks: frozenset[Zone]  # shared, and drawn from in play: it matters that one is empty
    topped: frozenset[Zone]  # a move may name their top card
    aimed_at: frozenset[Zone]  # rows whose piles a move may name
    spread: frozenset[Zone]  # rows in which more than the top card matters


@lru_cache(maxsize=8)
def placing(rules: Checked) -> Placing:
    own = [zone for zone in rules.zones.values() if zone.owner == "player" and not zone.row]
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
    drawn = (each.cards.pile.zone for each in in_play if isinstance(each, MoveCards) and isinstance(each.cards, PartOf))
    picks = [pick for option in card_roles.options(rules) for pick in option.picks]
    rows = [zone for zone in rules.zones.values() if zone.row]
    looked_into = _looked_into(rules) if rows else set()
    named = {pick.var.type.attribute for pick in picks}
    return Placing(
        hands=frozenset(hands),
        pooled=frozenset(zone for zone in own if zone.face_up and zone in gathered - personal and zone not in hands),
        picked=frozenset(picked),
        lent=frozenset(each.source.zone for each in rules.statements if isinstance(each, Act) and each.source),
        studied=frozenset((*picked, *in_use, *(pile.zone for pile in (*counted, *tested)))),
        decks=frozenset(zone for zone in drawn if zone.owner == "shared"),
        topped=frozenset(zone for pick in picks for zone in tops_offered(pick)),
        aimed_at=frozenset(zone for zone in rows if zone.row and zone.row.piles in named),
        spread=frozenset(zone for zone in rows if not zone.ordered or zone in picked or zone in looked_into),
    )


def zones_offered(pick: Pick) -> set[Zone]:
    """Those that a pick takes its cards from, as far as its line says."""
    offer = pick.source or pick.pool
    return set(_sources(offer)) if offer and pick.var.type.kind == "cards" else set()


def tops_offered(pick: Pick) -> set[Zone]:
    """Those whose top card a pick may name."""
    return set(_tops(pick.pool)) if pick.pool else set()


def _tops(cards: Term) -> Iterator[Zone]:
    match cards:
        case PartOf(PartOp.TOP, pile, Const(1)):
            yield pile.zone
        case Over(among=whole) | Binary(BinaryOp.EXCEPT, whole):
            yield from _tops(whole)
        case Binary() | Choice():
            yield from (zone for part in cards.args if part.type.kind == "cards" for zone in _tops(part))


def _looked_into(rules: Checked) -> set[Zone]:
    """The zones of which a rule asks more than how many cards they hold, which is on top, and where a card lies."""
    waiting = [term for each in rules.statements if not isinstance(each, MoveCards) for term in queries.terms_of(each)]
    waiting += [term for action in rules.actions for term in action.option.terms]
    waiting += [value.term for value in rules.values.values()]
    found, seen = set(), set()
    while waiting:
        if (term := waiting.pop()) in seen:
            continue
        seen.add(term)
        match term:
            case PartOf(PartOp.TOP, pile, Const(1)) | Unary(UnaryOp.COUNT | UnaryOp.ANY, Pile() as pile):
                waiting += pile.args
            case Binary(BinaryOp.WITHIN, card, Pile() as pile):
                waiting += (card, *pile.args)
            case _:
                found |= {term.zone} if isinstance(term, Pile) else set()
                waiting += term.args
    return found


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
