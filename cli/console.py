"""Messages for people. Results go to standard output and all that is written here to standard error."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from cardwright.dsl.diagnostics import Diagnostic, RulesError, printable
from cardwright.workbench.errors import Refusal

_REDRAW_SECONDS = 0.1
_ASCII = str.maketrans({"│": "|", "…": "...", "→": "->", "—": "-", "–": "-"})


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def tell(message: str) -> None:
    """One line on standard error."""
    _write(printable(message))


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a line of progress in place of the last one, if there is a terminal to show it on."""
    width, drawn = 0, float("-inf")

    def show(text: str) -> None:
        nonlocal width, drawn
        if sys.stderr.isatty() and time.monotonic() - drawn > _REDRAW_SECONDS:
            width, drawn = max(width, len(text)), time.monotonic()
            print(f"\r{text:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width + len('^C')}}\r", end="", file=sys.stderr, flush=True)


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
