"""`python -m tests.releases.freeze 1.2` adds what people can store with that release to `tests/frozen/1.2/`."""

import csv
import gzip
import json
import re
import shutil
import sys
from collections import defaultdict
from dataclasses import asdict
from itertools import islice
from pathlib import Path

import openpyxl

import cardwright
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.export.incoming import recognise
from cardwright.workbench.import_design import import_design
from cardwright.workbench.transfer.game_files import GameFiles
from cardwright.workbench.transfer.sharing import link_for_game
from tests import support
from tests.blocks.pairs import LIBRARY, design_of
from tests.dsl.syntax.lines import random_lines
from tests.releases import records
from tests.releases.records import FROZEN
from tests.test_docs import fenced

ROWS = [
    ["Name", "Qty", "Cost", "Hit Points", "Points", "Type", "Flying", "Text", "Art", "Notes"],
    ["Grave Robber", 6, "3 Gold", 2, 4, "Creature, Thief", "", 'Say "mine", and score {points}.', "art/robber.png", ""],
    ["Crème Brûlée", 8, "1 Gold", "-", 1, "Food", "", "Two lines;\nthe second.", "", "too cheap?"],
    ["कौआ", 9, "2 Gold", 1, 2, "Creature", "x", "'+2 while it flies.", "", ""],
]
REMIXES = {
    "dearer": 'remix "Dearer" of skirmish\ncard "Scrap Hound"\n    cost 5\n',
    "short": 'remix "Short" of cuttle\nsetting hand-limit = 6\nwithout "Scuttle"\n',
}


def write_games(release):
    """The bundled games that no earlier release had, with their lists."""
    (release / "games").mkdir(parents=True)
    earlier = {file.name for file in FROZEN.glob("**/games/*")}
    for file in support.GAMES.iterdir():
        if file.suffix in (".rules", ".csv") and file.name not in earlier:
            shutil.copy(file, release / "games")


def write_starters(release):
    for id in LIBRARY:
        _write(
            release / "starters" / f"{id}.rules",
            import_design(design_of([id]), None, Path(f"{id}.rules"))[0].source.text,
        )


def write_remixes(release):
    for name, text in REMIXES.items():
        _write(release / "remixes" / f"{name}.rules", f"language 1\n{text}")


def write_manual(release):
    """Its rules files and its programs, which people copy."""
    for case in fenced("rules"):
        _write(release / "manual" / f"{case.id}.rules", *case.values)
    _write_json(release / "programs.json", {case.id: case.values[0] for case in fenced("python")})


def write_lists(release):
    """The same cards as four programs save them, each with the game that `new` writes round them."""
    folder = release / "lists"
    folder.mkdir()
    forms = {"commas.csv": (",", "utf-8"), "semicolons.csv": (";", "utf-8-sig"), "tabs.tsv": ("\t", "utf-16")}
    for name, (delimiter, encoding) in forms.items():
        with (folder / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, delimiter=delimiter).writerows(ROWS)
    book = openpyxl.Workbook()
    for row in [["My cards"], [], *ROWS]:
        book.active.append(row)
    book.save(folder / "workbook.xlsx")
    _run("cards", "market-town", "--csv", "written.csv", cwd=folder)
    for file in sorted(folder.iterdir()):
        _run("new", file.stem, "--cards", file.name, cwd=folder)
    _write_json(release / "cards.json", {_key(file): records.cards(cardwright.load(file)) for file in _rules(folder)})


def write_played(release):
    with gzip.open(release / "played.jsonl.gz", "xt", encoding="utf-8") as out:
        for file in sorted(release.glob("*/*.rules")):
            counts = cardwright.load(file).player_counts
            bundled = file.parent.name == "games"
            for players in sorted({counts[0], counts[-1]}) if bundled else counts[:1]:
                game = cardwright.load(file, players=players)
                for seed in range(3):
                    state, decisions = records.random_game(game, seed)
                    facts = {"folder": file.parent.name, "game": file.stem, "players": players, "seed": seed}
                    out.write(json.dumps(facts | {"decisions": decisions, "outcome": asdict(state.outcome)}) + "\n")


def write_saves(release):
    """One that is under way of each new game, and a finished one of each game on a list or on another game."""
    ends = {}
    for folder, most_moves in (("games", 12), ("lists", None), ("remixes", None)):
        for file in _rules(release / folder):
            state, _ = records.random_game(cardwright.load(file), 7, most_moves)
            _write(release / "saves" / f"{file.stem}.json", state.save())
            ends[file.stem] = records.position(state)
    _write_json(release / "saves.json", ends)


def write_exports_and_links(release):
    (release / "exports").mkdir()
    links = {}
    for key in ("games/skirmish", "games/klondike", "games/liars-dice", "lists/workbook", "remixes/dearer"):
        file = release / f"{key}.rules"
        _run("export", file.name, "-o", release / "exports" / f"{file.stem}.md", cwd=file.parent)
        held = {each.name: each.read_bytes() for each in file.parent.glob(f"{file.stem}.*")}
        links[key] = link_for_game(GameFiles(file.name, held))[0]
    _write_json(release / "links.json", links)


def write_lines(release):
    """The three shortest of many random lines for each form of the grammar, with their trees."""
    tables, found = GRAMMAR.tables, defaultdict(list)
    for start in GRAMMAR.starts:
        lines = set(islice(random_lines(tables.rules, tables.terminals, start, seed=1), 4000))
        for line in sorted(lines, key=lambda line: (len(line), line)):
            tree = records.reading(start, line)
            for form in set(re.findall(r"(\w+)\(", tree or "")):
                found[form].append([start, line, tree])
    assert found.keys() >= {rule.alias for rule in tables.rules if rule.alias} - {"name"}
    _write_json(release / "lines.json", {form: found[form][:3] for form in sorted(found)})


def write_names(release):
    _write_json(release / "blocks.json", records.library_names())
    _write_json(release / "offered.json", records.offered())
    _write_json(release / "signatures.json", records.signatures())


def write_narratives(release):
    lines = "".join(f'{name} = "{digest}"\n' for name, digest in recognise.bundled_digests().items())
    with recognise.RELEASED.open("a", encoding="utf-8", newline="\n") as file:
        file.write(f'\n["{release.name}"]\n{lines}')


def _rules(folder):
    return sorted(folder.glob("*.rules"))


def _key(file):
    return f"{file.parent.name}/{file.stem}"


def _run(*arguments, cwd):
    done = support.cardwright(*arguments, cwd=cwd)
    assert done.returncode == 0, done.stderr


def _write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def _write_json(path, data):
    """A line for each key."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in data.items())
    _write(path, "{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    steps = (write_games, write_starters, write_remixes, write_manual, write_lists, write_played, write_saves)
    for step in (*steps, write_exports_and_links, write_lines, write_names, write_narratives):
        step(FROZEN / sys.argv[1])
