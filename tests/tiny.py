"""Small untrained networks, with weights large enough to have opinions."""

import numpy as np

from playground.decoding.runner import Runner
from playground.networks import cells
from playground.networks.architecture import Architecture
from playground.networks.build import build_network, weight_shapes
from playground.text.tokeniser import END, START, UNKNOWN, Tokeniser, Tokenisers

TOKENISER = Tokeniser("characters", (UNKNOWN, START, END, *"abcd"))
CELLS = tuple(cells.CELLS)


def network(cell="lstm", seed=0, translator=False, **shape):
    architecture = Architecture(cell, 6, 7, 7 if translator else 0, **shape)
    random = np.random.default_rng(seed)
    shapes = weight_shapes(architecture)
    return build_network(architecture, {name: random.normal(0, 0.7, shapes[name]).astype("float32") for name in shapes})


def runner(cell="lstm", seed=0, translator=False, **shape):
    return Runner(network(cell, seed, translator, **shape), Tokenisers(TOKENISER, TOKENISER if translator else None))


def full_translator(cell="lstm", seed=0):
    return runner(cell, seed, True, embedding_size=4, layers=2, tied=True, bidirectional=True, attention=True)


def letters(ids):
    return [TOKENISER.vocabulary[each] for each in ids]
