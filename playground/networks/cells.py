"""The recurrent cells, as the textbook writes them.

W is a cell's `kernel`, U its `recurrent_kernel` and b its `bias`. Each holds the columns of all the gates side by
side, in Keras's order. x W + b does not depend on the state, so it is taken for all steps at once, before the loop.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

import numpy as np

from playground.networks.arrays import Array, Named, Shapes, Weights, sigmoid
from playground.networks.backend import Backend

CellState = tuple[Array, ...]  # (h,) or (h, c), each (batch, hidden)


@dataclass(frozen=True)
class Unrolled:
    """What one layer did."""

    states: CellState  # after every step: each (time, batch, hidden)
    last: CellState
    wires: list[Named]  # for each step, the cell's gates and terms. Empty in training, where nobody looks


class Cell(ABC):
    title: str
    state_names: tuple[str, ...] = ("h",)  # h comes first, and is what the next layer reads
    gate_names: tuple[str, ...] = ()
    equations: tuple[str, ...]  # as the pages show them
    # Promises that let training take a quicker gradient. "one product": `step` uses no weights but in one
    # `ops.linear(h, ...)`. "one sum": it also does nothing with that product and `from_input` but add them.
    shortcut: Literal["one product", "one sum"] | None = None

    @abstractmethod
    def shapes(self, inputs: int, units: int) -> Shapes: ...

    def initial_bias(self, shape: tuple[int, ...], forget_bias: float, update_bias: float) -> Array:
        """Before training. A forget bias keeps the state from the start, and an update bias keeps new input out."""
        return np.zeros(shape)

    def from_input(self, ops: Backend, weights: Weights, x: Array) -> Array:
        return ops.linear(x, weights["kernel"], weights["bias"])  # x W + b

    @abstractmethod
    def step(self, ops: Backend, weights: Weights, from_input: Array, state: CellState) -> tuple[CellState, Named]:
        """The next state, and the values on the wires: the gates, and any other terms worth showing."""

    def unroll(self, ops: Backend, weights: Weights, x: Array, state: CellState, mask: Array | None) -> Unrolled:
        """Step through x (time, batch, inputs). Where the mask is 0 the token is padding, which clears the state."""
        states, wires = [], []
        for time, from_input in enumerate(self.from_input(ops, weights, x)):
            (h, *others), values = self.step(ops, weights, from_input, state)
            state = (ops.held("h", h), *others)
            if mask is not None:
                state = tuple(part * mask[time] for part in state)
            states.append(state)
            wires.append(values)
        return Unrolled(tuple(map(ops.xp.array, zip(*states, strict=True))), state, wires)


class SimpleRNN(Cell):
    """No gates: the whole state is rewritten at every step."""

    title = "Simple RNN"
    equations = ("from_input = x W + b", "from_state = h_before U", "h = tanh(from_input + from_state)")
    shortcut = "one sum"

    def shapes(self, inputs: int, units: int) -> Shapes:
        return {"kernel": (inputs, units), "recurrent_kernel": (units, units), "bias": (units,)}

    def step(self, ops: Backend, weights: Weights, from_input: Array, state: CellState) -> tuple[CellState, Named]:
        (h,) = state
        from_state = ops.linear(h, weights["recurrent_kernel"])
        h = ops.xp.tanh(from_input + from_state)
        return (h,), {"from_input": from_input, "from_state": from_state}


class GRU(Cell):
    """The reset gate scales h U together with a bias, so the bias has two rows: one for x and one for h."""

    title = "GRU"
    gate_names = ("update", "reset", "candidate")
    equations = (
        "update = σ(x W_z + h_before U_z + b_z)",
        "reset = σ(x W_r + h_before U_r + b_r)",
        "candidate = tanh(x W_n + b_n + reset · (h_before U_n + b'_n))",
        "h = update · h_before + (1 - update) · candidate",
    )
    shortcut = "one product"

    def shapes(self, inputs: int, units: int) -> Shapes:
        return {"kernel": (inputs, 3 * units), "recurrent_kernel": (units, 3 * units), "bias": (2, 3 * units)}

    def initial_bias(self, shape: tuple[int, ...], forget_bias: float, update_bias: float) -> Array:
        return np.repeat([[update_bias, 0, 0], [0, 0, 0]], shape[1] // 3, axis=1)

    def from_input(self, ops: Backend, weights: Weights, x: Array) -> Array:
        return ops.linear(x, weights["kernel"], weights["bias"][0])

    def step(self, ops: Backend, weights: Weights, from_input: Array, state: CellState) -> tuple[CellState, Named]:
        (h,) = state
        from_state = ops.linear(h, weights["recurrent_kernel"], weights["bias"][1])
        input_z, input_r, input_n = ops.xp.split(from_input, 3, axis=-1)
        state_z, state_r, state_n = ops.xp.split(from_state, 3, axis=-1)
        update = sigmoid(ops.xp, input_z + state_z)  # how much of the old state stays
        reset = sigmoid(ops.xp, input_r + state_r)  # how much of it shapes the candidate
        candidate = ops.xp.tanh(input_n + reset * state_n)
        kept = update * h
        written = (1 - update) * candidate
        h = kept + written
        return (h,), {"update": update, "reset": reset, "candidate": candidate, "kept": kept, "written": written}


class LSTM(Cell):
    title = "LSTM"
    state_names = ("h", "c")
    gate_names = ("input", "forget", "candidate", "output")
    equations = (
        "input = σ(x W_i + h_before U_i + b_i)",
        "forget = σ(x W_f + h_before U_f + b_f)",
        "candidate = tanh(x W_c + h_before U_c + b_c)",
        "output = σ(x W_o + h_before U_o + b_o)",
        "c = forget · c_before + input · candidate",
        "h = output · tanh(c)",
    )
    shortcut = "one sum"

    def shapes(self, inputs: int, units: int) -> Shapes:
        return {"kernel": (inputs, 4 * units), "recurrent_kernel": (units, 4 * units), "bias": (4 * units,)}

    def initial_bias(self, shape: tuple[int, ...], forget_bias: float, update_bias: float) -> Array:
        return np.repeat([-update_bias, forget_bias, 0, 0], shape[0] // 4)

    def step(self, ops: Backend, weights: Weights, from_input: Array, state: CellState) -> tuple[CellState, Named]:
        h, c = state
        from_state = ops.linear(h, weights["recurrent_kernel"])
        i, f, g, o = ops.xp.split(from_input + from_state, 4, axis=-1)
        input = sigmoid(ops.xp, i)  # how much of the candidate enters the memory c
        forget = sigmoid(ops.xp, f)  # how much of the old memory stays
        candidate = ops.xp.tanh(g)
        output = sigmoid(ops.xp, o)  # how much of the memory shows in h
        kept = forget * c
        written = input * candidate
        c = ops.held("c", kept + written)
        squashed = ops.xp.tanh(c)
        h = output * squashed
        gates = {"input": input, "forget": forget, "candidate": candidate, "output": output}
        return (h, c), gates | {"kept": kept, "written": written, "squashed": squashed}


class MinGRU(Cell):
    """Feng et al. (2024). The gate and the candidate see only the input, so the state is linear in the old state."""

    title = "minGRU"
    gate_names = ("update", "candidate")
    equations = (
        "update = σ(x W_z + b_z)",
        "candidate = x W_h + b_h",
        "h = (1 - update) · h_before + update · candidate",
    )

    def shapes(self, inputs: int, units: int) -> Shapes:
        return {"kernel": (inputs, 2 * units), "bias": (2 * units,)}

    def initial_bias(self, shape: tuple[int, ...], forget_bias: float, update_bias: float) -> Array:
        return np.repeat([-update_bias, 0], shape[0] // 2)  # this update gate opens to write, and the GRU's to keep

    def step(self, ops: Backend, weights: Weights, from_input: Array, state: CellState) -> tuple[CellState, Named]:
        (h,) = state
        z, candidate = ops.xp.split(from_input, 2, axis=-1)
        update = sigmoid(ops.xp, z)  # how much of the candidate replaces the old state
        kept = (1 - update) * h
        written = update * candidate
        h = kept + written
        return (h,), {"update": update, "candidate": candidate, "kept": kept, "written": written}


CELLS: dict[str, Cell] = {"rnn": SimpleRNN(), "gru": GRU(), "lstm": LSTM(), "mingru": MinGRU()}
