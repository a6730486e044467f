"""Terms: the typed expressions. `ops.py` says what each operation is, and `build.py` makes terms."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import KW_ONLY, field
from typing import assert_never

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.records import node
from cardwright.dsl.typed import ops
from cardwright.dsl.typed.ops import BinaryOp, NowOp, Op, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.patterns import Search
from cardwright.dsl.typed.types import Track, Type, Var, Zone


@node
class _Term:  # not an ABC, which would slow every `match` on a term
    _: KW_ONLY
    type: Type
    span: Span | None = None  # given when it can fail in play
    # These follow from the other fields. Every pass asks for them, so they are worked out once.
    declared: Op = field(init=False, repr=False)
    args: tuple["Term", ...] = field(init=False, repr=False)  # the terms directly inside it
    free: frozenset[Var] = field(init=False, repr=False)
    fixed: bool = field(init=False, repr=False)  # it reads nothing of the state, so it depends on `free` alone

    def __post_init__(self) -> None:
        declared, args = self._shape()
        free = frozenset[Var]().union(*[arg.free for arg in args])
        fixed = not declared.reads and all(arg.fixed for arg in args)
        vars(self).update(declared=declared, args=args, free=self._free(free), fixed=fixed)

    @abstractmethod
    def _shape(self) -> tuple[Op, tuple["Term", ...]]: ...

    def _free(self, of_arguments: frozenset[Var]) -> frozenset[Var]:
        return of_arguments


Shape = tuple[Op, tuple["Term", ...]]


@node
class Const(_Term):
    value: int

    def _shape(self) -> Shape:
        return ops.CONST, ()


@node
class Read(_Term):
    var: Var

    def _shape(self) -> Shape:
        return ops.READ, ()

    def _free(self, of_arguments: frozenset[Var]) -> frozenset[Var]:
        return frozenset((self.var,))


@node
class Now(_Term):
    op: NowOp

    def _shape(self) -> Shape:
        return self.op.value, ()


@node
class Streak(_Term):
    """How many of the latest moves in a row had this verb."""

    verb: str

    def _shape(self) -> Shape:
        return ops.STREAK, ()


@node
class Pile(_Term):
    """The cards in a zone: those of all its `owners` together, unless it is shared.

    In a row, they are those of the piles `which`, and `owners` are whose those piles are.
    """

    zone: Zone
    owners: "Term | None"
    which: "Term | None" = None

    @property
    def among(self) -> "Term | None":
        """Its piles, as a set over all those of the zone."""
        return self.which or self.owners

    def _shape(self) -> Shape:
        return ops.PILE, tuple(filter(None, (self.owners, self.which)))


@node
class Stored(_Term):
    """What a track holds: for exactly one `owner`, unless it is shared."""

    track: Track
    owner: "Term | None"

    def _shape(self) -> Shape:
        return ops.STORED, () if self.owner is None else (self.owner,)


@node
class Unary(_Term):
    op: UnaryOp
    of: "Term"

    def _shape(self) -> Shape:
        return self.op.value, (self.of,)


@node
class Binary(_Term):
    op: BinaryOp
    left: "Term"
    right: "Term"

    def _shape(self) -> Shape:
        return self.op.value, (self.left, self.right)


@node
class PartOf(_Term):
    op: PartOp
    pile: Pile
    amount: "Term"  # how many; or which position, from 1

    def _shape(self) -> Shape:
        return self.op.value, (self.pile, self.amount)


@node
class Random(_Term):
    among: "Term"
    amount: "Term"

    def _shape(self) -> Shape:
        return ops.RANDOM, (self.among, self.amount)


@node
class Choice(_Term):
    condition: "Term"
    then: "Term"
    otherwise: "Term"

    def _shape(self) -> Shape:
        return ops.CHOICE, (self.condition, self.then, self.otherwise)


@node
class Entry(_Term):
    """An entry of a list, counted from 0. The first and the last stand for all beyond them."""

    index: "Term"
    entries: tuple["Term", ...]

    def _shape(self) -> Shape:
        return ops.ENTRY, (self.index, *self.entries)


@node
class Spread(_Term):
    """The union of the table's masks for each member of a set."""

    of: "Term"
    table: tuple[int, ...]

    def _shape(self) -> Shape:
        return ops.SPREAD, (self.of,)


@node
class Measure(_Term):
    """The table's number for the one member of a set, or 0 if it has none."""

    of: "Term"
    table: tuple[int, ...]

    def _shape(self) -> Shape:
        return ops.MEASURE, (self.of,)


@node
class Over(_Term):
    """`body` is worked out with `var` as each member of `among`."""

    op: OverOp
    var: Var
    among: "Term"
    body: "Term"

    def _shape(self) -> Shape:
        return self.op.value, (self.among, self.body)

    def _free(self, of_arguments: frozenset[Var]) -> frozenset[Var]:
        return of_arguments - {self.var}


@node
class Match(_Term):
    """A question about a combination among some cards. Some of the `given` terms are about each card, as `var`."""

    search: Search
    cards: "Term"
    var: Var
    given: tuple["Term", ...]

    def _shape(self) -> Shape:
        return ops.MATCH, (self.cards, *self.given)

    def _free(self, of_arguments: frozenset[Var]) -> frozenset[Var]:
        return of_arguments - {self.var}


@node
class Either(_Term):
    """Cards and players together, such as a target that is one or the other. Only its sides get past the checker."""

    cards: "Term"
    players: "Term"

    def _shape(self) -> Shape:
        return ops.PAIR, (self.cards, self.players)


Term = (
    Const | Read | Now | Streak | Pile | Stored | Unary | Binary | PartOf | Random | Choice | Entry | Spread | Measure
) | (Over | Match | Either)


def known(term: Term) -> int | None:
    return term.value if isinstance(term, Const) else None


def is_read(term: Term | None, var: Var | None) -> bool:
    return isinstance(term, Read) and term.var is var


def exact(term: Term) -> bool:
    """Whether a set is certain to have exactly one member."""
    match term:
        case Const(value):
            return value.bit_count() == 1
        case Read(var):
            return var.exact
        case Spread(of, table):
            return exact(of) and all(mask.bit_count() == 1 for mask in table)
        case Unary(UnaryOp.LEFT | UnaryOp.RIGHT | UnaryOp.NEXT_PLAYER, of):
            return exact(of)
        case Now(NowOp.ACTIVE_PLAYER):
            return True
    return False


def detail(term: Term) -> Hashable:
    """What tells a term from another that has the same operation and arguments."""
    match term:
        case Const(value):
            return value
        case Read(var) | Over(var=var):
            return var
        case Match(search):
            return search
        case Streak(verb):
            return verb
        case Pile(zone):
            return zone
        case Stored(track):
            return track
        case Spread(table=table) | Measure(table=table):
            return table
        case Now() | Unary() | Binary() | PartOf() | Random() | Choice() | Entry() | Either():
            return None
        case _:
            assert_never(term)


def parts(term: Term) -> Iterator[Term]:
    """A term and everything in it."""
    waiting = [term]
    while waiting:
        yield (current := waiting.pop())
        waiting += current.args
