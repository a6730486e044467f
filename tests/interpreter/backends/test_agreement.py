"""Both engines play the same games, and the same as the stepping machine."""

import os
import subprocess
import sys
import textwrap
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

import cardwright
from cardwright.dsl.source import GAMES
from cardwright.interpreter.kernel import codes
from cardwright.interpreter.runtime.engines import fallback_notice, open_engine
from cardwright.interpreter.runtime.errors import FAULTS
from tests.interpreter.backends.agreement import ENTRIES, check_agreement, engines, trace
from tests.interpreter.random_edits import remixed
from tests.support import source


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.rules")), ids=lambda path: path.stem)
@pytest.mark.long
def test_every_bundled_game_at_fewest_and_most_players(path):
    counts = cardwright.load(path).player_counts
    for players in {counts[0], counts[-1]}:
        check_agreement(cardwright.load(path, players=players))


def test_games_with_random_edits():
    games = [cardwright.Game(checked) for seed in range(5) if (checked := remixed(seed))]
    assert games
    for game in games:
        wasm, python = engines(game)
        assert trace(wasm, game, 0) == trace(python, game, 0)


SMALL = """\
language 1
game "Small"
    players 3
cards standard deck
{cards}
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
zone pile: shared, face up, ordered
zone under-it: each card, face up
track score: each player
track zero: shared
track boss: shared, holds a player
use hidden hands
setup "Deal"
    shuffle deck
    as each player
        move top 5 of deck to my hand
use take turns
block race
    ending "Out"
        when no cards in my hand
        winner is me
    action go "Go"
{action}
"""


def small(action, cards=""):
    lines = textwrap.indent(textwrap.dedent(action), " " * 8)
    return cardwright.load(source(SMALL.format(cards=cards, action=lines)))


BUSY = """
    play cards
    move card to pile
    choose 0 to 2 from my hand to swap, secretly
    move chosen under deck
    move top (count of chosen) of deck to my hand
    if card is hearts
        move random of left's hand to my hand
        tell me which of right's hand are spades
    if card is clubs
        move pile to deck
        shuffle deck
    add (total of my hand's rank - 40) / 7 + (card's rank - 9) mod 4 to my score
"""


@pytest.mark.parametrize(
    ("cards", "size"),
    [
        ("    add 12 of Joker", 64),
        ("    add 13 of Joker", 65),
        ("    copies 2", 104),
        ("    keep Ace through Eight\n    copies 32", 1024),
    ],
    ids=["64", "65", "104", "1024"],
)
def test_decks_of_a_word_and_more(cards, size):
    game = small(BUSY, cards)
    assert len(game.cards) == size
    check_agreement(game, moves=40)


def test_a_pick_among_more_numbers_than_a_word_has_bits():
    game = small("play cards\npick bid: a number from -100 to 100\nadd bid to my score\nmove card to pile")
    assert game.machine.program.bits > 64
    check_agreement(game)


def test_deep_nesting():
    heads = ["if my score is at least 0", "repeat 1 + zero times", "for each one{} in card"]
    lines = [f"{'    ' * depth}{heads[depth % 3].format(depth)}" for depth in range(90)]
    check_agreement(small("\n".join(["play cards", *lines, "    " * 90 + "add 1 to my score", "move card to pile"])))


def test_a_move_that_two_rules_allow_is_the_earlier_rules():
    rival = 'action go "{}"\n    play {}\n    only if count of my hand is above {}\n    move card to pile\n'
    rivals = [rival.format(*each) for each in [("Same", "hearts", 4), ("Wider", "cards", 4), ("Looser", "hearts", 3)]]
    rules = SMALL.partition('    action go "Go"')[0] + textwrap.indent(rival.format("First", "hearts", 4), "    ")
    game = cardwright.load(source(rules.format(cards="") + textwrap.indent("".join(rivals), "    ")))
    for hand, expected in [("2H 3C 4C 5C 6C", {"First": 1, "Wider": 4}), ("2H 3C 4C 5C", {"Looser": 1})]:
        state = game.start(position={"hand": [hand.split(), ["AS"], ["KS"]]})
        assert Counter(move.rule for move in state.legal_moves()) == expected


AT_ONCE = "as each player, at once\n    choose 1 from my hand to keep\n"
FAILING = {
    codes.RUNAWAY: "repeat until zero is 1\n    add 0 to zero",
    codes.TOO_DEEP: "take an action",
    codes.NO_MOVE: "only if zero is 1",
    codes.OVERFLOW: "repeat 40 times\n    set my score to my score * 2 - 1",
    codes.DIVISION: "add 1 / zero to my score",
    codes.SEVERAL: "move top of deck to everyone's hand's holder's hand",
    codes.NO_OWNER: "move top of deck to boss's hand",
    codes.WIDE_RANGE: "pick bid: a number from 0 to 300 + zero",
    codes.COMBINATIONS: "pick some: 10 from deck\nonly if total of some's rank is 100",
    codes.NESTED_AT_ONCE: AT_ONCE + textwrap.indent(AT_ONCE, "    "),
    codes.BAD_DIE: "roll 1 die with zero sides",
    codes.ON_ITSELF: "play cards\nmove card to card's under-it",
    codes.ENDLESS_CHAIN: "set zero to 7",
    codes.MANY_WAYS: "add count of lot in deck to my score",
}
BESIDE = {
    codes.ENDLESS_CHAIN: 'block table\n    whenever zero is 7 "Stuck"\n        add 0 to zero',
    codes.MANY_WAYS: "combination lot: 5 or more cards, different ranks",
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_the_same_and_leaves_the_engine_usable(fault):
    game = small(FAILING[fault], BESIDE.get(fault, ""))
    wasm, python = engines(game)
    wasm.write("FIRINGS", [7], game.machine.program.constants["RULES"])
    failed = trace(wasm, game, 1)
    assert FAULTS[fault][1] in failed[-1].message
    assert failed == trace(python, game, 1)
    assert wasm.get_state() == python.get_state()
    assert wasm.read("FIRINGS")[-1] == 7
    assert trace(wasm, game, 1) == failed


@pytest.mark.parametrize("prefer", ["wasm", "python"])
def test_reading_and_writing_arrays(prefer):
    game = small(BUSY, "    copies 2")
    engine, other = (open_engine(game.machine, ("can_move",), prefer) for _ in range(2))
    assert engine.get_state() == game.machine.blank
    for array, values in [("HOLDS", [1 << 103 | 5, 1 << 63]), ("WAYS", [-3, 2**62]), ("OLD_MASKS", [2**104 - 1, 0])]:
        engine.write(array, values, 1)
        assert engine.read(array, 1, 2) == values != other.read(array, 1, 2)
    engine.write("now.random", [2**64 - 1])
    assert engine.read("now.random") == [2**64 - 1]
    with pytest.raises(IndexError):
        engine.write("now.player", [1, 2])
    with pytest.raises(IndexError):
        engine.read("HOLDS", -1, 1)


def test_engines_of_one_game_run_on_several_threads():
    game = cardwright.load("cuttle")

    def play(seed):
        return trace(open_engine(game.machine, ENTRIES), game, seed)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == [play(seed) for seed in range(8)]


def test_python_can_be_asked_for(monkeypatch):
    assert fallback_notice() is None
    monkeypatch.setenv("CARDWRIGHT_BACKEND", "python")
    assert open_engine(small(BUSY).machine, ("can_move",)).name == "python"
    assert "CARDWRIGHT_BACKEND" in fallback_notice()


def test_python_takes_over_where_wasmtime_cannot_load(tmp_path):
    (tmp_path / "wasmtime.py").write_text("raise OSError('no library for this processor')")
    script = (
        "import cardwright; from cardwright.interpreter.runtime.engines import *; "
        "print(open_engine(cardwright.load('pig').machine, ('advance',)).name, fallback_notice())"
    )
    said = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert said.startswith(b"python ") and b"no library for this processor" in said
