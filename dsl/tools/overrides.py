"""Copying a rule or a definition from the game beneath, or from a library block, into one's own file."""

import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from cardwright.dsl import limits
from cardwright.dsl.cardlist.entry import CardEntry
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Report, RulesError
from cardwright.dsl.merge.merge import merge
from cardwright.dsl.merge.merged import Definition, Merged, Rule
from cardwright.dsl.source import Source
from cardwright.dsl.syntax.parser import every_line, parse
from cardwright.dsl.syntax.tree import Line

_Lines = dict[tuple[str, int], Line]  # by file and number


@dataclass(frozen=True)
class Inherited:
    """A part of the game that stands in another file, and that a copy in the game's own file would replace."""

    what: str  # rule, setting, card and so on
    name: str
    line: Line
    heading: str = ""  # the copy's first line, if it cannot be the same
    extended: tuple[Line, ...] = ()  # what `extend` adds to it in the files between
    before: int | None = None  # the own file's first line that extends it, which has to come after the copy

    @property
    def numbers(self) -> range:
        """Of its lines in its file."""
        return range(self.line.span.line, self.line.last.span.line + 1)


@dataclass(frozen=True)
class Copied:
    text: str  # of the own file
    line: int  # where the copy starts


def inherited(source: Source) -> list[Inherited]:
    """All that is in force. What a later file has replaced or taken out is not among them."""
    with suppress(RulesError), limits.room_to_nest():
        return [each for each in _parts(merge(source, Report())) if each.line.span.file != source.name]
    return []


def copied(source: Source, part: Inherited) -> Copied:
    """The copy goes after the rules of the file, and before its canvas and its examples."""
    files = {each.name: split_lines(each.text) for each in source.rules_files()}
    heading, *body = _written(part.line, files)
    indent = next((text[: len(text) - len(text.lstrip())] for text in body if text.strip()), "    ")
    body += [indent + text for line in part.extended for text in _written(line, files)]
    own = split_lines(source.text.rstrip())
    rules = [line.last.span.line for line in parse(source, Report()) if line.form not in ("canvas", "example")]
    at = max((end for end in rules if part.before is None or end < part.before), default=len(own))
    gap = [""] if own[at:] and own[at].strip() else []
    return Copied("\n".join([*own[:at], "", part.heading or heading, *body, *gap, *own[at:], ""]), at + 2)


def _parts(merged: Merged) -> Iterator[Inherited]:
    files = merged.source.rules_files()
    lines = {(line.span.file, line.span.line): line for file in files for line, _ in every_line(parse(file, Report()))}
    for rule in (rule for rule in merged.rules if not rule.ability):
        yield _rule(rule, lines[rule.span.file, rule.span.line], merged.source.name)
    yield from {each.line.span: _definition(each, lines) for each in reversed(merged.definitions.values())}.values()
    yield from _cards(merged, lines)
    for what, line in (("deck", merged.cards), ("line", merged.teams), ("line", merged.round)):
        yield from [Inherited(what, line.span.text, line)] if line else []


def _rule(rule: Rule, line: Line, own: str) -> Inherited:
    added = rule.lines[len(line.body) + (line.form == "whenever") :]
    spans = [*(each.span for each in added), *(name.span for name in rule.names)]
    before = min((span.line for span in spans if span.file == own), default=None)
    names = [name for name in rule.names if name.span.file != own]
    renamed = any((name.span.file, name.span.line) != (line.span.file, line.span.line) for name in names)
    heading = f"{rule.kind} {', '.join(name.text for name in names)} {rule.title.span.text}" if renamed else ""
    extended = tuple(each for each in added if each.span.file != own)
    return Inherited("rule", rule.title.text, line, heading, extended, before)


def _definition(given: Definition, lines: _Lines) -> Inherited:
    line, heading = given.line, ""
    if lines[line.span.file, line.span.line].form == "needs":  # its default stands
        after_question = lines[line.span.file, line.span.line].text(2).span.end
        heading = f"value {given.name.text} {line.span.part(after_question, line.span.end).text.strip()}"
    return Inherited(line.form, given.name.text, line, heading)


def _cards(merged: Merged, lines: _Lines) -> Iterator[Inherited]:
    """Only a card's last section, since a copy of an earlier one would undo what came after it."""
    last = {step.key: step.name for step in merged.card_steps if isinstance(step, CardEntry)}
    for name in last.values():
        if (line := lines.get((name.span.file, name.span.line))) and line.form == "card":
            yield Inherited("card", name.text, line)
    in_force = {rule.span for rule in merged.rules}
    for line in (line for line in lines.values() if line.form == "every_card"):
        if all(ability.span in in_force for ability in line.body if ability.form != "says"):
            yield Inherited("rule", line.span.text, line)


def _written(line: Line, files: dict[str, list[str]]) -> list[str]:
    """With its comments and the lines under it, moved to the left margin."""
    texts = files[line.span.file][line.span.line - 1 : line.last.span.line]
    return textwrap.dedent("\n".join(texts)).split("\n")
