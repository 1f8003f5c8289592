"""What a task scores without a network, on the same tokens and data."""

from collections.abc import Sequence

import numpy as np

from playground.analysis.ngram import NGram
from playground.analysis.scores import Scores, references, with_overlap
from playground.corpora.dataset import Dataset, Example


def ngram_of(dataset: Dataset) -> NGram:
    return NGram.count([example.tokens for example in dataset.training], dataset.tokenisers.target)


def nearest(dataset: Dataset, inputs: Sequence[str]) -> list[Example]:
    """For each input, the training pair whose input takes the fewest edits to become it."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    known = {example.source.lower(): example for example in reversed(dataset.training)}
    texts, found = list(known), []
    for start in range(0, len(inputs), 64):
        queries = [text.lower() for text in inputs[start : start + 64]]
        similarity = process.cdist(queries, texts, scorer=OSA.normalized_similarity, workers=-1)
        found += [known[texts[number]] for number in similarity.argmax(axis=1)]
    return found


def baseline_scores(dataset: Dataset, examples: Sequence[Example]) -> Scores:
    """A Kneser-Ney n-gram for a language model; for a translator, the output of the nearest training input."""
    if not dataset.tokenisers.source:
        return ngram_of(dataset).scores([example.tokens for example in examples])
    groups = references(examples)
    answers = nearest(dataset, [group[0].source for group in groups])
    right = sum(
        int(np.sum(answer.tokens[: len(example.tokens)] == example.tokens[: len(answer.tokens)]))
        for answer, group in zip(answers, groups, strict=True)
        for example in group
    )
    tokens = sum(len(example.tokens) for example in examples)
    return with_overlap(Scores(tokens, None, None, right / tokens), [answer.text for answer in answers], groups)
