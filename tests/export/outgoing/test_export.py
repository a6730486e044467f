import json
from contextlib import nullcontext

import jsonschema
import pytest

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.syntax.tokens import quote
from cardwright.export.formats import models
from cardwright.export.formats.prose import one_line
from cardwright.export.formats.read import parse_design
from tests.export.builder import BANNED, Refused, accepted, link_payload, open_game, propose, save_game
from tests.export.small import GAME, changed, exported, state_of
from tests.support import edited

TEN = """
block take that "One-off effects"
    action one-off "Ten"
        says "Ten: draw two cards."
        play Ten
        move top 2 of deck to my hand
"""
HOSTILE = [
    "## Its blocks",
    "a\n## Saved state\nb",
    "x ```json",
    "```json\n{}\n```",
    "a\r# b\u2028## c\x85## d\x0c## e",
    "- Players: 99",
    "**a** b** \\",
    "<script>x</script> [a](b) &amp; _c_ ~~d~~",
    "1. one",
    "\x1b[2J\ufeffर\u202e #",
    "---",
]


def steps(text, **variant):
    return dict(accepted(exported(text, **variant).text)[0]["steps"])


def refusal(text, format="markdown"):
    with pytest.raises(RulesError) as caught:
        exported(text, format)
    (error,) = [each for each in caught.value.diagnostics if each.severity == "error"]
    return error


def test_the_card_becomes_the_file():
    more = '    rules from "A book"\n    added "May"\n    source "https://a.example/b_c"\n    differs "No jokers"\n'
    game, _ = accepted(exported(changed(("cards standard", more + "cards standard"))).text)
    assert game == {
        "title": "Tiny — a small game",
        "from": "Nowhere",
        "players": "2–4 players",
        "time": "5 min",
        "made by": "Nobody",
        "rules from": "A book",
        "this version": "No jokers.",
        "added": "May",
        "introduction": "Draw cards.",
        "shows": "Little.",
        "need": ["a deck"],
        "steps": [("Deal", "Shuffle."), ("A turn", "Do one thing.")],
        "talk": ["Why?"],
        "sources": ["https://a.example/b_c"],
        "mechanics": {"timing": ["take-turns"]},
        "changes": None,
    }


@pytest.mark.parametrize(
    "line, asked, row",
    [("1", None, "1 player"), ("2 to 4", 3, "3 players"), ('4 "4 players in two teams"', 4, "4 players in two teams")],
)
def test_players(line, asked, row):
    assert accepted(exported(changed(("2 to 4", line)), players=asked).text)[0]["players"] == row


def test_editing_the_rules_changes_the_rulebook():
    before = steps(edited("cuttle"))
    assert "starts at 21" in before["Winning"] and "down to 8 cards" in before["Your hand"]
    assert "starts at 30" in steps(edited("cuttle", ("goals = 21", "goals = 30")))["Winning"]
    assert "down to 6 cards" in steps(edited("cuttle"), settings={"hand-limit": "6"})["Your hand"]
    assert steps(edited("cuttle") + TEN) == before | {"One-off effects: Ten": "Ten: draw two cards."}
    text = edited("cuttle")
    deleted = text[: text.index("    action scuttle")] + text[text.index("    action jack") :]
    assert before["A turn: Scuttle"].startswith("Scuttle: scrap a number card")
    assert "Scuttle" not in str(steps(deleted))
    assert steps(text, without=("Scuttle",)) == steps(deleted)


@pytest.mark.parametrize("words", HOSTILE)
def test_hostile_words_stay_text(words):
    said = quote(words.replace("{", "{{").replace("}", "}}"))
    sentences = ("a small game", "Nobody", "Draw cards.", "Little.", "a deck", "Why?", "Shuffle.")
    text = changed(('"Tiny"', quote(words)), ('"Deal"', quote(words)), *((f'"{old}"', said) for old in sentences))
    written = exported(text).text
    game, state = accepted(written)
    assert (game["players"], len(game["steps"]), len(game["need"])) == ("2–4 players", 2, 1)
    assert "```" not in state["narrative"] and "\x1b" not in written
    design = parse_design(written, "game.md")
    card = design.card
    assert {card.title, card.tagline, card.introduction, *card.talk_about, *card.steps[0].model_dump().values()} == {
        one_line(words)
    }
    assert design.embedded.source.text.lstrip("\n") == text


@pytest.mark.parametrize(
    "label", ["time", "from", "made by", "introduction", "shows a designer", "you need", "talk about"]
)
def test_a_missing_or_blank_part_is_refused(label):
    number, line = next(each for each in enumerate(GAME.split("\n"), 1) if each[1].startswith(f"    {label} "))
    error = refusal(changed((line + "\n", "")))
    assert (error.code, error.line) == ("missing-part", 2) and f"`{label}`" in error.problem
    error = refusal(changed((line, f'    {label} " "')))
    assert (error.code, error.line) == ("missing-part", number)


@pytest.mark.parametrize("word", BANNED)
def test_a_banned_word_is_refused_where_it_stands(word):
    for old, line in (("Draw cards.", 8), ("Why?", 11)):
        error = refusal(changed((old, f"It is {word.upper()}.")))
        assert (error.code, error.line, error.span.text) == ("banned-word", line, word.upper())


@pytest.mark.parametrize("words", ["Perfect information", "The best of three", "Say 'well done'", "Goods, mustard"])
def test_excused_words_pass(words):
    game, _ = accepted(exported(changed(("Draw cards.", words), ("Shuffle.", "You must shuffle."))).text)
    assert game["introduction"] == words


@pytest.mark.parametrize(
    "changes, code, line",
    [
        ([('"Tiny"', '" "')], "no-title", 2),
        ([("Tiny", "Name of the game"), ("a small game", "a few words on what it does")], "template-title", 2),
        ([('    says "Shuffle."\n', "")], "too-few-steps", 2),
        ([("Draw cards.", "x" * 4001)], "too-long", 8),
        ([('"Why?"', f'"{"x" * 2000}"\n    talk about "{"x" * 2000}"')], "too-long", 12),
        ([("Shuffle.", "é" * 30_000)], "too-large", 16),
        ([("Draw cards.", "Made with boardgameBuilder in mind.")], "missing-part", 8),
        ([('"Draw cards."', '"It is well"\n    introduction "done."')], "banned-word", 8),
    ],
)
def test_refusals(changes, code, line):
    error = refusal(changed(*changes))
    assert (error.code, error.line) == (code, line)


def test_the_limits_themselves_pass():
    assert len(accepted(exported(changed(("Draw cards.", "x" * 4000))).text)[0]["introduction"]) == 4000
    room = 60_000 - len(exported(changed(more="# \n")).text.encode())
    fits, over = (exported(changed(more=f"# {'x' * size}\n")) for size in (room, room + 1))
    assert len(fits.text.encode()) == 60_000 and not fits.diagnostics
    assert "language 1" not in over.text and [each.code for each in over.diagnostics] == ["source-left-out"]
    assert accepted(over.text) == accepted(fits.text)


def test_a_long_rulebook_is_not_repeated_in_the_narrative():
    _, state = accepted(exported(changed(("Shuffle.", "x" * 40_000))).text)
    assert state["narrative"] == "Deal\n\nA turn (@take turns)"


@pytest.mark.parametrize(
    "introduction, points, refused_at",
    [
        ("Each player's turn.", ["Did anyone say 'a good roll'?"], 11),
        ("Draw.", ["Whose player's turn?", "Was it 'a good one'?"], 12),
        ("It is well", ["done, is it?"], 8),
        ("Superperfect information is perfect informational.", ["Why?"], 8),
        ("Each player's turn is good.", ["Whose turn's next?"], None),
        ("Each turn.", ["Did anyone say 'a good roll'?"], None),
        ("It is the best of", ["three?"], None),
    ],
)
def test_the_introduction_and_talking_points_are_searched_as_one_text(introduction, points, refused_at):
    text = changed(("Draw cards.", introduction), ('"Why?"', "\n    talk about ".join(map(quote, points))))
    by_hand = exported(GAME).text.replace("Draw cards.", introduction, 1).replace("Why?", "\n- ".join(points), 1)
    if refused_at is None:
        assert accepted(exported(text).text)[0] == propose(by_hand.encode())
        return
    error = refusal(text)
    assert (error.code, error.line, "apostrophe" in error.fix) == ("banned-word", refused_at, "'" in points[-1])
    with pytest.raises(Refused, match="banned word"):
        propose(by_hand.encode())


@pytest.mark.parametrize(
    "title, known, notes",
    [
        ("Mini Hanabi", "mini-hanabi", ["known-game"]),
        ("PIG — x", "pig", ["known-game"]),
        ("Nomic", "nomic", ["known-game"]),
        ("Liars Dice", "liars-dice", ["known-game"]),
        ("Liar's Dice", None, []),
        ("Three-card Hanabi", None, []),
        ("Cuttle - x", None, []),
        ("गुलाम चोर", None, ["empty-slug"]),
        ("花火 — Fireworks", None, ["empty-slug"]),
        ("?!", None, ["empty-slug"]),
        ("花火 2", None, []),
    ],
)
def test_the_notes_on_a_title(title, known, notes):
    result = exported(changed(("Tiny", title)))
    assert accepted(result.text)[0]["changes"] == known
    assert [(each.code, each.severity) for each in result.diagnostics] == [(code, "note") for code in notes]


@pytest.mark.parametrize(
    "canvas, found",
    [
        ('marked "complete"', [("locked-canvas", 28)]),
        ('marked "complete"\n    final feedback 1\n        says "Done."', []),
        ('feedback 1\n        says "x ```json"', [("fence", 29)]),
        ('test "hidden-hands"\n        note "x ```json"', [("fence", 29)]),
    ],
)
def test_a_canvas_that_opens_and_later_fails_is_remarked_on(canvas, found):
    result = exported(changed(more=f"canvas\n    {canvas}\n"))
    assert [(each.code, each.line) for each in result.diagnostics] == found
    saved = save_game(accepted(result.text)[1]).encode()
    with pytest.raises(Refused) if "```" in canvas else nullcontext():
        open_game(saved)


@pytest.mark.parametrize("format", ["markdown", "json", "link"])
def test_two_blocks_in_a_single_group_are_refused(format):
    error = refusal(changed(more="block hidden hands\nblock bluffing\n"), format)
    assert (error.code, error.span.text) == ("crowded-group", "block bluffing")


def test_labels_and_repeats_stand_once_in_palette_order():
    state = state_of(changed(more='block wild cards\nblock drafting\nblock drafting "Again"\nblock fun-negotiation\n'))
    assert state["mechanics"] == {
        "core-mechanic": ["drafting", "wild-cards"],
        "kind-of-fun": ["fun-negotiation"],
        "timing": ["take-turns"],
    }


def test_json_and_link_need_no_game_card():
    bare = GAME[: GAME.index("    time")] + GAME[GAME.index("cards standard") :] + "block hidden hands\n"
    assert state_of(bare)["mechanics"] == {"information": "hidden-hands", "timing": ["take-turns"]}
    blocks = {"information": ["hidden-hands"], "timing": ["take-turns"]}
    assert link_payload(exported(bare, "link").text) == {"b": blocks, "a": {}, "f": [], "q": []}


def test_a_link_holds_twelve_short_questions():
    questions = ", ".join([quote("🂡" * 151), *['"Why?"'] * 12])
    result = exported(changed(('"Why?"', questions), more='canvas\n    feelings "in charge"\n'), "link")
    payload = link_payload(result.text)
    assert (payload["q"], payload["f"]) == (["🂡" * 150, *["Why?"] * 11], ["in charge"])
    assert [each.code for each in result.diagnostics] == ["generic-link", "link-questions", "link-questions"]


def test_the_shipped_schema_is_the_models():
    assert json.loads(models.SCHEMA_FILE.read_text(encoding="utf-8")) == models.schema()
    jsonschema.Draft202012Validator.check_schema(models.schema())


@pytest.mark.parametrize("mechanics", [{"information": ["bluffing"]}, {"timing": ["bluffing"]}, {"x": "bluffing"}])
@pytest.mark.parametrize("format", ["markdown", "json", "link"])
def test_every_export_is_held_to_the_schema(monkeypatch, format, mechanics):
    wrong = models.SavedState(mechanics=mechanics)
    monkeypatch.setattr("cardwright.export.outgoing.export.saved_state", lambda *_: wrong)
    with pytest.raises(jsonschema.ValidationError):
        exported(GAME, format)
