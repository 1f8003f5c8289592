"""Scores and answers through Python: none is silently wrong."""

import io
import itertools
from dataclasses import replace

import numpy as np
import pytest

import playground
from playground import Refusal
from playground.analysis.baselines import nearest_scores, ngram_of
from playground.analysis.scores import token_scores
from playground.analysis.units import Unit
from playground.corpora import catalogue
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset, example_of
from playground.corpora.matching import same_sentence
from playground.networks.encoder_decoder import EncoderDecoder
from playground.tasks import TASKS
from playground.text.works import Work
from tests import tiny


def text(content):
    return Corpus("mine", "", (Work("mine", content),))


def test_the_unknown_mark_is_never_a_right_answer():
    runner = tiny.runner()
    runner.network.weights["output.bias"][0] = 100  # it always answers with the unknown mark
    examples = [example_of(runner.tokenisers, "xyz")] * 3
    scores = token_scores(runner, examples)
    assert (scores.accuracy, scores.unknown) == (0, 0.75)
    baseline = ngram_of(Dataset(text(""), runner.tokenisers, examples, [], "", ())).scores([examples[0].tokens])
    assert baseline.accuracy <= 0.25 and baseline.unknown == 0.75

    tokenisers = tiny.full_translator().tokenisers
    pairs = [example_of(tokenisers, "xyz", source="ab")]
    assert nearest_scores(Dataset(text(""), tokenisers, pairs, [], "", ()), pairs).accuracy == 0.25  # the end mark


def test_data_that_would_be_mostly_unknown_is_refused(language_model):
    words = ("".join(letters) + "." for letters in itertools.product("BDGKLMNPRS", "aeiou", "bdgklm", "aeiou"))
    once_each = text("\n".join(f"{word[:-1]} x{word[:-1]} y{word}" for word in words))
    with pytest.raises(Refusal, match="morphemes in mine would be unknown"):
        TASKS["generate"].prepare(TASKS["generate"].default, once_each)
    greek = text("το πλοίο άργησε πάλι " * 20)
    with pytest.raises(Refusal, match="would be unknown"):
        TASKS["next-char"].prepare(language_model.recipe, greek, language_model.runner.tokenisers)
    for model in (language_model, playground.load("english-classic")):
        with pytest.raises(Refusal, match="would be unknown"):
            model.evaluate(greek)


def test_inputs_that_mean_different_things_stay_different():
    different = [
        "12-3",
        "1-23",
        "123",
        "1 23",
        "-5",
        "5",
        "5!",
        "(1+2)*3",
        "1+(2*3)",
        "we're",
        "were",
        "a nice",
        "an ice",
    ]
    assert len(set(map(same_sentence, different))) == len(different)
    assert len(set(map(same_sentence, ["Hello, Ivo!", "hello  ivo", "HELLO IVO."]))) == 1


def test_an_answer_is_not_right_for_being_another_inputs():
    model = playground.load("dates")
    first, second = "1.12.2011", "11.2.2011"
    swapped = ((first, model.translate(second).text), (second, model.translate(first).text))
    assert swapped[0][1] != swapped[1][1]
    assert model.evaluate(Corpus("swapped", "", pairs=swapped)).exact == 0


def test_a_translator_ignores_spaces_around_its_input():
    answers = playground.load("eng-kor-words").translate_all(["cat", "cat ", " cat", "\u3000cat\u00a0\t"])
    assert [(each.text, each.unknown) for each in answers] == [("고양이", [])] * 4


def test_any_iterable_of_strings_is_answered():
    words, english = playground.load("eng-kor-words-classic"), playground.load("english-classic")
    for make in (
        lambda: io.StringIO("love\ngirl\n"),
        lambda: iter(["love", "girl"]),
        lambda: np.array(["love", "girl"]),
    ):
        assert [each.text for each in words.translate_all(make())] == ["사랑", "소녀"]
        assert [each.text for each in english.predict_all(make())] == ["love", "girl"]
    assert words.translate_all([]) == english.predict_all([]) == []


@pytest.mark.parametrize("wrong", ["love", b"love", None, 3, [3], [["love"]]])
def test_wrong_types_are_refused(wrong):
    for ask in (playground.load("eng-kor-words-classic").translate_all, playground.load("english-classic").predict_all):
        with pytest.raises(Refusal):
            ask(wrong)


def test_a_teacher_who_gives_the_models_own_output_finds_no_error():
    model = playground.load("eng-jpn")
    for translation in model.translate_all(
        ["Thank you.", "My aunt bought a red boat.", "We drank cocoa by the river."]
    ):
        compared = model.compare_with_teacher(translation, translation.text)
        assert compared.right == compared.teacher_forced == compared.free_running
    assert (compared := model.compare_with_teacher(translation, "猫")).errors(compared.free_running)[0] == 1


def test_the_beam_goes_on_from_steered_tokens_and_its_probabilities_are_the_traces():
    model = playground.load("eng-jpn-classic")
    original = model.translate("I like your cat.")
    steered = model.steer(original, [original.trace.candidates(0)[1].id])
    found = model.inspect_beam(steered, 4)
    assert found.beam.tokens[0] == steered.tokens[0] != original.tokens[0]
    assert found.beam.probability == pytest.approx(model.steer(original, found.beam.tokens).probability, rel=1e-3)


def test_a_source_is_encoded_once_for_its_search_trace_steering_and_beam(monkeypatch):
    model = playground.load("dates")
    wanted = playground.load("dates").translate("9 May 1947").trace.logits
    encoded = []
    encode = EncoderDecoder.encode

    def counting(network, source, mask):
        encoded.append(source)
        return encode(network, source, mask)

    monkeypatch.setattr(EncoderDecoder, "encode", counting)
    translation = model.translate("9 May 1947")
    steered = model.steer(translation, [translation.trace.candidates(0)[1].id])
    model.inspect_beam(steered, 3)
    assert len(encoded) == 1
    assert np.array_equal(model.translate("9 May 1947").trace.logits, wanted)
    assert model.translate("8 May 1947").text == "1947-05-08"


def shipped_with_data_named(name):
    stored = playground.load("dates").checkpoint
    manifest = replace(stored.manifest, data=replace(stored.manifest.data, name=name))
    return playground.Model.of(replace(stored, manifest=manifest))


def test_a_shipped_model_of_swapped_pairs_finds_its_corpus_or_names_the_download():
    example = shipped_with_data_named("dates (swapped)").dataset.training[0]
    assert (example.text, example.source) in catalogue.load("dates").pairs
    with pytest.raises(Refusal, match=r"download jpn-eng$"):
        shipped_with_data_named("jpn-eng (swapped)").attempts()


def test_generation_goes_on_from_forced_tokens():
    model = playground.load("english-classic")
    forced = model.tokeniser.encode("qu").tolist()
    (steered,) = model.generate("the ", length=10, forced=forced, temperature=0)
    assert steered.text == model.generate("the qu", length=8, temperature=0)[0].text


def test_holding_the_quote_unit_makes_a_closing_quote_likelier():
    model, prompt = playground.load("war-and-peace"), "He smiled. He was very glad to see her again."
    unit, quote = Unit(1, "c", 96), model.tokeniser.ids['"']
    held = model.holding({unit: -3}).predict(prompt)
    assert set(unit.values(held.trace)) == {-3}
    assert model.predict(prompt).probabilities[quote] == pytest.approx(0.016, abs=0.002)
    assert held.probabilities[quote] == pytest.approx(0.11, abs=0.01)
