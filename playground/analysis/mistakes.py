"""Which inputs a translator gets wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.analysis.scores import answers, is_exact, references
from playground.corpora.dataset import Example
from playground.decoding.runner import Runner


@dataclass(frozen=True)
class Attempt:
    input: str
    length: int  # of the input, in tokens
    output: str
    wanted: str  # the first of the right outputs
    right: bool  # whether the output is exactly one of them


def attempts(runner: Runner, examples: Sequence[Example], context_length: int) -> list[Attempt]:
    """One for each different input, shortest first."""
    groups = references(examples)
    found = []
    for group, output in zip(groups, answers(runner, groups, context_length), strict=True):
        first = group[0]
        assert first.source_tokens is not None
        found.append(Attempt(first.source, len(first.source_tokens), output, first.text, is_exact(output, group)))
    return sorted(found, key=lambda attempt: attempt.length)
