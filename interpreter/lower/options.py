"""The functions that say which moves are legal, and that make a move known."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Act, Action, Condition, Option, Pick
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Const, Term
from cardwright.dsl.typed.types import Var
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.ir.program import Place, Prompt
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.lower.code import DEPTH, bit, stored
from cardwright.interpreter.lower.conditions import Conditions
from cardwright.interpreter.lower.expressions import Expressions
from cardwright.interpreter.lower.facts import Clue, Facts
from cardwright.interpreter.lower.foresight import magnitude
from cardwright.interpreter.lower.pools import Pools, piles_for
from cardwright.interpreter.lower.precedence import Claim, Claims

PLAYER = slot("now.player")
_TABLES = ("FIRST_STEP", "PICKS", "TAKES_SET", "SCREENED", "ENTRY", "PLACE", "PLAIN", "APART", "PICKS_CARD")


def argument(pick: Pick, level: int) -> ir.Expr:
    """A pick of the move in `work`."""
    if pick.form == "some":
        return slot("work.picked")
    return slot("ARGS", level) if pick.form == "number" else bit(slot("ARGS", level))


class Options:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.code = expressions.code
        self.layout = expressions.layout
        self.program = expressions.program
        self.tables: dict[str, list[int]] = {name: [] for name in (*_TABLES, "LAST_READER")}
        self.functions: dict[str, list[str]] = {"STEPS": [], "SCREENS": [], "ANNOUNCERS": []}
        self.contexts: list[dict[Var, ir.Expr]] = []  # by option: where its variables are while it is on offer
        self.conditions = Conditions(expressions)
        self._claims = Claims()
        self._facts = Facts(expressions, self._claims)
        self._pools = Pools(self.layout)
        self._needs_knowledge = False
        self._listing: set[int] = set()  # the options whose last pick is a combination
        self._made: dict[tuple[Claim, ...], int] = {}
        self._offered: dict[tuple[Option, ...], list[int]] = {}
        self._played: dict[tuple[int, ...], str] = {}

    def prompt(self, options: Iterable[int], span: Span, *, window: bool = False) -> int:
        self.program.prompts.append(Prompt(tuple(options), Place(self.code.rule, span), window))
        return len(self.program.prompts) - 1

    def of_actions(self, offered: list[tuple[Option, Action, int]]) -> list[int]:
        """The options that one prompt offers, each given with its action and its entry block."""
        whole = tuple(option for option, _, _ in offered)
        if whole not in self._offered:
            by_verb: dict[str, list[Claim]] = {}
            made = [
                self._after_rivals(self._claims.of(option, action), entry, by_verb.setdefault(option.verb, []))
                for option, action, entry in offered
            ]
            self._offered[whole] = [index for index in made if index is not None]
        return self._offered[whole]

    def _after_rivals(self, claim: Claim, entry: int, earlier: list[Claim]) -> int | None:
        """None if an earlier rule allows every move that this one does."""
        first = claim.first_pool  # most pairs under one verb play different cards
        rivals = [rival for rival in earlier if first & rival.first_pool and claim.may_overlap(rival)]
        key = (claim, *rivals)
        if key not in self._made:
            unclaimed = tuple(self._claims.unclaimed(claim, rivals))
            if any(terms.known(each.term) == 0 for each in unclaimed):
                return None
            context: dict[Var, ir.Expr] = {}
            for each in (*rivals, claim):
                context |= answered(self.expressions, each.action, DEPTH)
            conditions = (*claim.option.conditions, *unclaimed)
            self._made[key] = self.add(replace(claim.option, conditions=conditions), context, entry, claim)
        # An option that is left with no move at all can take none from a later one.
        if all(terms.known(each.term) != 0 for each in self.program.options[self._made[key]].conditions):
            earlier.append(claim)
        return self._made[key]

    def add(self, option: Option, context: dict[Var, ir.Expr], entry: int = 0, claim: Claim | None = None) -> int:
        """An option with no claim is that of a `choose`."""
        code, index, picks, choice = self.code, len(self.program.options), option.picks, claim is None
        outer = {var: code.values[var] for term in option.terms for var in term.free if choice and var in code.values}
        context = (
            outer | context | {option.me: bit(PLAYER)} | {pick.var: argument(pick, at) for at, pick in enumerate(picks)}
        )
        self.program.options.append(option)
        self.contexts.append(context)
        due = _conditions_by_level(option)
        self.tables["LAST_READER"] += _last_readers(picks, due)
        takes_set = bool(picks) and picks[-1].form == "some"
        screened = due.pop(len(picks) - 1, []) if takes_set else []
        apart = self._pools.tells_apart(option, choice=choice)
        self._needs_knowledge |= apart and self._pools.needs_knowledge(option)
        with code.within(option.rule), code.binding(context):
            fits = picks[-1].fits if picks else None
            row = {
                "FIRST_STEP": len(self.functions["STEPS"]),
                "PICKS": len(picks),
                "TAKES_SET": takes_set,
                "SCREENED": bool(screened or fits),
                "ENTRY": entry,
                "PLACE": code.place(option.span),
                "PLAIN": len(picks) <= 1 and not takes_set,
                "APART": apart,
            }
            for name, value in row.items():
                self.tables[name].append(int(value))
            for level in range(max(1, len(picks))):
                pick = picks[level] if picks else None
                self.tables["PICKS_CARD"].append(int(pick is not None and pick.form == "one" and _of_cards(pick)))
                with code.function(self._named("STEPS"), mask=True):
                    self._step(pick, due.get(-1, []) if level == 0 else [], due.get(level, []), choice, apart)
            with code.function(self._named("SCREENS")):
                self.conditions.require(screened, ir.ZERO)
                code.give(1)
            if fits:
                self._lister(picks[-1], fits, index, apart)
            with code.function(self._named("ANNOUNCERS")):
                self._announce(
                    option, index, apart, self._facts.of_action(claim) if claim else self._facts.of_choice(option)
                )
        return index

    def _lister(self, pick: Pick, fits: Term, index: int, apart: bool) -> None:
        code, pool = self.code, slot("numbering.pool")
        assert pick.sought is not None
        self._listing.add(index)
        with code.function(f"lister{index}"):
            code.give(self.expressions.combinations.listed(pick.sought, code.hold(pool), apart=apart))
        with code.function(f"fitter{index}"):
            code.give(self.expressions.value(fits))

    def _named(self, table: str) -> str:
        self.functions[table].append(f"{table[:-1].lower()}{len(self.functions[table])}")
        return self.functions[table][-1]

    def _step(
        self, pick: Pick | None, before: list[Condition], after: list[Condition], choice: bool, apart: bool
    ) -> None:
        code, value = self.code, self.expressions.value
        if pick is None:
            self.conditions.require(before, ir.EMPTY)
            return code.give(bit(0))
        pool: ir.Expr = ir.EMPTY
        if pick.var.type.attribute:
            self.program.bits = max(self.program.bits, len(pick.var.type.attribute.labels))
        if pick.source is not None and pick.form == "one" and isinstance(pick.pool, Const):
            # Most actions are ruled out by the cards in hand, so look there first.
            pool = code.hold(value(build.binary(BinaryOp.INTERSECT, pick.source, pick.pool)))
            with code.when(ir.op("eq", pool, 0)):
                code.give(ir.EMPTY)
            self.conditions.require(before, ir.EMPTY)
        else:
            self.conditions.require(before, call("offer_sets", ir.EMPTY, 1, 0) if pick.form == "some" else ir.EMPTY)
            if pick.pool is not None:
                pool = value(pick.pool) if pick.source is None else ir.op("and", value(pick.source), value(pick.pool))
        base = None
        if pick.least is not None and pick.most is not None:
            if pick.form == "some":
                return code.give(call("offer_as_many" if choice else "offer_sets", pool, *map(value, pick.ends)))
            base = code.hold(value(pick.least))
            pool = code.fresh(call("offer_numbers", base, value(pick.most), code.place(pick.span)))
            widest = sum(magnitude(self.expressions.layout, end) for end in pick.ends) + 1
            self.program.bits = max(self.program.bits, min(widest, limits.NUMBERS_OFFERED))
        pool = self.conditions.narrow(pool, pick.var, after, base)
        copies = self.layout.has_copies and _of_cards(pick)
        return code.give(call("tell_apart" if apart else "distinct", pool) if copies else pool)

    def _announce(self, option: Option, index: int, apart: bool, clues: list[Clue]) -> None:
        code, everyone = self.code, self.layout.all_seats
        with code.when(slot("now.watching")):
            others = self._named_cards(option)
            for pick in filter(_of_cards, option.picks):
                cards, audience = code.values[pick.var], bit(PLAYER) if pick.var.secret else everyone
                if self.layout.has_copies:
                    code.do("take_for_known", cards, audience, others)
                code.do("show", cards, audience)
                if pick.var.secret:
                    self.expressions.pick_unseen(cards, piles_for(pick), ir.op("andnot", everyone, bit(PLAYER)))
            said = (slot("work.picked") if p.form == "some" else slot("ARGS", at) for at, p in enumerate(option.picks))
            piles = [self._piles(pick) for pick in option.picks if apart]
            code.emit(codes.SAID, PLAYER, index, DEPTH, *said, *piles)
            self._facts.tell(clues)

    def had_none(self, act: Act, options: list[Option]) -> None:
        """Write what it shows that the player who was asked has no move of these kinds."""
        for option, clues in self._facts.of_having_none(act, options):
            with (
                self.code.when(slot("now.watching") if clues else ir.ZERO),
                self.code.binding({option.me: bit(PLAYER)}),
            ):
                self._facts.tell(clues)

    def _named_cards(self, option: Option) -> ir.Expr:
        """The cards of a move, and earlier ones that its rule speaks of: nobody mistakes one of them for another."""
        spoken_of = {var for term in option.terms for var in term.free} | {pick.var for pick in option.picks}
        found: ir.Expr = ir.EMPTY
        for var, value in self.code.values.items() if self.layout.has_copies else ():
            if var in spoken_of and var.type.kind == "cards" and not var.secret:
                found = ir.op("or", found, value)
        return found

    def _piles(self, pick: Pick) -> ir.Expr:
        """The cards among which those who hear a pick may wonder which copy was meant."""
        if not _of_cards(pick):
            return ir.EMPTY
        piles = piles_for(pick)
        return self.code.hold(self.expressions.cards_in(piles)) if piles else ir.Const(self.layout.game.deck.all, True)

    def played(self, options: Iterable[int]) -> ir.Expr:
        """The cards of the `play` line of the move in `work`, which is one of these options."""
        code, among = self.code, tuple(options)
        if among not in self._played:
            self._played[among] = f"played{len(self._played)}"
            with code.function(self._played[among], mask=True):
                found = code.fresh(ir.EMPTY)
                for option in among:
                    for level, pick in enumerate(self.program.options[option].picks):
                        if pick.source is not None:
                            with code.when(ir.op("eq", slot("work.option"), option)):
                                code.set(found, ir.op("or", found, argument(pick, level)))
                code.give(found)
        return code.fresh(ir.Call(self._played[among], (), True))

    def finish(self) -> None:
        program = self.program
        program.function_tables.update(self.functions)
        program.constants.update(TELLS_APART=int(any(self.tables["APART"])), NEEDS_KNOWLEDGE=int(self._needs_knowledge))
        program.tables.update({name: tuple(rows) for name, rows in self.tables.items()})
        program.constants["HAS_LISTS"] = int(bool(self._listing))
        program.tables["VERB_OF"] = tuple(self.layout.verb(option.verb) for option in program.options)
        options = range(len(program.options))
        program.tables["LISTS"] = tuple(int(index in self._listing) for index in options)
        for table, name in (("LISTERS", "lister"), ("FITTERS", "fitter")) if self._listing else ():
            program.function_tables[table] = [
                f"{name}{at if at in self._listing else min(self._listing)}" for at in options
            ]
        program.tables["PROMPT_START"] = (0, *accumulate(len(prompt.options) for prompt in program.prompts))
        program.tables["PROMPT_OPTIONS"] = tuple(option for prompt in program.prompts for option in prompt.options)


def answered(expressions: Expressions, action: Action, depth: ir.Expr) -> dict[Var, ir.Expr]:
    """Where a reaction finds the move that it answers, whose frame is at `depth`."""
    if action.answering is None:
        return {}
    found = {action.answering.actor: bit(slot("ME", depth))}
    for var, name in action.answering.inherited:
        found[var] = stored(var, expressions.layout.frame_slot(var, name).at(depth))
    return found


def _conditions_by_level(option: Option) -> dict[int, list[Condition]]:
    """Each is tested as soon as it can be: at the last pick that it reads, or at -1 if it reads none."""
    levels = {pick.var: level for level, pick in enumerate(option.picks)}
    due: dict[int, list[Condition]] = {}
    never = [condition for condition in option.conditions if terms.known(condition.term) == 0]
    for condition in never[:1] or option.conditions:
        last = max((levels[var] for var in condition.term.free if var in levels), default=-1)
        due.setdefault(last, []).append(condition)
    return due


def _last_readers(picks: tuple[Pick, ...], due: dict[int, list[Condition]]) -> list[int]:
    """By step: the last level whose pick or conditions read that step's pick; its own, if no later one does."""
    last = {pick.var: level for level, pick in enumerate(picks)}
    for level, pick in enumerate(picks):
        for term in (*pick.terms, *(condition.term for condition in due.get(level, ()))):
            for var in last.keys() & term.free:
                last[var] = max(last[var], level)
    return list(last.values()) or [0]


def _of_cards(pick: Pick) -> bool:
    return pick.var.type.kind == "cards"
