"""How a game ended."""

from dataclasses import dataclass

from cardwright.dsl.typed.deck import members
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime.machine import Machine, Slots

UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]  # empty for a tie, a shared loss or an unfinished game
    losers: tuple[int, ...]  # empty for a tie
    scores: tuple[int, ...] | None  # each seat's `payoff`, if the game has that value
    reason: str  # the title of the rule that ended it, or "unfinished"
    unfinished: bool = False  # stopped at the move limit


def reason(program: Program, ending: int) -> str:
    """The words for a value of `now.ending`."""
    if ending == codes.UNFINISHED:
        return UNFINISHED
    rule = program.places[ending - 1].rule
    return rule.title.text if rule else "no players left"


def outcome_of(machine: Machine, slots: Slots) -> Outcome | None:
    ending = machine.read(slots, "now.ending")
    if not ending:
        return None
    winners, losers = (tuple(members(machine.read(slots, name))) for name in ("now.winners", "now.losers"))
    paid = "payoff" in machine.game.values
    scores = tuple(int(machine.call(slots, "payoff", seat)) for seat in range(machine.game.players)) if paid else None
    return Outcome(winners, losers, scores, reason(machine.program, ending), ending == codes.UNFINISHED)
