"""The `play` command with piped input."""

import itertools
import json
import os
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import cardwright
from cardwright.cli import autosave
from cardwright.dsl import shell
from tests import support
from tests.support import edited

BOTH = "play cuttle --seed 1 --seats human,human"  # seat 0 holds AC 6D 7D 8H KD
AGAINST = "play cuttle --seed 1 --seats human,random"
SMALL = """language 1
game "Small"
    players 2
cards standard deck
zone deck: shared, face down, ordered, starts with cards
track score: each player
use take turns
block race
    action undo "Undo"
        add 1 to my score
    action hint "Hint"
        pick size: a number from 1 to 12
        add size to my score
    action split "Split"
        add 6 / score to my score
    ending "Goal"
        when score is at least 50
        winner is me
"""


def moves(path="game.json"):
    return cardwright.restore(Path(path).read_text()).history


def reply(output, typed):
    return re.split(r"(?m)^(?:seat \d)?> ", output.partition(f"> {typed}\n")[2])[0]


def test_moves_by_number_and_by_text(run):
    output = run(BOTH, ["2", "draw", "P 7♦", "1", "royal king of diamonds", "save game.json"])
    assert moves() == ["points AC", "draw", "points 7D", "draw", "royal KD"]
    assert "score: 8 of 14" in output and "\x1b" not in output


@pytest.mark.parametrize(
    "line",
    [
        "xyzzy",
        "0",
        "99",
        "-1",
        "points",
        "points 2C",
        "draw now",
        "undo it",
        "\x1b[2J",
        pytest.param("9" * 5000, id="long"),
        "²",
        "/",
        ",",
    ],
)
def test_nonsense_gets_a_message_and_changes_nothing(run, line):
    output = run(AGAINST, [line, "save game.json"])
    assert moves() == [] and "\x1b" not in output
    assert re.search("Not understood|Not allowed|Which one", output)


def test_invalid_illegal_and_ambiguous_input_get_different_answers(run):
    output = run(AGAINST, ["scutle", "royal 7d", "one", "hlep"])
    assert 'Not understood: there is no move called "scutle"; did you mean "scuttle"?' in reply(output, "scutle")
    assert reply(output, "royal 7d").startswith('Not allowed: "King": 7D does not fit `play King`')
    assert re.findall(r"(\d)\. (one-off ..)", reply(output, "one")) == [
        ("3", "one-off AC"),
        ("5", "one-off 6D"),
        ("7", "one-off 7D"),
    ]
    assert "Did you mean `help`?" in reply(output, "hlep")


def test_the_real_command_gives_the_same_output_twice(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path)}
    first, second = (
        support.cardwright("play", "cuttle", "--seed", 5, stdin="2\nhint\n1\nundo\n", env=os.environ | home | more)
        for more in ({"PYTHONHASHSEED": "1", "COLUMNS": "40"}, {"PYTHONHASHSEED": "2"})
    )
    assert (first.returncode, first.stderr) == (0, "")
    assert first.stdout == second.stdout and "Seat 1 (bot)" in first.stdout and "Hint: " in first.stdout


def test_endless_input_plays_to_the_end_and_stops(run):
    output = run(AGAINST, itertools.repeat("1"))
    assert output.count("Game over.") == 1 and "Which card swung the game most?" in output


def test_a_command_after_surplus_moves_is_still_obeyed(run):
    assert "A new game, with seed 2." in run(AGAINST, ["1"] * 500 + ["again"])


@pytest.mark.parametrize("seats", ["random", "bot:10,random"])
def test_with_nobody_playing_it_plays_through(run, seats):
    output = run(f"play cuttle --seed 1 --seats {seats}")
    assert "Seat 1: " in output and "Game over." in output and "> " not in output
    assert autosave.autosaves() == []


def test_options_reach_the_game(run):
    output = run(f"{AGAINST} --set goals=30 --without Glasses")
    assert "0 of 30" in output and "glasses" not in output
    assert "Seat 2 (random)" in run("play pig --seats human,random,random")
    assert "Seat 3 (bot)" in run("play pig --players 4")


@pytest.mark.parametrize(
    "arguments", ["", "cuttle --seats robot", "cuttle --seats human,bot,bot", "cuttle pig", "--resume --seed 1"]
)
def test_wrong_usage(run, arguments):
    assert run(f"play {arguments}", status=2) == ""


def test_ctrl_c_leaves_cleanly(run):
    def interrupt():
        raise KeyboardInterrupt

    assert "--resume" in run(AGAINST, ["draw", interrupt, "draw"])


def test_ctrl_c_during_the_autosave_loses_no_move(run, monkeypatch):
    def interrupt(*_):
        monkeypatch.setattr(autosave, "write_file", write)
        raise KeyboardInterrupt

    write = autosave.write_file
    monkeypatch.setattr(autosave, "write_file", interrupt)
    run(AGAINST, ["draw"])
    assert moves(autosave.latest()) == ["draw"]


def test_the_other_hand_never_shows(run):
    output = run("play cuttle --seed 1", ["log", "seen", "table", "review", "why points 5s"])
    hidden = cardwright.load("cuttle").start(seed=1).cards("hand", 1)
    shown = re.sub("not placed.*|.*5S.*", "", output)
    assert not set(hidden) & set(re.findall(r"\w+", shown))
    assert "not placed (47)" in output and "waits until the game is over" in output


def test_why_and_rules(run):
    output = run(AGAINST, ["why 1", "why scuttle 8h 7d", "rules king of spades", "rules glass", "rules", "rules zz"])
    assert reply(output, "why 1").startswith('draw is legal, by "Draw" (line ')
    assert "`pick target: opponent's points` (line " in reply(output, "why scuttle 8h 7d")
    assert "Lay a King" in reply(output, "rules king of spades") and "Seven" not in reply(
        output, "rules king of spades"
    )
    assert "you see your opponent's hand" in reply(output, "rules glass")
    assert "discard down to 8 cards" in reply(output, "rules")
    assert "No rule is about" in reply(output, "rules zz")


def test_concede_can_be_saved_and_taken_back(run):
    output = run(AGAINST, ["undo", "concede", "save game.json", "undo", "draw"])
    assert "no move of yours" in output and "Seat 0 (you) concedes. Seat 1 wins." in output and "You: draw" in output
    assert "concedes" in run("play --resume game.json")
    assert "Game over. Seat 0 (you) concedes.\n" in run("play mini-hanabi --seed 1", ["concede"])


def test_a_verb_that_is_also_a_command(run):
    Path("small.rules").write_text(SMALL)
    output = run(
        "play small --seats human", ["undo", "hint 1", "hint", "hint 13", "hint 12", "/undo", "save game.json"]
    )
    assert moves() == ["undo", "hint 1"]
    assert "Hint: " in reply(output, "hint") and "13 is outside" in reply(output, "hint 13")


def test_a_failing_rule_keeps_the_game_until_it_is_mended(run):
    file = Path("small.rules")
    file.write_text(SMALL)
    mend = lambda: file.write_text(SMALL.replace("6 / score", "6"))  # noqa: E731
    output = run("play small --seats human", ["hint 2", "split", mend, "reload", "split", "save game.json"])
    assert re.search(r"small.rules:15:\d+: error\[division\].*\n15 \| +add 6 / score", output)
    assert "`reload`, or `undo`" in output and moves() == ["hint 2", "split"]


def test_a_rule_that_fails_on_another_seats_move(run):
    file = Path("small.rules")
    only_split = SMALL.replace("        add 1 to", "        only if me is first-player\n        add 1 to")
    file.write_text(only_split.replace("        add size", "        only if me is first-player\n        add size"))
    output = run("play small --seats human,random", ["hint 2", "1", "hint", "/undo", "save game.json"])
    assert "divided by 0" in output and "A rule has failed" in output and moves() == []
    run("play small --seats random", status=1)
    assert "divided by 0" in run.errors


def editing(*changes):
    return lambda: Path("mine.rules").write_text(edited("cuttle", *changes), encoding="utf-8")


MINE = "play mine.rules --seed 1 --seats human,human"
NO_KINGS = ("        play King\n", "        play King\n        only if score is above 10\n")


def test_reload_replays_the_moves_under_the_new_rules(run):
    editing()()
    output = run(MINE, ["points 7D", "draw", editing(("goals = 21", "goals = 30")), "reload"])
    assert "replayed 2 moves" in output and "score: 7 of 30" in reply(output, "reload")


def test_a_broken_edit_shows_its_mistakes_and_keeps_the_game(run):
    editing()()
    output = run(MINE, ["draw", editing(("to my points", "to my pionts")), "reload", "draw", "save game.json"])
    assert 'did you mean "points"?' in reply(output, "reload") and moves() == ["draw", "draw"]


@pytest.mark.parametrize(("answer", "kept"), [("yes", 2), ("no", 4), ("draw", 5)])
def test_reload_offers_to_go_on_from_a_move_that_is_no_longer_legal(run, answer, kept):
    editing()()
    output = run(MINE, ["draw", "draw", "royal KD", "draw", editing(NO_KINGS), "reload", answer, "save game.json"])
    assert 'Move 3 (seat 0: royal KD) is no longer legal: "King": it is allowed `only if score is above 10`' in output
    assert len(moves()) == kept
    assert max(len(moves(path)) for path in autosave.autosaves()) >= 4


def test_reload_keeps_what_chance_did_as_far_as_it_fits(run):
    editing()()
    seed = next(n for n in itertools.count() if "4C" in cardwright.load("cuttle").start(seed=n).cards("hand", 0))
    one_card = editing(("move random 2 of", "move random 1 of"))
    run(f"{MINE} --seed {seed}", ["one-off 4C", "resolve", "save old.json", one_card, "reload", "save new.json"])
    old, new = (json.loads(Path(name).read_text())["moves"][1]["chance"] for name in ("old.json", "new.json"))
    assert len(old) == 2 and new == old[:1]


def test_a_resumed_game_goes_on_as_it_would_have(run):
    run(AGAINST, ["1", "1", "1", "1", "save whole.json"])
    run(AGAINST, ["1", "1"])
    run("play --resume", ["1", "1", "save game.json"])
    assert moves() == moves("whole.json")


def test_a_save_outlives_its_rules_file(run):
    editing()()
    run(MINE, ["points 7D", "save"])
    editing(("goals = 21", "goals = 30"))()
    assert "7 of 21" in run("play --resume mine-1.json") and "`reload` takes up" in run.errors
    assert "7 of 30" in run("play mine.rules --resume mine-1.json", ["reload"])
    Path("mine.rules").unlink()
    output = run("play --resume mine-1.json", ["reload", "draw"])
    assert "error[missing-file]" in output and "Seat 1: draw" in output


def test_resume_finds_the_latest_autosave_of_a_game(run):
    run("play --resume", status=1)
    assert "no autosave yet" in run.errors
    run(AGAINST, ["draw"])
    run("play pig --seats human", ["roll"])
    assert run("play --resume").startswith("Pig, resumed")
    assert run("play cuttle --resume").startswith("Cuttle, resumed")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-9], "damaged"),
        (lambda text: text.replace('"cardwright_save": 1', '"cardwright_save": 2'), "newer Cardwright"),
        (lambda text: text.replace('"move": "draw"', '"move": "pass"'), "damaged in move 1"),
    ],
)
def test_a_bad_save_gets_a_clear_error(run, damage, message):
    run(AGAINST, ["draw", "save game.json"])
    Path("game.json").write_text(damage(Path("game.json").read_text()))
    for command in ("play --resume", "review"):
        assert run(f"{command} game.json", status=1) == "" and message in run.errors


def test_save_replaces_nothing_but_a_save(run):
    editing()()
    output = run(MINE, ["save mine.rules", "save nowhere/x.json", "save", "save"])
    assert Path("mine.rules").read_text(encoding="utf-8") == edited("cuttle")
    assert "was left as it is" in output and "cannot be written" in output
    assert sorted(path.name for path in Path().glob("*.json")) == ["mine-1.json", "mine-2.json"]
    run("play mine-1.json", status=1)
    assert "--resume mine-1.json" in run.errors


def test_the_command_offered_for_a_save_can_be_pasted(run):
    run(AGAINST, ["save game(1).json"])
    run("play game(1).json", status=1)
    assert "`cardwright play --resume 'game(1).json'`" in run.errors


def test_an_unwritable_folder_gives_one_notice(run):
    Path("home").write_text("a file, where a folder should be")
    output = run(AGAINST, ["draw", "draw"])
    assert run.errors.count("no autosave") == 1 and output.count("You: draw") == 2 and "--resume" not in output


@pytest.mark.parametrize("name", ["game(1).json", "it's.json"])
def test_offered_commands_are_quoted_for_cmd_on_windows(run, monkeypatch, name):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
    offered = {"game(1).json": '"game(1).json"', "it's.json": "it's.json"}[name]
    assert f"`cardwright play --resume {offered}`" in run(AGAINST, [f"save {name}"])
    run(f"play {name}", status=1)
    assert f"`cardwright play --resume {offered}`" in run.errors
    assert run("new my(1)").endswith('cardwright play "my(1).rules"\n')


def test_a_file_may_follow_its_option_after_an_equals_sign(run):
    run(AGAINST, ["draw", "save a=b.json", "save -x.json"])
    for arguments in ("--resume=a=b.json", "cuttle --resume=a=b.json --seats=human", "--resume=-x.json"):
        assert run(f"play {arguments}").startswith("Cuttle, resumed")
    run("playtest --csv=out.csv pig --games=2 --seats=random --jobs=1")
    run("export pig -o=out.md")
    assert Path("out.csv").stat().st_size and Path("out.md").stat().st_size


@pytest.mark.parametrize("name", ["diary.txt", "diary", "notes.md", "link.rules", "link"])
def test_reload_shows_nothing_of_a_file_that_only_a_save_calls_rules(run, name):
    for file in ("diary.txt", "diary", "notes.md"):
        Path(file).write_text("my password is hunter2\n" + "## Saved state\n```json\n{hunter2\n```\n" * ("md" in file))
    if name.startswith("link"):
        try:
            Path("link.rules").symlink_to("diary.txt")
        except OSError:
            pytest.skip("needs symbolic links")
    Path("game.json").write_text(cardwright.load("cuttle").start(1).save(notes={"file": os.path.abspath(name)}))
    output = run("play --resume game.json", ["reload", "draw"])
    assert "hunter2" not in output and "not a rules file" in output and "You: draw" in output and not run.errors


def test_reload_reads_an_export_that_a_save_names(run):
    run("export cuttle -o mine.md")
    run("play mine.md --seed 1 --seats human", ["draw", "save game.json"])
    assert "Reloaded mine.md" in run("play --resume game.json", ["reload"])
