"""The names and words that the room sends in. Each waits until the presenter has let it through."""

import unicodedata
from collections.abc import Collection, Sequence

from playground import limits
from playground.errors import Refusal
from playground.game.players import Player

MOST_CHARACTERS = 20
MOST_FROM_A_PLAYER = 5
SECONDS_BETWEEN = 2  # one player's entries
MOST_ENTRIES = 500  # that wait, and as many again on the list
JOINERS = "\u200c\u200d"  # invisible, yet part of the spelling of Persian and Indic words


def cleaned(text: str) -> str:
    """In small letters, as the model `names` knows them, and with single spaces."""
    entry = unicodedata.normalize("NFC", " ".join(text.lower().split()))
    limits.at_most(len(entry), MOST_CHARACTERS, "That", "characters")
    if any(unicodedata.category(each).startswith("C") and each not in JOINERS for each in entry):
        raise Refusal("That holds a character that cannot be shown.")
    if not any(each.isalpha() for each in entry):
        raise Refusal("Send a name or a word, with letters in it.")
    return entry


class Entries:
    def __init__(self) -> None:
        self.waiting: list[str] = []
        self.approved: list[str] = []

    def receive(self, player: Player, text: str, now: float) -> None:
        entry = cleaned(text)
        if entry in player.sent:
            return
        if len(player.sent) >= MOST_FROM_A_PLAYER:
            raise Refusal(f"You have sent your {MOST_FROM_A_PLAYER}.")
        if now - player.sent_at < SECONDS_BETWEEN:
            raise Refusal("Wait a moment, and send it again.")
        if len(self.waiting) >= MOST_ENTRIES:
            raise Refusal("The list is full for now.")
        player.sent = (*player.sent, entry)
        player.sent_at = now
        if entry not in self.waiting and entry not in self.approved:
            self.waiting.append(entry)

    def approve(self, entries: Sequence[str]) -> None:
        approved = list(dict.fromkeys([*self.approved, *entries]))
        limits.at_most(len(approved), MOST_ENTRIES, "With these, the list", "entries")
        self.strike(entries)
        self.approved = approved

    def strike(self, entries: Collection[str]) -> None:
        self.waiting = [entry for entry in self.waiting if entry not in entries]
        self.approved = [entry for entry in self.approved if entry not in entries]
