"""A setting that is accepted takes effect."""

from dataclasses import replace

import pytest

import playground
from playground import Refusal
from playground.api import job_for
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.families import same_family
from playground.corpora import catalogue
from playground.tasks import TASKS
from playground.training.batches import layout_for


@pytest.mark.parametrize(
    ("task", "options", "cause"),
    [
        ("next-char", {"attention": True}, "attention would have no effect on the task next-char"),
        ("generate", {"typos": 3}, "typos would have no effect"),
        ("next-char", {"buckets": 3}, "unless the layout is examples"),
        ("next-char", {"embedding_size": 500}, "above the hidden size of 64"),
        ("next-char", {"classic": True, "vocabulary_size": 10}, "on the 27 letters"),
        ("translate", {"cell": "transformer"}, "cannot translate"),
        ("next-char", {"cell": "transformer", "classic": True}, "does not fit the classic recipe"),
        ("next-char", {"forget_bias": 5}, "no forget gate"),
        ("next-char", {"length": 5}, "except on a puzzle"),
        ("puzzle", {"cell": "mingru", "recurrent_scale": 2}, "no recurrent weights"),
        ("puzzle", {"data": "sudoku"}, "There is no puzzle sudoku"),
        ("puzzle", {"classic": True}, "no classic recipe"),
        ("translate", {"least_count": 3}, "on subwords"),
        ("translate", {"layout": "stream"}, "must be examples"),
        ("translate", {"tokens": "letters"}, "no end mark"),
        ("translate", {"classic": True, "tied": True}, "needs an embedding"),
        ("generate", {"embedding_size": 0}, "needs an embedding"),
        ("words", {"start_from": "dates"}, "dates is a model for translate"),
        ("generate", {"start_from": "english-classic"}, "is a model for next-char"),
        ("translate", {"start_from": "dates", "classic": True}, "keeps its recipe"),
        ("translate", {"start_from": "dates", "tokens": "subwords"}, "keeps its tokens"),
    ],
)
def test_a_setting_that_would_do_nothing_is_refused(task, options, cause):
    with pytest.raises(Refusal, match=cause):
        playground.train(task, **options)


@pytest.mark.parametrize("name", ["next-char", "translate", "words", "generate"])
def test_the_vocabulary_size_holds_for_every_task(name):
    task = TASKS[name]
    corpus = catalogue.load(task.built_in_corpus)
    usual = len(task.split(task.default, corpus, None).tokenisers.target.vocabulary)
    size = usual - 8
    smaller = task.split(task.recipe({"vocabulary_size": size}), corpus, None).tokenisers.target.vocabulary
    assert len(smaller) <= size + 3 < usual  # the marks come on top


def test_a_batch_size_or_epochs_that_are_given_are_not_adjusted_to_the_data():
    task = TASKS["next-char"]
    dataset = task.prepare(task.default, catalogue.load("python-manual"))
    assert layout_for(task.recipe({"batch_size": 1000}), dataset).rows == 1000
    assert TASKS["translate"].default.least_updates > 0 == job_for("translate", epochs=2).recipe.least_updates


def saved_run(**settings):
    stored = playground.load("english-classic").checkpoint
    member = replace(stored.best, recipe=TASKS["next-char"].recipe(settings))
    return Checkpoint("run", replace(stored.manifest, members=(member,)), stored.fetch)


def test_runs_of_any_size_are_one_family_unless_another_setting_differs():
    assert all(same_family(saved_run(hidden_size=size), saved_run(epochs=9)) for size in range(2, 300))
    assert same_family(saved_run(hidden_size=83, learning_rate=0.01), saved_run(hidden_size=200, learning_rate=0.01))
    assert not same_family(saved_run(learning_rate=0.01), saved_run())
    assert not same_family(saved_run(cell="lstm"), saved_run())
