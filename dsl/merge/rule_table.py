"""The rules of a game while its files are merged: each step takes the same time however many there are."""

from dataclasses import dataclass, field, replace
from enum import IntEnum

from cardwright.dsl.advice import suggest
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.records import record
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import did_you_mean, listed
from cardwright.dsl.syntax.tree import Line, Name, Text


class Priority(IntEnum):
    DEFAULT = 0  # for what a block needs
    LIBRARY = 1
    OWN = 2


@record
class Origin:
    """Where lines come from. Of two that give one name, the higher priority stands, and then the higher level."""

    source: Source
    level: int  # 0 for the file that was asked for, -1 for what it remixes, and so on
    priority: Priority
    at_table: bool = False  # under `block table`


@dataclass
class Entry:
    """A rule as it was written, and what `extend` has added."""

    rule: Rule
    origin: Origin
    names: dict[str, Name] = field(default_factory=dict)
    lines: list[Line] = field(default_factory=list)

    def whole(self) -> Rule:
        if not (self.names or self.lines):
            return self.rule
        own = {name.key for name in self.rule.names}
        added = (name for key, name in self.names.items() if key not in own)
        return replace(self.rule, names=(*self.rule.names, *added), lines=(*self.rule.lines, *self.lines))


@dataclass
class RuleTable:
    report: Report
    entries: dict[tuple[str, str], Entry] = field(default_factory=dict)  # by sort and title, in the order written
    removed: list[Rule] = field(default_factory=list)
    _kinds: dict[str, dict[str, None]] = field(default_factory=dict)  # by title, even if its rules have been removed

    def get(self, rule: Rule) -> Entry | None:
        """The rule of the same kind and title."""
        return self.entries.get((rule.sort, rule.title.key))

    def put(self, rule: Rule, origin: Origin) -> None:
        self.entries[rule.sort, rule.title.key] = Entry(rule, origin)
        self._kinds.setdefault(rule.title.key, {})[rule.sort] = None

    def has_had(self, title: Text) -> bool:
        return title.key in self._kinds

    def titles(self, kind: str | None = None) -> list[str]:
        return [entry.rule.title.text for entry in self.entries.values() if kind in (None, entry.rule.kind)]

    def extend(self, more: Rule) -> None:
        entry = self.get(more)
        if entry is None:
            problem = f'there is no {more.kind} titled "{more.title.text}" to extend'
            fix = did_you_mean(more.title.text, self.titles(more.kind))
            self.report.error(more.title.span, "unknown-title", problem, fix)
            return
        old = entry.rule
        entry.lines += more.lines
        if old.kind in ("before", "after"):
            for name in more.names:
                entry.names.setdefault(name.key, name)
        elif more.names and more.names[0].key != old.names[0].key:
            problem = f'"{old.title.text}" is the {old.kind} "{old.names[0].text}"'
            self.report.error(more.names[0].span, "unknown-name", problem, suggest(old.names[0].text))

    def without(self, title: Text) -> None:
        if not self.has_had(title):
            titles = list(dict.fromkeys(self.titles()))
            fix = did_you_mean(title.text, titles, f"the titles are {listed(titles[:40])}")
            self.report.error(title.span, "unknown-title", f'there is no rule titled "{title.text}"', fix)
        for kind in list(self._kinds.get(title.key, ())):
            self.remove(self.entries[kind, title.key].rule)

    def remove(self, rule: Rule) -> None:
        self.removed.append(self.entries.pop((rule.sort, rule.title.key)).whole())
        del self._kinds[rule.title.key][rule.sort]
