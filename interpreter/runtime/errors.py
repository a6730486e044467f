"""What can go wrong in play."""

from typing import Any

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Diagnostic
from cardwright.dsl.spelling import listed
from cardwright.interpreter.ir.program import Program
from cardwright.interpreter.kernel import codes

# By fault: its stable code, the problem and the fix.
FAULTS = {
    codes.RUNAWAY: (
        "runaway",
        f"went round {limits.STEPS:,} times without asking anyone",
        "give the loop a way to end",
    ),
    codes.TOO_DEEP: ("runaway", f"left more than {limits.CHAIN} moves waiting on one another", ""),
    codes.NO_MOVE: ("no-move", "left a player with no move", "add an action such as a pass, or an `otherwise`"),
    codes.OVERFLOW: ("overflow", f"made a number beyond {limits.NUMBER:,}", ""),
    codes.DIVISION: ("division", "divided by 0", ""),
    codes.SEVERAL: ("several", "found several where only one will do", "say which"),
    codes.NO_OWNER: ("no-owner", "named the zone of nobody, or of no card", ""),
    codes.WIDE_RANGE: ("wide-range", f"offered more than {limits.NUMBERS_OFFERED} numbers in one pick", ""),
    codes.COMBINATIONS: ("combinations", f"had over {limits.STEPS:,} sets of cards to test", "offer fewer cards"),
    codes.MANY_WAYS: ("combinations", "had too many ways to make a combination", "look among fewer cards"),
    codes.NESTED_AT_ONCE: ("nested-at-once", "asked players at once while an earlier such choice was waiting", ""),
    codes.BAD_DIE: ("bad-die", "rolled a die with no sides", ""),
    codes.ENDLESS_CHAIN: (
        "endless-chain",
        f"was set off again and again, in a chain of over {limits.TRIGGERS:,}",
        "give one of them a `when` that ends it, or have a `whenever` undo its own condition",
    ),
    codes.ON_ITSELF: ("on-itself", "laid a card on itself", ""),
}


class IllegalMove(ValueError):
    """The rules do not allow this move now. Nothing has changed."""


class InvalidMove(IllegalMove):
    """The text is no move of this game at all."""


class ImpossibleChance(IllegalMove):
    """An entry of `chance=` could not have come up, or was not used."""


class PositionError(ValueError):
    """A `position=` does not fit the game."""


class SaveError(ValueError):
    """A save is damaged, is from a newer release, or cannot be made."""


class RunError(Exception):
    """A rule failed in play. `diagnostic` points at its line, and `rule` is its title."""

    def __init__(self, diagnostic: Diagnostic, rule: str | None) -> None:
        super().__init__(diagnostic, rule)
        self.diagnostic = diagnostic
        self.rule = rule
        # If a move led to it: that move, and what came of it first. It is not redacted, and so not for showing.
        self.lead_up: tuple[str, tuple[tuple[Any, ...], ...]] | None = None

    def __str__(self) -> str:
        return str(self.diagnostic)


def run_error(program: Program, fault: int, at: int) -> RunError:
    named, kind = divmod(fault, codes.FAULT_KINDS)
    (code, problem, fix), place, chain = FAULTS[kind], program.places[at], []
    while named:
        named, number = divmod(named, codes.CHAIN_BASE)
        chain.append(f'"{program.game.merged.rules[number - 1].title.text}"')
    problem += f" made of {listed(sorted(set(chain)))}" if chain else ""
    title = place.rule.title.text if place.rule else None
    culprit = f'the rule "{title}"' if title else "the game"
    return RunError(Diagnostic(place.span, code, f"{culprit} {problem}", fix), title)
