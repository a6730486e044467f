"""Finding the misspelled word behind an error, which is often not where the error shows.

`zone scrp:` is a good line, and every use of `scrap` fails. So words near each error's words are tried in the text,
the game is read again, and the change that leaves the fewest errors is reported in place of all that it cures.
"""

import re
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from cardwright.blocks import palette
from cardwright.dsl.advice import suggest
from cardwright.dsl.check import builtin_names
from cardwright.dsl.check.cards import RANKS, SUITS
from cardwright.dsl.decoding import split_lines
from cardwright.dsl.diagnostics import Diagnostic, Span, in_order
from cardwright.dsl.records import record
from cardwright.dsl.recovery.cascades import OF_THE_TEXT
from cardwright.dsl.recovery.vocabulary import Vocabulary, code_words, words_in
from cardwright.dsl.source import Source
from cardwright.dsl.spelling import fold, near
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import CARD_LABELS
from cardwright.dsl.syntax.tokens import WORD

SECONDS = 2.0  # of processor time; after that, errors are reported where they show
_MOST_TRIES = 12  # for one error
_LONGEST_LINE = 2000
_LONGEST_TEXT = 200_000  # beyond it, reading the game even once more would use up the time
# A well-known word is doubted only on a line that makes no sense at all, never for a mistake of meaning.
_NO_SENSE = ("syntax", "misspelled", "unfinished-line", "unknown-name", "unknown-effect", "unknown-block")
_CERTAIN = ("unclosed-quote", "extra-sign", "duplicate", "too-large", "too-deep", "mixed-indentation", "reserved-name")
Reader = Callable[[Source], list[Diagnostic]]


@record
class _Repair:
    span: Span
    word: str

    @property
    def line(self) -> str:
        line = self.span.source_line
        return line[: self.span.column - 1] + self.word + line[self.span.end - 1 :]

    def applied(self, source: Source) -> Source:
        text = source.text
        if source.name == self.span.file:
            lines = split_lines(text)
            lines[self.span.line - 1] = self.line
            text = "\n".join(lines)
        mended = {link: self.applied(link) for link in set(source.links.values())}
        if text is source.text and all(link is each for link, each in mended.items()):
            return source  # which is parsed already
        return replace(source, text=text, links={key: mended[link] for key, link in source.links.items()})

    def undone(self, found: Diagnostic) -> Diagnostic:
        """A diagnostic of the repaired text, in its place in the text as it was."""
        span, longer = found.span, len(self.word) - len(self.span.text)
        if not _same_line(span, self.span):
            return found
        column, end = (at - longer if at > self.span.column else at for at in (span.column, span.end))
        return replace(found, span=self.span.part(max(1, column), end))


def with_typos_found(source: Source, found: list[Diagnostic], read: Reader, seconds: float) -> list[Diagnostic]:
    """The diagnostics of a file that has errors, with each typo in place of the errors that it causes."""
    if sum(len(each.text) for each in source.rules_files()) > _LONGEST_TEXT:
        return in_order(found)
    deadline = time.process_time() + seconds
    made: list[tuple[_Repair, Diagnostic]] = []
    hopeless: set[tuple[str, int, str]] = set()
    words = None
    while time.process_time() < deadline:
        error = next((each for each in _errors(found) if _identity(each) not in hopeless), None)
        if error is None:
            break
        hopeless.add(_identity(error))
        if error.code in _CERTAIN or not 0 < len(error.span.source_line) <= _LONGEST_LINE:
            continue
        if error.file in ("--set", "--without") and error.fix.startswith("did you mean"):
            continue  # the slip is in the option, and the file is not to be changed to match it
        words = words or _Words(source)
        best = None
        for repair in words.repairs(error):
            after = read(repair.applied(source))
            if _cures(repair, error, found, after) and (best is None or len(_errors(after)) < len(_errors(best[1]))):
                best = repair, after
            if (best and not _errors(best[1])) or time.process_time() > deadline:
                break
        if best:
            made.append((best[0], _describe(best[0], error, found)))
            source, found, words = best[0].applied(source), best[1], None
    if made:
        found = _errors(found)  # warnings about a game that rests on a guess can wait
    for repair, diagnostic in reversed(made):
        found = [diagnostic, *map(repair.undone, found)]
    return in_order(found)


def _errors(found: list[Diagnostic]) -> list[Diagnostic]:
    return [each for each in found if each.severity == "error"]


def _identity(error: Diagnostic) -> tuple[str, int, str]:
    return error.file, error.line, error.problem


def _same_line(one: Span, other: Span) -> bool:
    return (one.file, one.line) == (other.file, other.line)


def _cures(repair: _Repair, error: Diagnostic, before: list[Diagnostic], after: list[Diagnostic]) -> bool:
    if _identity(error) in map(_identity, after):
        return False
    if any(
        each.code == "dormant" and each.line == repair.span.line and each.span.text == repair.word for each in after
    ):
        return False
    # Another typo may stand on the line, but it has to be clearly another word's.
    old = set(map(_identity, before))
    for each in _errors(after):
        if _same_line(each.span, repair.span) and _identity(each) not in old:
            elsewhere = each.span.column > repair.span.column + len(repair.word) or each.span.end <= repair.span.column
            # Spoiling one keyword can make another look misspelled, as with `if` and `is`.
            if {fold(repair.span.text), fold(each.span.text)} <= GRAMMAR.keywords:
                return False
            if not (elsewhere and each.code in ("misspelled", "unknown-name") and each.fix.startswith("did you mean")):
                return False
    return True


def _describe(repair: _Repair, error: Diagnostic, found: list[Diagnostic]) -> Diagnostic:
    span, fix = repair.span, suggest(repair.word)
    for each in _errors(found):
        covers = _same_line(each.span, span) and each.span.column <= span.column and span.end <= each.span.end
        if covers and each.code.startswith(("unknown-", "missing-file")):
            suggested = words_in(each.fix.partition("did you mean")[2])
            return each if fold(repair.word) in suggested else replace(each, span=span, fix=fix)
    if _same_line(error.span, span) or fold(repair.word) not in words_in(f"{error.span.text} {error.problem}"):
        return Diagnostic(span, "misspelled", f'"{span.text}" does not fit here', fix)
    where = f"line {error.line}" + ("" if error.file == span.file else f" of {error.file}")
    return Diagnostic(span, "misspelled", f'this is spelled "{span.text}" here, but "{repair.word}" on {where}', fix)


class _Words:
    """Where each word of a game's files stands, outside its sentences and comments."""

    def __init__(self, source: Source) -> None:
        self.vocabulary = Vocabulary(source)
        built_in = [*GRAMMAR.keywords, *CARD_LABELS, *palette.names(), *builtin_names.ALL, *builtin_names.RESERVED]
        built_in += [*SUITS, "rank ranks suit suits standard custom round condition draw made tags"]
        self.language = {fold(word): word for word in WORD.findall(" ".join(built_in)) if word.islower()}
        self.language |= {fold(rank): rank for rank in RANKS}
        self.bundled = {each.name for each in source.family()[1:] if each.is_bundled}
        self.places: dict[str, list[Span]] = {}
        self.lines: dict[tuple[str, int], list[Span]] = {}
        for file in {each.name: each for each in source.rules_files()}.values():
            for number, line in enumerate(split_lines(file.text), 1):
                for token in code_words(line) if 0 < len(line) <= _LONGEST_LINE else ():
                    span = Span(file.name, number, token.column, token.end, line)
                    self.places.setdefault(fold(token.text), []).append(span)
                    self.lines.setdefault((file.name, number), []).append(span)

    def repairs(self, error: Diagnostic) -> list[_Repair]:
        """The changes of one word that might cure an error, likeliest first."""
        ranked: dict[_Repair, tuple[int, float]] = {}
        likelihood = self.vocabulary.likelihood
        for span, word, distance in [*self._on_the_line(error), *self._elsewhere(error)]:
            old, new = fold(span.text), fold(word)
            gain = likelihood(new) - likelihood(old) + 3 * ((new in self.language) - (old in self.language))
            # With nothing to choose between two spellings, the one that was defined is the likelier.
            gain += 0.1 * _same_line(span, error.span) + 2 * (sorted(old) == sorted(new)) + (len(new) > len(old)) / 10
            if distance:
                ranked[_Repair(span, word)] = (distance + self._is_known(old), -gain)
        return sorted(ranked, key=lambda repair: ranked[repair])[:_MOST_TRIES]

    def _is_known(self, key: str) -> bool:
        return key in self.language or len(self.places.get(key, ())) > 1

    def _on_the_line(self, error: Diagnostic) -> Iterator[tuple[Span, str, int]]:
        known = {key: spans[0].text for key, spans in self.places.items()} | self.language
        known |= {fold(word): word for word in re.findall(r'did you mean "([^" ]+)"', error.fix)}
        for span in self.lines.get((error.file, error.line), ()):
            blamed = span == error.span and error.code not in OF_THE_TEXT
            doubted = not self._is_known(fold(span.text)) or (blamed and error.code != "wrong-type")
            if doubted or blamed or error.code in _NO_SENSE:
                close = near(span.text, known.values())
                yield from ((span, word, distance) for distance, word in close if doubted or distance == 1)

    def _elsewhere(self, error: Diagnostic) -> Iterator[tuple[Span, str, int]]:
        """Words that stand once, and are near a word that the error misses or a keyword."""
        lonely = [key for key, spans in self.places.items() if len(spans) == 1 and spans[0].file not in self.bundled]
        quoted = " ".join(re.findall(r'"([^" ]+)"', error.problem))
        missed = WORD.findall(f"{error.span.text[:80]} {quoted}")
        for word in dict.fromkeys([*missed, *(part for whole in missed for part in whole.split("-"))]):
            yield from ((self.places[key][0], word, distance) for distance, key in near(word, lonely))
        # `ply King` reads as the use of a procedure, and so `card` is missed in some rule far above.
        for key in [key for key in lonely if key not in self.language] if error.code not in OF_THE_TEXT else ():
            span = self.places[key][0]
            if not span.source_line[: span.column - 1].strip():
                yield from ((span, word, distance + 1) for distance, word in near(key, GRAMMAR.keywords))
