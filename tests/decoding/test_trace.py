import pickle
import re

import numpy as np
import pytest

from playground.decoding.trace import record
from playground.networks.cells import CELLS
from tests import tiny

RUNNERS = {
    "translator": tiny.full_translator,
    "language model": tiny.runner,
    "window": lambda c: tiny.runner(c, window=3),
}


@pytest.mark.parametrize("cell", tiny.CELLS)
@pytest.mark.parametrize("kind", RUNNERS)
def test_the_equations_that_are_shown_give_the_next_state_from_the_recorded_values(cell, kind):
    trace = record(RUNNERS[kind](cell), [3, 4, 4, 6, 5, 2], "bc" if kind == "translator" else ())
    for before, gates, terms, states in zip(trace.before, trace.gates, trace.terms, trace.states, strict=True):
        values = {f"{part}_before": before[part] for part in before} | gates | terms | states | {"tanh": np.tanh}
        equations = dict(re.split(" = ", equation.replace("·", "*")) for equation in CELLS[cell].equations)
        for part, state in states.items():
            np.testing.assert_allclose(eval(equations[part], dict(values)), state, atol=1e-5)


def test_a_trace_holds_no_network():
    trace = record(tiny.full_translator(), [3, 5, 2], "bcd")
    assert b"Runner" not in pickle.dumps(trace) and b"kernel" not in pickle.dumps(trace)
    assert pickle.loads(pickle.dumps(trace)).step(1).argmax == trace.step(1).argmax


def test_step_zero_is_what_the_encoder_ended_with_and_each_choice_is_fed_back():
    trace = record(tiny.runner(translator=True), [3, 5, 2], "bcd")
    for part in "hc":
        np.testing.assert_allclose(trace.step(0).before[0][part], trace.encoder_states[0][part][-1], atol=1e-6)
    assert [step.fed for step in trace.steps] == ["<s>", "a", "c"]
