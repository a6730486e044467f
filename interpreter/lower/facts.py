"""The facts that open play shows: that a move was legal, or that a player had none. `kernel/inference.py` uses them."""

from collections.abc import Iterable, Iterator
from itertools import islice

from cardwright.dsl.typed import build, queries, terms
from cardwright.dsl.typed.bounds import KNOWN, SUPPOSED, THERE, Bounds
from cardwright.dsl.typed.hidden import hidden_reads
from cardwright.dsl.typed.nodes import Act, Action, Answering, AtOnce, Body, Option, bodies
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.terms import Pile, Term
from cardwright.dsl.typed.types import Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.foresight import has_at_most
from cardwright.interpreter.lower.precedence import Claim, Claims, offers

# Past these, less is inferred, so that the code grows in step with the file.
_FACTS = 32  # for one move; and kinds of move, for having none
_RIVALS = 8  # other rules that may allow the same move without asking for the same
_PARTS = 1500  # of one fact, written out in full

Clue = tuple[Term, tuple[Term, ...]]  # whether a fact may hold, and the piles that it speaks of


class Facts:
    def __init__(self, expressions: Expressions, claims: Claims) -> None:
        self.expressions, self.code, self.claims = expressions, expressions.code, claims
        self.game = expressions.layout.game
        self.functions = expressions.program.function_tables.setdefault("FACTS", [])
        self._clues: dict[tuple[Term, frozenset[Var]], Clue | None] = {}
        self._tellers: dict[Clue, str] = {}
        self._open = {
            act for body in (self.game.turn, *(each.body for each in self.game.phases)) for act in _open_acts(body)
        }
        self._said = {var for action in self.game.actions for var in _aloud(action.option)}
        self._by_verb: dict[str, list[tuple[Option, Action]]] = {}
        for action in self.game.actions:
            for option in (action.option, action.answering.decline) if action.answering else (action.option,):
                self._by_verb.setdefault(option.verb, []).append((option, action))

    def of_action(self, claim: Claim) -> list[Clue]:
        """The others hear a move's words, and not which rule allowed them."""
        option, answering = claim.option, claim.action.answering
        heard = {option.me, *_aloud(option), *(self._answered(answering) if answering else ())}
        secret = any(pick.var.secret for pick in option.picks)
        facts = []
        for number, demand in islice((each for each in claim.demands.items() if self._clue(each[1], heard)), _FACTS):
            others = (self.claims.of(*each) for each in self._by_verb[option.verb])
            rivals = [each for each in others if number not in each.demands and (secret or claim.may_overlap(each))]
            if len(rivals) <= (0 if secret else _RIVALS):
                refusals = [build.negate(demand), *(build.negate(claim.allowed_by(rival)) for rival in rivals)]
                facts.append(build.negate(build.every(refusals)) if rivals else demand)
        return list(self._useful(facts, heard))

    def of_choice(self, option: Option) -> list[Clue]:
        facts = [term for pick in option.picks for _, term in offers(pick)] + [each.term for each in option.conditions]
        earlier = {var for fact in facts for var in fact.free if var in self._said}
        return list(self._useful(facts, {option.me, *_aloud(option), *earlier}))

    def of_having_none(self, act: Act, options: list[Option]) -> Iterator[tuple[Option, list[Clue]]]:
        for option in options if len(options) <= _FACTS and act in self._open else ():
            if (able := _able(option)) is not None:
                yield option, list(self._useful([build.negate(able)], {option.me}))

    def tell(self, clues: Iterable[Clue]) -> None:
        """Write that every seat learns of them."""
        code = self.code
        for clue in clues:
            if clue not in self._tellers:
                (may_hold, piles), number = clue, len(self.functions)
                self._tellers[clue] = f"infer{number}"
                self.functions.append(f"fact{number}")
                guessed: dict[Var, ir.Expr] = {var: slot(f"guess.{var.name}") for var in (KNOWN, THERE, SUPPOSED)}
                with code.function(f"fact{number}"), code.binding(guessed):
                    code.give(self.expressions.value(may_hold))
                with code.function(f"infer{number}"):
                    code.do("infer", number, self.expressions.cards_in(list(piles)))
            code.out.append(ir.Do(ir.Call(self._tellers[clue], (), False)))

    def _answered(self, answering: Answering) -> Iterator[Var]:
        """What everyone heard of the move that is being answered."""
        yield answering.actor
        for var, name in answering.inherited:
            moves = (option for verb in answering.verbs for option, _ in self._by_verb.get(verb, ()))
            if all(any(said.name == name and said.type.like(var.type) for said in _aloud(move)) for move in moves):
                yield var

    def _useful(self, facts: list[Term], heard: set[Var]) -> Iterator[Clue]:
        return filter(None, (self._clue(fact, heard) for fact in facts))

    def _clue(self, fact: Term, heard: set[Var]) -> Clue | None:
        """None if the fact can never rule a card out."""
        key = (fact, fact.free & heard)
        if key not in self._clues:
            self._clues[key] = None
            hidden = (isinstance(part, Pile) and not part.zone.face_up for part in terms.parts(fact))
            if has_at_most(fact, _PARTS) and any(hidden):
                bounds = Bounds(self.game, key[1])
                may_hold = bounds.may_hold(fact)
                if SUPPOSED in may_hold.free and has_at_most(may_hold, _PARTS):
                    self._clues[key] = (may_hold, tuple(bounds.piles))
        return self._clues[key]


def _aloud(option: Option) -> list[Var]:
    return [pick.var for pick in option.picks if not pick.var.secret]


def _open_acts(body: Body) -> Iterator[Act]:
    """The questions that everyone can tell were put, even when the player had no answer."""
    for statement in body:
        if isinstance(statement, Act) and statement.otherwise is not None and statement.source is None:
            yield statement
        deciding = queries.terms_of(statement)
        by_name = (var for term in deciding for var in term.free if not (var.exact and var.type.kind == "players"))
        if not any(map(hidden_reads, deciding)) and not any(by_name) and not isinstance(statement, AtOnce):
            yield from (act for inner in bodies(statement) for act in _open_acts(inner))


def _able(option: Option) -> Term | None:
    """A condition under which the player is sure to have a move of this kind."""
    able = build.every([condition.term for condition in option.conditions])
    for pick in reversed(option.picks):
        one_will_do = pick.form == "one" or (pick.var not in able.free and terms.known(pick.ends[0]) == 1)
        if pick.pool is None or pick.sought or not one_will_do:
            return None
        pool = pick.pool if pick.source is None else build.binary(BinaryOp.INTERSECT, pick.source, pick.pool)
        if pick.form == "one":
            able = build.unary(UnaryOp.ANY, build.over(OverOp.FILTER, pick.var, pool, able))
        else:
            room = build.binary(BinaryOp.LESS, build.number(0), pick.ends[-1])
            able = build.every([build.unary(UnaryOp.ANY, pool), room, able])
    return able
