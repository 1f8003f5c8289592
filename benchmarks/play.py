"""A hundred phones on loopback play the guessing game, for two minutes or, with --full, for ten.

Each does on the wire what a real one does: it runs the page over Streamlit's WebSocket and keeps that open, opens the
game's own, and votes in every round. In each round a few reload. `play:SECONDS` plays for another time.
"""

import asyncio
import json
import os
import re
import secrets
import time
from random import Random
from statistics import quantiles

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.isolation import scratch
from benchmarks.room import Tab, is_last
from playground.game.rounds import LETTERS, ROOM_TEXTS, rounds_of
from playground.ui.play import opponents
from tests.browser.driving import serving, streamlit

PHONES = 100
RELOADS = 3  # in each round
THINKING = 4  # seconds, within which all vote
LOOKING = 1  # seconds, at the reveal
POLL = 0.5  # seconds between the board's counts of the votes
PATIENCE = 30  # seconds


class Recorded:
    """A WebSocket that keeps the ids which the board needs, beside those of its buttons."""

    def __init__(self, socket):
        self.send = socket.send
        self.socket = socket
        self.opponents = None
        self.turnout = None

    async def recv(self):
        data = await self.socket.recv()
        message = ForwardMsg.FromString(data)
        self.opponents = message.delta.new_element.button_group.id or self.opponents
        self.turnout = message.auto_rerun.fragment_id or self.turnout
        return data


def page_socket(server):
    return connect(
        f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    )


class Phone:
    def __init__(self, server):
        self.server = server
        self.key = secrets.token_hex(16)
        self.right = 0
        self.screen = {}

    async def open(self):
        self.tab = Tab(await page_socket(self.server), "play")
        await self.tab.act()
        self.socket = await connect(f"ws://127.0.0.1:{self.server.port}/play/socket", proxy=None)
        await self.socket.send(json.dumps({"key": self.key}))
        self.screen = json.loads(await self.socket.recv())

    async def wait_for(self, text):
        while text not in self.screen["text"]:
            self.screen = json.loads(await self.socket.recv())
        return time.perf_counter()

    async def vote(self, letter, delay, reloads):
        await self.wait_for('class="gap"')
        await asyncio.sleep(delay)
        token = re.search(r'name="round" value="(\w+)"', self.screen["form"])[1]
        await self.socket.send(json.dumps({"key": self.key, "round": token, "letter": letter}))
        self.letter = letter
        if reloads:
            await self.socket.close()
            await self.tab.socket.close()
            await self.open()

    def was_counted(self):
        """At a reveal: whether the server has its vote, and the score that its votes so far have earned."""
        answer = re.search('class="true">(.)', self.screen["text"])[1].replace("␣", " ")
        self.right += answer == self.letter
        has_vote = f'value="{self.letter}" aria-pressed="true"' in self.screen["form"]
        return has_vote and f">{self.right} point" in self.screen["player"]


async def count_votes(board, seconds):
    for _ in range(round(seconds / POLL)):
        await asyncio.sleep(POLL)
        message = BackMsg()
        message.rerun_script.page_name = "play"
        message.rerun_script.fragment_id = board.socket.turnout
        message.rerun_script.is_auto_rerun = True
        await board.socket.send(message.SerializeToString())
        while not is_last(ForwardMsg.FromString(await board.socket.recv())):
            pass


async def play_round(board, phones, random):
    """Returns each phone's wait for the reveal, and the projector's."""
    reloading = random.sample(phones, RELOADS)
    votes = [phone.vote(random.choice(LETTERS), random.uniform(0, THINKING), phone in reloading) for phone in phones]
    await asyncio.gather(count_votes(board, THINKING + POLL), *votes)
    clicked = time.perf_counter()
    reveals = [phone.wait_for('class="true"') for phone in phones]
    projector, *seen = await asyncio.gather(board.act("Reveal", trigger_value=True), *reveals)
    return [moment - clicked for moment in seen], projector


async def game(server, seconds):
    board = Tab(Recorded(await page_socket(server)), "play")
    await board.act()
    await board.act("Secret", string_value="benchmark")
    board.widgets["opponents"] = board.socket.opponents
    await board.act("opponents", string_array_value={"data": ["512"]})
    phones = [Phone(server) for _ in range(PHONES)]
    began = time.perf_counter()
    await asyncio.gather(*(phone.open() for phone in phones))
    print(f"{PHONES} phones joined at once in {time.perf_counter() - began:.1f} s", flush=True)
    assert "512 units" in phones[0].screen["status"]

    random = Random(0)
    process = psutil.Process(server.pid)
    for start in range(0, seconds, 60):
        end = time.perf_counter() + min(60, seconds - start)
        cpu = sum(process.cpu_times()[:2])
        waits = []
        projector_waits = []
        lost = 0
        while time.perf_counter() < end:
            async with asyncio.timeout(PATIENCE):
                round_waits, projector = await play_round(board, phones, random)
            waits += round_waits
            projector_waits.append(projector)
            lost += sum(not phone.was_counted() for phone in phones)
            await count_votes(board, LOOKING)
            await board.act("Next", trigger_value=True)
        cuts = quantiles(waits, n=20)
        errors = board.errors + sum(phone.tab.errors for phone in phones)
        print(
            f"minute {start // 60 + 1}: {lost} of {len(waits)} votes lost, {errors} errors;",
            f"reveal median {cuts[9]:.3f} s, 95% within {cuts[18]:.3f} s;",
            f"projector within {max(projector_waits):.2f} s;",
            f"server {sum(process.cpu_times()[:2]) - cpu:.1f} s of CPU, {process.memory_info().rss / 1e6:.0f} MB",
            flush=True,
        )


def print_opponents():
    rounds = [each for text in ROOM_TEXTS for each in rounds_of(text)]
    for size in opponents.sizes():
        right = sum(opponents.facing(size, each.shown).guess == each.answer for each in rounds)
        print(f"{size} units: right in {right} of the room's {len(rounds)} rounds")


def main(seconds=None):
    usual = 600 if os.environ.get("BENCHMARK_FULL") else 120
    print_opponents()
    command = streamlit("streamlit_app.py", "--server.allowedHosts=*")  # shared, yet on loopback alone
    environment = {"PLAYGROUND_SECRET": "benchmark", "PLAYGROUND_ADDRESS": "http://127.0.0.1"}
    with serving(scratch(), command, **environment) as server:
        asyncio.run(game(server, int(seconds or usual)))
