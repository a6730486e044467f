"""Which cards an ability belongs to and where they must lie; finding a card's abilities without trying all."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import or_
from typing import TypeVar

from cardwright.dsl.check import coercions, players
from cardwright.dsl.check.context import Bearers, Context, ExprChecker, Scope, carry_on
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.spelling import did_you_mean, listed
from cardwright.dsl.syntax.tree import Expr, Name, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Body, If
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Const, Term
from cardwright.dsl.typed.types import CARD, CARDS, PLAYER, SPARE, Var, Zone

T = TypeVar("T")


@record
class Holding:
    """One card with an ability, as `this`, and its holder, as `me`."""

    me: Var
    this: Var

    @staticmethod
    def new() -> "Holding":
        return Holding(Var("me", PLAYER, exact=True), Var("this", CARD, exact=True))

    def scope(self, rule: Rule, names: dict[str, Term | None] | None = None) -> Scope:
        this = build.read(self.this)
        return Scope(build.read(self.me), {"card": this} | (names or {}) | {"this": this}, rule)


def find_bearers(cx: Context, expr: ExprChecker) -> None:
    """Fill in the context's `bearers`. An ability whose opening line has a mistake gets none."""
    for rule in cx.merged.rules:
        if (ability := rule.ability) is None:
            continue
        with carry_on():
            cards = cx.deck.all
            if rule.card_key is not None:
                cards = cx.deck.by_name.get(rule.card_key, 0)
            elif ability.among is not None:
                among = coercions.fit(cx, expr(ability.among, Scope()), CARDS, ability.among.span, "every")
                if not isinstance(among, Const):
                    fix = "name a tag or a kind, and put the rest in a `when` line"
                    cx.fail(ability.among.span, "not-constant", "which cards these are changes in play", fix)
                cards = among.value
            cx.bearers[rule] = Bearers(cards, _zone(cx, rule, ability.place) if ability.place else None)


def _zone(cx: Context, rule: Rule, place: Expr) -> Zone:
    name = place.parts[0] if isinstance(place, Phrase) and place.form == "my" else place
    if not isinstance(name, Name):
        fix = "write `my` and the zone: in an ability, `me` is whoever holds the card"
        cx.fail(place.span, "wrong-type", "an ability names one zone, such as `my board`", fix)
    if name.key not in cx.zones:
        own = {key: zone for key, zone in cx.zones.items() if key not in ("out-of-play", SPARE)}
        places = [f"`{'my ' * (zone.owner != 'shared')}{zone.name}`" for zone in own.values()][:8]
        fix = did_you_mean(name.text, own, f"write {listed(places, 'or')}" if places else "add a `zone` line")
        cx.fail(name.span, "unknown-name", f'there is no zone called "{name.text}"', fix)
    zone = cx.zones[name.key]
    if zone.owner == "card" and rule.kind in ("enters", "leaves"):
        fix = "put the lines in the rule that moves it there"
        cx.fail(name.span, "wrong-type", "a pile on a card sets nothing off when a card enters or leaves it", fix)
    cx.used.add(name.key)
    return zone


def by_zone(cx: Context, rules: Iterable[Rule]) -> dict[Zone, list[Rule]]:
    found: dict[Zone, list[Rule]] = {}
    for rule in rules:
        if rule in cx.bearers and (zone := cx.bearers[rule].zone) is not None:
            found.setdefault(zone, []).append(rule)
    return found


def cards_of(cx: Context, rules: Iterable[Rule]) -> Term:
    return build.const(reduce(or_, (cx.bearers[rule].cards for rule in rules), 0), CARDS)


def usable(cx: Context, zone: Zone, me: Term) -> Term:
    """The cards of a zone that count as a player's own, when it is they who act."""
    if zone.owner == "card":
        each, piled = Var("each", CARD, exact=True), build.pile(zone, build.const(cx.deck.all, CARDS))
        mine = build.within(build.unary(UnaryOp.HOLDER, build.read(each)), me)
        return build.over(OverOp.FILTER, each, piled, mine)
    return build.pile(zone, {"shared": None, "player": me, "team": players.team_of(cx, me)}[zone.owner])


def held(cx: Context, zone: Zone, me: Term) -> Term:
    """The same, but such that each card has one holder: for a shared zone, the player whose turn it is."""
    if zone.owner in ("player", "card"):
        return usable(cx, zone, me)
    keeper = build.now(NowOp.ACTIVE_PLAYER) if zone.owner == "shared" else players.team_of(cx, me)
    return build.choice(build.equal(me, keeper), usable(cx, zone, me), build.const(0, CARDS))


def in_force(cx: Context, holding: Holding, rule: Rule, holds: Term) -> Term:
    """The holder's cards that lie where a standing ability needs them, and for which its conditions hold."""
    zone = cx.bearers[rule].zone if rule in cx.bearers else None
    if zone is None:
        return build.const(0, CARDS)
    lying = build.intersection(held(cx, zone, build.read(holding.me)), cards_of(cx, [rule]))
    return build.over(OverOp.FILTER, holding.this, lying, holds)


def is_among(card: Var, cards: int) -> Term:
    return build.within(build.read(card), build.const(cards, CARDS))


def for_card(cx: Context, this: Var, bodies: Sequence[tuple[Rule, Body]], span: Span) -> Body:
    """The bodies of the abilities that `this` has: its own in the order written, and then those that it shares."""

    def fork(test: Term, then: Body, otherwise: Body) -> Body:
        return (If(test, then, otherwise, span),)

    return _dispatch(cx, this, bodies, (), lambda first, second: first + second, fork)


def sum_for_card(cx: Context, this: Var, amounts: Sequence[tuple[Rule, Term]]) -> Term:
    """The total of the amounts of the abilities that `this` has."""
    zero = build.number(0)

    def add(first: Term, second: Term) -> Term:
        return second if first is zero else build.binary(BinaryOp.ADD, first, second)

    return _dispatch(cx, this, amounts, zero, add, build.choice)


def _dispatch(
    cx: Context,
    this: Var,
    given: Sequence[tuple[Rule, T]],
    nothing: T,
    join: Callable[[T, T], T],
    fork: Callable[[Term, T, T], T],
) -> T:
    own: dict[int, T] = {}
    shared = []
    for rule, part in given:
        cards = cx.bearers[rule].cards
        if rule.ability and rule.ability.card is None:
            shared.append(fork(is_among(this, cards), part, nothing))
        elif cards:
            own[cards] = join(own[cards], part) if cards in own else part

    def halved(masks: list[int], certain: bool) -> T:
        """Halving finds one of a thousand cards in ten tests. Copies stand side by side, so the masks sort."""
        if not certain:
            return fork(is_among(this, sum(masks)), halved(masks, True), nothing)
        half = len(masks) // 2
        if not half:
            return own[masks[0]]
        return fork(is_among(this, sum(masks[:half])), halved(masks[:half], True), halved(masks[half:], True))

    return reduce(join, shared, halved(sorted(own), False) if own else nothing)


def over_the_table(cx: Context, holding: Holding, zone: Zone, amounts: list[tuple[Rule, Term]]) -> Term:
    """The total of the amounts of all the cards that lie in a zone. A card that is elsewhere is never looked at."""
    me, rules = build.read(holding.me), [rule for rule, _ in amounts]
    there = build.intersection(held(cx, zone, me), cards_of(cx, rules))
    each = build.over(OverOp.TOTAL, holding.this, there, sum_for_card(cx, holding.this, amounts))
    return build.over(OverOp.TOTAL, holding.me, players.everyone(cx), each)
