"""Keeping a designer's words as text in a game file, and getting them back.

boardgameBuilder shows a field as plain text, backslashes and all. So a text is written just as it was typed, unless
it could become a heading, a fence, HTML, a picture or another part of the file.
"""

import re
from typing import Literal

from cardwright.dsl.diagnostics import printable
from cardwright.export.formats.models import ROW_LABELS

# Where a text stands: after other words, at the start of a paragraph or list item, or in one of two special parts.
Place = Literal["within", "start", "introduction", "step title"]

# Each pattern ends with the sign that gets the backslash.
_FENCE_OR_PICTURE = r"(?<=``)`|(?<=!)\["
_TAG = r"<(?=[A-Za-z/!?])(?!https?://[\w.:/?=&%#*~+-]*>)"
_BLOCK = rf"^(?:> ?|[-+*] |\d+[.)] )*+(?:#(?=#{{0,5}}(?: |$))|~(?=~~)|{_TAG})"
_ROW = rf"^[-+*•] (?i:{'|'.join(ROW_LABELS)}) ?:"
_SIGNS: dict[Place, list[str]] = {
    "within": [_FENCE_OR_PICTURE],
    "start": [_FENCE_OR_PICTURE, _BLOCK],
    "introduction": [_FENCE_OR_PICTURE, _BLOCK, _ROW],
    "step title": [_FENCE_OR_PICTURE, _TAG, r"(?<=\*)\*"],
}
_PUNCTUATION = r"[!-/:-@\[-`{-~]"


def one_line(text: str) -> str:
    return " ".join(printable(text).replace("\ufeff", "").split())


def escape(text: str, place: Place) -> str:
    line = one_line(text)
    signs = _signs(line, place)
    if signs is None:
        return line
    return re.sub(rf"{signs}|\\(?={_PUNCTUATION})", lambda found: f"{found[0][:-1]}\\{found[0][-1]}", line)


def unescape(text: str, place: Place) -> str:
    """The text that `escape` was given."""
    return text if _signs(text, place) is None else unescape_markdown(text, place)


def unescape_markdown(text: str, _: Place) -> str:
    """The text without any of Markdown's escapes, wherever it stands."""
    return re.sub(rf"\\({_PUNCTUATION})", r"\1", text)


def _signs(text: str, place: Place) -> str | None:
    """The pattern of what to disarm, if anything. Backslashes do not count, so writer and reader agree on it."""
    bare = text.replace("\\", "")
    signs = "|".join(_SIGNS[place] + [_TAG] * (">" in bare))
    return signs if re.search(signs, bare) else None
