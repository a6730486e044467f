"""Games that use given words as their own names. Only the public API is used, so that release 1.0 can run this too."""

import json
import sys
import tempfile
from pathlib import Path

import cardwright

# For each use: the lines under `cards`, those of the table, and effects that set the track got-N to N through the word.
USES = {
    "procedure": ("", "to {word}\n set got-{n} to {n}", "{word}"),
    "procedure with parts": (
        "",
        "to {word} (x-1) for (x-2)\n set got-{n} to x-1 + x-2",
        "{word} {n} - 1 for 1",
    ),
    "value": ("", "value {word} = {n}", "if {word} is {n}\n set got-{n} to {word} + 1 - 1"),
    "zone": (
        "add 1 of Pebble-{n}",
        "zone {word}: shared, face up",
        "move Pebble-{n} to {word}\nset got-{n} to {n} * count of {word}",
    ),
    "track": ("", "track {word}: shared", "add {n} to {word}\nset got-{n} to {word}"),
    "player's track": ("", "track {word}: each player", "set my {word} to {n}\nset got-{n} to seat 0's {word}"),
    "attribute": (
        "attribute {word}: {n}\nadd 1 of Pebble-{n} with {word} {n}",
        "",
        "set got-{n} to total of Pebble-{n}'s {word}",
    ),
    "verb": (
        "",
        'block table\n action {word} "Do {n}"\n  add 1 to got-{n}\n after {word} "After {n}"\n  add {n} - 1 to got-{n}',
        "",
    ),
    "card": ("add 1 of {word} with x-weight {n}", "", "set got-{n} to total of {word}'s x-weight"),
}
_GAME = """language 1
game "Words"
 players 1
cards custom deck
 attribute x-weight: 1 to 1000
 add 1 of Pebble-0
{cards}
{table}
block table
 turn "Turn"
  take an action
 action x-go "Go"
  let x-0 = 0
{effects}
"""


def misread(words, use, folder):
    """The words that do not have their own meaning in a game that uses them all. Raises RulesError."""
    numbered = list(enumerate(words, 101))
    cards, table, effects = (
        "\n".join(" " * depth + line for n, word in numbered for line in lines.format(word=word, n=n).splitlines())
        for depth, lines in zip((1, 0, 2), USES[use], strict=True)
    )
    table += "".join(f"\ntrack got-{n}: shared" for n, _ in numbered)
    (file := Path(folder, "words.rules")).write_text(_GAME.format(cards=cards, table=table, effects=effects), "utf-8")
    state = cardwright.load(file).start(seed=1)
    for move in words if use == "verb" else ["x-go"]:
        state.play(move)
    return [word for n, word in numbered if state.value(f"got-{n}") != n]


def works(word, use, folder):
    try:
        return not misread([word], use, folder)
    except (cardwright.RulesError, cardwright.RunError):
        return False


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        rows = (f"{json.dumps(w)}: {json.dumps([u for u in USES if not works(w, u, scratch)])}" for w in sys.argv[1:])
        print("{\n" + ",\n".join(rows) + "\n}")
