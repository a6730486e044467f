"""The start page: the bundled games, and the texts that a designer can begin with."""

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read
from cardwright.dsl.tools import template
from cardwright.studio.protocol.project import Project


def gallery() -> list[dict[str, object]]:
    return [_tile(name) for name in bundled_games()]


def _tile(name: str) -> dict[str, object]:
    rules = load_rules(read(bundled_games()[name]))
    merged = rules.merged
    return {
        "name": name,
        "title": merged.title.text,
        "tagline": " ".join(map(rules.say, merged.card.get("tagline", ()))),
        "time": " ".join(map(rules.say, merged.card.get("time", ()))),
        "fewest": merged.players.fewest,
        "most": merged.players.most,
        "blocks": list(dict.fromkeys(block.palette.display for block in merged.blocks)),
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
