"""`cardwright fmt`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from cardwright.cli.console import complain, report, tell
from cardwright.cli.files import write_file
from cardwright.dsl.diagnostics import RulesError
from cardwright.dsl.source import find
from cardwright.dsl.tools.formatter import formatted_file
from cardwright.workbench.errors import Refusal


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE", help="Rules files, or folders whose .rules files are meant.")
    ],
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing; exit with 1 if a file is not formatted.")
    ] = False,
) -> None:
    """Tidy the layout of rules files, in place.

    Comments, the encoding and the line ends are kept, and the meaning never changes.
    A file with mistakes is left as it is.
    """
    fine = True
    for name in files:
        files_meant = sorted(map(str, Path(name).glob("*.rules"))) if os.path.isdir(name) else [name]
        if not files_meant:
            tell(f'error: there are no .rules files in the folder "{name}"')
            fine = False
        for file in files_meant:
            try:
                fine &= _format(file, check)
            except (RulesError, Refusal) as error:
                complain(error)
                if not check and os.path.isfile(file):
                    tell(f"{file} was left as it is")
                fine = False
    if not fine:
        raise typer.Exit(1)


def _format(file: str, check: bool) -> bool:
    source = find(file)
    assert source.path is not None
    data = source.path.read_bytes()
    tidy = formatted_file(source, data)
    report(source.warnings)
    if tidy == data:
        return True
    if check:
        tell(f"{source.name} is not formatted")
        return False
    if source.is_bundled and not os.path.exists(file):
        raise Refusal(f'"{file}" is a bundled game: to format it, give the path of its file')
    if not os.access(source.path, os.W_OK):
        raise Refusal(f'"{source.name}" is read-only')
    write_file(source.path, tidy)
    tell(f"formatted {source.name}")
    return True
