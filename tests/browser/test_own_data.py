"""Bringing data, training on it, and keeping the models."""

import http.server
import re
import sys
import threading

import psutil
import pytest
from playwright.sync_api import expect

from playground.corpora import built_in
from tests.browser.driving import CHART, serving, streamlit

LIST = "英語,日本語\nharbour,港\numbrella,傘\nferry,連絡船\nseagull,かもめ\n"
TRAIN = "words?words.section=Train&words.train.hidden_size=32"
# Starts the app with the corpus `article` at a loopback address.
WITH_LOOPBACK_ARTICLE = """
import os
from playground import cli
from playground.corpora.catalogue import ARTICLE
from playground.corpora.sources import Download
vars(ARTICLE)["downloads"] = [Download("article.txt", os.environ["ARTICLE"], None)]
cli.main()
"""


class Article(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(built_in.python_manual().encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Article) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        command = (sys.executable, "-c", WITH_LOOPBACK_ARTICLE, "--port={port}")
        address = f"http://127.0.0.1:{site.server_port}/article.txt"
        with serving(tmp_path_factory.mktemp("home"), command, ARTICLE=address, no_proxy="127.0.0.1") as running:
            yield running
        site.shutdown()


def paste(visitor, text):
    box = visitor.main.locator("textarea").first
    with visitor.answered():
        box.fill(text)
        box.blur()


def edit_cell(visitor, row, text):
    """The table is drawn on a canvas, so it is worked by keyboard."""
    visitor.main.locator("canvas[data-testid=data-grid-canvas]").focus()
    visitor.page.locator(f"#glide-cell-1-{row}").focus()
    visitor.page.keyboard.press("Enter")
    editor = visitor.page.locator("#portal textarea, #portal input")
    with visitor.answered():
        editor.fill(text)
        editor.press("Enter")


def test_a_corpus_is_downloaded_and_then_the_ngram_answers(server, visit):
    visitor = visit(server, "next-char?next-char.model=english-classic&next-char.section=Compare")
    expect(visitor.main.get_by_role("heading", name="An n-gram")).to_have_count(0)
    visitor.press("Download article, to compare with an n-gram")
    expect(visitor.main.locator(CHART).last).to_contain_text("Kneser-Ney")


def test_uploads_outlive_a_reload_and_train_follows_what_is_there(server, visit):
    visitor = visit(server, "translate?translate.section=Train&translate.train.source=upload")
    train = visitor.page.locator(".st-key-train button")
    visitor.upload(("a.en", b"a red boat\na blue cup\nmy old hat\n"), ("a.fr", b"un bateau\nune tasse\nmon chapeau\n"))
    visitor.open(visitor.address)
    expect(visitor.main).to_contain_text(re.compile("Train will read a.en, a.fr.*a blue cupune tasse.*3 pairs"))
    visitor.press(re.compile("Remove a.*en"))
    expect(visitor.main.locator(".problem")).to_contain_text("a.fr")
    expect(visitor.main).not_to_contain_text("Train will read")
    expect(train).to_be_disabled()
    visitor.press(re.compile("Remove a.*fr"))
    expect(train).to_be_disabled()

    visitor.upload(("three.tsv", b"red\trouge\trot\nblue\tbleu\tblau\ngreen\tvert\tgruen\nold\tvieux\talt\n"))
    expect(visitor.main).to_contain_text("Choose the input and the output")
    visitor.choose("Columns", "3")
    visitor.choose("Columns", "1")
    expect(visitor.main).to_contain_text(re.compile("column 3 is the input.*rotred.*4 pairs"))
    visitor.page.keyboard.press("Escape")
    visitor.choose("The first row is", "A header")
    expect(visitor.main).to_contain_text(re.compile("Line 1 is the header.*3 pairs"))
    expect(train).to_be_enabled()


def test_a_list_outlives_reset(server, visit):
    visitor = visit(server, "words?words.section=Train&words.train.source=paste")
    paste(visitor, "**cat**\t<i>chat</i>\ndog\tchien\nhen\tpoule")
    visitor.press("Add to the list, to edit")
    visitor.press("Reset")
    visitor.section("Train")
    edit_cell(visitor, 1, "hound")
    expect(visitor.main).to_contain_text(re.compile(r"Train will read list.*\*\*cat\*\*<i>chat</i>houndchien.*3 pairs"))


def test_train_further_on_the_right_data_and_manage_the_model(server, visit):
    visitor = visit(server, f"{TRAIN}&words.train.source=paste")
    paste(visitor, LIST.partition("\n")[2])
    visitor.click(visitor.main.get_by_text("Swap the columns"))
    expect(visitor.train().main).to_contain_text(re.compile("Saved as my-.* on the held-out part of pasted.*unknown"))
    paste(visitor, "lantern,提灯\nbridge,橋\n")
    visitor.press("Try it")
    expect(visitor.output).to_have_text("harbour")
    assert not [each.path for each in psutil.Process(server.pid).memory_maps() if "tensorflow" in each.path]

    name = visitor.rail.get_by_role("combobox").input_value()
    visitor.open(f"models?model={name}")
    visitor.rail.get_by_text("Rename").click()
    with visitor.answered():
        visitor.page.get_by_role("textbox", name="New name").fill("harbour words 1.5")
        visitor.page.keyboard.press("Enter")
    listed = visitor.page.locator("table.plain").last
    expect(listed).to_contain_text(re.compile(r"harbour words 1.5pasted \(swapped\)\d{4}-\d\d-\d\d [\d:]+0\.\d\d\sMB"))
    with visitor.page.expect_download() as download:
        visitor.button("Download").click()
    for answer in ("Keep it", "Delete for good"):
        expect(listed).to_contain_text("harbour words")
        visitor.press("Delete")
        visitor.press(answer)
    expect(listed).not_to_contain_text("harbour words")
    visitor.rail.get_by_text("Import").click()
    visitor.upload(("junk.zip", b"junk"))
    expect(visitor.rail.locator(".problem")).to_contain_text("junk.zip is not a model")
    visitor.upload((download.value.suggested_filename, download.value.path().read_bytes()))
    expect(listed).to_contain_text("harbour words 1.5pasted")

    visitor.press("Train further")
    expect(visitor.main).to_contain_text(re.compile(r"Train will read pasted \(swapped\) .*港harbour"))
    visitor.train().press("Try it")
    expect(visitor.section("About")).to_contain_text("starting from harbour words 1.5")


def test_a_run_is_the_show_belongs_to_the_server_and_is_kept_when_that_ends(visit, home):
    with serving(home, streamlit("streamlit_app.py")) as server:  # and a deep link is its first request
        visitor = visit(server, "next-char?next-char.model=english-classic&next-char.epochs=1000")
        visitor.press("Train them")
        expect(visitor.slider("Epochs")).to_have_count(1)
        visitor.page.locator(".st-key-train button").click()
        expect(visitor.main).to_contain_text(re.compile(r"Epoch \d+ of 1000: .* left"), timeout=120_000)
        expect(visitor.main.locator(CHART)).to_contain_text("held out")
        expect(visitor.main.locator(".samples dd").nth(1)).to_be_visible()

        other = visit(server, "words?words.section=Compare")
        other.box.fill("meanwhile")
        other.box.press("Enter")
        expect(other.main.locator("table").last).to_contain_text("meanwhile")
        other.button("Watch").click()
        other.button("Stop").click()
        visitor.button("Try it").click()
        expect(visitor.figure).to_contain_text(re.compile(r"my-.*\(stopped\)"))

        visitor.open("next-char?next-char.section=Train&next-char.train.start=classic&next-char.train.epochs=1000")
        visitor.page.locator(".st-key-train button").click()
        expect(visitor.main).to_contain_text(re.compile(r"Epoch \d+ of 1000: .* left"))
        (worker,) = psutil.Process(server.pid).children()
    psutil.wait_procs([worker], timeout=60)
    assert len(list((home / "models").glob("my-*/model.json"))) == 2


def test_a_list_is_recognised_and_a_sweep_on_it_gives_a_table_to_download(visit, home):
    towns = "\n".join(
        first + last for first in ("Ash", "Brad", "Col", "Dun", "El") for last in ("ford", "ton", "by", "wick")
    )
    with serving(home) as server:
        link = "section=Train&train.source=upload&train.epochs=1&train.cells=rnn,mingru&train.sizes=8&train.seeds=2"
        visitor = visit(server, "generate?" + "&".join(f"generate.{each}" for each in link.split("&")))
        visitor.upload(("towns.txt", towns.encode()))
        expect(visitor.main).to_contain_text(re.compile("4 runs: about.*Read as a list of 20 items", re.S))
        visitor.page.locator(".st-key-train button").click()
        with visitor.page.expect_download(timeout=150_000) as download:
            visitor.button("Download the runs").click(timeout=150_000)
        assert download.value.path().read_text("utf-8-sig").count('"mingru",8,') == 2
        expect(visitor.page.locator(".st-key-last-run")).to_contain_text(re.compile("minGRU of 8.*±", re.S))
    assert not list(home.glob("models/*"))
