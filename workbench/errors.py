"""What the workbench raises, beside the errors of rules and of play."""

from collections.abc import Iterable

from cardwright.dsl.diagnostics import Diagnostic


class Refusal(Exception):
    """What was asked cannot be done, for a reason that a person can mend."""

    def __init__(self, message: str, diagnostics: Iterable[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)  # to be shown before the message


class BadSeats(Refusal):
    """A list of seats cannot be read, or does not fit the game."""
