import numpy as np
import pytest

from playground.decoding.trace import record
from tests import tiny


@pytest.mark.parametrize("cell", ["gru", "lstm"])
@pytest.mark.parametrize("kind", ["translator", "language model", "window"])
def test_the_drawn_gates_reproduce_the_next_state(cell, kind):
    runner = (
        tiny.full_translator(cell) if kind == "translator" else tiny.runner(cell, window=3 * (kind == "window") or None)
    )
    trace = record(runner, [3, 4, 4, 6, 5, 2], np.array([4, 5], np.int32) if kind == "translator" else None)
    for step in trace.steps:
        for before, gates, state in zip(step.before, step.gates, step.state, strict=True):
            if cell == "gru":
                h = gates["update"] * before["h"] + (1 - gates["update"]) * gates["candidate"]
            else:
                c = gates["forget"] * before["c"] + gates["input"] * gates["candidate"]
                np.testing.assert_allclose(state["c"], c, atol=1e-5)
                h = gates["output"] * np.tanh(c)
            np.testing.assert_allclose(state["h"], h, atol=1e-5)


def test_step_zero_is_what_the_encoder_ended_with_and_each_choice_is_fed_back():
    trace = record(tiny.runner(translator=True), [3, 5, 2], np.array([4, 5, 6], np.int32))
    for part in "hc":
        np.testing.assert_allclose(trace.step(0).before[0][part], trace.encoder_states[0][part][-1], atol=1e-6)
    assert [step.fed for step in trace.steps] == ["<s>", "a", "c"]


def test_attention_is_a_distribution_over_the_source():
    trace = record(tiny.full_translator(), [3, 5, 2], np.array([4, 5, 6, 3], np.int32))
    assert trace.attention.shape == (3, 4)
    np.testing.assert_allclose(trace.attention.sum(axis=1), 1, atol=1e-6)
