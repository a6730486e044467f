"""Why a move is not legal."""

import random
import re

import pytest

from cardwright.dsl.source import bundled_games
from tests.support import shared_game


def near_misses(state, played, chance):
    """Moves of this moment and of others, as they are and with a word changed, dropped or added."""
    game = state.game
    labels = [label for attribute in game.rules.deck.attributes.values() for label in attribute.labels]
    words = [*game.cards, *labels, "0", "1", "2", "3", "99"]
    for move in [*(state.random_move(chance) for _ in range(3)), *chance.choices(played, k=4)]:
        parts, at = move.split(), chance.randrange(len(move.split()))
        yield move
        yield " ".join([*parts[:at], chance.choice(words if at else played).split()[0], *parts[at + 1 :]])
        yield " ".join(parts[:-1])
        yield f"{move} {chance.choice(words)}"


@pytest.mark.parametrize("name", bundled_games())
def test_why_is_empty_exactly_for_legal_moves_and_tells_no_secret(name):
    game, chance, past = shared_game(name), random.Random(1), []
    state = game.start(seed=1)
    while state.player is not None and len(past) < 80:
        past.append(state.clone())
        state.play(state.random_move(chance))
    played, refused = state.history, 0
    for state in chance.sample(past, min(8, len(past))):
        twin = state.resample(state.player, seed=2)
        legal = {(move.verb, *sorted(move.words)): move for move in state.legal_moves()}
        for text in near_misses(state, played, chance):
            reason, (verb, *words) = state.why(text), text.split() or [""]
            same = legal.get((verb, *sorted(words)))
            if same is None or same == text:  # between them are the same words in another order, which may matter
                assert (reason is None) == (same is not None), (text, reason)
            assert twin.why(text) == reason
            if reason is not None:
                refused += 1
                spoken = set(re.findall(r"[\w-]+", re.sub(r'`.*?`|".*?"', "", reason)))
                assert spoken & set(game.cards) <= set(text.split())
                assert reason.invalid or (reason.rule and f"line {reason.span.line} of" in reason), (text, reason)
    assert refused


@pytest.mark.parametrize(
    ("move", "rule", "words"),
    [
        ("scuttle 5H 9C", "Scuttle", "it is allowed `only if card is above target`"),
        ("jack JH 9C", "Queen's guard", "it is forbidden `when any Queen in"),
        ("scuttle 5H KD", "Scuttle", "KD is not on offer for `pick target: opponent's points`"),
        ("royal qd", "Queen", "you do not have QD"),
        ("one-off 10H", "Ace", 'nor any other rule for one-off: "Two", '),
        ("scuttle 5H", "Scuttle", "names nothing for `pick target"),
        ("draw 5H", "Draw", "too much after draw"),
        ("resolve", "One action", "not resolve"),
    ],
)
def test_it_names_the_rule_the_condition_and_the_line(move, rule, words):
    position = {"hand": [["5H", "JH", "10H"], ["KD"]], "points": [[], ["9C"]], "royals": [[], ["QS"]], "deck": ["QD"]}
    reason = shared_game("cuttle").start(position=position).why(move)
    assert (reason.rule, reason.invalid) == (rule, False) and words in reason
    assert reason.endswith(f"(line {reason.span.line} of cuttle.rules)")


@pytest.mark.parametrize("text", ["", "fly", "points 1X", "points " + "9" * 1000])
def test_text_that_is_no_move_is_invalid(text):
    reason = shared_game("cuttle").start(seed=1).why(text)
    assert reason.invalid and len(reason) < 200
