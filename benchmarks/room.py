"""Fifty visitors on loopback, each typing every five seconds: first alone, then while the presenter trains."""

import asyncio
import json
import time
from random import Random
from statistics import quantiles

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.isolation import scratch
from tests.browser.driving import serving, streamlit

VISITORS, PAUSE, ROUNDS = 50, 5, 6
INPUTS = {
    "next-char": "the people of the united states have always believed in".split(),
    "translate": "I We like need see lost found a my your cat lemon book".split(),
    "words": "love window garden friend winter music letter".split(),
    "generate": "私 京都 昨日 夜 猫 檸檬 雨 空".split(),
}


def is_last(reply):
    return reply.HasField("script_finished") and reply.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


class Tab:
    """Speaks Streamlit's own protocol, as a browser would, without the cost of drawing."""

    def __init__(self, socket, page, query=""):
        self.socket = socket
        self.page = page
        self.query = query
        self.widgets = {}
        self.text = None  # as the server last had it
        self.errors = 0

    async def act(self, widget=None, **value):
        message, began = BackMsg(), time.perf_counter()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, self.query
        if widget:
            message.rerun_script.widget_states.widgets.add(id=self.widgets[widget], **value)
        await self.socket.send(message.SerializeToString())
        while not is_last(reply := ForwardMsg.FromString(await self.socket.recv())):
            element = reply.delta.new_element
            self.errors += element.HasField("exception") or 'class="problem"' in element.html.body
            if element.bidi_component.component_name == "text_box":
                self.widgets["text"] = element.bidi_component.id
                self.text = json.loads(element.bidi_component.json or element.bidi_component.mixed.json)["text"]
            self.widgets[element.text_input.label] = element.text_input.id
            self.widgets[element.button.label] = element.button.id
        return time.perf_counter() - began


async def keep_typing(tab, random):
    waits = []
    await asyncio.sleep(random.uniform(0, PAUSE))
    for _ in range(ROUNDS):
        words = random.choices(INPUTS[tab.page], k=4 if tab.page in ("next-char", "translate") else 1)
        report = {"number": time.time_ns() // 1000, "kind": "typed", "value": " ".join(words)}
        waits.append(await tab.act("text", json_value=json.dumps({"reports": [report]})))
        tab.errors += tab.text != report["value"]
        await asyncio.sleep(max(0, PAUSE - waits[-1]))
    return waits


async def meetup(server):
    async def open_tab(page, query=""):
        socket = await connect(
            f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
        )
        await (tab := Tab(socket, page, query)).act()
        return tab

    async def phase(name, seed):
        waits = await asyncio.gather(*(keep_typing(tab, Random(seed + number)) for number, tab in enumerate(tabs)))
        cuts, process = quantiles([wait for each in waits for wait in each], n=20), psutil.Process(server.pid)
        worker = "".join(f", worker {child.memory_info().rss / 1e6:.0f} MB" for child in process.children())
        memory = f"server {process.memory_info().rss / 1e6:.0f} MB{worker}"
        print(
            f"{name}: median {cuts[9]:.2f} s, 95% within {cuts[18]:.2f} s,",
            f"{sum(t.errors for t in tabs)} errors; {memory}",
            flush=True,
        )

    tabs = [await open_tab(list(INPUTS)[number % 4]) for number in range(VISITORS)]
    await phase("visitors", 0)
    presenter = await open_tab("next-char", "next-char.section=Train&next-char.train.epochs=1000")
    await presenter.act("Secret", string_value="benchmark")
    await presenter.act("Train", trigger_value=True)
    await asyncio.sleep(10)
    await phase("while the presenter trains", 100)
    await presenter.act()
    assert "Stop" in presenter.widgets, "training was not going on"


def main():
    command = streamlit("streamlit_app.py", "--server.allowedHosts=*")  # shared, yet on loopback alone
    with serving(scratch(), command, PLAYGROUND_SECRET="benchmark") as server:
        asyncio.run(meetup(server))
