import hashlib
import http.server
import re
import socket
import threading
import time
import zipfile
from dataclasses import replace
from email.utils import formatdate
from pathlib import Path

import pytest

from playground import Refusal
from playground.corpora import catalogue
from playground.corpora.download import download
from playground.corpora.sources import GITHUB, Download, Source

TEXT = b"The ferry was late again.\n" * 9000


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.headers["User-Agent"].startswith("python-requests"):
            self.send_error(406)
            return
        if self.path == "/busy" and self.server.retry_after:
            self.send_response(429)
            if retry_after := self.server.retry_after.pop(0):
                self.send_header("Retry-After", retry_after)
            self.end_headers()
            return
        body = {"/portal": b"<!DOCTYPE html><html>Log in</html>", "/other": b"something else"}.get(self.path, TEXT)
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Points the corpus `shakespeare` at paths on a loopback server."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked = []
    server.retry_after = []  # a header, or None, for each time that /busy answers 429
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def point_at(*paths, fixed=True, port=server.server_port):
        source = Source("english/plays.txt")
        digest = hashlib.sha256(TEXT).hexdigest() if fixed else None
        vars(source)["downloads"] = [
            Download(f"play-{number}.txt", f"http://127.0.0.1:{port}{path}", digest)
            for number, path in enumerate(paths, start=1)
        ]
        monkeypatch.setitem(
            catalogue.CATALOGUE, "shakespeare", replace(catalogue.CATALOGUE["shakespeare"], sources=(source,))
        )
        return server

    yield point_at
    server.shutdown()
    server.server_close()


def test_a_corpus_is_fetched_only_when_asked_for(serve):
    serve("/plays")
    with pytest.raises(Refusal, match="rnn-playground download shakespeare"):
        catalogue.load("shakespeare")
    shares = []
    download("shakespeare", shares.append)
    assert 0 < shares[0] < shares[-1] == 1
    corpus = catalogue.load("shakespeare")
    assert corpus.works[0].text + corpus.held_out[0].text == TEXT.decode().strip() and "Karpathy" in corpus.credit


@pytest.mark.parametrize(
    ("path", "fixed", "cause"),
    [("/cut", False, "cut off"), ("/portal", False, "web page"), ("/other", True, "hash"), ("/gone", True, "404")],
)
def test_a_bad_download_is_named_and_leaves_nothing(serve, home, path, fixed, cause):
    serve(path, fixed=fixed)
    with pytest.raises(Refusal, match=cause):
        download("shakespeare")
    assert not [path for path in home.rglob("*") if path.is_file()]
    serve("/plays")
    download("shakespeare")
    assert catalogue.is_present("shakespeare")


def test_no_network_is_named(serve):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        serve("/plays", port=closed.getsockname()[1])
        with pytest.raises(Refusal, match="Cannot reach"):
            download("shakespeare")


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(time, "sleep", taken.append)
    return taken


def test_a_busy_server_is_given_the_pause_that_it_asks_for(serve, pauses):
    serve("/busy").retry_after += ["7", formatdate(0, usegmt=True), None]
    download("shakespeare")
    assert pauses == [7, 0, 45]
    assert catalogue.is_present("shakespeare")


@pytest.mark.parametrize(
    ("retry_after", "cause", "paused"), [(["3600"], "60 minutes", []), (["1", "soon", "1", "1"], "429", [1, 15, 1])]
)
def test_a_throttled_download_gives_up_and_a_second_try_resumes(serve, pauses, retry_after, cause, paused):
    server = serve("/plays", "/busy")
    server.retry_after += retry_after
    with pytest.raises(Refusal, match=f"{cause}.*second try resumes with this file, number 2 of 2"):
        download("shakespeare")
    assert pauses == paused
    assert not catalogue.is_present("shakespeare")
    download("shakespeare")
    assert catalogue.is_present("shakespeare")
    assert server.asked.count("/plays") == 1


def test_a_file_fetched_by_hand_goes_where_the_message_says(serve):
    serve("/gone")
    with pytest.raises(Refusal, match="/gone by hand") as refusal:
        download("shakespeare")
    Path(str(refusal.value).partition("save it as ")[2]).write_bytes(TEXT)
    assert catalogue.load("shakespeare").works[0].text.startswith(TEXT.decode()[:200_000])


def test_every_file_on_github_has_a_commit_and_a_hash():
    files = [file for entry in catalogue.CATALOGUE.values() for source in entry.sources for file in source.downloads]
    on_github = [file for file in files if file.url.startswith(GITHUB)]
    assert len(on_github) > 400
    for file in on_github:
        assert re.fullmatch("[0-9a-f]{40}", file.url.split("/")[5]) and file.sha256, file.url


def test_the_speeches_hashes_are_those_of_the_corpora(corpora):
    with zipfile.ZipFile(catalogue.SPEECHES.find()) as speeches:
        for file in catalogue.SPEECHES.downloads + catalogue.ARTICLE.downloads:
            assert hashlib.sha256(speeches.read(f"{file.name[:4]}.txt")).hexdigest() == file.sha256


def test_the_listed_hashes_are_those_of_the_corpora(corpora):
    for source in (catalogue.KAJII, catalogue.NOVELS, catalogue.WAR_AND_PEACE, catalogue.KEDICT, catalogue.SHAKESPEARE):
        for file in source.downloads:
            path = source.find() / file.name if source.find().is_dir() else source.find()
            assert hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256
