"""The `count … as` lines, which make cards count as something else. `attributes.py` obeys them."""

from cardwright.dsl import limits
from cardwright.dsl.check import abilities, attributes, coercions, conditions, players
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.context import Counting, Scope, carry_on, describe
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import OverOp, UnaryOp
from cardwright.dsl.typed.terms import Stored, Term
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, Type, Var


def declare(check: Expressions) -> None:
    """Work the lines out before any is in force, so that each reads the cards as they are printed."""
    cx, found = check.cx, dict[str, tuple[Counting, ...]]()
    for rule in cx.merged.rules:
        for line in (line for line in rule.lines if line.form == "count_as" and rule.kind == "rule"):
            with carry_on():
                key, counting = _counting(check, rule, line)
                found[key] = (*found.get(key, ()), counting)
                if len(found[key]) == limits.NESTING + 1:
                    problem = f"at most {limits.NESTING} lines may say what the {key} of cards counts as"
                    cx.fail(line.span, "too-large", problem, "let cards share a line, under `every … card`")
    if found:
        cx.counted_as = {key: lines[: limits.NESTING] for key, lines in found.items()}
        cx.worked_out.clear()


def _counting(check: Expressions, rule: Rule, line: Line) -> tuple[str, Counting]:
    cx, holding, card = check.cx, Holding.new(), Var("card", CARD, exact=True)
    names: dict[str, Term | None] = {"card": build.read(card)}
    scope = holding.scope(rule, names) if rule.ability else Scope(build.read(holding.me), names, rule)
    holds = conditions.of_rule(cx, check.any, rule, scope)
    cards = check.typed(CARDS, line.parts[0], scope, "count")
    key, value = _target(check, line, scope)
    is_meant = build.within(build.read(card), cards)

    def for_all(body: Term) -> Term:
        """For each player, and each card that has the ability, as far as that makes a difference."""
        if rule.ability:
            body = build.over(OverOp.GATHER, holding.this, abilities.in_force(cx, holding, rule, build.TRUE), body)
        return (
            build.over(OverOp.GATHER, holding.me, players.everyone(check.cx), body) if holding.me in body.free else body
        )

    if card in cards.free | holds.free | value.free:
        among = build.const(cx.deck.all, CARDS) if card in cards.free else cards
        filled = build.TRUE if value.type == NUMBER else build.has_any(value)
        moved = build.over(OverOp.FILTER, card, among, build.every([holds, is_meant, filled]))
    elif value.type == NUMBER:
        moved = build.choice(holds, cards, build.const(0, CARDS))
    else:
        moved = attributes.only_if_any(cx, cards, build.choice(holds, value, build.const(0, value.type)))
    if value.type != NUMBER and not value.free <= {card}:
        one = build.choice(build.every([holds, is_meant]), value, build.const(0, value.type))
        value = build.unary(UnaryOp.FIRST, for_all(one))
    return key, Counting(_tabled(for_all(moved)), value, card)


def _tabled(cards: Term) -> Term:
    """These cards are worked out wherever a suit is read. If one track, such as `trump`, decides them, look them up."""
    track = next((part for part in terms.parts(cards) if isinstance(part, Stored) and part.owner is None), None)
    if track is None or not (track.type.one and track.type.attribute):
        return cards
    held = (0, *(1 << at for at in range(len(track.type.attribute.labels))))
    empty, *table = (terms.known(build.holding(cards, track.track, each)) for each in held)
    return cards if empty != 0 or None in table else build.spread(tuple(each or 0 for each in table), track, CARDS)


def _target(check: Expressions, line: Line, scope: Scope) -> tuple[str, Term]:
    """What follows `as`: which of the cards' attributes it is about, and the value."""
    cx, deck, given = check.cx, check.cx.deck, line.expr(-1)
    value = check.any(given, scope)
    if len(line.parts) > 2:
        name = line.name(1)
        if name.key in deck.numbers:
            value = coercions.fit(cx, value, NUMBER, given.span, "count")
            if terms.known(value) is None:
                fix = f"for one that does, write `change {name.text} of … by …`"
                cx.fail(given.span, "not-constant", "cards count as a number that does not change in play", fix)
            return name.key, value
        if name.key not in deck.attributes:
            fix = did_you_mean(name.text, [*deck.attributes, *deck.numbers])
            cx.fail(name.span, "unknown-name", f'these cards have no "{name.text}"', fix)
        type = Type("values", True, deck.attributes[name.key])
        value = coercions.fit(cx, coercions.in_the_words_of(type, value), type, given.span, "count")
        if terms.known(value) == 0:
            cx.fail(given.span, "unknown-name", f"no card has this {name.text}")
    attribute = value.type.attribute
    if attribute is None or deck.attributes.get(attribute.name) is not attribute:
        fix = "name one of them at a time, as in `count Joker as Ace` and `count Joker as spades`"
        if value.type.is_piles:
            fix = "to put cards in a pile, `move` them in an effect"
        if value.type == NUMBER:
            fix = "say which number, as in `count Spy as cost 3`; for what a rank scores, write a `value`"
        problem = f"cards count as a suit, a rank or the like, and this is {describe(value.type, value)}"
        cx.fail(given.span, "wrong-type", problem, fix)
    if not value.type.one and terms.known(value) is not None:
        fix = "keep the player's choice in a track, and name that here"
        cx.fail(given.span, "wrong-type", f"a card counts as one {attribute.name} at a time", fix)
    return attribute.name, coercions.single(cx, value, given.span)
