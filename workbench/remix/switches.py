"""A game's rules as switches. One that is off stays in the file, and a `without` line takes it out."""

from dataclasses import dataclass

from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.load import load_rules
from cardwright.dsl.merge.merged import Rule
from cardwright.dsl.spelling import fold
from cardwright.dsl.syntax.tokens import quote
from cardwright.dsl.syntax.tree import Line
from cardwright.dsl.tools.rules_text import RulesText, last_row
from cardwright.dsl.typed.nodes import Checked
from cardwright.dsl.typed.rulebook import sentences
from cardwright.workbench.errors import Refusal
from cardwright.workbench.remix.change import Edit, without_examples
from cardwright.workbench.remix.subject import Subject

_CARDS = "What the cards do"


@dataclass(frozen=True)
class Switch:
    """All the rules of one title."""

    title: str
    says: str
    on: bool


@dataclass(frozen=True)
class Section:
    title: str
    block: str  # its name in the palette, if it is a block
    switches: list[Switch]


def sections(subject: Subject) -> list[Section]:
    """Every rule that is on, and every one that this file switches off, by block."""
    on = _by_title(subject.merged.rules)
    game, every = _all_on(subject)
    found: dict[tuple[str, str], list[Switch]] = {}
    for key, rules in (every | on).items():
        said = dict.fromkeys(text for rule in rules for text in sentences(subject.game if key in on else game, rule))
        switch = Switch(rules[0].title.text, " ".join(said), key in on)
        found.setdefault(_heading(rules[0]), []).append(switch)
    return [Section(*heading, found[heading]) for heading in sorted(found, key=lambda each: each == (_CARDS, ""))]


def switch_rule(subject: Subject, title: str, on: bool) -> Edit:
    rules = _by_title(subject.merged.rules).get(fold(title))
    label = f"{quote(title)} switched {'on' if on else 'off'}"
    lines = _withouts(subject.text, title)
    if not rules and not lines:
        raise Refusal(f"This game has no rule called {quote(title)}.")
    if on == bool(rules):
        return Edit(subject.text, label)
    if not rules:
        text = subject.text
        for _ in lines:
            text = text.without(_withouts(text, title)[-1])
        return Edit(text, label, f"{quote(title)} needs something that the game no longer has.")
    spans = [span for rule in rules for span in (rule.span, *([rule.block.span] if rule.block else ()))]
    text = switched_off(subject, subject.text, rules[0].title.text, subject.last_item_with(spans))
    return Edit(text, label, f"{quote(title)} has to stay, since the rest of the game needs it.")


def switched_off(subject: Subject, text: RulesText, title: str, giver: Line) -> RulesText:
    """`giver` is the last item of the text that brings such a rule. The new line has to stand below it."""
    naming = (item for item in text.items if any(_titled(line, title) for line in (item, *item.body)))
    floor = max((giver, *naming), key=last_row)
    found = _withouts(subject.first, title)
    if found and (back := text.put_back(subject.first, found[-1], last_row(floor))):
        return back
    line, below = f"without {quote(title)}", [item for item in text.items if item.span.line >= floor.span.line]
    if others := [item for item in below if item.form == "without"]:
        return text.after(others[0 if floor.form == "without" else -1], [line], apart=False)
    if floor is text.header:
        floor = [floor, *(item for item in below if item.form == "setting")][-1]
    return text.after(floor, [line], apart=True)


def _titled(line: Line, title: str) -> bool:
    return line.form in ("rule", "whenever", "extend") and line.text(1).key == fold(title)


def _withouts(text: RulesText, title: str | None = None) -> list[Line]:
    lines = (line for line in text.lines() if line.form == "without")
    return [line for line in lines if title is None or line.text(0).key == fold(title)]


def _by_title(rules: tuple[Rule, ...]) -> dict[str, list[Rule]]:
    found: dict[str, list[Rule]] = {}
    for rule in rules:
        found.setdefault(rule.title.key, []).append(rule)
    return found


def _all_on(subject: Subject) -> tuple[Checked, dict[str, list[Rule]]]:
    """The game without the file's `without` lines, which has the place and the words of the rules that are off."""
    text, lines = subject.text, _withouts(subject.text)
    if not lines:
        return subject.game, {}
    for line in lines:
        text = text.replaced(line.span, "")
    try:
        game = load_rules(subject.source_of(text.text))
    except RulesError:
        try:
            game = load_rules(subject.source_of(without_examples(text).text))
        except RulesError:  # a rule that is off rests on something that has gone since
            titles = {line.text(0).key for line in lines}
            off = tuple(rule for rule in subject.merged.removed_rules if rule.title.key in titles)
            return subject.game, _by_title((*subject.merged.rules, *off))
    return game, _by_title(game.merged.rules)


def _heading(rule: Rule) -> tuple[str, str]:
    if rule.block is None:
        return _CARDS if rule.ability else "The table", ""
    name = rule.block.palette.display
    return rule.block.title.text if rule.block.title and rule.block.title.key else name.capitalize(), name
