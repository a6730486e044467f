"""The words of a report that depend on where it is read. Its figures and its reasoning never do."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardwright.playtest.lab.report import About


@dataclass(frozen=True)
class Voice:
    """As it stands, the commands' own."""

    seat: str = "seat"
    team: str = "team"
    first: int = 0  # the number of the first seat, and of the first team
    numbering: str = "Seats count from 0."
    seated: Mapping[str, str] = field(default_factory=dict)  # by a seat's text, what such a player is called
    to_play_more: str = ""  # follows the number of games that would settle a question
    to_test_unmeasured: str = "compare --each-rule tests those too"
    whole_paths: bool = True

    def player(self, index: int) -> str:
        return f"{self.seat} {index + self.first}"

    def side(self, game: About, index: int) -> str:
        return f"{self.team} {index + self.first}" if game.teams else self.player(index)


COMMANDS = Voice()
