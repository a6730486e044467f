"""How players come by cards: which moves buy or draft them, and which cards the rules treat alike."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_

from cardwright.dsl.records import node
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.card_roles import all_parts, charged, has_own_cards, options, prices, zones_of
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.effects import MoveCards
from cardwright.dsl.typed.nodes import Checked, Let, Option, Statement, walk
from cardwright.dsl.typed.terms import Const, Measure, Pile, Read, Term
from cardwright.dsl.typed.types import Track, Var, Zone


@node
class Sale:
    """A move that buys a card from the table, for amounts taken from the mover's tracks."""

    option: Option
    number: str  # the card's number that is its price
    charges: tuple[tuple[Term, Track], ...]
    shelves: tuple[Zone, ...]  # where the cards on offer lie
    stores: frozenset[Zone]  # those, and the zones that they are filled from


@lru_cache(maxsize=8)
def sales(game: Checked) -> tuple[Sale, ...]:
    found = []
    for action in game.actions:
        option, price = action.option, prices(game).get(action.option)
        if price and price.number and price.track and not option.rule.ability and (shelves := _shelves(option)):
            known = {option.me, option.picks[0].var}
            charges = tuple(each for each in charged(action.effect[:1], option.me, {}) if each[0].free <= known)
            found.append(Sale(option, price.number, charges, shelves, _with_feeders(game, shelves)))
    return tuple(found)


@lru_cache(maxsize=8)
def drafts(game: Checked) -> frozenset[Option]:
    """The other moves that take one of several cards on offer: from the table, or from a hand that goes round."""
    if is_standard(game):
        return frozenset()
    moves, sold = _moves(game.statements), {sale.option for sale in sales(game)}
    picks = {option: option.picks[0] for option in options(game) if option.picks and not option.rule.ability}
    picks = {option: pick for option, pick in picks.items() if pick.form == "one" and pick.var.type.kind == "cards"}
    held = {pick.var for option, pick in picks.items() if not _shelves(option)}
    discards = {move.to.zone for move in moves if move.cards.free & held}
    kept = {var for move in moves if move.to.zone.owner != "shared" for var in move.cards.free}
    passed = set(_passed_zones(game))
    return frozenset(
        option
        for option, pick in picks.items()
        if option not in sold
        and (passed.intersection(_offer(option)) or (pick.var in kept and set(_shelves(option)) - discards))
    )


def is_standard(game: Checked) -> bool:
    """Whether the cards are only ranks and suits."""
    return not has_own_cards(game) and {"rank", "suit"} <= game.deck.attributes.keys()


@lru_cache(maxsize=8)
def alike(game: Checked) -> tuple[int, ...]:
    """The sets of cards that share a worth: each name's copies, or a rank's suits where no rule tells them apart."""
    deck = game.deck
    if not is_standard(game):
        return tuple(deck.by_name.values())
    masks, tables, suit = set[int](), {deck.attributes["rank"].of_card}, deck.attributes["suit"]
    payoff = terms.parts(game.values["payoff"].term) if "payoff" in game.values else ()
    for part in (*all_parts(game), *payoff):
        match part:
            case Const(mask) if part.type.kind == "cards":
                masks.add(mask)
            case Const(mask) if part.type.attribute is suit:
                masks.add(reduce(or_, (suit.cards[value] for value in members(mask & suit.present)), 0))
            case Measure(of, table) if of.type.kind == "cards" and table != deck.strength:
                tables.add(table)
    return tuple(deck.alike(masks, tables))


def _offer(option: Option) -> tuple[Zone, ...]:
    offer = option.picks[0].source or option.picks[0].pool
    return tuple(dict.fromkeys(zones_of(offer))) if offer else ()


def _shelves(option: Option) -> tuple[Zone, ...]:
    zones = _offer(option)
    return zones if all(zone.owner == "shared" and not zone.played_from for zone in zones) else ()


def _moves(statements: list[Statement]) -> list[MoveCards]:
    """With the terms that their variables were given."""
    lets: dict[Var, Term] = {each.var: each.term for each in statements if isinstance(each, Let)}
    moves = (each for each in statements if isinstance(each, MoveCards))
    return [MoveCards(build.substitute(move.cards, lets), move.to, move.under, move.span) for move in moves]


def _with_feeders(game: Checked, shelves: tuple[Zone, ...]) -> frozenset[Zone]:
    sources = (zone for move in _moves(game.statements) if move.to.zone in shelves for zone in zones_of(move.cards))
    out_of_play = next(iter(game.zones.values()))
    return frozenset((*shelves, *(zone for zone in sources if zone.owner == "shared" and zone is not out_of_play)))


def _passed_zones(game: Checked) -> Iterator[Zone]:
    for move in _moves(walk(game.flow + game.turn)):
        match move.cards, move.to:
            case Pile(given, giver), Pile(taken, taker) if given.owner == taken.owner == "player":
                if giver is not taker and not (isinstance(giver, Read) and terms.is_read(taker, giver.var)):
                    yield from (given, taken)
