"""Reading what is typed, or piped."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from cardwright.cli.repl.screen import Screen, is_dumb
from cardwright.dsl.diagnostics import printable
from cardwright.dsl.spelling import fold

if TYPE_CHECKING:
    from prompt_toolkit.history import History

_LONGEST = 2_000
_MOST_SKIPPED = 200_000
_QUIET = 0.5  # seconds without a key: longer than between two presses, or before a held key repeats
Suggest = Callable[[list[str]], Iterable[str]]  # from the words so far, those that may come next


class Keyboard:
    def __init__(self, screen: Screen, *, editing: bool) -> None:
        """Editing redraws the line as it is typed, which a screen reader would say again and again."""
        self.screen = screen
        self.live = sys.stdin is not None and sys.stdin.isatty() and screen.bounded  # someone is there to answer
        self.editing = editing and self.live and not is_dumb()
        self._histories: dict[int | None, History] = {}  # by seat: one player's moves may be secret from the next
        self._unread: str | None = None

    def ask(self, prompt: str, seat: int | None = None, suggest: Suggest | None = None) -> str:
        """Raises EOFError and KeyboardInterrupt."""
        prompt = self.screen.text(prompt).plain
        line = self._edited(prompt, seat, suggest) if self.editing else self._read(prompt)
        self.screen.used = 0
        return printable(line[:_LONGEST]).strip().removeprefix("\ufeff")

    def confirm(self, question: str) -> bool:
        answer = self.ask(f"{question} (yes or no) ")
        if not self.live and fold(answer) not in ("y", "yes", "n", "no"):
            self._unread = f"{answer}\n"  # a script could not know that it would be asked
        return fold(answer) in ("y", "yes")

    def drop_typed_ahead(self) -> None:
        """Forget, unechoed, whatever was typed or is still being typed. Raises KeyboardInterrupt."""
        from prompt_toolkit.input import create_input
        from prompt_toolkit.input.typeahead import clear_typeahead
        from prompt_toolkit.keys import Keys

        keys = create_input()
        clear_typeahead(keys)
        with keys.raw_mode():
            last = time.monotonic()
            while (pressed := keys.read_keys()) or time.monotonic() < last + _QUIET:
                if any(each.key == Keys.ControlC for each in pressed):
                    raise KeyboardInterrupt
                if pressed:
                    last = time.monotonic()
                else:
                    time.sleep(_QUIET / 20)

    def skip_to(self, wanted: Callable[[str], bool]) -> None:
        """Pass over a script's moves that have run past the end of the game. They may never stop coming."""
        if sys.stdin.isatty():
            return
        self._unread = next(filter(wanted, islice(iter(sys.stdin.readline, ""), _MOST_SKIPPED)), "")

    def _read(self, prompt: str) -> str:
        print(prompt, end="", flush=True)
        line, self._unread = self._unread, None
        try:
            if line is None:
                line = sys.stdin.readline() if sys.stdin else ""
        finally:
            if not line or not sys.stdin.isatty():  # nothing has echoed it
                print(printable((line or "").strip()[:200]))
        if not line:
            raise EOFError
        return line

    def _edited(self, prompt: str, seat: int | None, suggest: Suggest | None) -> str:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import CompleteEvent, Completer, Completion
        from prompt_toolkit.document import Document
        from prompt_toolkit.history import InMemoryHistory
        from prompt_toolkit.output import create_output
        from prompt_toolkit.output.vt100 import Vt100_Output
        from prompt_toolkit.shortcuts import CompleteStyle

        class NextWord(Completer):
            def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
                *before, begun = document.text_before_cursor.split(" ")
                for word in dict.fromkeys(suggest(list(filter(None, before))) if suggest else ()):
                    if fold(word).startswith(fold(begun)):
                        yield Completion(printable(word) + " ", -len(begun))

        output = create_output()
        if isinstance(output, Vt100_Output):
            output.enable_cpr = False  # a one-line prompt need not ask where the cursor is, and not all terminals say
        session: PromptSession[str] = PromptSession(
            history=self._histories.setdefault(seat, InMemoryHistory()) if suggest else None,
            completer=NextWord(),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            output=output,
        )
        return session.prompt([("" if self.screen.plain else "bold", prompt)])
