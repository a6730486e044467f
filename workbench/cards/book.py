"""Where each of a game's cards is written, as far as its files can be read, and which of those files can be changed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cardwright.dsl import limits
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.cardlist.files import follow_list
from cardwright.dsl.cardlist.layout import read_layout
from cardwright.dsl.cardlist.write import in_words
from cardwright.dsl.check.cards import draft_deck
from cardwright.dsl.check.context import Context
from cardwright.dsl.diagnostics import Report, RulesError, Span
from cardwright.dsl.files import held_name
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.merge.merged import Merged, Rule
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tree import Line, Name, Text
from cardwright.dsl.typed.deck import Deck, Printed
from cardwright.workbench.cards.listing import Listing
from cardwright.workbench.cards.patch import INDENT, Patch, margin
from cardwright.workbench.errors import Refusal

# What a card has besides its attributes, which go by their words.
NAME, COPIES, TEXT, PICTURE = "@name", "@copies", "@text", "@picture"


def key_of(name: str) -> str:
    return fold(word_for(name))


class Book:
    """`files` are the designer's own, by name. `opener` gives the game's source from such files."""

    def __init__(self, files: Mapping[str, str], opener: Callable[[dict[str, str]], Source]) -> None:
        self.files, self._opener = dict(files), opener
        self.source = opener(self.files)
        self._held = {held_name(Path(name)): name for name in files}

    def changed(self, patch: Patch | None = None, texts: Mapping[str, str] = {}) -> "Book":
        """`texts` are whole files, by the names that spans give them."""
        old = {each.name: self.files[name] for each in self.own_sources if (name := self.own_name(each.name))}
        new = {self.own_name(file) or file: text for file, text in {**(patch or Patch()).made(old), **texts}.items()}
        if any(len(text.encode("utf-8", "replace")) > limits.FILE_BYTES for text in new.values()):
            raise Refusal("That would make a file larger than 1 MB, the most that it may be.")
        return self if self.files | new == self.files else Book(self.files | new, self._opener)

    def own_name(self, file: str) -> str | None:
        """None for a file that comes with Cardwright."""
        return self._held.get(held_name(Path(file)))

    def can_change(self, span: Span) -> bool:
        return self.own_name(span.file) is not None

    @cached_property
    def merged(self) -> Merged | None:
        try:
            return merge(self.source, Report())
        except RulesError:
            return None

    @cached_property
    def sources(self) -> list[Source]:
        _ = self.merged  # merging is what finds the other files
        return self.source.rules_files()

    @cached_property
    def own_sources(self) -> list[Source]:
        return [each for each in self.sources if self.own_name(each.name)]

    def lines(self, source: Source) -> tuple[Line, ...]:
        try:
            return parse(source, Report())
        except RulesError:
            return ()

    @cached_property
    def step(self) -> str:
        """One level of indentation, as the main file has it."""
        return next((margin(line.body[0].span) for line in self.lines(self.source) if line.body), INDENT)

    @cached_property
    def list_lines(self) -> tuple[Source, list[Line]]:
        """The `cards from` lines that count, and their file: those of a remix stand in for its base's."""
        source = self.source
        for _ in range(limits.REMIX_LEVELS):
            lines = [line for line, _ in every_line(self.lines(source))]
            if found := [line for line in lines if line.form == "cards_from"]:
                return source, found
            base = next((line.parts[1] for line in lines if line.form == "remix"), None)
            if not isinstance(base, Name | Text):
                break
            try:
                source = source.follow(base.text, base.span)
            except RulesError:
                break
        return source, []

    @cached_property
    def listings(self) -> list[Listing]:
        """The designer's own lists, but for those that are missing or too large."""
        return list({each.id: each for each in self._listings()}.values())

    def _listings(self) -> Iterator[Listing]:
        source, lines = self.list_lines
        for line in lines:
            with suppress(RulesError):
                read = follow_list(source, line.text(0), read_layout(line.body, Report()).sheet)
                if name := self.own_name(read.name):
                    listing = Listing(
                        line, read.name, read.text if name.lower().endswith(".xlsx") else self.files[name]
                    )
                    _ = listing.grid
                    yield listing

    @cached_property
    def cards(self) -> dict[str, Printed]:
        """Also those of which there are no copies."""
        if self.merged:
            with suppress(RulesError), limits.room_to_nest():
                return draft_deck(Context(self.merged, Report(), self.merged.players.fewest, Deck((), {}, ()))).cards
        return {}

    @cached_property
    def attributes(self) -> list[str]:
        return list(dict.fromkeys(key for card in self.cards.values() for key in card.traits))

    @cached_property
    def tags(self) -> set[str]:
        """The words that cards have, folded."""
        return {fold(word) for card in self.cards.values() for key in card.traits for word in card.labels(key)}

    @cached_property
    def entries(self) -> dict[str, list[CardEntry]]:
        """For each card, all that speaks of it. The last to give something decides it."""
        found: dict[str, list[CardEntry]] = {}
        for step in self.merged.card_steps if self.merged else ():
            if isinstance(step, CardEntry):
                found.setdefault(step.key, []).append(step)
        return found

    @cached_property
    def _card_lines(self) -> dict[tuple[str, int], Line]:
        lines = (line for source in self.sources for line, _ in every_line(self.lines(source)))
        return {(line.span.file, line.span.line): line for line in lines if line.form in ("card", "without_card")}

    def line_of(self, entry: CardEntry) -> Line | None:
        """Its `card` section or its `without card` line."""
        return self._card_lines.get((entry.name.span.file, entry.name.span.line))

    def own_line(self, entry: CardEntry) -> Line | None:
        return self.line_of(entry) if self.can_change(entry.name.span) else None

    def givers(self, key: str, field: str) -> list[CardEntry]:
        return [entry for entry in self.entries.get(key, ()) if given(entry, field) is not None]

    def abilities(self, key: str) -> list[Rule]:
        rules = self.merged.rules if self.merged else ()
        return [rule for rule in rules if rule.ability and rule.ability.card and key_of(rule.ability.card.text) == key]

    def is_from_deck(self, key: str) -> bool:
        """Whether the lines under `cards` make it, as they do the Ace of spades."""
        return self.cards[key].span not in (entry.name.span for entry in self.entries.get(key, ()))


def given(card: CardEntry | Printed, field: str) -> str | None:
    """In words, as the files have it."""
    if field == COPIES:
        return None if card.copies is None else str(card.copies)
    if field in (TEXT, PICTURE):
        text = card.text if field == TEXT else card.picture
        return None if text is None else text.text
    return in_words(card.traits[field].value) if field in card.traits else None
