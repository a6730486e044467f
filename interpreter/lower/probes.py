"""Questions put to a state from outside, lowered when they are first asked: values, expectations and `why`."""

from cardwright.dsl import limits
from cardwright.dsl.records import record
from cardwright.dsl.typed.nodes import Condition, Pick, Value
from cardwright.dsl.typed.terms import Term
from cardwright.interpreter.ir import nodes as ir
from cardwright.interpreter.ir.from_kernel import slot
from cardwright.interpreter.lower.code import bit
from cardwright.interpreter.lower.game import Lowering
from cardwright.interpreter.lower.precedence import offers

GIVEN = ir.Local("given")


@record
class Hurdle:
    """One thing that can be wrong with a move."""

    kind: str  # missing, kind, pool, source, size, fits, extra or condition; `why` refines these
    pick: Pick | None = None
    condition: Condition | None = None


def probe(lowering: Lowering, asked: Term | Value) -> str:
    """The name of a new function that gives a term, or a value for `work.seat` and `work.card`."""
    name, code = f"probe{len(lowering.program.generated)}", lowering.code
    about = {asked.me: bit(slot("work.seat")), asked.card: bit(slot("work.card"))} if isinstance(asked, Value) else {}
    term = asked.term if isinstance(asked, Value) else asked
    with limits.room_to_nest(), code.function(name, mask=term.type.is_set), code.binding(about):
        code.give(lowering.expressions.value(term))
    return name


def hurdles(lowering: Lowering, index: int) -> tuple[str, list[Hurdle]]:
    """An option's checks, unfolded, and the name of a function that gives the first to fail for the move in `work`.

    Its argument is how many picks the move has. It gives the number of hurdles when the move clears them all.
    """
    option, code, name = lowering.program.options[index], lowering.code, f"hurdles{index}"
    found: list[Hurdle] = []

    def check(fails: ir.Expr, hurdle: Hurdle) -> None:
        with code.when(fails):
            code.give(len(found))
        found.append(hurdle)

    with (
        limits.room_to_nest(),
        code.function(name, GIVEN),
        code.within(option.rule),
        code.binding(lowering.options.contexts[index]),
    ):
        for level, pick in enumerate(option.picks):
            check(ir.op("le", GIVEN, level), Hurdle("missing", pick))
            for kind, term in offers(pick):
                check(ir.op("not", lowering.expressions.value(term)), Hurdle(kind, pick))
        check(ir.op("lt", len(option.picks), GIVEN), Hurdle("extra"))
        for condition in option.conditions:
            check(ir.op("not", lowering.expressions.value(condition.term)), Hurdle("condition", condition=condition))
        code.give(len(found))
    return name, found
