import hashlib
import http.server
import socket
import threading
from dataclasses import replace

import pytest

from playground import Refusal
from playground.corpora import catalogue
from playground.corpora.download import download
from playground.corpora.sources import Download, Source

TEXT = b"The ferry was late again.\n" * 9000


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/portal": b"<!DOCTYPE html><html>Log in</html>", "/other": b"something else"}.get(self.path, TEXT)
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Points the corpus `shakespeare` at a path on a loopback server."""
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def point_at(path, fixed=True, port=server.server_port):
        source, digest = Source("english/plays.txt"), hashlib.sha256(TEXT).hexdigest() if fixed else None
        vars(source)["downloads"] = [Download("plays.txt", f"http://127.0.0.1:{port}{path}", digest)]
        monkeypatch.setitem(
            catalogue.CATALOGUE, "shakespeare", replace(catalogue.CATALOGUE["shakespeare"], sources=(source,))
        )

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
    assert corpus.works[0].text == TEXT.decode().strip() and "Karpathy" in corpus.credit


@pytest.mark.parametrize(
    ("path", "fixed", "cause"),
    [("/cut", False, "cut off"), ("/portal", False, "web page"), ("/other", True, "hash"), ("/gone", True, "404")],
)
def test_a_bad_download_is_named_and_leaves_nothing(serve, home, path, fixed, cause):
    serve(path, fixed)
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


def test_the_listed_hashes_are_those_of_the_corpora(corpora):
    for source in (catalogue.KAJII, catalogue.NOVELS, catalogue.WAR_AND_PEACE, catalogue.KEDICT, catalogue.SHAKESPEARE):
        for file in source.downloads:
            path = source.find() / file.name if source.find().is_dir() else source.find()
            assert hashlib.sha256(path.read_bytes()).hexdigest() == file.sha256
