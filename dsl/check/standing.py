"""The forbids and the triggers that stand around moves.

They are written out for each move, which is quickest to play. Where many meet many moves that would grow with the
product of the two, so such moves are crowded: those that pick alike get the same variables, and one copy serves all.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from itertools import groupby

from cardwright.dsl.check import abilities, clauses, players, targets
from cardwright.dsl.check.abilities import Holding
from cardwright.dsl.check.moves import Move, Moves
from cardwright.dsl.check.triggers import Triggers
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed import build
from cardwright.dsl.typed.nodes import Body, Condition, Group
from cardwright.dsl.typed.ops import NowOp, OverOp
from cardwright.dsl.typed.terms import Const, Either, Read, Term
from cardwright.dsl.typed.types import Var

_CROWD = 256  # moves, times the rules that bear on each
_COPIES = 32  # of triggers in a row, beyond which moves share them

Names = dict[str, Term | None]
Words = tuple[str, ...]
Run = tuple[Rule, ...]


class Standing:
    """Only `variable` may be called before the picks of every move have been checked."""

    def __init__(self, triggers: Triggers, moves: Moves) -> None:
        self.statements, self.moves, self._of_cards = triggers.statements, moves, triggers
        self.check, self.cx = self.statements.check, self.statements.cx
        rules = self.cx.merged.rules
        self.forbids = [(r, line) for r in rules if r.kind == "rule" for line in clauses.lines_of(r, "forbid")]
        self._triggers = [rule for rule in rules if rule.kind in ("before", "after")]
        self._forbidding = _places_by_word(_words(line.names(0)) for _, line in self.forbids)
        self._triggering = _places_by_word(_words(rule.names) for rule in self._triggers)
        self._picking = sum(rule.kind == "played" and bool(clauses.lines_of(rule, "pick")) for rule in rules)
        self._variables: dict[Hashable, Var] = {}
        self._conditions: dict[Hashable, tuple[Condition, ...]] = {}
        self._shared: dict[Hashable, Group] = {}
        self._runs, self._uses = cache(self._find_runs), cache(self._count_uses)
        self._empty, self._mixed = cache(self._find_empty), cache(self._find_mixed)

    def variable(self, move: Move, var: Var, origin: Hashable = None) -> Var:
        """Crowded moves have one variable between them for all that are alike and have the same origin."""
        if not any(map(self._is_crowded, move.words)):
            return var
        return self._variables.setdefault((var.name, var.type, var.exact, var.picked, var.secret, origin), var)

    def _is_crowded(self, word: str) -> bool:
        moves = len(self.moves.by_word[word]) + self._picking  # an ability that picks makes a kind of move
        rivals = 0 if word == "action" else moves
        return moves * (rivals + len(self._forbidding.get(word, ())) + len(self._triggering.get(word, ()))) > _CROWD

    def conditions(self, move: Move) -> tuple[Condition, ...]:
        """That nothing forbids it."""
        picked = move.pick_names
        lines = ((at, self.forbids[at][1]) for at in _places(self._forbidding, move.words))
        barring = tuple(at for at, line in lines if line.parts[1] is None or line.name(1).key in picked)
        key = (barring, move.me, _meanings(move.asked))
        if key not in self._conditions:
            self._conditions[key] = tuple(self._condition(move, *self.forbids[at]) for at in barring)
        return self._conditions[key]

    def _condition(self, move: Move, rule: Rule, line: Line) -> Condition:
        spans = tuple(each.span for each in clauses.lines_of(rule, "when", "during")) or (line.span,)
        bearers = self.cx.bearers.get(rule)
        lying = (bearers.zone, bearers.cards) if bearers and bearers.zone else None
        return Condition(build.negate(self._barred(move, rule)), rule, spans, forbids=True, only_while=lying)

    def _barred(self, move: Move, standing: Rule) -> Term:
        names = self._seen_by(standing, move.asked)
        if standing.ability is None:
            return clauses.holds(self.statements, standing, move.scope(names, standing))
        holding = Holding.new()
        scope = holding.scope(standing, names | {"actor": build.read(move.me)})
        barring = abilities.in_force(self.cx, holding, standing, clauses.holds(self.statements, standing, scope))
        holders = build.over(OverOp.FILTER, holding.me, players.everyone(self.cx), build.has_any(barring))
        return build.has_any(holders)

    def triggers(self, move: Move, kind: str) -> Body:
        found: Body = ()
        for run in self._runs(move.words, kind):
            key = (run, move.me, _meanings(move.held))
            uses = self._uses(kind)[key]
            if uses == 1 or uses * len(run) <= _COPIES:
                found += self._written(move, run)
                continue
            if key not in self._shared:
                self._shared[key] = Group(self._written(move, run), run[0].span, shared=True)
            found += (self._shared[key],)
        return found

    def _find_runs(self, words: Words, kind: str) -> list[Run]:
        """A move's triggers, cut where those of all actions give way to those of some verbs. The cards' come last."""
        rules = [self._triggers[at] for at in _places(self._triggering, words) if self._triggers[at].kind == kind]
        plain = groupby((rule for rule in rules if not rule.ability), lambda rule: "action" in _words(rule.names))
        runs = [*(tuple(run) for _, run in plain), tuple(rule for rule in rules if rule.ability)]
        return list(filter(None, runs))

    def _count_uses(self, kind: str) -> Counter[Hashable]:
        moves = self.moves.all
        return Counter((run, move.me, _meanings(move.held)) for move in moves for run in self._runs(move.words, kind))

    def _written(self, move: Move, run: Run) -> Body:
        me = build.read(move.me)
        cancelled: Names = {"cancelled": build.now(NowOp.CANCELLED)} if run[0].kind == "after" else {}
        seen = {rule: self._seen_by(rule, self._empty(_words(rule.names)) | move.held) | cancelled for rule in run}
        if run[0].ability:
            return self._of_cards.at(list(run), me, {key: its for names in seen.values() for key, its in names.items()})
        return tuple(each for rule in run for each in clauses.timed(self.statements, rule, me, seen[rule]))

    def _find_empty(self, words: Words) -> Names:
        """A pick that only some of the named moves have is empty in the others."""
        picked = {var.name: var.type for move in self.moves.named(words) for var in move.own.values()}
        return {name: build.const(0, type) for name, type in picked.items()}

    def _find_mixed(self, words: Words) -> set[str]:
        """The picks that are a card in some of the named moves and a player in others."""
        moves, kinds = self.moves.named(words), dict[str, set[str]]()
        if any(len(self.moves.kinds[move.rule]) > 1 or move.rule.ability for move in moves):
            for var in (var for move in moves for var in move.own.values()):
                kinds.setdefault(var.name, set()).add(var.type.kind)
        return {name for name in kinds if kinds[name] == {"cards", "players"}}

    def _seen_by(self, rule: Rule, names: Names) -> Names:
        about = [line.names(0) for line in clauses.lines_of(rule, "forbid")] or [rule.names]
        mixed = {name: names.get(name) for verbs in about for name in self._mixed(_words(verbs))}
        return names | {name: targets.either(self.cx, term, rule.span, name) for name, term in mixed.items() if term}


def _words(names: tuple[Name, ...]) -> Words:
    return tuple(name.key for name in names)


def _places_by_word(named: Iterable[Words]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for at, words in enumerate(named):
        for word in words:
            found.setdefault(word, []).append(at)
    return found


def _places(by_word: dict[str, list[int]], words: Words) -> list[int]:
    return sorted({at for word in words for at in by_word.get(word, ())})


def _meanings(names: Names) -> Hashable:
    """The same for moves in which each name stands for the same."""
    return frozenset((name, term and _meaning(term)) for name, term in names.items())


def _meaning(term: Term) -> Hashable:
    match term:
        case Read(var):
            return var
        case Const(value):
            return value, term.type
        case Either():
            return tuple(map(_meaning, term.args))
    return term
