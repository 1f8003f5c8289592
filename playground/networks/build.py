"""From an architecture to its network, and to its weights before training."""

from dataclasses import dataclass
from math import prod

import numpy as np

from playground.networks.architecture import TRANSFORMER, Architecture
from playground.networks.arrays import Shapes, Weights
from playground.networks.backend import NUMPY, Backend
from playground.networks.cells import CELLS
from playground.networks.encoder_decoder import EncoderDecoder
from playground.networks.language_model import LanguageModel
from playground.networks.network import Network
from playground.networks.transformer import Transformer
from playground.networks.window_model import WindowModel


def build_network(architecture: Architecture, weights: Weights, ops: Backend = NUMPY) -> Network:
    if architecture.cell == TRANSFORMER:
        return Transformer(architecture, weights, ops)
    if architecture.source_vocabulary_size:
        return EncoderDecoder(architecture, weights, ops)
    if architecture.window:
        return WindowModel(architecture, weights, ops)
    return LanguageModel(architecture, weights, ops)


def weight_shapes(architecture: Architecture) -> Shapes:
    return build_network(architecture, {}).shapes()


def weight_count(architecture: Architecture) -> int:
    return sum(prod(shape) for shape in weight_shapes(architecture).values())


@dataclass(frozen=True)
class Initialisation:
    embedding_scale: float = 0.1
    recurrent_scale: float = 1.0
    forget_bias: float = 1.0  # for a forget gate, towards keeping the state
    update_bias: float = 0.0  # for an update or input gate, towards writing nothing


def initial_weights(architecture: Architecture, seed: int, start: Initialisation = Initialisation()) -> Weights:
    """Keras's defaults (Glorot, orthogonal, an open forget gate), from a generator of this run's own."""
    random = np.random.default_rng(seed)
    weights = {}
    for name, shape in weight_shapes(architecture).items():
        if name == "output.bias":
            value = np.zeros(shape)
        elif name.endswith("bias"):
            value = CELLS[architecture.cell].initial_bias(shape, start.forget_bias, start.update_bias)
        elif name.endswith("embedding"):
            value = random.normal(0, start.embedding_scale, shape)
        elif name.endswith("recurrent_kernel"):
            q, r = np.linalg.qr(random.normal(size=shape[::-1]))
            value = start.recurrent_scale * (q * np.sign(np.diag(r))).T
        else:
            limit = np.sqrt(6 / sum(shape))
            value = random.uniform(-limit, limit, shape)
        weights[name] = np.ascontiguousarray(value, np.float32)
    return weights
