"""Giving a card or an attribute another name, wherever the rules have the old one."""

import re
from collections.abc import Collection, Iterable

from cardwright.dsl.diagnostics import Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.syntax.tokens import quote
from cardwright.workbench.cards import mentions
from cardwright.workbench.cards.book import Book, key_of
from cardwright.workbench.cards.mentions import Mention
from cardwright.workbench.cards.outcome import refuse_at
from cardwright.workbench.cards.patch import Patch
from cardwright.workbench.cards.sections import Sections, ability_lines
from cardwright.workbench.errors import Refusal

_LONGEST_NAME = 200
_COPY_IT = "To change them, start from a whole copy of that game"


def check_name(book: Book, name: str, taken: Collection[str]) -> None:
    """`taken` are the keys of the other cards. Raises Refusal."""
    key = key_of(name[:_LONGEST_NAME])
    if not key or len(name) > _LONGEST_NAME:
        raise Refusal(f"A card needs a name with a letter or a digit in it, of {_LONGEST_NAME} characters at most.")
    if key in taken:
        raise Refusal(f'There is a card called "{name}" already.')
    if key not in book.cards and (uses := mentions.of_card(book, key)) and key in book.tags:
        message = f'The rules say "{name}" for all the cards with that word. They would come to mean this card alone.'
        refuse_at(message, (each.span for each in uses))


def rename_card(sections: Sections, old: str, name: str, is_listed: bool) -> bool:
    """All but a list's own cell. Says whether any rule is changed. Raises Refusal."""
    book, patch, key = sections.book, sections.patch, key_of(old)
    named = [each for each in mentions.of_card(book, key) if key_of(name) != key or each.form == "section"]
    if book.merged is None and named:
        raise Refusal(f"Rules name {old}, and can follow a new name only once the game's mistakes are mended.")
    if not is_listed and book.is_from_deck(key):
        raise Refusal(f"{old} belongs to the deck, and keeps its name. You can copy it, and leave it out.")
    borrowed = [rule for rule in book.abilities(key) if not book.can_change(rule.span)]
    if stuck := [each.span for each in outside(named, borrowed) if not book.can_change(each.span)]:
        refuse_at(f"These rules of the game that you remix name {old}, so it keeps its name. {_COPY_IT}.", stuck)
    written = {each.span: _written(book, each, name) for each in named}
    if not is_listed and not all(book.can_change(entry.name.span) for entry in book.entries[key]):
        if key_of(name) == key:
            raise Refusal(f"A remix can give {old} another name, but cannot spell this one anew.")
        for line in filter(None, map(book.own_line, book.entries[key])):
            patch.remove(line)
        sections.add_lines([f"without card {quote(old)}"])
        sections.add_like(key, name, written)
        sections.notes.append(f"In a remix, {name} is a new card with all that {old} had, and {old} is left out.")
    elif borrowed and key_of(name) != key:
        sections.add(name, {}, ability_lines(book, borrowed, written))
    _replace(book, patch, written.items())
    speaking = re.compile(rf"(?<!\w){re.escape(old)}")
    others = [
        card.name
        for other, card in book.cards.items()
        if other != key and card.text and speaking.search(card.text.text)
    ]
    if others and key_of(name) != key:
        sections.notes.append(f"The text of {others[0]} still says {old}.")
    return bool(named or borrowed)


def outside(named: Iterable[Mention], rules: Iterable[Rule]) -> list[Mention]:
    spans = (span for rule in rules for span in (rule.span, *(line.span for line, _ in every_line(rule.lines))))
    lines = {(span.file, span.line) for span in spans}
    return [each for each in named if (each.span.file, each.span.line) not in lines]


def _written(book: Book, mention: Mention, name: str) -> str:
    key = key_of(name)
    if mention.form == "move":
        return word_for(name)
    if mention.form in ("section", "title"):
        return quote(name)
    picked = re.compile(rf"(?:\b(?:pick|let|each)\s+|\(){re.escape(key)}\s*(?:[:=)]|in\b)", re.IGNORECASE)
    texts = (mention.span.source_line, *(source.text for source in book.own_sources))
    is_taken = mentions.means_something_else(book, key) or any(map(picked.search, texts))
    return f"card {quote(name)}" if is_taken else word_for(name)


def rename_attribute(book: Book, patch: Patch, old: str, heading: str) -> None:
    """In the rules; a list's own heading is left to the caller. Raises Refusal."""
    named, word = mentions.of_attribute(book, old), word_for(heading)
    if stuck := [each.span for each in named if not book.can_change(each.span)]:
        refuse_at(f'These rules come from another game or block and say "{old}", so it keeps that name.', stuck)
    if named and mentions.means_something_else(book, fold(word)):
        raise Refusal(f'"{heading}" has another meaning in these rules. Choose a different heading.')
    _replace(book, patch, ((each.span, word if each.span.text[0].isupper() else fold(word)) for each in named))


def _replace(book: Book, patch: Patch, written: Iterable[tuple[Span, str]]) -> None:
    for span, text in written:
        if book.can_change(span):
            patch.replace(span, text)
