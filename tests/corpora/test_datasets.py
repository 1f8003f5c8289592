from collections import Counter

import numpy as np
import pytest

from playground import Refusal
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.networks.arrays import PADDING
from playground.tasks import TASKS
from playground.text.works import Work
from playground.training.batches import layout_for
from tests.preparing import prepare


def test_the_last_fifth_of_running_text_is_held_out():
    dataset = prepare(
        TASKS["next-char"].default, Corpus("", "", (Work("one", "a" * 700), Work("two", "b" * 100 + "C" * 200)))
    )
    assert [e.text for e in dataset.training] == ["a" * 700, "b" * 100]
    assert [e.text for e in dataset.held_out] == ["C" * 200]
    assert "C" not in dataset.tokenisers.target.vocabulary


def test_pairs_are_split_by_input_whatever_its_case_and_punctuation():
    pairs = tuple((form.format(n), f"{n}{form[0]}") for n in range(100) for form in ("Take {}.", "take {}!"))
    dataset = prepare(TASKS["translate"].classic, Corpus("", "", pairs=pairs))
    held_out, training = ({e.source[5:-1] for e in part} for part in (dataset.held_out, dataset.training))
    assert len(held_out) == 10 and not held_out & training and len(dataset.held_out) == 20


@pytest.mark.parametrize(
    ("task", "least"),
    [
        ("next-char", "100 characters"),
        ("generate", "3 different sentences"),
        ("translate", "2 pairs"),
        ("words", "2 pairs"),
    ],
)
def test_too_little_data_is_refused_with_the_least_that_is_needed(task, least):
    with pytest.raises(Refusal, match=f"at least {least}"):
        prepare(TASKS[task].default, Corpus("", "", (Work("", "a"),), (("a", "b"),)))


@pytest.mark.parametrize(
    "recipe",
    [r for task in TASKS.values() if task.classic for r in (task.default, task.classic)],
    ids=lambda r: f"{r.task}-{r.classic}",
)
def test_an_epoch_teaches_every_training_token_after_the_one_before_it(recipe):
    dataset = prepare(recipe, catalogue.load(TASKS[recipe.task].built_in_corpus))
    opener, batches = dataset.tokenisers.target.start_id, layout_for(recipe, dataset).epoch(np.random.default_rng(0))
    taught = Counter(
        pair for fed, wanted, *_ in batches for pair in zip(fed.flat, wanted.flat, strict=True) if pair[1] != PADDING
    )
    expected = Counter(
        pair for e in dataset.training * (1 + recipe.typos) for pair in zip([opener, *e.tokens], e.tokens, strict=False)
    )
    assert taught.keys() <= expected.keys()
    assert (expected - taught).total() <= (recipe.batch_size if recipe.layout == "windows" else 0)
    assert len({tuple(array.shape for array in batch) for batch in batches}) <= recipe.buckets


def test_held_out_typos_are_never_trained_on():
    dataset = prepare(TASKS["words"].default, catalogue.load("eight-words"))
    layout, source = layout_for(TASKS["words"].default, dataset), dataset.tokenisers.source
    batches = [batch for seed in range(20) for batch in layout.epoch(np.random.default_rng(seed))]
    shown = {source.decode(column[column != PADDING]) for *_, sources in batches for column in sources.T}
    assert len(shown) > 100 and not shown & {example.source for example in dataset.held_out}


def test_the_classic_kajii_models_share_their_held_out_sentences(corpora):
    short, long = (prepare(TASKS["generate"].classic.changed(context=n), catalogue.load("kajii")) for n in (20, 40))
    assert [e.text for e in short.held_out] == [e.text for e in long.held_out]
    assert [max(len(e.tokens) - 1 for e in part) for part in (short.held_out, short.training, long.training)] == [
        20,
        20,
        40,
    ]
    assert {"橡の花", "檸檬"} <= {e.title for e in short.training}
    assert not any(mark in e.text for e in long.training for mark in ("《", "［＃", "底本"))
