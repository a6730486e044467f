"""Changing and writing `card` sections."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from cardwright.dsl import limits
from cardwright.dsl.cardlist.cells import amount, is_prose, value_of, words
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.source import Source
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Line, Phrase
from cardwright.dsl.tools.rules_text import last_row
from cardwright.workbench.cards import braces
from cardwright.workbench.cards.book import COPIES, PICTURE, TEXT, Book, given
from cardwright.workbench.cards.patch import Patch, margin, margin_under, replaced
from cardwright.workbench.cards.sheets import heading_of, shown
from cardwright.workbench.errors import Refusal

_FORMS = {TEXT: "says", PICTURE: "picture"}
_END = limits.FILE_BYTES  # a line past the last of any file
Fields = Mapping[str, str | None]  # each as it is to be written; None takes it out


@dataclass
class Sections:
    """Gathers changes to the sections of one book."""

    book: Book
    patch: Patch = field(default_factory=Patch)
    notes: list[str] = field(default_factory=list)
    _end: int = 0  # the line after which new sections go

    def set(self, key: str, values: Mapping[str, str]) -> None:
        """Each value goes where the card has it now, if that can be changed, and else to a later section."""
        book, card = self.book, self.book.cards[key]
        planned: dict[Line | None, dict[str, str | None]] = {}
        for name, typed in values.items():
            value = self._written(key, name, typed)
            if typed.strip() == shown(book, card, name) or value == (given(card, name) or ""):
                continue
            entry, beneath = self._home(key, name)
            if not value and beneath:
                value = self._nothing(name, beneath)
            is_needless = value == (beneath or "")
            if entry or not is_needless:
                planned.setdefault(book.line_of(entry) if entry else None, {})[name] = None if is_needless else value
        for line, fields in planned.items():
            if line:
                self.change(key, line, fields)
            else:
                self.add(card.name, fields)

    def _home(self, key: str, name: str) -> tuple[CardEntry | None, str | None]:
        """The section for a field, and what the card would have without it. A `without card` in the way is removed."""
        book, entries = self.book, self.book.entries.get(key, [])
        if name == COPIES:
            entries = [entry for entry in entries if not self.put_back(entry)]
        last = max((at for at, entry in enumerate(entries) if given(entry, name) is not None), default=0)
        own = (at for at in range(last, len(entries)) if book.own_line(entries[at]) and not entries[at].must_exist)
        home = next(own, len(entries))
        beneath = [value for entry in entries[:home] if (value := given(entry, name)) is not None]
        if not entries[home:] and not beneath and name != COPIES:
            return None, given(book.cards[key], name)
        return next(iter(entries[home:]), None), beneath[-1] if beneath else None

    def put_back(self, entry: CardEntry) -> bool:
        """Says whether the entry is a `without card` line of the designer's, which is then removed."""
        line = self.book.own_line(entry) if entry.must_exist else None
        if line:
            self.patch.remove(line)
        return line is not None

    def _nothing(self, name: str, beneath: str) -> str:
        if name in _FORMS:
            return ""
        if amount(beneath) is None:
            raise Refusal(
                f"This card has its {name} from another game or a list, so it can be changed but not emptied."
            )
        self.notes.append(f"A number cannot be taken off another game's card, so its {name} is 0.")
        return "0"

    def _written(self, key: str, name: str, typed: str) -> str:
        text, old = "\n".join(split_lines(typed.strip())), self.book.cards[key]
        if name == TEXT:
            return braces.for_rules(self.book, text, "" if old.text_listed else given(old, TEXT) or "")
        if name == PICTURE:
            return text
        if name == COPIES:
            if not re.fullmatch("[0-9]{0,4}", text) or int(text or 1) > limits.CARDS:
                raise Refusal(f'"{text[:40]}" is no number of copies. Write a whole number from 0 to {limits.CARDS:,}.')
            return str(int(text or 1))
        return _trait(name, text) if value_of(text) else ""

    def change(self, key: str, section: Line, fields: Fields) -> None:
        patch, file, indent = self.patch, section.span.file, margin_under(section, self.book.step)
        wanted = {name: value for name, value in fields.items() if not name.startswith("@")}
        trait_lines = [line for line in section.body if line.form == "traits"]
        had = {name for line in trait_lines for name in _traits(line)}
        new = {name: value for name, value in wanted.items() if name not in had}
        left = list(section.body)
        for line in trait_lines:
            old = _traits(line)
            now = {name: span.text for name, span in old.items()}
            for name in old.keys() & wanted.keys():
                now[name] = f"{name} {wanted[name]}" if wanted[name] else ""
            written = [*filter(None, now.values()), *_pairs(new if line is trait_lines[-1] else {})]
            if not written:
                patch.remove(line)
                left.remove(line)
            elif written != [span.text for span in old.values()]:
                patch.replace(line.span, ", ".join(written))
        added = [] if trait_lines else _trait_lines(new)
        patch.insert(file, section.span.line, (indent + each for each in added))
        for name, form in ((name, form) for name, form in _FORMS.items() if name in fields):
            value, there = fields[name], next((line for line in section.body if line.form == form), None)
            if there and value is None:
                patch.remove(there)
                left.remove(there)
            elif there and value is not None:
                patch.replace(there.text(0).span, quote(value))
            elif value is not None:
                added.append(f"{form} {quote(value)}")
                patch.insert(file, (trait_lines or [section])[-1].span.line, [indent + added[-1]])
        self._change_opening(key, section, fields, has_lines=bool(left or added))

    def _change_opening(self, key: str, section: Line, fields: Fields, has_lines: bool) -> None:
        """A section that only added to a card, and has nothing left to say, goes."""
        name, copies = section.parts[0], fields.get(COPIES)
        assert name is not None
        as_trait = [
            (line, span) for line in section.body if line.form == "traits" and (span := _traits(line).get("copies"))
        ]
        has_copies = copies is not None if COPIES in fields else section.parts[1] is not None
        if not (has_lines or has_copies or self.book.cards[key].span == name.span):
            self.patch.remove(section)
        elif COPIES in fields and as_trait and copies:
            self.patch.replace(as_trait[0][1], f"copies {copies}")
        elif COPIES in fields:
            self.patch.replace(section.span.part(name.span.end, section.span.end), _copies(copies))

    def add(self, name: str, fields: Fields, abilities: Iterable[str] = ()) -> None:
        traits = {key: value for key, value in fields.items() if not key.startswith("@")}
        texts = (f"{form} {quote(text)}" for key, form in _FORMS.items() if (text := fields.get(key)) is not None)
        body = (self.book.step + line if line else "" for line in (*_trait_lines(traits), *texts, *abilities))
        self.add_lines([f"card {quote(name)}{_copies(fields.get(COPIES))}", *body])

    def add_lines(self, lines: list[str]) -> None:
        """To the main file, after its last card."""
        book = self.book
        if not self._end:
            cards = [line for line in book.lines(book.source) if line.form in ("card", "without_card")]
            self._end = last_row(cards[-1]) if cards else _END
            has_gap = cards or not split_lines(book.source.text.removesuffix("\n").removesuffix("\r"))[-1].strip()
            lines = [*[""] * (not has_gap), *_default_deck(book), *lines]
        self.patch.insert(book.source.name, self._end, lines)

    def add_like(self, key: str, name: str, renamed: Mapping[Span, str] = {}) -> None:
        """A whole card with all that another has."""
        book, card = self.book, self.book.cards[key]
        fields = {each: given(card, each) for each in (COPIES, PICTURE)}
        fields |= {each: _trait(each, given(card, each) or "") for each in card.traits}
        if card.text:
            fields[TEXT] = braces.for_rules(book, card.text.text) if card.text_listed else card.text.text
        self.add(name, fields, ability_lines(book, book.abilities(key), renamed))


def ability_lines(book: Book, rules: Iterable[Rule], renamed: Mapping[Span, str] = {}) -> list[str]:
    """As they would stand under a `card` line, but for one step of indentation."""
    found = []
    for rule in rules:
        found.append(_as_written(rule.span, renamed))
        own = tuple(line for line in rule.lines if line.span.line > rule.span.line and line.span.file == rule.span.file)
        found += (book.step * (depth + 1) + _as_written(line.span, renamed) for line, depth in every_line(own))
    return found


def _as_written(span: Span, renamed: Mapping[Span, str]) -> str:
    here = {(at.column, at.end): text for at, text in renamed.items() if (at.file, at.line) == (span.file, span.line)}
    return replaced(span.source_line, here)[len(margin(span)) :]


def _default_deck(book: Book) -> list[str]:
    """A deck that a block brought goes as soon as the game has a card of its own, so it is written out."""
    deck = book.merged and book.merged.cards
    if not deck or any(source.name == deck.span.file and _names_a_game(book, source) for source in book.sources):
        return []
    return [book.step * depth + line.span.text for line, depth in every_line((deck,))]


def _names_a_game(book: Book, source: Source) -> bool:
    return any(line.form in ("game", "remix") for line in book.lines(source)[:2])


def _copies(copies: str | None) -> str:
    return "" if copies is None else f", {copies} {'copy' if copies == '1' else 'copies'}"


def _pairs(traits: Fields) -> list[str]:
    return [f"{name} {value}" for name, value in traits.items() if value]


def _trait_lines(traits: Fields) -> list[str]:
    return [", ".join(_pairs(traits))] if _pairs(traits) else []


def _traits(line: Line) -> dict[str, Span]:
    """Each attribute of a line, with all of its words."""
    found: dict[str, Span] = {}
    name = ""
    for part in filter(None, line.parts):
        if isinstance(part, Phrase):
            name = tree.name(part.parts[0]).key
            found[name] = part.span
        found[name] = line.span.part(found[name].column, part.span.end)
    return found


def _trait(name: str, text: str) -> str:
    """A cell as it stands after an attribute's word. Raises Refusal."""
    number = amount(text)
    if number and number.value is not None and not number.unit:
        written = str(number.value)
    else:
        written = "" if is_prose(text) or (number and number.doubt) else ", ".join(map(word_for, words(text)))
    report = Report()
    lines = parse(Source("", f'card "Card"\n    {name} {written}'), report)
    if not written or report.failed or [line.form for line in lines[0].body] != ["traits"]:
        problem = f'"{text[:40]}" cannot stand under {heading_of(name)}, which holds a whole number or a few words'
        raise Refusal(f"{problem}. Sentences go under Text.")
    return written
