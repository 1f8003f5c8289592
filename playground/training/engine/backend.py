"""Runs the networks on TensorFlow: with dropout, and with a loop over time that is quick to differentiate."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import keras
import tensorflow as tf

from playground.networks.cells import Array, Cell, State
from playground.networks.recurrence import Backend, Unrolled, advance
from playground.training.engine.products import factor, fence, product, product_with_gradient, times, transposed


def scan(
    step: Callable[[Array, State], tuple[State, Sequence[Array]]],
    state: State,
    length: Array,
    records: int,
    reverse: bool = False,
) -> tuple[State, list[Array]]:
    """Call step(time, state) -> (state, values) at each time. Returns the last state and the stacked values."""

    def body(count: Array, state: State, tapes: list[Array]) -> tuple[Array, State, list[Array]]:
        time = length - 1 - count if reverse else count
        state, values = step(time, state)
        return count + 1, state, [tape.write(time, value) for tape, value in zip(tapes, values, strict=True)]

    tapes = [tf.TensorArray(tf.float32, length) for _ in range(records)]
    _, state, tapes = tf.while_loop(lambda count, *_: count < length, body, (0, state, tapes))
    return state, [tape.stack() for tape in tapes]


class Dropout(NamedTuple):
    rate: float = 0.0
    sites: Sequence[str] = ()
    each_step: bool = False  # otherwise the same units stay silent all through a sequence, which is far cheaper


class TensorFlowBackend(Backend):
    xp = keras.ops

    def __init__(self, dropout: Dropout, seed: Array | None) -> None:
        """`seed` is two integers in training, and None when nothing is to be learned or dropped."""
        self.dropping, self.seed = dropout, seed

    def product(self, x: Array, kernel: Array) -> Array:
        return tf.matmul(x, kernel) if self.seed is None else tf.custom_gradient(product_with_gradient)(x, kernel)

    def rows(self, matrix: Array, tokens: Array) -> Array:
        return tf.gather(matrix, tokens)

    def dropout(self, x: Array, site: str) -> Array:
        if self.seed is None or not self.dropping.rate or site not in self.dropping.sites:
            return x
        self.seed += (0, 1)
        shape = None if self.dropping.each_step else (1, *x.shape[1:])
        return tf.nn.experimental.stateless_dropout(x, self.dropping.rate, self.seed, noise_shape=shape)

    def unroll(
        self,
        cell: Cell,
        from_inputs: Array,
        recurrent_kernel: Array,
        state_bias: Array | None,
        state: State,
        real: Array | None,
    ) -> Unrolled:
        """Backpropagation through time, spelled out.

        Left to itself, TensorFlow adds to the recurrent kernel's gradient at every step. Here the
        steps only pass the gradient back through the cell, and one large product at the end does the rest.
        """
        length, parts = keras.ops.shape(from_inputs)[0], len(state)
        hidden, width = recurrent_kernel.shape
        distinct = 1 + cell.state_bias  # other cells just add their two products, which then share one gradient

        def step(time: Array, from_input: Array, from_state: Array, state: State) -> State:
            is_real = None if real is None else tf.gather(real, time)
            return advance(self.xp, cell, from_input, from_state, state, is_real)[0]

        def loop(from_inputs: Array, kernel: Array, bias: Array, *first: Array) -> tuple[State, Callable[..., State]]:
            ready = kernel if self.seed is None else factor(kernel, first[0].shape[0])

            def forward(time: Array, state: State) -> tuple[State, State]:
                from_state = times(state[0], ready) + bias
                from_input = tf.gather(from_inputs, time)
                from_input = from_input if self.seed is None else fence(from_input)
                return step(time, from_input, from_state, state), (from_state, *state)

            last, (from_states, *before) = scan(forward, first, length, 1 + parts)

            def gradient(*from_above: Array) -> State:
                swapped = factor(transposed(kernel), first[0].shape[0])

                def backward(time: Array, from_later: State) -> tuple[State, State]:
                    inputs = [tf.gather(record, time) for record in (from_inputs, from_states, *before)]
                    with tf.GradientTape() as tape:
                        tape.watch(inputs)
                        after = step(time, inputs[0], inputs[1], tuple(inputs[2:]))
                    d_after = tuple(d + tf.gather(from_above[part], time) for part, d in enumerate(from_later))
                    d_input, d_state, d_h, *d_c = tape.gradient(after, inputs, d_after, unconnected_gradients="zero")
                    return (d_h + times(d_state, swapped), *d_c), (d_state, d_input)[:distinct]

                d_first, d_products = scan(backward, from_above[parts:], length, distinct, reverse=True)
                d_states = tf.reshape(d_products[0], (-1, width))  # (time * batch, blocks * hidden)
                d_kernel = product(transposed(tf.reshape(before[0], (-1, hidden))), d_states)
                return d_products[-1], d_kernel, tf.reduce_sum(d_states, axis=0), *d_first

            states = (tf.concat([earlier[1:], final[None]], 0) for earlier, final in zip(before, last, strict=True))
            return (*states, *last), gradient

        arguments = (from_inputs, recurrent_kernel, tf.zeros(width) if state_bias is None else state_bias, *state)
        results = loop(*arguments)[0] if self.seed is None else tf.custom_gradient(loop)(*arguments)
        return Unrolled(tuple(results[:parts]), (), tuple(results[parts:]))
