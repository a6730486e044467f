"""Answering about plain sets, runs and sums by counting and shifting masks, with no search.

A combination is plain if all that it asks is known before play, and it has no wild cards and no parts.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import comb, prod

from cardwright.dsl import limits
from cardwright.dsl.records import record
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.patterns import Alike, AnyOf, Bunch, Facet, Pattern, Question
from cardwright.dsl.typed.terms import Match
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import Code, bit, truth

_WIDEST_ROW = 62  # keys, which are the bits of one integer
_MOST_FELLOWS = 256
HIGHEST_SUM = 255


@record
class Plain:
    least: int
    most: int
    fellows: tuple[int, ...]  # by card: those that it can be in a match with; none if it can be in no match
    keys: tuple[int, ...] | None  # by card, for a row: counted from 0
    total: tuple[tuple[int, ...], int] | None  # each card's number, and their sum


def plain_choices(term: Match, pattern: Pattern, cards: int) -> list[Plain] | None:
    """One for each side of an `or`. None unless they are all plain."""
    if isinstance(pattern, AnyOf):
        first, other = (plain_choices(term, choice, cards) for choice in pattern.choices)
        return first and other and first + other
    found = _plain(term, pattern, cards)
    return [found] if found else None


def _plain(term: Match, pattern: Pattern, cards: int) -> Plain | None:
    shared: list[Facet] = []
    while isinstance(pattern, Alike):
        shared, pattern = [*shared, pattern.facet], pattern.inner
    if not isinstance(pattern, Bunch) or pattern.different or pattern.width > 1:
        return None
    row, total = pattern.row, pattern.total
    slots = (pattern.least, pattern.most, pattern.among, pattern.wild.cards, *(total[1:] if total else ()))
    known = [number for each in slots if (number := terms.known(term.given[each])) is not None]
    facets = (*shared, *([row] if row else []), *(total[:1] if total else ()))
    tables = [table for facet in facets if (table := _keys(term, facet, cards)) is not None]
    if len(known) < len(slots) or len(tables) < len(facets):
        return None
    least, most, among, wild, *goal = known
    if wild:
        return None
    if row and (total or row.also or row.circular or row.highest - row.lowest >= _WIDEST_ROW):
        return None
    looks = [tuple(table[card] for table in tables[: len(shared)]) for card in range(cards)]
    able = [card for card in range(cards) if among >> card & 1 and all(table[card] is not None for table in tables)]
    classes: dict[tuple[int | None, ...], int] = {}
    for card in able:
        classes[looks[card]] = classes.get(looks[card], 0) | 1 << card
    fellows = tuple(mask if (mask := classes.get(looks[card], 0)) >> card & 1 else 0 for card in range(cards))
    numbers = tuple(key or 0 for key in tables[-1]) if row or total else ()
    keys = tuple(max(key - row.lowest, 0) for key in numbers) if row else None
    return Plain(least, most, fellows, keys, (numbers, goal[0]) if total else None)


def _keys(term: Match, facet: Facet, cards: int) -> list[int | None] | None:
    """By card; None for one that has no key. None in all if that changes in play, or a card has several."""
    about, found = term.given[facet.term], list[int | None]()
    if not about.fixed or not about.free <= {term.var}:
        return None
    for card in range(cards):
        value = terms.known(build.substitute(about, {term.var: build.const(1 << card, term.var.type)}))
        if value is None or (facet.keys is not None and value.bit_count() > 1):
            return None
        found.append(value if facet.keys is None else facet.keys[value.bit_length() - 1] if value else None)
    return found


class Shortcuts:
    """Each method writes the code for one question, and gives its answer."""

    def __init__(self, code: Code) -> None:
        self.code, self.lookup = code, code.layout.lookup

    def for_question(self, term: Match, choices: list[Plain]) -> Callable[[ir.Expr], ir.Expr] | None:
        """What writes the answer, given the pool or the zone; None if there is no shortcut."""
        search, (first, *others) = term.search, choices
        question = search.question
        if any(each.total for each in choices):
            counts = question in (Question.COUNT, Question.ANY) and not (others or search.longest or search.on_top)
            return (lambda pool: self._sums(first, pool, question)) if counts and _is_easy_sum(first) else None
        if search.on_top:
            return None if others else lambda zone: self._on_top(first, zone, question, search.longest)
        if question is Question.COUNT:
            small = _is_easy_count(first) and not others and (first.keys is not None or not search.longest)
            return (lambda pool: self._count(first, pool, search.longest)) if small else None
        if question is Question.CARDS and not search.longest:
            return lambda pool: self._cards(choices, pool)
        if question in (Question.SIZE, Question.ANY):
            return lambda pool: self._size(choices, pool, question)
        if question is Question.IS:
            return lambda pool: self._is(choices, pool)
        return None

    @contextmanager
    def _classes(self, plain: Plain, pool: ir.Expr) -> Iterator[ir.Expr]:
        """Run what is written for each set of fellows in the pool that is large enough."""
        code = self.code
        left = code.fresh(ir.op("and", pool, ir.Const(_able(plain), True)))
        with code.loop(ir.op("le", plain.least, ir.op("count", left))):
            alike = code.fresh(ir.op("and", left, self.lookup(plain.fellows, ir.op("lowest", left), mask=True)))
            code.set(left, ir.op("xor", left, alike))
            with code.when(ir.op("le", plain.least, ir.op("count", alike))):
                yield alike

    def _key_bit(self, keys: tuple[int, ...], card: ir.Expr) -> ir.Expr:
        return self.lookup(tuple(1 << key for key in keys), card)

    def _held(self, keys: tuple[int, ...], cards: ir.Expr) -> ir.Local:
        """The keys of some cards, as bits."""
        held = self.code.fresh(ir.ZERO)
        with self.code.each(cards) as card:
            self.code.set(held, ir.op("or", held, self._key_bit(keys, card)))
        return held

    def _shorten(self, starts: ir.Local) -> None:
        """From the keys at which rows of some length start, to those at which rows of one more do."""
        self.code.set(starts, ir.op("and", starts, ir.op("shr", starts, 1)))

    def _longest(self, plain: Plain, alike: ir.Expr) -> ir.Expr:
        code = self.code
        if plain.keys is None:
            return code.fresh(call("smaller", ir.op("count", alike), plain.most))
        starts, length = self._held(plain.keys, alike), code.fresh(ir.ZERO)
        with code.loop(starts):
            code.set(length, ir.op("add", length, 1))
            self._shorten(starts)
        return code.fresh(call("smaller", length, plain.most))

    def _size(self, choices: list[Plain], pool: ir.Expr, question: Question = Question.SIZE) -> ir.Expr:
        code, size = self.code, self.code.fresh(ir.ZERO)
        for plain in choices:
            with self._classes(plain, pool) as alike:
                length = self._longest(plain, alike)
                code.set(size, call("larger", size, ir.select(ir.op("le", plain.least, length), length, ir.ZERO)))
        return size if question is Question.SIZE else ir.op("ne", size, 0)

    def _is(self, choices: list[Plain], pool: ir.Expr) -> ir.Expr:
        return ir.select(ir.op("ne", pool, 0), ir.op("eq", self._size(choices, pool), ir.op("count", pool)), ir.ZERO)

    def _cards(self, choices: list[Plain], pool: ir.Expr) -> ir.Expr:
        code, found = self.code, self.code.fresh(ir.EMPTY)
        for plain in (plain for plain in choices if plain.least <= plain.most):
            with self._classes(plain, pool) as alike:
                if plain.keys is None:
                    code.set(found, ir.op("or", found, alike))
                    continue
                starts = self._held(plain.keys, alike)
                for _ in range(min(plain.least - 1, _WIDEST_ROW)):
                    self._shorten(starts)
                with code.when(starts):
                    for _ in range(min(plain.least - 1, _WIDEST_ROW)):
                        code.set(starts, ir.op("or", starts, ir.op("add", starts, starts)))
                    with code.each(alike) as card, code.when(ir.op("and", starts, self._key_bit(plain.keys, card))):
                        code.set(found, ir.op("or", found, bit(card)))
        return found

    def _count(self, plain: Plain, pool: ir.Expr, only_longest: bool) -> ir.Expr:
        code, total, keys = self.code, self.code.fresh(ir.ZERO), plain.keys
        if keys is None:
            sizes = range(max(map(int.bit_count, plain.fellows), default=0) + 1)
            ways = (sum(comb(n, k) for k in range(plain.least, min(plain.most, n) + 1)) for n in sizes)
            table = tuple(min(each, limits.NUMBER + 1) for each in ways)
            with self._classes(plain, pool) as alike:
                code.set(total, ir.op("add", total, self.lookup(table, ir.op("count", alike))))
            return total
        having, least = _cards_by_key(keys), code.fresh(ir.Const(plain.least))
        with self._classes(plain, pool) as alike:
            starts, length = self._held(keys, alike), code.fresh(ir.ONE)
            with code.loop(ir.select(starts, ir.op("le", length, plain.most), ir.ZERO)):
                with code.when(ir.op("le", least, length)):
                    if only_longest:
                        code.set(total, ir.select(ir.op("lt", least, length), ir.ZERO, total))
                        code.set(least, length)
                    with code.each(starts) as start:
                        rows, key = code.fresh(ir.ONE), code.fresh(start)
                        with code.loop(ir.op("lt", key, ir.op("add", start, length))):
                            there = ir.op("count", ir.op("and", alike, self.lookup(having, key, mask=True)))
                            code.set(rows, ir.op("mul", rows, there))
                            code.set(key, ir.op("add", key, 1))
                        code.set(total, ir.op("add", total, rows))
                code.set(length, ir.op("add", length, 1))
                self._shorten(starts)
        return total

    def _sums(self, plain: Plain, pool: ir.Expr, question: Question) -> ir.Expr:
        assert plain.total is not None
        code, (numbers, goal), total = self.code, plain.total, self.code.fresh(ir.ZERO)
        alone = sum(1 << card for card, number in enumerate(numbers) if number == goal and plain.least > 1)
        width = 64 // (goal + 1) * (goal < 32)  # bits for each sum, where all of them are kept in one integer
        # So many cards, if none counts 0, have few enough sets with one sum (by Sperner's theorem).
        packed = max((cards for cards in range(64) if comb(cards, cards // 2) < 1 << width), default=-1)
        zeroes = ir.Const(sum(1 << card for card, number in enumerate(numbers) if not number), True)

        def in_one_integer(alike: ir.Expr) -> ir.Expr:
            sums, shifts = code.fresh(ir.ONE), tuple(1 << width * each if each <= goal else 0 for each in numbers)
            with code.each(alike) as card:
                code.set(sums, ir.op("wrapadd", sums, ir.op("wrapmul", sums, self.lookup(shifts, card))))
            return ir.op("and", ir.op("shr", sums, width * goal), (1 << width) - 1)

        def in_an_array(alike: ir.Expr) -> ir.Expr:
            code.do("clear_sums", goal)
            with code.each(alike) as card:
                code.do("add_to_sums", self.lookup(numbers, card), goal)
            return slot("SUM_WAYS", goal)

        with self._classes(plain, pool) as alike:
            few = ir.select(truth(ir.op("and", alike, zeroes)), ir.ZERO, ir.op("le", ir.op("count", alike), packed))
            ways = code.choose(few, partial(in_one_integer, alike), partial(in_an_array, alike))
            too_short = ir.op("count", ir.op("and", alike, ir.Const(alone, True)))
            code.set(total, ir.op("add", total, ir.op("sub", ways, too_short)))
        return total if question is Question.COUNT else ir.op("ne", total, 0)

    def _on_top(self, plain: Plain, zone: ir.Expr, question: Question, only_longest: bool) -> ir.Expr:
        """Go down the pile for as long as its cards could all be in one match."""
        code, cards = self.code, self.code.layout.cards
        card, ways, longest = code.fresh(slot("DOWN", ir.op("add", zone, cards))), *map(code.fresh, (ir.ZERO, ir.EMPTY))
        taken, held, size = code.fresh(ir.EMPTY), code.fresh(ir.ZERO), code.fresh(ir.ZERO)
        with code.when(ir.op("lt", card, cards)):
            free = code.fresh(self.lookup(plain.fellows, card, mask=True))
            goes_on = ir.select(ir.op("lt", size, plain.most), ir.op("has", free, card), ir.ZERO)
            with code.loop(ir.select(ir.op("lt", card, cards), goes_on, ir.ZERO)):
                code.set(taken, ir.op("or", taken, bit(card)))
                code.set(size, ir.op("add", size, 1))
                fits = ir.op("le", plain.least, size)
                if (keys := plain.keys) is not None:
                    with_key = _cards_by_key(keys)
                    alike = self.lookup(tuple(with_key[key] for key in keys), card, mask=True)
                    code.set(free, ir.op("andnot", free, alike))
                    code.set(held, ir.op("or", held, self._key_bit(keys, card)))
                    span = ir.op("sub", ir.op("highest", held), ir.op("lowest", held))
                    fits = ir.op("and", fits, ir.op("lt", span, size))
                with code.when(fits):
                    code.set(ways, ir.op("add", ways, 1))
                    code.set(longest, taken)
                code.set(card, slot("DOWN", card))
        if question in (Question.SIZE, Question.CARDS):
            return ir.op("count", longest) if question is Question.SIZE else longest
        return ir.op("ne", ways, 0) if only_longest or question is Question.ANY else ways


def _cards_by_key(keys: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sum(1 << card for card, own in enumerate(keys) if own == key) for key in range(max(keys) + 1))


def _able(plain: Plain) -> int:
    """The cards that can be in some match."""
    return sum(1 << card for card, fellows in enumerate(plain.fellows) if fellows)


def _is_easy_count(plain: Plain) -> bool:
    """Whether a table of the counts is small, and no count can overflow."""
    if plain.keys is None:
        return max(map(int.bit_count, plain.fellows), default=0) <= _MOST_FELLOWS
    return prod(Counter(plain.keys).values()) < 2**48


def _is_easy_sum(plain: Plain) -> bool:
    """Whether the number of cards matters no further than that one card alone may be too few."""
    assert plain.total is not None
    numbers, goal = plain.total
    return plain.least <= 2 and plain.most >= len(numbers) and 0 < goal <= HIGHEST_SUM and min(numbers, default=0) >= 0
