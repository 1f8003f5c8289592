"""The Play page without a browser."""

import asyncio

import pytest
from starlette.websockets import WebSocket
from streamlit.testing.v1 import AppTest

import playground
from playground import paths
from playground.figures import guesses
from playground.game import lesson
from playground.game.room import Room
from playground.game.rounds import LETTERS
from playground.game.solo import ROUNDS_A_GAME, rounds_of_game
from playground.training.engine.run import Run
from playground.ui.play import phones
from playground.ui.stage.stops import STOPS
from tests.test_views import fresh_server, opened, words  # noqa: F401


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


@pytest.mark.parametrize("is_presenter", [True, False])
def test_with_no_room_one_person_plays_the_network_that_the_page_names(monkeypatch, is_presenter):
    monkeypatch.setattr("playground.ui.access.is_presenter", lambda: is_presenter)
    rounds = rounds_of_game(1)
    answers = "".join(each.answer for each in rounds)
    app, view = opened("play", hidden=16, game=1, guesses=answers[:-2])
    press(app, "q")
    press(app, "Next")
    press(app, answers[-1].replace(" ", "space"))
    model = playground.load("english", 16)
    its = sum(model.predict(each.shown).next[0].token == each.answer for each in rounds)
    assert f"You {ROUNDS_A_GAME - 1}   Network {its} " in words(app) and model.label in words(app)
    press(app, "Play again")
    assert (view.game, view.guesses) == (2, "")


@pytest.mark.parametrize("link", [{"hidden": 7}, {"guesses": "a" * 13}, {"guesses": "<b>"}, {"revealed": "true"}])
def test_an_address_that_does_not_fit_opens_a_fresh_game(link):
    app, _ = opened("play", **link)
    assert "Round 1 of" in words(app) and "hidden size 512" in words(app)


def test_a_visitor_on_the_tour_can_neither_train_nor_see_the_list(monkeypatch):
    monkeypatch.setattr("playground.ui.access.is_presenter", lambda: False)
    app = AppTest.from_file(str(paths.APP / "streamlit_app.py"), default_timeout=120)
    app.query_params["tour"] = str(len(STOPS))
    app.run()
    assert "Only the presenter can train" in words(app) and playground.load("names").label in words(app)
    assert {button.label for button in app.button} == {"Previous stop", "Next stop", "Leave the stage"}


def test_one_connection_too_many_closes_the_quietest(monkeypatch):
    monkeypatch.setattr(phones, "ROOM", Room())
    monkeypatch.setattr(phones, "MOST_PHONES", 2)

    async def connected():
        incoming = asyncio.Queue()
        outgoing = asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})
        socket = WebSocket({"type": "websocket", "headers": [(b"host", b"localhost")]}, incoming.get, outgoing.put)
        serving = asyncio.create_task(phones.route().endpoint(socket))
        await outgoing.get()
        return serving, incoming, outgoing

    async def crowd():
        first, incoming, outgoing = await connected()
        second, _, _ = await connected()
        incoming.put_nowait({"type": "websocket.receive", "text": '{"key": "0123456789abcdef"}'})
        await outgoing.get()
        third, _, _ = await connected()
        ended, _ = await asyncio.wait([first, second, third], timeout=30, return_when=asyncio.FIRST_COMPLETED)
        assert ended == {second}

    asyncio.run(crowd())


def test_the_bars_hold_the_true_letter_and_each_sides_guess_however_unlikely():
    odds = {letter: (27 - place) / 378 for place, letter in enumerate(LETTERS)}
    sides = {"room": dict.fromkeys("stuvwxyz", 1 / 8), "network": odds}
    table = guesses.table(" ", sides)
    assert {"␣", "s", "a"} <= set(table.letter) and len(table) == 2 * guesses.LETTERS_SHOWN
    assert table[table.is_answer].share.tolist() == [0, odds[" "]]
    assert guesses.bars(table, tuple(sides)).to_dict(validate=True)


@pytest.mark.parametrize(
    ("headers", "is_welcome"),
    [
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501"}, True),
        ({"Host": "localhost:8501", "Origin": "http://localhost:9000"}, False),
        ({"Host": "localhost:8501", "Origin": "null"}, False),
        ({"Host": "foreign.test", "Origin": "http://foreign.test"}, False),
    ],
)
def test_the_phones_socket_keeps_to_the_allowed_hosts_and_origins(headers, is_welcome):
    assert phones.is_welcome(headers) == is_welcome


@pytest.mark.parametrize(
    "entries", [["names", "readme.md", "wojciech"], ["さくら", "ひろし", "ゆうこ", "たけし", "はると"]]
)
def test_a_few_entries_in_any_script_draw_the_invented_names_to_them(entries):
    job = lesson.job_for_entries(entries, playground.load("names"))
    first, *_, last = lesson.invented(Run(job, lambda progress: None, lambda: False).train()).values()
    letters = set("".join(entries))
    assert sum(set(name) <= letters for name in first) <= 1
    assert sum(set(name) <= letters for name in last) >= len(last) - 1
