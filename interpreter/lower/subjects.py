"""Whom the lines of an ending speak of, which says how often each runs when it holds for several players."""

from enum import IntEnum

from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import Assign, Roll, Store
from cardwright.dsl.typed.nodes import Body, Let, Statement, walk
from cardwright.dsl.typed.queries import terms_of
from cardwright.dsl.typed.terms import Read, Spread, Stored, Term
from cardwright.dsl.typed.types import Var


class Subject(IntEnum):
    NOBODY = 0
    TEAM = 1
    PLAYER = 2


class Subjects:
    def __init__(self, me: Var, effect: Body, sides: int) -> None:
        self._me, self._sides = me, sides
        self._variables = {me: Subject.PLAYER}
        # A name becomes a player's own when any line that speaks of them sets it, and so do the names made from it.
        before = None
        while before != self._variables:
            before = dict(self._variables)
            for statement in effect:
                self._trace(statement)

    def _trace(self, statement: Statement) -> None:
        personal = self.of(statement) is not Subject.NOBODY
        for each in walk((statement,)):
            if isinstance(each, Let):
                self._variables[each.var] = self.of(each)
            elif isinstance(each, Assign | Roll) and personal:
                self._variables[each.var] = Subject.PLAYER

    def of(self, statement: Statement) -> Subject:
        """With all the lines under it."""
        found = [Subject.NOBODY]
        for each in walk((statement,)):
            found += map(self._of_term, terms_of(each))
            if isinstance(each, Let | Assign | Roll):
                found.append(self._variables.get(each.var, Subject.NOBODY))
        return max(found)

    def _of_term(self, term: Term) -> Subject:
        match term:
            case Read(var):
                return self._variables.get(var, Subject.NOBODY)
            case Spread(of, table) if terms.is_read(of, self._me) and table[self._sides :] == table[: -self._sides]:
                return Subject.TEAM
        return max(map(self._of_term, term.args), default=Subject.NOBODY) if term.free else Subject.NOBODY

    def overwrites(self, statement: Statement) -> bool:
        """Whether it sets a shared track to something of one player's, in place of what the track held."""
        return (
            isinstance(statement, Store)
            and statement.owner is None
            and self.of(statement) is not Subject.NOBODY
            and not any(
                isinstance(part, Stored) and part.track is statement.track for part in terms.parts(statement.value)
            )
        )
