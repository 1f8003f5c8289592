"""The room's guessing game: rounds, votes and scores."""

import secrets
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from random import Random

from playground.errors import Refusal
from playground.game.players import Player
from playground.game.rounds import LETTERS, ROOM_TEXTS, Opponent, Round, rounds_of


@dataclass(frozen=True)
class Reveal:
    round: Round
    opponent: Opponent
    votes: Counter[str]

    @property
    def room_guess(self) -> str | None:
        """The letter with most votes. Of several, the one that was tapped first."""
        return self.votes.most_common(1)[0][0] if self.votes else None


@dataclass(frozen=True)
class Tally:
    room: int = 0
    network: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.room + other.room, self.network + other.network)


class Guessing:
    """Every move names its round by `token`, so that one which comes late or twice cannot touch the next round."""

    def __init__(self, dice: Random) -> None:
        texts = dice.sample(ROOM_TEXTS, len(ROOM_TEXTS))
        self._rounds: Iterator[Round] = cycle(each for text in texts for each in rounds_of(text))
        self.tallies: dict[int, Tally] = {}  # against each hidden size
        self.number = 0
        self._open_round()

    def _open_round(self) -> None:
        self.round = next(self._rounds)
        self.number += 1
        self.token = secrets.token_hex(4)
        self.votes: dict[Player, str] = {}  # in the order in which they were cast
        self.revealed: Reveal | None = None

    def vote(self, player: Player, token: str, letter: str) -> None:
        """A player's last letter before the reveal is their vote."""
        if letter not in LETTERS:
            raise Refusal("Choose one of the 27 keys.")
        if token == self.token and self.votes.get(player) == letter:
            return
        if token != self.token or self.revealed:
            raise Refusal("That came too late to count.")
        self.votes.pop(player, None)
        self.votes[player] = letter

    def reveal(self, token: str, opponent: Opponent) -> None:
        if token != self.token or self.revealed:
            return
        answer = self.round.answer
        self.revealed = Reveal(self.round, opponent, Counter(self.votes.values()))
        for player, letter in self.votes.items():
            if letter == answer:
                player.score += 1
        points = Tally(room=int(self.revealed.room_guess == answer), network=int(opponent.guess == answer))
        self.tallies[opponent.hidden_size] = self.tallies.get(opponent.hidden_size, Tally()) + points

    def go_on(self, token: str) -> None:
        if token == self.token and self.revealed:
            self._open_round()
