"""The trace of a text that was just edited. The state before the edit is known, so only the rest is read again."""

from dataclasses import replace

import numpy as np

from playground.decoding.runner import Runner
from playground.decoding.trace import Trace
from playground.networks.arrays import Named
from playground.networks.cells import CELLS


def can_reread(trace: Trace) -> bool:
    """Whether each step's record holds all that the network kept: it has no window, cache or source."""
    return trace.architecture.cell in CELLS and not trace.architecture.window and not trace.source_tokens


def shared_steps(trace: Trace, tokens: list[int]) -> int:
    """How many of the trace's first steps stay as they are for these tokens. The last is always read again."""
    most = min(len(trace) - 1, len(tokens))
    return next((time for time in range(1, most) if trace.fed[time] != tokens[time - 1]), most)


def reread(runner: Runner, earlier: Trace, tokens: list[int]) -> Trace:
    """As `record` gives for a prompt. `earlier` is the trace of another prompt, by the same runner."""
    kept = shared_steps(earlier, tokens)
    fed = (earlier.fed[0], *tokens)
    names = CELLS[earlier.architecture.cell].state_names
    state = tuple(tuple(layer[name][kept][None].copy() for name in names) for layer in earlier.before)
    output = runner.network.read(np.array(fed[kept:], np.int32)[:, None], state)
    layers = output.record().layers

    def joined(old: tuple[Named, ...], new: list[Named]) -> tuple[Named, ...]:
        return tuple(
            {name: np.concatenate([before[name][:kept], after[name][:, 0]]) for name in before}
            for before, after in zip(old, new, strict=True)
        )

    return replace(
        earlier,
        fed=fed,
        chosen=tuple(tokens),
        before=joined(earlier.before, [layer.before for layer in layers]),
        gates=joined(earlier.gates, [layer.gates for layer in layers]),
        terms=joined(earlier.terms, [layer.terms for layer in layers]),
        states=joined(earlier.states, [layer.states for layer in layers]),
        logits=np.concatenate([earlier.logits[:kept], runner.network.logits(output.features[:, 0])]),
    )
