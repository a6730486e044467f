"""The editor's questions, as the page asks them."""

import re

import pytest

from cardwright.dsl.load import Variant
from cardwright.dsl.source import bundled_games
from cardwright.studio.protocol import rules, wording
from cardwright.workbench import thorough
from cardwright.workbench.validate import validate
from tests.studio.support import Refused, copy_of, project_of, remix_of
from tests.support import ROOT

CUTTLE = "bundled:games/cuttle.rules"
REMIX = 'language 1\n\nremix "Mine" of cuttle\n\nsetting hand-limit = 7\n'
TINY = """language 1
game "Tiny"
    players 2 to 3
cards standard deck
zone deck: shared, face down, ordered, starts with cards
track score: each player
setting goal = 3
use take turns
block race "Winning"
    action gain "Gain"
        says "🃏 पत्ते: gain 1, up to {goal}."
        add 1 to my score
    ending "Goal"
        when my score is at least goal
        winner is me
"""


def errors(answer):
    return [each for each in answer["diagnostics"] if each["severity"] == "error"]


def test_a_fix_counts_code_points(ask):
    text = TINY.replace("{goal}", "{gaol}")
    [found] = errors(ask("rules.check", project=project_of(text)))
    span, line = found["mend"]["span"], text.split("\n")[10]
    assert (span["line"], line[span["column"] - 1 : span["end"] - 1], found["mend"]["text"]) == (11, "gaol", "goal")


def test_a_hurried_check_says_when_it_was_cut_short_and_other_tabs_hear_the_latest(ask, monkeypatch):
    monkeypatch.setattr(rules, "_HURRIED_SECONDS", 0)
    project = project_of(TINY.replace("track score", "track scoer"))
    hurried = ask("rules.check", project=project, hurried=True)
    assert hurried["provisional"] and [each["place"]["line"] for each in errors(hurried)] == [12, 14]
    patient = ask("rules.check", project=project)
    assert "provisional" not in patient and [each["place"]["line"] for each in errors(patient)] == [6]
    with pytest.raises(Refused) as refused:
        ask("rules.book", project=project)
    assert refused.value.diagnostics == patient["diagnostics"]


def test_a_mistake_is_placed_in_its_own_file(ask):
    project = project_of(REMIX.replace("cuttle", "base"), base_rules=TINY.replace("add 1 to", "add 1"))
    [found] = errors(ask("rules.check", project=project))
    assert (found["place"]["file"], found["mend"]["span"]["file"]) == ("base.rules", "base.rules")


@pytest.mark.parametrize("text", ["", TINY + "use zzz qqq\n", TINY + 'without card "Zzz"\n', '{"blocks": []}'])
def test_no_message_sends_people_to_a_terminal(ask, text):
    [found] = errors(ask("rules.check", project=project_of(text)))
    assert found["fix"] and "`cardwright" not in found["fix"]


def test_each_message_that_is_reworded_exists():
    source = "".join(
        path.read_text("utf-8") for part in ("dsl", "export", "workbench") for path in (ROOT / part).rglob("*.py")
    )
    assert [words for words in wording._INSTEAD if words not in source] == []


def test_colours_are_for_the_lines_asked_for_with_accents_composed(ask):
    text = 'turn "T"\r\n  says "e\u0301" # 🃏\r\nzone a: shared'
    assert ask("rules.colours", text=text, first=2, last=2) == [
        [[3, 7, "opener"], [8, 11, "text"], [12, 15, "comment"]]
    ]
    assert ask("rules.colours", text=text, first=9, last=12) == []


@pytest.mark.parametrize(
    ("last", "deeper"),
    [("    if any cards in deck", True), ("    choose one", True), ("    take an action", False), ("    if", False)]
    + [('card "Elf"', True), ("use take turns", False), ("    # if so", False), ("", False)],
)
def test_which_lines_take_lines_under_them(ask, last, deeper):
    assert ask("rules.takes_lines", text=f'turn "T"\n{last}') is deeper


def test_completion_and_hover_see_through_a_remix(ask):
    project, at = project_of(REMIX + "value spare = hand-l"), {"file": "game.rules", "line": 6}
    found = ask("rules.complete", project=project, **at, column=21)
    assert found["column"] == 15 and {"hand-limit", "scrap"} <= {each["name"] for each in found["symbols"]}
    symbol = ask("rules.explain", project=project_of(REMIX + "value x = scrap"), **at, column=12)["symbol"]
    assert (symbol["place"]["file"], symbol["origin"]) == (CUTTLE, "From cuttle.rules.")
    there = ask("rules.explain", project=project, **{key: symbol["place"][key] for key in ("file", "line", "column")})
    assert there["symbol"]["given"] == symbol["given"]
    assert ask("rules.explain", project=project, file="game.rules", line=99, column=1) is None


@pytest.mark.parametrize("file", ["bundled:games/pig.rules", "bundled:../pyproject.toml", "other.rules"])
def test_only_the_games_own_files_are_read(ask, file):
    with pytest.raises(Refused, match="no part of the game"):
        ask("rules.explain", project=project_of(REMIX), file=file, line=1, column=1)


def test_tidy(ask):
    assert ask("rules.tidy", project=project_of(TINY.replace("    ", "\t")), file="game.rules") == TINY
    with pytest.raises(Refused, match="once its mistakes are mended"):
        ask("rules.tidy", project=project_of(TINY + "zone\n"), file="game.rules")


@pytest.mark.parametrize("game", ["cuttle", "skirmish", "courtiers", "hearts"])
def test_each_passage_of_the_rulebook_leads_to_its_line(ask, game):
    project = copy_of(game)
    book = ask("rules.book", project=project)
    passages = [each for chapter in book["chapters"] for each in chapter["passages"]] + book["cards"]
    assert passages and bool(book["cards"]) == (game in ("skirmish", "courtiers"))
    for each in passages:
        file = each["place"]["file"]
        text = project["files"].get(file) or (ROOT / file.removeprefix("bundled:")).read_text("utf-8")
        line = text.split("\n")[each["place"]["line"] - 1]
        assert each["title"] in line or line.lstrip().startswith(("while", "after", "before", "action")), each
        assert "{" not in each["text"]


def test_a_rule_of_the_base_is_taken_over(ask):
    project = remix_of("cuttle")
    assert ask("rules.bases", project=project)[0] == CUTTLE
    nine = next(each for each in ask("rules.inherited", project=project, file=CUTTLE) if each["name"] == "Nine")
    copied = ask("rules.take_over", project=project, file=CUTTLE, line=nine["first"])
    assert copied["text"].split("\n")[copied["line"] - 1] == 'action one-off "Nine"'
    after = {**project, "files": {project["main"]: copied["text"].replace("Nine: ", "Nine, anew: ")}}
    assert str(ask("rules.book", project=after)).count("Nine, anew") == 1
    with pytest.raises(Refused, match="its own version"):
        ask("rules.take_over", project=after, file=CUTTLE, line=nine["first"])


def checked_thoroughly(ask, text):
    """The steps before its report, and then that."""
    run, steps = ask("thorough.start", project=project_of(text)), []
    while not (step := ask("thorough.advance", run=run))["report"]:
        steps.append(step)
    return [*steps, step["report"]]


def test_the_thorough_check_finds_what_validate_does_in_slices(ask, monkeypatch, tmp_path):
    monkeypatch.setattr("cardwright.studio.protocol.thorough.SLICE_SECONDS", 0)
    monkeypatch.setattr(thorough, "GAMES", 30)
    text = TINY.replace("        add 1", "        only if my score is below 2 or count of players is 2\n        add 1")
    text += 'example "Wrong"\n    play "gain"\n    expect my score is 9\nexample "Right"\n    expect goal is 3\n'
    *before, last = checked_thoroughly(ask, text)
    (tmp_path / "game.rules").write_text(text, encoding="utf-8")
    expected = validate(str(tmp_path / "game.rules"), Variant(), 30, blocks=False)
    assert [each["played"] for each in before] == list(range(1, expected.trial_games + 1))
    assert (last["played"], last["examples"]) == (expected.trial_games, expected.examples)
    found = {each["code"]: each for each in errors(last)}
    assert {(each["code"], each["place"]["line"]) for each in last["diagnostics"]} == {
        (each.code, each.line) for each in expected.diagnostics
    }
    assert found.keys() == {"no-move", "example-failed"}
    assert found["no-move"]["problem"].endswith(
        "for 3 players. The shortest such game went: " + ", ".join(["gain"] * 6)
    )


def test_an_endless_game_is_worded_for_the_studio(ask):
    text = TINY.replace("add 1", "add 0").replace("setting goal", "setting move-limit = 20\nsetting goal")
    [found] = errors(checked_thoroughly(ask, text)[-1])
    assert found["code"] == "endless" and not re.search("--|cardwright", found["problem"])


def test_a_stopped_check_is_forgotten(ask):
    run = ask("thorough.start", project=project_of(bundled_games()["pig"].read_text("utf-8")))
    ask("thorough.stop", run=run)
    with pytest.raises(Refused) as refused:
        ask("thorough.advance", run=run)
    assert refused.value.kind == "forgotten"
