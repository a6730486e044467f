"""The start page: the bundled games, and the texts that a designer can begin with."""

import random
from collections import Counter

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read
from cardwright.dsl.tools import template
from cardwright.dsl.typed.nodes import Checked
from cardwright.studio.protocol.project import Project
from cardwright.workbench.faces import printed_faces

_FACES = 3  # on a game's tile


def gallery() -> list[dict[str, object]]:
    """The games that others build on come first, and their variants last."""
    games = {name: load_rules(read(path)) for name, path in bundled_games().items()}
    bases = {name: [each.path for each in rules.merged.source.family()[1:]] for name, rules in games.items()}
    remixed = Counter(path for paths in bases.values() for path in paths)

    def place(name: str) -> tuple[bool, int]:
        return any(path in bundled_games().values() for path in bases[name]), -remixed[bundled_games()[name]]

    return [_tile(name, games[name]) for name in sorted(games, key=place)]


def _tile(name: str, rules: Checked) -> dict[str, object]:
    faces = [face for face in printed_faces(rules).values() if face.design != "die"]
    merged = rules.merged
    return {
        "name": name,
        "title": merged.title.text,
        "tagline": " ".join(map(rules.say, merged.card.get("tagline", ()))),
        "time": " ".join(map(rules.say, merged.card.get("time", ()))),
        "fewest": merged.players.fewest,
        "most": merged.players.most,
        "blocks": list(dict.fromkeys(block.palette.display for block in merged.blocks)),
        "faces": random.Random(name).sample(faces, min(_FACES, len(faces))),
    }


def openings(name: str) -> dict[str, Project]:
    """A bundled game as a whole copy, and as a remix. Neither takes the game's own name, which remixes refer to."""
    source, main = read(bundled_games()[name]), f"my-{name}.rules"
    rules = load_rules(source)
    lists = {each.path.name: each.text for each in source.lists() if each.path and each in source.links.values()}
    remix = template.remix(f"My {rules.merged.title.text}", rules, name)
    return {"copy": Project(main, {main: source.text, **lists}), "remix": Project(main, {main: remix})}


def new_game() -> Project:
    return Project("my-game.rules", {"my-game.rules": template.starter("My game")})
