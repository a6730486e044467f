"""The cards in an exported rulebook."""

import cardwright
from cardwright.dsl.load import Variant
from cardwright.export.formats.embedded import write_embedded
from cardwright.export.outgoing.export import export
from tests.export import builder
from tests.support import edited, source


def exported(*cards):
    text = edited("courtiers", ("zone deck:", "\n".join([*cards, "zone deck:"])))
    rules = cardwright.load(source(text)).rules
    result = export(rules)
    return rules, result, builder.propose(result.text.encode())["need"]


def test_each_card_is_listed_with_its_copies_numbers_words_and_text():
    need = builder.propose(export(cardwright.load("skirmish").rules).text.encode())["need"]
    assert "Grave Robber ×2: cost 2, attack 2, health 2, Creature. When it dies, draw a card." in need
    assert len(need) == 2 + 24


def test_a_plain_deck_has_no_list():
    assert "×" not in export(cardwright.load("mini-hanabi").rules).text


def test_a_cards_name_and_text_stay_text():
    *_, need = exported('card "## Sly <b>", 1 copy\n    says "![x](y) ``` <script>"')
    assert need[-1] == r"\## Sly \<b> ×1. !\[x](y) ``\` \<script>"


def test_a_list_that_is_too_long_is_cut_with_a_note_and_the_rules_stay():
    rules, result, need = exported(*(f'card "Page {n}", 1 copy\n    says "{"é" * 80}"' for n in range(200)))
    assert 59_000 < len(result.text.encode()) <= 60_000 and "cards-left-out" in [d.code for d in result.diagnostics]
    assert need[-1].startswith(f"{208 - (len(need) - 3)} more of the game's cards")
    assert write_embedded(rules.merged.source, Variant()) in result.text
