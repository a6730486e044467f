"""What a report calls the players: where they sit, and who they are."""

from cardwright.dsl.spelling import ORDINALS
from cardwright.playtest.lab.report import About


def player(game: About, seat: int) -> str:
    return "the player" if game.players == 1 else f"the {ORDINALS[seat]} player"


def side(game: About, index: int) -> str:
    """A team, or a player where each plays alone."""
    if not game.teams:
        return player(game, index)
    return "the team" if game.teams == 1 else f"the {ORDINALS[index]} team"


def numbered(game: About, index: int) -> str:
    """A side as JSON and CSV name it, for programs."""
    return f"{'team' if game.teams else 'seat'} {index}"


def at_random(game: About) -> bool:
    return set(game.seats) == {"random"}


def by_experts(game: About) -> bool:
    """In every seat and every game, and not in name only."""
    return all(seat.startswith("expert") for seat in game.seats) and not game.games_as_bots


def kind(game: About) -> str:
    """Where two kinds of player are set side by side."""
    return "expert bots" if by_experts(game) else "plain bots"


def these(game: About) -> str:
    """Whose habits a finding describes."""
    return "random players" if at_random(game) else "these expert bots" if by_experts(game) else "these bots"


def with_these(game: About) -> str:
    """Opens a sentence that is true of these players, and perhaps of no others."""
    return f"With {these(game)}"
