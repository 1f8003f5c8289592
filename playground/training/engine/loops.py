"""The loop over time in TensorFlow: plain, or with backpropagation through time spelled out for speed."""

from collections.abc import Callable, Sequence

import keras
import tensorflow as tf

from playground.networks.arrays import Array, Weights
from playground.networks.backend import Backend
from playground.networks.cells import Cell, CellState, Unrolled
from playground.training.engine.products import factor, fence, product, times, transposed

Step = Callable[[Array, CellState], tuple[CellState, Sequence[Array]]]


def scan(step: Step, state: CellState, length: Array, records: int, reverse: bool = False) -> tuple[CellState, Array]:
    """Call step(time, state) -> (state, values) at each time. Returns the last state and the stacked values."""

    def body(count: Array, state: CellState, tapes: list[Array]) -> tuple[Array, CellState, list[Array]]:
        time = length - 1 - count if reverse else count
        state, values = step(time, state)
        return count + 1, state, [tape.write(time, value) for tape, value in zip(tapes, values, strict=True)]

    tapes = [tf.TensorArray(tf.float32, length) for _ in range(records)]
    _, state, tapes = tf.while_loop(
        lambda count, *_: count < length, body, (0, state, tapes), maximum_iterations=length
    )
    return state, [tape.stack() for tape in tapes]


def _masked(state: CellState, mask: Array | None, time: Array) -> CellState:
    return state if mask is None else tuple(part * tf.gather(mask, time) for part in state)


def plain(
    ops: Backend, cell: Cell, weights: Weights, from_inputs: Array, state: CellState, mask: Array | None
) -> Unrolled:
    """Right for any cell, since TensorFlow derives the gradient."""
    length = keras.ops.shape(from_inputs)[0]
    inputs = tf.TensorArray(tf.float32, length).unstack(from_inputs)

    def step(time: Array, state: CellState) -> tuple[CellState, CellState]:
        state, _ = cell.step(ops, weights, inputs.read(time), state)
        state = _masked(state, mask, time)
        return state, state

    last, states = scan(step, state, length, len(state))
    return Unrolled(tuple(states), last, [])


class OneProduct(Backend):
    """Answers a step's one `linear` with a product taken elsewhere, and notes which weights it asked for."""

    xp = keras.ops

    def __init__(self, from_state: Array) -> None:
        self.from_state = from_state

    def linear(self, x: Array, kernel: Array, bias: Array | None = None) -> Array:
        self.kernel = kernel
        self.bias = tf.zeros(kernel.shape[1]) if bias is None else bias
        return self.from_state


def with_shortcut(cell: Cell, weights: Weights, from_inputs: Array, state: CellState, mask: Array | None) -> Unrolled:
    """For a cell whose step uses its weights only as h U.

    Left to itself, TensorFlow adds to U's gradient at every step. Here the steps only pass the gradient back
    through the cell, and one large product at the end does the rest.
    """
    length, batch, width = from_inputs.shape
    hidden = state[0].shape[1]
    parts = len(state)
    shares_gradient = cell.shortcut == "one sum"  # x W + b and h U are only added, so one gradient serves both

    def step(time: Array, from_input: Array, from_state: Array, state: CellState) -> CellState:
        state, _ = cell.step(OneProduct(from_state), weights, from_input, state)
        return _masked(state, mask, time)

    @tf.custom_gradient  # type: ignore[untyped-decorator]
    def loop(from_inputs: Array, kernel: Array, bias: Array, *first: Array) -> tuple[CellState, Callable[..., Array]]:
        ready = factor(kernel, batch)

        def forward(time: Array, state: CellState) -> tuple[CellState, CellState]:
            from_state = times(state[0], ready) + bias
            from_input = fence(tf.gather(from_inputs, time))
            return step(time, from_input, from_state, state), (from_state, *state)

        last, (from_states, *before) = scan(forward, first, length, 1 + parts)

        def gradient(*from_above: Array) -> tuple[Array, ...]:
            d_states, d_last = from_above[:parts], from_above[parts:]
            swapped = factor(transposed(kernel), batch)

            def backward(time: Array, from_later: CellState) -> tuple[CellState, CellState]:
                inputs = [tf.gather(record, time) for record in (from_inputs, from_states, *before)]
                with tf.GradientTape() as tape:
                    tape.watch(inputs)
                    after = step(time, inputs[0], inputs[1], tuple(inputs[2:]))
                d_after = tuple(d + tf.gather(d_states[part], time) for part, d in enumerate(from_later))
                d_input, d_state, d_h, *d_others = tape.gradient(after, inputs, d_after, unconnected_gradients="zero")
                d_before = (d_h + times(d_state, swapped), *d_others)
                return d_before, ((d_state,) if shares_gradient else (d_state, d_input))

            d_first, d_products = scan(backward, d_last, length, 1 if shares_gradient else 2, reverse=True)
            d_from_states = tf.reshape(d_products[0], (-1, width))  # (time * batch, width)
            d_kernel = product(transposed(tf.reshape(before[0], (-1, hidden))), d_from_states)
            return d_products[-1], d_kernel, tf.reduce_sum(d_from_states, axis=0), *d_first

        states = (tf.concat([earlier[1:], final[None]], 0) for earlier, final in zip(before, last, strict=True))
        return (*states, *last), gradient

    asked = OneProduct(from_inputs[0])
    cell.step(asked, weights, from_inputs[0], state)  # only to learn its kernel and bias
    results = loop(from_inputs, asked.kernel, asked.bias, *state)
    return Unrolled(tuple(results[:parts]), tuple(results[parts:]), [])
