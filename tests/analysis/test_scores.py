from collections import Counter

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from playground.analysis.ngram import NGram
from playground.analysis.probes import influence
from playground.analysis.units import Unit, find_units, text_features
from playground.corpora.corpus import Corpus
from playground.decoding.trace import record
from playground.text.tokeniser import Tokeniser
from playground.text.works import Work
from tests import tiny

WORDS = Tokeniser("morphemes", tuple("abcde"))
texts = st.lists(st.lists(st.integers(0, 4), min_size=1, max_size=30), min_size=1, max_size=6)


def textbook_kneser_ney(sentences, context, token, order=3):
    grams = Counter(tuple((["^"] * (order - 1) + s)[n : n + order]) for s in sentences for n in range(len(s)))

    def probability(counts, context):
        lower = probability(Counter(gram[1:] for gram in counts), context[1:]) if context else 1 / 5
        here = {gram[-1]: count for gram, count in counts.items() if gram[:-1] == context}
        once, twice = (list(counts.values()).count(n) for n in (1, 2))
        discount, total = min(0.95, max(0.1, once / max(1, once + 2 * twice))), sum(here.values())
        return (max(here.get(token, 0) - discount, 0) + discount * len(here) * lower) / total if here else lower

    return probability(grams, tuple((["^"] * order + context)[1 - order :]))


@given(texts, texts)
def test_the_ngram_is_the_textbooks(training, scored):
    ngram = NGram.count([np.array(sentence) for sentence in training], WORDS)
    expected = [textbook_kneser_ney(training, scored[0], token) for token in range(5)]
    np.testing.assert_allclose(ngram.after(np.array(scored[0])), expected, atol=1e-6)
    assert sum(expected) == pytest.approx(1)
    nats = [-np.log(textbook_kneser_ney(training, s[:n], s[n])) for s in scored[:2] for n in range(len(s))]
    assert ngram.scores([np.array(s) for s in scored[:2]]).loss == pytest.approx(np.mean(nats), abs=1e-5)


def test_a_long_text_scores_as_it_does_read_in_one_go(language_model, manual):
    text = manual.works[0].text[-2000:]
    trace = language_model.predict(text).trace
    scores = language_model.evaluate(Corpus("end", "", (Work("end", text),)))
    assert scores.tokens == scores.baseline.tokens == 2000
    assert scores.loss == pytest.approx(-np.log(trace.chosen_probabilities).mean(), abs=0.003)
    assert scores.accuracy == pytest.approx(np.mean(trace.probabilities[:-1].argmax(axis=1) == trace.chosen), abs=0.005)


def test_chrf_counts_every_reference_of_an_input(translator):
    pairs = (
        ("Does Ivo have any cats?", "Yes."),
        ("does ivo have any cats", "No, Ivo has no cats."),
        ("Hi Noor", "Hello Noor!"),
    )
    outputs = [translator.translate(pairs[number][0]).text for number in (0, 2)]
    expected = sacrebleu.corpus_chrf(outputs, [["Yes.", "Hello Noor!"], ["No, Ivo has no cats.", None]]).score
    assert translator.evaluate(Corpus("three", "", pairs=pairs)).chrf == pytest.approx(expected)


def test_the_nearest_input_baseline_is_perfect_on_training_pairs(translator):
    pairs = tuple((example.source, example.text) for example in translator.dataset.training[:20])
    assert translator.evaluate(Corpus("seen", "", pairs=pairs)).baseline.exact == 1


def test_tokens_outside_the_window_have_no_influence():
    moved = influence(tiny.runner("rnn", window=3), [3, 4, 5, 6, 3, 4], span=6)
    assert moved[:3].max() < 1e-6 < moved[3:].min()


def test_the_search_finds_a_planted_quote_unit():
    features = text_features(list('a "bc" d\n"e f" g'))
    assert features["quotes"].tolist() == [0, 0, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0]
    assert text_features(list("a(b[c])d"))["brackets"].tolist() == [0, 1, 1, 2, 2, 1, 0, 0]
    trace = record(tiny.runner(layers=2), np.random.default_rng(0).integers(3, 7, 16), look_ahead=True)
    trace.states[1]["c"][1:, 4] = -features["quotes"]
    assert find_units(trace, features["quotes"])[0] == (Unit(1, "c", 4), pytest.approx(-1))
