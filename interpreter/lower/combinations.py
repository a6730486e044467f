"""From a question about a combination to a function that sets up the kernel's search and asks it."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import assert_never

from cardwright.dsl import limits
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.patterns import Facet, Question, Ranking
from cardwright.dsl.typed.terms import Const, Match, Pile, Term
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import Code, bit
from cardwright.interpreter.lower.layout import Layout
from cardwright.interpreter.lower.pools import shape
from cardwright.interpreter.lower.shortcuts import HIGHEST_SUM, Plain, Shortcuts, plain_choices
from cardwright.interpreter.lower.stages import Given, Plan, plan

_POOL, _PLACE = ir.Local("pool", True), ir.Local("place")


def supply_sizes(layout: Layout) -> None:
    plans, program = [plan(search) for search in layout.game.searches], layout.program
    facets = [facet for each in plans for facet, _ in each.facets]
    keys = max([layout.cards, *(len(facet.keys or ()) for facet in facets)])
    program.constants.update(
        STAGES=max((len(each.stages) for each in plans), default=1),
        FACETS=max([1, *(len(each.facets) for each in plans)]),
        SHELVES=2 * keys + 1,  # a row may go round the corner
        HIGHEST_SUM=HIGHEST_SUM,
        MOST_MATCHES=limits.MATCHES,
        MOST_TRIES=limits.MATCH_TRIES,
    )


class Combinations:
    def __init__(self, code: Code, value: Callable[[Term], ir.Expr], the_zone: Callable[[Pile], ir.Expr]) -> None:
        self.code, self.layout, self.value, self._the_zone = code, code.layout, value, the_zone
        self._functions: dict[Hashable, str] = {}
        self._shortcuts = Shortcuts(code)
        self._plain: dict[Hashable, list[Plain] | None] = {}

    def answer(self, term: Match) -> ir.Expr:
        code, search, cards = self.code, term.search, term.cards
        where = self._the_zone(cards) if search.on_top and isinstance(cards, Pile) else code.hold(self.value(cards))
        found = self._shortcut(term, where) or (self._on_top if search.on_top else self._search)(term, where)
        return (
            code.fresh(call("in_range", found, code.place(term.span))) if search.question is Question.COUNT else found
        )

    def _shortcut(self, term: Match, where: ir.Expr) -> ir.Expr | None:
        code, key = self.code, _key(term)
        if key not in self._plain:
            plain = term.search.ranking is None
            self._plain[key] = plain_choices(term, term.search.patterns[0], self.layout.cards) if plain else None
        choices = self._plain[key]
        write = self._shortcuts.for_question(term, choices) if choices else None
        if write is None:
            return None
        parameter = ir.Local("zone") if term.search.on_top else _POOL
        name = self._functions.setdefault((key, term.search), f"shortcut{len(self._functions)}")
        if name not in self.layout.program.generated:
            with code.function(name, parameter, mask=term.type.is_set):
                code.give(write(parameter))
        return code.fresh(ir.Call(name, (where,), term.type.is_set))

    def _melded(self, term: Match, pool: ir.Expr, twins: int) -> ir.Expr:
        """Only the cards that are in some match need be searched, and most hands have few."""
        code, leftovers = self.code, term.search.question is Question.LEFTOVERS
        asked = replace(term, search=replace(term.search, question=Question.CARDS))
        usable = self._shortcut(asked, pool) or pool
        found = code.fresh(pool if leftovers else ir.EMPTY)
        with code.when(usable):
            code.do("meld_best", self._prepare(term, usable, twins).starts[0], usable)
            over = ir.op("or", ir.op("xor", pool, usable), slot("melding.over"))
            code.set(found, over if leftovers else slot("melding.first"))
        return found

    def _search(self, term: Match, pool: ir.Expr) -> ir.Expr:
        code, search, longest = self.code, term.search, int(term.search.longest)
        # Copies are as good as one another, unless something that changes in play tells them apart.
        alike = all(each.fixed and each.free <= {term.var} for each in term.given)
        counts = search.question in (Question.COUNT, Question.CARDS)
        twins = codes.BY_NAME * (alike and not counts)
        if search.question is Question.LEFTOVERS or search.question is Question.BEST:
            return self._melded(term, pool, twins)
        found = self._prepare(term, pool, twins)
        start = found.starts[0]
        match search.question:
            case Question.IS:
                result: ir.Expr = call("is_match", start, pool)
            case Question.ANY:
                result = call("has_match", start, pool)
            case Question.COUNT:
                result = call("count_matches", start, pool, longest, int(found.repeats or _is_loose(term, found)))
            case Question.SIZE:
                result = call("longest_match", start, pool)
            case Question.CARDS:
                result = call("cards_in_matches", start, pool, longest)
            case Question.RANK:
                assert search.ranking is not None
                result = self._rank(search.ranking, found, pool)
            case _:
                assert_never(search.question)
        return code.fresh(result)

    def listed(self, term: Match, pool: ir.Expr, *, apart: bool) -> ir.Expr:
        """Put the matches that a pick offers in LISTED, and give how many they are."""
        found = self._prepare(term, pool, codes.BY_LOOKS if apart else codes.BY_NAME)
        return call("list_matches", found.starts[0], pool)

    def _on_top(self, term: Match, zone: ir.Expr) -> ir.Expr:
        code, question = self.code, term.search.question
        start = self._prepare(term, code.hold(slot("HOLDS", zone)), 0).starts[0]
        one = term.search.longest or question is Question.ANY
        ways, cards = code.fresh(call("matches_on_top", start, zone, int(one))), slot("seeking.covered")
        if question in (Question.ANY, Question.COUNT):
            return ways
        return code.fresh(ir.op("count", cards) if question is Question.SIZE else cards)

    def _rank(self, ranking: Ranking, found: Plan, pool: ir.Expr) -> ir.Expr:
        code = self.code
        name = self._functions.setdefault((ranking, *found.starts), f"ranking{len(self._functions)}")
        with code.function(name, _POOL):
            top = len(ranking.labels) - 2
            sizes = {
                "size": ranking.size,
                "base": ranking.base,
                "ties": ranking.ties,
                "lowest": ranking.lowest,
                "top": top,
            }
            for field, number in sizes.items():
                code.set(slot(f"ranked.{field}"), number)
            for at, start in enumerate(found.starts):
                worth = code.fresh(call("rank_class", start, _POOL))
                with code.when(ir.op("le", 0, worth)):
                    code.give(ir.op("add", worth, (len(found.starts) - at) * ranking.unit))
            code.give(call("rank_no_class", _POOL))
        return ir.Call(name, (pool,))

    def _prepare(self, term: Match, pool: ir.Expr, twins: int) -> Plan:
        """What changes in play is worked out first, since it may make a search of its own."""
        code, found = self.code, plan(term.search)
        fields = [
            (slot(f"STAGE_{name}", at), term.given[each.slot] if isinstance(each, Given) else each)
            for at, stage in enumerate(found.stages)
            for name, each in stage.items()
        ]
        changing = [(place, each) for place, each in fields if not isinstance(each, int | Const)]
        held = {each: code.hold(self.value(each)) for each in dict.fromkeys(each for _, each in changing)}
        about = [term.given[facet.term] for facet in (*(each for each, _ in found.facets), *term.search.measures)]
        shared = all(each.free <= {term.var} for each in about)  # then one function sorts the cards for every use
        name = self._functions.setdefault((_key(term), twins), f"pattern{len(self._functions)}")
        if name not in self.layout.program.generated:
            with code.function(name, _POOL, _PLACE):
                code.do("begin_seeking", _PLACE, twins)
                for place, each in fields:
                    if isinstance(each, int | Const):
                        code.set(place, each if isinstance(each, int) else self.value(each))
                if shared:
                    self._sort(term, found, _POOL)
        code.out.append(ir.Do(ir.Call(name, (pool, ir.Const(code.place(term.span))))))
        for place, each in changing:
            code.set(place, held[each])
        if not shared:
            self._sort(term, found, pool)
        return found

    def _sort(self, term: Match, found: Plan, pool: ir.Expr) -> None:
        """Fill in the facets for the cards of the pool."""
        code, ranking = self.code, term.search.ranking
        for number, (_, shelved) in enumerate(found.facets):
            if shelved:
                code.do("clear_shelves", number)
        with code.each(pool) as card, code.binding({term.var: bit(card)}):
            for number, (facet, shelved) in enumerate(found.facets):
                about = term.given[facet.term]
                if not shelved:
                    ranks = ranking is not None and number == 0
                    code.do("note_card", number, card, self._height(term) if ranks else self.value(about))
                elif facet.keys is None:
                    code.do("shelve", number, self.value(about), bit(card))
                else:
                    with code.each(self.value(about), at_most_one=about.type.one) as value:
                        code.do("shelve", number, self.layout.lookup(facet.keys, value), bit(card))
        for number, (facet, _) in enumerate(found.facets):
            if facet.also:
                code.do("shelve_again", number, *facet.also)
            elif facet.circular:
                code.do("shelve_twice", number, facet.highest - facet.lowest + 1)

    def _height(self, term: Match) -> ir.Expr:
        """A card's digit in a ranking, and what breaks a tie. See `Ranking`."""
        ranking, (by, *others) = term.search.ranking, term.search.measures
        assert ranking is not None
        found = self._digit(term, by, ranking.lowest, 2, len(ranking.labels) - 2)
        for tie in others:
            found = ir.op(
                "add", ir.op("mul", found, ranking.ties), self._digit(term, tie, tie.lowest, 1, ranking.ties - 1)
            )
        return found

    def _digit(self, term: Match, facet: Facet, lowest: int, first: int, last: int) -> ir.Expr:
        about = self.value(term.given[facet.term])
        if facet.keys is None:
            return call("smaller", call("larger", ir.op("add", about, first - lowest), first), last)
        digits = (0, *(min(max(key - lowest + first, first), last) for key in facet.keys))
        return self.layout.lookup(digits, ir.op("add", ir.op("highest", about), 1))


def _key(term: Match) -> Hashable:
    """The same for matches that look for the same, wherever they look and whatever they ask."""
    given = (shape(each, term.var) if each.free <= {term.var} else None for each in term.given)
    return term.search.patterns, term.search.measures, term.search.ranking, *given


def _is_loose(term: Match, found: Plan) -> bool:
    """Whether wild cards, or cards with several tags, may fit in more than one way."""
    wild = [term.given[each.slot] for stage in found.stages if isinstance(each := stage.get("WILD"), Given)]
    about = [term.given[facet.term].type for facet, _ in found.facets]
    return any(terms.known(each) != 0 for each in wild) or any(each.is_set and not each.one for each in about)
