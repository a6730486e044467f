"""`cardwright lsp`."""

from typing import Annotated

import typer


def command(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # many editors pass it unasked
) -> None:
    """Serve an editor, which then shows mistakes as you type.

    It also gives completion, hover, definitions, an outline and formatting. Your editor starts this, and speaks the
    Language Server Protocol with it on standard input and output.
    """
    from cardwright.cli.language_server import serve

    raise typer.Exit(serve())
