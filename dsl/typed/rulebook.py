"""The rules in words: setup and each titled block are the steps, made of their rules' sentences."""

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Block, Rule
from cardwright.dsl.records import record
from cardwright.dsl.typed.card_roles import has_own_cards
from cardwright.dsl.typed.deck import Card
from cardwright.dsl.typed.nodes import Checked


@record
class Step:
    title: str
    sentences: tuple[str, ...]
    rules: tuple[Rule, ...]
    span: Span

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


def sentences(game: Checked, rule: Rule) -> tuple[str, ...]:
    """A card's ability that has no sentence of its own has the card's text."""
    if rule.card_key and not rule.sentences:
        card = game.cards.get(rule.card_key)
        return (card.text,) if card and card.text else ()
    return tuple(said for text in rule.sentences if (said := game.say(text).strip()))


def rulebook(game: Checked) -> list[Step]:
    """A step for each rule of the table, then one for each block; blocks with one title share a step."""
    groups: dict[str, tuple[str, Span, list[Rule]]] = {}
    for rule in (rule for rule in game.merged.rules if rule.card_key is None):
        title, span = _heading(rule.block) if rule.block else (rule.title.text, rule.span)
        groups.setdefault(title.casefold(), (title, span, []))[2].append(rule)
    steps = (
        Step(title, tuple(said for rule in rules for said in sentences(game, rule)), tuple(rules), span)
        for title, span, rules in groups.values()
    )
    return [step for step in steps if step.sentences]


def _heading(block: Block) -> tuple[str, Span]:
    return block.title.text if block.title and block.title.key else block.palette.display.capitalize(), block.span


def traits(game: Checked, card: Card) -> list[str]:
    """The numbers and the words that are printed on a card, such as `cost 2` and `Guard`."""
    found: list[str] = []
    for name, value in card.attributes.items():
        if value == () or game.unlisted(name):
            continue
        words = list(value) if isinstance(value, tuple) else [str(value)]
        found += words if name == "tags" else [f"{name} {'/'.join(words)}"]
    return found


def card_list(game: Checked) -> list[str]:
    """A line for each card; none for a deck whose cards are nothing but their names."""
    lines = []
    for card in game.without_dice.values() if has_own_cards(game) else ():
        said = ", ".join(traits(game, card))
        lines.append(f"{card.name} ×{card.copies}{said and f': {said}'}. {card.text}".rstrip())
    return lines
