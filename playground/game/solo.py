"""One person against the network. A game is its number and the guesses so far, so an address can hold it."""

from playground.game.rounds import ROUNDS_A_TEXT, SOLO_TEXTS, Round, rounds_of

TEXTS_A_GAME = 4
ROUNDS_A_GAME = TEXTS_A_GAME * ROUNDS_A_TEXT


def rounds_of_game(number: int) -> list[Round]:
    """Games count from 0, and go round the texts."""
    first = number * TEXTS_A_GAME
    texts = [SOLO_TEXTS[place % len(SOLO_TEXTS)] for place in range(first, first + TEXTS_A_GAME)]
    return [each for text in texts for each in rounds_of(text)]
