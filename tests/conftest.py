import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import playground
import playground.training.engine  # sets TensorFlow up before any test imports it
from playground.corpora import built_in
from playground.corpora.corpus import Corpus
from playground.text.works import Work

ROOT = Path(__file__).parents[1]
CORPORA = os.environ.get("PLAYGROUND_CORPORA")

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts from a fresh install: no saved models and no corpora."""
    monkeypatch.setenv("PLAYGROUND_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PLAYGROUND_CORPORA", raising=False)
    return tmp_path / "home"


@pytest.fixture
def corpora(monkeypatch):
    if not CORPORA:
        pytest.skip("PLAYGROUND_CORPORA does not name a folder of the public corpora")
    monkeypatch.setenv("PLAYGROUND_CORPORA", str(Path(CORPORA).resolve()))
    return Path(CORPORA).resolve()


@pytest.fixture
def command(tmp_path):
    """Runs rnn-playground as a user would."""

    def run(*arguments, stdin=b"", status=0):
        line = [sys.executable, "-m", "playground", *map(str, arguments)]
        done = subprocess.run(line, input=stdin, capture_output=True, cwd=ROOT, timeout=180)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "Traceback" not in done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def manual():
    return Corpus("manual", "Python's", (Work("the manual", built_in.python_manual()[:12_000]),))


def _trained(folders, task, data, **changes):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PLAYGROUND_HOME", str(folders.mktemp("home")))
        return playground.train(task, data, out=folders.mktemp("trained") / task, **changes)


@pytest.fixture(scope="session")
def language_model(tmp_path_factory, manual):
    return _trained(tmp_path_factory, "next-char", manual, hidden_size=24, epochs=3)


@pytest.fixture(scope="session")
def translator(tmp_path_factory):
    """Every part at once: subwords, two layers, both directions, attention and tied embeddings."""
    corpus = Corpus("dialogue", "ours", pairs=tuple(built_in.dialogue()))
    changes = {"hidden_size": 32, "embedding_size": 16, "layers": 2, "cell": "lstm", "buckets": 1, "epochs": 20}
    return _trained(tmp_path_factory, "translate", corpus, **changes)
