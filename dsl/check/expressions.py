"""From an expression's syntax to a typed term."""

from dataclasses import replace

from cardwright.dsl import limits
from cardwright.dsl.advice import Advice, suggest
from cardwright.dsl.check import (
    coercions,
    combinations,
    dice,
    formulas,
    lets,
    numerals,
    places,
    rows,
    seats,
    targets,
    totals,
)
from cardwright.dsl.check.context import Context, Scope, describe
from cardwright.dsl.check.names import Names
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Expr, Name, Number, Part, Phrase, Text
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import BinaryOp, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import Const, Either, Pile, Term
from cardwright.dsl.typed.types import CARD, CARDS, CONDITION, NUMBER, PLAYER, Type, Var

_ARITHMETIC = {
    "added": (BinaryOp.ADD, "+"),
    "difference": (BinaryOp.SUBTRACT, "-"),
    "times": (BinaryOp.MULTIPLY, "*"),
    "divided": (BinaryOp.DIVIDE, "/"),
    "mod": (BinaryOp.MOD, "mod"),
}
_OVER = {
    "total": OverOp.TOTAL,
    "highest": OverOp.HIGHEST,
    "lowest": OverOp.LOWEST,
    "with_highest": OverOp.WITH_HIGHEST,
    "with_lowest": OverOp.WITH_LOWEST,
}
# Each is `less`, with the sides swapped or not, and negated or not.
_ORDERINGS = {"below": (False, False), "above": (True, False), "at_least": (False, True), "at_most": (True, True)}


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
                me = self.names.me(Name("my", node.span.part(node.span.column, node.span.column + 2)), scope)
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
            case "is" | "is_not" | "is_in" | "is_not_in":
                same = self._same(node, scope)
                return build.negate(same) if "not" in form else same
            case "above" | "below" | "at_least" | "at_most":
                return self._ordering(node, scope)
            case "last_moves":
                verb = tree.name(parts[1])
                least = self.typed(NUMBER, parts[0], scope, "last")
                if not self.cx.verb_exists(verb, self.cx.words):
                    return build.FALSE
                return build.negate(build.less(build.streak(verb.key), least))
            case "choice":
                holds = self.typed(CONDITION, parts[1], scope, "if")
                _, (first, second) = self._together((parts[0], parts[2]), scope, "otherwise")
                return build.choice(holds, first, second)
            case "by":
                return self._by(tree.name(parts[0]), parts[1], scope)
            case "count":
                self._one_opponent(parts[0], "count of")
                counted = self.members(parts[0], scope, "count of")
                totals.count_of_a_sort(self.cx, node, counted)
                return build.count(counted)
            case "total" | "highest" | "lowest":
                return self._summary(node, scope)
            case "with_highest" | "with_lowest":
                among = self.members(parts[0], scope, "with")
                own = formulas.of_each(self, among, tree.name(parts[1]), scope)
                var, body = own or self.names.over(among, tree.name(parts[1]), scope)
                body = coercions.level(self.cx, body, tree.name(parts[1]).span, form.replace("_", " "))
                if (
                    among.type.attribute and var.type == CARD
                ):  # a suit, say, stands as high or as low as any of its cards
                    value = Var("each", among.type.holding(one=True), exact=True)
                    cards = coercions.fit(self.cx, build.read(value), CARDS, node.span, "with")
                    var, body = value, build.over(_OVER[form.removeprefix("with_")], var, cards, body)
                return build.over(_OVER[form], var, among, body)
            case "each":
                among = self.members(parts[1], scope, "each")
                var = Var(tree.name(parts[0]).key, among.type.holding(one=True), exact=True)
                inner = replace(scope.naming(var.name, build.read(var)), asked=set())
                holds = self.typed(CONDITION, parts[2], replace(inner, chance=False), "where")
                scope.asked.update(inner.asked - {var.name})
                return build.over(OverOp.FILTER, var, among, holds)
            case "in" | "plus" | "except":
                return self._combine(node, scope)
            case _ if form in seats.PHRASES:
                return seats.PHRASES[form](self, node, scope)
            case "through":
                return self._through(node, scope)
            case "top" | "bottom" | "random":
                return self._take(node, scope)
            case _ if form in places.PHRASES:
                return places.PHRASES[form](self, node, scope)
            case _ if form in formulas.PHRASES:
                return formulas.PHRASES[form](self, node, scope)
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
        sides = [self.any(part, scope) for part in node.parts]
        if all(side.type.is_set for side in sides):
            problem = f"`{node.form}` joins conditions, and these are {describe(sides[0].type.holding(one=False))}"
            self.cx.fail(node.span, "wrong-type", problem, suggest("plus", node.form))
        spans = [tree.expr(part).span for part in node.parts]
        if sides[1].type.attribute:
            problem = f"`{node.form}` joins conditions, and this is {describe(sides[1].type)}"
            self.cx.fail(spans[1], "wrong-type", problem, "for any of several, write, say, `card is Jack plus Queen`")
        fitted = [coercions.fit(self.cx, s, CONDITION, at, node.form) for s, at in zip(sides, spans, strict=True)]
        return build.binary(BinaryOp.AND if node.form == "and" else BinaryOp.OR, fitted[0], fitted[1])

    def _together(self, parts: tuple[Part, ...], scope: Scope, user: str) -> tuple[Type, list[Term]]:
        return coercions.common(self.cx, [(self.any(part, scope), tree.expr(part).span) for part in parts], user)

    def _same(self, node: Phrase, scope: Scope) -> Term:
        first, second = map(tree.expr, node.parts)
        if (now := self.names.in_phase(first, second, scope)) is not None:
            return now
        left = self.any(first, scope)
        right = self._label_of(left, second, scope) or self.any(second, scope)
        given = [(left, first.span), (coercions.in_the_words_of(left.type, right), second.span)]
        given = dice.beside_cards(self.cx, numerals.compared(given), node.form)
        if node.form.endswith("in"):
            numerals.refuse_for_cards(self.cx, given)
        if targets.mixed(given, joins=False):
            return targets.compared(given, lambda sides: self._is(node, sides))
        return self._is(node, given)

    def _label_of(self, other: Term, word: Expr, scope: Scope) -> Term | None:
        """In `card's type is Attack`, a listed word is that type, though a card or a number may have the name too."""
        attribute = other.type.attribute
        if not (attribute and isinstance(word, Name) and word.key in self.cx.deck.yielding) or word.key in scope.names:
            return None
        found = sum(1 << at for at, label in enumerate(attribute.labels) if fold(label) == word.key)
        return build.const(found, other.type) if found else None

    def _is(self, node: Phrase, given: list[tuple[Term, Span]], start: int = 0) -> Term:
        for at, (term, span) in list(enumerate(given))[start:]:
            if lets.grown(term):
                as_one = [*given[:at], (build.unary(UnaryOp.ONE, term, span), span), *given[at + 1 :]]
                readings = self._is(node, as_one, at + 1), self._is(node, list(given), at + 1)
                return build.choice(lets.still_one(term), *readings)
        (first, span), (second, _) = given
        if first.type == NUMBER and second.type.attribute and node.form.endswith("in"):
            given[0] = (coercions.fit(self.cx, first, second.type, span, "is in"), span)
        sorts = [self._is_a_sort(term) for term, _ in given]
        type, (first, second) = coercions.common(self.cx, numerals.among_dice(self.cx, given), "is")
        # `King is in my hand` asks for any one of the Kings.
        if type.kind == "cards" and sorts[0] and (node.form.endswith("in") or second.type.one or sorts[1]):
            return build.has_any(build.intersection(first, second))
        if node.form.endswith("in") and not type.is_set:
            coercions.mismatch(self.cx, second, tree.expr(node.parts[1]).span, "cards or players", "is in")
        if type.attribute and not type.attribute.single and second.type.one and not first.type.one:
            return build.within(second, first)  # `card's type is Attack`, where it has several
        # `card is King` asks whether it is one of the Kings.
        # So does a name that was picked, though it stands for all its copies.
        one = first.type.one or (type.kind == "cards" and sorts[0] and terms.known(second) is not None)
        if node.form.endswith("in") or (one and not second.type.one):
            return build.within(first, second)
        return build.equal(first, second)

    def _is_a_sort(self, term: Term) -> bool:
        """Whether a term is one rank, suit or name, which several cards can have."""
        if term.type.kind == "cards" and not term.type.one:
            return terms.known(term) in self.cx.deck.naming.cards
        return term.type.attribute is not None and term.type.one and not term.type.is_piles

    def _one_opponent(self, part: Part, user: str) -> None:
        """`opponent's hand` is all of their hands together, which a rule written for two does not mean."""
        cx, node = self.cx, tree.expr(part)
        owner = node.parts[0] if isinstance(node, Phrase) and node.form == "owned" else None
        builtin = "opponent" not in cx.merged.definitions
        if isinstance(owner, Name) and owner.key == "opponent" and builtin and cx.players > 2 and not cx.teams:
            problem = f"with {cx.players} players, `{user}` takes every opponent's cards together"
            fix = "have the rule pick a player, or write `others'` if you mean them all"
            cx.report.warn(owner.span, "ambiguous-player", problem, fix)

    def _ordering(self, node: Phrase, scope: Scope) -> Term:
        user = "is " + node.form.replace("_", " ")
        given = [(self.any(part, scope), tree.expr(part).span) for part in node.parts]
        if all(term.type.kind == "cards" for term, _ in given):
            coercions.refuse_pile_beside_card(self.cx, given, user)
            sides = [coercions.level(self.cx, term, span, user) for term, span in given]
        else:
            for term, span in given:
                if term.type == CARD:
                    fix = Advice.of("add `'s rank` after it", "'s rank", "after")
                    self.cx.fail(span, "wrong-type", "a card compares only with a card", fix)
            sides = [coercions.fit(self.cx, term, NUMBER, span, user) for term, span in given]
        swapped, negated = _ORDERINGS[node.form]
        smaller, larger = reversed(sides) if swapped else sides
        less = build.less(smaller, larger)
        return build.negate(less) if negated else less

    def _by(self, name: Name, index: Part, scope: Scope) -> Term:
        if self.cx.merged.form_of(name.key) != "setting":
            self.names.lookup(name, scope)
            self.cx.fail(name.span, "wrong-type", f'`by` picks an entry of a setting, and "{name.text}" is not one')
        _, entries = coercions.common(self.cx, self.names.entries(name, scope), "by")
        return build.entry(self.typed(NUMBER, index, scope, "by"), entries)

    def _summary(self, node: Phrase, scope: Scope) -> Term:
        over, user = tree.expr(node.parts[0]), f"{node.form} of"
        if isinstance(over, Phrase) and over.form == "owned":
            owners = rows.owners(self.cx, self.any(over.parts[0], scope), tree.name(over.parts[1]))
            if not owners.type.is_piles:
                owners = self.as_members(owners, over.parts[0], user)
            written = owners
            if owners.type.attribute and not owners.type.is_piles:
                owners = coercions.fit(self.cx, owners, CARDS, over.span, user)
            var, body = self.names.over(owners, tree.name(over.parts[1]), scope)
            totals.over_their_cards(self.cx, node, written, var, body)
        else:
            owners = self.members(over, scope, user)
            var = Var("each", owners.type.holding(one=True), exact=True)
            body = build.read(var)
            totals.over_values(self.cx, node, owners)
        if body.type.kind in ("cards", "players"):
            self.cx.fail(over.span, "wrong-type", f"`{user}` needs to know of what", "add, say, `'s rank` after it")
        body = coercions.fit(self.cx, body, NUMBER, over.span, user)
        return build.over(_OVER[node.form], var, owners, body, node.span)

    def _combine(self, node: Phrase, scope: Scope) -> Term:
        given = [(self.any(part, scope), tree.expr(part).span) for part in node.parts]
        given = dice.beside_cards(self.cx, given, node.form)
        numerals.refuse_for_cards(self.cx, given)
        given = given if node.form == "plus" else numerals.among_dice(self.cx, given)
        if targets.mixed(given, joins=node.form == "plus"):
            op = {"plus": BinaryOp.UNION, "except": BinaryOp.EXCEPT, "in": BinaryOp.INTERSECT}[node.form]
            return targets.combined(self.cx, op, given, node.form)
        type, (first, second) = coercions.common(self.cx, given, node.form)
        if not type.is_set:
            coercions.mismatch(self.cx, first, tree.expr(node.parts[0]).span, "cards or players", node.form)
        if node.form == "plus":
            return build.union(first, second)
        if node.form == "except":
            return build.without(first, second)
        if isinstance(second, Pile) and dice.means_all(self.cx, node.parts[0], scope):
            first = build.const(self.cx.deck.dice, CARDS)  # and not every pile, some of which may be hidden
        everything = {"cards": self.cx.deck.all, "players": (1 << self.cx.players) - 1}.get(type.kind)
        if everything is not None and terms.known(first) == everything:
            return second
        if type.kind == "cards" and terms.known(first) == self.cx.deck.all & ~self.cx.deck.dice != 0:
            return second  # everyone sees how much lies in a zone, and may not see how much of it is dice
        return build.intersection(first, second)

    def _through(self, node: Phrase, scope: Scope) -> Term:
        with self.cx.before_play():
            type, ends = self._together(node.parts, scope, "through")
        if type.attribute is None or not type.one:
            self.cx.fail(node.span, "wrong-type", "`through` goes from one rank to another, as in `Two through Five`")
        low, high = (self.constant(end, part) for end, part in zip(ends, node.parts, strict=True))
        if not 0 < low <= high:
            order = ", ".join(type.attribute.labels)
            self.cx.fail(node.span, "backwards", "`through` goes from lower to higher", f"the order is {order}")
        return build.const(high * 2 - low, type)

    def _take(self, node: Phrase, scope: Scope) -> Term:
        amount, source = node.parts
        count = build.number(1) if amount is None else self.typed(NUMBER, amount, scope, node.form)
        if node.form != "random":
            zone = self.zone(source, scope, node.form, ordered=True)
            return build.part_of(PartOp.TOP if node.form == "top" else PartOp.BOTTOM, zone, count)
        if not scope.chance:
            fix = "draw it in an effect, as in `let drawn = random of deck`"
            self.cx.fail(
                node.span, "random-condition", "`random` cannot be part of a condition, a pick or a value", fix
            )
        self._one_opponent(source, "random")
        among = self.members(source, scope, "random")
        return build.random(among, count)
