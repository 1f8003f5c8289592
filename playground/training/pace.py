"""Cuts an epoch into compiled calls of a fraction of a second, and times them."""

import time
from collections.abc import Iterator, Sequence

from playground.training.batches import Batch

UPDATES_A_CALL = 32
SECONDS_A_CALL = 0.25  # how often a run reports, and looks whether it should stop


class Pace:
    """How an epoch is cut does not change what is learned from it."""

    def __init__(self) -> None:
        self.shapes: set[object] = set()
        self.updates = 0
        self.seconds = 0.0

    def seconds_for(self, updates: int) -> float | None:
        return updates * self.seconds / self.updates if self.updates else None

    def parts(self, batches: Sequence[Batch]) -> Iterator[slice]:
        shapes = [tuple(array.shape for array in batch) for batch in batches]
        start = 0
        while start < len(batches):
            room = int(min(UPDATES_A_CALL, SECONDS_A_CALL / (self.seconds_for(1) or SECONDS_A_CALL)))
            stop = start + 1
            while stop < min(len(batches), start + room) and shapes[stop] == shapes[start]:
                stop += 1
            began = time.perf_counter()
            yield slice(start, stop)
            if shapes[start] in self.shapes:  # the first call for a shape compiles, and says nothing of the rate
                self.updates += stop - start
                self.seconds += time.perf_counter() - began
            self.shapes.add(shapes[start])
            start = stop
