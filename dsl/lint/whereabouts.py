"""Which cards can ever get to each zone, and which of them the rules look at. Where it cannot tell, any card can."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from operator import or_

from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.effects import Assign, Exchange, MoveCards
from cardwright.dsl.typed.nodes import Act, Body, Checked, Choose, ForEach, Group, If, Let, Option, Pick, bodies
from cardwright.dsl.typed.ops import BinaryOp, OverOp, UnaryOp
from cardwright.dsl.typed.queries import terms_of
from cardwright.dsl.typed.terms import (
    Binary,
    Choice,
    Const,
    Entry,
    Measure,
    Over,
    PartOf,
    Pile,
    Random,
    Read,
    Spread,
    Term,
    Unary,
)
from cardwright.dsl.typed.types import Var, Zone

_MOST_STEPS = 600_000
_SORTING = (BinaryOp.INTERSECT, BinaryOp.EXCEPT, BinaryOp.WITHIN, BinaryOp.EQUAL)
Known = dict[Var, int]  # the cards that each name can stand for


class TooLong(Exception):
    """The game is too large to follow."""


class Whereabouts:
    def __init__(self, game: Checked) -> None:
        """Raises TooLong."""
        self.game, self.all = game, game.deck.all
        self.holds: dict[Zone, int] = {zone: zone.at_first for zone in game.zones.values()}
        self.holds |= {zone: held | game.deck.dice for zone, held in self.holds.items() if held & game.deck.dice}
        self.sources = 0  # the cards of zones that an action can be taken `playing from`
        self.picked: dict[Pick, int] = {}  # what each pick of cards can be
        self.run: set[Rule] = set()  # the rules whose effects can be reached
        self.heeded = 0  # the cards that some rule tells from others, by a name, a word or a number
        self._measured: dict[int, int] = defaultdict(int)  # by the identity of a table of numbers
        self._assigned: Known = defaultdict(int)
        self._sorted: dict[Term, tuple[Var, int] | None] = {}
        self._having: dict[int, int] = {}
        self._steps, self._looking, before = 0, False, None
        while before != (now := (dict(self.holds), self.sources, dict(self._assigned))):
            before = now
            self._follow()
        self._looking = True
        self._follow()
        for value in (
            each for each in game.values.values() if each.form == "value" and each.card not in each.term.free
        ):
            self._look(value.term, {})
        for sight in game.sights:
            self._look(sight.condition, {})

    def read_of(self, number: str) -> int:
        """The cards of which some rule can read this number."""
        return self._measured.get(id(self.game.deck.numbers[number]), 0)

    def _follow(self) -> None:
        game = self.game
        self._body(game.flow + game.turn + game.settling + game.endings, {})
        for action in game.actions:
            known: Known = {}
            if self._offer(action.option, known):
                self._body(action.whole, known)

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooLong

    def _offer(self, option: Option, known: Known) -> bool:
        """Whether each pick that has to name a card can."""
        for pick in option.picks:
            if pick.pool is not None and pick.var.type.kind == "cards":
                source = self._cards(pick.source, known) if pick.source else self.all
                known[pick.var] = self._cards(pick.pool, known) & source
                self.picked[pick] = self.picked.get(pick, 0) | known[pick.var]
        if any(pick.var.exact and known.get(pick.var) == 0 for pick in option.picks):
            return False
        for term in option.terms if self._looking else ():
            self._look(term, known)
        return True

    def _body(self, body: Body, known: Known) -> None:
        for statement in body:
            self._step()
            for term in terms_of(statement) if self._looking and not isinstance(statement, Choose) else ():
                self._look(term, known)
            match statement:
                case If(condition, then, otherwise):
                    for holds, branch in ((True, then), (False, otherwise)):
                        if branch and (narrowed := self._given(condition, holds, known)) is not None:
                            self._body(branch, narrowed)
                    continue
                case Let(var, term) | ForEach(var, term) if var.type.kind == "cards":
                    known[var] = self._cards(term, known)
                    if isinstance(statement, ForEach) and not known[var]:
                        continue
                case Assign(var, term) if var.type.kind == "cards":
                    self._assigned[var] |= self._cards(term, known)
                case Choose():
                    for option in statement.options:
                        self._offer(option, known)
                case Act(source=Pile(zone)):
                    self.sources |= self.holds[zone]
                case Group(rule=Rule() as rule):
                    self.run.add(rule)
                case MoveCards(cards, to):
                    self.holds[to.zone] |= self._cards(cards, known)
                case Exchange(first, second):
                    one, other = self._cards(first, known), self._cards(second, known)
                    for zone, held in self.holds.items():
                        self.holds[zone] |= (other if held & one else 0) | (one if held & other else 0)
            for inner in bodies(statement):
                self._body(inner, known)

    def _given(self, condition: Term, holds: bool, known: Known) -> Known | None:
        """What is known where a condition holds, or where it fails; None if it never does."""
        match condition:
            case Unary(UnaryOp.NOT, inner):
                return self._given(inner, not holds, known)
            case Binary(op, left, right) if op is (BinaryOp.AND if holds else BinaryOp.OR):
                first = self._given(left, holds, known)
                return None if first is None else self._given(right, holds, first)
        if condition not in self._sorted:
            self._sorted[condition] = self._sorts(condition)
        if (found := self._sorted[condition]) is None:
            return known
        var, cards = found
        left_over = known.get(var, self.all) & (cards if holds else ~cards)
        return known | {var: left_over} if left_over else None

    def _sorts(self, condition: Term) -> tuple[Var, int] | None:
        """For a condition such as `card is Guard`: the one card that it is about, and those for which it holds."""
        test: Callable[[int], object]
        match condition:
            case Binary(BinaryOp.WITHIN | BinaryOp.EQUAL as op, subject, Const(mask)):
                test = mask.__eq__ if op is BinaryOp.EQUAL else lambda own: own and not own & ~mask
            case Unary(
                UnaryOp.ANY,
                Binary(BinaryOp.INTERSECT, subject, Const(mask)) | Binary(BinaryOp.INTERSECT, Const(mask), subject),
            ):
                test = mask.__and__
            case _:
                return None
        match subject:
            case Read(var) if var.exact and var.type.kind == "cards":
                return var, mask
            case Spread(Read(var), table) if var.exact and var.type.kind == "cards":
                self._steps += len(table) // 8
                return var, sum(1 << card for card, own in enumerate(table) if test(own))
        return None

    def _cards(self, term: Term, known: Known) -> int:
        self._step()
        match term:
            case Const(mask):
                return mask
            case Pile(zone) | PartOf(pile=Pile(zone)):
                return self.holds[zone]
            case Read(var):
                return known.get(var, self.all) | self._assigned.get(var, 0)
            case Binary(BinaryOp.INTERSECT, left, right):
                return self._cards(left, known) & self._cards(right, known)
            case Binary(BinaryOp.UNION, left, right) | Choice(_, left, right):
                return self._cards(left, known) | self._cards(right, known)
            case Binary(BinaryOp.EXCEPT, whole, taken):
                return self._cards(whole, known) & ~(terms.known(taken) or 0)
            case Unary(UnaryOp.SOURCE, usual):
                return self._cards(usual, known) | self.sources
            case Over(OverOp.GATHER, var, among, body):
                return self._cards(body, self._each(var, among, known))
            case Unary(UnaryOp.ONE | UnaryOp.FIRST, among) | Random(among) | Over(among=among):
                return self._cards(among, known)
            case Entry(entries=entries):
                return reduce(or_, (self._cards(each, known) for each in entries))
        return self.all

    def _each(self, var: Var, among: Term, known: Known) -> Known:
        return known | {var: self._cards(among, known)} if var.type.kind == "cards" else known

    def _look(self, term: Term, known: Known) -> None:
        self._step()
        match term:
            case Over(var=var, among=among, body=body):
                self._look(among, known)
                self._look(body, self._each(var, among, known))
                return
            case Choice(condition, then, otherwise):
                self._look(condition, known)
                for holds, branch in ((True, then), (False, otherwise)):
                    if (narrowed := self._given(condition, holds, known)) is not None:
                        self._look(branch, narrowed)
                return
            case Measure(of, table) | Spread(of, table) if of.type.kind == "cards":
                if id(table) not in self._having:
                    self._having[id(table)] = sum(1 << card for card, own in enumerate(table) if own)
                cards = self._cards(of, known)
                self._measured[id(table)] |= cards
                self.heeded |= cards & self._having[id(table)]
            case Binary(op, Const(mask), other) | Binary(op, other, Const(mask)) if op in _SORTING:
                if other.type.kind == "cards" and mask != self.all:
                    self.heeded |= mask & self._cards(other, known)
        for arg in term.args:
            self._look(arg, known)
