"""An encoder reads the source and hands its state to a decoder, which is a language model."""

from dataclasses import dataclass
from functools import partial

from playground.networks import language_model
from playground.networks.cells import Array, State
from playground.networks.language_model import Reading
from playground.networks.layers import Network, softmax


@dataclass(frozen=True)
class Encoding:
    handover: tuple[State, ...]  # the state that each decoder layer starts from
    states: tuple[State, ...]  # for each layer, at every source token: (source time, batch, hidden)
    memory: Array  # (batch, source time, hidden): what attention looks at
    real: Array  # (batch, 1, source time): 0 at padding


def encode(network: Network, source: Array) -> Encoding:
    """Read source tokens (source time, batch), padded at the end."""
    xp = network.xp
    real = network.real(source)  # (source time, batch, 1)
    is_last = real - xp.concatenate([real[1:], 0 * real[:1]], axis=0)
    x = network.embed("encoder", source)
    handover, states = [], []
    for layer in range(network.architecture.layers):
        finals, sequences = [], []
        for direction, units in network.architecture.directions.items():
            name, blank = f"encoder.{layer}.{direction}", network.blank_state(xp.shape(source)[1], units)
            if direction == "forward":
                run = network.recur(name, x, blank)
                finals.append(tuple(xp.sum(part * is_last, axis=0) for part in run.states))
                sequences.append(run.states)
            else:
                run = network.recur(name, xp.flip(x, 0), blank, xp.flip(real, 0))
                finals.append(run.last)
                sequences.append(tuple(xp.flip(part, 0) for part in run.states))
        handover.append(tuple(xp.concatenate(parts, axis=-1) for parts in zip(*finals, strict=True)))
        states.append(tuple(xp.concatenate(parts, axis=-1) for parts in zip(*sequences, strict=True)))
        x = network.pass_up(layer, x, states[-1][0])
    return Encoding(tuple(handover), tuple(states), xp.transpose(x, (1, 0, 2)), xp.transpose(real, (1, 2, 0)))


def attend(network: Network, encoding: Encoding, x: Array) -> tuple[Array, Array]:
    """Look back at the source: weigh its tokens by how well they match x, and mix their average into x."""
    xp, weights = network.xp, network.weights
    query = xp.transpose(network.dense(x, weights["attention.query"]), (1, 0, 2))  # (batch, time, hidden)
    scores = xp.matmul(query, xp.transpose(encoding.memory, (0, 2, 1)))  # (batch, time, source time)
    attention = softmax(xp, scores * x.shape[-1] ** -0.25 - 1e9 * (1 - encoding.real))
    context = xp.transpose(xp.matmul(attention, encoding.memory), (1, 0, 2))  # (time, batch, hidden)
    mixed = xp.tanh(network.dense(xp.concatenate([x, context], axis=-1), weights["attention.mix"]))
    return mixed, xp.transpose(attention, (1, 0, 2))


def decode(network: Network, tokens: Array, states: tuple[State, ...], encoding: Encoding) -> Reading:
    """Feed target tokens (time, batch) to the decoder: all of them in training, one at a time in use."""
    look = partial(attend, network, encoding) if network.architecture.attention else None
    return language_model.read(network, tokens, states, attend=look)
