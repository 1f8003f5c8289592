"""Lists, strings, growing vocabularies, and data as a notebook holds it."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground
from playground import Refusal
from playground.api import job_for
from playground.corpora import built_in
from playground.decoding.runner import Runner
from playground.decoding.trace import record
from playground.networks.build import build_network
from playground.training import costs
from playground.training.inheriting import dataset_for, inherited_weights

NAMES = ["".join(letters) for letters in itertools.product("BDKM", "aeiou", "lnr", "aio")]
PAIRS = [("harbour wall", "digue"), ("sea gull", "mouette"), ("a ferry", "un bac")]


@pytest.mark.parametrize(
    "items",
    [
        NAMES,
        [name.upper() for name in NAMES],
        ["The Salt Gulls", "Ferry!", "Two Piers", "St. Ebb", "Low Tide"],
        ["札幌", "函館", "小樽"],
    ],
)
def test_a_list_is_recognised_and_says_so_unless_the_user_overrules_it(items):
    job = job_for("generate", items)
    assert job.recipe.is_list and job.recipe.tokens == "characters"
    assert f"Read as a list of {len(items)} items" in dataset_for(job).notes[-1]
    assert job_for("generate", items, is_list=False).recipe.tokens == "morphemes"


def test_sentences_and_code_are_no_list():
    for text in (
        (built_in.FOLDER / "town-sketches.txt").read_text("utf-8"),
        "Go.\nRun!\nWait.\n",
        "if x:\n  y = 1;\n" * 9,
    ):
        assert not job_for("generate", text=text).recipe.is_list
    assert job_for("generate", "town-sketches", is_list=True).recipe.is_list


@given(st.permutations(NAMES[:40] * 2 + [name.lower() for name in NAMES[:40]]))
def test_a_lists_split_ignores_its_order_and_keeps_repeats_on_one_side(items):
    def sides(items):
        dataset = dataset_for(job_for("generate", items))
        return [{example.text.lower() for example in part} for part in (dataset.training, dataset.held_out)]

    training, held_out = sides(items)
    assert len(held_out) == 4 and not training & held_out and held_out == sides(sorted(items))[1]


def test_a_list_model_writes_items_and_knows_which_are_in_the_list():
    model = playground.train("generate", NAMES[::2], hidden_size=16, epochs=30, optimizer="adam", learning_rate=0.03)
    written = model.generate("K", count=100, temperature=1)
    assert all(each.text.startswith("K") and each.recited == (each.text in NAMES[::2]) for each in written)
    assert 10 < sum(each.recited for each in written) < 100
    assert all(model.copy_index.has_whole(example.text) for example in model.dataset.held_out)
    scores = model.evaluate(["Kala", "Bolo"])
    traces = [record(model.runner, [*model.tokeniser.encode(name), model.tokeniser.end]) for name in ("Kala", "Bolo")]
    assert scores.tokens == 10
    assert scores.loss == pytest.approx(-np.log([trace.chosen_probabilities for trace in traces]).mean(), abs=1e-5)
    assert list(model.history.columns) == ["epoch", "training_loss", "held_out_loss", "held_out_accuracy"]


def test_digits_and_short_strings_are_read_by_character():
    tokens = {name: job_for("translate", name).recipe.tokens for name in ("sums", "reversal", "phrases")}
    assert tokens == {"sums": "characters", "reversal": "characters", "phrases": "subwords"}
    assert job_for("translate", "sums", tokens="subwords").recipe.tokens == "subwords"


def test_good_effort_fills_its_time_with_epochs_unless_they_are_given():
    def epochs(characters, **settings):
        job = job_for("next-char", text=built_in.python_manual() * (characters // 50_000), effort="good", **settings)
        return costs.enough_epochs(job.recipe, dataset_for(job))

    assert epochs(100_000) > epochs(500_000) >= 1 and epochs(100_000, epochs=2) == 2
    with pytest.raises(Refusal, match="quick or good"):
        job_for("next-char", effort="best")


def test_good_effort_does_not_learn_a_short_list_by_heart():
    invented = sorted({each.text for each in playground.load("names").generate(count=300, temperature=1)})
    scores = playground.train("generate", invented, effort="good").scores
    assert scores.loss < scores.baseline.loss


@pytest.mark.parametrize(
    ("parent", "task", "data", "new"),
    [
        ("war-and-peace", "next-char", {"text": "“It’s late,” said Zoë ☃. " * 20}, "☃"),
        ("english", "next-char", {"text": "It is 9, and late. " * 20}, "9"),
        ("kajii-classic-20", "generate", {"text": "\n".join(f"スマホが{n}台ある。" for n in range(20))}, "スマホ"),
        ("eng-jpn", "translate", {"data": [(f"I see {n} ☃☂.", f"☂☃が{n}") for n in range(20)]}, "☃"),
        ("eng-jpn-classic", "translate", {"data": [(f"I see {n} ☃.", f"☃が{n}") for n in range(20)]}, "☃"),
    ],
)
def test_further_training_adds_new_tokens_and_keeps_what_the_parent_knew(parent, task, data, new):
    model, job = playground.load(parent), job_for(task, start_from=parent, **data)
    dataset = dataset_for(job)
    old, tokenisers = model.tokeniser.vocabulary, dataset.tokenisers
    assert tokenisers.target.vocabulary[: len(old)] == old and new in tokenisers.target.vocabulary[len(old) :]
    assert new in tokenisers.target.decode(dataset.training[0].tokens) and "Added" in dataset.notes[-1]
    weights = inherited_weights(job.parent, job.recipe, tokenisers)
    grown = Runner(build_network(job.recipe.architecture(*tokenisers.sizes), weights), tokenisers)
    source = ["I"] if tokenisers.source else []
    before, after = (record(runner, [5, 6, 7], source).logits for runner in (model.runner, grown))
    np.testing.assert_allclose(after[:, : len(old)], before, atol=1e-4)


def test_a_curly_quote_starts_as_the_straight_one():
    job = job_for("next-char", text="“It’s late.” " * 20, start_from="war-and-peace")
    tokenisers = dataset_for(job).tokenisers
    rows, ids = inherited_weights(job.parent, job.recipe, tokenisers)["decoder.embedding"], tokenisers.target.ids
    assert np.array_equal(rows[ids["’"]], rows[ids["'"]])


def test_pairs_are_the_same_however_a_notebook_holds_them():
    frame = pd.DataFrame(PAIRS, columns=["english", "french"])
    ways = [
        {"data": PAIRS},
        {"data": zip(frame.english, frame.french, strict=True)},
        {"data": np.array(PAIRS)},
        {"data": frame},
        {"data": frame.assign(level=1)[["level", "french", "english"]], "columns": ("english", "french")},
        {"data": ["\t".join(pair) for pair in PAIRS]},
        {"text": "\n".join(",".join(pair) for pair in PAIRS)},
    ]
    assert [job_for("translate", **way).corpus.pairs for way in ways] == [tuple(PAIRS)] * len(ways)
    sums = job_for("translate", pd.DataFrame({"sum": ["1+2", "2+2", "3+4"], "is": [3, None, 7]})).corpus
    assert sums.pairs == (("1+2", "3"), ("3+4", "7")) and "Left out 1" in sums.notes[-1]


def test_text_is_the_same_however_a_notebook_holds_it():
    items = [*NAMES, "dates", "tests"]  # which also name a corpus and a folder
    ways = [{"data": items}, {"data": pd.Series(items)}, {"data": pd.DataFrame(items)}, {"text": "\n".join(items)}]
    assert {job_for("generate", **way).corpus.works[0].text for way in ways} == {"\n".join(items)}


@pytest.mark.parametrize(
    ("task", "options", "cause"),
    [
        ("next-char", {"data": ["one.txt", "two.txt"]}, "no file or corpus named one.txt"),
        ("next-char", {"data": PAIRS}, "or else strings"),
        ("next-char", {"data": "article", "text": "more"}, "in place of other data"),
        ("next-char", {"data": pd.DataFrame(PAIRS)}, "one column of text"),
        ("translate", {"data": pd.DataFrame(PAIRS).assign(level=1)}, "Say which columns"),
        ("translate", {"data": [("a", "b", "c")] * 3}, "pairs of an input and an output"),
        ("translate", {"data": 3}, "not int"),
    ],
)
def test_data_that_does_not_fit_is_refused(task, options, cause):
    with pytest.raises(Refusal, match=cause):
        job_for(task, **options)


def test_attempts_are_the_held_out_inputs_and_agree_with_the_score(translator):
    attempts = translator.attempts()
    assert set(attempts.input) == {example.source for example in translator.dataset.held_out}
    assert attempts.right.mean() == pytest.approx(translator.scores.exact)
    assert list(attempts.output[:3]) == [translator.translate(text).text for text in attempts.input[:3]]
