"""What the games so far say about the next ones: which cards to look at harder, which to leave out, when to stop."""

from collections.abc import Sequence
from math import sqrt
from statistics import median

from cardwright.dsl.spelling import fold
from cardwright.dsl.typed.nodes import Checked
from cardwright.playtest.worth.estimate import Worth, sureness

OVERWHELMING = 0.15  # a card that adds so much to the chance of winning drowns what the others do
_MOST_ASIDE = 0.2  # of the cards
_MOST_DOUBTED = 4
_SAFE = 1.5  # standard errors beyond sure, from where more games will not change a verdict
_FINE = 0.006  # a standard error that is small enough, for a playtest of the usual size


def doubted(found: Sequence[Worth]) -> tuple[str, ...]:
    """Cards for sale that may be no better than none. A cheap one lacks little, which takes many gifts to show."""
    safe = sureness(sum(bool(each.way) for each in found)) + _SAFE
    gains = {each: each.effect + each.promise for each in found if each.promise is not None}
    unsure = [each for each, gain in gains.items() if gain < each.error and abs(each.effect) < safe * each.error]
    return tuple(each.words[0] for each in sorted(unsure, key=gains.__getitem__)[:_MOST_DOUBTED])


def overwhelming(rules: Checked, found: Sequence[Worth], asked: Sequence[str]) -> tuple[str, ...]:
    """The strongest first, for as long as most of the deck is left."""
    words: list[str] = []
    copies = 0
    for each in sorted(found, key=lambda each: -each.effect):
        if each.verdict == "strong" and each.low >= OVERWHELMING and each.words[0] not in asked:
            copies += rules.cards[fold(each.words[0])].copies
            words += each.words if copies <= _MOST_ASIDE * len(rules.deck.names) else ()
    return tuple(words)


def are_settled(found: Sequence[Worth], aside: Sequence[str], asked: Sequence[str], effort: float) -> bool:
    """`effort` is the size of the playtest beside the usual one."""
    judged = [each for each in found if each.way and each.words[0] not in aside]
    wanted = [each for each in judged if not asked or set(each.words) & set(asked)]
    if not wanted or median(each.error for each in wanted) > _FINE / sqrt(max(effort, 1)):
        return False
    # A card that is only just named may be a false alarm, which more games would take back.
    safe = sureness(len(judged)) + _SAFE
    barely = any(each.verdict in ("strong", "weak") and abs(each.effect) < safe * each.error for each in wanted)
    return not barely and bool(asked or not doubted(found))
