"""Whether the rules bear out each block that a file names."""

from collections.abc import Callable, Iterator
from itertools import chain, combinations
from typing import Literal

from cardwright.blocks import palette
from cardwright.dsl.diagnostics import Diagnostic, Span
from cardwright.dsl.lint.survey import Site, Survey
from cardwright.dsl.merge.merged import Block, Rule
from cardwright.dsl.records import record
from cardwright.dsl.typed import ops, terms
from cardwright.dsl.typed.effects import (
    Cancel,
    Eliminate,
    ExtraTurn,
    MoveCards,
    Roll,
    RollDice,
    SkipTurn,
    Store,
    Verdict,
)
from cardwright.dsl.typed.nodes import AtOnce, Checked, Statement, TakeTurns
from cardwright.dsl.typed.ops import BinaryOp, Op, OverOp, PartOp, UnaryOp
from cardwright.dsl.typed.terms import Binary, Const, Pile, Read, Term, Unary
from cardwright.dsl.typed.types import NUMBER

Judgement = Literal["confirmed", "contradicted", "not checkable"]


@record
class Evidence:
    words: str
    rule: Rule | None = None
    span: Span | None = None


@record
class Claim:
    block: palette.PaletteBlock
    verdict: Judgement
    evidence: Evidence
    mechanisms: tuple[str, ...]  # BoardGameGeek's names for the block


Finder = Callable[[Survey], Iterator[Evidence]]


def _at(site: Site, words: str) -> Evidence:
    """At the statement; or at its rule, if it stands in a procedure."""
    rule, span = site.rule, site.statement.span
    end = max((line.last.span.line for line in rule.lines), default=0) if rule else 0
    inside = rule and rule.span.file == span.file and rule.span.line < span.line <= end
    return Evidence(words, rule, span if inside or rule is None else rule.span)


def _statement(words: str, kind: type[Statement]) -> Finder:
    return lambda survey: (_at(site, words) for site in survey.sites if isinstance(site.statement, kind))


def _has(term: Term | None, *wanted: Op) -> bool:
    return term is not None and any(part.declared in wanted for part in terms.parts(term))


def _one_loser(survey: Survey) -> Iterator[Evidence]:
    return (_at(site, "the game ends with a loser") for verdict, site in survey.effects(Verdict) if not verdict.wins)


def _wins(survey: Survey) -> Iterator[tuple[Term, Site]]:
    return ((verdict.players, site) for verdict, site in survey.effects(Verdict) if verdict.wins)


def _choice_from_hand(survey: Survey) -> Iterator[Evidence]:
    for option in survey.options:
        for pick in option.picks:
            among = pick.source or pick.pool
            if pick.form == "number" and isinstance(pick.most, Unary) and pick.most.op is UnaryOp.COUNT:
                among = pick.most.of
            for pile in survey.origins(among) if among else ():
                if pile.zone.owner == "player" and not survey.is_anothers(pile, option.me):
                    words = f'a player chooses among the cards of their "{pile.zone.name}"'
                    yield Evidence(words, option.rule, pick.span)


def _hidden_hand(survey: Survey) -> Iterator[Evidence]:
    for zone in survey.game.zones.values():
        if zone.owner in ("player", "team") and zone in survey.secret_zones:
            shows = (
                sight.rule for sight in survey.game.sights if zone in [z.zone for z in survey.origins(sight.cards)]
            )
            rule = next(shows, None)
            yield Evidence(f'not every seat sees into each "{zone.name}"', rule, rule.span if rule else zone.span)


def _secret_pick(survey: Survey) -> Iterator[Evidence]:
    for option in survey.options:
        yield from (Evidence("a pick is secret", option.rule, pick.span) for pick in option.picks if pick.var.secret)


def _secret_track(survey: Survey) -> Iterator[Evidence]:
    return (Evidence(f'"{t.name}" is secret', None, t.span) for t in survey.game.tracks.values() if t.secret)


def _secret_score(survey: Survey) -> Iterator[Evidence]:
    yield from _secret_track(survey)
    score = survey.game.values.get("score")
    if score and any(survey.secrets_read(score.term)):
        yield Evidence("the score comes from hidden cards", None, score.span)


def _any_secret(survey: Survey) -> Iterator[Evidence]:
    for finder in (_hidden_hand, _secret_pick, _secret_track):
        yield from finder(survey)


def _doubted_secret(survey: Survey) -> Iterator[Evidence]:
    for action in survey.game.actions:
        for answer in survey.game.actions:
            answered = answer.answering and action.option.verb in answer.answering.verbs
            if answered and any(pick.var.secret for pick in action.option.picks):
                words = f'a secret pick can be answered by "{answer.option.rule.title.text}"'
                yield Evidence(words, action.option.rule, action.option.span)


def _aimed(site: Site) -> bool:
    return site.rule is not None and (site.rule.kind in ("action", "reaction") or site.rule.ability is not None)


def _taking(survey: Survey) -> Iterator[Evidence]:
    """A move that is itself aimed at another player. What a trigger then does to everyone's cards is not."""
    for site in survey.sites:
        me = site.mover
        if me is None or not _aimed(site):
            continue
        match site.statement:
            case MoveCards(cards) if any(survey.is_anothers(pile, me) for pile in survey.origins(cards)):
                yield _at(site, "a move takes another player's cards")
            case Store(track, owner) if track.owner in ("player", "team") and not survey.is_player(owner, me):
                yield _at(site, f'a move changes another player\'s "{track.name}"')
            case SkipTurn(players) | Eliminate(players) if not survey.is_player(players, me):
                yield _at(site, "a move stops another player")
            case Cancel():
                yield _at(site, "a move stops another player")


def _attack(survey: Survey) -> Iterator[Evidence]:
    yield from _taking(survey)
    for effect, site in survey.effects(MoveCards):
        if _aimed(site) and survey.is_anothers(effect.to, site.mover):
            yield _at(site, "a move gives cards to another player")


def _passing(survey: Survey) -> Iterator[Evidence]:
    for move, site in survey.effects(MoveCards):
        for pile in survey.origins(move.cards):
            giver = pile.owners if pile.zone.owner == "player" else None
            round_the_table = isinstance(giver, Const) and move.to.zone is pile.zone and move.to.owners is not giver
            if round_the_table or (isinstance(giver, Read) and survey.is_anothers(move.to, giver.var)):
                yield _at(site, "cards go from one player to another")


def _first_there(survey: Survey) -> Iterator[Evidence]:
    for who, site in _wins(survey):
        if site.guard is None:
            continue
        if who.declared is OverOp.FILTER.value or (isinstance(who, Read) and who.var in site.guard.free):
            yield _at(site, "a player wins on reaching something")


def _exact(survey: Survey) -> Iterator[Evidence]:
    for _, site in _wins(survey):
        tests = terms.parts(site.guard) if site.guard else ()
        if any(isinstance(test, Binary) and test.op is BinaryOp.EQUAL and test.left.type == NUMBER for test in tests):
            yield _at(site, "winning asks for an exact number")


def _ranked(op: OverOp, words: str) -> Finder:
    def find(survey: Survey) -> Iterator[Evidence]:
        for who, site in _wins(survey):
            if _has(survey.meaning.get(who.var, who) if isinstance(who, Read) else who, op.value):
                yield _at(site, words)

    return find


def _trick(survey: Survey) -> Iterator[Evidence]:
    for move, site in survey.effects(MoveCards):
        match move.cards:
            case Pile(zone, owners) if zone.owner == "player" and owners and not terms.exact(owners):
                takers = (move.to, *(survey.meaning.get(var) for var in move.to.free))
                if any(_has(term, OverOp.WITH_HIGHEST.value, OverOp.WITH_LOWEST.value) for term in takers):
                    yield _at(site, "a card from each player goes to the one whose card ranks best")


def _risk(survey: Survey) -> Iterator[Evidence]:
    chancy = {site.rule for _, site in (*survey.effects(Roll), *survey.effects(RollDice))}
    chancy |= {site.rule for move, site in survey.effects(MoveCards) if _has(move.cards, PartOp.TOP.value, ops.RANDOM)}
    for site in survey.sites:
        match site.statement:
            case Store(value=Const(0)) | MoveCards(Pile()) if site.mover and site.guard and site.rule in chancy:
                yield _at(site, "a move of chance can wipe out what was gathered")


def _number_named(survey: Survey) -> Iterator[Evidence]:
    for option in survey.options:
        for pick in option.picks:
            if pick.form == "number" and pick.var.name != "position":
                yield Evidence("a player names an amount", option.rule, pick.span)


def _asking(survey: Survey) -> Iterator[Evidence]:
    asking = {option.rule for option in survey.options if any(pick.var.type.attribute for pick in option.picks)}
    return (found for found in _taking(survey) if found.rule in asking)


def _from_pile(survey: Survey) -> Iterator[Evidence]:
    for effect, site in survey.effects(MoveCards):
        open_pile = any(z.zone.owner == "shared" and z.zone.face_up for z in survey.origins(effect.cards))
        if site.mover and open_pile and effect.to.zone.played_from:
            yield _at(site, "a move takes cards from a face-up pile into the hand")


def _teams(wanted: Callable[[int], bool]) -> Finder:
    def find(survey: Survey) -> Iterator[Evidence]:
        teams, line = survey.game.teams, survey.game.merged.teams
        if line is not None and wanted(teams):
            yield Evidence("everyone is on one team" if teams == 1 else f"there are {teams} teams", None, line.span)

    return find


def _turns(survey: Survey) -> Iterator[Evidence]:
    game = survey.game
    if not game.phases or any(isinstance(site.statement, TakeTurns) for site in survey.sites):
        rules = (rule for rule in game.merged.rules if rule.kind == "turn")
        yield from (Evidence("players have turns", rule, rule.span) for rule in rules)


@record
class _Check:
    shown_by: Finder | None = None
    belied_by: Finder | None = None
    lacking: str = ""  # what it says when nothing is found, if that settles the matter


_MOST = _ranked(OverOp.WITH_HIGHEST, "the player with the highest number wins")
_FEWEST = _ranked(OverOp.WITH_LOWEST, "the player with the lowest number wins")
_CHECKS = {
    "hand-management": _Check(_choice_from_hand, lacking="no player ever chooses among their own cards"),
    "trick-taking": _Check(_trick),
    "push-your-luck": _Check(_risk),
    "bidding": _Check(_number_named),
    "passing-cards": _Check(_passing, lacking="no cards go from one player to another"),
    "ask-for-cards": _Check(_asking),
    "taking-the-pile": _Check(_from_pile),
    "race-to-finish": _Check(_first_there, lambda survey: chain(_MOST(survey), _FEWEST(survey))),
    "most-points": _Check(_MOST, _FEWEST),
    "fewest-points": _Check(_FEWEST, _MOST),
    "finish-on-exact-number": _Check(_exact),
    "last-standing": _Check(_statement("players are put out", Eliminate)),
    "one-loser": _Check(_one_loser),
    "shared-objective": _Check(_teams(bool)),
    "direct-confrontation": _Check(_attack, lacking="no move touches another player's cards, tracks or turn"),
    "solo-in-parallel": _Check(belied_by=_taking, lacking="no move takes or changes what is another player's"),
    "team-vs-team": _Check(_teams(lambda teams: teams > 1), lacking="there is no `teams` line with 2 or more"),
    "fully-cooperative": _Check(_teams(lambda teams: teams == 1), lacking="there is no line `teams 1`"),
    "hidden-hands": _Check(_hidden_hand, lacking="no player holds cards that another cannot see"),
    "full-information": _Check(belied_by=_any_secret, lacking="no hand, pick or track is hidden"),
    "bluffing": _Check(_doubted_secret),
    "secret-scores": _Check(_secret_score, lacking="no track is secret, and no score comes from hidden cards"),
    "take-turns": _Check(_turns, lacking="no turns are taken"),
    "everyone-at-once": _Check(_statement("players choose at once", AtOnce), lacking="nothing is chosen at once"),
    "extra-turn": _Check(_statement("a rule gives an extra turn", ExtraTurn)),
}


def claims(game: Checked) -> list[Claim]:
    survey = Survey(game)
    tags = palette.data()["bgg"]["tags"]
    named = {block.palette for block in game.merged.blocks}
    ordered = (block for block in palette.blocks().values() if block in named)
    return [Claim(block, *_judge(survey, block), tuple(tags.get(block.id, ()))) for block in ordered]


def _judge(survey: Survey, block: palette.PaletteBlock) -> tuple[Judgement, Evidence]:
    if block.group.id == "chance-skill":
        return "not checkable", Evidence("`cardwright playtest` measures this")
    check = _CHECKS.get(block.id)
    if check is None:
        return "not checkable", Evidence("the rules alone cannot show this")
    verdicts: tuple[tuple[Judgement, Finder | None], ...] = (
        ("confirmed", check.shown_by),
        ("contradicted", check.belied_by),
    )
    for verdict, finder in verdicts:
        found = list(finder(survey)) if finder else []
        if found:
            # A rule of the block itself is the most telling.
            return verdict, max(found, key=lambda e: bool(e.rule and e.rule.block and e.rule.block.palette == block))
    if not check.lacking:
        return "not checkable", Evidence("no rule has the usual shape of this block")
    return "contradicted" if check.shown_by else "confirmed", Evidence(check.lacking)


def conflicts(game: Checked) -> list[Diagnostic]:
    """The pairs of blocks that boardgameBuilder marks as unusual."""
    listed = palette.data()["conflicts"]
    pairs = {frozenset(pair) for pair in listed["curated"] + listed["from_books"]}
    pairs |= {
        frozenset((core, other)) for core, others in listed["flagged_by_core_mechanic"].items() for other in others
    }
    blocks: dict[str, Block] = {}
    for block in game.merged.blocks:
        blocks.setdefault(block.palette.id, block)
    return [
        Diagnostic(
            second.span,
            "unusual-pair",
            f'boardgameBuilder marks "{second.palette.display}" with "{first.palette.display}" as an unusual pair',
            severity="warning",
        )
        for first, second in combinations(blocks.values(), 2)
        if {first.palette.id, second.palette.id} in pairs
    ]
