"""Writing a file for a command, and the checks that keep it from replacing somebody's work."""

import os
from collections.abc import Iterable
from pathlib import Path

from cardwright.dsl.diagnostics import RulesError, Span
from cardwright.dsl.source import LIST_SUFFIXES
from cardwright.dsl.writing import write_atomically
from cardwright.workbench.errors import Refusal

_TOP_ROWS = 100  # enough to hold a list's headings; a table of very many rows would pass for a faulty list


def write_file(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Text is written as UTF-8 with its line ends as given. Raises Refusal."""
    try:
        write_atomically(path, content, overwrite=overwrite)
    except FileExistsError:
        raise Refusal(f'"{path}" exists already, and was left as it is') from None
    except OSError as error:
        raise Refusal(f'"{path}" cannot be written: {error.strerror}') from None
    except UnicodeEncodeError:
        problem = "this system's locale has no such letters for a file's name; use plain ones"
        raise Refusal(f'"{path}" cannot be written: {problem}') from None


def check_free(path: Path, force: bool) -> None:
    """For a command that has --force. Raises Refusal."""
    if os.path.lexists(path) and not force:
        raise Refusal(f'"{path}" exists already, and was left as it is; add --force to replace it')


def is_among(path: Path, files: Iterable[str | Path | None]) -> bool:
    """Whether it is one of those files, under any name. Those that do not exist are passed over."""
    return os.path.isfile(path) and any(each and os.path.isfile(each) and path.samefile(each) for each in files)


def is_card_list(path: Path) -> bool:
    """Whether it is a spreadsheet with a column of cards' names or copies, whichever game it is for."""
    real = Path(os.path.realpath(path))
    if real.suffix.lower() not in LIST_SUFFIXES or not os.path.isfile(real):
        return False
    from cardwright.dsl.cardlist.files import has_cards, read_list
    from cardwright.dsl.syntax.tree import Text

    try:
        text = read_list(real, Text(str(path), Span(str(path), 1, 1, 1))).text
    except RulesError:
        return False
    return has_cards("\n".join(text.splitlines()[:_TOP_ROWS]))
