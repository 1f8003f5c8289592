"""Small untrained networks, with weights large enough to have opinions."""

import numpy as np

from playground.decoding.runner import Runner
from playground.networks.architecture import Architecture
from playground.networks.layers import Network
from playground.text.tokeniser import END, START, UNKNOWN, Tokeniser, Tokenisers

TOKENISER = Tokeniser("characters", (UNKNOWN, START, END, *"abcd"))
CELLS = ("rnn", "gru", "lstm")


def network(cell="lstm", seed=0, translator=False, **shape):
    architecture = Architecture(cell, 6, 7, 7 * translator, **shape)
    random = np.random.default_rng(seed)
    weights = {name: random.normal(0, 0.7, size).astype(np.float32) for name, size in architecture.shapes().items()}
    return Network(architecture, weights)


def runner(cell="lstm", seed=0, translator=False, window=None, **shape):
    return Runner(
        network(cell, seed, translator, **shape), Tokenisers(TOKENISER, TOKENISER if translator else None), window
    )


def full_translator(cell="lstm", seed=0):
    return runner(cell, seed, True, embedding_size=4, layers=2, tied=True, bidirectional=True, attention=True)
