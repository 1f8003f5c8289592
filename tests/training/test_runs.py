import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import playground
from playground import Refusal
from playground.api import job_for
from playground.corpora.corpus import Corpus
from playground.text.works import Work
from playground.training.engine import run
from playground.training.engine.export import export
from playground.training.engine.learner import learner_for
from tests.conftest import ROOT

SMALL = {"hidden_size": 24, "epochs": 3}


def train_here(*arguments, report=lambda progress: None, should_stop=lambda: False, **options):
    """As the command trains: in this process."""
    return playground.load(run.train_and_save(job_for(*arguments, **options), report, should_stop))


def same_weights(first, second):
    ours, theirs = first.runner.network.weights, second.runner.network.weights
    return all(np.array_equal(ours[name], theirs[name]) for name in ours)


def test_training_learns_and_keeps_its_snapshots(language_model, translator):
    history = language_model.member.history
    assert history[-1].held_out_loss < history[0].held_out_loss - 1
    assert language_model.member.snapshots == (0, 1, 2, 3)
    assert translator.scores.accuracy > 0.6 > 0.1 > translator.member.history[0].held_out_accuracy


def test_the_same_seed_gives_the_same_model_and_another_does_not_compile_again(manual):
    first, second, other = (train_here("next-char", manual, dropout=0.2, seed=seed, **SMALL) for seed in (1, 1, 2))
    assert same_weights(first, second) and not same_weights(first, other)
    assert len({first.name, second.name, other.name}) == 3
    learner = learner_for(first.runner.network.architecture, first.recipe.changed(epochs=9))
    assert learner._compiled.experimental_get_tracing_count() == 1


def test_an_interrupted_run_resumes_to_the_same_model(manual, language_model, monkeypatch, home):
    def interrupt(progress):
        if progress.done > 0.5:
            raise KeyboardInterrupt

    monkeypatch.setattr(run, "SECONDS_A_SAVE", 0)
    with pytest.raises(KeyboardInterrupt):
        train_here("next-char", manual, report=interrupt, **SMALL)
    seen = []
    resumed = train_here("next-char", manual, report=lambda progress: seen.append(progress.done), **SMALL)
    assert seen[0] == pytest.approx(1 / 3)
    assert same_weights(resumed, language_model)
    assert not list(home.glob("unfinished/*"))


def test_stopping_keeps_what_was_learned(manual, language_model):
    seen = []
    options = {"report": seen.append, "should_stop": lambda: seen[-1].done > 0.05}
    saved = train_here("next-char", manual, hidden_size=24, epochs=50, **options).checkpoint
    assert saved.best.stopped and saved.best.snapshots[-1] == 3
    assert saved.best.scores.loss < saved.best.history[0].held_out_loss - 1


def test_a_watched_run_shows_samples_from_noise_to_its_last_weights(manual):
    seen = []
    model = playground.load(
        run.train_and_save(replace(job_for("next-char", manual, **SMALL), shows_samples=True), seen.append)
    )
    samples, losses = seen[-1].samples, seen[-1].losses
    assert (samples[0].epoch, samples[-1].epoch) == (0, 3) and len(samples) >= 4
    assert samples[-1].texts == (("", model.generate(length=80)[0].text),)
    assert losses[0].loss > losses[-1].loss + 1


def test_python_trains_without_touching_the_callers_process_whatever_keras_is_set_to(tmp_path):
    (tmp_path / "keras.json").write_text('{"floatx": "float64", "backend": "jax"}')
    script = """
import os, sys, playground
before = dict(os.environ)
def interrupt(progress):
    raise KeyboardInterrupt
try:
    playground.train("next-char", hidden_size=8, epochs=5000, report=interrupt)
except KeyboardInterrupt:
    model = playground.train("next-char", hidden_size=8, epochs=1)
assert model.scores.loss < 3.5 and list(playground.checkpoints.store.saved()) == [model.name]
assert os.environ == before and not {"keras", "tensorflow", "playground.allocator"} & set(sys.modules)
"""
    environment = os.environ | {"KERAS_HOME": str(tmp_path), "KERAS_BACKEND": "jax"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_model_trained_further_starts_from_its_parent(language_model):
    text = Corpus("ferry", "", (Work("ferry", "the ferry was late again, and the master had gone home. " * 60),))
    tuned = playground.train("next-char", text, start_from=language_model, epochs=10)
    assert tuned.tokeniser == language_model.tokeniser  # the text holds no new character
    assert tuned.member.history[0].held_out_loss == pytest.approx(language_model.evaluate(text).loss, abs=0.1)
    assert tuned.scores.loss < tuned.member.history[0].held_out_loss - 0.3
    assert tuned.scores.baseline.accuracy > 0.9  # it counts the text that was tuned on
    with pytest.raises(Refusal, match="keeps its hidden size"):
        playground.train("next-char", text, start_from=language_model, hidden_size=99)


def test_a_diverged_run_says_so_and_saves_nothing(manual, home):
    with pytest.raises(Refusal, match=r"diverged.*learning rate"):
        playground.train("next-char", manual, learning_rate=100, **SMALL)
    assert not list(home.glob("models/*"))


def test_a_run_that_cannot_fit_is_refused_before_it_starts(manual, monkeypatch):
    with pytest.raises(Refusal, match="limit is 50,000,000"):
        playground.train("next-char", manual, hidden_size=2048, layers=4)
    monkeypatch.setattr("playground.training.costs._free_memory", lambda: 1e8)
    with pytest.raises(Refusal, match="GB of memory"):
        train_here("next-char", manual, hidden_size=2048)


def test_an_export_runs_without_this_package(translator, tmp_path):
    english, translation = playground.load("english-classic"), translator.translate("Does Mina have any pears?")
    export(english, tmp_path / "english")
    export(translator, tmp_path / "translator")
    script = f"""
import json, sys, sentencepiece, tensorflow as tf
letters = json.load(open("english/tokeniser.json", encoding="utf-8"))["tokens"]
tokens = [letters["opener"]] + [letters["vocabulary"].index(c) for c in "the united stat"]
english, translator = tf.saved_model.load("english"), tf.saved_model.load("translator")
first = english.serve({{"tokens": tf.constant([tokens])}})
source = sentencepiece.SentencePieceProcessor("translator/source.spm").encode({translation.source!r})
fed = {list(translation.trace.fed[:3])}
second = translator.serve({{"tokens": tf.constant([fed]), "source": tf.constant([source])}})
assert "playground" not in sys.modules
print(json.dumps([first[0].numpy().tolist(), second[0].numpy().tolist()]))
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    first, second = json.loads(done.stdout)
    np.testing.assert_allclose(first, english.predict("the united stat").probabilities, atol=1e-4)
    np.testing.assert_allclose(second, translation.trace.probabilities[2], atol=1e-4)


def test_a_larger_network_learns_no_worse_at_its_default_rate(tmp_path):
    usual, large = (
        playground.train("next-char", "python-manual", hidden_size=size, out=tmp_path / str(size)) for size in (64, 256)
    )
    assert large.scores.loss < usual.scores.loss + 0.03
    assert large.recipe.resized(64) == usual.recipe
