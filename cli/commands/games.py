"""`cardwright games`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read


def command(as_json: Annotated[bool, typer.Option("--json", help="Give the list as JSON.")] = False) -> None:
    """List the bundled games."""
    games = [_entry(name, path) for name, path in bundled_games().items()]
    if as_json:
        print(json.dumps({"games": games}))
        return
    width = max(len(game["name"]) for game in games)
    print(f"{'Game':{width}}  Players")
    for game in games:
        fewest, most = game["fewest_players"], game["most_players"]
        players = fewest if fewest == most else f"{fewest}-{most}"
        print(f"{game['name']:{width}}  {players:<7}  {game['tagline']}")


def _entry(name: str, path: Path) -> dict[str, Any]:
    game = load_rules(read(path))
    merged = game.merged
    return {
        "name": name,
        "title": merged.title.text,
        "fewest_players": merged.players.fewest,
        "most_players": merged.players.most,
        "tagline": " ".join(map(game.say, merged.card.get("tagline", ()))),
        "file": str(path),
    }
