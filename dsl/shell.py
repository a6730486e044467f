"""Commands that a message offers, written so that they can be pasted."""

import shlex
import sys


def command_line(*arguments: str) -> str:
    """`cardwright` with some arguments, quoted for this system's shell: cmd.exe keeps single quotes."""
    words = ["cardwright", *arguments]
    if sys.platform == "win32":
        import mslex

        return mslex.join(words)
    return shlex.join(words)
