"""Zones that refill: a deck from its discards when it is drawn from, and a row or a hand up to a number of cards."""

from dataclasses import replace

from cardwright.dsl.check import players
from cardwright.dsl.check.context import Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.syntax.tree import Name, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Assign, MoveCards, Shuffle
from cardwright.dsl.typed.nodes import Body, ForEach, Group, If, Let, Repeat
from cardwright.dsl.typed.ops import BinaryOp, PartOp
from cardwright.dsl.typed.terms import PartOf, Pile, Random, Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYER, Var


def take(pile: Pile, amount: Term) -> Term:
    """Cards off the top, or at random from a zone that has no top."""
    return build.part_of(PartOp.TOP, pile, amount) if pile.zone.ordered else build.random(pile, amount)


def move(check: Expressions, cards: Term, to: Pile, under: bool, span: Span) -> Body:
    """A `move`. Drawing more than a zone holds shuffles in what it refills from, and goes on."""
    match cards:
        case PartOf(PartOp.TOP, Pile() as pile, amount) | Random(Pile() as pile, amount) if _reshuffles(check, pile):
            pass
        case _:
            return _move(cards, to, under, span)
    wanted, short, spare = Var("wanted", NUMBER), Var("short", NUMBER), Var("spare", CARDS)
    owner, goal = Var("me", PLAYER, exact=True), Var("owner", to.among.type if to.among else PLAYER)
    pile, owners = replace(pile, owners=pile.owners and build.read(owner)), pile.owners
    lets = [Let(wanted, amount, span), *([Let(goal, to.among, span)] if to.among else [])]
    to = build.some_piles(to.zone, build.read(goal)) if to.which else replace(to, owners=to.owners and build.read(goal))

    def draw(how_many: Var) -> Body:
        drawn = (take if isinstance(cards, PartOf) else build.random)(pile, build.read(how_many))
        return _move(drawn, to, under, span)

    source = _source(check, check.cx.refills[pile.zone], pile.owners)
    refill = (MoveCards(build.read(spare), pile, False, span), Shuffle(pile, span), *draw(short))
    is_short = build.less(build.number(0), build.read(short))
    body: Body = (
        Let(short, build.binary(BinaryOp.SUBTRACT, build.read(wanted), build.count(pile), span), span),
        Let(spare, source, span),
        *draw(wanted),
        If(build.every([is_short, build.has_any(build.read(spare))]), refill, (), span),
    )
    return (Group((*lets, *((ForEach(owner, owners, body, span),) if owners else body)), span),)


def _move(cards: Term, to: Pile, under: bool, span: Span) -> Body:
    if not isinstance(cards, Random) or cards.type.one or not to.zone.ordered:
        return (MoveCards(cards, to, under, span),)
    # Cards drawn at random land as they are drawn, not in the order in which they lay.
    left, drawn = Var("left", CARDS), Var("drawn", CARD)
    one = (
        Let(drawn, build.random(build.read(left), build.number(1)), span),
        Assign(left, build.without(build.read(left), build.read(drawn)), span),
        MoveCards(build.read(drawn), to, under, span),
    )
    return (Group((Let(left, cards.among, span), Repeat(cards.amount, one, span)), span),)


def topping_up(check: Expressions, noted: Body) -> Body:
    """Bring every zone that `refills to` a number up to it. `noted` runs whenever that moves a card."""
    found: Body = ()
    for zone, trait in check.cx.refills.items():
        me, span = Var("me", PLAYER, exact=True), trait.span
        who = None if zone.owner == "shared" else build.read(me)
        with carry_on():
            source = _source(check, trait, who)
            if trait.parts[0] is None:
                continue
            pile = check.zone(Name(zone.name, span), Scope(who), "refills")
            size = check.typed(NUMBER, trait.parts[0], Scope(who), "refills to")
            before = Var("before", NUMBER)
            short = build.binary(BinaryOp.SUBTRACT, size, build.read(before), span)
            grew = If(build.less(build.read(before), build.count(pile)), noted, (), span)
            fill = (Let(before, build.count(pile), span), *move(check, take(source, short), pile, False, span), grew)
            body: Body = (If(build.less(build.count(pile), size), fill, (), span),)
            found += (ForEach(me, players.everyone(check.cx), body, span),) if who else body
    return found


def _reshuffles(check: Expressions, pile: Pile) -> bool:
    return pile.zone in check.cx.refills and check.cx.refills[pile.zone].parts[0] is None


def _source(check: Expressions, trait: Phrase, owner: Term | None) -> Pile:
    return check.zone(trait.parts[1], Scope(owner), "refills from", one=True)
