from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.decoding import search
from playground.decoding.beam import beam_search
from playground.decoding.sampling import Sampling
from playground.decoding.trace import record
from tests import tiny

START = np.array([tiny.TOKENISER.start_id])
END = tiny.TOKENISER.end
sources = st.lists(st.integers(3, 6), min_size=1, max_size=7).map(lambda tokens: np.array(tokens, np.int32))
translators = st.builds(tiny.full_translator, st.sampled_from(tiny.CELLS), st.integers(0, 99))


@given(translators, sources)
def test_a_beam_of_one_equals_greedy(runner, source):
    (greedy,) = search.translate(runner, [source], 10)
    (beam,) = beam_search(runner, runner.encode([source]), START, [search.max_output_length(source, 10)], 1)
    assert list(beam.best.tokens) == greedy


@given(translators, st.lists(sources, min_size=2, max_size=5), st.sampled_from([1, 3]))
def test_padding_changes_no_output(runner, batch, beam):
    assert search.translate(runner, batch, 8, beam) == [search.translate(runner, [each], 8, beam)[0] for each in batch]


@given(translators, sources, st.integers(0, 12))
def test_forcing_the_argmax_changes_nothing(runner, source, forced):
    (greedy,) = search.translate(runner, [source], 10)
    assert search.translate_from(runner, source, greedy[:forced], 10) == greedy
    assert [step.argmax.id for step in record(runner, greedy, tiny.letters(source)).steps] == greedy


@pytest.mark.parametrize("seed", range(5))
def test_a_wide_beam_finds_what_trying_everything_finds(seed):
    runner, source = tiny.full_translator(seed=seed), np.array([3, 5], np.int32)
    outputs = [(*body, END) for length in range(3) for body in product(range(3, 7), repeat=length)]
    outputs += product(range(3, 7), repeat=3)
    best = max(
        outputs, key=lambda tokens: np.log(record(runner, tokens, tiny.letters(source)).chosen_probabilities).mean()
    )
    assert beam_search(runner, runner.encode([source]), START, [3], 200)[0].best.tokens == best


@pytest.mark.parametrize("beam", [1, 4])
def test_a_decoder_that_never_ends_is_cut_off(beam):
    runner, source = tiny.full_translator(), np.array([3], np.int32)
    runner.network.weights["output.bias"][END] = -1e4
    (output,) = search.translate(runner, [source], 10, beam)
    assert len(output) == 11 and END not in output


@given(st.lists(st.lists(st.integers(3, 6), max_size=9), min_size=1, max_size=4), st.sampled_from([None, 3]))
def test_batched_prompts_score_as_they_do_alone(prompts, window):
    runner = tiny.runner(window=window)
    alone = [record(runner, prompt, look_ahead=True).logits[-1] for prompt in prompts]
    np.testing.assert_allclose(search.next_logits(runner, [np.array(p, np.int32) for p in prompts]), alone, atol=1e-5)


def test_a_window_model_sees_its_window_and_no_more():
    runner = tiny.runner("rnn", window=3)
    first, same_end, other = search.next_logits(runner, np.array([[3, 3, 4, 5, 6], [6, 5, 4, 5, 6], [3, 3, 3, 5, 6]]))
    np.testing.assert_allclose(first, same_end, atol=1e-6)
    assert np.abs(first - other).max() > 1e-3


@pytest.mark.parametrize(
    ("sampling", "expected"),
    [
        (Sampling(1), [0.1, 0.5, 0.15, 0.25]),
        (Sampling(0), [0, 1, 0, 0]),
        (Sampling(0.5), np.array([1, 25, 2.25, 6.25]) / 34.5),
        (Sampling(1, top_k=2), [0, 2 / 3, 0, 1 / 3]),
        (Sampling(1, top_p=0.8), np.array([0, 0.5, 0.15, 0.25]) / 0.9),
    ],
)
def test_tokens_are_drawn_as_often_as_the_reshaped_bars_say(sampling, expected):
    logits = np.log([0.1, 0.5, 0.15, 0.25])
    np.testing.assert_allclose(sampling.reshape(logits), expected, atol=1e-9)
    drawn = sampling.draw(np.tile(logits, (1000, 1)), (np.arange(1000) + 0.5) / 1000)
    np.testing.assert_allclose(np.bincount(drawn, minlength=4) / 1000, expected, atol=0.002)
