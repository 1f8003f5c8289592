import numpy as np
import pytest
import tensorflow as tf

from playground.training.engine.products import HAS_BFLOAT16, factor, product_with_gradient


@pytest.mark.parametrize(
    ("rows", "inputs", "outputs"), [(1, 300, 301), (31, 700, 701), (32, 32, 12001), (201, 257, 259), (2001, 33, 47)]
)
@pytest.mark.parametrize("tied", [False, True])
def test_a_product_and_its_gradients_agree_with_numpy_on_both_sides_of_the_bfloat16_limit(rows, inputs, outputs, tied):
    random = np.random.default_rng(0)
    x, kernel, d = (
        random.normal(size=s).astype("float32") for s in ((rows, inputs), (inputs, outputs), (rows, outputs))
    )

    @tf.function(jit_compile=True, autograph=False)
    def ours(x, stored, d):
        value, gradient = product_with_gradient(x, tf.transpose(stored) if tied else stored)
        d_x, d_kernel = gradient(d)
        return value, d_x, tf.transpose(d_kernel) if tied else d_kernel

    wanted = (x @ kernel, d @ kernel.T, d.T @ x if tied else x.T @ d)
    for found, exact in zip(ours(x, kernel.T.copy() if tied else kernel, d), wanted, strict=True):
        assert np.linalg.norm(found - exact) < 0.005 * np.linalg.norm(exact)


@pytest.mark.skipif(
    not HAS_BFLOAT16, reason="this processor has no bfloat16, so the products were tested in float32 only"
)
def test_the_large_products_above_were_taken_in_bfloat16():
    def kind(rows, *shape):
        return tf.function(lambda: factor(tf.zeros(shape), rows), jit_compile=True)().dtype

    assert (kind(31, 700, 701), kind(32, 32, 12001), kind(201, 257, 259)) == (tf.float32, tf.bfloat16, tf.bfloat16)
