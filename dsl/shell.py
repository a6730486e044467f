"""Commands that a message offers, written so that they can be pasted."""

import shlex
import sys


def command_line(*arguments: str) -> str:
    return _joined(["cardwright", *arguments])


def install_line(extra: str) -> str:
    """Adds an extra to this very installation, wherever it came from: pip reads what it needs from what is there."""
    return _joined([sys.executable, "-m", "pip", "install", f"cardwright[{extra}]"])


def _joined(words: list[str]) -> str:
    """Quoted for this system's shell: cmd.exe keeps single quotes."""
    if sys.platform == "win32":
        import mslex

        return mslex.join(words)
    return shlex.join(words)
