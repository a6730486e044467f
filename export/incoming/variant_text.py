"""The lines of a remix that do what `--players`, `--set` and `--without` did."""

from cardwright.blocks import palette
from cardwright.dsl.load import Variant
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.typed.nodes import Checked


def players_lines(variant: Variant) -> list[str]:
    """For the game card."""
    return [f"players {variant.players}"] if variant.players else []


def option_lines(variant: Variant, game: Checked) -> list[str]:
    """`game` is the one that was loaded with this variant."""
    names = {fold(word_for(card.name)): card.name for card in game.cards.values()}
    settings, cards = [], dict[str, list[str]]()
    for name, given in variant.settings.items():
        card, dot, attribute = name.rpartition(".")
        value = " ".join(given.split())
        if dot:
            trait = f"    {word_for(attribute)} {_trait(value)}"
            cards.setdefault(names.get(fold(word_for(card)), card), []).append(trait)
        else:
            settings.append(f"setting {name} = {value}")
    sections = [line for card, traits in cards.items() for line in (f"card {quote(card)}", *traits)]
    return [*settings, *sections, *(_without(title, game) for title in variant.without)]


def _trait(value: str) -> str:
    if value.lstrip("+-").isdigit():
        return value.removeprefix("+")
    return ", ".join(word_for(word) for word in value.split(","))


def _without(title: str, game: Checked) -> str:
    kind, _, name = " ".join(title.split()).partition(" ")
    if fold(kind) == "block" and (block := palette.find(name)):
        return f"without block {palette.written(block)}"
    if fold(kind) == "card" and name and all(rule.title.key != fold(title) for rule in game.merged.removed_rules):
        return "without card " + quote(name.strip('" '))
    return f"without {quote(title)}"
