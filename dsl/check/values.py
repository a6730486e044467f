"""Checking each value and each need of a block by itself, and the terms by which a table reads values and cards."""

from cardwright.dsl import limits
from cardwright.dsl.check import attributes, coercions, combinations, declarations, formulas
from cardwright.dsl.check.context import Scope, carry_on
from cardwright.dsl.check.expressions import Expressions
from cardwright.dsl.merge.merged import Definition, Need
from cardwright.dsl.syntax.tree import Name
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Value
from cardwright.dsl.typed.terms import Const, Either
from cardwright.dsl.typed.types import CARD, CARDS, NUMBER, PLAYER, Var

_DEFINED = ("track", "setting", "procedure", "combination", "ranking")  # what a block may need, by the form of its line


def defined(check: Expressions) -> dict[str, Value]:
    """Check every value, kind and setting, whether or not a rule uses it."""
    cx, found = check.cx, {}
    me, card = Var("me", PLAYER, exact=True), Var("card", CARD, exact=True)
    used = cx.used
    for key, definition in cx.merged.definitions.items():
        cx.used = set()  # what it names counts as used only if it is used itself
        if definition.form == "value_of":
            formulas.check_alone(check, definition, Scope.about(me, card))
        elif definition.form in ("combination", "ranking"):
            combinations.check_alone(check, definition, Scope.about(me, card))
        elif definition.form in ("value", "kind", "setting"):
            with carry_on():
                if value := _value(check, definition, me, card, used):
                    found[key] = value
            if key in used:
                used |= cx.used
    cx.used = used
    for need in cx.merged.needs:
        with carry_on():
            _need(check, need, Scope.about(me, card))
    return found


def _value(check: Expressions, definition: Definition, me: Var, card: Var, used: set[str]) -> Value | None:
    """None for what a table cannot show: a list, or cards and players together."""
    cx, key, form = check.cx, definition.name.key, definition.form
    entries = check.names.entries(definition.name, Scope.about(me, card))
    _, (term, *others) = coercions.common(cx, entries, form)
    span = entries[0][1]
    if form == "kind":
        with cx.before_play():
            if not isinstance(coercions.fit(cx, term, CARDS, span, "kind"), Const):
                cx.fail(span, "not-constant", "this changes in play, and a `kind` does not", "write `value`")
    if form == "value" and term.type == NUMBER and card not in term.free:
        used.add(key)  # the table shows it
    if key in ("payoff", "move-limit"):
        term, others = coercions.fit(cx, term, NUMBER, span, key), []
        used.add(key)
        if card in term.free:
            cx.fail(span, "no-card", f'"{key}" cannot be about a card')
    if others or isinstance(term, Either):
        return None
    return Value(definition.name.text, form, term, me, card, definition.name.span)


def _need(check: Expressions, need: Need, scope: Scope) -> None:
    cx, definition = check.cx, check.cx.merged.definitions.get(need.name.key)
    if definition is None:
        return
    user = need.block.palette.display
    if need.type.key in _DEFINED:
        if definition.form != need.type.key:
            problem = f'`{user}` needs "{definition.name.text}" to be a {need.type.key}'
            cx.fail(definition.name.span, "wrong-type", problem, need.question.text)
    elif need.type.key == "zone":
        check.zone(definition.name, scope, user)
    elif definition.form != "value_of":  # which is checked where the block uses it
        check.typed(declarations.type_called(check, need.type, ("zone", *_DEFINED)), definition.name, scope, user)


def move_limit(check: Expressions, found: dict[str, Value]) -> int:
    if "move-limit" not in found:
        return limits.MOVES
    limit = terms.known(found["move-limit"].term)
    if limit is None or limit < 1:
        check.cx.report.error(found["move-limit"].span, "not-constant", "the move limit is a plain number, 1 or more")
    return limit or limits.MOVES


def numbers_now(check: Expressions) -> dict[str, Value]:
    """Each number of the cards that some rule counts with or changes, as it stands in play."""
    cx, found = check.cx, {}
    me, card = Var("me", PLAYER, exact=True), Var("card", CARD, exact=True)
    for key in (*cx.deck.numbers, *cx.deck.attributes):
        if key in cx.counted or (key in cx.aimed_changes and key not in cx.merged.definitions):
            with carry_on():
                name = Name(key, cx.merged.title.span)
                term = check.typed(NUMBER, name, Scope.about(me, card), key)
                found[key] = Value(key, "number", term, me, card, name.span)
    return found


def as_they_count(check: Expressions) -> dict[str, Value]:
    """Each attribute that a `count … as` line is about, as it stands for a card."""
    cx, me, card = check.cx, Var("me", PLAYER, exact=True), Var("card", CARD, exact=True)
    found = {}
    for key in cx.counted_as:
        if attribute := cx.deck.attributes.get(key):
            term = attributes.values_of(cx, attribute, build.read(card))
        else:
            term = attributes.number_of(cx, key, cx.deck.numbers[key], build.read(card))
        found[key] = Value(key, "counts", term, me, card, cx.merged.title.span)
    return found
