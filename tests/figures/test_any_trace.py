"""Whatever the network and the text, the layout is whole."""

import json
import re

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from playground.analysis.units import Unit
from playground.decoding.trace import record
from playground.figures.network import network_figure
from playground.figures.story import Story
from tests import tiny

SHAPES = st.one_of(
    st.fixed_dictionaries({"window": st.none() | st.integers(2, 5)}),
    st.fixed_dictionaries({"translator": st.just(True), "bidirectional": st.booleans(), "attention": st.booleans()}),
)
TOKENS = st.lists(st.integers(2, 6), min_size=1, max_size=12)


@given(st.sampled_from(tiny.CELLS), st.integers(1, 4), SHAPES, TOKENS, st.booleans(), st.integers(0, 12))
def test_every_value_is_a_number_and_every_step_has_its_sentence(cell, layers, shape, tokens, compact, forced):
    source = list("abcd"[: len(tokens)]) if "translator" in shape else []
    trace = record(tiny.runner(cell, layers=layers, **shape), tokens, source)
    for opened in (None, Unit(layers - 1, "h", 5)):
        figure = network_figure(trace, "tiny", forced, opened=opened, compact=compact)
        drawing = json.loads(figure.drawing)
        assert not any(None in track for track in drawing["tracks"])  # JSON's way of writing NaN
        sentences = drawing["tracks"][int(re.search(r'"sentence"[^>]*text:(\d+)', drawing["markup"])[1])]
        assert [each.split(":")[0] for each in sentences] == [f"Step {n} of {len(tokens)}" for n in figure.steps]
        assert drawing["opening"] in figure.steps


def test_a_transformers_unit_opens_without_a_cell():
    trace = record(tiny.runner("transformer", embedding_size=6, cache_length=3), [3, 4, 5, 6])
    assert "residual stream" in network_figure(trace, "tiny", opened=Unit(0, "h", 1)).drawing


@given(st.integers(0, 50), TOKENS, st.integers(2, 9))
def test_the_contenders_are_the_likeliest_with_room_for_the_argmax_and_the_choice(seed, tokens, count):
    trace = record(tiny.runner(seed=seed), tokens)
    for time, row in enumerate(Story(trace, 0, 0).contenders(count).tolist()):
        needed = {trace.step(time).argmax.id, tokens[time]}
        others = [each.id for each in trace.candidates(time) if each.id not in needed]
        assert set(row) == needed | set(others[: count - len(needed)])
        assert np.all(np.diff(trace.probabilities[time, row]) <= 0)
