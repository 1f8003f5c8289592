"""Weights as safetensors: exact, or rounded to 8 or 4 bits with a scale for each row."""

import math
from typing import Literal

import numpy as np
import safetensors.numpy

from playground.networks.architecture import Architecture
from playground.networks.arrays import Array, Weights
from playground.networks.build import weight_shapes

Bits = Literal[4, 8, 32]
MIDDLE = np.float32(7.5)  # of the 16 levels that 4 bits hold


def pack(weights: Weights, bits: Bits) -> bytes:
    tensors = {}
    for name, value in weights.items():
        if bits == 32 or name.endswith("bias"):
            tensors[name] = value
            continue
        scale = np.maximum(np.abs(value).max(axis=1, keepdims=True), 1e-12) / (127 if bits == 8 else MIDDLE)
        rounded = np.round(value / scale).astype(np.int8) if bits == 8 else _two_to_a_byte(value / scale)
        tensors |= {name: rounded, f"{name}.scale": scale}
    return safetensors.numpy.save(tensors)


def unpack(content: bytes, architecture: Architecture) -> Weights:
    tensors = safetensors.numpy.load(content)
    weights = {}
    for name, shape in weight_shapes(architecture).items():
        stored = tensors.get(name, np.empty(0))
        is_halved = stored.dtype == np.uint8
        stored_shape = (*shape[:-1], math.ceil(shape[-1] / 2)) if is_halved else shape
        if stored.shape != stored_shape:
            raise ValueError(f"{name} is missing or does not have the shape {shape}")
        weights[name] = _one_to_a_number(stored, shape[-1]) if is_halved else stored.astype(np.float32)
        if is_halved or stored.dtype == np.int8:
            weights[name] *= tensors[f"{name}.scale"]
        if not np.isfinite(weights[name]).all():
            raise ValueError(f"{name} holds values that are not numbers")
    return weights


def _two_to_a_byte(matrix: Array) -> Array:
    """The left half of the columns goes in the low four bits, and the right half in the high four."""
    levels = np.round(matrix + MIDDLE).astype(np.uint8)
    left, right = np.hsplit(np.pad(levels, ((0, 0), (0, levels.shape[1] % 2))), 2)
    return left | right << 4


def _one_to_a_number(packed: Array, columns: int) -> Array:
    return np.hstack([packed & 15, packed >> 4])[..., :columns] - MIDDLE
