"""The guessing game for one, which needs no room."""

from html import escape

import streamlit as st

from playground.game.rounds import LETTERS, Opponent, Round
from playground.game.solo import ROUNDS_A_GAME, rounds_of_game
from playground.ui.pages import PLAY
from playground.ui.play import look, markup, opponents
from playground.ui.views import PlayView


def show() -> None:
    view = PLAY.view
    sizes = opponents.sizes()
    hidden_size = view.hidden if view.hidden in sizes else sizes[-1]
    rounds = rounds_of_game(view.game)
    played = len(view.guesses)
    is_revealed = played == ROUNDS_A_GAME or (played > 0 and view.revealed)
    number = played if is_revealed else played + 1
    current = rounds[number - 1]
    opponent = opponents.facing(hidden_size, current.shown)

    yours = sum(guess == each.answer for guess, each in zip(view.guesses, rounds, strict=False))
    its = sum(opponents.facing(hidden_size, each.shown).guess == each.answer for each in rounds[:played])
    with st.container(key="solo", gap="xsmall"):
        st.html(
            f'<div class="match"><span><b class="players">You {yours}</b> <b class="network">Network {its}</b></span>'
            f"<span>Round {number} of {ROUNDS_A_GAME}</span></div>"
        )
        st.html(markup.solution(current) if is_revealed else markup.question(current.shown))
        with st.container(key="solo-move", gap="xsmall"):
            if is_revealed:
                _reveal(view, current, opponent)
            else:
                _keys(view)
        with st.container(key="opponent", horizontal=True, vertical_alignment="center", gap="xsmall"):
            opponents.chooser(hidden_size, lambda size: setattr(view, "hidden", size))
            st.html(f'<div class="source">{escape(opponent.label)}</div>')


def _keys(view: PlayView) -> None:
    """Each round has its own buttons, so a second click finds none."""

    def guess(letter: str, played: int) -> None:
        if len(view.guesses) == played:
            view.guesses += letter
            view.revealed = True

    played = len(view.guesses)
    with st.container(key="solo-keys"):
        for letter in LETTERS:
            name = markup.named(letter)
            st.button(name, f"key-{name}-{view.game}-{played}", on_click=guess, args=(letter, played), width="stretch")


def _reveal(view: PlayView, solved: Round, opponent: Opponent) -> None:
    def go_on() -> None:
        view.revealed = False
        if is_over:
            view.game += 1
            view.guesses = ""

    is_over = len(view.guesses) == ROUNDS_A_GAME
    # The button stands above where the keys were, so that a double tap on a key does not press it.
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(
            markup.verdicts(
                markup.said("You", view.guesses[-1], solved.answer),
                markup.said("Network", opponent.guess, solved.answer),
            )
        )
        label = "Play again" if is_over else "Next"
        st.button(label, f"solo-next-{view.game}-{len(view.guesses)}", type="primary", on_click=go_on)
    look.bars(solved.answer, {"The network's odds": opponent.odds}, height=205)
