"""Gathering what a game's files say of single cards: card lists, `card` sections and their abilities."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from cardwright.dsl import limits
from cardwright.dsl.cardlist.entry import CardEntry, Trait
from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.merge.merged import Ability, Block, Rule
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.card_words import key_for
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.syntax.tree import Line, Name, Number, Part, Phrase, Text

# The kind of rule that each form of ability is. A moment's kind is its first word.
_KINDS = {"when_played": "played", "activated": "action", "card_check": "whenever", "aura": "rule"}
_ABILITIES = (*_KINDS, "moved", "at_moment")
_ROWS, _LINES, _SECTIONS = range(3)


@dataclass
class Cards:
    report: Report
    # In the order in which they build the deck: by level of remix, a list's rows, its lines, and then the sections.
    steps: list[tuple[tuple[int, int], CardEntry | Line]] = field(default_factory=list)
    lists: list[Line] = field(default_factory=list)
    level_of_lists: int | None = None
    abilities: dict[str, list[Rule]] = field(default_factory=dict)  # by card
    openings: Counter[tuple[int, str]] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    attributes: set[str] = field(default_factory=set)

    def in_order(self) -> tuple[CardEntry | Line, ...]:
        return tuple(step for _, step in sorted(self.steps, key=lambda each: each[0]))

    @property
    def has_its_own(self) -> bool:
        """Whether the game brings cards, so that a block's default of a standard deck is not wanted."""
        return any(
            isinstance(step, CardEntry) and (step.copies or step.traits) and not step.must_exist
            for _, step in self.steps
        )

    def add_list(self, line: Line, source: Source, level: int) -> None:
        """A remix's lists stand in for those of its base, whose names then stand for no card. Raises RulesError."""
        # Most games have no list, and every command would pay for these at its start.
        from cardwright.dsl.cardlist.files import follow_list
        from cardwright.dsl.cardlist.layout import FORMS, read_layout
        from cardwright.dsl.cardlist.rows import joined, read_rows

        layout = read_layout(line.body, self.report)
        rows = read_rows(follow_list(source, line.text(0), layout.sheet), layout, self.report)
        if self.level_of_lists not in (None, level):
            self.lists = []
            self.steps = [
                (at, CardEntry(step.name, 0, listed=True) if isinstance(step, CardEntry) and at[1] == _ROWS else step)
                for at, step in self.steps
                if at[1] != _LINES
            ]
        self.level_of_lists = level
        self.lists.append(line)
        earlier = [step for at, step in self.steps if at == (level, _ROWS) and isinstance(step, CardEntry)]
        self.steps = [each for each in self.steps if each[0] != (level, _ROWS)]
        self.steps += [((level, _ROWS), row) for row in joined([*earlier, *rows], self.report)]
        self.steps += [((level, _LINES), each) for each in line.body if each.form not in FORMS]

    def change(self, entry: CardEntry, level: int) -> None:
        self.steps.append(((level, _SECTIONS), entry))

    def section(self, line: Line, block: Block | None, level: int) -> Iterator[Rule]:
        """A `card` or an `every` section. Gives its abilities."""
        self._within_limits(line)
        if line.form == "card":
            title = card_name(line.parts[0])
            self.change(self._entry(title, line), level)
            subject, key, shared = Ability(title, None), key_for(title.text), []
        else:
            among = None if line.parts[0] is None else line.expr(0)
            title = Text(among.span.text if among else "Every card", among.span if among else line.span)
            subject, key = Ability(None, among), f"every {title.key}"
            shared = [each for each in line.body if each.form == "says"]
            for each in (each for each in line.body if each.form in ("traits", "picture")):
                fix = "give it on each card, or `change` it in an ability"
                self.report.error(each.span, "misplaced", "an `every` section holds a sentence and abilities", fix)
        for each in (each for each in line.body if each.form in _ABILITIES):
            opening = f"{key}: {fold(each.span.text)}"
            self.openings[level, opening] += 1
            rule = _ability(each, replace(subject, opening=f"{opening} {self.openings[level, opening]}"), title, block)
            if not rule.sentences:
                rule, shared = replace(rule, lines=(*shared, *rule.lines)), []
            self.abilities.setdefault(key, []).append(rule)
            yield rule

    def _within_limits(self, section: Line) -> None:
        self.counts["sections"] += 1
        self.counts["abilities"] += sum(line.form in _ABILITIES for line in section.body)
        self.counts["lines"] += sum(1 for _ in every_line(section.body))
        self.attributes.update(name.key for line in section.body if line.form == "traits" for name, _ in _traits(line))
        for what, count, most in (
            ("`card` and `every` sections", self.counts["sections"], limits.SECTIONS),
            ("abilities", self.counts["abilities"], limits.ABILITIES),
            ("lines under its cards", self.counts["lines"], limits.CARD_LINES),
            ("attributes under its cards", len(self.attributes), limits.ATTRIBUTES),
        ):
            if count > most:
                self.report.error(section.span, "too-large", f"a game may have {most:,} {what} at most")
                self.report.stop_if_failed()

    def _entry(self, name: Text, section: Line) -> CardEntry:
        traits: dict[str, Trait] = {}
        texts: dict[str, list[Text]] = {"says": [], "picture": []}
        for line in section.body:
            if line.form in texts:
                texts[line.form].append(line.text(0))
            for attribute, trait in _traits(line) if line.form == "traits" else ():
                if attribute.key in traits:
                    self.report.error(attribute.span, "duplicate", f'this card has a "{attribute.text}" already')
                traits[attribute.key] = trait
        for form, (*_, last) in ((form, given) for form, given in texts.items() if len(given) > 1):
            self.report.error(last.span, "duplicate", f"a card has one `{form}`", "join them, or remove one")
        text, picture = (next(iter(given), None) for given in texts.values())
        copies = section.number(1) if section.parts[1] else None
        return _with_copies(CardEntry(name, copies, traits, text, picture), self.report)

    def set(self, card: str, attribute: str, value: str, span: Span) -> None:
        """`--set Grave-Robber.cost=3`."""
        written = value.strip()
        digits = written.removeprefix("-").removeprefix("+")
        is_number = digits.isascii() and digits.isdigit() and len(digits) <= 20
        trait = Trait(int(written) if is_number else tuple(word.strip() for word in written.split(",")), span)
        entry = CardEntry(Text(card, span), None, {key_for(attribute): trait}, must_exist=True)
        self.change(_with_copies(entry, self.report), 1)


def card_name(part: Part) -> Text:
    assert isinstance(part, Name | Text)
    return Text(part.text, part.span)


def _with_copies(entry: CardEntry, report: Report) -> CardEntry:
    """`copies 4` among a card's numbers says how many there are."""
    traits = dict(entry.traits)
    copies = traits.pop("copies", None)
    if copies is None:
        return entry
    if not isinstance(copies.value, int) or copies.value < 0:
        report.error(copies.span, "wrong-type", "the copies of a card are a whole number, 0 or more")
        return replace(entry, traits=traits)
    return replace(entry, traits=traits, copies=copies.value)


def _traits(line: Line) -> Iterator[tuple[Name, Trait]]:
    """`cost 2, tags Undead, Guard` has two: a word by itself belongs to the attribute before it."""
    found: list[tuple[Name, Trait]] = []
    for part in line.parts:
        if isinstance(part, Phrase):
            attribute, given = tree.name(part.parts[0]), tree.expr(part.parts[1])
            found.append((attribute, Trait(_value(given), part.span)))
        else:
            attribute, before = found.pop()
            words = before.value if isinstance(before.value, tuple) else (str(before.value),)
            found.append((attribute, Trait((*words, tree.name(part).text), before.span)))
    return iter(found)


def _value(given: tree.Expr) -> int | tuple[str, ...]:
    match given:
        case Number(value):
            return value
        case Phrase(parts=(Number(value),)):
            return -value
    return (tree.name(given).text,)


def _ability(line: Line, subject: Ability, default_title: Text, block: Block | None) -> Rule:
    *parts, own_title = line.parts
    names: tuple[Name, ...] = ()
    kind, lines = _KINDS.get(line.form, ""), line.body
    match line.form, parts:
        case "when_played", [verbs]:
            return Rule(kind, tree.names(verbs), _title(own_title, default_title), lines, line.span, block, subject)
        case "moved", [way, _]:
            kind = tree.names(way)[0].key
        case "at_moment", [when, moments, _]:
            side, whose = tree.names(when)
            kind, names, subject = side.key, tree.names(moments), replace(subject, mine=whose.key == "my")
        case "activated", [verb, _]:
            names = (tree.name(verb),)
        case "card_check", [condition, _]:
            lines = (when_line(condition), *lines)
    subject = replace(subject, place=tree.expr(parts[-1]))
    return Rule(kind, names, _title(own_title, default_title), lines, line.span, block, subject)


def when_line(condition: Part) -> Line:
    """The condition of a `whenever`, as one more of its `when` lines."""
    return Line("when", (condition,), tree.expr(condition).span)


def _title(own: Part, default: Text) -> Text:
    return own if isinstance(own, Text) else default
