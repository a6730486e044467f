"""From syntax trees to one game: remixes, `without`, `extend`, `use` and `needs`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from cardwright.blocks import palette, search
from cardwright.dsl import limits
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.diagnostics import Report, RulesError, Span
from cardwright.dsl.merge.cards import Cards, card_name, when_line
from cardwright.dsl.merge.header import Header, read_header
from cardwright.dsl.merge.library import Defaults, Library
from cardwright.dsl.merge.merged import DEFINITIONS, Block, Definition, Merged, Need, Rule
from cardwright.dsl.merge.rule_table import Origin, Priority, RuleTable
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import did_you_mean, fold, listed
from cardwright.dsl.syntax import tree
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.syntax.tree import Line, Name, Text

_TABLE_RULES = ("setup", "phase")
TABLE = "table"  # `block table` holds rules that belong to no block of the palette


@dataclass
class Merger:
    report: Report
    rules: RuleTable
    header: Header | None = None
    singles: dict[str, tuple[Line, Block | None, Origin]] = field(default_factory=dict)  # cards, teams, round, canvas
    blocks: dict[Block, list[Rule | Definition]] = field(default_factory=dict)  # with all that each was ever given
    by_title: dict[palette.PaletteBlock, dict[str | None, Block]] = field(default_factory=dict)  # None: any title
    definitions: dict[str, tuple[Definition, Origin]] = field(default_factory=dict)
    needs: list[tuple[Line, Block, Origin]] = field(default_factory=list)
    examples: list[Line] = field(default_factory=list)
    # Each `without` and `extend` of a title that is not there, as a default may yet bring it.
    waiting: list[tuple[Line, Block | None]] = field(default_factory=list)
    removed_definitions: dict[str, Definition] = field(default_factory=dict)
    removed_blocks: int = 0
    library_lines: int = 0
    bookkeeping: list[Name] = field(default_factory=list)
    cards: Cards = field(init=False)
    library: Library = field(init=False)

    def __post_init__(self) -> None:
        self.cards, self.library = Cards(self.report), Library(self.report)

    def file(self, source: Source, above: tuple[Source, ...] = ()) -> None:
        lines = parse(source, self.report)
        header, items = read_header(lines, source, self.report)
        if header.base is not None:
            self._base(source, header.base, (*above, source))
        self.header = header.over(self.header)
        self.examples = []
        origin = Origin(source, -len(above), Priority.OWN)
        for line in items:
            self._item(line, None, origin)

    def _base(self, source: Source, reference: Name | Text, chain: tuple[Source, ...]) -> None:
        base = source.follow(reference.text, reference.span)
        alike = [each.path for each in chain if each.path and each.files is base.files]
        if base.path and any(base.files.same(path, base.path) for path in alike):
            circle = " → ".join(each.name for each in (*chain, base))
            self.report.error(reference.span, "remix-cycle", f"these remixes go round in a circle: {circle}")
        elif len(chain) > limits.REMIX_LEVELS:
            self.report.error(reference.span, "too-deep", f"remixes may be {limits.REMIX_LEVELS} levels deep at most")
        else:
            self.file(base, chain)
            return
        self.report.stop_if_failed()

    def _item(self, line: Line, block: Block | None, origin: Origin) -> None:
        at_margin = block is None and not origin.at_table
        match line.form:
            case "broken":
                pass
            case "cards" | "teams" | "round" | "canvas":
                old = self.singles.get(line.form)
                if old is None or self._replaces(origin, old[2], line.span, f"`{line.form}`", old[0].span):
                    self.singles[line.form] = (line, block, origin)
            case form if form in DEFINITIONS:
                for name in line.names(0) if form in ("zone", "track") else (line.name(0),):
                    self._define(Definition(name, line, block), origin)
                for inner in (inner for inner in line.body if inner.form == "combination"):
                    self._define(Definition(inner.name(0), inner, block), origin)
            case "card" | "every_card":
                for rule in self.cards.section(line, block, origin.level):
                    self.rules.put(rule, origin)
                    if block is not None:
                        self.blocks[block].append(rule)
            case "cards_from":
                self.cards.add_list(line, origin.source, origin.level)
            case "without_card":
                self.without_card(card_name(line.parts[0]), origin.level)
            case "bookkeeping":
                self.bookkeeping += line.names(0)
            case "rule" | "whenever":
                self._rule(line, block, origin)
            case "extend" | "without" if self.needs and not self._has_rule(line):
                self.waiting.append((line, block))
            case "extend" | "without":
                self._alter(line)
            case "without_block":
                self.without_block(tree.phrase(line.parts[0]).span)
            case "block" if at_margin and _is_table(line):
                for item in line.body:
                    self._item(item, None, replace(origin, at_table=True))
            case "block" | "use" if at_margin:
                self._block(line, origin)
            case "example" if at_margin:
                self.examples.append(line)
            case "needs" if block is not None:
                self.needs.append((line, block, origin))
            case form:
                inside = {"needs": "inside a block", "use_from": "under a `use` line"}
                place = inside.get(form, "once, at the top of the file" if at_margin else "at the left margin")
                self.report.error(line.span, "misplaced", f"this line belongs {place}")

    def _has_rule(self, line: Line) -> bool:
        if line.form == "extend":
            return self.rules.get(_read_rule(line, None)) is not None
        return self.rules.has_had(line.text(0))

    def _alter(self, line: Line) -> None:
        if line.form == "extend":
            self.rules.extend(_read_rule(line, None))
        else:
            self.rules.without(line.text(0))

    def _replaces(self, new: Origin, old: Origin, span: Span, what: str, old_span: Span) -> bool:
        # A library block that a remix brings in gives way to the game beneath, as it does to the remix itself.
        if new.priority != old.priority:
            return new.priority > old.priority
        if new.level == old.level and span != old_span and new.priority != Priority.DEFAULT:
            where = f"line {old_span.line}" + ("" if old_span.file == span.file else f" of {old_span.file}")
            self.report.error(span, "duplicate", f"{what} already stands on {where}", "rename one, or remove it")
        return new.level > old.level

    def _define(self, new: Definition, origin: Origin) -> None:
        key = new.name.key
        if key in self.definitions:
            old, old_origin = self.definitions[key]
            if not self._replaces(origin, old_origin, new.name.span, f'the name "{new.name.text}"', old.name.span):
                return
            new = replace(new, block=new.block if old.block and new.block else old.block)
        self.definitions[key] = (new, origin)
        if new.block in self.blocks:
            self.blocks[new.block].append(new)

    def _rule(self, line: Line, block: Block | None, origin: Origin) -> None:
        rule = _read_rule(line, block)
        if old := self.rules.get(rule):
            what = f'{rule.kind} "{rule.title.text}"'
            if not self._replaces(origin, old.origin, rule.title.span, what, old.rule.span):
                return
            rule = replace(rule, block=old.rule.block)
        elif block is None and not origin.at_table and rule.kind not in _TABLE_RULES:
            otherwise = "indent it under a line such as `block hand management`"
            fix = did_you_mean(rule.title.text, self.rules.titles(rule.kind), otherwise)
            self.report.error(rule.title.span, "outside-block", "a new rule belongs in a block", fix)
        if not rule.title.key:
            self.report.error(rule.title.span, "empty-title", "a rule needs a title between the quotation marks")
        if rule.block in self.blocks:
            self.blocks[rule.block].append(rule)
        elif rule.block:
            problem = "a `without block` line above has taken out the block that this rule is in"
            self.report.error(rule.title.span, "outside-block", problem, "move that line above the block")
            return
        self.rules.put(rule, origin)

    def _palette(self, span: Span) -> palette.PaletteBlock | None:
        found = palette.find(span.text)
        if found is None:
            fix = did_you_mean(span.text, palette.names()) or _nearest_block(span.text)
            self.report.error(span, "unknown-block", f'boardgameBuilder has no block called "{span.text}"', fix)
        return found

    def _block(self, line: Line, origin: Origin) -> None:
        named = tree.phrase(line.parts[0]).span
        kind = self._palette(named) or palette.PaletteBlock("", named.text, palette.Group("", "", True))
        title = line.text(1) if line.parts[1] else None
        library = self.library.block(line, kind, origin.source) if line.form == "use" and kind.id else None
        title = title or (library.title if library else None)
        titled = self.by_title.setdefault(kind, {})
        block = titled.get(title.key if title else None)
        if block is None:
            block = titled[title.key if title else None] = Block(kind, title, line.span)
            titled.setdefault(None, block)
            self.blocks[block] = []
        if library:
            now = origin.level, len(self.rules.removed) + self.removed_blocks
            items, library.used = library.repeated if library.used == now else library.items, now
            self.library_lines += sum(1 + len(item.body) for item in items)
            if self.library_lines > limits.EXPANSION:
                self.report.error(
                    line.span, "too-large", "with every `use` written out in full, this game is too large"
                )
                self.report.stop_if_failed()
            for item in items:
                self._item(item, block, Origin(library.file, origin.level, Priority.LIBRARY))
        for item in line.body:
            if not (item.form == "use_from" and line.form == "use"):
                self._item(item, block, origin)

    def without_card(self, name: Text, level: int) -> None:
        entry = CardEntry(name, 0, must_exist=True)
        self.cards.change(entry, level)
        for rule in self.cards.abilities.pop(entry.key, ()):
            if self.rules.get(rule):
                self.rules.remove(rule)

    def without_block(self, named: Span) -> None:
        kind = self._palette(named)
        gone = dict.fromkeys(self.by_title.pop(kind, {}).values()) if kind else {}
        if kind and not gone:
            fix = f"its blocks are {listed(each.display for each in self.by_title)}"
            self.report.error(named, "unknown-block", f'this game has no block "{kind.display}" to take out', fix)
        self.removed_blocks += len(gone)
        self.waiting = [each for each in self.waiting if each[1] not in gone]
        self.needs = [need for need in self.needs if need[1] not in gone]
        self.singles = {form: single for form, single in self.singles.items() if single[1] not in gone}
        for given in (given for block in gone for given in self.blocks.pop(block)):
            if isinstance(given, Rule):
                if (entry := self.rules.get(given)) and entry.rule is given:
                    self.rules.remove(given)
            elif given in self.definitions.get(given.name.key, ()):
                self.removed_definitions[given.name.key] = self.definitions.pop(given.name.key)[0]

    def meet_needs(self, source: Source) -> tuple[Need, ...]:
        """Fill in the default of each need that nothing gives. A default may bring needs of its own."""
        met, defaults = [], Defaults(source, self.report, self._form_of)
        for line, block, origin in self.needs:
            name = line.name(0)
            missing = name.key not in self.definitions
            default = defaults.of(line) if missing else None
            if default is not None:
                yielding = Origin(origin.source, origin.level, Priority.DEFAULT)
                if default.parts[3] is not None:
                    value = Line("value", (default.name(0), default.parts[3]), default.span)
                    self._define(Definition(default.name(0), value, block), yielding)
                for item in default.body:
                    self._item(item, block, yielding)
            met.append(Need(name, line.name(1), line.text(2), block, missing))
        for line, _ in self.waiting:
            self._alter(line)
        unmet = [need for need in met if need.name.key not in self.definitions]
        for need in unmet:
            problem = f'the block "{need.block.palette.display}" needs "{need.name.text}": {need.question.text}'
            fix = f"add a line under it such as `value {need.name.text} = …`"
            self.report.error(need.block.span, "unmet-need", problem, fix)
        if unmet:  # going on would only find the same name missing all over the block's file
            self.report.stop_if_failed()
        return tuple(met)

    def _form_of(self, key: str) -> str | None:
        return self.definitions[key][0].form if key in self.definitions else None

    def set(self, name: str, value: str) -> None:
        """Change a setting, or a card's attribute, from outside the file."""
        card, dot, attribute = name.rpartition(".")
        if dot:
            return self.cards.set(card, attribute, value, _outside("--set", f"{name}={value}"))
        settings = {key: each for key, (each, _) in self.definitions.items() if each.form == "setting"}
        old = settings.get(fold(name))
        if old is None:
            known = [each.name.text for each in settings.values()]
            fix = did_you_mean(name, known, f"its settings are {listed(known)}" if known else "")
            self.report.error(_outside("--set", name), "unknown-setting", f'this game has no setting "{name}"', fix)
            return
        text = f"setting {old.name.text} = {' '.join(value.split())}"
        for line in parse(Source("--set", text), self.report):
            if line.form == "setting":
                self.definitions[old.name.key] = (replace(old, line=line), self.definitions[old.name.key][1])


def merge(source: Source, report: Report, settings: Mapping[str, str] = {}, without: Iterable[str] = ()) -> Merged:
    """Read a file and all that it builds on. Raises RulesError only when there is no game to go on checking."""
    merger = Merger(report, RuleTable(report))
    try:
        merger.file(source)
    except RulesError as error:
        for diagnostic in error.diagnostics:
            report.add(diagnostic)
        report.stop_if_failed()
    titles = [Text(title, _outside("--without", title)) for title in without]
    for title in [title for title in titles if title.key.startswith("block ") and palette.find(title.key[6:])]:
        merger.without_block(_outside("--without", title.key[6:]))
        titles.remove(title)
    needs = merger.meet_needs(source)
    for title in titles:
        if title.key.startswith("card ") and not merger.rules.has_had(title):
            merger.without_card(Text(title.text.split(None, 1)[1].strip('" '), title.span), 1)
        else:
            merger.rules.without(title)
    for name, value in settings.items():
        merger.set(name, value)
    assert merger.header is not None
    singles = {form: line for form, (line, _, _) in merger.singles.items()}
    card_steps = merger.cards.in_order()
    if "cards" in singles and merger.singles["cards"][2].priority == Priority.DEFAULT and merger.cards.has_its_own:
        del singles["cards"]
    return Merged(
        source=source,
        title=merger.header.title,
        card=merger.header.card,
        players=merger.header.player_range(report),
        cards=singles.get("cards"),
        card_lists=tuple(merger.cards.lists),
        card_steps=card_steps,
        bookkeeping=tuple(merger.bookkeeping),
        teams=singles.get("teams"),
        round=singles.get("round"),
        blocks=tuple(merger.blocks),
        definitions={key: definition for key, (definition, _) in merger.definitions.items()},
        rules=_in_order(merger),
        needs=needs,
        examples=tuple(merger.examples),
        canvas=singles["canvas"].body if "canvas" in singles else (),
        removed_rules=tuple(merger.rules.removed),
        removed_definitions=merger.removed_definitions,
    )


def _in_order(merger: Merger) -> tuple[Rule, ...]:
    """The table's rules, then each block's with its defaults first; but the table's endings are the last resort."""
    order = {block: index for index, block in enumerate(merger.blocks)}

    def place(rule: Rule, origin: Origin) -> tuple[int, bool]:
        table = len(order) if rule.kind == "ending" else -1
        return order[rule.block] if rule.block else table, origin.priority != Priority.DEFAULT

    entries = sorted(merger.rules.entries.values(), key=lambda entry: place(entry.rule, entry.origin))
    return tuple(entry.whole() for entry in entries)


def _nearest_block(name: str) -> str:
    found = search.nearest(name)
    return f'the nearest is "{palette.written(found[0])}"' if len(found) == 1 else "`cardwright blocks` lists them"


def _is_table(block: Line) -> bool:
    return fold(tree.phrase(block.parts[0]).span.text) == TABLE


def _read_rule(line: Line, block: Block | None) -> Rule:
    if line.form == "whenever":
        return Rule("whenever", (), line.text(1), (when_line(line.parts[0]), *line.body), line.span, block)
    kind, *rest = tree.phrase(line.parts[0]).parts
    names = () if not rest else (rest[0],) if isinstance(rest[0], Name) else tree.names(rest[0])
    return Rule(tree.name(kind).key, names, line.text(1), line.body, line.span, block)


def _outside(option: str, text: str) -> Span:
    return Span(option, 1, 1, len(text) + 1, text)
