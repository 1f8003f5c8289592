"""How a network does on the cases of a puzzle, of which only the answers are scored."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from playground.analysis.scores import LengthScore, Scores
from playground.corpora.dataset import Example
from playground.corpora.puzzles import UNSCORED, Case, Puzzle
from playground.decoding.runner import Runner
from playground.networks.arrays import PADDING, Array, padded, softmax
from playground.text.tokeniser import Tokeniser, Tokens

TIMES_LONGER = (0.25, 0.5, 1, 1.5, 2, 3, 5, 10)
TOKENS_A_LENGTH, LEAST_CASES, MOST_CASES = 6000, 16, 200
LONGER_SEED = 2**31 + 1  # no run can have this seed


def as_arrays(tokeniser: Tokeniser, cases: Sequence[Case], time: int | None = None) -> tuple[Tokens, Tokens]:
    """What is fed and what is wanted, each (time, case). The start mark comes first, and has no answer."""
    time = time or 1 + max(len(case.text) for case in cases)
    ids = np.full(128, PADDING, np.int32)  # by ASCII code, which is far quicker than a symbol at a time
    for token, token_id in tokeniser.ids.items():
        if len(token) == 1:
            ids[ord(token)] = token_id
    sides = ("".join((UNSCORED + text).ljust(time, UNSCORED) for text in side) for side in zip(*cases, strict=True))
    fed, wanted = (ids[np.frombuffer(side.encode(), np.uint8)].reshape(len(cases), time).T for side in sides)
    fed[0] = tokeniser.start_id
    return fed, wanted


def as_examples(tokeniser: Tokeniser, cases: Sequence[Case]) -> list[Example]:
    fed, wanted = as_arrays(tokeniser, cases)
    return [
        Example(case.text, wanted[: len(case.text) + 1, row], fed=fed[: len(case.text) + 1, row])
        for row, case in enumerate(cases)
    ]


def case_logits(runner: Runner, fed: Tokens) -> Array:
    """(time, case, vocabulary)"""
    features = np.concatenate(
        [output.features for output in runner.read_in_parts(fed, runner.network.start(fed.shape[1]))]
    )
    return runner.network.logits(features)


def case_scores(runner: Runner, puzzle: Puzzle, examples: Sequence[Example]) -> Scores:
    wanted = padded([example.tokens for example in examples])
    logits = case_logits(runner, padded([example.fed for example in examples]))
    scored = wanted != PADDING
    probabilities = softmax(np, logits[scored].astype(np.float64))
    nats = -np.log(probabilities[np.arange(len(probabilities)), wanted[scored]] + 1e-300).sum()
    right = logits.argmax(axis=-1) == wanted
    scores = Scores.of(len(probabilities), float(nats), int(right.sum()), 0)
    if puzzle.all_or_nothing:
        return replace(scores, accuracy=float((right == scored).all(axis=0).mean()))
    return scores


def by_length(runner: Runner, puzzle: Puzzle, trained_length: int) -> tuple[LengthScore, ...]:
    """Accuracy on fresh cases of exactly each length, up to ten times that of training."""
    lengths = sorted({min(max(1, round(times * trained_length)), puzzle.longest) for times in TIMES_LONGER})
    found = []
    for length in lengths:
        random = np.random.default_rng([LONGER_SEED, length])
        count = min(max(TOKENS_A_LENGTH // length, LEAST_CASES), MOST_CASES)
        cases = list(dict.fromkeys(puzzle.case(length, random) for _ in range(count)))
        found.append(
            LengthScore(length, case_scores(runner, puzzle, as_examples(runner.tokenisers.target, cases)).accuracy)
        )
    return tuple(found)


def answer(runner: Runner, case: Case) -> str:
    """The network's answers, given the right symbols before each."""
    target = runner.tokenisers.target
    fed, wanted = as_arrays(target, [case])
    logits = case_logits(runner, fed)[wanted != PADDING]
    logits[:, [*target.unwritable, target.end]] = -np.inf
    return target.decode(logits.argmax(axis=1).tolist())
