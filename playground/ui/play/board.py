"""The guessing game on the projector."""

from html import escape

import streamlit as st

from playground.game.guessing import Reveal, Tally
from playground.game.room import Board
from playground.ui import inviting
from playground.ui.play import look, markup, opponents, phones
from playground.ui.play.phones import ROOM

MATCHES_SHOWN = 3


def show(address: str) -> None:
    ROOM.show("guessing")
    board = ROOM.board()
    opponent = opponents.facing(board.hidden_size, board.round.shown)  # now, so that the reveal does not wait for it
    game, scores = st.columns([41, 15])
    with game:
        st.html(markup.solution(board.round) if board.revealed else markup.question(board.round.shown))
        with st.container(key="board-picture", gap=None):
            if board.revealed:
                _reveal(board.revealed)
            else:
                inviting.show(address)
    with scores:
        st.html(_scores(board))
    # Reveal and Next each have a place of their own, so that a double click on one cannot press the other.
    with st.container(key="opponent", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button(
            "Reveal",
            f"reveal-{board.token}",
            type="primary",
            disabled=bool(board.revealed),
            on_click=_reveal_now,
            args=(board,),
        )
        st.button(
            "Next",
            f"next-{board.token}",
            type="primary",
            disabled=not board.revealed,
            on_click=ROOM.go_on,
            args=(board.token,),
        )
        st.fragment(_turnout, run_every=0.5)(board)
        # Streamlit hides a widget that a fragment beside it has pushed out of its place.
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
            opponents.chooser(board.hidden_size, ROOM.choose_opponent)
            with st.popover("New game", key=f"new-{board.token}"):
                st.button("Set every score to 0", on_click=ROOM.start_again)
    playing = board.revealed.opponent if board.revealed else opponent
    st.html(f'<div class="source">The network is {escape(playing.label)}. It has never read these texts.</div>')


def _reveal_now(board: Board) -> None:
    ROOM.reveal(board.token, opponents.facing(ROOM.board().hidden_size, board.round.shown))


def _turnout(drawn: Board) -> None:
    ROOM.keep_showing("guessing")
    board = ROOM.board()
    if (board.token, board.revealed, board.hidden_size) != (drawn.token, drawn.revealed, drawn.hidden_size):
        st.rerun()  # the presenter has moved on from another screen
    players = max(board.votes, phones.count())  # a phone may have gone to sleep since it voted
    st.html(f'<div class="turnout">Round {board.number}: <b>{board.votes} of {players}</b> voted</div>')


def _reveal(revealed: Reveal) -> None:
    answer = revealed.round.answer
    opponent = revealed.opponent
    st.html(
        markup.verdicts(
            markup.said("The room", revealed.room_guess, answer),
            markup.said("The network", opponent.guess, answer),
        )
    )
    sides = {
        "The room's votes": {letter: count / revealed.votes.total() for letter, count in revealed.votes.items()},
        "The network's odds": opponent.odds,
    }
    look.bars(answer, sides, height=245)


def _scores(board: Board) -> str:
    def line(name: str, score: object, kind: str) -> str:
        return f'<div class="{kind}"><span>{name}</span><b>{score}</b></div>'

    total = sum(board.tallies.values(), Tally())
    lines = [line("The room", total.room, "total players"), line("The network", total.network, "total network")]
    if len(board.tallies) > 1:
        for hidden_size, tally in list(board.tallies.items())[-MATCHES_SHOWN:]:
            lines.append(line(f"against {hidden_size} units", f"{tally.room} : {tally.network}", "rung"))
    if board.best:
        lines.append("<h3>Best players</h3>")
        lines += [line(name, score, "player") for name, score in board.best]
    return f'<div class="scores">{"".join(lines)}</div>'
