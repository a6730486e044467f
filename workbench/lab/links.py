"""From what a finding is about to the lines of the rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import assert_never

from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Span
from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.effects import Eliminate, Verdict
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.lab.findings.remarks import Cause, Subject
from cardwright.playtest.lab.measures.rule_diff import places
from cardwright.playtest.lab.report import CardWorth, Failure, RuleChange, Swing


@dataclass(frozen=True)
class Link:
    label: str
    place: Span


class Links:
    def __init__(self, rules: Checked, failures: Sequence[Failure]) -> None:
        self._rules, self._failures, self._places = rules, failures, places(rules)
        self._titled = {rule.title.text: rule.span for rule in reversed(rules.merged.rules)}

    def to(self, subjects: Iterable[Subject]) -> list[Link]:
        """Nothing for what is not in these rules, such as a rule that an edit took out."""
        return list(dict.fromkeys(link for subject in subjects for link in self._to(subject)))

    def _to(self, subject: Subject) -> list[Link]:
        match subject:
            case str():
                return _link(subject, self._titled.get(subject))
            case Failure(rule=rule, file=file, line=line):
                return [Link(rule or f"line {line}", Span(file, line, 1, 1))]
            case Swing(rule=rule, card=card):
                name = found.name if (found := self._rules.cards.get(fold(card))) else ""  # a swing has its word
                return _link(name, self._places.get(("card", fold(name)))) + self._to(rule)
            case CardWorth(card=name):
                return _link(name, self._places.get(("card", fold(name))))
            case RuleChange(kind=kind, name=name):
                return _link(name, self._places.get((kind, fold(name))))
            case Cause.FAULTS:
                return self.to(self._failures)
            case Cause.ENDINGS:
                return self._endings()
            case _:
                assert_never(subject)

    def _endings(self) -> list[Link]:
        """The endings; or else the lines that end a game or put a player out; or else the top of the game."""
        rules = self._rules
        endings = [Link(rule.title.text, rule.span) for rule in rules.merged.rules if rule.kind == "ending"]
        lines = [Link(each.span.text, each.span) for each in rules.statements if isinstance(each, Verdict | Eliminate)]
        return endings or lines or [Link(rules.merged.title.text, rules.merged.title.span)]


def _link(label: str, place: Span | None) -> list[Link]:
    return [Link(label, place)] if place else []


def line_after_edits(line: int, before: str, after: str) -> int:
    """Where a line has got to; or, if it is gone, what stands in its place."""
    old, new = split_lines(before), split_lines(after)
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if start < line <= end:
            return max(1, min(new_start + line - start, max(new_end, new_start + 1), len(new)))
    return max(1, min(line, len(new)))
