"""The lines and phrases about sitting out, finishing places and the order in a group."""

from collections.abc import Iterable

from cardwright.dsl.check import players
from cardwright.dsl.check.checker import Checker, PhraseCheckers
from cardwright.dsl.check.context import Context, Scope
from cardwright.dsl.spelling import did_you_mean
from cardwright.dsl.syntax.tree import Expr, Line, Name, Part, Phrase
from cardwright.dsl.typed import build
from cardwright.dsl.typed.effects import BringBack, SitOut, Store
from cardwright.dsl.typed.nodes import Body, ForEach, Given, Group, Let
from cardwright.dsl.typed.ops import BinaryOp
from cardwright.dsl.typed.terms import Term
from cardwright.dsl.typed.types import NUMBER, PLAYER, PLAYERS, Track, Var

_PLACE = "finishing-place"


def declare(cx: Context, lines: Iterable[Line]) -> None:
    """Add the tracks that these lines need, and no others."""
    for line in lines:
        plain = line.form == "call" and line.name(0).key == "sit" and cx.merged.form_of("sit") != "procedure"
        if (plain or line.form == "sit_out") and (name := players.SITTING_TRACKS.get("" if plain else _until(line))):
            cx.add_hidden_track(name, "shared", PLAYERS, line.span)
        elif line.form == "next_place":
            name = _PLACE.replace("-", " ") if _PLACE in cx.merged.definitions else _PLACE
            cx.places = cx.tracks[name] = Track(name, "player", NUMBER, 0, False, (0, 1), line.span)


def _until(line: Line) -> str:
    return line.name(1).key if line.parts[1] else ""


def _track(cx: Context, line: Line) -> Track | None:
    until = _until(line)
    if until not in players.SITTING_TRACKS:
        by_hand = f"write `sit out`, and `bring back everyone` in the rule that ends the {until}"
        problem = "a player sits out until the `round` ends, until the `phase` ends, or until brought back"
        fix = (
            "write `until the phase ends`"
            if until in cx.phases
            else did_you_mean(until, players.SITTING_TRACKS, by_hand)
        )
        cx.fail(line.name(1).span, "unknown-name", problem, fix)
    if until and not cx.phases:
        fix = "give it a line such as `round: dealing, playing`, or write `bring back everyone` where they come back"
        cx.fail(line.name(1).span, "unknown-phase", f"this game has no {until}s, so none ever ends", fix)
    return cx.tracks.get(players.SITTING_TRACKS[until])


def sit_out(check: Checker, line: Line, scope: Scope) -> Body:
    """`partner sits out until the round ends`, and `sit out`, which reads as the use of a procedure."""
    cx, span = check.cx, line.span
    if line.form == "call" and span.text.casefold().split() != ["sit", "out"]:
        cx.fail(span, "wrong-arguments", 'this does not match how "sit" is used', "write `sit out`")
    track = cx.tracks[players.SITTING_TRACKS[""]] if line.form == "call" else _track(cx, line)
    assert track is not None
    if line.form == "call" or line.parts[0] is None:
        who = check.names.speaker(line, scope)
    else:
        who = check.typed(PLAYERS, line.parts[0], scope, "sits out")
    named = Var("sitters", PLAYERS)
    sitters = build.read(named)
    news = SitOut(
        build.without(build.intersection(sitters, players.everyone(check.cx)), players.sitting_out(cx)), False, span
    )
    return (
        Group((Let(named, who, span), news, Store(track, None, build.union(build.stored(track), sitters), span)), span),
    )


def bring_back(check: Checker, line: Line, scope: Scope) -> Body:
    """Whoever has a finishing place keeps it, and stays away."""
    cx, span = check.cx, line.span
    who = check.typed(PLAYERS, line.parts[0], scope, span.text.split()[0])
    if not players.sitting_tracks(cx):
        return (BringBack(who, span),)
    named = Var("returning", PLAYERS)
    back = build.read(named)
    news = SitOut(
        build.without(
            build.intersection(build.intersection(back, players.everyone(check.cx)), players.resting(cx)),
            players.finished(cx),
        ),
        True,
        span,
    )
    stores = (
        Store(track, None, build.without(build.stored(track), back), span) for track in players.sitting_tracks(cx)
    )
    revived = (BringBack(back, span),) if cx.eliminates else ()
    return (Group((Let(named, who, span), news, *stores, *revived), span),)


def next_place(check: Checker, line: Line, scope: Scope) -> Body:
    """Players who are named together share a place."""
    cx, span = check.cx, line.span
    assert cx.places is not None
    who = build.without(check.typed(PLAYERS, line.parts[0], scope, "give"), players.finished(cx))
    place, each = Var("place", NUMBER), Var("each", PLAYER, exact=True)
    following = build.binary(BinaryOp.ADD, build.count(players.finished(cx)), build.number(1), span)
    placing = ForEach(each, who, (Store(cx.places, build.read(each), build.read(place), span),), span)
    return (Group((Let(place, following, span), placing), span),)


def after(cx: Context, ended: str) -> Body:
    """What happens once a "phase" or a "round" has ended."""
    track = cx.tracks.get(players.SITTING_TRACKS[ended])
    return (Store(track, None, players.NOBODY, track.span),) if track else ()


def before_round(cx: Context) -> Body:
    """The places are wiped only now, so that the endings that are checked as a round ends can read them."""
    if cx.places is None or not cx.phases:
        return ()
    each, span = Var("each", PLAYER, exact=True), cx.places.span
    return (ForEach(each, players.all_seats(cx), (Store(cx.places, build.read(each), build.number(0), span),), span),)


def given(check: Checker, line: Line, scope: Scope, earlier: list[Given]) -> Given:
    track = _track(check.cx, line)
    if track is None:
        fix = "word it as the rule does, as in `given partner sits out until the round ends`"
        check.cx.fail(line.span, "misplaced", "no rule of this game has a player sit out for that long", fix)
    who = line.parts[0] or Name("me", line.span)
    seats = check.constant(check.typed(PLAYERS, who, scope, "given"), who)
    so_far = next((each.values[0] for each in reversed(earlier) if each.place is track), 0)
    return Given(track, 0, (seats | so_far,), line.span)


def _by_presence(check: Checker, node: Phrase, scope: Scope) -> Term:
    """`others sitting out`, and `partner is still playing`."""
    cx, named = check.cx, check.typed(PLAYERS, node.parts[0], scope, node.form.replace("_", " "))
    away, everyone = players.sitting_out(cx), players.everyone(cx)
    may_be_out = cx.eliminates and named.declared is not everyone.declared
    present = build.intersection(named, everyone) if may_be_out else named
    if node.form.endswith("sitting_out"):
        found = build.intersection(present, away)
    else:
        found = present if away.fixed else build.without(present, away)
    if not node.form.startswith("is_"):
        return found
    holds = build.within(named, found)
    return build.negate(holds) if node.parts[1] else holds


def _next_of(check: Checker, node: Phrase, scope: Scope) -> Term:
    among = check.typed(PLAYERS, node.parts[0], scope, "next of")
    return build.binary(BinaryOp.NEXT_AMONG, among, check.typed(PLAYER, node.parts[1], scope, "after"))


def _one_a_team(check: Checker, node: Phrase, scope: Scope) -> Term:
    return players.team_of(check.cx, players.all_seats(check.cx))


PHRASES: PhraseCheckers = {
    **dict.fromkeys(("sitting_out", "still_playing", "is_sitting_out", "is_still_playing"), _by_presence),
    "next_of": _next_of,
    "one_a_team": _one_a_team,
}


def group(check: Checker, who: Expr, scope: Scope) -> Term:
    """Whom an `as` line names. There, `player` is everyone."""
    first: Part = who
    while isinstance(first, Phrase) and first.form in (*PHRASES, "except") and first.parts:
        first = first.parts[0]
    if isinstance(first, Name) and first.key == "player" and first.key not in scope.names:
        if first is who:
            return players.everyone(check.cx)
        scope = scope.naming("player", players.everyone(check.cx))
    _not_each_team(check.cx, who, scope)
    return check.typed(PLAYERS, who, scope, "as")


def _not_each_team(cx: Context, who: Expr, scope: Scope) -> None:
    """`as each team` reads as `as my team`, which is seldom what is meant."""
    if not isinstance(who, Name) or who.key != "team" or who.key in scope.names or who.key in cx.merged.definitions:
        return
    if who.span.part(1, who.span.column).text.casefold().split()[-1:] == ["each"]:
        problem, fix = "`as each team` means each player of my own team", "write `as one player of each team`"
        if scope.me is None:
            cx.fail(who.span, "no-player", f"{problem}, and nobody is acting here", fix)
        cx.report.warn(who.span, "ambiguous-player", problem, f"{fix}, or `as my team`")


def first_of(check: Checker, among: Term, line: Line, scope: Scope) -> Term | None:
    """The player with whom a loop starts, if its line ends in `from` one."""
    if line.form != "as_from" and len(line.parts) < 3:
        return None
    if among.type.kind != "players":
        check.cx.fail(line.span, "wrong-type", "only players can be taken round the table `from` one of them")
    return check.typed(PLAYER, line.parts[-1], scope, "from")
