"""The most that a track can ever hold, where its rules make that plain."""

from collections.abc import Iterator

from cardwright.dsl import limits
from cardwright.dsl.lint.ranges import range_of, shape
from cardwright.dsl.lint.survey import Survey
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import Store
from cardwright.dsl.typed.nodes import Act, ForEach, If, Repeat, Settle, TakeTurns, walk
from cardwright.dsl.typed.ops import BinaryOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Choice, Stored, Term, Unary
from cardwright.dsl.typed.types import NUMBER, Track

_PASSES = 6  # a ceiling that is still rising after so many is taken to rise for ever
_SHORT = 12  # statements under an `if`
Limits = dict[tuple[object, ...], int]  # the most that some terms can be, by their shapes


def ceilings(survey: Survey) -> dict[Track, int]:
    found = {track: track.start for track in survey.game.tracks.values() if track.type == NUMBER}
    stores = [store for store, _ in survey.effects(Store) if store.track in found]
    guards = dict(_guards(survey))
    for passes in range(2 * _PASSES):
        risen = False
        for store in stores:
            if found[store.track] < limits.NUMBER:
                given = _limits(survey, guards[store], True, found) if store in guards else {}
                if (most := _most(survey, store.value, given, found)) > found[store.track]:
                    found[store.track], risen = most if passes < _PASSES else limits.NUMBER, True
        if not risen:
            return {track: most for track, most in found.items() if most < limits.NUMBER}
    return {}


def _guards(survey: Survey) -> Iterator[tuple[Store, Term]]:
    """Each change of a track that is the first thing done under an `if`, so that its condition still holds."""
    for test in (site.statement for site in survey.sites if isinstance(site.statement, If)):
        for statement in walk(test.body[:1])[:_SHORT] if len(test.body) <= _SHORT else ():
            if isinstance(statement, Store):
                yield statement, test.condition
            if isinstance(statement, Store | Act | TakeTurns | Repeat | ForEach | Settle):
                break


def _limits(survey: Survey, condition: Term, holds: bool, found: dict[Track, int]) -> Limits:
    match condition:
        case Unary(UnaryOp.NOT, inner):
            return _limits(survey, inner, not holds, found)
        case Binary(BinaryOp.AND, left, right) if holds:
            return _limits(survey, left, holds, found) | _limits(survey, right, holds, found)
        case Binary(BinaryOp.LESS, left, right):
            lower, higher = (left, right) if holds else (right, left)
            most = _most(survey, higher, {}, found)
            return {shape(lower): most - holds} if most < limits.NUMBER else {}
    return {}


def _most(survey: Survey, term: Term, given: Limits, found: dict[Track, int]) -> int:
    def most(part: Term, more: Limits | None = None) -> int:
        return _most(survey, part, given | (more or {}), found)

    match term:
        case Stored(track):
            own = found.get(track, limits.NUMBER)
        case Binary(BinaryOp.ADD, left, right):
            sides = most(left), most(right)
            own = limits.NUMBER if limits.NUMBER in sides else sum(sides)
        case Binary(BinaryOp.SUBTRACT, left, right):
            first = most(left)
            own = first if first == limits.NUMBER else first - range_of(survey.game, right)[0]
        case Choice(condition, then, otherwise):
            branches = ((True, then), (False, otherwise))
            own = max(most(branch, _limits(survey, condition, holds, found)) for holds, branch in branches)
        case _:
            own = range_of(survey.game, term)[1]
    limit = given.get(shape(term), own) if given and terms.known(term) is None else own
    # A track that grows while it is below a limit gets there, so there is no need to count up to it.
    return min(limit if isinstance(term, Stored) else min(own, limit), limits.NUMBER)
