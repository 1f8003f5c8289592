"""A language model: read tokens, and after each one say what is likely to come next."""

from collections.abc import Callable
from dataclasses import dataclass

from playground.networks.cells import Array, State
from playground.networks.layers import Network
from playground.networks.recurrence import Unrolled


@dataclass(frozen=True)
class Reading:
    features: Array  # (time, batch, hidden): what `Network.logits` turns into scores
    layers: tuple[Unrolled, ...]
    attention: Array | None  # (time, batch, source time)

    @property
    def last(self) -> tuple[State, ...]:
        return tuple(layer.last for layer in self.layers)


def blank_states(network: Network, batch_size: int) -> tuple[State, ...]:
    return (network.blank_state(batch_size),) * network.architecture.layers


def read(
    network: Network,
    tokens: Array,  # (time, batch)
    states: tuple[State, ...],  # one for each layer
    real: Array | None = None,
    attend: Callable[[Array], tuple[Array, Array]] | None = None,
) -> Reading:
    """Run the stack over the tokens. A translator's decoder is this, with `attend` after the first layer."""
    x = network.embed("decoder", tokens)
    layers, attention = [], None
    for layer, state in enumerate(states):
        layers.append(network.recur(f"decoder.{layer}", x, state, real))
        x = network.pass_up(layer, x, layers[-1].outputs)
        if attend and layer == 0:
            x, attention = attend(x)
    return Reading(x, tuple(layers), attention)
