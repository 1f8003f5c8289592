"""A phone's screen in the room, in parts. The phone redraws only those that change, so typing is never disturbed."""

from html import escape

from playground.game.entries import MOST_CHARACTERS, MOST_FROM_A_PLAYER
from playground.game.room import Ballot, Slip
from playground.game.rounds import LETTERS
from playground.ui.play import markup


def parts(seen: Ballot | Slip | None, notice: str) -> dict[str, str]:
    """There are none while the room is closed."""
    if seen is None:
        return {}
    shown = _ballot(seen) if isinstance(seen, Ballot) else _slip(seen)
    if notice:
        shown["status"] += f'<p class="notice">{escape(notice)}</p>'
    return shown


def _ballot(ballot: Ballot) -> dict[str, str]:
    points = "1 point" if ballot.score == 1 else f"{ballot.score} points"
    place = f" · place {ballot.place}" if ballot.score else ""
    return {
        "player": f"<b>{ballot.name}</b><span>{points}{place}</span>",
        "text": markup.solution(ballot.revealed.round) if ballot.revealed else markup.question(ballot.shown),
        "status": _status(ballot),
        "form": _keys(ballot),
    }


def _status(ballot: Ballot) -> str:
    if revealed := ballot.revealed:
        answer = revealed.round.answer
        return markup.verdicts(
            markup.said("You", ballot.vote, answer),
            markup.said("Room", revealed.room_guess, answer),
            markup.said(f"{revealed.opponent.hidden_size} units", revealed.opponent.guess, answer),
        )
    if ballot.vote:
        return f"<div>Your vote is in: <b>{markup.named(ballot.vote)}</b>. You can still change it.</div>"
    return f"<div>Round {ballot.number}, against {ballot.hidden_size} units. What comes next?</div>"


def _keys(ballot: Ballot) -> str:
    def key(letter: str) -> str:
        pressed = str(letter == ballot.vote).lower()
        return f'<button name="letter" value="{letter}" aria-pressed="{pressed}">{markup.named(letter)}</button>'

    disabled = " disabled" if ballot.revealed else ""
    keys = f'<fieldset class="keys"{disabled}>{"".join(map(key, LETTERS))}</fieldset>'
    return f'<form><input type="hidden" name="round" value="{ballot.token}">{keys}</form>'


def _slip(slip: Slip) -> dict[str, str]:
    left = MOST_FROM_A_PLAYER - len(slip.sent)
    sent = "".join(f"<bdi>{escape(entry)}</bdi>" for entry in slip.sent)
    form = (
        f'<form class="slip"><input name="entry" aria-label="A name or a word" placeholder="{left} to go" required '
        f'maxlength="{MOST_CHARACTERS}" autocomplete="off" enterkeyhint="send"><button>Send</button></form>'
    )
    return {
        "player": f"<b>{slip.name}</b>",
        "text": "<h2>Teach the network a name</h2><div>Or any word. The presenter sees it before the room does.</div>",
        "status": f'<div class="entries">{sent}</div>',
        "form": form if left else "<div>Thank you. Now watch the screen.</div>",
    }
