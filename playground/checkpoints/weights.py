"""Weights as safetensors, either exact or as 8-bit integers with a scale for each row."""

import numpy as np
import safetensors.numpy

from playground.networks.architecture import Architecture, Weights


def pack(weights: Weights, exact: bool) -> bytes:
    tensors = {}
    for name, value in weights.items():
        if exact or name.endswith("bias"):
            tensors[name] = value
        else:
            scale = np.maximum(np.abs(value).max(axis=1, keepdims=True), 1e-12) / 127
            tensors |= {name: np.round(value / scale).astype(np.int8), f"{name}.scale": scale}
    return safetensors.numpy.save(tensors)


def unpack(content: bytes, architecture: Architecture) -> Weights:
    tensors, weights = safetensors.numpy.load(content), {}
    for name, shape in architecture.shapes().items():
        if name not in tensors or tensors[name].shape != shape:
            raise ValueError(f"{name} is missing or does not have the shape {shape}")
        weights[name] = tensors[name].astype(np.float32)
        if tensors[name].dtype == np.int8:
            weights[name] *= tensors[f"{name}.scale"]
        if not np.isfinite(weights[name]).all():
            raise ValueError(f"{name} holds values that are not numbers")
    return weights
