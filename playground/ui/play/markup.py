"""The pieces that the board, the solo game and the phones all show."""

from html import escape

from playground.game.rounds import Round
from playground.wording import symbol


def question(shown: str) -> str:
    return _text(shown, '<span class="gap" role="img" aria-label="the next letter">?</span>', "")


def solution(solved: Round) -> str:
    return _text(solved.shown, f'<b class="true">{symbol(solved.answer)}</b>', solved.rest)


def _text(shown: str, letter: str, rest: str) -> str:
    """The letter stays on one line with the word that it is in."""
    words, _, last = shown.rpartition(" ")
    ending, space, more = rest.partition(" ")
    word = f'<span class="word">{escape(last)}{letter}<i>{escape(ending)}</i></span>'
    return f'<div class="play-text">{escape(words)} {word}{space}<i>{escape(more)}</i></div>'


def named(letter: str) -> str:
    return "space" if letter == " " else letter


def said(who: str, guess: str | None, answer: str) -> str:
    if guess is None:
        return f"<span>{escape(who)}: no guess</span>"
    verdict = '<b class="right">✓</b>' if guess == answer else '<b class="wrong">✗</b>'
    return f"<span>{escape(who)}: <b>{named(guess)}</b> {verdict}</span>"


def verdicts(*sayings: str) -> str:
    return f'<div class="verdicts">{"".join(sayings)}</div>'
