"""Matrix products in training, arranged so that XLA runs them quickly on a CPU."""

from collections.abc import Callable

import tensorflow as tf
from numpy._core._multiarray_umath import __cpu_features__
from tensorflow.compiler.tf2xla.python import xla
from tensorflow.compiler.xla.xla_data_pb2 import DotDimensionNumbers

from playground.networks.arrays import Array

HAS_BFLOAT16 = __cpu_features__.get("AVX512BF16", False)
ROWS_BY_COLUMNS = DotDimensionNumbers(lhs_contracting_dimensions=[1], rhs_contracting_dimensions=[0])


def fence(x: Array) -> Array:
    """Stop XLA from merging the work on x with what follows. On a CPU, some merged code is twice as slow."""
    return xla.optimization_barrier(x)[0]


def transposed(x: Array) -> Array:
    """A true copy with rows and columns swapped. XLA multiplies a mere view of one slowly."""
    return fence(tf.transpose(x))


def _rounded(x: Array) -> Array:
    """x in bfloat16. Flattening it hides any transposition, after which XLA would go back to float32."""
    return tf.reshape(fence(tf.reshape(tf.cast(x, tf.bfloat16), (-1,))), x.shape)


def factor(kernel: Array, rows: int) -> Array:
    """A kernel ready to multiply so many rows: in bfloat16, if this processor gains by it.

    In a small product, converting costs more than it saves.
    """
    is_large = min(rows, *kernel.shape) >= 32 and min(rows, 200) * kernel.shape.num_elements() >= 12_000_000
    return _rounded(kernel) if HAS_BFLOAT16 and is_large else kernel


def times(x: Array, kernel: Array) -> Array:
    """x times a factor, as precisely as that is held. The sums are always float32."""
    if kernel.dtype == tf.float32:
        return tf.matmul(x, kernel)
    return fence(xla.dot_general(_rounded(x), kernel, ROWS_BY_COLUMNS, None, tf.float32, use_v2=True))


def product(x: Array, kernel: Array) -> Array:
    return times(x, factor(kernel, x.shape[0]))


def product_with_gradient(x: Array, kernel: Array) -> tuple[Array, Callable[[Array], tuple[Array, Array]]]:
    return fence(product(x, fence(kernel))), lambda d: (product(d, transposed(kernel)), product(transposed(x), d))
