"""Messages for people. Results go to standard output and all that is written here to standard error."""

import sys
from collections.abc import Iterable

from cardwright.dsl.diagnostics import Diagnostic, RulesError, printable

_ASCII = str.maketrans({"│": "|", "…": "...", "→": "->", "—": "-", "–": "-"})


class Refusal(Exception):
    """A command cannot do what it was asked, for a reason that a person can mend. The exit status is 1."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tell(message: str) -> None:
    """One line on standard error."""
    _write(printable(message))


def report(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        _write(f"{diagnostic}\n")


def complain(error: Exception) -> None:
    if isinstance(error, RulesError):
        report(error.diagnostics)
    else:
        tell(f"error: {error}")


def _write(text: str) -> None:
    unicode = (sys.stderr.encoding or "").lower().startswith("utf")
    print(text if unicode else text.translate(_ASCII), file=sys.stderr)
