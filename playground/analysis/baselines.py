"""What a task scores without a network, on the same tokens and data."""

from collections.abc import Sequence

import numpy as np

from playground.analysis.ngram import NGram
from playground.analysis.scores import Scores, references, with_overlap
from playground.corpora.dataset import Dataset, Example
from playground.text.tokeniser import UNKNOWN


def ngram_of(dataset: Dataset) -> NGram:
    return NGram.count([example.tokens for example in dataset.training], dataset.tokenisers.target)


def nearest(dataset: Dataset, inputs: Sequence[str]) -> list[Example]:
    """For each input, the training pair whose input takes the fewest edits to become it."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    known = {example.source.lower(): example for example in reversed(dataset.training)}
    texts = list(known)
    found = []
    for start in range(0, len(inputs), 64):
        queries = [text.lower() for text in inputs[start : start + 64]]
        similarity = process.cdist(queries, texts, scorer=OSA.normalized_similarity, workers=-1)
        found += [known[texts[number]] for number in similarity.argmax(axis=1)]
    return found


def nearest_scores(dataset: Dataset, examples: Sequence[Example]) -> Scores:
    """A translator's baseline: answer with the output of the nearest training input."""
    unknown_id = dataset.tokenisers.target.ids[UNKNOWN]
    groups = references(examples)
    answers = nearest(dataset, [group[0].source for group in groups])
    tokens, right, unknown = 0, 0, 0
    for answer, group in zip(answers, groups, strict=True):
        for example in group:
            wanted = example.tokens[: len(answer.tokens)]
            tokens += len(example.tokens)
            right += int(np.sum((answer.tokens[: len(wanted)] == wanted) & (wanted != unknown_id)))
            unknown += int(np.sum(example.tokens == unknown_id))
    scores = Scores(tokens, None, None, right / tokens, unknown=unknown / tokens)
    return with_overlap(scores, [answer.text for answer in answers], groups)
