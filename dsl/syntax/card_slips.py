"""What people write who know other card games, each with the line that says it here."""

import re
from typing import NamedTuple

from cardwright.dsl.spelling import NUMBER_WORDS, fold
from cardwright.dsl.syntax.attempt import Attempt, Edit
from cardwright.dsl.syntax.card_words import word_for
from cardwright.dsl.syntax.grammar import GRAMMAR
from cardwright.dsl.syntax.tokens import quote, unquote

_LONGEST = 300  # letters of a line
_COUNTS = {"a": 1, "an": 1} | {word: number for number, word in enumerate(NUMBER_WORDS)}
# What these words stand for in a slip's pattern.
_PARTS = {
    "COUNT": rf"(?P<count>\d+|{'|'.join(_COUNTS)})",
    "WHEN": r"(?:when|whenever|after|before|on|upon|if|once|as)",
    "TITLE": r'(?P<title> "[^"]*")?',
    "WORD": r"[\w-]+",
    "AT_START": r"(?:at |on )?(?:the )?(?:start|beginning) of .*turn",
    "AT_END": r"(?:at |on )?(?:the )?end of .*turn",
    "EACH_OPPONENT": r"(?:each|every|all) (?:opponent|other player)s?",
    "EACH_PLAYER": r"(?:each|every|all) players?",
    "MAKE": r"(?:make|create|summon)",
}
_WRITE_IT = "write `{ours}`"
_LYING = "while this is in my board"
_WITH_ITS_ZONE = "write `{ours}`, with the zone in which it works"
_WITH_A_ZONE = "write `{ours}`, with a zone of this game"
_UNQUOTED = "this text needs double quotation marks round it"


class _Slip(NamedTuple):
    """`ours` and `fix` are filled in from the pattern's groups."""

    pattern: str
    ours: str
    problem: str = "the rules language says this another way"
    fix: str = _WRITE_IT
    code: str = "other-wording"
    sure: bool = False  # `ours` is all that it takes, as it always is when the fix says no more than to write it


def _placeless(pattern: str, opening: str) -> _Slip:
    problem = "this does not say where the card has to lie"
    return _Slip(pattern, f"{opening} {_LYING}{{title}}", problem, _WITH_ITS_ZONE, "missing-word")


_EFFECT_BELOW = "what an ability does goes on lines of its own"
_OF_A_CARD = (
    _Slip(
        r"(?P<opening>after this is played) ?[,:] ?(?P<effect>.+)",
        "{opening}",
        _EFFECT_BELOW,
        "end this line after `played`, and indent `{effect}` under it",
    ),
    _Slip(
        r"WHEN (?:(?:you|I) play )?(?:another|an?) (?P<kind>WORD)(?: card)?(?: is played| enters .+)?",
        f"after my play {_LYING}",
        "an ability hears of other cards through the move that plays them",
        "write `{ours}`, and under it `when card is {kind} and card is not this`",
    ),
    _Slip(
        r"WHEN (?:.* )?(?:dies|die|death|destroyed|killed|defeated)|deathrattle",
        "after this leaves my board",
        "a card knows only which zones it enters and leaves",
        "write `{ours}`, or name the zone that it goes to, as in `after this enters my discards`",
    ),
    _Slip(r"WHEN (?:.* )?(?:drawn|draw this)", "after this enters my hand"),
    _Slip(r"WHEN (?:.* )?(?P<way>enters|leaves) (?:play|the WORD)", "after this {way} my board", fix=_WITH_A_ZONE),
    _Slip(r"(?:when|whenever|if|once) (?:this|it)(?: card)? (?P<rest>(?:enters|leaves) .+)", "after this {rest}"),
    _Slip(
        r"(?!after this WORD played|WHEN long|.* while )"
        r"WHEN (?:.* )?(?:played|play|cast)(?: this| it)?(?: card)?|battlecry|play",
        "after this is played",
    ),
    _Slip(r"AT_START(?P<lying> while .*)", "before my turn{lying}"),
    _Slip(r"AT_END(?P<lying> while .*)", "after my turn{lying}"),
    _Slip(r"AT_START|(?:each|every|on my|on your) turn", f"before my turn {_LYING}", fix=_WITH_ITS_ZONE),
    _Slip(r"AT_END", f"after my turn {_LYING}", fix=_WITH_ITS_ZONE),
    _Slip(
        r"(?P<side>before|after) (?:the )?opponent's (?P<moment>WORD)(?: while .*)?",
        f"{{side}} any {{moment}} {_LYING}",
        "an ability's moment is `my` or `any`",
        "write `{ours}`, and under it `when actor is not me`",
    ),
    _Slip(
        r"(?:when|whenever|after) this (?P<verb>(?!enters|leaves|is)WORD)s",
        f"after my {{verb}} {_LYING}",
        "an ability follows a move of its holder's",
        "write `{ours}`, and under it a `when` line that says which pick has to be `this`",
    ),
    _placeless(r"(?P<side>before|after) (?P<whose>my|any) (?P<moment>WORD)TITLE", "{side} {whose} {moment}"),
    _placeless(r"(?P<side>before|after) (?:your )?(?P<moment>turn|round)TITLE", "{side} my {moment}"),
    _Slip(
        r"(?P<side>before|after) (?:your )?(?P<rest>WORD while .*)",
        "{side} my {rest}",
        "this does not say whose",
        "write `{ours}`, or `any` in place of `my`",
        "missing-word",
        sure=True,
    ),
    _placeless(r"action (?P<verb>WORD)TITLE", "action {verb}"),
    _placeless(r'when(?:ever)? (?P<test>(?!.* while )[^"]* is [^"]*?)TITLE', "whenever {test}"),
    _Slip(r"when (?P<rest>.* while this .*)", "whenever {rest}"),
    _Slip(
        r"(?:while|as long as) (?:(?:this|it)(?: card)? is |it's )?(?:in play|on the WORD)",
        _LYING,
        fix=_WITH_ITS_ZONE,
    ),
    _Slip(r"(?:while|as long as (?:this|it) is|while it is|while it's) [io]n (?P<zone>.+)", "while this is in {zone}"),
    _Slip(
        r'(?:(?:text|description|effect|ability|rules|flavou?r) ?[:=]? ?)?(?P<text>".*")',
        "says {text}",
        "a card's text follows `says`",
        "start the line with `says`",
        sure=True,
    ),
    _Slip(r'(?:image|art|illustration) ?[:=]? ?(?P<text>".*")', "picture {text}"),
    _Slip(
        r'says:? (?P<name>[^"“”]+)',
        "says {name}",
        _UNQUOTED,
        'put " at its start and at its end',
        "missing-quotes",
        sure=True,
    ),
    _Slip(r"(?P<amount>\d+) (?P<what>WORD)", "{what} {amount}", "a number follows its name"),
)
_OF_THE_FILE = (
    _Slip(
        r'(?:cards? )?(?P<text>"[^"]*"),? \(?(?:x ?|copies:? )?COUNT(?: copies| copy)?\)?',
        "card {text}, {count} copies",
    ),
    _Slip(r'COUNT (?:x |copies of )?(?:cards? )?(?P<text>"[^"]*")', "card {text}, {count} copies"),
    _Slip(r"card (?P<text>WORD) COUNT cop(?:y|ies)", "card {text}, {count} copies"),
    _Slip(
        r"(?P<side>before|after) (?:my|any|each|your) (?P<rest>WORD \".*)", "{side} {rest}", "a block's rule is for all"
    ),
    _Slip(
        r'(?P<opening>card "[^"]*"(?:, \d+ cop(?:y|ies))?), (?P<rest>(?!copies)[a-z]WORD -?\d.*)',
        "{opening}",
        "a card's numbers go on a line of their own",
        "indent `{rest}` under this line",
    ),
    _Slip(
        r"""card (?P<name>[^\s"“”'‘,:][^"“”,]*?[ '’!?.&][^"“”,]*?)(?P<rest>, \d+ cop(?:y|ies))?""",
        "card {name}{rest}",
        "a name with spaces or signs needs double quotation marks round it",
        code="missing-quotes",
    ),
    _Slip(r"(?:every|each|all) cards? (?:with|tagged) (?:the )?(?:tags? )?(?P<tag>WORD)", "every {tag} card"),
    _Slip(r"(?:each|all) (?P<tag>WORD)(?: cards?)?", "every {tag} card"),
    _Slip(r"every (?P<tag>WORD)", "every {tag} card", '"card" is missing at the end', code="missing-word"),
    _Slip(
        r'(?P<opening>whenever [^"]*)',
        '{opening} "Title"',
        "a check needs a title",
        'end the line with one, such as "Knocked out"',
        "unfinished-line",
    ),
    _Slip(
        r"(?P<opening>zone .* refills to WORD)",
        "{opening} from deck",
        "this does not say where the cards come from",
        "add, say, `from deck`",
        "missing-word",
    ),
)
_TRACKS = "a rule changes a track with `add` and `subtract`"


def _for_several(pattern: str, word: str) -> tuple[_Slip, ...]:
    """`each opponent loses 2 life`, where the language has one word for them all."""
    problem = f"`{word}` stands for each of them already"
    return (
        _Slip(rf"{pattern} (?:gains?|gets?) COUNT (?P<what>WORD)", f"add {{count}} to {word}'s {{what}}", _TRACKS),
        _Slip(
            rf"{pattern} (?:loses?|pays?) COUNT (?P<what>WORD)", f"subtract {{count}} from {word}'s {{what}}", _TRACKS
        ),
        _Slip(
            rf"(?P<start>.+ ){pattern}'s? (?P<rest>.+)",
            f"{{start}}{word}'s {{rest}}",
            problem,
            f"write `{word}'s`",
            sure=True,
        ),
    )


_OF_A_RULE = (
    _Slip(
        r"(?:only )?once (?:per|a|each|every) (?P<span>WORD)",
        "only if its used is 0",
        "a limit is kept in a track",
        "add `track used: each card`, write `{ours}` and `set its used to 1` here, and set it to 0 each {span}",
    ),
    _Slip(
        r"change (?P<what>WORD)(?: of (?P<whose>.+))? by (?P<amount>.+?),? (?:until .+|this (?:turn|round))",
        "add {amount} to its boost",
        "a change that wears off is kept in a track",
        "add to a `track boost: each card` here, have a `rule` say `change {what} of cards by boost`, "
        "and set it to 0 `after turn`",
    ),
    _Slip(r"draw COUNT(?: cards?)?(?P<rest> (?:from|to) .+)?", "draw {count}{rest}", "`draw` takes just a number"),
    _Slip(
        r"(?P<who>opponent|target|left|right|everyone|each player|each opponent) draws? COUNT(?: cards?)?",
        "draw {count}",
        "a line starts with what is done",
        "write `as {who}`, and indent `{ours}` under it",
    ),
    _Slip(
        r"(?:(?:you |I )?(?:gain|get|earn|heal|score) |\+ ?)COUNT (?P<what>WORD)", "add {count} to my {what}", _TRACKS
    ),
    _Slip(r"(?:(?:you |I )?(?:lose|pay|spend) |- ?)COUNT (?P<what>WORD)", "subtract {count} from my {what}", _TRACKS),
    *_for_several("EACH_OPPONENT", "opponent"),
    *_for_several("EACH_PLAYER", "everyone"),
    _Slip(r"(?P<who>WORD) (?:gains|gets) COUNT (?P<what>WORD)", "add {count} to {who}'s {what}", _TRACKS),
    _Slip(r"(?P<who>WORD) (?:loses|pays) COUNT (?P<what>WORD)", "subtract {count} from {who}'s {what}", _TRACKS),
    _Slip(
        r"deal (?P<amount>.+) damage to (?:the )?(?P<who>.+)",
        "subtract {amount} from {who}'s life",
        "damage is not built in: it is a change to one of the game's tracks",
        "write, say, `{ours}` for a player, or `add {amount} to {who}'s damage` for a card",
    ),
    _Slip(
        r"discard COUNT cards?",
        "choose {count} from my hand to discard",
        "discarding is a choice and a move",
        "write `{ours}`, and then `move chosen to` your zone for discards",
    ),
    _Slip(
        r"(?P<start>.+? )(?:an? |the )?(?P<end>random|top|bottom) card (?:from|of|in) (?P<rest>.+)",
        "{start}{end} 1 of {rest}",
        fix="write `{end} 1 of`",
        sure=True,
    ),
    _Slip(r"look at (?P<what>.+)", "reveal {what} to me"),
    _Slip(r"take (?:another|an extra) turn", "give me an extra turn"),
    _Slip(
        r"MAKE COUNT (?P<what>WORD)(?: tokens?)? (?:in|on|into|onto) (?P<zone>.+)",
        "make {count} {what} in {zone}",
    ),
    _Slip(
        r"MAKE COUNT (?P<what>WORD)(?: tokens?)?",
        "make {count} {what} in my board",
        "this does not say where the token goes",
        _WITH_A_ZONE,
    ),
    _Slip(
        r"pass (?:my |the |all |your )?(?P<zone>WORD) (?:to )?(?:the )?(?P<way>left|right)", "pass {zone} to the {way}"
    ),
    _Slip(r"""(?:announce|narrate) (?P<name>[^"“”]+)""", "announce {name}", _UNQUOTED, code="missing-quotes"),
    _Slip(
        r"pick (?:(?:a|an) (?=WORD$))?(?P<what>WORD)(?:: (?:a|an|any) (?!number|position).* or .*)?",
        "pick {what}: cards",
        "a pick says where its cards lie",
        "write, say, `pick {what}: opponent's board`, and `plus opponent` to offer the player too",
    ),
    _Slip(r"change its (?P<what>WORD) by \+?(?P<amount>.+)", "change {what} by {amount}"),
    _Slip(r"change (?P<whose>.+)'s (?P<what>WORD) by \+?(?P<amount>.+)", "change {what} of {whose} by {amount}"),
    _Slip(
        r"(?P<whose>.+) (?:gets?|ha(?:s|ve)) \+?(?P<amount>-?\d+) (?P<what>WORD)",
        "change {what} of {whose} by {amount}",
        fix="under `while this is in …`, write `{ours}`",
    ),
    _Slip(
        r"(?P<opening>change .+) to (?P<amount>\d+)",
        "{opening} by {amount}",
        "`change` adds to a number",
        "write `by` and the difference",
    ),
    _Slip(r"(?P<start>.+ )(?:this card's|its') (?P<rest>.+)", "{start}its {rest}", fix="write `its`", sure=True),
    _Slip(
        r"(?P<start>.+ )this (?P<what>(?!card)WORD)(?P<rest> (?:to|from|is) .+)?",
        "{start}its {what}{rest}",
        fix="write `its {what}`",
        sure=True,
    ),
    _Slip(
        r"(?P<start>.+ )your (?P<rest>.+)",
        "{start}my {rest}",
        "a rule speaks as the player",
        "write `my` for `your`",
        sure=True,
    ),
    _Slip(r"(?P<start>.+) has (?:the )?tag (?P<tag>WORD)", "{start} is {tag}"),
    _Slip(
        r'you may (?P<name>[^"“”]+)',
        "you may {name}",
        "`you may` takes a label in double quotation marks",
        "write `{ours}`, and indent what it does under that",
        "missing-quotes",
    ),
)
_OPENING_A_RULE = (
    _Slip(r"choose (?:1|an option|either)", "choose one"),
    _Slip(
        r"(?:you |I )?may",
        'you may "…"',
        "this needs a label, which is what the player is asked",
        'write, say, `you may "Draw a card"`',
        "unfinished-line",
    ),
    _Slip(r'(?:I may|may|you can|optionally) (?P<text>".*")', "you may {text}"),
    _Slip(
        r"when (?P<test>.+)",
        "if {test}",
        "`when` holds for the whole rule, and takes no lines under it",
        "write `if`, or line up the lines below with this one",
        sure=True,
    ),
)
_OPENING_A_CARD = (
    _Slip(r'(?:cards )?(?P<text>"[^"]*")', "card {text}", "a card's section starts with `card`", code="missing-word"),
)
_WITH_LINES_UNDER = {"step": _OPENING_A_RULE, "item": _OPENING_A_CARD}
_SLIPS = {"card_part": _OF_A_CARD, "item": _OF_THE_FILE, "step": _OF_A_RULE}


def reworded(line: Attempt) -> list[Edit]:
    """The whole line as the language says it, for each slip that it looks like."""
    text = " ".join(line.span.text.replace("’", "'").split())
    if len(text) > _LONGEST or f"to {line.tokens[0].key}" in line.file_words:
        return []
    slips = _WITH_LINES_UNDER.get(line.start, ()) if line.has_body else ()
    found = [*_quoted_name(line), *_numbers(line, text)]
    for slip in (*slips, *_SLIPS.get(line.start, ())):
        pattern = re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], slip.pattern)
        if match := re.fullmatch(pattern, text if "says" in pattern else text.rstrip(":."), re.IGNORECASE):
            groups = {key: _filled(key, value or "") for key, value in match.groupdict().items()}
            ours = slip.ours.format(**groups)
            if ours.lower() != text.lower().rstrip(":."):
                fix, sure = slip.fix.format(ours=ours, **groups), slip.sure or slip.fix == _WRITE_IT
                found.append(line.edit(0, len(line.tokens), ours, slip.code, slip.problem, fix, sure=sure))
    return found


def _filled(group: str, written: str) -> str:
    """A `name` gains quotation marks, and a `count` is put in figures."""
    if group == "name":
        return quote(written)
    return str(_COUNTS.get(written.lower(), written)) if group == "count" else written


def _quoted_name(line: Attempt) -> list[Edit]:
    """`move "Grave Robber" to my hand`."""
    token = line.tokens[min(line.at, len(line.tokens) - 1)]
    if token.kind != "STRING" or not {"NAME", "INT"} <= line.stuck.expected:
        return []
    word, problem = word_for(unquote(token.text)), "in a rule, a card's name is one word with no quotation marks"
    # After a misspelled `says`, it is a sentence.
    expected = line.at > 1 or line.tokens[0].key in GRAMMAR.starters(line.start)
    plain = line.start != "card_part" and 0 < word.count("-") < 5 and (expected or fold(word) in line.file_words)
    return [line.edit(line.at, line.at + 1, word, "extra-quotes", problem, f"write `{word}`")] if plain else []


def _numbers(line: Attempt, text: str) -> list[Edit]:
    """`cost: 2, hit points = 3`, `cost 3 gold` and `tags Undead and Guard`."""
    if line.start != "card_part" or line.has_body or '"' in text:
        return []
    ours = re.sub(r" ?[:=] ?\+?| is (?=-?\d+(?:,|$))", " ", text)
    ours = re.sub(r"(?:^|(?<=, ))([^\W\d]+) ([^\W\d]+) (?=-?\d+(?:,|$))", r"\1-\2 ", ours)
    ours = re.sub(r"(?<=\d) [^\W\d]+(?=,|$)", "", ours)
    ours = re.sub(r"(?<=\btags )(.*) and ", r"\1, ", ours, flags=re.IGNORECASE)
    problem = "a card's numbers and words are each one name and then the value"
    return [line.edit(0, len(line.tokens), ours, "other-wording", problem, f"write `{ours}`")] if ours != text else []
