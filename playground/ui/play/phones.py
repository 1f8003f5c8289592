"""The server's room, and a WebSocket to each phone in it.

A rerun of a page for each of a hundred phones would hold a reveal up for seconds. So a phone in the room is sent its
screen as markup, whenever that changes, and sends back its forms. Nothing here runs a script.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

import msgspec
import streamlit as st
from starlette.datastructures import Headers
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.url_util import make_url_path
from streamlit.web.server.server_util import allow_all_cross_origin_requests, is_allowed_origin
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from playground.errors import Refusal
from playground.game.room import Room
from playground.ui.play import screens

PATH = "play/socket"
MOST_PHONES = 1000  # connections. One more closes the one that has been quiet longest
MOST_CHARACTERS = 2000  # of a message
SECONDS_QUIET = 20  # at most: proxies close a silent connection, and a room closes with nobody to say so

ROOM = Room()


class Message(msgspec.Struct):
    """With only a key it says hello. A vote has a round and a letter."""

    key: Annotated[str, msgspec.Meta(min_length=16, max_length=64)]
    round: str = ""
    letter: str | None = None
    entry: str | None = None


@dataclass(eq=False)
class Phone:
    socket: WebSocket
    key: str = ""
    notice: str = ""  # why its last move was refused
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    is_dropped: asyncio.Event = field(default_factory=asyncio.Event)


_phones: list[Phone] = []  # the one last heard from is last. Only the server's event loop changes them


def route() -> WebSocketRoute:
    return WebSocketRoute(make_url_path(st.get_option("server.baseUrlPath"), PATH), _serve)


def count() -> int:
    """Of the browsers that are connected now."""
    return len({phone.key for phone in _phones.copy() if phone.key})


def is_welcome(headers: Headers) -> bool:
    """By the settings that guard Streamlit's own WebSocket. Only browsers send an origin."""
    host = headers.get("Host")
    origin = headers.get("Origin")
    if not is_host_allowed(host):
        return False
    if origin is None or allow_all_cross_origin_requests() or is_allowed_origin(origin):
        return True
    return origin.partition("://")[2] == host


async def _serve(socket: WebSocket) -> None:
    if not is_welcome(socket.headers):
        await socket.close()
        return
    await socket.accept()
    loop = asyncio.get_running_loop()
    ROOM.on_change = lambda: loop.call_soon_threadsafe(_refresh_all)
    phone = Phone(socket)
    _phones.append(phone)
    for quietest in _phones[:-MOST_PHONES]:
        quietest.is_dropped.set()
    tasks = [asyncio.create_task(work) for work in (_listen(phone), _tell(phone), phone.is_dropped.wait())]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        _phones.remove(phone)
        for task in tasks:
            task.cancel()
    for task in ended:
        with suppress(WebSocketDisconnect, msgspec.DecodeError):
            task.result()


def _refresh_all() -> None:
    for phone in _phones:
        phone.notice = ""
        phone.is_stale.set()


async def _listen(phone: Phone) -> None:
    """Until the phone leaves, or sends what the page never would."""
    while (text := (await phone.socket.receive()).get("text")) and len(text) <= MOST_CHARACTERS:
        message = msgspec.json.decode(text, type=Message)
        phone.key = phone.key or message.key
        phone.notice = _carry_out(phone.key, message)
        _phones.remove(phone)
        _phones.append(phone)
        for other in _phones:
            if other.key == phone.key:  # its browser's other tabs too
                other.is_stale.set()
        await asyncio.sleep(0)  # a phone with a backlog does not keep the others waiting


def _carry_out(key: str, message: Message) -> str:
    """Returns the reason for a refusal."""
    try:
        if message.letter is not None:
            ROOM.vote(key, message.round, message.letter)
        elif message.entry is not None:
            ROOM.send(key, message.entry)
    except Refusal as refusal:
        return str(refusal)
    return ""


async def _tell(phone: Phone) -> None:
    """A slow phone skips screens, so nothing queues up for it."""
    while True:
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS_QUIET):
                await phone.is_stale.wait()
        phone.is_stale.clear()
        if phone.key:
            await phone.socket.send_json(screens.parts(ROOM.seen_by(phone.key), phone.notice))
