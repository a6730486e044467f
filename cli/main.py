"""The `cardwright` command. It imports next to nothing until it is ready for Ctrl-C."""

import atexit
import gc
import io
import os
import sys

_INTERRUPTED = 130


def main() -> None:
    """Exit status: 0 fine, 1 the input has mistakes, 2 wrong usage, 130 Ctrl-C."""
    # Importing and compiling make many objects and almost no cycles, so the collector would only slow the start.
    gc.set_threshold(400_000, 20, 50)
    atexit.register(gc.freeze)
    try:
        _prepare_streams()
        _run()
    except BaseException as error:
        if _is_interruption(error):
            sys.exit(_INTERRUPTED)
        raise


def _is_interruption(error: BaseException | None) -> bool:
    """In the middle of an import, Ctrl-C can come out as the cause of another error."""
    while isinstance(error, Exception):
        error = error.__cause__ or error.__context__
    return isinstance(error, KeyboardInterrupt)


def _prepare_streams() -> None:
    # A closed input is an empty one, and messages may go nowhere; but results that cannot be written are an error.
    for name, access, mode in (("stdin", os.O_RDONLY, "r"), ("stdout", os.O_RDONLY, "w"), ("stderr", os.O_WRONLY, "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _run() -> None:
    from cardwright.cli.app import run
    from cardwright.cli.console import complain, tell
    from cardwright.dsl.diagnostics import RulesError
    from cardwright.workbench.errors import Refusal

    try:
        try:
            run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except (RulesError, Refusal) as error:
        complain(error)
        sys.exit(1)
    except MemoryError as error:
        error.__traceback__ = error.__context__ = None  # their frames hold what filled the memory
        tell("error: there is not enough memory for this. Fewer cards, or fewer tracks and zones on them, take less")
        sys.exit(1)
    except OSError as error:  # such as a full disk, or a reader that has gone away
        if not isinstance(error, BrokenPipeError):
            complain(error)
        # Python flushes once more as it leaves, which would fail in the same way.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
