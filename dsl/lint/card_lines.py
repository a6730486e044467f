"""Warnings of lines about cards that read well, and say something other than what was meant."""

from collections.abc import Iterator

from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.lint.card_findings import Finding
from cardwright.dsl.lint.named import names_in, parts_of
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed.deck import members
from cardwright.dsl.typed.nodes import Checked, Value

_OPENINGS = ("after", "before", "when", "whenever", "while", "on")


def _entries(game: Checked) -> list[CardEntry]:
    return [step for step in game.merged.card_steps if isinstance(step, CardEntry) and not step.must_exist]


def sections_without_rows(game: Checked) -> Iterator[Finding]:
    """In a game with a list, a section that adds to no row is more often a renamed card than a new one."""
    entries = _entries(game) if game.merged.card_lists else []
    known = {entry.key for entry in entries if entry.listed or entry.copies is not None}
    for entry in entries:
        card = game.deck.printed.get(entry.key)
        if entry.key not in known and card and card.span == entry.name.span:
            problem = "the card list has no {}, so this makes one more card"
            fix = "spell it as the list does; for a new card, write `, 1 copy` after its name"
            yield Finding(entry.name.text, entry.name.span, "unknown-card", problem, fix)


def effects_as_attributes(game: Checked) -> Iterator[Finding]:
    """`draw 1` straight under a card gives it a number called `draw`."""
    procedures = {key for key, each in game.merged.definitions.items() if each.form == "procedure"}
    doing = {"draw", *_OPENINGS, *GRAMMAR.starters("step"), *procedures} - game.numbers.keys()
    for entry in (entry for entry in _entries(game) if not entry.listed):
        for key, trait in entry.traits.items():
            alone = trait.span.source_line.partition("#")[0].strip() == trait.span.text
            words = trait.value if isinstance(trait.value, tuple) else ()
            # `set Base` and `move 2` are no effects, and may well be attributes.
            if alone and key in doing and (key not in ("set", "move", "roll", "pick") or key in procedures):
                problem = f'this only gives {{}} a {"word" if words else "number"} called "{key}", and does nothing'
                fix = "effects are indented under a line that says when, such as `after this is played`"
                yield Finding(entry.name.text, trait.span, "misplaced", problem, fix)


def hidden_attributes(game: Checked) -> Iterator[Finding]:
    """A zone, a track or a value comes before the cards' attribute of the same name."""
    deck, definitions = game.deck, game.merged.definitions
    given = {key for entry in _entries(game) for key in entry.traits}
    hidden = {key for key in given & definitions.keys() & game.used if definitions[key].form != "procedure"}
    amounts = set(_amounts(game, hidden)) if hidden else set()
    for key in sorted(hidden & (deck.numbers.keys() | deck.attributes.keys())):
        place, definition = game.zones.get(key) or game.tracks.get(key), definitions[key]
        of_a_card = place.owner == "card" if place else key in game.values and _of_a_card(game.values[key])
        if of_a_card or key in amounts:
            problem = f"rules that say {{}} get this {definition.form}, and never what is printed on the cards"
            yield Finding(definition.name.text, definition.name.span, "hidden-attribute", problem, "rename one of them")


def _of_a_card(value: Value) -> bool:
    return value.card in value.term.free


def _amounts(game: Checked, names: set[str]) -> Iterator[str]:
    """The names that stand alone as an amount, in an ability of a card that has a number of that name."""
    for rule, cards in game.bearers.items():
        lines = (part for part in parts_of(rule.lines) if isinstance(part, Line))
        given = (part for line in lines if line.form in ("add", "subtract", "call") for part in _given(line))
        for key in names.intersection(names_in(given)):
            if any(game.deck.printed[fold(game.deck.names[card])].number(key) for card in members(cards)):
                yield key


def _given(line: Line) -> list[Name]:
    return [part for part in (line.parts[1:] if line.form == "call" else line.parts[:1]) if isinstance(part, Name)]
