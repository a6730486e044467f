"""Which cards each option needs and where, so that a prompt with very many tries only those whose cards are there."""

from collections.abc import Hashable, Iterator
from functools import reduce
from itertools import accumulate
from operator import or_

from cardwright.dsl.records import record
from cardwright.dsl.typed import build, queries, terms
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Option
from cardwright.dsl.typed.ops import BinaryOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Pile, Term, Unary
from cardwright.dsl.typed.types import PLAYERS, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.code import bit
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.foresight import conjuncts
from cardwright.interpreter.lower.pools import piles_for, piles_of, shape

_MANY = 32  # options of one prompt that need cards; fewer are as quickly tried one by one
_FEW_CARDS = 64  # an option that any of more will do for is always tried


@record
class _Need:
    """An option has no move unless one of these cards is in one of these piles."""

    cards: int
    piles: list[Term]
    me: Var


def lower_sifters(expressions: Expressions) -> None:
    program, rows = expressions.program, list[list[int]]()
    names: list[str] = []
    sifters: dict[tuple[int, ...], int] = {}
    for options in dict.fromkeys(prompt.options for prompt in program.prompts if len(prompt.options) > _MANY):
        needs = [_need(program.options[option], program.game.players) for option in options]
        if sum(need is not None for need in needs) > _MANY:
            sifters[options] = len(names)
            names.append(f"sifter{len(names)}")
            with expressions.code.function(names[-1]):
                _write(expressions, needs, rows)
    program.constants.update(
        SIFTS=int(bool(names)), PROMPTS=len(program.prompts), ENTRIES=len(program.tables["PROMPT_OPTIONS"])
    )
    program.function_tables["SIFTERS"] = names
    program.tables.update(
        SIFTER=tuple(sifters.get(prompt.options, -1) for prompt in program.prompts),
        ROW_START=(0, *accumulate(map(len, rows))),
        ROW_POSITIONS=tuple(position for row in rows for position in row),
    )


def _write(expressions: Expressions, needs: list[_Need | None], rows: list[list[int]]) -> None:
    """One row has the options that need no card. Then each pile has a row for each card."""
    code = expressions.code
    code.do("shortlist_row", len(rows))
    rows.append([at for at, need in enumerate(needs) if need is None])
    by_pile: dict[Hashable, tuple[Term, Var, dict[int, int]]] = {}
    for at, need in enumerate(needs):
        if need is not None:
            for pile in need.piles:
                by_pile.setdefault(shape(pile, need.me), (pile, need.me, {}))[2][at] = need.cards
    for pile, me, needed in by_pile.values():
        with code.binding({me: bit(slot("now.player"))}):
            there = ir.op("and", expressions.value(pile), ir.Const(reduce(or_, needed.values()), True))
        first = len(rows)
        code.do("shortlist_cards", there, first)
        rows += [[] for _ in range(expressions.layout.cards)]
        for at, cards in needed.items():
            for card in members(cards):
                rows[first + card].append(at)


def _need(option: Option, players: int) -> _Need | None:
    for cards, piles in _demands(option):
        if cards is not None and cards.bit_count() <= _FEW_CARDS and piles:
            plain = [found for pile in piles if (found := _plain(pile, option.me, players)) is not None]
            if len(plain) == len(piles):
                return _Need(cards, plain, option.me)
    return None


def _demands(option: Option) -> Iterator[tuple[int | None, list[Term] | None]]:
    for pick in option.picks:
        if pick.form == "one" and pick.pool is not None and pick.var.type.kind == "cards":
            yield queries.at_most(pick.pool), piles_for(pick)
    for test in (test for condition in option.conditions for test in conjuncts(condition.term)):
        match test:
            case Binary(BinaryOp.WITHIN, Const(cards), whole) if whole.type.kind == "cards":
                yield cards, piles_of(whole)
            case Unary(UnaryOp.ANY, some) if some.type.kind == "cards":
                yield queries.at_most(some), piles_of(some)


def _plain(pile: Term, me: Var, players: int) -> Term | None:
    """The pile or more, in a term that cannot fail and needs only to know who decides."""
    if not isinstance(pile, Pile):
        return pile if pile.free <= {me} else None
    if pile.which and not pile.free <= {me}:
        pile = build.pile(pile.zone, pile.owners)
    if pile.owners is None or terms.is_read(pile.owners, me):
        return pile
    return build.pile(pile.zone, build.const((1 << players) - 1, PLAYERS)) if pile.zone.owner == "player" else None
