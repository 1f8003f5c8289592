"""The one room of a server. The presenter's pages and the phones' connections reach it from different threads."""

import math
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from threading import Lock
from typing import Literal

from playground.errors import Refusal
from playground.game.entries import Entries, cleaned
from playground.game.guessing import Guessing, Reveal, Tally
from playground.game.players import Player, Players
from playground.game.rounds import Opponent, Round

Activity = Literal["guessing", "learning"]
OPEN_SECONDS = 90  # after the presenter's screen last showed it. A hidden tab reports only once a minute
HANDOVER_SECONDS = 5  # after which another of the presenter's screens decides the activity
BEST_PLAYERS = 5
FIRST_OPPONENT = 8  # units
ONLOOKER = "Newcomer"


@dataclass(frozen=True)
class Ballot:
    """All that a phone may know of the guessing game."""

    name: str
    score: int
    place: int
    number: int
    token: str
    shown: str
    hidden_size: int
    vote: str | None
    revealed: Reveal | None


@dataclass(frozen=True)
class Slip:
    """All that a phone may know of the room's list."""

    name: str
    sent: tuple[str, ...]


@dataclass(frozen=True)
class Board:
    """The guessing game, as the presenter sees it."""

    number: int
    token: str
    round: Round
    hidden_size: int
    votes: int
    revealed: Reveal | None
    tallies: dict[int, Tally]
    best: list[tuple[str, int]]  # names and scores


class Room:
    def __init__(self, seed: int | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self.on_change: Callable[[], object] = lambda: None  # when every phone has something new to show
        self._clock = clock
        self._lock = Lock()
        self._dice = Random(seed)
        self._players = Players(self._dice)
        self._game = Guessing(self._dice)
        self._entries = Entries()
        self._hidden_size = FIRST_OPPONENT
        self._activity: Activity = "guessing"
        self._shown_at = -math.inf

    @property
    def activity(self) -> Activity | None:
        """None while the room is closed."""
        return self._activity if self._clock() - self._shown_at < OPEN_SECONDS else None

    # What a phone does

    def seen_by(self, key: str) -> Ballot | Slip | None:
        """A newcomer to a full room looks on, and gets a seat with their first move."""
        with self._lock:
            activity = self.activity
            if not activity:
                return None
            player = self._players.seat(key) or Player(ONLOOKER)
            if activity == "learning":
                return Slip(player.name, player.sent)
            game = self._game
            return Ballot(
                name=player.name,
                score=player.score,
                place=1 + sum(other.score > player.score for other in self._players.all()),
                number=game.number,
                token=game.token,
                shown=game.round.shown,
                hidden_size=self._hidden_size,
                vote=game.votes.get(player),
                revealed=game.revealed,
            )

    def vote(self, key: str, token: str, letter: str) -> None:
        with self._lock:
            self._game.vote(self._acting(key, "guessing"), token, letter)

    def send(self, key: str, text: str) -> None:
        with self._lock:
            self._entries.receive(self._acting(key, "learning"), text, self._clock())

    def _acting(self, key: str, activity: Activity) -> Player:
        if self.activity != activity:
            raise Refusal("That came too late to count.")
        while not (player := self._players.seat(key)):
            leaver = self._players.unseat_idlest(self._clock())
            self._game.votes.pop(leaver, None)
        player.active_at = self._clock()
        return player

    # What the presenter does

    def show(self, activity: Activity) -> None:
        """Opens the room, or keeps it open."""
        with self._lock:
            is_new = activity != self.activity
            self._activity = activity
            self._shown_at = self._clock()
        if is_new:
            self.on_change()

    def keep_showing(self, activity: Activity) -> None:
        """The same, from a screen that was left on. It gives way to one that the presenter has turned to since."""
        if activity == self._activity or self._clock() - self._shown_at > HANDOVER_SECONDS:
            self.show(activity)

    def board(self) -> Board:
        with self._lock:
            game = self._game
            return Board(
                number=game.number,
                token=game.token,
                round=game.round,
                hidden_size=self._hidden_size,
                votes=len(game.votes),
                revealed=game.revealed,
                tallies=dict(game.tallies),
                best=[(player.name, player.score) for player in self._players.best(BEST_PLAYERS)],
            )

    def choose_opponent(self, hidden_size: int) -> None:
        with self._changing():
            self._hidden_size = hidden_size

    def reveal(self, token: str, opponent: Opponent) -> None:
        with self._changing():
            self._game.reveal(token, opponent)

    def go_on(self, token: str) -> None:
        with self._changing():
            self._game.go_on(token)

    def start_again(self) -> None:
        """Players keep their names."""
        with self._changing():
            self._game = Guessing(self._dice)
            for player in self._players.all():
                player.score = 0

    def waiting(self) -> list[str]:
        with self._lock:
            return list(self._entries.waiting)

    def approved(self) -> list[str]:
        with self._lock:
            return list(self._entries.approved)

    def approve(self, texts: Sequence[str]) -> None:
        """Entries that wait, or any that the presenter types."""
        with self._lock:
            self._entries.approve([cleaned(text) for text in texts])

    def strike(self, entries: Collection[str]) -> None:
        with self._lock:
            self._entries.strike(entries)

    def empty_list(self) -> None:
        with self._changing():
            self._entries = Entries()
            for player in self._players.all():
                player.sent = ()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            yield
        self.on_change()
