"""Reports about a rules file. One type feeds the terminal, `--json` and the editor."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from cardwright.dsl.advice import Advice, Mend

Severity = Literal["error", "warning", "note"]
MOST_FOUND = 200
_LONGEST_MESSAGE = 600


@dataclass(frozen=True, slots=True)
class Span:
    """Part of one line. Lines and columns count from 1; `end` is the column after the last character."""

    file: str
    line: int
    column: int
    end: int
    source_line: str = field(default="", compare=False, repr=False)
    cell: str = field(default="", repr=False)  # in a card list, its place in words; `line` is then a row

    @property
    def text(self) -> str:
        return self.source_line[self.column - 1 : self.end - 1]

    def part(self, column: int, end: int) -> "Span":
        return Span(self.file, self.line, column, end, self.source_line)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class Diagnostic:
    span: Span
    code: str
    problem: str
    fix: str = ""
    severity: Severity = "error"
    mend: Mend | None = field(default=None, compare=False, repr=False)  # the fix as an edit, if it is a definite one

    def __post_init__(self) -> None:
        if isinstance(self.fix, Advice):
            object.__setattr__(self, "mend", self.fix.mend)
            object.__setattr__(self, "fix", str(self.fix))
        # A message quotes the file, where one word can be a megabyte long.
        for part in ("problem", "fix"):
            if len(text := getattr(self, part)) > _LONGEST_MESSAGE:
                object.__setattr__(self, part, f"{text[: _LONGEST_MESSAGE - 100]}…{text[-99:]}")

    @property
    def file(self) -> str:
        return self.span.file

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def message(self) -> str:
        return f"{self._placed}; {self.fix}" if self.fix else self._placed

    @property
    def _placed(self) -> str:
        return f"{self.span.cell}: {self.problem}" if self.span.cell else self.problem

    def __str__(self) -> str:
        """The report as a terminal shows it: the problem, the source line, and a caret with the fix."""
        span = self.span
        head = printable(f"{span}: {self.severity}[{self.code}]: {self._placed}")
        if not span.source_line.strip():
            return f"{head}; {printable(self.fix)}" if self.fix else head
        start = max(0, span.column - 101)
        line = span.source_line[start : start + 240]
        before, marked = line[: span.column - 1 - start], line[span.column - 1 - start : span.end - 1 - start]
        caret = " " * _width(before) + "^" * max(1, _width(marked))
        margin = " " * len(str(span.line))
        return f"{head}\n{span.line} │ {printable(line)}\n{margin} │ {caret} {printable(self.fix)}".rstrip()


class RulesError(Exception):
    """A rules file has mistakes. `diagnostics` lists them, with any warnings."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def refusal(at: Span, code: str, problem: str, fix: str = "") -> RulesError:
    """For one mistake after which nothing more can be read."""
    return RulesError([Diagnostic(at, code, problem, fix)])


class Report:
    """Collects diagnostics. A place is reported once, however often a value or procedure there is used."""

    def __init__(self) -> None:
        self._found: dict[tuple[Span, str], Diagnostic] = {}
        self._errors = 0
        self.unread: list[Span] = []  # lines that were left out of the game, or that stand in it as a guess

    def add(self, diagnostic: Diagnostic) -> None:
        """Raises RulesError once there are so many errors that looking for more helps nobody."""
        key, error = (diagnostic.span, diagnostic.code), diagnostic.severity == "error"
        if key in self._found or (not error and len(self._found) - self._errors >= MOST_FOUND):
            return
        self._found[key] = diagnostic
        self._errors += error
        if self._errors >= MOST_FOUND:
            self.stop_if_failed()

    def add_all(self, other: "Report") -> None:
        self.unread += other.unread
        for diagnostic in other._found.values():
            self.add(diagnostic)

    def has(self, span: Span, code: str) -> bool:
        return (span, code) in self._found

    def error(self, span: Span, code: str, problem: str, fix: str = "") -> None:
        self.add(Diagnostic(span, code, problem, fix))

    def warn(self, span: Span, code: str, problem: str, fix: str = "") -> None:
        self.add(Diagnostic(span, code, problem, fix, "warning"))

    @property
    def failed(self) -> bool:
        return self._errors > 0

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return in_order(self._found.values())

    def stop_if_failed(self) -> None:
        if self.failed:
            raise RulesError(self.diagnostics)


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Errors first, then by place."""
    return sorted(diagnostics, key=lambda d: (d.severity != "error", d.file, d.line, d.column))


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(_harmless(letter) for letter in text.replace("\t", "    "))


def _harmless(letter: str) -> str:
    if letter.isspace():
        return " "
    reorders = "\u202a" <= letter <= "\u202e" or "\u2066" <= letter <= "\u2069"
    return "\ufffd" if reorders or unicodedata.category(letter) in ("Cc", "Cs") else letter


def _width(text: str) -> int:
    shown = printable(text)
    if shown.isascii():
        return len(shown)
    from wcwidth import wcswidth  # slow to import

    return wcswidth(shown)
