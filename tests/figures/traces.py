"""Traces of networks that tests/tiny.py does not make."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from playground.decoding.trace import record
from tests import tiny


def prediction(cell="lstm", tokens=(3, 4, 5, 6, 3), **shape):
    return record(tiny.runner(cell, **shape), list(tokens), look_ahead=True)


def transformer(trace, cache_length=4):
    """The trace, as if a Transformer had made it."""
    random = np.random.default_rng(0)
    inside = np.tri(len(trace)) - np.tri(len(trace), k=-cache_length)
    weights = [inside * random.random(inside.shape) ** 4 for _ in trace.states]
    sizes = {name: getattr(trace.architecture, name) for name in ("hidden_size", "layers")}
    architecture = SimpleNamespace(cell="transformer", window=None, cache_length=cache_length, **sizes)
    nothing = tuple({} for _ in trace.states)
    states = tuple({"h": 5 * layer["h"]} for layer in trace.states)
    made = replace(trace, architecture=architecture, before=nothing, gates=nothing, terms=nothing, states=states)
    object.__setattr__(made, "self_attention", tuple(each / each.sum(axis=1, keepdims=True) for each in weights))
    return made
