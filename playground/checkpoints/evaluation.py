"""A stored model's scores on any corpus, beside those of its baseline."""

from collections.abc import Sequence
from dataclasses import replace

from playground.analysis.scores import Scores
from playground.checkpoints.checkpoint import Checkpoint
from playground.checkpoints.manifest import Member
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Example, check_mostly_known, check_mostly_letters
from playground.decoding.runner import Runner
from playground.errors import Refusal


def evaluate(checkpoint: Checkpoint, member: Member, runner: Runner, corpus: Corpus, beam: int) -> Scores:
    if member.recipe.tokens == "letters":
        check_mostly_letters(corpus.works)
    examples = checkpoint.task.examples(member.recipe, runner.tokenisers, corpus)
    if not examples:
        raise Refusal(f"{corpus.name} holds nothing that {checkpoint.name} can be scored on.")
    check_mostly_known(runner.tokenisers, examples, corpus.name)
    baseline = _baseline(checkpoint, member, examples)
    return replace(checkpoint.task.score(runner, member.recipe, corpus, examples, beam), baseline=baseline)


def _baseline(checkpoint: Checkpoint, member: Member, examples: Sequence[Example]) -> Scores | None:
    """None if it needs training data that is not on this machine."""
    if checkpoint.ngram:
        return checkpoint.ngram.scores([example.tokens for example in examples])
    if dataset := checkpoint.dataset(member):
        return checkpoint.task.baseline(dataset, examples)
    return None
