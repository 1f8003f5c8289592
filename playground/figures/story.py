"""The steps of a trace that a figure draws: what was read, what was in the running, and a sentence for each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.decoding.trace import Trace
from playground.figures.shapes import label, percent
from playground.networks.arrays import Array
from playground.text.tokeniser import END

NOTHING = -1  # in place of a token id


@dataclass(frozen=True)
class Story:
    """A frame is a step that is drawn. Frame 0 is the trace's time `start`."""

    trace: Trace
    given: int  # how many of the trace's chosen tokens were typed or forced
    start: int

    def __len__(self) -> int:
        return len(self.trace) - self.start

    @property
    def times(self) -> range:
        return range(self.start, len(self.trace))

    @cached_property
    def fed(self) -> list[str]:
        return [self.trace.vocabulary[token_id] for token_id in self.trace.fed[self.start :]]

    @cached_property
    def probabilities(self) -> Array:
        """(frame, vocabulary)"""
        return self.trace.probabilities[self.start :]

    @cached_property
    def following(self) -> Array:
        """The id of the token that came next, or NOTHING after a prompt's last: (frame,)."""
        return np.array([*self.trace.chosen, NOTHING][self.start : len(self.trace)])

    @cached_property
    def chooses(self) -> Array:
        """Whether the network itself chose what came next: (frame,)."""
        return (np.array(self.times) >= self.given) & (self.following != NOTHING)

    @cached_property
    def argmax(self) -> Array:
        """The id of the likeliest token that can be written: (frame,)."""
        logits = self.trace.logits[self.start :].copy()
        logits[:, list(self.trace.unwritable)] = -np.inf
        return logits.argmax(axis=1)

    def chances(self, token_ids: Array) -> Array:
        """The probability of one token in each frame."""
        return self.probabilities[np.arange(len(self)), token_ids]

    def contenders(self, count: int) -> Array:
        """The likeliest token ids, (frame, count). The last places yield to the argmax and to what came next."""
        left = self.probabilities.copy()
        frames = np.arange(len(self))
        known = frames[self.following != NOTHING]
        left[frames, self.argmax] = np.inf
        left[known, self.following[known]] = np.inf
        places = []
        for _ in range(min(count, left.shape[1])):
            places.append(left.argmax(axis=1))
            left[frames, places[-1]] = -1
        ids = np.sort(np.stack(places, axis=1), axis=1)
        order = np.argsort(-np.take_along_axis(self.probabilities, ids, axis=1), axis=1, kind="stable")
        return np.take_along_axis(ids, order, axis=1)

    def sentences(self) -> list[str]:
        return [
            f"Step {time + 1} of {len(self.trace)}: it {self._reading(time)}{self._outcome(time)}."
            for time in self.times
        ]

    def _reading(self, time: int) -> str:
        trace = self.trace
        fed = _quoted(trace.vocabulary[trace.fed[time]])
        if trace.attention is not None:
            word = trace.source_tokens[trace.attention[time].argmax()]
            return f"looks most at {_quoted(word.strip() or word)}"
        if window := trace.architecture.window:
            seen = trace.fed[max(0, time + 1 - window) : time + 1]
            return "reads only “" + "".join(label(trace.vocabulary[each]) for each in seen) + "”"
        if time == 0 and trace.source_tokens:
            return "takes over the encoder’s state"
        return f"reads {fed}"

    def _outcome(self, time: int) -> str:
        frame = time - self.start
        best, following = self.argmax[frame], self.following[frame]

        def named(token_id: int) -> str:
            return f"{_quoted(self.trace.vocabulary[token_id])} ({percent(float(self.probabilities[frame, token_id]))})"

        if following == NOTHING:
            return f" and expects {named(best)} next"
        if not self.chooses[frame]:
            if following == best:
                return f" and rightly expects {named(best)}"
            return f" and expects {named(best)}, but is given {named(following)}"
        choice = f"picks {named(best)}" if following == best else f"picks {named(following)} over {named(best)}"
        if self.trace.vocabulary[following] == END:
            return f", {choice} and stops"
        if time == len(self.trace) - 1:
            return f", {choice} and reaches its length limit"
        return f", {choice} and feeds that back"


def _quoted(token: str) -> str:
    return f"“{label(token)}”"
