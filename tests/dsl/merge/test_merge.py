import textwrap

import pytest

from cardwright import load
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.load import Variant, load_rules
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.source import Source, read

BASE = """\
language 1
game "Base"
    players 2
    time "5 min"
    tagline "the base"
cards standard deck
zone deck: shared, face down, ordered, starts with cards
zone hand: each player, face down, played from
setting take = 1
block take turns "A turn"
    turn "One action"
        take an action
block hand management "Your hand"
    action draw "Draw"
        says "Draw."
        move top take of deck to my hand
    action rest "Rest"
        says "Rest."
block race "Winning"
    setting target = 5
    ending "Full hand"
        when count of my hand is at least target
        winner is me
example "Drawing"
    play "draw"
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text, head="language 1\n"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(head + textwrap.dedent(text), encoding="utf-8")
        return tmp_path / name

    write("base.rules", BASE, head="")
    return write


@pytest.fixture
def remix(write):
    return lambda text: write("remix.rules", text, head='language 1\nremix "Remix" of base\n')


def titles(path, **variant):
    return [rule.title.text for rule in load_rules(path, Variant(**variant)).merged.rules]


def refusal(path):
    with pytest.raises(RulesError) as raised:
        load_rules(path)
    first = raised.value.diagnostics[0]
    return first.code, first.file.replace("\\", "/").rpartition("/")[2], first.line


def test_a_remix_keeps_the_card_that_it_does_not_give_anew_and_no_examples(remix):
    merged = load_rules(remix('    time "9 min"\n\nsetting take = 2\n')).merged
    assert (merged.title.text, merged.players.fewest, merged.examples) == ("Remix", 2, ())
    assert {label: texts[0].text for label, texts in merged.card.items()} == {"time": "9 min", "tagline": "the base"}


def test_a_rule_is_replaced_in_its_place_and_its_block(remix):
    path = remix('action take "Draw"\n    move top 3 of deck to my hand\n')
    game = load(path)
    assert titles(path) == ["One action", "Draw", "Rest", "Full hand"]
    assert game.rules.merged.rules[1].block.palette.id == "hand-management"
    state = game.start(0)
    state.play("take")
    assert len(state.cards("hand", 0)) == 3


def test_a_replaced_setting_still_goes_with_its_block(remix):
    merged = load_rules(remix("setting target = 9\nwithout block race\n")).merged
    assert "target" in merged.removed_definitions and "target" not in merged.definitions


def test_extend_adds_conditions_and_effects(remix):
    text = 'extend action draw "Draw"\n    only if no cards in my hand\n    move top of deck to left\'s hand\n'
    state = load(remix(text)).start(0)
    state.play("draw")
    assert [len(state.cards("hand", seat)) for seat in (0, 1)] == [1, 1]
    assert list(state.legal_moves()) == ["rest"]


def test_without_takes_out_a_title_or_a_block(remix, write):
    assert titles(remix('without "rest"\n')) == ["One action", "Draw", "Full hand"]
    assert titles(remix("without block race\n")) == ["One action", "Draw", "Rest"]
    assert titles(remix(""), without=("Rest", "block race")) == ["One action", "Draw"]


def test_a_block_that_was_taken_out_can_come_back_afresh(remix):
    merged = load_rules(remix('without block race\nblock race "Winning"\n    ending "Now"\n        when true\n')).merged
    assert merged.rules[-1].title.text == "Now" and merged.rules[-1].block in merged.blocks


def test_use_brings_only_the_block_and_the_file_has_the_last_word(remix):
    game = load(remix("without block race\nuse race\n    setting goal = 3\n"))
    assert game.settings["goal"] == "3"
    assert "First to finish" in game.titles and "Lay" not in game.titles


def test_a_library_rule_gives_way_to_the_game_beneath(remix):
    state = load(remix("use hand management\n")).start(0)
    state.play("draw")
    assert len(state.cards("hand", 0)) == 1  # the library's own draws two


def test_a_default_stands_only_for_a_name_that_the_game_lacks(remix):
    def defaulted(text):
        return {need.name.key for need in load_rules(remix(text)).merged.needs if need.defaulted}

    assert defaulted("use most points\n") == {"score", "finished"}
    assert defaulted("use most points\nvalue finished = turn-number is 9\n") == {"score"}
    assert "The deck runs out" not in titles(remix("use most points\nvalue finished = turn-number is 9\n"))


@pytest.mark.parametrize("score", ["track score: each player", "value score = 0 * count of my hand"])
def test_the_default_that_fits_the_game_is_taken(remix, score):
    assert load(remix(f"{score}\nuse handicap\n")).start(0).value("score", 0) == -5


def test_two_blocks_share_one_default(remix):
    assert titles(remix("use most points\nuse fully cooperative\n")).count("The deck runs out") == 1


def test_a_rule_of_a_default_can_be_extended_and_taken_out(remix):
    path = remix('use most points\nextend after turn "The deck runs out"\n    says "Really."\n')
    rule = next(rule for rule in load_rules(path).merged.rules if rule.title.text == "The deck runs out")
    assert rule.sentences[-1].text == "Really."
    assert "The deck runs out" not in titles(remix('use most points\nwithout "The deck runs out"\n'))


def test_a_title_can_be_taken_out_twice_and_given_anew(remix):
    text = 'use most points\nwithout "Rest"\nwithout "Rest"\nblock race\n    action nap "Rest"\n        says "Z."\n'
    assert "Rest" in titles(remix(text))


def test_use_from_a_file_of_your_own(remix, write):
    write("mine/blocks.rules", 'library\nblock relay\n    needs laps: number "How many?"\n    value far = laps * 2\n')
    assert load(remix('use relay\n    from "mine/blocks"\n    setting laps = 4\n')).start(0).value("far") == 8
    assert refusal(remix('use relay\n    from "mine/blocks"\n')) == ("unmet-need", "remix.rules", 3)
    assert refusal(remix('use melding\n    from "mine/blocks"\n')) == ("unknown-block", "remix.rules", 3)


def test_a_block_without_rules_is_a_label(remix):
    game = load_rules(remix("use relay\n"))
    assert [warning.code for warning in game.warnings] == ["label-only"]
    assert game.merged.blocks[-1].palette.id == "relay"


def test_the_tables_rules_come_first_but_its_endings_last(remix):
    path = remix(
        'block table\n    ending "Late"\n        when turn-number is 9\n    action nap "Nap"\n        says "Z."\n'
    )
    assert titles(path) == ["Nap", "One action", "Draw", "Rest", "Full hand", "Late"]
    assert len(load_rules(path).merged.blocks) == 3


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('without "Drwa"\n', "unknown-title", 3),
        ('use most points\nwithout "Drwa"\n', "unknown-title", 4),
        ('extend action draw "Drwa"\n    says "More."\n', "unknown-title", 3),
        ("without block bidding\n", "unknown-block", 3),
        ("use most pionts\n", "unknown-block", 3),
        ('action nap "Nap"\n    says "Z."\n', "outside-block", 3),
        ("setting take = 2\nsetting take = 3\n", "duplicate", 4),
        ("block table\n    use most points\n", "misplaced", 4),
        ('block table\n    needs deck: zone "Where?"\n', "misplaced", 4),
    ],
)
def test_a_mistake_is_shown_in_the_remix(remix, text, code, line):
    assert refusal(remix(text)) == (code, "remix.rules", line)


def test_a_mistake_in_the_base_is_shown_there(remix, write):
    write("base.rules", BASE.replace("top take of", "top qqqq of"), head="")
    assert refusal(remix("")) == ("unknown-name", "base.rules", 16)


def test_a_missing_base_or_library_is_shown_where_it_is_named(remix, write):
    assert refusal(write("lost.rules", 'remix "Lost" of "no/where"\n')) == ("missing-file", "lost.rules", 2)
    assert refusal(remix('use relay\n    from "nowhere"\n')) == ("missing-file", "remix.rules", 4)


def test_remixes_cannot_go_round_or_on_for_ever(write):
    write("one.rules", 'remix "One" of two\n')
    assert refusal(write("two.rules", 'remix "Two" of one\n')) == ("remix-cycle", "one.rules", 2)
    paths = [write(f"r{n}.rules", f'remix "R" of {f"r{n - 1}" if n else "base"}\n') for n in range(17)]
    assert titles(paths[15])
    assert refusal(paths[16])[0] == "too-deep"


def test_a_game_loads_again_from_its_links_alone(remix):
    first = read(remix("use most points\n"))
    wanted = titles(first)

    def copied(source):
        return Source(source.name, source.text, links={key: copied(each) for key, each in source.links.items()})

    assert "block:shared" in first.links
    assert titles(copied(first)) == wanted


def test_a_block_is_reopened_by_its_title_or_with_none():
    many = "".join(f'block race "R{number}"\n' for number in range(2000))
    text = BASE + many + 'block race "r7"\n    value a = 1\nblock race\n    value b = 1\n'
    merged = merge(Source("many.rules", text), Report())
    assert len(merged.blocks) == 2003
    assert [merged.definitions[name].block.title.text for name in "ab"] == ["R7", "Winning"]
