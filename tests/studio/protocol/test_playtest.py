import json
import re

import pytest
from typer.testing import CliRunner

from cardwright.cli.app import app
from tests.playtest.lab.small import RACE, race_with
from tests.playtest.worth import decks
from tests.studio.support import Refused, project_of

SHORTER = RACE.replace("goal = 30", "goal = 12")
UNFAIR = RACE.replace("first-hand = 3", "first-hand = 20")
ENDLESS = RACE.replace("goal = 30", "goal = 9999")
FAILING = race_with(
    'action oops "Oops"\n    only if score is above 20\n    move top (1 / (score - score)) of deck to my hand\n'
)
TEAMS = RACE.replace("players 2", "players 4\nteams 2").replace("setting goal", "value payoff = score\nsetting goal")
REMIX = 'language 1\nremix "Short Pig" of pig\nsetting goal = 20\n'
COMMAND_WORDS = re.compile(r"(?i)seats? \d|(player|team) 0|--\w|bot:|cardwright|/\w+/")


@pytest.fixture
def report(ask):
    def finished(op, text, **args):
        run = ask(f"playtest.{op}", project=project_of(text), **args)
        while not (found := ask("playtest.advance", run=run)["report"]):
            pass
        with pytest.raises(Refused, match="start again"):
            ask("playtest.advance", run=run)
        return found

    return finished


def finding(found, topic):
    return next(each for each in found["findings"] if each["topic"] == topic)


def lines(found, text):
    return [text.splitlines()[link["place"]["line"] - 1].strip() for link in found["links"]]


def words(found):
    rows = [cell["text"] for section in found["sections"] for row in section["rows"] for cell in row["cells"]]
    heads = [f"{each['note']} {each['columns']}" for each in found["sections"]]
    return "\n".join([found["title"], found["subtitle"], *(each["text"] for each in found["findings"]), *heads, *rows])


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(line, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.rules").write_text(text)
        done = CliRunner().invoke(app(line.split()[0]), f"{line} --json --html out.html --csv out.csv".split())
        return {"json": done.stdout} | {end: (tmp_path / f"out.{end}").read_text("utf-8") for end in ("html", "csv")}

    return written


@pytest.mark.parametrize(
    ("text", "asked", "flags"),
    [
        (RACE, {"games": 20, "seed": 7}, "--games 20 --seed 7"),
        (RACE.replace("players 2", "players 2 to 3"), {"who": "random", "players": 3}, "--seats random --players 3"),
        (ENDLESS, {"games": 20}, "--games 20"),
    ],
    ids=["bots", "random", "endless"],
)
def test_the_files_of_a_playtest_are_the_commands(report, command, text, asked, flags):
    assert report("start", text, **asked)["files"] == command(f"playtest game.rules {flags}", game=text)


def test_a_comparison_is_the_commands_but_for_the_names_and_leads_to_the_edit(report, command):
    found = report("compare", SHORTER, original=project_of(RACE), games=20)
    ours = found["files"]["json"].replace("Race before your edits", "old").replace("Race now", "new")
    assert ours == command("compare old new --games 20", old=RACE, new=SHORTER)["json"]
    assert lines(finding(found, "rules"), SHORTER) == ["setting goal = 12"]
    assert [[cell["text"] for cell in row["cells"][1:]] for row in found["sections"][0]["rows"]] == [
        ["was", "setting goal = 30"],
        ["now", "setting goal = 12"],
    ]


def test_experts_play_a_comparison_when_asked(report):
    short, shorter = (REMIX.replace("20", goal) for goal in ("15", "10"))
    found = report("compare", shorter, original=project_of(short), games=2, who="experts")
    assert "an expert in every seat" in found["subtitle"] and "luck of learning" in found["caveat"]


def test_the_first_player_is_the_commands_seat_0_and_each_bar_is_its_rows_figure(report):
    found = report("start", UNFAIR, who="random")
    exact, wins = json.loads(found["files"]["json"]), found["sections"][0]
    assert exact["fairness"]["best"] == 0 and "the first player has an advantage" in finding(found, "fairness")["text"]
    first, rate = wins["rows"][0], exact["win_rates"][0]
    assert [cell["text"] for cell in first["cells"]] == [
        "The first player wins",
        str(exact["wins"][0]),
        f"{rate['value']:.1%}",
    ]
    assert first["cells"][2]["interval"] == f"{100 * rate['low']:.1f} to {100 * rate['high']:.1f}"
    drawn = [first["bar"]["value"], *first["bar"]["interval"]]
    assert drawn == pytest.approx([100 * rate[key] for key in ("value", "low", "high")])
    assert found["caveat"] == exact["caveat"] and len(found["findings"]) == len(exact["findings"])


@pytest.mark.parametrize(("text", "side"), [(RACE, "player"), (TEAMS, "team")], ids=["players", "teams"])
def test_no_report_speaks_as_the_commands_do(report, text, side):
    changed = text.replace("goal = 30", "goal = 29")
    alone, both = report("start", text, games=6), report("compare", changed, original=project_of(text), games=6)
    assert not COMMAND_WORDS.search(words(alone) + words(both))
    assert f"second {side}" in words(alone) and f"Wins for the second {side}" in words(both)
    assert "choose Thorough" in words(alone)
    assert not re.search(r"(?i)\b(seat|team) \d", alone["files"]["html"] + both["files"]["html"])


@pytest.mark.parametrize(
    ("text", "topics", "line"),
    [
        (FAILING, ("fault", "fails"), "move top (1 / (score - score)) of deck to my hand"),
        (ENDLESS, ("unfinished", "endless"), 'ending "Goal"'),
    ],
    ids=["failing", "endless"],
)
def test_a_game_that_fails_or_never_ends_leads_to_the_line(report, text, topics, line):
    reports = report("start", text, games=10), report("compare", text, original=project_of(RACE), games=10)
    for found, topic in zip(reports, topics, strict=True):
        assert finding(found, topic)["trouble"] and lines(finding(found, topic), text) == [line]
        assert not COMMAND_WORDS.search(words(found))
    assert ("played at random" in words(reports[0])) == (text is ENDLESS)


def test_trouble_before_the_edits_leads_to_no_line_of_todays_text(report):
    found = report("compare", RACE, original=project_of(FAILING), games=20, who="random")
    assert (
        finding(found, "fails")["text"].startswith("Race before your edits fails")
        and not finding(found, "fails")["links"]
    )


def test_a_finding_about_a_bundled_rule_names_its_file(report):
    found = report("start", 'language 1\nremix "Mine" of cuttle\n', who="random", games=3)
    assert {link["place"]["file"][:8] for link in finding(found, "never-mattered")["links"]} == {"bundled:"}


@pytest.mark.parametrize("op", ["start", "compare"])
def test_a_stopped_run_says_so_in_its_findings_and_its_files(ask, op):
    asked = {"project": project_of(SHORTER), "games": 100_000} | (
        {"original": project_of(RACE)} if op == "compare" else {}
    )
    assert ask("playtest.stop", run=ask(f"playtest.{op}", **asked)) is None
    run = ask(f"playtest.{op}", **asked)
    while not ask("playtest.advance", run=run)["progress"]["played"]:
        pass
    found = ask("playtest.stop", run=run)
    assert found["interrupted"] and found["findings"][0]["text"].startswith("Stopped after")
    assert all("Stopped after" in text for text in found["files"].values())


@pytest.mark.parametrize(
    ("now", "original", "compared_with", "why_not"),
    [
        (SHORTER, RACE, "the version before your edits", None),
        (RACE, RACE.replace("\n", "\r\n"), None, "Change a rule first"),
        (RACE, RACE + "nonsense\n", None, "had mistakes"),
        (REMIX, REMIX, "Pig", None),
        (REMIX, REMIX + "nonsense\n", "Pig", None),
        (REMIX, REMIX.replace("20", "30"), "the version before your edits", None),
        (REMIX.replace("Short Pig", "Pig"), None, "the game that you remixed", None),
    ],
    ids=range(7),
)
def test_what_there_is_to_compare_with(ask, now, original, compared_with, why_not):
    asked = {"project": project_of(now), "original": original and project_of(original)}
    found = ask("playtest.choices", **asked)
    assert found["compared_with"] == compared_with
    if why_not:
        assert why_not in found["why_not"]
        with pytest.raises(Refused, match=why_not):
            ask("playtest.compare", **asked)


def test_each_version_is_played_by_as_many_as_it_allows(report):
    found = report(
        "compare", RACE.replace("players 2", "players 2 to 4"), original=project_of(RACE), players=3, who="random"
    )
    exact = json.loads(found["files"]["json"])
    assert [each["game"]["players"] for each in (exact["baseline"], *exact["variants"])] == [2, 3]
    assert "players 3" in words(found)


@pytest.mark.parametrize(
    "asked",
    [{"games": 0}, {"games": 10**9}, {"games": 2.5}, {"seed": None}, {"players": 9}, {"players": "2"}, {"who": []}],
)
def test_what_cannot_be_run_is_refused(ask, asked):
    with pytest.raises(Refused):
        ask("playtest.start", project=project_of(RACE), **asked)


def test_a_card_is_tried_at_other_prices(ask, report):
    shop = decks.game(
        decks.MARKET, {"Ant": "cost 2, points 4", "Big Ace": "cost 2, points 6"}, plain="cost 2, points 4"
    )
    assert ask("playtest.choices", project=project_of(shop))["priced"][:3] == ["Ant", "Bee", "Big Ace"]
    found = report("sweep", shop, card="Big Ace", games=60, who="random")
    assert [row["cells"][0]["text"] for row in found["sections"][0]["rows"]] == [f"Big-Ace.cost={n}" for n in (1, 2, 3)]
    assert "at Big-Ace.cost=3" in finding(found, "fairest")["text"] and not COMMAND_WORDS.search(words(found))
    assert lines(finding(found, "fairest"), shop) == ['card "Big Ace", 4 copies']
    with pytest.raises(Refused, match="cards that have a price"):
        ask("playtest.sweep", project=project_of(shop), card="Nobody")
