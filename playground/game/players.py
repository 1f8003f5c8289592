"""Who is playing. A browser is known by a key that it makes up and that nobody is ever sent."""

import math
from dataclasses import dataclass
from itertools import product
from random import Random

from playground.errors import Refusal

MOST_PLAYERS = 500
IDLE_SECONDS = 120  # in a full room, a newcomer takes the seat of a player who has done nothing for this long

MOODS = """Bold Brave Brisk Calm Clever Cosy Eager Fair Fancy Gentle Glad Happy Jolly Keen Kind Lively Lucky Merry
Mighty Nimble Proud Quick Quiet Sunny Swift Tidy Wise Witty""".split()
ANIMALS = """Badger Bear Beaver Crane Deer Falcon Finch Fox Gecko Hare Heron Koala Lark Lemur Lion Llama Lynx Moose
Newt Otter Owl Panda Puffin Raven Robin Seal Swan Tiger Wolf Wren""".split()
NAMES = [f"{mood} {animal}" for mood, animal in product(MOODS, ANIMALS)]


@dataclass(eq=False)
class Player:
    name: str
    score: int = 0
    active_at: float = -math.inf
    sent: tuple[str, ...] = ()  # to the room's list
    sent_at: float = -math.inf


class Players:
    def __init__(self, dice: Random) -> None:
        self._dice = dice
        self._by_key: dict[str, Player] = {}

    def all(self) -> list[Player]:
        """In the order in which they joined."""
        return list(self._by_key.values())

    def seat(self, key: str) -> Player | None:
        """The player with this key. A newcomer takes a free seat, if there is one."""
        if key not in self._by_key and len(self._by_key) < MOST_PLAYERS:
            taken = {player.name for player in self._by_key.values()}
            self._by_key[key] = Player(self._dice.choice([name for name in NAMES if name not in taken]))
        return self._by_key.get(key)

    def unseat_idlest(self, now: float) -> Player:
        idlest = min(self._by_key, key=lambda key: self._by_key[key].active_at)
        if now - self._by_key[idlest].active_at < IDLE_SECONDS:
            raise Refusal(f"The room is full, with {MOST_PLAYERS} players. Try again in a minute.")
        return self._by_key.pop(idlest)

    def best(self, count: int) -> list[Player]:
        """Those who have scored. Of two with one score, the first to join comes first."""
        scorers = [player for player in self._by_key.values() if player.score]
        return sorted(scorers, key=lambda player: -player.score)[:count]
