"""Phrases that the findings and tables of all reports share."""

from collections.abc import Iterable
from pathlib import PurePath

from cardwright.dsl.spelling import listed
from cardwright.playtest.lab.report import About, Failure, Tried
from cardwright.playtest.lab.stats import Estimate
from cardwright.playtest.lab.wording.figures import Figure
from cardwright.playtest.lab.wording.voice import COMMANDS, Voice
from cardwright.playtest.tally import Tally

_MOST_NAMED = 6


def percent(estimate: Estimate) -> str:
    return Figure(estimate, "rate").value


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def some(names: Iterable[str], last: str = "and", most: int = _MOST_NAMED) -> str:
    """A list of names, with the number of the rest if they are many."""
    every = list(names)
    more = len(every) - most
    return listed([*every[:most], f"{more:,} more"] if more > 1 else every, last)


def titled(titles: Iterable[str], last: str = "and") -> str:
    return some((f'"{title}"' for title in titles), last)


def variants(tried: Iterable[Tried]) -> str:
    return some(f"({each.name})" if ", " in each.name else each.name for each in tried)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def settling(more_games: int, voice: Voice = COMMANDS) -> str:
    """What it would take to settle whether a gap is real."""
    if more_games:
        return f"If the gap is real, about {more_games:,} more games should show it. {voice.to_play_more}".rstrip()
    return "That is enough games: with these players, any real gap is slight."


def failure(fault: Failure, game: str = "game") -> str:
    rule = f'the rule "{fault.rule}"' if fault.rule and f'"{fault.rule}"' not in fault.message else "a rule"
    return f"{rule} failed in {counted(fault.games, game)} ({place(fault)}): {fault.message}"


def unfinished(tally: Tally, move_limit: int, game: str = "game") -> str:
    return f"{tally.unfinished:,} of {counted(tally.games, game)} had not ended after {move_limit:,} moves"


def place(fault: Failure) -> str:
    return f"{PurePath(fault.file).name}, line {fault.line}"


def options(settings: dict[str, str], without: Iterable[str]) -> list[str]:
    return [*(f"{name}={value}" for name, value in settings.items()), *(f'without "{title}"' for title in without)]


def setting_out(game: About, voice: Voice = COMMANDS, seated: bool = True) -> str:
    """For a subtitle: the players, the options and the seed."""
    first, alike = game.seats[0], len(set(game.seats)) == 1
    seats = f"{voice.seated.get(first, first)} in every seat" if alike else f"seats {','.join(game.seats)}"
    asked = [*([seats] if seated else []), *options(game.settings, game.without)]
    return ", ".join([counted(game.players, "player"), *asked, f"seed {game.seed}"])
