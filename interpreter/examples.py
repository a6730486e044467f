"""Running the examples of a rules file."""

from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.spelling import fold, listed, nearest
from cardwright.dsl.typed import terms
from cardwright.dsl.typed.nodes import Example, ExampleStep
from cardwright.dsl.typed.ops import BinaryOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Term, Unary
from cardwright.dsl.typed.types import CARDS
from cardwright.interpreter.game import Game
from cardwright.interpreter.runtime import notation
from cardwright.interpreter.runtime.errors import IllegalMove, PositionError, RunError
from cardwright.interpreter.state import State
from cardwright.interpreter.timeline import Start


class _Failed(Exception):
    def __init__(self, span: Span, problem: str, fix: str = "") -> None:
        self.span, self.problem, self.fix = span, problem, fix


def run_example(game: Game, example: Example) -> Diagnostic | None:
    """What went wrong, if anything. An example without `given` lines starts with the setup."""
    title, span = example.title.text, example.title.span
    verbs = {option.verb for option in game.machine.program.options}
    for move in (move for step in example.steps if step.form == "moves" for move in step.moves):
        verb = (fold(move.text).split() or [""])[0]
        if verb and verb not in verbs and not nearest(verb, verbs):
            problem = f'this game has no "{verb}", so the example "{title}" was not run'
            return Diagnostic(move.span, "dormant", problem, severity="warning")
    try:
        state = State.begin(game, Start(0), example.givens or None)
        for step in example.steps:
            span = step.span
            _step(state, step)
    except _Failed as failed:
        return Diagnostic(failed.span, "example-failed", f'in the example "{title}", {failed.problem}', failed.fix)
    except PositionError as error:
        return Diagnostic(span, "example-failed", f'in the example "{title}", {error}')
    except RunError as error:
        fault = error.diagnostic
        return Diagnostic(
            fault.span, fault.code, f'in the example "{title}" (line {span.line}), {fault.problem}', fault.fix
        )
    return None


def _step(state: State, step: ExampleStep) -> None:
    if step.term is not None and not state.game.machine.ask(state.slots, step.term):
        raise _Failed(step.span, "this does not hold", _found(state, step.term))
    for move in step.moves:
        if step.form == "refuse":
            reason = state.why(move.text)
            if reason is None or (reason.invalid and len(move.text.split()) > 1 and reason.rule):
                raise _Failed(move.span, "this move is allowed" if reason is None else "this is no move", reason or "")
            continue
        try:
            state.play(move.text, [each.text for each in step.chance] if move is step.moves[-1] else None)
        except IllegalMove as error:
            raise _Failed(move.span, "this move is refused", str(error)) from None


def _found(state: State, term: Term) -> str:
    """What the sides of a failed comparison came to."""
    test = term.of if isinstance(term, Unary) and term.op is UnaryOp.NOT else term
    if not isinstance(test, Unary | Binary) or test.op not in (
        BinaryOp.EQUAL,
        BinaryOp.LESS,
        BinaryOp.WITHIN,
        UnaryOp.ANY,
    ):
        return ""
    rules, machine = state.game.rules, state.game.machine
    sides = [side for side in test.args if terms.known(side) is None]
    found = (notation.in_words(s.type, notation.plain(rules, s.type, machine.ask(state.slots, s))) for s in sides)
    said = f"it found {listed(found, 'against')}" if sides else ""
    if sides and test.op is BinaryOp.EQUAL and all(side.type == CARDS for side in test.args):
        words = [rules.deck.named(machine.ask(state.slots, side)) for side in test.args]
        if len(words[0]) != len(words[1]) and len({*words[0], *words[1]}) == 1 and all(words):
            return f"{said}, and `is` asks for all its copies: for one, write `{words[0][0]} is in …`"
    return said
