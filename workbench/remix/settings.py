"""A game's settings as controls, and the edit that gives one another value."""

import re
from dataclasses import dataclass
from typing import Literal

from cardwright.dsl import limits
from cardwright.dsl.diagnostics import Report
from cardwright.dsl.lint.named import names_in, parts_of, reached
from cardwright.dsl.merge.merged import Definition, Merged
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import capital, fold
from cardwright.dsl.syntax.parser import parse
from cardwright.dsl.syntax.tokens import WORD, tokens
from cardwright.dsl.syntax.tree import Line, Name, Phrase
from cardwright.dsl.tools.rules_text import RulesText, holds, last_row
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import sentences
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix.change import Edit
from cardwright.workbench.remix.subject import Subject

Form = Literal["number", "switch", "choice", "text"]
_PLAYERS = (("first-player", "dealer"), ("left", "right"))  # words that can stand in for one another
_LONGEST = 2000


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    meaning: str  # a sentence of the rules that it bears on
    remark: str  # the comment on its line
    form: Form  # of each entry
    choices: list[str]
    is_list: bool
    entries: list[str]
    base: list[str] | None  # in the game that this is a remix of
    first: list[str]  # as the designer found it, or as its block brought it


def settings(subject: Subject) -> list[Setting]:
    # A setting keeps its place in the list when its line moves.
    order = {key: at for at, key in enumerate((subject.base or subject.first_merged).definitions)}
    found = sorted(subject.game.settings, key=lambda each: order.get(each.name.key, len(order)))
    lines = [each.line for each in subject.merged.definitions.values()]
    parts = parts_of([*lines, *(line for rule in subject.merged.rules for line in rule.lines)])
    listed = [part.parts[0] for part in parts if isinstance(part, Phrase) and part.form == "by"]
    lists = {name.key for name in listed if isinstance(name, Name)}
    uses = [reached(subject.merged, rule.lines) for rule in subject.merged.rules]
    return [_setting(subject, each, each.name.key in lists, uses) for each in found]


def set_setting(subject: Subject, name: str, entries: list[str], reset: bool = False) -> Edit:
    """A `reset` to what would hold anyway also takes out a line that the designer found."""
    definition = _find(subject, name)
    value = _value(entries)
    label = f"{_label(definition)}: {', '.join(_entries(definition.line))} → {value}"
    return Edit(_written(subject, definition, value, keep=not reset), label, f"{_label(definition)} cannot be {value}.")


def _setting(subject: Subject, definition: Definition, is_list: bool, uses: list[set[str]]) -> Setting:
    base = _given(subject.base, definition.name.key)
    first = _given(subject.first_merged, definition.name.key) or base or _beneath(subject, definition) or definition
    entries = _entries(definition.line)
    form, choices = _form(subject.game, entries, _entries((base or first).line))
    return Setting(
        name=definition.name.text,
        label=_label(definition),
        meaning=_meaning(subject.game, definition.name.key, uses),
        remark=_remark(definition.line) or _remark((base or first).line),
        form=form,
        choices=choices,
        is_list=is_list or len(entries) > 1,
        entries=entries,
        base=_entries(base.line) if base else None,
        first=_entries(first.line),
    )


def _find(subject: Subject, name: str) -> Definition:
    found = _given(subject.merged, fold(name))
    if found is None:
        raise Refusal(f'This game has no setting "{name}".')
    return found


def _given(merged: Merged | None, key: str) -> Definition | None:
    found = merged.definitions.get(key) if merged else None
    return found if found and found.line.form == "setting" else None


def _beneath(subject: Subject, definition: Definition) -> Definition | None:
    """What the setting would be without the file's own line for it."""
    if not subject.owns(definition.line.span):
        return None
    text = subject.text.without(subject.text.line_at(definition.line.span.line))
    return _given(subject.merge(text), definition.name.key)


def _label(definition: Definition) -> str:
    return capital(definition.name.text.replace("-", " ").replace("_", " "))


def _entries(line: Line) -> list[str]:
    """As they are written, with any brackets, which the parsed line has lost."""
    found, depth = [], 0
    _, _, sign, *rest = tokens(line.span.text)
    start = sign.end
    for token in rest:
        depth += (token.key == "(") - (token.key == ")")
        if token.key == "," and not depth and not re.match(r"(?i)\s*otherwise\b", line.span.text[token.end - 1 :]):
            found.append(line.span.text[start - 1 : token.column - 1].strip())
            start = token.end
    return [*found, line.span.text[start - 1 :].strip()]


def _remark(line: Line) -> str:
    return line.span.source_line[line.span.end - 1 :].strip().lstrip("# ")


def _meaning(game: Checked, key: str, uses: list[set[str]]) -> str:
    """A sentence that gives its value; else that of a rule which uses it, best by name; else a block's question."""
    rules = game.merged.rules
    texts = (text for rule in rules for text in rule.sentences)
    holes = [(fold(hole).strip(), text) for text in texts for hole in re.findall(r"\{([^{}]*)\}", text.text)]
    if giving := [(hole, text) for hole, text in holes if key in WORD.findall(hole)]:
        return game.say(min(giving, key=lambda pair: pair[0] != key)[1])
    users = [rule for rule, names in zip(rules, uses, strict=True) if key in names]
    users.sort(key=lambda rule: key not in names_in(rule.lines))
    said = (" ".join(sentences(game, rule)) for rule in users)
    asked = (need.question.text for need in game.merged.needs if need.name.key == key)
    if key == "move-limit":
        return "A game is stopped as unfinished after this many moves."
    unsaid = f'The rule "{users[0].title.text}" uses it.' if users else "" if key in game.used else "No rule uses it."
    return next(filter(None, (*said, *asked)), unsaid)


def _form(game: Checked, entries: list[str], usual: list[str]) -> tuple[Form, list[str]]:
    keys = {fold(entry) for entry in entries}
    if all(re.fullmatch(r"-?[0-9]+", entry) for entry in entries):
        return "number", []
    if keys <= {"true", "false"}:
        return "switch", []
    if not all(map(WORD.fullmatch, entries)):
        return "text", []
    families = [attribute.labels for attribute in game.deck.attributes.values()]
    families.append(tuple(dict.fromkeys(game.deck.names)))
    seen = keys | set(map(fold, usual))
    families += [(*words, *filter(WORD.fullmatch, usual), *entries) for words in _PLAYERS if seen.intersection(words)]
    for family in families:
        if keys <= {fold(word) for word in family}:
            return "choice", list(({fold(word): word for word in family} | {fold(e): e for e in entries}).values())
    return "text", []


def _value(entries: list[str]) -> str:
    """Raises Refusal unless the entries are the rest of a `setting` line, and nothing more."""
    if not entries or not all(entry.strip() for entry in entries):
        raise Refusal("A setting cannot be left empty.")
    value = ", ".join(" ".join(entry.split()) for entry in entries)
    if len(value) > _LONGEST:
        raise Refusal(f"That is too long for a setting, which takes {_LONGEST:,} letters here.")
    report = Report()
    parse(Source("", f"setting it = {value}"), report)
    if report.failed or any(token.kind == "comment" for token in tokens(value)):
        numeric = re.fullmatch(r"[-+\d., e]+", value)
        why = f"Numbers are whole, and go up to {limits.NUMBER:,}." if numeric else "Write it as the rules would."
        raise Refusal(f'"{value}" cannot be the value of a setting. {why}')
    return value


def _written(subject: Subject, definition: Definition, value: str, *, keep: bool) -> RulesText:
    """`keep` says whether a line that the designer found stays, even if it comes to say what would hold anyway."""
    text, line = subject.text, f"setting {definition.name.text} = {value}"
    if value == ", ".join(_entries(definition.line)):
        return text
    first = _given(subject.first_merged, definition.name.key)
    found = first.line if first and subject.owns(first.line.span) else None
    as_found = found is not None and value == ", ".join(_entries(found))
    if not subject.owns(definition.line.span):
        if found and as_found and (back := text.put_back(subject.first, subject.first.line_at(found.span.line))):
            return back
        return _with_line(subject, definition, line)
    own = text.line_at(definition.line.span.line)
    if not (as_found or (found and keep) or text.has_comment(own)):
        beneath = _beneath(subject, definition)
        if beneath and value == ", ".join(_entries(beneath.line)):
            return text.without(own)
    if found and as_found:
        return text.replaced(own.span, subject.first.line_at(found.span.line).span.text)
    start = own.span.column + tokens(own.span.text)[3].column - 1
    return text.replaced(own.span.part(start, own.span.end), value)


def _with_line(subject: Subject, definition: Definition, line: str) -> RulesText:
    """Under the `use` that brings the setting, or else near the top, where it leaves with its block."""
    text, block = subject.text, definition.block
    if block and subject.owns(block.span):
        return text.under(next(item for item in text.items if holds(item, block.span.line)), [line])
    gone = next((item.span.line for item in text.items if item.form == "without_block"), last_row(text.items[-1]) + 1)
    others = [item for item in text.items if item.form == "setting" and item.span.line < gone]
    return text.after(others[-1] if others else text.header, [line], apart=not others)
