"""Warnings for misspellings that leave a game valid: a name given once, one letter from the name that was meant."""

from collections.abc import Iterable, Iterator
from itertools import islice

from cardwright.dsl.advice import suggest
from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.merge.merged import Merged
from cardwright.dsl.recovery.vocabulary import Vocabulary, words_in
from cardwright.dsl.spelling import fold, slips
from cardwright.dsl.syntax.parser import every_line
from cardwright.dsl.syntax.tree import Line, Name
from cardwright.dsl.typed.deck import Deck, Printed

_READ_BY_NAME = ("payoff", "move-limit")  # by the interpreter, so nothing in a file has to use them
_MOST_DOUBTED = 100  # each is compared with every other name


def lookalikes(merged: Merged, deck: Deck) -> Iterator[Diagnostic]:
    vocabulary = Vocabulary(merged.source)
    yield from _on_one_card(deck, vocabulary) if merged.card_steps else ()
    verbs = list(_verbs(merged))
    others = {verb.key for verb, _ in verbs} | {name.key for rule in merged.removed_rules for name in rule.names}
    for verb, prose in islice((each for each in verbs if vocabulary.counts[each[0].key] == 1), _MOST_DOUBTED):
        if meant := _meant(verb, others, vocabulary):
            problem = f'this makes a new move "{verb.text}", one letter away from the move "{meant}"'
        elif meant := _meant(verb, (word for word in words_in(prose) if not _same_word(word, verb.key)), vocabulary):
            problem = f'this move is typed as "{verb.text}", but its rule spells the word "{meant}"'
        else:
            continue
        yield Diagnostic(verb.span, "lookalike", problem, suggest(meant), "warning")
    lonely = (each.name for key, each in merged.definitions.items() if vocabulary.counts[key] == 1)
    used = [key for key in merged.definitions if vocabulary.counts[key] > 1]
    for name in islice((name for name in lonely if name.key not in _READ_BY_NAME), _MOST_DOUBTED):
        if meant := _meant(name, (*used, *_READ_BY_NAME), vocabulary):
            problem = f'this makes a new name "{name.text}" that nothing uses, and leaves "{meant}" as it was'
            yield Diagnostic(name.span, "lookalike", problem, suggest(meant), "warning")


def _on_one_card(deck: Deck, vocabulary: Vocabulary) -> Iterator[Diagnostic]:
    """An attribute or a word that one card alone has and nothing else mentions, beside one that is in use."""
    given: dict[str, dict[str, list[tuple[str, Printed, Span]]]] = {}  # by attribute, and by "" for the attributes
    for card in deck.printed.values():
        for attribute, trait in card.traits.items():
            for among, word in (("", attribute), *((attribute, label) for label in card.labels(attribute))):
                given.setdefault(among, {}).setdefault(fold(word), []).append((word, card, trait.span))
    names = {word for card in deck.printed.values() for word in words_in(card.name)}
    for words in given.values():
        # A list's cells are not among the words of the rules.
        spoken = {key: vocabulary.counts[key] - sum(not card.listed for _, card, _ in on) for key, on in words.items()}
        common = [key for key, on in words.items() if len(key) > 3 and (len(on) > 1 or spoken[key] > 0)]
        lonely = (key for key, on in words.items() if len(on) == 1 and spoken[key] <= 0 and key not in names)
        for key in islice(lonely, _MOST_DOUBTED):
            ((word, card, span),) = words[key]
            close = (other for other in common if slips(key, other, 1) == 1 and _series(other) != _series(key))
            if meant := next(
                (words[other][0][0] for other in close if all(card is not on[1] for on in words[other])), None
            ):
                problem = f'only "{card.name}" has "{word}", which is one letter away from "{meant}"'
                yield Diagnostic(span, "lookalike", problem, suggest(meant, word), "warning")


def _verbs(merged: Merged) -> Iterator[tuple[Name, str]]:
    """Each word that starts a move, with the title and sentences of its rule."""
    for rule in merged.rules:
        titles = () if rule.ability and rule.title is rule.ability.card else (rule.title,)
        prose = " ".join(text.text for text in (*titles, *rule.sentences))[:2000]
        if rule.kind in ("action", "reaction"):
            yield rule.names[0], prose
        yield from ((verb, prose) for verb in _asked(rule.lines))
    for definition in merged.definitions.values():
        yield from ((verb, definition.name.text) for verb in _asked(definition.line.body))


def _asked(lines: tuple[Line, ...]) -> Iterator[Name]:
    return (line.name(1) for line, _ in every_line(lines) if line.form in ("choose", "ask"))


def _meant(name: Name, others: Iterable[str], vocabulary: Vocabulary) -> str | None:
    # Names that differ in a digit or a last single letter, like `bid-1` and `row-a`, are a series.
    close = [
        other
        for other in others
        if len(other) > 2 and slips(name.key, other, 1) == 1 and _series(other) != _series(name.key)
    ]
    best = max(sorted(close), key=vocabulary.likelihood, default=None)
    return best if best and vocabulary.likelihood(best) > vocabulary.likelihood(name.key) else None


def _series(key: str) -> str:
    stem = key.rstrip("0123456789")
    return stem[:-1] if stem[-2:-1] == "-" else stem


def _same_word(word: str, verb: str) -> bool:
    """Whether two words are forms of one: `draws` and `draw`, or `placed` and `place`."""
    return word in (f"{verb}s", f"{verb}d", f"{verb}n", f"{verb}r") or verb == f"{word}s"
