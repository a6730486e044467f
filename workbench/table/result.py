"""How a match ended, in words."""

from collections.abc import Callable

from cardwright.dsl.spelling import listed
from cardwright.dsl.typed.queries import rivals
from cardwright.workbench.table.match import Match


def winners(match: Match) -> tuple[int, ...]:
    if match.conceded is not None:
        return rivals(match.state.game.rules, match.conceded)
    return match.state.outcome.winners if match.state.outcome else ()


def payoffs(match: Match) -> tuple[int, ...]:
    """By seat, if the game has them and was played out."""
    outcome = match.state.outcome
    return outcome.scores or () if outcome and not outcome.unfinished and match.conceded is None else ()


def result_of(match: Match, name: Callable[[int], str], you: int | None = None) -> str:
    """For a match that is over. `you` is the seat whose name takes the verb as "you" does."""

    def they(seats: tuple[int, ...], verb: str) -> str:
        names = listed(map(name, seats))
        return f"{names[0].upper()}{names[1:]} {verb}{'s' * (len(seats) == 1 and seats != (you,))}"

    players, outcome = match.state.game.players, match.state.outcome
    if match.conceded is not None:
        said = f"{they((match.conceded,), 'concede')}."
        return f"{said} {they(won, 'win')}." if (won := winners(match)) else said
    assert outcome is not None
    if outcome.unfinished:
        return "It reached the move limit unfinished, and nobody wins."
    if len(outcome.winners) == players > 1:
        said = "Everyone wins"
    elif len(outcome.losers) == players > 1:
        said = "Everyone loses"
    elif outcome.winners:
        said = they(outcome.winners, "win")
    else:
        said = they(outcome.losers, "lose") if outcome.losers else "It is a tie, and nobody wins"
    return f'{said}, by the rule "{outcome.reason}".'
