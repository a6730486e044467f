"""Who sits where: people, random players, bots and experts."""

from dataclasses import dataclass
from typing import Literal

DEFAULT_SIMULATIONS = 200
MOST_SIMULATIONS = 1_000_000

Kind = Literal["human", "random", "bot", "expert"]


@dataclass(frozen=True)
class Seat:
    """A `random` seat takes any legal move, each as likely as the next. Its text is what `parse_seats` reads."""

    kind: Kind
    simulations: int = 0  # the games that a bot or an expert imagines for each move; 0 for the other kinds

    def __post_init__(self) -> None:
        if self.kind not in ("human", "random", "bot", "expert"):
            raise ValueError(f"a seat is human, random, bot or expert, not {self.kind!r}")
        if self.thinks:
            object.__setattr__(self, "simulations", checked_simulations(self.simulations or DEFAULT_SIMULATIONS))
        elif self.simulations:
            raise ValueError(f"only a bot or an expert has a number of simulations, not a {self.kind} seat")

    def __str__(self) -> str:
        return self.kind if self.simulations in (0, DEFAULT_SIMULATIONS) else f"{self.kind}:{self.simulations}"

    @property
    def thinks(self) -> bool:
        return self.kind in ("bot", "expert")


def checked_simulations(simulations: object) -> int:
    if not isinstance(simulations, int) or not 1 <= simulations <= MOST_SIMULATIONS:
        raise ValueError(f"a bot takes from 1 to {MOST_SIMULATIONS:,} simulations, not {simulations!r}")
    return simulations


def parse_seats(text: str | None, players: int, default: str = "bot") -> tuple[Seat, ...]:
    """One seat for each player, from text such as `human,bot:500,random`. One entry stands for all seats.

    With None, `default` is read instead, and its last entry fills the table: `human,bot` suits any number of players.
    Raises ValueError with a message for the user.
    """
    seats = [_seat(entry) for entry in (default if text is None else text).split(",")]
    if text is None or len(seats) == 1:
        return tuple((seats + seats[-1:] * players)[:players])
    if len(seats) != players:
        table = "1 player" if players == 1 else f"{players} players"
        raise ValueError(f"that is {len(seats)} seats for {table}; give one for each player, or one for all")
    return tuple(seats)


def _seat(entry: str) -> Seat:
    match [part.strip() for part in entry.lower().split(":")]:
        case ["human"]:
            return Seat("human")
        case ["random"]:
            return Seat("random")
        case ["bot" | "expert" as kind]:
            return Seat(kind)
        case ["bot" | "expert" as kind, number]:
            readable = number.isascii() and number.isdigit() and len(number) < 20
            return Seat(kind, checked_simulations(int(number) if readable else number))
    kinds = "human, random, bot, expert, bot:SIMULATIONS or expert:SIMULATIONS (such as bot:1000)"
    raise ValueError(f"a seat is {kinds}, not {entry.strip()!r}")
