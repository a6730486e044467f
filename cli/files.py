"""Writing a file for a command, which reports a failure as a refusal."""

from pathlib import Path

from cardwright.dsl.writing import write_atomically
from cardwright.workbench.errors import Refusal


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
