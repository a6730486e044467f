"""Remixing without typing, as the page asks for it."""

import json
import unicodedata
from dataclasses import asdict

import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.source import bundled_games
from cardwright.dsl.syntax.parser import every_line
from cardwright.studio.protocol import fixed, remix, start
from cardwright.studio.protocol.project import Project
from cardwright.studio.protocol.wire import to_json
from cardwright.workbench.remix import change
from tests.blocks import pairs
from tests.studio.support import Refused, copy_of, project_of, remix_of

BARE = 'language 1\n\nremix "Mine" of cuttle\n'
LIBRARY = """language 1

game "Of blocks"
    players 2

setup "Deal"
    as each player
        move top 5 of deck to my hand

use take turns
use hidden hands
use hand management  # draw, or cash in
use race to finish
use wild cards

block table
    action wait "Wait"
    ending "Time"
        when turn-number is above 30
        winner is nobody
"""


class Sitting:
    """A game, and the changes that someone makes to it."""

    def __init__(self, ask, project):
        self.ask, self.project, self.original = ask, project, project

    @property
    def text(self):
        return self.project["files"][self.project["main"]]

    @property
    def as_at_first(self):
        return self.project == self.original

    def controls(self):
        return self.ask("remix.controls", project=self.project, original=self.original)

    def setting(self, name):
        return next(each for each in self.controls()["settings"] if each["name"] == name)

    def switches(self):
        return {each["title"]: each for section in self.controls()["sections"] for each in section["switches"]}

    def blocks(self):
        return {each["id"] for slot in self.controls()["slots"] for each in slot["blocks"]}

    def do(self, op, **args):
        made = self.ask(f"remix.{op}", project=self.project, original=self.original, **args)["change"]
        self.project = self.project | {"files": self.project["files"] | {self.project["main"]: made["text"]}}
        return made

    def write(self, old, new):
        assert old in self.text
        self.project = self.project | {"files": {self.project["main"]: self.text.replace(old, new)}}


def written(made):
    return [row["text"].strip() for row in made["rows"] if row["added"]]


def meaning(project, **options):
    """The rules in the order in which they run, and what every name stands for."""
    game = load_rules(Project.from_json(project).source(), Variant(**options))

    def lines(top):
        return [(line.span.text, depth) for line, depth in every_line(top)]

    rules = [(rule.span.text, lines(rule.lines), list(map(game.say, rule.sentences))) for rule in game.merged.rules]
    return rules, {key: lines((each.line,)) for key, each in game.merged.definitions.items()}


@pytest.fixture
def sit(ask):
    return lambda project: Sitting(ask, project_of(project) if isinstance(project, str) else project)


@pytest.fixture
def untried(monkeypatch):
    """For tests of the text alone, which have no need of random games, other numbers of players or fresh controls."""
    monkeypatch.setattr(remix, "controls", lambda *_: None)  # only those that come with a change
    monkeypatch.setattr(change, "_versions", lambda game: [game])
    monkeypatch.setattr(change, "_set_out", lambda versions: [])


@pytest.mark.usefixtures("untried")
@pytest.mark.parametrize("opening", [copy_of, remix_of])
@pytest.mark.parametrize("game", bundled_games())
@pytest.mark.long
def test_a_change_is_what_the_option_gives_and_leaves_no_trace(sit, game, opening):
    sitting = sit(opening(game))
    controls = sitting.controls()
    assert all(each["meaning"] for each in controls["settings"])
    for setting in [each for each in controls["settings"] if each["form"] == "number"][-1:]:
        name, entries = setting["name"], [str(int(setting["entries"][0]) + 1), *setting["entries"][1:]]
        assert written(sitting.do("set_setting", name=name, entries=entries))[0].startswith(f"setting {name} = ")
        assert meaning(sitting.project) == meaning(sitting.original, settings={name: ", ".join(entries)})
        sitting.do("set_setting", name=name, entries=setting["first"], reset=True)
        assert sitting.as_at_first
    for title in reversed([each["title"] for section in controls["sections"] for each in section["switches"]]):
        try:
            wanted = meaning(sitting.original, without=(title,))
            break
        except RulesError:
            with pytest.raises(Refused, match="has to stay"):
                sitting.do("switch_rule", title=title, on=False)
    assert written(sitting.do("switch_rule", title=title, on=False)) == [f'without "{title}"']
    assert meaning(sitting.project) == wanted
    sitting.do("switch_rule", title=title, on=True)
    assert sitting.as_at_first


@pytest.mark.usefixtures("untried")
def test_a_setting_says_what_it_means_and_what_it_was(sit):
    sitting = sit(BARE)
    made = sitting.do("set_setting", name="goals", entries=["15", "10"])
    assert sitting.text == BARE + "\nsetting goals = 15, 10\n"
    assert made["rows"] == [{"added": True, "line": 5, "text": "setting goals = 15, 10"}]
    goals = sitting.setting("goals")
    assert (goals["form"], goals["is_list"], goals["base"]) == ("number", True, ["21", "14", "10", "5", "0"])
    assert goals["meaning"].endswith("your goal is 15 and 10.") and goals["remark"].startswith("with no King")
    sitting.do("set_setting", name="goals", entries=["15"])
    assert sitting.setting("goals")["is_list"]
    sitting.do("set_setting", name="goals", entries=goals["base"])
    assert sitting.as_at_first


@pytest.mark.usefixtures("untried")
def test_a_reset_to_the_base_takes_out_a_line_that_can_come_back(sit):
    sitting = sit(copy_of("cuttle-traditional"))
    goals = sitting.setting("goals")
    sitting.do("set_setting", name="goals", entries=goals["base"], reset=True)
    sitting.do("switch_rule", title="Hand limit", on=True)
    assert "setting goals" not in sitting.text and "without" not in sitting.text
    sitting.do("set_setting", name="goals", entries=goals["first"], reset=True)
    sitting.do("switch_rule", title="Hand limit", on=False)
    assert sitting.as_at_first


def test_each_form_of_setting_has_its_control(sit):
    lines = ["open = true", "suit = Hearts", "who = dealer", "sum = (1 + 2) * 3, 1 if true, otherwise 2", "low = -2"]
    sitting = sit(BARE + "".join(f"setting my-{line}\n" for line in lines))
    found = {each["name"]: (each["form"], each["choices"], each["entries"]) for each in sitting.controls()["settings"]}
    assert found["my-open"] == ("switch", [], ["true"])
    assert found["my-suit"] == ("choice", ["clubs", "diamonds", "Hearts", "spades"], ["Hearts"])
    assert found["my-who"] == ("choice", ["first-player", "dealer"], ["dealer"])
    assert found["my-sum"] == ("text", [], ["(1 + 2) * 3", "1 if true, otherwise 2"])
    assert found["my-low"] == ("number", [], ["-2"])
    assert sit(remix_of("hearts")).setting("receivers")["choices"] == ["left", "right", "across", "nobody"]


@pytest.mark.parametrize(("name", "value"), [("hand-limit", "6"), ("goal", "30"), ("wild", "King")])
@pytest.mark.usefixtures("untried")
def test_a_setting_of_a_library_block_is_written_under_its_use(sit, name, value):
    sitting = sit(LIBRARY)
    row = sitting.do("set_setting", name=name, entries=[value])["rows"][0]
    assert row["text"] == f"    setting {name} = {value}" and sitting.text.split("\n")[row["line"] - 2][:4] == "use "
    assert meaning(sitting.project) == meaning(sitting.original, settings={name: value})
    sitting.do("set_setting", name=name, entries=sitting.setting(name)["first"], reset=True)
    assert sitting.as_at_first


@pytest.mark.parametrize("value", ["", "2.5", "many", "3 # note", '3\nwithout "Draw"', "9" * 30, "1, 2", "(" * 5000])
def test_a_bad_value_is_refused(sit, value):
    with pytest.raises(Refused, match="cannot be|too long"):
        sit(BARE).do("set_setting", name="hand-limit", entries=[value])


@pytest.mark.usefixtures("untried")
def test_a_remix_of_another_file_leaves_that_file_alone(sit):
    sitting = sit(project_of('language 1\nremix "Mine" of "base"\n', base_rules=LIBRARY))
    sitting.do("set_setting", name="goal", entries=["40"])
    sitting.do("switch_rule", title="Cash in", on=False)
    sitting.do("change_blocks", drop="wild-cards")
    assert sitting.controls()["card"]["base_title"] == "Of blocks" and sitting.setting("goal")["base"] == ["21"]
    options = {"settings": {"goal": "40"}, "without": ("Cash in", "block wild cards")}
    assert meaning(sitting.project) == meaning(sitting.original, **options)
    sitting.do("set_setting", name="goal", entries=["21"], reset=True)
    sitting.do("change_blocks", add="wild-cards")
    sitting.do("switch_rule", title="Cash in", on=True)
    assert sitting.as_at_first


@pytest.mark.parametrize("title", ['A "big" {goals} \\ # deal', 'Two\nlines"\nwithout "Draw', "“ताश” \u2028\U0001f0a1"])
@pytest.mark.usefixtures("untried")
def test_a_title_stays_text(sit, title):
    sitting = sit(BARE)
    sitting.do("set_title", title=title)
    assert sitting.controls()["card"]["title"] == title and meaning(sitting.project) == meaning(sitting.original)
    sitting.do("set_title", title="Mine")
    assert sitting.as_at_first


def test_a_rule_with_an_odd_title_is_switched(sit):
    sitting = sit(LIBRARY.replace('"Wait"', r'"Wait \"{a}\" #1\n"'))
    sitting.do("switch_rule", title='Wait "{a}" #1\n', on=False)
    assert not sitting.switches()['Wait "{a}" #1\n']["on"]


def test_the_wording_of_the_players_goes_with_their_number(sit):
    sitting = sit(LIBRARY.replace("players 2", 'players 2 "a couple"  # for now'))
    assert written(sitting.do("set_players", fewest=2, most=4)) == ["players 2 to 4  # for now"]
    sitting.do("set_players", fewest=2, most=2)
    assert sitting.as_at_first
    sitting = sit(BARE)
    sitting.do("set_players", fewest=2, most=3)
    assert sitting.text == BARE + "    players 2 to 3\n"
    sitting.do("set_players", fewest=2, most=2)
    assert sitting.as_at_first
    with pytest.raises(Refused, match="1 to 12 players"):
        sitting.do("set_players", fewest=3, most=2)


@pytest.mark.usefixtures("untried")
def test_a_rule_that_is_off_keeps_its_place_and_its_sentence(sit):
    sitting = sit(BARE)
    before = list(sitting.switches())
    sitting.do("switch_rule", title="Hand limit", on=False)
    sitting.do("set_setting", name="passes", entries=["2"])
    after = sitting.switches()
    assert list(after) == before and [title for title in after if not after[title]["on"]] == ["Hand limit"]
    assert after["Hand limit"]["says"] == "As your turn ends, discard down to 8 cards."


def test_a_rule_that_others_need_stays_or_is_missed(sit):
    sitting = sit(BARE)
    with pytest.raises(Refused, match='"One action" has to stay') as refused:
        sitting.do("switch_rule", title="One action", on=False)
    assert refused.value.diagnostics[0]["problem"] == "no rule says what a turn is"
    problems = [each["problem"] for each in sitting.do("switch_rule", title="Jack", on=False)["warnings"]]
    assert 'the rule "Queen\'s guard" speaks of "jack", which has gone from the game' in problems


def test_a_change_that_breaks_play_has_faults_but_only_once(sit):
    sitting = sit(BARE)
    (fault,) = sitting.do("switch_rule", title="Draw", on=False)["faults"]
    assert "left a player with no move" in fault["problem"] and "--" not in fault["problem"]
    made = sitting.do("set_setting", name="passes", entries=["2"])
    assert not made["faults"] and [each["code"] for each in made["warnings"]] == ["no-move"]


def test_a_game_that_would_never_end_is_a_fault(sit):
    sitting = sit(LIBRARY)
    sitting.do("switch_rule", title="Time", on=False)
    assert sitting.do("change_blocks", add="no-objective")["faults"] == []  # a plain ending stands in
    assert sitting.do("switch_rule", title="The end", on=False)["faults"][0]["code"] in ("endless", "too-much-work")


def test_an_untrue_example_is_set_aside_until_it_is_true_again(sit):
    sitting = sit(copy_of("cuttle"))
    made = sitting.do("switch_rule", title="Two", on=False)
    assert "A scrapped Jack" in made["notes"][0] and '\n# example "A scrapped Jack' in sitting.text
    assert len(made["rows"]) == 1
    assert sitting.do("set_setting", name="passes", entries=["2"])["notes"] == []
    sitting.original = sitting.project  # as on another day
    assert "true again" in sitting.do("switch_rule", title="Two", on=True)["notes"][0]
    assert sitting.text == copy_of("cuttle")["files"]["my-cuttle.rules"].replace("passes = 3", "passes = 2")


def test_an_example_that_failed_already_is_left_to_its_writer(sit):
    examples = 'example "Wrong"\n    expect 1 is 2\nexample "Goal"\n\n    # why\n    expect goal is 21\n'
    sitting = sit(BARE + examples)
    sitting.do("change_blocks", add="most-points")
    assert '\nexample "Wrong"' in sitting.text and '\n# example "Goal"' in sitting.text
    sitting.do("change_blocks", add="race-to-finish")
    assert sitting.as_at_first


def test_a_swap_says_what_it_did(sit):
    sitting = sit(BARE)
    made = sitting.do("change_blocks", add="most-points")
    assert written(made) == ["without block race to finish", "use most points"]
    assert made["notes"][0] == 'Took out "race to finish", with the rules "Goal", "King" and "Stalemate".'
    assert made["assumed"] == ["When does the game stop? The game stops when a turn ends with the deck empty."]
    assert [each["code"] for each in made["warnings"]] == ["no-play"]
    assert [slot["dropped"] for slot in sitting.controls()["slots"] if slot["dropped"]] == [["race-to-finish"]]
    assert "only a label" in sitting.do("change_blocks", add="abstract")["notes"][0]


@pytest.mark.usefixtures("untried")
@pytest.mark.parametrize(
    "project", [BARE, LIBRARY, copy_of("cuttle"), asdict(start.new_game())], ids=["remix", "blocks", "copy", "new"]
)
def test_blocks_come_and_go_without_a_trace(sit, project):
    sitting = sit(project)
    had = sitting.blocks()
    for id in ("take-turns", "race-to-finish"):
        sitting.do("change_blocks", drop=id)
    for id in ("secret-scores", "drafting", "play-to-lose"):
        sitting.do("change_blocks", add=id)
    assert sitting.blocks() ^ had == {
        *("take-turns", "race-to-finish", "hidden-hands"),
        *("secret-scores", "drafting", "play-to-lose"),
    }
    sitting.do("set_setting", name="row-size", entries=["3"])
    sitting.do("change_blocks", drop="drafting")
    for id in ("take-turns", "hidden-hands", "race-to-finish"):
        sitting.do("change_blocks", add=id)
    assert sitting.as_at_first


@pytest.mark.usefixtures("untried")
def test_a_name_that_other_rules_need_outlives_its_block(sit):
    sitting = sit(
        LIBRARY.replace("use wild cards", "block bidding\n    setting late = 30").replace("above 30", "above late")
    )
    assert 'setting late = 30  # kept from "bidding"' in written(sitting.do("change_blocks", drop="bidding"))
    sitting.do("change_blocks", add="bidding")
    assert sitting.as_at_first


@pytest.mark.usefixtures("untried")
@pytest.mark.parametrize("opening", [copy_of, remix_of])
def test_a_hand_is_played_from_for_as_long_as_a_block_needs_it(sit, opening):
    sitting = sit(opening("go-fish"))
    assert "zone hand: each player, face down, played from" in written(sitting.do("change_blocks", add="wild-cards"))
    sitting.do("change_blocks", drop="wild-cards")
    assert sitting.as_at_first


@pytest.mark.usefixtures("untried")
def test_a_rule_that_is_off_does_not_hold_its_block_in_the_game(sit):
    sitting = sit(LIBRARY)
    sitting.do("switch_rule", title="The deck runs out", on=False)
    sitting.do("change_blocks", drop="race-to-finish")
    assert "race-to-finish" not in sitting.blocks() and "The deck runs out" not in sitting.text


@pytest.mark.usefixtures("untried")
@pytest.mark.parametrize("opening", [copy_of, remix_of])
def test_cards_without_ranks_are_worth_their_price_for_as_long_as_a_block_asks(sit, opening):
    sitting = sit(opening("skirmish"))
    assert "What is a card worth? Its cost." in sitting.do("change_blocks", add="bidding")["assumed"]
    sitting.do("change_blocks", add="one-use-powers")
    sitting.do("change_blocks", drop="bidding")
    assert sitting.text.count("value worth = card's cost") == 1
    sitting.do("change_blocks", drop="one-use-powers")
    assert sitting.as_at_first


def test_a_game_without_a_score_can_lose_its_ending_and_is_told_so(sit):
    made = sit(remix_of("skirmish")).do("change_blocks", drop="last-standing")
    assert written(made) == ["without block last standing"] and made["faults"]


def test_blocks_that_do_not_fit_are_refused_with_the_reason(sit):
    with pytest.raises(Refused, match="leaves no opponent to attack"):
        sit(BARE).do("change_blocks", add="shared-objective")
    with pytest.raises(Refused, match="written for a standard deck"):
        sit(remix_of("skirmish")).do("change_blocks", add="trick-taking")
    with pytest.raises(Refused, match="write `use wild cards` under Rules, and indent `setting wild = …`"):
        sit(remix_of("skirmish")).do("change_blocks", add="wild-cards")
    with pytest.raises(Refused, match="has no block"):
        sit(BARE).do("change_blocks", add="nothing")
    assert sit(remix_of("hearts")).do("change_blocks", add="set-collection")["faults"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("    ", "\t").rstrip(),
        lambda text: unicodedata.normalize("NFD", text.replace("Of blocks", "Café").replace("    ", "  ")),
    ],
)
@pytest.mark.usefixtures("untried")
def test_a_file_keeps_the_way_it_was_saved(sit, saved):
    clean, sitting = sit(LIBRARY), sit(saved(LIBRARY))
    for each in (clean, sitting):
        each.do("set_setting", name="goal", entries=["30"])
        each.do("switch_rule", title="Time", on=False)
        each.do("change_blocks", drop="take-turns")
    assert sitting.text == saved(clean.text)
    sitting.do("change_blocks", add="take-turns")
    sitting.do("switch_rule", title="Time", on=True)
    sitting.do("set_setting", name="goal", entries=["21"])
    assert sitting.as_at_first


def test_mistakes_are_given_in_place_of_controls_and_do_not_outlast_their_mending(sit):
    sitting = sit(BARE + "seting passes = 2\n")
    with pytest.raises(Refused) as refused:
        sitting.controls()
    assert refused.value.diagnostics[0]["place"]["line"] == 4
    sitting.write("seting", "setting")
    assert written(sitting.do("set_setting", name="passes", entries=["4"])) == ["setting passes = 4"]


def test_the_palette_tells_rules_from_labels():
    offers = {each["id"]: each["says"] for each in json.loads(to_json(fixed.documents()["palette"]()))}
    assert (len(offers), sum(map(bool, offers.values()))) == (219, len(pairs.LIBRARY))
    assert offers["most-points"] == "When the game stops, whoever has the most points wins."
