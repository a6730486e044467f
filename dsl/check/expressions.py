"""From an expression's syntax to a typed term. The larger families of phrases have modules of their own."""

from cardwright.dsl import limits
from cardwright.dsl.advice import suggest
from cardwright.dsl.check import (
    coercions,
    combinations,
    comparisons,
    conditions,
    formulas,
    places,
    rows,
    seats,
    sets,
    totals,
)
from cardwright.dsl.check.coercions import Sides
from cardwright.dsl.check.context import Context, Scope, describe
from cardwright.dsl.check.names import Names
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Line, Name, Number, Part, Phrase, Text
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Const, Either, Pile, Term
from cardwright.dsl.typed.types import CARDS, CONDITION, NUMBER, PLAYER, Type

_ARITHMETIC = {
    "added": (BinaryOp.ADD, "+"),
    "difference": (BinaryOp.SUBTRACT, "-"),
    "times": (BinaryOp.MULTIPLY, "*"),
    "divided": (BinaryOp.DIVIDE, "/"),
    "mod": (BinaryOp.MOD, "mod"),
}
_ELSEWHERE = comparisons.PHRASES | sets.PHRASES | totals.PHRASES | places.PHRASES | seats.PHRASES


class Expressions:
    def __init__(self, cx: Context) -> None:
        self.cx = cx
        self.names = Names(cx, self.any)

    def any(self, part: Part, scope: Scope) -> Term:
        node = tree.expr(part)
        with self.cx.deeper(node.span):
            if isinstance(node, Name):
                return self.names.lookup(node, scope)
            if isinstance(node, Number):
                return build.number(node.value)
            return combinations.phrase(self, node, scope) or self._phrase(node, scope)

    def typed(self, type: Type, part: Part, scope: Scope, user: str) -> Term:
        return coercions.fit(self.cx, self.any(part, scope), type, tree.expr(part).span, user)

    def members(self, part: Part, scope: Scope, user: str) -> Term:
        return self.as_members(self.any(part, scope), part, user)

    def as_members(self, term: Term, part: Part, user: str) -> Term:
        if not term.type.is_set:
            coercions.mismatch(self.cx, term, tree.expr(part).span, "cards or players", user)
        return rows.cards_in(self.cx, term) if rows.stands_for_cards(term, part) else term

    def zone(self, part: Part, scope: Scope, user: str, *, one: bool = False, ordered: bool = False) -> Pile:
        span, term = tree.expr(part).span, rows.cards_in(self.cx, self.any(part, scope))
        if not isinstance(term, Pile):
            coercions.mismatch(self.cx, term, span, "a zone", user)
        if ordered and not term.zone.ordered:
            fix = f"add `ordered` to its line ({term.zone.span.line}), or take cards from it with `random`"
            self.cx.fail(span, "not-ordered", f'the cards in "{term.zone.name}" lie in no order', fix)
        if one and term.which:
            return rows.one_pile(self.cx, term, span)
        if one and term.owners:
            return build.pile(term.zone, coercions.single(self.cx, term.owners, span))
        return term

    def sides(self, parts: tuple[Part, ...], scope: Scope) -> Sides:
        return [(self.any(part, scope), tree.expr(part).span) for part in parts]

    def owners(self, written: Term, owned: Phrase, user: str) -> Term:
        """What stands before `'s`, as the players, cards or piles that have the thing named after it."""
        owners = rows.owners(self.cx, written, tree.name(owned.parts[1]))
        if owners.type.is_piles:
            return owners
        owners = self.as_members(owners, owned.parts[0], user)
        return coercions.fit(self.cx, owners, CARDS, owned.span, user) if owners.type.attribute else owners

    def clause(self, line: Line, scope: Scope) -> Term:
        return conditions.of_line(self.cx, self.any, line, scope)

    def constant(self, term: Term, part: Part) -> int:
        value = terms.known(term)
        if value is None:
            problem = "this changes in play, and it has to be known beforehand"
            self.cx.fail(tree.expr(part).span, "not-constant", problem, "use plain numbers, cards and settings")
        return value

    def fixed(self, type: Type, part: Part, user: str) -> int:
        """The value of a part that has to be known before play, on a line that has no player or card."""
        return self.constant(self.typed(type, part, Scope(), user), part)

    def _phrase(self, node: Phrase, scope: Scope) -> Term:
        form, parts = node.form, node.parts
        match form:
            case "my":
                me = self.cx.the_player(Name("my", node.span.part(node.span.column, node.span.column + 2)), scope)
                return self.names.owned(me, tree.name(parts[0]), scope, node.span)
            case "owned":
                return self.names.owned(self.any(parts[0], scope), tree.name(parts[1]), scope, node.span)
            case "its":
                this = self.names.lookup(Name("this", node.span), scope)
                return self.names.owned(this, tree.name(parts[0]), scope, node.span)
            case "card_called":
                assert isinstance(parts[0], Text)
                return self.names.card_called(parts[0])
            case "seat":
                return self._seat(node)
            case "added" | "difference" | "times" | "divided" | "mod" | "negative":
                return self._arithmetic(node, scope)
            case "and" | "or":
                return self._logic(node, scope)
            case "not":
                return build.negate(self.typed(CONDITION, parts[0], scope, "not"))
            case "any" | "no":
                found = self._any(parts[0], scope, form)
                return found if form == "any" else build.negate(found)
            case "last_moves":
                verb = tree.name(parts[1])
                least = self.typed(NUMBER, parts[0], scope, "last")
                if not self.cx.verb_exists(verb, self.cx.words):
                    return build.FALSE
                return build.negate(build.less(build.streak(verb.key), least))
            case "choice":
                holds = self.typed(CONDITION, parts[1], scope, "if")
                _, (first, second) = coercions.common(self.cx, self.sides((parts[0], parts[2]), scope), "otherwise")
                return build.choice(holds, first, second)
            case "by":
                return self._by(tree.name(parts[0]), parts[1], scope)
            case "applied":
                return formulas.applied(self, node, scope)
            case _ if form in _ELSEWHERE:
                return _ELSEWHERE[form](self, node, scope)
        raise NotImplementedError(f"the grammar has an expression that nothing checks: {form}")

    def _any(self, part: Part, scope: Scope, user: str) -> Term:
        term = self.any(part, scope)
        if isinstance(term, Either):
            return build.binary(BinaryOp.OR, build.has_any(term.cards), build.has_any(term.players))
        return build.has_any(self.as_members(term, part, user))

    def _seat(self, node: Phrase) -> Term:
        seat = node.parts[0]
        assert isinstance(seat, Number)
        if seat.value >= self.cx.players:
            self.cx.fail(
                node.span, "no-seat", f"with {self.cx.players} players the seats are 0 to {self.cx.players - 1}"
            )
        return build.const(1 << seat.value, PLAYER)

    def _arithmetic(self, node: Phrase, scope: Scope) -> Term:
        op, sign = _ARITHMETIC.get(node.form, (BinaryOp.SUBTRACT, "-"))
        sides = [self.typed(NUMBER, part, scope, sign) for part in node.parts]
        sides = [build.number(0), *sides][-2:]
        result = build.binary(op, sides[0], sides[1], node.span)
        overflows = not isinstance(result, Const) and all(isinstance(side, Const) for side in sides)
        if overflows and op not in (BinaryOp.DIVIDE, BinaryOp.MOD):
            self.cx.fail(node.span, "too-large", f"numbers go up to {limits.NUMBER:,}")
        return result

    def _logic(self, node: Phrase, scope: Scope) -> Term:
        given = self.sides(node.parts, scope)
        (first, _), (second, second_span) = given
        if first.type.is_set and second.type.is_set:
            problem = f"`{node.form}` joins conditions, and these are {describe(first.type.holding(one=False))}"
            self.cx.fail(node.span, "wrong-type", problem, suggest("plus", node.form))
        if second.type.attribute:
            problem = f"`{node.form}` joins conditions, and this is {describe(second.type)}"
            self.cx.fail(
                second_span, "wrong-type", problem, "for any of several, write, say, `card is Jack plus Queen`"
            )
        fitted = [coercions.fit(self.cx, side, CONDITION, span, node.form) for side, span in given]
        return build.binary(BinaryOp.AND if node.form == "and" else BinaryOp.OR, fitted[0], fitted[1])

    def _by(self, name: Name, index: Part, scope: Scope) -> Term:
        if self.cx.merged.form_of(name.key) != "setting":
            self.names.lookup(name, scope)
            self.cx.fail(name.span, "wrong-type", f'`by` picks an entry of a setting, and "{name.text}" is not one')
        _, entries = coercions.common(self.cx, self.names.entries(name, scope), "by")
        return build.entry(self.typed(NUMBER, index, scope, "by"), entries)
