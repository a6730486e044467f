"""From the line that defines a combination to its pattern, written out where it is used as a value is."""

from dataclasses import replace

from cardwright.dsl import limits
from cardwright.dsl.advice import Advice
from cardwright.dsl.check import attributes, coercions, formulas
from cardwright.dsl.check.checker import Checker
from cardwright.dsl.check.context import Context, Scope, describe
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import NUMBER_WORDS, did_you_mean, fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.tree import Name, Number, Part, Phrase
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.deck import Attribute, members
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.patterns import Alike, AnyOf, Bunch, Facet, Parts, Pattern, Search, Several, Slot, Wild
from cardwright.dsl.typed.terms import Match, Measure, Term
from cardwright.dsl.typed.types import CARD, CARDS, CONDITION, NUMBER, Type, Var

Demands = list[Phrase]
_OF_WILD = ("wild", "most_wild", "natural")
_OF_ROWS = ("low_or_high", "round_the_corner")


def is_combination(cx: Context, part: Part) -> bool:
    return isinstance(part, Name) and cx.merged.form_of(part.key) == "combination"


def combination_named(cx: Context, name: Name, fix: str = "") -> Name:
    if not is_combination(cx, name):
        known = cx.merged.names_of("combination")
        fix = fix or f"add a line such as `combination {name.text}: 3 cards, same rank`"
        problem = f'there is no combination called "{name.text}"'
        cx.fail(name.span, "not-a-combination", problem, did_you_mean(name.text, known, fix))
    return name


def keys_of(attribute: Attribute, present: int) -> tuple[int, ...]:
    """Values that no card has leave no gap in a row, so that a Seven is next to a Jack once the rest are dropped."""
    if attribute.in_figures and list(attribute.numbers) == sorted(attribute.numbers):
        return attribute.numbers
    first = attribute.numbers[next(members(present), 0)] if attribute.labels else 0
    return tuple(first + (present & (1 << at) - 1).bit_count() for at in range(len(attribute.labels)))


def singular(cx: Context, name: Name) -> Name:
    """`ranks` and `suits` are read as `rank` and `suit`."""
    known = (*cx.merged.definitions, *cx.deck.attributes, *cx.deck.numbers, "name")
    return Name(name.text[:-1], name.span) if name.key not in known and name.key.removesuffix("s") in known else name


class Patterns:
    """The patterns of one search, and the terms that they need."""

    def __init__(self, check: Checker, use: Name, scope: Scope) -> None:
        self.check, self.cx = check, check.cx
        self._scope = scope.of_a_value(use)
        self._var = Var("each", CARD, exact=True)
        self._given: list[Term] = []
        self._slots: dict[tuple[object, ...], Slot] = {}
        self._pieces = 0

    def match(self, search: Search, cards: Term, type: Type, span: Span) -> Match:
        self.cx.searches.add(search)
        return Match(search, cards, self._var, tuple(self._given), type=type, span=span)

    def named(self, name: Name, outer: Demands | None = None) -> Pattern:
        """`outer` is what a combination that is made of this one adds to it."""
        makeup, *own = self.cx.merged.definitions[name.key].line.parts[1:]
        with self.cx.inside(name):
            return self._pattern(makeup, [*(outer or ()), *map(tree.phrase, own)])

    def facet(self, name: Name, user: str, *, number: bool = False) -> Facet:
        name = singular(self.cx, name)
        if (name.key, number) not in self._slots:
            self._slots[name.key, number] = self._slot(self._about(name, user, number))
        slot = self._slots[name.key, number]
        term = self._given[slot]
        if attribute := term.type.attribute:
            present = attributes.possible(self.cx, attribute)
            keys = keys_of(attribute, present)
            held = [keys[value] for value in members(present)] or [0]
            return Facet(slot, keys, min(held), max(held))
        known = term.table if isinstance(term, Measure) and term.table else (-limits.NUMBER, limits.NUMBER)
        return Facet(slot, None, min(known), max(known))

    def no_measure(self) -> Facet:
        return Facet(self._number(0), None, 0, 0)

    def _about(self, name: Name, user: str, number: bool) -> Term:
        cx, card = self.cx, build.read(self._var)
        if name.key == "name" and name.key not in (*cx.merged.definitions, *cx.deck.attributes):
            term = build.spread(cx.deck.naming.of_card, card, Type("values", False, cx.deck.naming))
        elif own := formulas.of_each(self.check, card, name, self._scope):
            term = build.substitute(own[1], {own[0]: card})
        else:
            term = self.check.names.owned(card, name, self._scope, name.span)
        if any(isinstance(part, Match) for part in terms.parts(term)):
            problem = f'"{name.text}" looks for a combination itself, so no combination can go by it'
            cx.fail(name.span, "circular", problem, "keep it in a `track` on `each card`")
        if term.type == CONDITION and not number:
            return build.choice(term, build.number(1), build.number(0))
        if term.type.kind in ("cards", "players", "either"):
            problem = f"this is {describe(term.type)}, but `{user}` needs a number, or something like a rank or a suit"
            cx.fail(name.span, "wrong-type", problem)
        return coercions.fit(cx, term, NUMBER, name.span, user) if number else term

    def _slot(self, term: Term) -> Slot:
        key = (term.type.kind, term.type.attribute, term if (value := terms.known(term)) is None else value)
        if key not in self._slots:
            self._slots[key] = len(self._given)
            self._given.append(term)
        return self._slots[key]

    def _number(self, value: int) -> Slot:
        return self._slot(build.number(value))

    def _typed(self, type: Type, part: Part, user: str) -> Term:
        return self.check.typed(type, part, self._scope, user)

    def _pattern(self, makeup: Part, demands: Demands) -> Pattern:
        node, cx = _as_a_number_of_cards(self.cx, tree.expr(makeup)), self.cx
        self._pieces += 1 + len(demands)
        if self._pieces > limits.PATTERN:
            cx.fail(node.span, "too-large", f"written out in full, this has more than {limits.PATTERN} parts")
        if isinstance(node, Name) and is_combination(cx, node):
            return self.named(node, demands)
        if isinstance(node, Phrase) and node.form == "or":
            return AnyOf(tuple(self._pattern(part, demands) for part in node.parts))
        pattern = (
            self._parts(node, demands) if isinstance(node, Phrase) and node.form in ("and", "with_parts") else None
        )
        pattern = pattern or self._sized(node, demands)
        for demand in _those(demands, "same"):
            pattern = Alike(self.facet(tree.name(demand.parts[0]), "same"), self._wild(demands), pattern)
        return pattern

    def _parts(self, node: Phrase, demands: Demands) -> Pattern:
        self._only_for_cards(demands)
        parts = _joined(node) if node.form == "and" else node.parts
        found = tuple(self._pattern(part, _those(demands, *_OF_WILD)) for part in parts)
        return Parts(found, self._different(demands), self._wild(demands))

    def _only_for_cards(self, demands: Demands) -> None:
        for demand in _those(demands, "in_a_row", "adding_up", *_OF_ROWS):
            problem = f"`{demand.span.text}` is said of so many cards, and not of a combination made of parts"
            self.cx.fail(demand.span, "misplaced", problem, "put it on the line of one of the parts")

    def _sized(self, node: tree.Expr, demands: Demands) -> Pattern:
        cx, everything = self.cx, len(self.cx.deck.names)
        if not (isinstance(node, Phrase) and node.form == "so_many"):
            among = self.check.any(node, self._scope)
            if among.type == NUMBER:
                fix = Advice.of(f"write `{node.span.text} cards`", "cards", "after")
                cx.fail(node.span, "wrong-type", "a combination says how many of what it has", fix)
            one = build.number(1)
            return self._bunch(one, one, coercions.fit(cx, among, CARDS, node.span, "combination"), demands)
        size, what = tree.phrase(node.parts[0]), (*node.parts, None)[1]
        for end in size.parts:
            if isinstance(end, Name) and end.key in NUMBER_WORDS and end.key not in cx.merged.definitions:
                digits = str(NUMBER_WORDS.index(end.key))  # `two` would be the rank, which may count as 15
                cx.fail(end.span, "wrong-type", "this needs a number", Advice.of(f"write `{digits}`", digits))
        least = self._typed(NUMBER, size.parts[0], "combination")
        most = build.number(everything) if size.form == "or_more" else self._typed(NUMBER, size.parts[-1], "to")
        low, high = terms.known(least), terms.known(most)
        if low is not None and low < 1:
            cx.fail(size.span, "backwards", "a combination has at least 1 card")
        if low is not None and high is not None and low > high and size.form != "or_more":
            cx.fail(size.span, "backwards", "a range goes from lower to higher")
        if not is_combination(cx, what):
            among = build.const(cx.deck.all, CARDS) if what is None else self._typed(CARDS, what, "of")
            return self._bunch(least, most, among, demands)
        part = self.named(tree.name(what), _those(demands, *_OF_WILD))
        if rows := _those(demands, "in_a_row"):
            return self._row_of_sets(part, least, most, rows[0], demands)
        self._only_for_cards(demands)
        return Several(part, self._slot(least), self._slot(most), self._different(demands), self._wild(demands))

    def _row_of_sets(self, part: Pattern, least: Term, most: Term, row: Phrase, demands: Demands) -> Pattern:
        """`3 or more of pair, ranks in a row`."""
        match part:
            case Alike(facet, _, Bunch(fewest, greatest, among, wild, (), None, _, None)) if fewest == greatest:
                width = terms.known(self._given[fewest])
                if width and facet == self.facet(tree.name(row.parts[0]), "in a row"):
                    sizes = (
                        build.binary(BinaryOp.MULTIPLY, end, build.number(width), row.span) for end in (least, most)
                    )
                    bunch = self._bunch(next(sizes), next(sizes), self._given[among], demands)
                    return replace(bunch, width=width, wild=bunch.wild if _those(demands, "wild") else wild)
        problem = "only cards, or sets of so many alike, can be in a row"
        self.cx.fail(row.span, "misplaced", problem, "write, say, `3 of pair`, where a pair is `2 cards, same rank`")

    def _bunch(self, least: Term, most: Term, among: Term, demands: Demands) -> Bunch:
        bunch = Bunch(self._slot(least), self._slot(most), self._slot(among), self._wild(demands))
        bunch = replace(bunch, different=self._different(demands))
        if summing := self._one(demands, "adding_up"):
            facet = self.facet(tree.name(summing.parts[0]), "adding up", number=True)
            bunch = replace(bunch, total=(facet, self._slot(self._typed(NUMBER, summing.parts[1], "adding up to"))))
        row, turning = self._one(demands, "in_a_row"), self._one(demands, *_OF_ROWS)
        if row is None:
            if turning:
                self.cx.fail(turning.span, "misplaced", "this is said of a row", "add `ranks in a row` to the line")
            return bunch
        facet = self.facet(tree.name(row.parts[0]), "in a row")
        return replace(bunch, row=self._turning(facet, turning) if turning else facet)

    def _turning(self, facet: Facet, demand: Phrase) -> Facet:
        """`Ace low or high`, or `round the corner`."""
        if facet.highest == limits.NUMBER:
            self.cx.fail(demand.span, "wrong-type", "this number has no lowest and highest to join")
        if demand.form == "round_the_corner":
            return replace(facet, circular=True)
        word, attribute = tree.expr(demand.parts[0]), self._given[facet.term].type.attribute
        keys = dict(zip(attribute.labels, facet.keys or (), strict=True)) if attribute else {}
        number = word.value if isinstance(word, Number) and not attribute else None
        key = next((key for label, key in keys.items() if fold(label) == fold(word.span.text)), number)
        if key not in (facet.lowest, facet.highest):
            ends = [label for label, key in keys.items() if key in (facet.lowest, facet.highest)]
            fix = f"it can be {ends[0]} or {ends[-1]}" if ends else f"it can be {facet.lowest} or {facet.highest}"
            self.cx.fail(word.span, "wrong-type", "only the lowest or the highest can be low or high", fix)
        return replace(facet, also=(key, facet.highest + 1 if key == facet.lowest else facet.lowest - 1))

    def _one(self, demands: Demands, *forms: str) -> Phrase | None:
        found = _those(demands, *forms)
        if len(found) > 1:
            self.cx.fail(found[0].span, "duplicate", f"this combination has `{found[1].span.text}` already")
        return found[0] if found else None

    def _different(self, demands: Demands) -> tuple[Facet, ...]:
        return tuple(self.facet(tree.name(each.parts[0]), "different") for each in _those(demands, "different"))

    def _wild(self, demands: Demands) -> Wild:
        """Wild cards add up. Of two limits, that of the outer combination stands."""
        cards = build.const(0, CARDS)
        for demand in _those(demands, "wild"):
            cards = build.union(cards, self._typed(CARDS, demand.parts[0], "wild"))
        slots = []
        for form, otherwise in (("most_wild", len(self.cx.deck.names)), ("natural", 0)):
            given = _those(demands, form)
            if given and not _those(demands, "wild"):
                fix = "say which they are, as in `Joker wild`"
                self.cx.fail(given[0].span, "misplaced", "this combination has no wild cards", fix)
            slots.append(
                self._slot(self._typed(NUMBER, given[0].parts[0], "wild") if given else build.number(otherwise))
            )
        return Wild(self._slot(cards), *slots)


def _as_a_number_of_cards(cx: Context, node: tree.Expr) -> tree.Expr:
    """The grammar reads `2 or more of pair` and `how-many of pair` as it does `worth of pair`."""
    match node:
        case Phrase("or", (left, right)):
            (*before, least), (more, *after) = _joined(left), _joined(right)
            word, what = more.parts[:2] if isinstance(more, Phrase) and more.form == "applied" else (more, None)
            if isinstance(word, Name) and word.key == "more":
                so_many = Phrase("so_many", (Phrase("or_more", (least,), node.span), what), node.span)
                return Phrase("with_parts", (*before, so_many, *after), node.span) if before or after else so_many
        case Phrase("applied", (Name() as number, what)):
            if cx.merged.form_of(number.key) in ("setting", "value", "track"):
                return Phrase("so_many", (Phrase("how_many", (number,), number.span), what), node.span)
    return node


def _joined(part: Part) -> tuple[Part, ...]:
    """The parts of `A and B and C`."""
    return (*_joined(part.parts[0]), part.parts[1]) if isinstance(part, Phrase) and part.form == "and" else (part,)


def _those(demands: Demands, *forms: str) -> Demands:
    return [demand for demand in demands if demand.form in forms]
