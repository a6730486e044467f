"""The mistakes that people make in a line, each as the small edits that would mend it."""

from collections.abc import Callable, Iterator
from itertools import takewhile

from cardwright.dsl.advice import Advice
from cardwright.dsl.spelling import fold, near
from cardwright.dsl.syntax.attempt import Attempt, Edit, label_length, named
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.keywords import BUILT_IN
from cardwright.dsl.syntax.lalr import Stuck
from cardwright.dsl.syntax.tokens import quote, tokens

# What people write, from other languages or from school, and what this language says. Longer spellings come first.
_HABITS = {
    **dict.fromkeys(("> =", "= >", "≥", "is greater than or equal to", "is at or above"), "is at least"),
    **dict.fromkeys(("< =", "= <", "≤", "is less than or equal to", "is at or below"), "is at most"),
    **dict.fromkeys(("! =", "< >", "≠", "isn ' t", "is not equal to", "are not"), "is not"),
    **dict.fromkeys(("is >", ">", "is greater than", "is more than", "is higher than", "is over"), "is above"),
    **dict.fromkeys(("is <", "<", "is less than", "is fewer than", "is lower than", "is under"), "is below"),
    **dict.fromkeys(("= =", "=", "is equal to", "equals", "are"), "is"),
    "& &": "and",
    "&": "and",
    "| |": "or",
    "!": "not",
    "%": "mod",
    "÷": "/",
    "x": "*",
    "times": "*",
    "minus": "-",
    "else": "otherwise",
    "elif": "otherwise if",
    "elseif": "otherwise if",
    "and those": "plus those",
    "foreach": "for each",
    "for every": "for each",
    "repeat while": "repeat until not",
    "while": "repeat until not",
}
_FILLERS = ("the", "then", "do", "a", "an", "all", "of", "cards", "card")
_JOINERS = (":", "=", "to", "of", "is", "from", "each", "if", "in", ")")
_LONGEST_NAME = 5  # words
_LOOK_BACK = 8  # tokens; reading stops soon after a misspelled keyword


def _spaced_name(line: Attempt) -> Iterator[Edit]:
    """`Iron Golem`, in a file that has `Iron-Golem` elsewhere."""
    for size in range(_LONGEST_NAME, 1, -1):
        for first in range(max(0, line.at - size), min(line.at + 1, len(line.tokens) - size + 1)):
            name = "-".join(token.text for token in line.tokens[first : first + size])
            if fold(name) in line.file_words or fold(name) in BUILT_IN:
                problem = "a name has hyphens in place of spaces"
                yield line.edit(first, first + size, name, "missing-sign", problem, f"write `{name}`")


def _some_of(line: Attempt) -> Iterator[Edit]:
    """`2 of deck`, `2 cards from deck` or `2 Scout`, which do not say which two."""
    keys, at = [token.key for token in line.tokens], line.at
    if not (0 < at < len(keys) and line.tokens[at - 1].kind == "INT" and "_OWNS" in line.stuck.expected):
        return
    first = at + (keys[at] in ("card", "cards") and keys[at + 1 : at + 2] in (["of"], ["from"]))
    first += keys[first] in ("of", "from")
    if keys[0] in ("play", "pick", "choose"):
        if first > at:
            problem = f'this line needs "from" in place of {named(line.place(at, first).text)}'
            yield line.edit(at, first, "from", "other-wording", problem, "write `from`")
    elif first > at or (keys[0] in ("move", "reveal") and at == 2 and line.tokens[at].text.istitle()):
        end = next((index for index in range(first + 1, len(keys)) if keys[index] in ("to", "under", ",")), len(keys))
        count = keys[at - 1]
        fix = f"write `top {count} of` for an ordered zone, or else `random {count} of`"
        if "in" in keys[first:end] or first == at:
            fix = f"write `random {count} of ({line.place(first, end).text})`"
        yield line.edit(
            at - 1, first, f"random {count} of", "missing-word", "this says how many, but not which", fix, sure=False
        )


def _needs_brackets(line: Attempt) -> Iterator[Edit]:
    """`no each one in pile where …`, and `pile with highest rank plus card`."""
    keys, at = [token.key for token in line.tokens], line.at
    stretches = []
    if 1 < at < len(keys) and keys[at - 1] == "each" and keys[at - 2] != "for" and "where" in keys[at:]:
        ends = range(len(keys), keys.index("where", at) + 1, -1)
        stretches = [(at - 1, end) for end in ends if keys[at:end].count("(") == keys[at:end].count(")")]
    elif 3 < at < len(keys) and keys[at] in ("plus", "except", "in") and keys[at - 3] == "with":
        stretches = [(first, at) for first in range(at - 4, 0, -1)]
    for first, end in stretches:
        inside = line.place(first, end).text
        fix = "put brackets round `each … where …`" if first == at - 1 else f"write `({inside})`"
        edit = line.edit(first, end, f"({inside})", "missing-sign", "this needs brackets here", fix, sure=False)
        if not isinstance(line.read(edit), Stuck):
            yield edit


def _quotation_marks(line: Attempt) -> Iterator[Edit]:
    found, at, end = line.tokens, line.at, len(line.tokens)
    if at < end and found[at].kind == "unclosed" and "STRING" in line.stuck.expected:
        fix: str = Advice.of('end it with " on the same line', quote(found[at].text[1:].rstrip()))
        yield line.edit(at, end, '"…"', "unclosed-quote", "this quotation is never closed", fix)
    elif 0 < at < end and found[at - 1].kind == "STRING" and found[-1].kind in ("STRING", "unclosed"):
        if found[at].column == found[at - 1].end:
            problem, fix = "a quotation mark inside this text ends it early", "inside a text, write \\\" or '"
            whole = line.place(at - 1, end).text.rstrip()
            fix = Advice.of(fix, quote(whole[1:].removesuffix('"').removesuffix("”")))
            yield line.edit(at - 1, end, '"…"', "unclosed-quote", problem, fix)
    elif at < end and found[at].kind == "STRING" and "NAME" in line.stuck.expected:
        inside = tokens(found[at].text[1:-1])
        if len(inside) == 1 and inside[0].kind in ("NAME", "CARD", "INT"):
            problem = "only titles and sentences go in quotation marks"
            yield line.edit(at, at + 1, inside[0].text, "extra-quotes", problem, f"write `{inside[0].text}`")


def _habits(line: Attempt) -> Iterator[Edit]:
    keys = [token.key.replace("’", "'") for token in line.tokens]
    for habit, ours in _HABITS.items():
        words = habit.split()
        for first in sorted({0, *range(max(0, line.at - len(words)), line.at + 1)}):
            end = first + len(words)
            if keys[first:end] == words and (first or not ours.startswith(("is", "*", "-"))):
                problem = f"the rules language does not say `{line.place(first, end).text}` here"
                yield line.edit(first, end, ours, "other-wording", problem, f"write `{ours}`")


def _stray_ending(line: Attempt) -> Iterator[Edit]:
    end = len(line.tokens)
    last = line.tokens[-1].key
    if last in (":", ".", ";", ",", "{", "!", "?") and line.at >= end - 1:
        problem = f"this line does not end with {named(last)}"
        yield line.edit(end - 1, end, "", "extra-sign", problem, "take it out")
    for at in range(max(1, line.at - 1), min(line.at + 1, end - 1)):
        if line.tokens[at].text + line.tokens[at + 1].text in ("//", "/*", "--"):
            fix = Advice.of("write # in front of it", "#", "before")
            yield line.edit(at, end, "", "other-wording", "a comment starts with #", fix)


def _misspelled(line: Attempt) -> Iterator[Edit]:
    found = []
    for at, token in enumerate(line.tokens[: line.at + 1]):
        if token.kind == "NAME" and (at == 0 or line.at - at <= _LOOK_BACK):
            known = token.key in GRAMMAR.keywords
            close = near(token.text, filter(str.isalpha, GRAMMAR.keywords)) if not known or at == line.at else []
            found += [(known, distance, -at, order, word) for order, (distance, word) in enumerate(close) if distance]
    for _, _, back, _, word in sorted(found):
        problem = f'"{line.tokens[-back].text}" does not fit here'
        yield line.edit(-back, 1 - back, word, "misspelled", problem, f'did you mean "{word}"?')


def _unquoted(line: Attempt) -> Iterator[Edit]:
    first = label_length(line.tokens) if line.start == "info" else line.at * ("STRING" in line.stuck.expected)
    if not first or any(token.kind == "STRING" for token in line.tokens[first:]):
        return
    for end in range(len(line.tokens), first, -1):
        text = quote(line.place(first, end).text.strip("'‘’`\"“”"))
        fix = f"write {text}" if len(text) < 50 else 'put " at its start and at its end'
        yield line.edit(first, end, text, "missing-quotes", "this text needs double quotation marks round it", fix)


def _assignment(line: Attempt) -> Iterator[Edit]:
    keys = [token.key for token in line.tokens]
    if line.start == "step" and "=" in keys[1:] and (line.is_call or keys[0] == "my") and not line.has_body:
        at = keys.index("=")
        place = line.place(0, at - (keys[at - 1] in ("+", "-"))).text
        amount = line.span.part(line.tokens[at].end, line.span.end).text.strip()
        ours = {"+": f"add {amount} to {place}", "-": f"subtract {amount} from {place}"}.get(keys[at - 1])
        ours = ours or f"set {place} to {amount}"
        yield line.edit(0, len(keys), ours, "other-wording", "a rule changes things in words", f"write `{ours}`")


def _dot(line: Attempt) -> Iterator[Edit]:
    found, at = line.tokens, line.at
    if 0 < at < len(found) - 1 and found[at].key == "." and found[at].end == found[at + 1].column:
        if found[at - 1].kind == found[at + 1].kind == "INT":
            yield line.edit(
                at - 1, at + 2, "1", "syntax", "every number in a game is whole", "count in smaller units", sure=False
            )
        yield line.edit(at, at + 1, "'s", "other-wording", "the rules language has no dots in names", "write `'s`")


def _list_without_commas(line: Attempt) -> Iterator[Edit]:
    first = max(0, line.at - 1)
    run = list(takewhile(lambda token: token.kind == line.tokens[first].kind, line.tokens[first:]))
    if len(run) > 2 and run[0].kind in ("INT", "CARD", "STRING"):
        mended, problem = ", ".join(token.text for token in run), "a list has commas between its entries"
        yield line.edit(first, first + len(run), mended, "missing-sign", problem, f"write `{mended}`")


def _extra_word(line: Attempt) -> Iterator[Edit]:
    before, *following = (token.key for token in line.tokens[max(0, line.at - 1) : line.at + 2])
    if before in ("count", "total") and following[:1] == ["cards"] and "of" not in following:
        return  # `count cards in my hand` lacks a word, and has none too many
    for filler in _FILLERS[: 3 if line.is_call else None]:
        for at in range(max(1, line.at - 1), min(line.at + 1, len(line.tokens))):
            if line.tokens[at].key == filler and (at == line.at or filler in ("the", "a", "an", "all")):
                problem = f'"{line.tokens[at].text}" is not needed here'
                yield line.edit(at, at + 1, "", "extra-word", problem, "take it out")
    if 0 < line.at < len(line.tokens) and line.tokens[line.at].key == line.tokens[line.at - 1].key:
        yield line.edit(line.at, line.at + 1, "", "extra-word", "this stands twice", "take one out")


def _missing_word(line: Attempt) -> Iterator[Edit]:
    if line.is_call or not line.at:
        return
    expected = [word for word in GRAMMAR.words_among(line.stuck.expected) if word != line.tokens[line.at - 1].key]
    if line.between_names:
        name = line.tokens[line.at - 1].text
        if name.endswith("s") and len(name) > 1 and name.lower() != "cards" and not line.tokens[line.at].text.istitle():
            owner = f"{name[:-1]}'s"
            fix = f"write `{owner}`, or `{name}'` for several"
            yield line.edit(line.at - 1, line.at, owner, "missing-sign", "an apostrophe is missing here", fix)
        # `Iron in Golem` would be a good line too, but that is seldom what was meant.
        of_cards = name.lower() in ("card", "cards") or (name.istitle() and line.tokens[line.at].text.islower())
        expected = [
            word for word in expected if word != "is" and (word != "in" or of_cards or line.tokens[0].key == "for")
        ]
    elif line.tokens[line.at - 1].kind == "INT":
        expected = [word for word in expected if word not in ("is", "in")]
    for word in [*(joiner for joiner in _JOINERS if joiner in expected), *(expected if len(expected) == 1 else ())]:
        yield _insert(line, line.at, word)
        if line.at < len(line.tokens) and (
            line.tokens[line.at].kind == "sign" or line.tokens[line.at].key in GRAMMAR.keywords
        ):
            problem = f"this line needs {named(word)} in place of {named(line.tokens[line.at].text)}"
            yield line.edit(line.at, line.at + 1, word, "other-wording", problem, f"write `{word}`")


def _insert(line: Attempt, at: int, word: str) -> Edit:
    problem = f"{named(word)} is missing after {named(line.tokens[at - 1].text)}"
    return line.edit(at, at, word, "missing-word" if word.isalpha() else "missing-sign", problem, f"add `{word}` here")


def _punctuation(line: Attempt) -> Iterator[Edit]:
    found, at = line.tokens, line.at
    if at == len(found):
        yield line.edit(at, at, ")", "missing-sign", "a bracket is opened and never closed", "add `)` here")
    elif at and found[at].kind != "sign" and not line.is_call:
        if line.between_names:
            end = at + len(list(takewhile(lambda token: token.kind == "NAME" and token.text.istitle(), found[at:])))
            end = max(end, at + 1)
            name = "-".join(token.text for token in found[at - 1 : end])
            fix = f"for one name write `{name}`; between two, something is missing, such as a comma or `'s`"
            if line.start != "card_line" or found[0].key == "add":
                yield line.edit(at - 1, end, name, "syntax", "two names stand side by side here", fix, sure=False)
        yield _insert(line, at, ",")
    elif found[at].kind == "sign":
        yield line.edit(at, at + 1, "", "extra-sign", f"{named(found[at].text)} does not belong here", "take it out")


_Mistake = Callable[[Attempt], Iterator[Edit]]
PLAIN: tuple[_Mistake, ...] = (
    _quotation_marks,
    _spaced_name,
    _assignment,
    _dot,
    _habits,
    _some_of,
    _needs_brackets,
    _stray_ending,
    _extra_word,
)
GUESSED: tuple[_Mistake, ...] = (_list_without_commas, _misspelled, _unquoted, _missing_word, _punctuation)
