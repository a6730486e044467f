"""The words of a report that depend on where it is read. Its figures and its reasoning never do."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Voice:
    """As it stands, the commands' own."""

    seated: Mapping[str, str] = field(default_factory=dict)  # by a seat's text, what such a player is called
    to_play_more: str = ""  # follows the number of games that would settle a question
    to_deal_afresh: str = "play again with another --seed"
    to_test_rules: str = "compare --each-rule plays the game without each rule"
    to_add_experts: str = "--experts adds them anyway"
    whole_paths: bool = True


COMMANDS = Voice()
