"""What one more token costs a language model that has already read some: measured, on this machine."""

import timeit
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from playground.decoding.runner import Runner
from playground.networks.network import State

LENGTHS = (10, 100, 250, 500, 750, 999)
TIMINGS = 15


@dataclass(frozen=True)
class StepCost:
    length: int  # tokens read so far
    seconds: float
    bytes_kept: int  # in the state or cache


def step_costs(runner: Runner, lengths: Sequence[int] = LENGTHS) -> list[StepCost]:
    """The time is the least of several tries, which is the least disturbed."""
    costs = []
    for length in lengths:
        state, token = runner.prime([runner.tokenisers.target.start_id] * length)
        seconds = min(timeit.repeat(partial(runner.step, state, token), number=1, repeat=TIMINGS))
        costs.append(StepCost(length, seconds, _bytes_in(state)))
    return costs


def _bytes_in(state: State) -> int:
    return sum(map(_bytes_in, state)) if isinstance(state, tuple) else int(state.nbytes)
