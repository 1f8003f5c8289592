import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from playground.checkpoints.weights import pack, unpack
from playground.networks.architecture import Architecture
from playground.networks.build import initial_weights


@pytest.mark.parametrize(("bits", "steps"), [(4, 15), (8, 254)])
@given(hidden=st.integers(2, 9), vocabulary=st.integers(2, 9), seed=st.integers(0, 99))
def test_rounding_moves_no_weight_by_more_than_half_a_step(bits, steps, hidden, vocabulary, seed):
    architecture = Architecture("gru", hidden, vocabulary, embedding_size=3)
    weights = initial_weights(architecture, seed)
    for name, rounded in unpack(pack(weights, bits), architecture).items():
        half_a_step = np.abs(weights[name]).max(axis=-1, keepdims=True) / steps
        assert rounded.dtype == np.float32 and (np.abs(rounded - weights[name]) <= half_a_step * 1.001).all()


def test_four_bits_are_laid_out_as_the_format_says():
    architecture = Architecture("rnn", 3, 2)
    weights = initial_weights(architecture, 0) | {"decoder.0.kernel": np.float32([[-15, 1, 15], [3, -7.5, 7.5]])}
    tensors = safetensors.numpy.load(pack(weights, 4))
    assert tensors["decoder.0.kernel.scale"].tolist() == [[2], [1]]
    assert tensors["decoder.0.kernel"].tolist() == [[0 + 16 * 15, 8], [10 + 16 * 15, 0]]


@pytest.mark.parametrize("bits", [4, 8, 32])
def test_weights_of_another_network_are_refused(bits):
    content = pack(initial_weights(Architecture("rnn", 4, 5), 0), bits)
    for other in (Architecture("rnn", 3, 5), Architecture("rnn", 4, 5, layers=2)):
        with pytest.raises(ValueError, match="shape"):
            unpack(content, other)
