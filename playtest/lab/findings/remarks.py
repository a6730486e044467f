"""A finding together with what it is about, so that a front end can lead to the lines."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from cardwright.playtest.lab.report import CardWorth, Failure, Finding, RuleChange, Swing


class Cause(Enum):
    """Lines that the report does not name."""

    ENDINGS = auto()  # those that should have ended the game
    FAULTS = auto()  # those that failed in play


Subject = str | Failure | Swing | CardWorth | RuleChange | Cause  # a string is a rule's title


@dataclass(frozen=True)
class Remark:
    topic: str
    text: str
    subjects: tuple[Subject, ...] = ()
    depends: bool = False  # on who plays


def as_findings(remarks: Iterable[Remark]) -> list[Finding]:
    return [Finding(each.topic, each.text, each.depends) for each in remarks]
