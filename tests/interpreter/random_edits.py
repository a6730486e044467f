"""Bundled games with random edits that often still check. Whatever checks has to play or fail with a RunError.

`python -m tests.interpreter.random_edits FIRST LAST` tries a range of seeds.
"""

import random
import sys
import traceback

from cardwright import RulesError, RunError
from cardwright.dsl.check import builtin_names
from cardwright.dsl.check.game import check
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.lint.warnings import warn_of_design
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.source import Source, bundled_games
from cardwright.dsl.syntax.tokens import tokens
from cardwright.interpreter.examples import run_example
from cardwright.interpreter.game import Game

WORDS = [
    *builtin_names.GLOBAL,
    *builtin_names.OF_PLAYER,
    "card",
    "chosen",
    "0",
    "1",
    "99",
    "(0 - 1)",
    "(random of cards)",
    "King",
]
WORDS += ["this", "made", "actor", "target", "(card plus me)"]
OPENERS = ["as each player", "as each player, at once", "repeat 2 times", "for each card in cards", 'you may "Try"']
EVERYDAY = ["draw 2", "end the turn", "take actions", "pass hand to the left", "swap card with top of deck"]
EVERYDAY += ["swap my hand with left's hand", "make 2 cards in my hand", 'announce "{me} {card}"', "bring back players"]
ABILITIES = [
    *("after this is played", "after this enters my hand", "after this leaves my hand", "after this leaves deck"),
    *(
        f"{opening} while this is in {zone}"
        for opening in ("before my turn", "after any action", "before any round", "action use", "whenever card is this")
        for zone in ("my hand", "deck")
    ),
]


def edit(lines, chance):
    effects = [
        at for at, line in enumerate(lines) if line.startswith("    ") and '"' not in line and "given" not in line
    ]
    at, other = chance.choice(effects), chance.choice(effects)
    line, how = lines[at], chance.random()
    margin = line[: len(line) - len(line.lstrip())]
    if how < 0.15:
        lines[at] = ""
    elif how < 0.22:
        lines[at] = f"{line}\n{margin}{chance.choice(EVERYDAY)}"
    elif how < 0.32:
        effect = chance.choice([line.strip(), *chance.sample(EVERYDAY, 1)])
        lines.append(f"every card\n    {chance.choice(ABILITIES)}\n        {effect}")
    elif how < 0.45:
        lines[at] = f"{line}\n{margin}{lines[other].strip()}"
    elif how < 0.55:
        opener = chance.choice(OPENERS)
        lines[at] = f"{margin}{opener}\n    {line}"
    elif words := [token for token in tokens(line)[1:] if token.kind in ("NAME", "INT")]:
        old = chance.choice(words)
        new = chance.choice(chance.choice([WORDS, [token.text for token in tokens(lines[other])] or WORDS]))
        lines[at] = line[: old.column - 1] + new + line[old.end - 1 :]


def remixed(seed):
    """A game that checks, after up to six edits that each leave it so."""
    chance = random.Random(seed)
    path = chance.choice(list(bundled_games().values()))
    lines, checked = path.read_text(encoding="utf-8").splitlines(), None
    for _ in range(6):
        trial = lines.copy()
        edit(trial, chance)
        text, report = "\n".join([*trial, "setting move-limit = 150"]), Report()
        try:
            merged = merge(Source(f"{path.stem}-{seed}", text, folder=path.parent), report)
            checked, lines = check(merged, merged.players.most, report), trial
            warn_of_design(checked, report)
        except RulesError:
            continue
    return checked


def exercise(seed):
    """Gives how many moves were made."""
    checked, chance, moves = remixed(seed), random.Random(seed), 0
    if checked is None:
        return 0
    game = Game(checked)
    for example in checked.examples:
        run_example(game, example)
    try:
        state = game.start(seed)
        while state.player is not None:
            move = state.random_move(chance)
            if chance.random() < 0.1:
                assert state.why(move) is None
                state.why(" ".join([*move.split()[:-1], chance.choice(game.cards or ["1"])]))
                seat = chance.randrange(game.players)
                state.resample(seat, 1).view(seat).to_json()
            state.play(str(move))
            moves += 1
        assert state.outcome is not None and state.view(None).to_json()
    except RunError as error:
        assert error.diagnostic.line > 0
    return moves


if __name__ == "__main__":
    for number in range(int(sys.argv[1]), int(sys.argv[2])):
        try:
            exercise(number)
        except Exception:
            print(number, "".join(traceback.format_exc().splitlines(keepends=True)[-7:]), flush=True)
