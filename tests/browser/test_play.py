import json
import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from playground.game.rounds import ROOM_TEXTS, rounds_of
from playground.ui.stage.stops import STOPS
from tests.browser.driving import CHART, Visitor, serving, streamlit
from tests.browser.test_hosts import SECRET, Tab, internet, on_space, uploaded  # noqa: F401
from tests.browser.test_sharing import behind_nginx, sign_in
from tests.browser.test_stage import SMALLEST_TYPE, assert_all_is_in_view

PHONE = {"width": 360, "height": 640, "has_touch": True, "is_mobile": True}
ROUNDS = {each.shown: each for text in ROOM_TEXTS for each in rounds_of(text)}
BLOCK_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } });"
    "Object.defineProperty(document, 'cookie', { get: () => '', set() {} });"
)


def assert_keys_are_under_the_thumb(phone, selector):
    expect(phone.page.locator(selector)).to_have_count(27)
    for box in phone.page.locator(selector).evaluate_all(
        "keys => keys.map(key => key.getBoundingClientRect().toJSON())"
    ):
        assert min(box["width"], box["height"]) >= 44 and box["x"] + box["width"] <= 360
        assert box["y"] + box["height"] <= 640
    expect(phone.page.locator(".play-text")).to_be_in_viewport(ratio=1)
    assert phone.page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")


def on_show(page):
    expect(page.locator(".gap")).to_be_visible()
    return ROUNDS[page.locator(".play-text").text_content().removesuffix("?")]


def tap(page, letter):
    key = page.locator(f".keys button[value='{letter}']")
    key.click()
    expect(key).to_have_attribute("aria-pressed", "true")


def test_alone_a_double_tap_is_one_guess_and_a_reload_keeps_the_score(visit, server):
    player = visit(server, "play")
    with player.answered():
        player.button("l").dblclick()
    expect(player.main.locator(".play-text")).to_have_text("the market opens early")
    expect(player.main.locator(CHART)).to_contain_text("✓ true")
    with player.answered():
        player.button("Next").dblclick()
    player.open(player.address)
    expect(player.main.locator(".match")).to_contain_text(re.compile("You 1 .*Round 2 of"))


def test_a_room_plays_behind_nginx_under_a_base_path(visit, browser, home, tmp_path):
    command = streamlit("streamlit_app.py", "--server.allowedHosts=rnn.localhost", "--server.baseUrlPath=talk")
    headers = "proxy_set_header Host $http_host; proxy_set_header X-Forwarded-For $remote_addr;"
    with (
        serving(home, command, base="/talk", PLAYGROUND_SECRET="open sesame") as server,
        behind_nginx(server, tmp_path, "rnn.localhost", headers) as proxy,
    ):
        phone = visit(proxy, "talk/play", **PHONE)
        assert_keys_are_under_the_thumb(phone, ".st-key-solo-keys button")
        presenter = sign_in(visit(proxy, "talk/play"), "open sesame")
        expect(presenter.main.locator(".join div")).to_have_text(f"{proxy.url}/talk/play")
        expect(phone.page.locator(".st-key-solo")).to_have_count(0)
        assert_keys_are_under_the_thumb(phone, ".keys button")

        # A second tab is the same player, and all that it is sent is overheard.
        heard = []
        tab = phone.page.context.new_page()
        tab.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(str(frame))))
        tab.goto(f"{proxy.url}/talk/play")
        first = on_show(presenter.page)
        assert on_show(tab) == first
        tap(tab, "q")
        tap(phone.page, first.answer)
        expect(tab.locator("[aria-pressed=true]")).to_have_attribute("value", first.answer)

        other = Visitor(browser, proxy, **PHONE)
        other.page.add_init_script(BLOCK_STORAGE)
        tap(other.open("talk/play").page, "q")
        other.page.reload()
        expect(other.page.locator("[aria-pressed=true]")).to_have_text("q")
        expect(presenter.main.locator(".turnout")).to_have_text("Round 1: 2 of 2 voted")
        other.page.context.close()

        ending = next(text for text in ROOM_TEXTS if text.startswith(first.shown))[-12:]
        key = tab.evaluate("localStorage.playgroundPlayer")
        overheard = re.sub("<[^>]*>", "", "".join(heard))
        assert first.shown + "?" in overheard
        assert not any(secret in overheard for secret in (first.shown + first.answer, ending, key, "odds"))
        tab.close()

        presenter.button("Reveal").dblclick()
        expect(presenter.main.locator(CHART)).to_contain_text(re.compile("✓ true.*50%", re.S))
        expect(phone.page.locator(".true")).to_be_visible()
        name = phone.page.locator("[data-part=player] b").inner_text()
        expect(presenter.main.locator(".scores")).to_contain_text(re.compile(f"The room1.*{name}1$"))
        presenter.button("Next").dblclick()
        presenter.main.get_by_test_id("stButtonGroup").get_by_text("512").click()
        expect(phone.page.get_by_role("status")).to_contain_text("Round 2, against 512 units")

        phone.page.reload()
        expect(phone.page.locator("[data-part=player]")).to_have_text(f"{name}1 point · place 1")
        presenter.page.reload()
        expect(presenter.main.locator(".turnout")).to_have_text("Round 2: 0 of 1 voted")
        expect(presenter.main.locator(".source")).to_contain_text("english · LSTM, hidden size 512")

        # A tap on a connection that has died, as it does in a sleep, is sent again.
        phone.page.evaluate("() => { const send = WebSocket.prototype.send; let isDead = true;"
            "WebSocket.prototype.send = function (text) { if (isDead && text.includes?.('letter')) isDead = false;"
            "else send.call(this, text) } }")  # fmt: skip
        tap(phone.page, "z")


def test_in_a_spaces_frame_a_reload_keeps_the_vote(internet, uploaded, home):  # noqa: F811
    with on_space(internet, uploaded, home) as host:
        link = host.link.format(page="play", query="")
        presenter = Tab(internet.browser, link)
        presenter.settle()
        presenter.app.get_by_text("I am the presenter").click()
        presenter.app.get_by_label("Secret", exact=True).fill(SECRET)
        presenter.page.keyboard.press("Enter")
        expect(presenter.app.locator(".st-key-board-picture .join div")).to_have_text(f"https://{host.name}/play")
        phone = Tab(internet.browser, link)
        tap(phone.app, "e")
        phone.page.reload()
        expect(phone.app.locator(".keys [aria-pressed=true]")).to_have_text("e")


def test_the_room_sends_names_that_only_the_presenter_lets_through_and_a_model_learns_them(visit, home):
    with serving(home, PLAYGROUND_SECRET="open sesame", PLAYGROUND_ADDRESS="http://room.localhost") as server:
        presenter = sign_in(visit(server, "play?activity=Train on the room"), "open sesame")
        phone = visit(server, "play?activity=Prune the list", **PHONE)
        phone.page.get_by_label("A name or a word").fill("<i>*Zoë*</i>")
        phone.button("Send").click()
        expect(phone.page.locator(".entries")).to_have_text("<i>*zoë*</i>")

        address = f"ws://127.0.0.1:{server.port}/play/socket"
        with connect(address, proxy=None) as socket:
            socket.send(json.dumps({"key": "k" * 16, "entry": "rude"}))
            assert "zoë" not in socket.recv(timeout=30)
        for message in ("{", json.dumps({"key": "short"}), json.dumps({"key": "k" * 16, "entry": "x" * 3000}), b"\0"):
            with connect(address, proxy=None) as socket, pytest.raises(ConnectionClosed):
                socket.send(message)
                socket.recv(timeout=30)
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, origin="http://other.localhost", proxy=None)

        expect(presenter.button("Review here (2)")).to_be_visible()
        assert not re.search("zoë|rude", presenter.page.content())
        presenter.button("Review here (2)").click()
        presenter.main.get_by_text("rude").click()
        presenter.button("Show 1, and drop 1").click()
        expect(presenter.main.locator(".entries")).to_have_text("<i>*zoë*</i>")
        expect(presenter.button("Train on 1")).to_be_disabled()

        presenter.page.get_by_label("Add names").fill("Priya, Wojciech, Siobhan")
        presenter.page.keyboard.press("Enter")
        presenter.button("Train on 4").click()
        expect(presenter.main.locator(".source")).to_contain_text("from names", timeout=150_000)
        expect(presenter.main.locator(".drift dd").first.locator("mark")).to_have_count(0)
        expect(presenter.main.locator(".drift dd").last.locator("mark").first).to_be_visible()
        expect(presenter.page.get_by_label("Add names")).to_be_visible()
        expect(phone.page.get_by_role("button", name=re.compile("Train|Review"))).to_have_count(0)

        presenter.rail.get_by_text("Prune the list").click()
        presenter.main.locator(".st-key-striking").get_by_text("priya").click()
        presenter.button("Take off").click()
        expect(presenter.main).not_to_contain_text("priya")
        presenter.rail.get_by_text("Train on the room").click()
        expect(presenter.button("Train on 3")).to_be_visible()
        expect(presenter.main).not_to_contain_text("priya")


def test_a_busy_room_fits_the_stage_and_can_be_read_from_the_back(visit, home):
    def check(viewer, name):
        assert_all_is_in_view(viewer)
        size, words = viewer.page.evaluate(SMALLEST_TYPE)
        assert size >= 27.9 * 1280 / 1920, (name, words)

    def exchange(socket, number, **move):
        socket.send(json.dumps({"key": f"{number:016}", **move}))
        return json.loads(socket.recv(timeout=30))

    def each_player(count, move):
        for number in range(count):
            with connect(f"ws://127.0.0.1:{server.port}/play/socket", proxy=None) as socket:
                exchange(socket, number, **move(number, exchange(socket, number)))

    def vote(number, screen):
        token = re.search(r'name="round" value="(\w+)"', screen["form"])[1]
        return {"round": token, "letter": (answer * 5 + "eta")[number]}

    address = "https://somebody-with-a-long-name-rnn-playground.localhost"
    with serving(home, PLAYGROUND_SECRET="open sesame", PLAYGROUND_ADDRESS=address) as server:
        presenter = visit(server, "?tour=1")
        check(presenter, "alone")
        presenter.press("e")
        check(presenter, "alone-revealed")
        sign_in(presenter.open("models"), "open sesame").page.goto(f"{server.url}/?tour=1")
        scene = presenter.page.locator(".st-key-scene")
        for number, size in enumerate((8, 64, 512), 1):
            expect(scene.locator(".turnout")).to_contain_text(f"Round {number}")
            scene.get_by_test_id("stButtonGroup").get_by_text(str(size), exact=True).click()
            expect(scene.locator(".source")).to_contain_text(f"hidden size {size},")
            answer = on_show(presenter.page).answer
            each_player(8, vote)
            check(presenter, "board")
            presenter.button("Reveal").click()
            expect(scene.locator(CHART)).to_contain_text("✓ true")
            check(presenter, "board-revealed")
            presenter.button("Next").click()
        expect(scene.locator(".scores .player")).to_have_count(5)

        presenter.page.goto(f"{server.url}/?tour={len(STOPS)}")
        expect(presenter.button("Review here (0)")).to_be_visible()
        each_player(30, lambda number, screen: {"entry": f"wolfeschlegelstein{number}"})
        presenter.button("Review here (30)").click()
        expect(scene.locator(".st-key-striking button")).to_have_count(24)
        expect(presenter.button("Show 24, and drop 0")).to_be_in_viewport(ratio=1)
        check(presenter, "reading")
        presenter.button("Show 24, and drop 0").click()
        presenter.page.get_by_label("Add names").fill(", ".join(f"name {number}" for number in range(80)))
        presenter.page.keyboard.press("Enter")
        expect(presenter.button("Train on 104")).to_be_visible()
        check(presenter, "list")
