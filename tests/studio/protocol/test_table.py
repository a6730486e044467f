"""The table through the protocol: picks, names, covers, edits and saves."""

import itertools
import json
import re
import textwrap
from pathlib import Path
from types import SimpleNamespace

import pytest

import cardwright
from cardwright.playtest.bots import Bot
from cardwright.workbench.table import match, start
from tests.interpreter.sight.bears import HURT, TABLE
from tests.studio.protocol.tables import BOT, PERSON, RANDOM, Player
from tests.studio.support import Refused, copy_of, project_of
from tests.support import on_a_table

DATA = Path(__file__).parents[2] / "data"
CROWD = project_of((DATA / "crowd.rules").read_text(encoding="utf-8"))
NIM = project_of((DATA / "nim.rules").read_text(encoding="utf-8"))
ANA, BEN = ({"kind": "human", "name": name} for name in ("Ana", "Ben"))


def labels(choices):
    return [each["label"] for each in choices]


def line_at(player, place):
    return player.project["files"][place["file"]].split("\n")[place["line"] - 1].strip()


@pytest.fixture
def cuttle():
    """The hands are AC 6D 7D 8H KD, and 5S 6C 6H 8C QD KS."""
    return Player(copy_of("cuttle"), [ANA, BEN])


def take_turn(player, move):
    player.do("uncover")
    player.play(move)


def test_a_card_leads_to_its_plays_and_its_targets(cuttle):
    take_turn(cuttle, "draw")
    take_turn(cuttle, "points 6H")
    cuttle.do("uncover")
    step = cuttle.after(cuttle.step["lit"][cuttle.spot("8H")])
    assert (step["so_far"], labels(step["plays"])) == ("8♥", ["Points", "Glasses", "Scuttle…"])
    assert {spot: each["move"] for spot, each in step["lit"].items()} == {cuttle.spot("6H"): "scuttle 8H 6H"}
    weaker = cuttle.ask("step", starts=cuttle.step["lit"][cuttle.spot("6D")]["starts"])
    assert labels(weaker["barred"]) == ["Scuttle"]
    (bar,) = cuttle.ask("why", words=weaker["barred"][0]["words"])
    assert line_at(cuttle, bar["place"]) == "only if card is above target"
    (bar,) = cuttle.ask("why_not", starts=weaker["step"]["starts"], spot=cuttle.spot("6H"))
    assert (bar["move"], line_at(cuttle, bar["place"])) == ("Scuttle 6♦ → 6♥", "only if card is above target")
    (bar,) = cuttle.ask("why_not", starts=[["scuttle", "8H"]], spot=cuttle.spot("KD"))
    assert bar["reason"] == "K♦ is not on offer for `pick target: opponent's points`."


def test_a_card_that_is_not_asked_for_says_what_is():
    player = Player(copy_of("oh-hell"))
    player.wait()
    spot = player.pile("Your hand")["pieces"][0]["spot"]
    assert [bar["rule"] for bar in player.ask("why_not", starts=[], spot=spot)] == ["Bids come first"]


def test_several_cards_are_picked_and_put_back():
    player = Player(CROWD)
    first, second = (piece["spot"] for piece in player.pile("Your hand")["pieces"][:2])
    both = player.after(player.after(player.step["lit"][first])["lit"][second])
    assert (both["several"], set(both["picked"]), both["prompt"]) == (True, {first, second}, "Pick up to 6 more cards.")
    assert set(player.ask("step", starts=both["picked"][first]["undone"])["step"]["picked"]) == {second}
    player.do("play", move=both["plays"][0]["move"])
    assert player.pile("Your hand")["count"] == 6


def test_a_full_table_with_large_piles():
    player = Player(CROWD, [PERSON, *[RANDOM] * 11])
    assert [each["area"]["name"] for each in player.shown["scene"]["far"]] == [
        "Bot",
        *(f"Bot {n}" for n in range(2, 12)),
    ]
    heap = player.pile("The heap")
    assert (heap["shape"], len(heap["pieces"]), len(heap["inside"])) == ("stack", 1, 100)
    fetch, boast, _ = player.step["plays"]
    assert len(player.after(fetch)["tray"]) == 100
    amounts = player.after(player.after(boast)["lit"]["player 11"])
    assert (amounts["so_far"], len(amounts["values"])) == ("Boast Bot 11 → …", 200)
    (bar,) = player.ask("why_not", starts=boast["starts"], spot="player 0")
    assert bar["reason"] == "Picking you is not on offer for `pick friend: others`."


def test_only_the_copy_that_is_clicked_is_meant():
    deal = 'setup "Deal"\n    as each player\n        move top 2 of deck to my field\n'
    ending = 'ending "End"\n    when turn-number is above 30\n    winner is me\n'
    player = Player(project_of(TABLE + HURT + 'block race "More"\n' + textwrap.indent(deal + ending, "    ")))
    player.play("hurt Bear@0")
    plain, hurt = player.pile("Your field")["pieces"]
    assert (plain["notes"], hurt["notes"]) == ([], ["damage 1"])
    player.play(player.after(player.step["lit"][hurt["spot"]])["plays"][0]["move"])
    assert [piece["notes"] for piece in player.pile("Your field")["pieces"]] == [[], ["damage 2"]]


def test_a_hand_that_its_holder_cannot_see_is_played_by_position():
    player = Player(copy_of("mini-hanabi"), [ANA, BEN, PERSON])
    player.do("uncover")
    assert [piece["word"] for piece in player.pile("Your hand")["pieces"]] == [None] * 3
    assert labels(player.after(player.step["lit"]["hand/0@2"])["plays"]) == ["Launch card 2"]
    hint = player.after(player.step["lit"]["player 1"])["values"][0]
    player.play(hint["move"])
    player.do("uncover")
    assert player.shown["log"][-1]["line"] == "Ana: hint you → Red"
    assert [piece["notes"][0] for piece in player.pile("Your hand")["pieces"]] == ["not Red", "not Red", "Red"]


def test_a_trick_lies_in_the_middle_and_its_last_card_rests_there():
    player = Player(copy_of("mendikot"), [RANDOM] * 4)
    while len(player.do("advance")["journeys"]) < 4:
        assert [pile["name"] for pile in player.shown["scene"]["middle"]["piles"]] == ["Bot", "Bot 2", "Bot 3", "Bot 4"]
    ways = sorted(
        [(stop["pile"].split("/")[0], stop["wave"]) for stop in each["stops"]] for each in player.shown["journeys"]
    )
    assert ways == [[("hand", 0), ("trick", 1), ("taken", 2)], *[[("trick", 0), ("taken", 2)]] * 3]


@pytest.mark.parametrize(
    ("chairs", "names"),
    [
        ([BOT, PERSON, RANDOM], ["Bot", "You", "Bot 2"]),
        ([PERSON, PERSON, BOT], ["Player 1", "Player 2", "Bot"]),
        ([ANA, ANA, {"kind": "human", "name": " you "}], ["Ana", "Ana 2", "Player 3"]),
        ([{"kind": "human", "name": "bot"}, BOT, {"kind": "human", "name": "x" * 99}], ["bot", "Bot 2", "x" * 20]),
    ],
)
def test_no_two_players_have_one_name(chairs, names):
    scene = Player(copy_of("pig"), chairs).shown["scene"]
    seated = sorted(filter(None, (scene["near"], *scene["far"])), key=lambda each: each["seat"])
    assert [each["area"]["name"] for each in seated] == names


def test_a_designer_s_sentence_about_the_viewer_reads_well():
    player = Player(NIM)
    player.edit("add amount to taken", 'add amount to taken\n        announce "{me} takes {amount}."')
    assert player.do("play", move="take 2")["log"][-1]["details"][-1] == "Your side takes 2."


def test_a_covered_table_tells_nothing_of_any_hand(cuttle):
    hands = re.compile(r"\b(?:AC|6D|7D|KD|5S|6C|6H|8C|QD|KS|[AK67Q58]\\u266[036]|6\\u2665)")
    assert (cuttle.shown["heading"], hands.search(cuttle.text)) == ("Pass the screen to Ana", None)
    assert hands.search(json.dumps(cuttle.do("uncover")))
    cuttle.play("points 8H")
    assert (cuttle.shown["heading"], hands.search(cuttle.text)) == ("Pass the screen to Ben", None)
    assert not hands.search(json.dumps(cuttle.ask("log")))
    for op, args in {
        "hints": {},
        "step": {"starts": []},
        "play": {"move": "draw"},
        "concede": {},
        "review": {},
    }.items():
        with pytest.raises(Refused):
            cuttle.ask(op, **args)
    assert cuttle.do("undo")["notes"] == ["Took back Ana's last move."]
    take_turn(cuttle, "draw")
    assert cuttle.do("uncover")["notes"] == ["A move of Ana's was taken back."]


def test_an_edit_tells_no_secret_to_the_next_person_and_leaves_the_cover_as_it_was():
    player = Player(copy_of("hearts"), [ANA, BEN, RANDOM, RANDOM])
    player.do("uncover")
    player.play(" ".join(["pass", *player.match.state.cards("hand", 0)[:3]]))
    player.do("uncover")
    player.play(" ".join(["pass", *player.match.state.cards("hand", 1)[:3]]))
    player.do("uncover")
    change = player.edit("pass-cards = 3", "pass-cards = 2")
    assert change["words"].startswith("Move 1, Ana's secret move, no longer fits")
    assert player.shown["stage"] == "asking"


def test_a_choice_made_at_once_stays_secret():
    player = Player(copy_of("goofspiel"), [ANA, BEN])
    take_turn(player, "bid 5S")
    assert player.do("uncover")["log"][-1] | {"number": 0} == {
        "number": 0,
        "seat": 0,
        "line": "Ana has chosen.",
        "details": [],
    }


def test_a_secret_pick_is_told_by_its_size():
    player = Player(copy_of("cheat"), [ANA, BEN, BOT])
    player.do("uncover")
    rank, cards = player.step["values"][0]["label"], player.match.state.cards("hand", 0)[:2]
    player.play(f"claim {rank} {' '.join(cards)}")
    assert player.do("uncover")["heading"] == f"Ben, your answer to Ana's “claim {rank} → 2 hidden cards”"


def test_hints_undo_concede_review_and_again():
    player = Player(copy_of("cuttle"))
    assert not player.shown["can_undo"]
    player.play(player.ask("hints")[0]["move"])
    assert (player.do("undo")["moves"], player.shown["notes"][0][:10]) == (0, "Took back ")
    player.play("draw")
    assert player.do("concede")["heading"] == "You concede. Bot wins."
    while isinstance(review := player.ask("review"), float):
        assert 0 < review <= 1
    assert [course["player"] for course in review["courses"]] == ["You", "Bot"]
    assert review["talking_points"]
    assert player.do("undo")["notes"] == ["The game goes on.", "The review has shown this game's secrets."]
    player.sit(player.ask("again", project=player.project))
    assert (player.seating["seed"], player.shown["moves"], player.shown["notes"]) == ("2", 0, [])


def test_after_an_edit_the_game_carries_on():
    player = Player(NIM, [PERSON, RANDOM])
    player.play("take 3")
    change = player.edit("sticks = 13", "sticks = 20")
    assert (change["words"], player.shown["moves"]) == ("The game carries on under your new rules.", 2)
    assert player.match.state.value("sticks") == 20

    change = player.edit("add amount", "add amuont")
    assert (change["kind"], line_at(player, change["diagnostics"][0]["place"])) == ("mistakes", "add amuont to taken")
    player.play("take 1")
    assert player.edit("add amuont", "add amount") is None

    change = player.edit("most = 3", "most = 2")
    assert change["words"].startswith(
        'Move 1, your “take 3”, no longer fits: the rule "Take" bars it, since 3 is outside'
    )
    assert (player.shown["moves"], change["offer"]) == (4, "Go on from just before move 1")
    player.sit(player.ask("reload", project=player.project, go_back=True))
    assert (player.shown["moves"], labels(player.step["values"])) == (0, ["1", "2"])

    assert "another number of players" in player.edit("players 2", "players 3")["words"]
    assert player.call("counts", project=player.project) == [3]


def test_a_rule_that_fails_leads_to_its_line_and_can_be_mended():
    player = Player(CROWD)
    player.play("split")
    assert line_at(player, player.shown["failure"]["place"]) == "add 12 / score to score"
    assert (player.shown["stage"], player.shown["moves"]) == ("asking", 0)

    failing = NIM["files"]["game.rules"].replace("add amount to", "add amount / taken to")
    player = Player(project_of(failing), [RANDOM, PERSON])
    player.wait()
    assert (player.shown["stage"], player.shown["failure"]["code"]) == ("broken", "division")
    player.edit("amount / taken", "amount")
    player.wait()
    assert player.shown["stage"] == "asking"


@pytest.mark.parametrize(
    ("chairs", "told"),
    [
        ([PERSON, RANDOM], ["You: go", "A card goes from the deck to Bot's hand.", "Share: now 0."]),
        ([RANDOM, RANDOM], ["Bot: go", "A card goes from the deck to Bot 2's hand.", "Share: now 0."]),
        ([ANA, BEN], []),
    ],
)
def test_a_move_is_told_up_to_the_rule_that_fails_and_keeps_its_secrets(chairs, told):
    rules = """
track share: shared, starts with 1
block table
    action go "Go"
        shuffle deck
        move top of deck to left's hand
        set share to 0
        set share to 6 / share
"""
    player = Player(project_of(on_a_table(rules).text), chairs)
    player.do("uncover")
    player.do("advance") if chairs[0] is RANDOM else player.play("go")
    assert player.shown["failure"]["code"] == "division"
    assert [line for each in player.shown["lead_up"] for line in (each["line"], *each["details"][1:])] == told


def test_a_save_goes_on_as_the_game_would_have_and_opens_in_the_terminal(tmp_path):
    player = Player(copy_of("crazy-eights"), [ANA, BOT], seed="7")
    player.play(player.match.state.legal_moves()[0])
    save = player.ask("save")
    other = Player(player.project, save=save)
    assert other.seating == {"chairs": [ANA, BOT], "seed": "7"}
    for _ in range(5):
        for each in (player, other):
            each.play(each.match.state.legal_moves()[0])
    assert other.shown == player.shown
    (tmp_path / "save.json").write_text(player.ask("save"), encoding="utf-8")
    assert start.resume(tmp_path / "save.json").state.history == player.match.state.history


def test_a_save_from_the_terminal_keeps_its_settings():
    player = Player(copy_of("pig"), save=cardwright.load("pig", settings={"goal": 9}).start(1).save())
    assert player.shown["scene"]["near"]["area"]["gauges"] == [{"name": "score", "words": "0", "goal": "9"}]


@pytest.mark.parametrize(
    ("op", "args", "message"),
    [
        ("start", {"project": NIM, "seed": "lucky"}, "A seed is a whole number"),
        ("start", {"project": NIM, "chairs": [PERSON] * 3}, "mistake"),
        ("resume", {"project": NIM, "save": "{"}, "not a Cardwright save"),
        ("undo", {"match": "gone"}, "start again"),
    ],
)
def test_refusals(ask, op, args, message):
    with pytest.raises(Refused, match=message):
        ask(f"table.{op}", **args)


def test_a_pick_says_what_it_is_for(cuttle):
    take_turn(cuttle, "draw")
    take_turn(cuttle, "one-off 5S")
    take_turn(cuttle, "resolve")
    assert cuttle.do("uncover")["log"][-1]["line"] == "Ana: resolve (lets it stand)"
    assert (cuttle.step["prompt"], cuttle.step["detail"][:43]) == (
        "Pick a lit card.",
        "Five: if the deck has a card, discard one i",
    )
    confirming = cuttle.after(next(iter(cuttle.step["lit"].values())))
    assert (confirming["detail"], confirming["plays"][0]["detail"][:5]) == ("", "Five:")
    take_turn(cuttle, confirming["plays"][0]["move"])
    take_turn(cuttle, "points 7D")
    cuttle.do("uncover")
    assert cuttle.ask("step", starts=[["scuttle", "8C"]])["step"]["detail"].startswith("Scuttle: scrap a number card")


def test_cards_that_are_turned_up_to_be_played_all_lie_in_sight(cuttle):
    take_turn(cuttle, "one-off 7D")
    take_turn(cuttle, "resolve")
    cuttle.do("uncover")
    assert {piece["word"] for piece in cuttle.pile("The revealed pile")["pieces"]} == {"9D", "JC"}
    assert (set(cuttle.step["lit"]), cuttle.step["tray"]) == ({cuttle.spot("9D")}, [])
    assert [bar["rule"] for bar in cuttle.ask("why_not", starts=[], spot=cuttle.spot("JC"))] == ["Jack"]


def test_the_table_says_what_the_game_is_and_why_it_ended():
    player = Player(copy_of("cuttle"), [RANDOM, RANDOM])
    about, endings = player.shown["introduction"]
    assert about.startswith("Two players race") and endings.startswith("You win as soon as your points reach")
    player.wait()
    assert player.shown["says"] == ["“You win as soon as your points reach your goal, which starts at 21.”"]


@pytest.mark.parametrize(("tick", "imagined"), [(0.01, 4000), (0.1, 1000), (60, 200)])
def test_a_hint_imagines_less_where_it_would_take_long(monkeypatch, tick, imagined):
    player, asked, clock = Player(NIM), [], itertools.count(0, tick)
    monkeypatch.setattr(match, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    monkeypatch.setattr(match, "Bot", lambda simulations, seed: asked.append(simulations) or Bot(simulations, seed))
    assert player.ask("hints")
    assert asked[-1] == imagined


def test_a_card_and_then_a_pile_make_a_move():
    player = Player(copy_of("klondike"), seed="3")
    column, gap = player.pile("Column 7"), player.pile("Foundation 1")
    assert (column["shape"], gap["shape"], player.pile("Column 1")["row"]["across"]) == ("column", "top", 7)
    assert [piece["word"] for piece in column["pieces"]] == ["AD", *[None] * 6]
    step = player.after(player.step["lit"][player.spot("AD")])
    assert {spot: choice["move"] for spot, choice in step["lit"].items()} == {gap["id"]: "put AD foundation-1"}
    for spot in (player.pile("Foundation 2")["id"], player.spot("QC")):
        (bar,) = player.ask("why_not", starts=step["starts"], spot=spot)
        assert bar["reason"].startswith("It is allowed `only if")
