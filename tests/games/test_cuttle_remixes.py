"""Traditional Cuttle, and the games for three and for partners, ruling by ruling."""

import random

import pytest

from tests.support import shared_game, source

TRADITIONAL, THREE, PARTNERS = "cuttle-traditional", "cuttle-three", "cuttle-partners"
KINGS = ["KC", "KD", "KH", "KS"]
HOUSE_RULES = source("""
    language 1
    remix "House rules" of cuttle

    without "Hand limit"
    extend action draw "Draw"
        only if count of my hand is below hand-limit

    action one-off "Nine"
        play Nine
        pick target: 2 from opponent's points plus opponent's royals
        send target to opponent's hand

    without "Stalemate"
    block hand management "Your hand"
        after pass "New deck"
            when last passes moves are pass
            move scrap to deck
            shuffle deck
""")


def at(name, *moves, deck="3C 3D 4D", scrap="", **seats):
    """A position, then some moves. Seats are parted by `|`, and those left out have nothing."""
    game = shared_game(name)
    position = {"deck": deck.split(), "scrap": scrap.split()}
    for zone, text in seats.items():
        position[zone] = [cards.split() for cards in (text.split("|") + [""] * game.players)[: game.players]]
    return after(game.start(0, position=position), *moves)


def after(state, *moves):
    """`…` stands for everyone who is asked letting the move through."""
    for move in moves:
        if move != "…":
            state.play(move)
        while move == "…" and (declines := {"resolve", "allow"} & set(state.legal_moves())):
            state.play(declines.pop())
    return state


def moves(state, start=""):
    return {move for move in state.legal_moves() if move.startswith(start)}


def held(state, zone):
    return "|".join(" ".join(sorted(state.cards(zone, seat))) for seat in range(state.game.players))


def hands_in_sight(state, seat):
    return [pile.owner for pile in state.view(seat).piles if pile.zone == "hand" and pile.in_sight]


@pytest.mark.parametrize(
    ("name", "goals"), [(TRADITIONAL, [21, 14, 10, 7, 5]), (THREE, [14, 9, 5, 0, 0]), (PARTNERS, [21, 14, 10, 5, 0])]
)
def test_goals(name, goals):
    assert [at(name, royals=" ".join(KINGS[:kings])).value("goal", 0) for kings in range(5)] == goals


class TestTraditional:
    def test_there_is_no_hand_limit(self):
        state = at(TRADITIONAL, "draw", hand="AS 2S 3S 4S 5S 6S 7S 8S")
        assert (state.player, len(state.cards("hand", 0))) == (1, 9)

    def test_the_opponent_chooses_what_a_four_takes(self):
        state = at(TRADITIONAL, "one-off 4C", "…", hand="4C|5H 6H 7H")
        assert (state.player, moves(state)) == (1, {"discard 5H 6H", "discard 5H 7H", "discard 6H 7H"})

    def test_a_five_draws_two_with_no_discard(self):
        state = at(TRADITIONAL, "one-off 5C", "…", hand="5C KS")
        assert (state.player, held(state, "hand")) == (1, "3C 3D KS|")

    def test_a_three_takes_an_earlier_three_but_not_itself(self):
        assert moves(at(TRADITIONAL, "one-off 3S", "…", hand="3S", scrap="3H")) == {"take 3H"}

    def test_a_seven_plays_one_card(self):
        state = at(TRADITIONAL, "one-off 7C", "…", hand="7C 9S", deck="KH 10D")
        assert (moves(state), state.cards("deck")) == ({"royal KH"}, ["10D"])

    @pytest.mark.parametrize("table", [{}, {"points": "5H", "royals": "QH"}])
    def test_a_seven_scraps_what_cannot_be_played(self, table):
        state = at(TRADITIONAL, "one-off 7C", "…", hand="7C", deck="JH 10D", **table)
        assert (state.player, sorted(state.cards("scrap"))) == (1, ["7C", "JH"])

    @pytest.mark.parametrize(
        ("table", "target"),
        [({"points": "5H"}, "5H"), ({"points": "5H|6H"}, "6H"), ({"points": "5H|6H", "royals": "|QH"}, "5H")],
    )
    def test_a_sevens_jack_gives_a_card_away_only_with_nothing_to_steal(self, table, target):
        assert moves(at(TRADITIONAL, "one-off 7C", "…", hand="7C", deck="JH", **table)) == {f"jack JH {target}"}

    def test_a_jack_from_the_hand_gives_nothing_away(self):
        assert not moves(at(TRADITIONAL, hand="JH", points="5H"), "jack")

    @pytest.mark.parametrize("card", ["2S", "9S"])
    def test_twos_and_nines_aim_at_either_sides_royals_and_at_no_point_card(self, card):
        state = at(TRADITIONAL, hand=card, royals="KC|8H", points="5H|6H")
        assert moves(state, "one-off") == {f"one-off {card} KC", f"one-off {card} 8H"}

    def test_a_nine_does_not_freeze(self):
        assert "royal KH" in moves(at(TRADITIONAL, "one-off 9S KH", "…", hand="9S", royals="|KH"))


@pytest.mark.parametrize("name", [THREE, PARTNERS])
class TestMoreSeats:
    def test_the_deal(self, name):
        state = shared_game(name).start(1)
        assert {len(state.cards("hand", seat)) for seat in range(state.game.players)} == {5}
        assert (state.player, len(state.cards("deck"))) == (0, 54 - 5 * state.game.players)

    def test_the_hand_limit_is_seven(self, name):
        state = at(name, "draw", hand="AS 2S 3S 4S 5S 6S 7S")
        assert (state.player, len(moves(state, "discard"))) == (0, 8)

    def test_an_empty_deck_opens_no_hand(self, name):
        assert hands_in_sight(at(name, hand="AS|2S|3S", deck=""), 0) == [0]

    def test_glasses_show_the_opposing_hands(self, name):
        state = at(name, royals="8S")
        assert hands_in_sight(state, 0) == ([0, 1, 2] if name == THREE else [0, 1, 3])
        assert hands_in_sight(state, 2) == [2]

    def test_every_opponent_is_asked_even_with_no_two(self, name):
        state, asked = at(name, "one-off AS", hand="AS"), []
        while moves(state) == {"resolve"}:
            asked.append(state.player)
            state.play("resolve")
        assert asked == ([1, 2] if name == THREE else [1, 3])

    def test_everyone_gets_to_pass_before_a_stalemate(self, name):
        state = at(name, *["pass"] * (shared_game(name).players - 1), deck="")
        assert after(state, "pass").outcome.reason == "Stalemate"

    def test_a_joker_has_no_other_use(self, name):
        assert moves(at(name, hand="Red-Joker", points="|AS")) == {"draw"}

    def test_a_queen_guards_all_but_herself_from_a_joker(self, name):
        state = at(name, hand="Red-Joker", royals="|QH KH 8H")
        assert {move.split()[2] for move in moves(state, "joker")} == {"QH"}

    def test_random_games_keep_the_table_in_order(self, name):
        game, stolen = shared_game(name), 0
        for seed in range(30):
            state, generator = game.start(seed), random.Random(seed)
            while state.player is not None:
                state.play(state.random_move(generator))
                for seat in range(game.players):
                    for card in state.cards("points", seat):
                        assert card[0] in "A123456789"
                        assert set(state.cards("jacks", card)) <= {"JC", "JD", "JH", "JS"}
                    for card in state.cards("royals", seat):
                        assert card[0] in "8QK"
                        assert set(state.cards("jacks", card)) <= {"Red-Joker", "Black-Joker"}
                        stolen += len(state.cards("jacks", card))
            reached = {s for s in range(game.players) if state.value("score", s) >= state.value("goal", s)}
            assert bool(reached) == (state.outcome.reason == "Goal")
        assert stolen


class TestThree:
    def twice_stolen(self, card):
        return at(THREE, "jack JC 9H", "jack JD 9H", hand=f"JC|JD|{card}", points="||9H")

    @pytest.mark.parametrize("card", ["2S", "9S"])
    def test_only_the_top_jack_leaves_and_the_card_goes_back_one_step(self, card):
        state = self.twice_stolen(card)
        assert f"one-off {card} JC" not in moves(state)
        assert held(after(state, f"one-off {card} JD", "…"), "points") == "9H||"

    def test_a_six_sends_a_card_all_the_way_home(self):
        assert held(after(self.twice_stolen("6S"), "one-off 6S", "…"), "points") == "||9H"

    def test_a_royal_goes_back_when_its_joker_leaves(self):
        state = at(THREE, "joker Red-Joker KH", hand="Red-Joker|2S", royals="||KH")
        assert held(state, "royals") == "KH||"
        assert held(after(state, "one-off 2S Red-Joker", "…"), "royals") == "||KH"

    @pytest.mark.parametrize("move", ["one-off 2S KH", "one-off 6S"])
    def test_a_joker_is_scrapped_with_its_royal(self, move):
        state = at(THREE, "joker Red-Joker KH", move, "…", hand="Red-Joker|2S 6S", royals="||KH")
        assert set(state.cards("scrap")) == {move.split()[1], "KH", "Red-Joker"}

    def test_a_four_hits_one_named_opponent_who_has_cards(self):
        assert moves(at(THREE, hand="4S||5H"), "one-off") == {"one-off 4S 2"}
        assert held(at(THREE, "one-off 4S 2", "…", hand="4S|KH KD|5H 6H"), "hand") == "|KD KH|"

    def test_a_bystander_may_counter(self):
        state = at(THREE, "one-off 9S 5H", "resolve", "counter 2S", "…", hand="9S||2S", points="|5H")
        assert held(state, "points") == "|5H|"

    def test_two_players_at_their_goals_share_the_win(self):
        position = {
            "hand": [["6S"], [], []],
            "points": [["5C", "6C"], ["10H"], ["10D"]],
            "jacks": {"5C": ["JC"], "6C": ["JD"]},
            "robbed": {"JC": 1, "JD": 2},
        }
        assert after(shared_game(THREE).start(0, position=position), "one-off 6S", "…").outcome.winners == (1, 2)


class TestPartners:
    def test_points_and_kings_are_not_pooled(self):
        state = at(PARTNERS, points="10S 9S||10H 9H", royals="|KC")
        assert (state.outcome, state.value("goal", 1), state.value("goal", 3)) == (None, 14, 21)

    def test_a_jack_moves_any_card_to_any_other_player(self):
        state = at(PARTNERS, hand="JC", points="5H|6H")
        assert moves(state, "jack") == {f"jack JC {to}" for to in ("5H 1", "5H 2", "5H 3", "6H 0", "6H 2", "6H 3")}

    def test_a_joker_can_hand_a_partner_the_winning_king(self):
        state = at(PARTNERS, "joker Red-Joker KH 2", "…", hand="Red-Joker", royals="|KH", points="||10S 4S")
        assert state.outcome.winners == (0, 2)

    def test_a_partner_is_not_attacked(self):
        state = at(PARTNERS, hand="2S 4S 9S||KD", points="||AC", royals="||KH")
        assert not moves(state, "one-off") | moves(state, "scuttle")

    @pytest.mark.parametrize("move", ["royal KC", "royal QC", "glasses 8C", "joker Red-Joker KH 0"])
    def test_a_nine_out_of_turn_sends_a_royal_back_and_costs_no_turn(self, move):
        card = move.split()[1]
        state = at(PARTNERS, move, "bounce 9S", "…", hand=f"{card}|9S", royals="|KH")
        assert (held(state, "hand"), held(state, "royals")) == (f"{card}|||", "|KH||")
        assert (state.player, state.cards("scrap")) == (1, ["9S"])

    def test_a_royal_from_a_seven_is_sent_to_the_hand(self):
        state = at(PARTNERS, "one-off 7C", "…", "royal KC", "bounce 9S", "…", hand="7C|9S", deck="KC 3D")
        assert (held(state, "hand"), state.cards("revealed"), state.cards("deck")) == ("KC|||", [], ["3D"])

    def test_a_partner_may_counter_that_nine(self):
        state = at(PARTNERS, "royal KC", "bounce 9S", "counter 2S", "…", hand="KC|9S|2S")
        assert (held(state, "royals"), sorted(state.cards("scrap"))) == ("KC|||", ["2S", "9S"])

    def test_a_queen_guards_against_that_nine(self):
        assert moves(at(PARTNERS, "royal KC", hand="KC|9S", royals="QC")) == {"allow"}

    def test_being_asked_gives_away_no_nine(self):
        with_nine = at(PARTNERS, "royal KC", "allow", hand="KC|9S||8S")
        without = at(PARTNERS, "royal KC", "allow", hand="KC|8S||9S")
        assert with_nine.view(0) == without.view(0)


class TestHouseRules:
    """Other rules that Cuttle has been played by take a few lines each."""

    @pytest.mark.parametrize(("hand", "draws"), [("AS 2S 3S 4S 5S 6S 7S", True), ("AS 2S 3S 4S 5S 6S 7S 8S", False)])
    def test_no_drawing_at_the_hand_limit(self, hand, draws):
        assert bool(moves(at(HOUSE_RULES, hand=hand), "draw")) == draws

    def test_a_nine_returns_two_cards(self):
        state = at(HOUSE_RULES, "one-off 9S 5H KH", "…", hand="9S", points="|5H", royals="|KH")
        assert {"points 5H", "royal KH"} <= moves(state)

    def test_three_passes_make_a_new_deck(self):
        state = at(HOUSE_RULES, "pass", "pass", "pass", deck="", scrap="5H 6H")
        assert (sorted(state.cards("deck")), moves(state)) == (["5H", "6H"], {"draw"})
