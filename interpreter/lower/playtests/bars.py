"""Finding the standing rules that alone bar a move, for a batch to count."""

from collections.abc import Callable
from functools import partial

from cardwright.dsl.typed import build, terms
from cardwright.dsl.typed.nodes import Condition, Option
from cardwright.dsl.typed.terms import Term
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import call, slot
from cardwright.interpreter.lower.conditions import FEW, Run
from cardwright.interpreter.lower.game import Lowering

_SETS_TRIED = 256  # of a pick of several cards, in looking for one that a rule bars


class Bars:
    def __init__(self, lowering: Lowering, titles: dict[str, int]) -> None:
        self.lowering, self.code, self.titles = lowering, lowering.code, titles
        self._judges: dict[Run, str] = {}
        with self.code.function("bars_nothing"):
            pass

    def function(self, index: int) -> str:
        """The name of one that notes each title whose rules are all that bars some move of an option."""
        option, code = self.lowering.program.options[index], self.code
        forbids = tuple(filter(_is_standing, option.conditions))
        if not forbids or any(terms.known(each.term) == 0 and not _is_standing(each) for each in option.conditions):
            return "bars_nothing"
        with (
            code.function(f"bars{index}"),
            code.within(option.rule),
            code.binding(self.lowering.options.contexts[index]),
        ):
            if sum(each.forbids for each in option.conditions) <= FEW:
                self._title_by_title(option, forbids)
            else:
                self._move_by_move(option, forbids)
        return f"bars{index}"

    def _title_by_title(self, option: Option, forbids: Run) -> None:
        code = self.code
        for title in dict.fromkeys(each.rule.title.text for each in forbids):
            own = [each for each in forbids if each.rule.title.text == title]
            barred = build.negate(build.every([each.term for each in own]))
            tests = [*(each.term for each in option.conditions if each not in own), barred]
            found = code.fresh(ir.ZERO)
            _look(self.lowering, option, 0, tests, found, partial(code.set, found, 1))
            with code.when(found):
                code.do("note_barred", self.titles[title])

    def _move_by_move(self, option: Option, forbids: Run) -> None:
        """Slower to run, but it writes each condition once, and not once for each title and option."""
        code = self.code
        rivals = tuple(each for each in option.conditions if each.forbids and not _is_standing(each))

        def judge() -> None:
            title = code.fresh(ir.Call(self._judge(forbids), (), False))
            with code.when(title), code.when(self.lowering.options.conditions.hold(rivals)):
                code.do("note_barred", ir.op("sub", title, 1))

        own = [each.term for each in option.conditions if not each.forbids]
        _look(self.lowering, option, 0, own, code.fresh(ir.ZERO), judge)

    def _judge(self, forbids: Run) -> str:
        """A function that gives the title that bars the move in `work`, plus 1; or 0 if none does, or several."""
        code = self.code
        if forbids not in self._judges:
            name = self._judges[forbids] = f"barring{len(self._judges)}"
            with code.function(name):
                found = code.fresh(ir.ZERO)
                for each in forbids:
                    title = self.titles[each.rule.title.text] + 1
                    with (
                        code.when(ir.op("ne", found, title)),
                        code.within(each.rule),
                        code.when(self.lowering.expressions.value(build.negate(each.term))),
                    ):
                        with code.when(found):
                            code.give(0)
                        code.set(found, title)
                code.give(found)
        return self._judges[forbids]


def _is_standing(condition: Condition) -> bool:
    return condition.forbids and condition.rule.kind == "rule"


def _look(
    lowering: Lowering, option: Option, level: int, tests: list[Term], found: ir.Local, then: Callable[[], None]
) -> None:
    """Run `then` for each way to make the picks from `level` on so that all of the tests hold, until `found` is set."""
    code, value = lowering.code, lowering.expressions.value
    open_picks = {pick.var for pick in option.picks[level:]}
    later = [test for test in tests if test.free & open_picks]
    with code.when(value(build.every([test for test in tests if not test.free & open_picks]))):
        if level == len(option.picks):
            return then()
        pick = option.picks[level]
        pool = value(pick.pool) if pick.pool is not None else ir.EMPTY
        pool = code.hold(pool if pick.source is None else ir.op("and", pool, value(pick.source)))
        ends = [code.hold(value(end)) for end in pick.ends]
        if pick.form == "some":
            sets = call("number_sets", lowering.program.options.index(option), call("offer_sets", pool, *ends))
            left = code.fresh(call("smaller", sets, _SETS_TRIED))
            with code.loop(ir.select(found, ir.ZERO, left)):
                code.set(left, ir.op("sub", left, 1))
                code.set(slot("work.picked"), call("numbered_set", left))
                _look(lowering, option, level + 1, later, found, then)
            return None
        if pick.form == "number":
            pool = call("offer_numbers", *ends, code.place(pick.span))
        members = code.fresh(pool)
        with code.loop(ir.select(found, ir.ZERO, ir.op("ne", members, 0))):
            code.do("spend", code.place(pick.span))
            base = ends[0] if pick.form == "number" else ir.ZERO
            code.set(slot("ARGS", level), ir.op("add", base, ir.op("lowest", members)))
            code.set(members, ir.op("rest", members))
            _look(lowering, option, level + 1, later, found, then)
    return None
