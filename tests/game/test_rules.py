import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as some

from playground.errors import Refusal
from playground.game import entries, players, solo
from playground.game.guessing import Tally
from playground.game.room import HANDOVER_SECONDS, OPEN_SECONDS, Room
from playground.game.rounds import LETTERS, ROOM_TEXTS, SOLO_TEXTS, Opponent, rounds_of
from playground.ui.play import opponents, screens

TEXTS = (*ROOM_TEXTS, *SOLO_TEXTS)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def opened(activity="guessing", seed=0):
    clock = Clock()
    room = Room(seed, clock)
    room.show(activity)
    return room, clock


def guessing(letter, hidden_size=8):
    return Opponent(hidden_size, "a network", {each: float(each == letter) for each in LETTERS})


def wrong(room):
    return next(letter for letter in "qz" if letter != room.board().round.answer)


def test_a_reveal_gives_away_no_later_round_and_a_solo_game_none_of_the_rooms():
    assert len(set(TEXTS)) == len(TEXTS) >= 48
    for text in TEXTS:
        assert re.fullmatch("[a-z]+( [a-z]+)+", text)
        rounds = rounds_of(text)
        revealed = [each.shown + each.answer + each.rest for each in rounds]
        assert all(text.startswith(each) for each in revealed) and revealed[-1] == text
        assert all(later.shown.startswith(earlier) for earlier, later in zip(revealed, rounds[1:], strict=False))
    alone = {each.shown for number in range(20) for each in solo.rounds_of_game(number)}
    assert len(alone) == 3 * len(SOLO_TEXTS)
    assert not any(text.startswith(shown) for text in ROOM_TEXTS for shown in alone)


def test_the_opponent_has_read_none_of_the_texts():
    ladder = opponents.model(8)
    known = "government of the people by the people for the people"
    assert any(len(passage.text) > 30 for passage in ladder.copy_index.copied(known))
    for text in TEXTS:
        assert all(len(passage.text) < len(text) * 0.75 for passage in ladder.copy_index.copied(text)), text


@given(
    some.lists(some.tuples(some.sampled_from("ABCDE"), some.sampled_from(("answer", "q", "z")))), some.integers(0, 50)
)
def test_each_players_last_tap_counts_once_and_a_tie_goes_to_the_earliest(taps, seed):
    room, _ = opened(seed=seed)
    board = room.board()
    answer = board.round.answer
    standing = []
    for key, choice in taps:
        vote = (key, answer if choice == "answer" else choice)
        room.vote(key, board.token, vote[1])
        if vote not in standing:
            standing = [each for each in standing if each[0] != key] + [vote]
    room.reveal(board.token, guessing(answer))

    letters = [letter for _, letter in standing]
    winner = max(letters, key=letters.count, default=None)
    after = room.board()
    assert after.revealed.votes == Counter(letters) and after.revealed.room_guess == winner
    assert after.tallies == {8: Tally(room=int(winner == answer), network=1)}
    assert all(room.seen_by(key).score == (letter == answer) for key, letter in standing)


def test_a_move_that_comes_late_or_twice_touches_no_other_round():
    room, _ = opened()
    first = room.board()
    room.go_on(first.token)
    room.vote("ann", first.token, first.round.answer)
    for _ in range(2):
        room.reveal(first.token, guessing(first.round.answer))
    with pytest.raises(Refusal, match="too late"):
        room.vote("bob", first.token, first.round.answer)
    for _ in range(2):
        room.go_on(first.token)
    room.reveal(first.token, guessing("a"))
    with pytest.raises(Refusal, match="too late"):
        room.vote("bob", first.token, "a")
    second = room.board()
    assert (second.number, second.votes, second.revealed, second.tallies) == (2, 0, None, {8: Tally(1, 1)})
    assert second.best == [(room.seen_by("ann").name, 1)]

    room.reveal(second.token, guessing(wrong(room), 512))
    assert room.board().tallies == {8: Tally(1, 1), 512: Tally(0, 0)}
    name = room.seen_by("ann").name
    room.start_again()
    with pytest.raises(Refusal, match="too late"):
        room.vote("ann", first.token, "a")
    assert (room.board().tallies, room.seen_by("ann").score, room.seen_by("ann").name) == ({}, 0, name)


@pytest.mark.parametrize("letter", ["", "ab", "A", "é", "<"])
def test_only_the_27_keys_are_votes(letter):
    room, _ = opened()
    with pytest.raises(Refusal, match="27 keys"):
        room.vote("ann", room.board().token, letter)


def test_a_phones_screen_is_the_same_whatever_the_answer_is():
    room, _ = opened()
    room.vote("ann", room.board().token, "e")
    before = screens.parts(room.seen_by("ann"), "")
    game = room._game
    game.round = type(game.round)(game.round.shown, "q", "uite another ending")
    room.vote("bob", game.token, "z")
    assert screens.parts(room.seen_by("ann"), "") == before
    room.reveal(game.token, guessing("x"))
    assert "another ending" in screens.parts(room.seen_by("ann"), "")["text"]


def test_a_full_room_gives_an_idle_players_seat_to_a_newcomer():
    room, clock = opened()
    token = room.board().token
    keys = [f"key {number}" for number in range(players.MOST_PLAYERS)]
    assert len({room.seen_by(key).name for key in keys}) == len(keys)
    room.vote("takes a lurker's seat", token, "a")
    for key in keys[1:]:
        room.vote(key, token, "a")
    assert room.seen_by("late").shown
    with pytest.raises(Refusal, match="full"):
        room.vote("late", token, "b")
    clock.now += players.IDLE_SECONDS
    room.show("guessing")
    room.vote("late", token, "b")
    assert room.seen_by("late").vote == "b" and room.board().votes == players.MOST_PLAYERS


def test_the_room_follows_the_screen_that_the_presenter_last_turned_to_and_closes_without_one():
    room, clock = opened()
    room.show("learning")
    room.keep_showing("guessing")
    assert room.activity == "learning"
    clock.now += HANDOVER_SECONDS + 1
    room.keep_showing("guessing")
    assert room.activity == "guessing"
    with pytest.raises(Refusal):
        room.send("ann", "ann")
    clock.now += OPEN_SECONDS
    assert room.seen_by("ann") is None


def test_entries_are_limited_and_wait_for_the_presenter():
    room, clock = opened("learning")
    room.send("ann", "  Zoe\u0308  Ann ")
    room.send("ann", "zoë ann")  # sent again after a lost connection
    with pytest.raises(Refusal, match="Wait"):
        room.send("ann", "soon")
    for entry in ("さくら", "می\u200cخواهم", "<b>x</b>", "rude"):
        clock.now += entries.SECONDS_BETWEEN
        room.send("ann", entry)
    clock.now += entries.SECONDS_BETWEEN
    with pytest.raises(Refusal, match="your 5"):
        room.send("ann", "sixth")
    for entry, reason in (("x" * 21, "limit is 20"), ("123", "letters"), (" ", "letters"), ("a\u202eb", "shown")):
        with pytest.raises(Refusal, match=reason):
            room.send("bob", entry)
    room.send("bob", "RUDE")
    assert (len(room.waiting()), room.approved()) == (5, [])
    assert "<b>x" not in screens.parts(room.seen_by("ann"), "")["status"]
    assert room.seen_by("bob").sent == ("rude",)
    room.strike(["rude"])
    room.approve(["zoë ann"])
    assert (len(room.waiting()), room.approved()) == (3, ["zoë ann"])


@given(some.text(max_size=30))
def test_an_entry_is_one_short_line_that_cleaning_leaves_as_it_is(text):
    try:
        entry = entries.cleaned(text)
    except Refusal:
        return
    assert entry.splitlines() == [entry] and len(entry) <= entries.MOST_CHARACTERS
    assert entries.cleaned(entry) == entry
