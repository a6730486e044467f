"""Keeping a designer's words as text in Markdown, and getting them back."""

import re

from cardwright.dsl.diagnostics import printable

# The wiki shows a backslash as it stands, so only what Markdown would really obey is escaped.
_MARKUP = re.compile(
    r"""
      [`*] | \\(?=[!-/:-@\[-`{-~]|$) | <(?=\S) | &(?=\#?\w+;) | ~(?=~) | (?<=~)~ | (?<=\])[(:]
    | (?<![^\W_])_ | _(?![^\W_])
    | ^[\#>] | ^[-+](?=[ -]|$) | (?<=\ )\#(?=\#*$)
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)](?= |$))")
_ADDRESS = re.compile(r"\bhttps?://[^\s<>\\]+")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")


def one_line(text: str) -> str:
    return " ".join(printable(text).replace("\ufeff", "").split())


def escape(text: str) -> str:
    """The text on one line that starts no heading, list or fence, and holds no link, tag or emphasis."""
    line = one_line(text)
    # A backslash in a web address would lead nowhere.
    kept = {at for found in _ADDRESS.finditer(line) for at in range(*found.span()) if line[at] == "_"}
    escaped = _MARKUP.sub(lambda sign: sign[0] if sign.start() in kept else f"\\{sign[0]}", line)
    return _NUMBERED.sub(r"\1\\\2", escaped)


def unescape(text: str) -> str:
    return _ESCAPED.sub(r"\1", text)
