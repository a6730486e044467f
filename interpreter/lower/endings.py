"""Endings. One that holds for several players is carried out for them together, and their verdicts are united."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import Assign, Store, Verdict
from cardwright.dsl.typed.nodes import Body, ForEach, Group, If, Let, Repeat, Statement, walk
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Read, Term
from cardwright.dsl.typed.types import CONDITION, PLAYER, PLAYERS, Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.code import bit, stored
from cardwright.interpreter.lower.statements import Statements
from cardwright.interpreter.lower.subjects import Subject, Subjects

SEAT = ir.Local("seat")  # whom `me` stands for
WINNERS, LOSERS = Var("winners", PLAYERS), Var("losers", PLAYERS)
LOST = Var("lost", CONDITION)  # there was a `loser is`, even if it named nobody


def lower_endings(statements: Statements) -> None:
    code, constants = statements.code, statements.code.layout.program.constants
    constants["OWN_VARIABLES"] = 0
    with code.function("endings"):
        for number, ending in enumerate(statements.game.endings):
            _Ending(statements, ending).lower(f"ending{number}")
        code.give(1)


class _Ending:
    """An ending that holds ends the game, in a tie unless it names a winner or a loser."""

    def __init__(self, statements: Statements, ending: Statement) -> None:
        self.statements, self.code, self.value = statements, statements.code, statements.value
        if isinstance(ending, ForEach):
            self.me, self.players, (test,) = ending.var, ending.members, ending.body
        else:
            self.me, self.players, test = Var("me", PLAYER, exact=True), build.const(1, PLAYERS), ending
        assert isinstance(test, If) and isinstance(test.body[0], Group)
        self.condition, self.effect = test.condition, test.body[0]
        self.subjects = Subjects(self.me, self.effect.body, statements.game.sides)

    def lower(self, name: str) -> None:
        """The test is made before every decision, so all else goes into a function of its own."""
        code = self.code
        with code.within(self.effect.rule):
            with (
                code.each(self.value(self.players)) as seat,
                code.binding({self.me: bit(seat)}),
                code.when(self.value(self.condition)),
            ):
                code.give(ir.Call(name, (seat,), False))
            with code.function(name, SEAT), code.binding({self.me: bit(SEAT)}):
                place = code.place(self.effect.span)
                with code.when(slot("work.old_timing")):
                    self.statements.body((self.effect,))
                    code.give(call("finish", ir.EMPTY, ir.EMPTY, place))
                with self.statements.frames.scope(False):
                    verdict = [self.statements.frames.variable(var, ir.EMPTY) for var in (WINNERS, LOSERS)]
                    lost = self.statements.frames.variable(LOST, ir.ZERO)
                    holders = self._those(code.hold(self.value(self.players)), self.condition)
                    with self.statements.effects.firings.running(self.effect.rule):
                        self._together(self.effect.body, holders)
                    code.give(call("unite", *verdict, lost, place))

    @contextmanager
    def _as_each(self, seats: ir.Expr) -> Iterator[None]:
        with self.code.each(seats) as seat:
            self.code.set(SEAT, seat)
            yield

    def _those(self, seats: ir.Expr, condition: Term) -> ir.Local:
        found = self.code.fresh(ir.EMPTY)
        with self._as_each(seats), self.code.when(self.value(condition)):
            self.code.set(found, ir.op("or", found, bit(SEAT)))
        return found

    def _together(self, body: Body, seats: ir.Local) -> None:
        """Each line for all of the seats before the next line. A seat that reaches a verdict leaves `seats`."""
        code = self.code
        for at, statement in enumerate(body):
            if self.subjects.overwrites(statement):
                # The lines below read back what this one has set, so each seat has to finish before the next starts.
                return self._one_by_one(body[at:], seats, seats)
            match statement:
                case Group():
                    self._together(statement.body, seats)
                case If():
                    those = self._those(seats, statement.condition)
                    code.set(seats, ir.op("andnot", seats, those))
                    self._together(statement.body, those)
                    self._together(statement.otherwise, seats)
                    code.set(seats, ir.op("or", seats, those))
                case Let() if self.subjects.of(statement) is not Subject.NOBODY:
                    self._own(statement, seats)
                case Store(owner=Read(var)) if var is self.me:
                    # A player's new number may depend on another's old one.
                    new = Var("new", statement.value.type)
                    worked_out = Let(new, statement.value, statement.span)
                    self._own(worked_out, seats)
                    self._line(replace(statement, value=build.read(new)), seats)
                case _:
                    self._line(statement, seats)
        return None

    def _own(self, let: Let, seats: ir.Local) -> None:
        """Make a variable that each seat has for itself."""
        code, constants = self.code, self.code.layout.program.constants
        first = constants["OWN_VARIABLES"] * self.statements.game.players
        constants["OWN_VARIABLES"] += 1
        place = slot("OWN_SETS" if let.var.type.is_set else "OWN_NUMBERS", ir.op("add", SEAT, first))
        with self._as_each(seats):
            code.set(place, self.value(let.term))
        code.values[let.var] = stored(let.var, place)

    def _line(self, statement: Statement, seats: ir.Local) -> None:
        """Once for each player or team that it speaks of, or just once."""
        code = self.code
        match self.subjects.of(statement):
            case Subject.PLAYER:
                self._one_by_one((statement,), seats, seats)
            case Subject.TEAM:
                self._one_by_one((statement,), call("one_of_each_team", seats), seats, call("with_teams", bit(SEAT)))
            case Subject.NOBODY:
                with code.when(seats):
                    self._alone((statement,), seats, seats)

    def _one_by_one(self, body: Body, runners: ir.Expr, seats: ir.Local, spoken_for: ir.Expr | None = None) -> None:
        with self._as_each(runners):
            self._alone(body, seats, spoken_for or bit(SEAT))

    def _alone(self, body: Body, seats: ir.Local, spoken_for: ir.Expr) -> None:
        code, going = self.code, Var("going", CONDITION)
        flag = self.statements.frames.variable(going, ir.ONE)
        self.statements.lines(_collecting(body, going))
        with code.when(ir.op("not", flag)):
            code.set(seats, ir.op("andnot", seats, spoken_for))


def _collecting(body: Body, going: Var) -> Body:
    """The same lines, where a verdict is noted and clears `going` instead of ending the game."""
    found: list[Statement] = []
    guarded = False
    for statement in body:
        decisive = any(isinstance(each, Verdict) for each in walk((statement,)))
        lines = _noting(statement, going) if decisive else (statement,)
        found += (If(build.read(going), lines, (), statement.span),) if guarded else lines
        guarded |= decisive
    return tuple(found)


def _noting(statement: Statement, going: Var) -> Body:
    span, stop = statement.span, Assign(going, build.FALSE, statement.span)
    match statement:
        case Verdict(wins, players):
            named = WINNERS if wins else LOSERS
            noted = Assign(named, build.binary(BinaryOp.UNION, build.read(named), players), span)
            return (noted, stop) if wins else (noted, Assign(LOST, build.TRUE, span), stop)
        case If(condition, body, otherwise):
            return (If(condition, _collecting(body, going), _collecting(otherwise, going), span),)
        case Group(body):
            return _collecting(body, going)
        case ForEach(var, _, body) if var.type.kind == PLAYERS.kind:
            # A verdict ends only that player's pass.
            passing = Var("going", CONDITION)
            stopped = If(build.negate(build.read(passing)), (stop,), (), span)
            return (replace(statement, body=(Let(passing, build.TRUE, span), *_collecting(body, passing), stopped)),)
        case Repeat(limit, body) if limit.type == CONDITION:
            until = build.binary(BinaryOp.OR, build.negate(build.read(going)), limit)
            return (Repeat(until, _collecting(body, going), span),)
    assert isinstance(statement, ForEach | Repeat)
    return (replace(statement, body=(If(build.read(going), _collecting(statement.body, going), (), span),)),)
