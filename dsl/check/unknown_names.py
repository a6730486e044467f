"""What to say of a name that stands for nothing."""

from typing import NoReturn

from cardwright.dsl.advice import Advice
from cardwright.dsl.check import builtin_names
from cardwright.dsl.check.context import Context, Scope, Skip
from cardwright.dsl.spelling import NUMBER_WORDS, did_you_mean, fold
from cardwright.dsl.syntax.tree import Name

_UNSET = {
    "empty": "write, say, `no cards in my hand`",
    "card": "only a rule with a `play` line has a card",
    "chosen": "it is set by a `choose` line above it",
    "rolled": "it is set by a `roll` line above it",
    "played": "it is set by a line such as `play 1 to 4 from cards`",
    "actor": "only a reaction or a card's ability has an actor: the player whose move or turn it is about",
    "this": "only a card's ability has one",
    **dict.fromkeys(("it", "its", "self", "itself"), "in an ability the card is `this`, and `its cost` is its cost"),
    **dict.fromkeys(("you", "i"), Advice.of("a rule speaks as the player: write `me`", "me")),
    "finishing-place": "it is set by a line such as `give me the next place`",
    "dice": "give a zone some, as in `zone cup: each player, starts with 5 dice`",
    "phase": "ask about one, as in `phase is bidding`",
    "made": "it is set by a `make` line above it",
}


def refuse_unknown(cx: Context, name: Name, scope: Scope) -> NoReturn:
    if name.key in _UNSET:
        cx.fail(name.span, "unknown-name", f'there is no "{name.text}" here', _UNSET[name.key])
    if cx.report.has(name.span, "unknown-name"):  # looking for a near name again would only take time
        raise Skip
    if any(name.key in card.traits for card in cx.deck.printed.values()):
        fix = f'if it is not, write `column "{name.text}" holds words`, or `numbers`, under `cards from`'
        cx.fail(name.span, "unknown-name", f'the column "{name.text}" is free text, which rules cannot read', fix)
    gone = cx.merged.removed_definitions.get(name.key)
    if gone and gone.block:
        problem = f'"{name.text}" went with the block "{gone.block.palette.display}"'
        cx.fail(name.span, "unknown-name", problem, "give it anew, or take out this rule too")
    rest = fold(name.span.source_line[name.span.column - 1 :])
    for card in cx.deck.printed.values():
        if len(card.name) > len(name.text) and rest.startswith(fold(card.name)):
            words = f"in a rule, a card's name is one word: write `{card.word}`"
            fix = Advice.of(words, card.word, instead_of=card.name)
            cx.fail(name.span, "unknown-name", f'nothing is called "{name.text}"', fix)
    number = str(NUMBER_WORDS.index(name.key)) if name.key in NUMBER_WORDS else ""
    digits = number and Advice.of(f"for a number, write `{number}`", number)
    fix = did_you_mean(name.text, _known(cx, scope), digits)
    cx.fail(name.span, "unknown-name", f'nothing is called "{name.text}"', fix)


def _known(cx: Context, scope: Scope) -> list[str]:
    """Every name that has a meaning in a scope."""
    deck = cx.deck
    return [
        *builtin_names.ALL,
        *deck.names,
        *deck.numbers,
        *(label for attribute in deck.attributes.values() for label in attribute.labels),
        *(attribute + ending for attribute in deck.attributes for ending in ("", "s")),
        *(definition.name.text for definition in cx.merged.definitions.values()),
        *scope.names,
    ]
