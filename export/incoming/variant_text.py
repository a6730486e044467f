"""The lines of a remix that do what `--players`, `--set` and `--without` did."""

from collections.abc import Iterable, Mapping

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
    return [*setting_lines(variant.settings, game), *without_lines(variant.without, game)]


def setting_lines(settings: Mapping[str, str], game: Checked, was: Mapping[str, str] = {}) -> list[str]:
    """From the names and values that `--set` takes. The last for a number counts. `was` has old values, to be noted."""
    names = {fold(word_for(card.name)): card.name for card in game.cards.values()}
    plain, cards = dict[str, str](), dict[str, dict[str, str]]()
    for name, given in settings.items():
        card, dot, attribute = name.rpartition(".")
        value, note = " ".join(given.split()), f"  # was {was[name]}" if name in was else ""
        if dot:
            called, key = names.get(fold(word_for(card)), card), fold(word_for(attribute))
            cards.setdefault(called, {})[key] = f"    {key} {_trait(value)}{note}"
        else:
            plain[fold(name)] = f"setting {name} = {value}{note}"
    sections = (line for card, traits in cards.items() for line in (f"card {quote(card)}", *traits.values()))
    return [*plain.values(), *sections]


def without_lines(titles: Iterable[str], game: Checked) -> list[str]:
    """From what `--without` takes."""
    return [_without(title, game) for title in dict.fromkeys(titles)]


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
