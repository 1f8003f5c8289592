"""The loop over time. A cell does one step; this does the rest."""

from dataclasses import dataclass

import numpy as np

from playground.networks.cells import Array, Cell, Gates, Namespace, State


@dataclass(frozen=True)
class Unrolled:
    """What one layer did at every step."""

    states: State  # each (time, batch, hidden)
    gates: Gates  # each (time, batch, hidden); empty in training, where nobody looks
    last: State  # each (batch, hidden)

    @property
    def outputs(self) -> Array:
        return self.states[0]


def advance(
    xp: Namespace, cell: Cell, from_input: Array, from_state: Array, state: State, real: Array | None
) -> tuple[State, Gates]:
    """One step. Where `real` (batch, 1) is 0 the token is padding, which clears the state."""
    state, gates = cell.step(xp, from_input, from_state, state)
    return (state if real is None else tuple(part * real for part in state)), gates


class Backend:
    """How the networks are run: here with NumPy and no dropout. Training has its own."""

    xp: Namespace = np

    def product(self, x: Array, kernel: Array) -> Array:
        return x @ kernel

    def rows(self, matrix: Array, tokens: Array) -> Array:
        return matrix[tokens]

    def dropout(self, x: Array, site: str) -> Array:
        return x

    def unroll(
        self,
        cell: Cell,
        from_inputs: Array,  # (time, batch, blocks * hidden)
        recurrent_kernel: Array,  # (hidden, blocks * hidden)
        state_bias: Array | None,  # (blocks * hidden,)
        state: State,
        real: Array | None,  # (time, batch, 1)
    ) -> Unrolled:
        shape = (len(from_inputs), *state[0].shape)
        states = tuple(np.empty(shape, from_inputs.dtype) for _ in cell.state_names)
        gates = tuple(np.empty(shape, from_inputs.dtype) for _ in cell.gate_names)
        for time, from_input in enumerate(from_inputs):
            from_state = state[0] @ recurrent_kernel
            if state_bias is not None:
                from_state += state_bias
            state, opened = advance(np, cell, from_input, from_state, state, None if real is None else real[time])
            for record, value in zip(states + gates, state + opened, strict=True):
                record[time] = value
        return Unrolled(states, gates, state)


NUMPY = Backend()
