"""What is found wrong with single cards. Many alike make one warning, so that a long list stays readable."""

from collections.abc import Iterable
from typing import NamedTuple

from cardwright.dsl.diagnostics import Report, Span
from cardwright.dsl.spelling import some_listed

_MOST_ALIKE = 3
_MOST_NAMED = 6


class Finding(NamedTuple):
    name: str
    span: Span
    code: str
    problem: str  # its first `{}` stands for the name
    fix: str


def warn_of(findings: Iterable[Finding], report: Report) -> None:
    alike: dict[tuple[str, str, str], list[Finding]] = {}
    for each in findings:
        alike.setdefault((each.span.file, each.code, each.problem), []).append(each)
    for found in alike.values():
        crowd = len(found) > _MOST_ALIKE or len({each.span for each in found}) < len(found)
        for each in found[:1] if crowd else found:
            others = [f'"{name}"' for name in dict.fromkeys(other.name for other in found) if name != each.name]
            same = f" (the same goes for {some_listed(others, _MOST_NAMED)})" if crowd and others else ""
            report.warn(each.span, each.code, each.problem.replace("{}", f'"{each.name}"', 1) + same, each.fix)
