"""The shipped models keep their promises, with their weights as stored."""

from datetime import date, timedelta
from random import Random

import pytest

import playground
from playground import paths
from playground.checkpoints import store
from playground.corpora import built_in, catalogue
from playground.corpora.built_in.dates import written
from playground.corpora.corpus import Corpus
from playground.corpora.matching import look_alike
from playground.networks.architecture import NETWORKS
from playground.networks.build import weight_count
from playground.tasks.shipped import PLANS
from playground.text.typos import telling_typos


def test_every_plan_is_shipped_as_planned_and_holds_no_corpus():
    assert store.shipped().keys() == PLANS.keys()
    for name, plan in PLANS.items():
        family = store.find(name)
        family.check_everything()
        assert tuple(member.recipe for member in family.manifest.members) == plan.recipes
        assert family.manifest.data.name.removesuffix(" (swapped)") == plan.corpus
        assert family.corpus() is None and plan.faults


def test_the_size_budget():
    sizes = {path: path.stat().st_size for path in paths.SHIPPED.rglob("*") if path.is_file()}
    assert sum(sizes.values()) < 95e6 and max(sizes.values()) < 25e6
    assert sum(size for path, size in sizes.items() if "classic" in path.parent.name) < 15e6


@pytest.mark.parametrize("name", [name for name in PLANS if len(PLANS[name].recipes) > 1 and name != "shakespeare"])
def test_a_ladder_climbs(name):
    members = store.find(name).manifest.members
    assert len(members) >= 4 and all(len(m.snapshots) >= 4 and m.snapshots[0] == 0 for m in members)
    losses = [member.scores.loss for member in members]
    assert losses == sorted(losses, reverse=True) and losses[0] > losses[-1] + 0.4


@pytest.mark.parametrize("name", ["english-classic", "english"])
def test_e_follows_convenienc(name):
    assert playground.load(name).predict("Convenienc").next[0].token == "e"


@pytest.mark.parametrize("name", ["eng-kor-words-classic", "eng-kor-words"])
def test_the_eight_words_and_two_typos(name):
    wanted = dict(built_in.EIGHT_WORDS) | {"loev": "사랑", "bogn": "봉구"}
    assert {each.source: each.text for each in playground.load(name).translate_all(list(wanted))} == wanted


@pytest.mark.parametrize("length", [20, 40])
def test_without_dropout_a_model_recites_more(length):
    plain, dropout = (playground.load(f"kajii-classic-{length}{suffix}") for suffix in ("", "-dropout"))
    recited = [
        sum(each.recited and bool(each.copied) for each in m.generate(count=200, length=60)) for m in (plain, dropout)
    ]
    assert recited[0] > 2 * recited[1] + 10
    assert plain.member.history[-1].training_loss < dropout.member.history[-1].training_loss


def test_shakespeare_has_every_network_at_about_equal_size_and_the_best_last():
    models = [playground.load("shakespeare", cell=cell) for cell in NETWORKS]
    counts = [weight_count(model.runner.network.architecture) for model in models]
    assert max(counts) < min(1.1 * min(counts), 1e6)
    assert playground.load("shakespeare").scores.loss == min(model.scores.loss for model in models) < 1.45


def test_names_on_held_out_names(corpora):
    model, overfit = playground.load("names"), playground.load("names-overfit")
    unseen = sorted({example.text for example in model.dataset.held_out})
    assert model.evaluate(unseen).loss < 1.95 and overfit.evaluate(unseen).loss > 3
    assert overfit.member.history[-1].training_loss < model.member.history[-1].training_loss - 0.3


def test_without_attention_long_words_are_lost():
    with_it, without = (playground.load(name).attempts() for name in ("reversal", "reversal-no-attention"))
    assert with_it[with_it.length > 14].right.mean() > 0.95
    assert without[without.length < 6].right.mean() > 0.85 > 0.05 > without[without.length > 14].right.mean()


def test_dates_does_not_take_one_day_for_another_with_the_same_digits():
    model = playground.load("dates")
    seen = {example.source for example in model.dataset.training}
    unseen = [other for text in seen if (other := text.replace("/", ".")) not in seen and other[0].isdigit()]
    unseen = [text for text in unseen if text.replace(".", "").isdigit()]
    assert len(unseen) > 100 and not any(map(model.copy_index.has_whole, unseen))
    assert all(map(model.copy_index.has_whole, seen))


def test_dates_that_were_never_generated():
    model, random = playground.load("dates"), Random(99)
    seen = {iso for _, iso in catalogue.load(model.checkpoint.manifest.data.name).pairs}
    days = [date(1900, 1, 1) + timedelta(random.randrange(73_000)) for _ in range(2500)]
    pairs = tuple((written(day, random), day.isoformat()) for day in days if day.isoformat() not in seen)
    assert model.evaluate(Corpus("unseen", "", pairs=pairs)).exact >= 0.995


def test_the_dictionary_with_fresh_typos(corpora):
    model, words = playground.load("eng-kor-words"), dict(catalogue.load("kedict").pairs)
    for inputs, least in ((dict(zip(words, words, strict=True)), 0.99), (telling_typos(list(words), 1, seed=5), 0.96)):
        assert sum(
            each.text == words[inputs[each.source]] for each in model.translate_all(list(inputs))
        ) >= least * len(inputs)


def test_kajii_beats_the_trigram_and_writes_its_own_sentences():
    model = playground.load("kajii")
    written = model.generate(count=200)
    assert model.scores.perplexity < 0.55 * model.scores.baseline.perplexity
    assert sum(each.recited for each in written) <= 4 and len({each.text for each in written}) >= 180


def test_the_translator_on_held_out_everyday_sentences(corpora):
    model = playground.load("eng-jpn")
    # Training also left out the longest pairs; counting those would make this a sample of long sentences.
    held_out = {look_alike(example.source) for example in model.dataset.held_out}
    pairs = tuple(pair for pair in catalogue.load("jpn-eng").pairs if look_alike(pair[0]) in held_out)
    assert len(pairs) > 700 and model.evaluate(Corpus("unseen", "", pairs=pairs), beam=5).chrf >= 42


def test_the_reader_of_japanese_on_held_out_everyday_sentences(corpora):
    model = playground.load("jpn-eng")
    pairs = tuple((example.source, example.text) for example in model.dataset.held_out)
    assert len(pairs) > 700 and not any(model.copy_index.has_whole(source) for source, _ in pairs)
    assert model.evaluate(Corpus("unseen", "", pairs=pairs), beam=5).chrf >= 58
    assert sum(path.stat().st_size for path in store.shipped()["jpn-eng"].iterdir()) < 8e6
    first_stage = [japanese for _, japanese in catalogue.load("tatoeba").pairs[::500]]
    assert sum(map(model.copy_index.has_whole, first_stage)) > 0.95 * len(first_stage)


def test_the_classic_translator_on_unseen_short_sentences(corpora):
    model = playground.load("eng-jpn-classic")
    later = catalogue.load("jpn-eng").pairs[10_000:13_000]
    unseen = tuple(pair for pair in later if len(pair[0]) <= 19 and not model.copy_index.has_whole(pair[0]))
    assert len(unseen) > 300 and model.evaluate(Corpus("unseen", "", pairs=unseen)).chrf >= 8
