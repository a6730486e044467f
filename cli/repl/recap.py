"""A review in words."""

from rich.text import Text

from cardwright.cli.repl.faces import Faces
from cardwright.cli.repl.match import Match


def recap(faces: Faces, match: Match, *, every_move: bool) -> list[Text]:
    rules = match.state.game.rules
    points = rules.rules.card.get("talk about", ())
    return [line for point in points for line in faces.screen.wrap(rules.say(point), indent=2)]
