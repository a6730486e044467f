"""`cardwright games`."""

import json
from typing import Annotated

import typer

from cardwright.dsl.load import load_rules
from cardwright.dsl.source import bundled_games, read


def command(as_json: Annotated[bool, typer.Option("--json", help="Give the list as JSON.")] = False) -> None:
    """List the bundled games."""
    rows = []
    for name, path in bundled_games().items():
        game = load_rules(read(path))
        merged = game.merged
        tagline = " ".join(map(game.say, merged.card.get("tagline", ())))
        rows.append((name, merged.title.text, merged.players.fewest, merged.players.most, tagline, str(path)))
    if as_json:
        keys = ("name", "title", "fewest_players", "most_players", "tagline", "file")
        print(json.dumps({"games": [dict(zip(keys, row, strict=True)) for row in rows]}))
        return
    width = max(len(row[0]) for row in rows)
    print(f"{'Game':{width}}  Players")
    for name, _, fewest, most, tagline, _ in rows:
        print(f"{name:{width}}  {fewest if fewest == most else f'{fewest}-{most}':<7}  {tagline}")
