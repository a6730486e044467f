"""Which parts of a term look at something that a seat may not have seen."""

from collections.abc import Iterator
from functools import lru_cache

from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.ops import BinaryOp, NowOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Choice, Const, Now, Over, PartOf, Pile, Read, Stored, Term, Unary
from cardwright.dsl.typed.types import Track, Var


@lru_cache(maxsize=256)
def hidden_reads(term: Term, about: Var | None = None) -> tuple[Term, ...]:
    """The parts of a term that may look at something that a seat has not seen. A constant is cards to be placed.

    `about` stands for a card that the seat can place: where it lies, and what is on it, is then no secret.
    """
    return tuple(_hidden_reads(term, frozenset([about] if about else ()), about))


def _hidden_reads(term: Term, placed: frozenset[Var], about: Var | None) -> Iterator[Term]:
    """`placed` are the variables for cards out of a pile that is itself counted as read."""
    inner = term.args
    match term:
        case Over(OverOp.TOTAL, var, among, body) if about and _only_for(body, about, var):
            yield from (*_membership(among, placed, about), *_hidden_reads(body, placed | {var}, about))
            inner = ()
        case Binary(BinaryOp.WITHIN, Read(var), among) if about and var in placed:
            yield from _membership(among, placed, about)
            inner = ()
        case Stored(track, owner) if about and owner and _is_open(track) and _is_placed(owner, placed):
            pass
        case Over(var=var, among=among, body=body):
            yield from _hidden_reads(body, placed | {var} if _is_placed(among, placed) else placed, about)
            inner = (among,)
        case Unary(UnaryOp.COUNT | UnaryOp.ANY, Pile() as pile):  # the size of a pile is no secret
            yield from _hosts(pile, placed)
            inner = pile.args
        case _ if (lying := open_part(term)) is not None:
            inner = lying.args
        case Unary(UnaryOp.HOLDER, cards) if _is_placed(cards, placed):
            pass
        case Pile():
            yield from (term, *_hosts(term, placed))
        case Stored(track) if not (track.secret or track.type.kind == "cards" or track.owner == "card"):
            pass
        case Stored(track) if track.secret and track.type.kind == "cards":
            yield from (term, build.unary(UnaryOp.HOLDER, term))  # its owner may not know the cards in it
        case _ if term.declared.hides:
            yield term
    for each in inner:
        yield from _hidden_reads(each, placed, about)


def open_part(term: Term) -> Pile | None:
    """The pile, where a term asks only which of its cards are face up, or how many are face down."""
    sides: tuple[Term, ...]
    match term:
        case Binary(BinaryOp.INTERSECT):
            sides, ways = term.args, {NowOp.FACE_UP}
        case Binary(BinaryOp.WITHIN, _, Now()):
            sides, ways = term.args, {NowOp.FACE_UP, NowOp.FACE_DOWN}
        case Unary(UnaryOp.COUNT | UnaryOp.ANY, Binary(BinaryOp.INTERSECT) as counted):
            sides, ways = counted.args, {NowOp.FACE_DOWN}
        case _:
            return None
    if not any(isinstance(side, Now) and side.op in ways for side in sides):
        return None
    piles = (side.pile if isinstance(side, PartOf) else side for side in sides)
    return next((pile for pile in piles if isinstance(pile, Pile)), None)


def _is_open(track: Track) -> bool:
    return not track.secret and track.type.kind != "cards"


def _membership(among: Term, placed: frozenset[Var], about: Var) -> Iterator[Term]:
    """What it takes to tell whether a card that is placed is one of a set."""
    match among:
        case Pile(zone, owners) if zone.owner != "card":
            yield from _hidden_reads(owners, placed, about) if owners else ()
        case Binary(BinaryOp.INTERSECT | BinaryOp.UNION | BinaryOp.EXCEPT, left, right):
            yield from (*_membership(left, placed, about), *_membership(right, placed, about))
        case Choice(condition, then, otherwise):
            yield from _hidden_reads(condition, placed, about)
            yield from (*_membership(then, placed, about), *_membership(otherwise, placed, about))
        case _:
            yield from _hidden_reads(among, placed, about)


def _only_for(term: Term, card: Var, this: Var) -> bool:
    """Whether a number is 0, or a condition false, unless two variables stand for the same card."""
    match term:
        case Const(0):
            return True
        case Binary(BinaryOp.WITHIN, left, right):
            return terms.is_read(left, card) and terms.is_read(right, this)
        case Binary(BinaryOp.AND, left, right):
            return _only_for(left, card, this) or _only_for(right, card, this)
        case Binary(BinaryOp.ADD, left, right):
            return _only_for(left, card, this) and _only_for(right, card, this)
        case Choice(condition, then, otherwise):
            return _only_for(otherwise, card, this) and (
                _only_for(condition, card, this) or _only_for(then, card, this)
            )
    return False


def _hosts(pile: Pile, placed: frozenset[Var]) -> Iterator[Term]:
    """A pile on a card that is named, rather than taken from a zone, tells where that card is."""
    if pile.zone.owner == "card" and pile.owners and not _is_placed(pile.owners, placed):
        yield pile.owners if isinstance(pile.owners, Const) else build.unary(UnaryOp.HOLDER, pile.owners)


def _is_placed(cards: Term, placed: frozenset[Var]) -> bool:
    """Whether all of these cards come out of piles that the term reads."""
    match cards:
        case (Pile() as pile) | PartOf(pile=pile):
            return not any(_hosts(pile, placed))
        case Read(var):
            return var in placed
        case Binary(BinaryOp.INTERSECT, left, right):
            return _is_placed(left, placed) or _is_placed(right, placed)
        case Binary(BinaryOp.UNION, left, right) | Choice(_, left, right):
            return _is_placed(left, placed) and _is_placed(right, placed)
        case Over(OverOp.GATHER, var, among, body):
            return _is_placed(body, placed | {var} if _is_placed(among, placed) else placed)
        case Binary(BinaryOp.EXCEPT, part) | Unary(UnaryOp.ONE, part) | Over(among=part):
            return _is_placed(part, placed)
    return False
