"""The warning that a game has moves which bots misjudge."""

from collections.abc import Iterable, Iterator

from cardwright.playtest.lab.findings.remarks import Remark
from cardwright.playtest.lab.report import Underrated
from cardwright.playtest.lab.wording import words

_WHY = {
    "bluffs": "they do not set out to mislead, or ask what a rival's move gives away",
    "hints": "they use what they are told, but never ask why it was told",
}


def underrated_moves(found: Iterable[Underrated]) -> Iterator[Remark]:
    for each in found:
        where = f" (see {words.titled(each.rules)})" if each.rules else ""
        text = f"The rules leave room for {each.moves}{where}, which bots underrate: {_WHY[each.moves]}."
        yield Remark("underrated", f"{text} People may play this game quite differently.", tuple(each.rules))
