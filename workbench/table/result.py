"""How a match ended and what decided it, in words."""

from collections.abc import Callable

from cardwright.dsl.spelling import capital, listed
from cardwright.dsl.typed.queries import rivals
from cardwright.playtest.review import Chances, Play, Review
from cardwright.workbench.table.match import Match


def winners(match: Match) -> tuple[int, ...]:
    if match.conceded is not None:
        return rivals(match.state.game.rules, match.conceded)
    return match.state.outcome.winners if match.state.outcome else ()


def payoffs(match: Match, name: Callable[[int], str]) -> str:
    """A sentence, if the game has payoffs and was played out; or else nothing."""
    outcome = match.state.outcome
    if outcome is None or outcome.unfinished or not outcome.scores or match.conceded is not None:
        return ""
    return "Payoffs: " + ", ".join(f"{score} for {name(seat)}" for seat, score in enumerate(outcome.scores)) + "."


def result_of(match: Match, name: Callable[[int], str], you: int | None = None) -> str:
    """For a match that is over. `you` is the seat whose name takes the verb as "you" does."""

    def they(seats: tuple[int, ...], verb: str) -> str:
        return f"{capital(listed(map(name, seats)))} {verb}{'s' * (len(seats) == 1 and seats != (you,))}"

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


def course_of(judged: Review) -> list[Chances]:
    """The chances at the start, and after each play."""
    return [judged.opening, *(play.after for play in judged.plays)]


def telling_swings(judged: Review) -> list[Play]:
    """Without those that come to nothing in whole percentages."""
    return [play for play in judged.swings if len(set(_percentages(play))) > 1]


def swing_words(play: Play) -> str:
    return "from {} to {}".format(*_percentages(play))


def _percentages(play: Play) -> tuple[str, str]:
    return f"{play.before[play.swung]:.0%}", f"{play.after[play.swung]:.0%}"
