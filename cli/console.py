"""Messages for people. Results go to standard output and all that is written here to standard error."""

import sys
from collections.abc import Iterable

from cardwright.dsl.diagnostics import Diagnostic, RulesError, printable
from cardwright.workbench.errors import Refusal as Refusal

_ASCII = str.maketrans({"│": "|", "…": "...", "→": "->", "—": "-", "–": "-"})


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tell(message: str) -> None:
    """One line on standard error."""
    _write(printable(message))


def report(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        _write(f"{diagnostic}\n")


def complain(error: Exception) -> None:
    if isinstance(error, RulesError | Refusal):
        report(error.diagnostics)
    if not isinstance(error, RulesError):
        tell(f"error: {error}")


def _write(text: str) -> None:
    unicode = (sys.stderr.encoding or "").lower().startswith("utf")
    print(text if unicode else text.translate(_ASCII), file=sys.stderr)
