"""One step of each recurrent cell, as the textbook writes it.

Every cell starts from the same two products, which the layer around it computes:

    from_input = x W + b        (batch, blocks * hidden)
    from_state = h U            (batch, blocks * hidden)

A block is one gate's share of the columns. The blocks are in Keras's order.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Array = Any  # a NumPy array on the pages, a tensor in training
Namespace = Any  # numpy or keras.ops
State = tuple[Array, ...]  # (h,) or (h, c), each (batch, hidden)
Gates = tuple[Array, ...]  # each (batch, hidden)


def sigmoid(xp: Namespace, x: Array) -> Array:
    # Equal to 1 / (1 + exp(-x)), and cannot overflow.
    return 0.5 + 0.5 * xp.tanh(0.5 * x)


def simple_rnn(xp: Namespace, from_input: Array, from_state: Array, state: State) -> tuple[State, Gates]:
    """No gates: the whole state is rewritten at every step."""
    h = xp.tanh(from_input + from_state)
    return (h,), ()


def gru(xp: Namespace, from_input: Array, from_state: Array, state: State) -> tuple[State, Gates]:
    (h,) = state
    input_z, input_r, input_n = xp.split(from_input, 3, axis=-1)
    state_z, state_r, state_n = xp.split(from_state, 3, axis=-1)
    update = sigmoid(xp, input_z + state_z)  # how much of the old state stays
    reset = sigmoid(xp, input_r + state_r)  # how much of it shapes the candidate
    candidate = xp.tanh(input_n + reset * state_n)
    h = update * h + (1 - update) * candidate
    return (h,), (update, reset, candidate)


def lstm(xp: Namespace, from_input: Array, from_state: Array, state: State) -> tuple[State, Gates]:
    _, c = state
    i, f, g, o = xp.split(from_input + from_state, 4, axis=-1)
    write = sigmoid(xp, i)  # how much of the candidate enters the memory c
    forget = sigmoid(xp, f)  # how much of the old memory stays
    candidate = xp.tanh(g)
    output = sigmoid(xp, o)  # how much of the memory shows in h
    c = forget * c + write * candidate
    h = output * xp.tanh(c)
    return (h, c), (write, forget, candidate, output)


@dataclass(frozen=True)
class Cell:
    title: str
    step: Callable[[Namespace, Array, Array, State], tuple[State, Gates]]
    state_names: tuple[str, ...]
    gate_names: tuple[str, ...] = ()
    # The GRU's reset gate scales h U together with a bias, so that bias needs a row of its own.
    state_bias: bool = False

    @property
    def blocks(self) -> int:
        return max(1, len(self.gate_names))


CELLS = {
    "rnn": Cell("Simple RNN", simple_rnn, ("h",)),
    "gru": Cell("GRU", gru, ("h",), ("update", "reset", "candidate"), state_bias=True),
    "lstm": Cell("LSTM", lstm, ("h", "c"), ("input", "forget", "candidate", "output")),
}
