"""How each model in checkpoints/ is made. `rnn-playground rebuild NAME` follows these plans."""

from dataclasses import dataclass, replace

from playground.recipes import CLASSIC, Recipe


@dataclass(frozen=True)
class Plan:
    corpus: str
    recipes: tuple[Recipe, ...]  # one for each hidden size, smallest first
    snapshots: tuple[int, ...]  # besides the last epoch
    faults: str = ""  # what it gets wrong, for its card
    keeps_ngram: bool = False  # the baseline's counts, so that its bars need no download


def _kajii_classic(longest: int, dropout: float) -> Plan:
    recipe = replace(CLASSIC["generate"], hidden_size=256, context=longest, dropout=dropout)
    # Over 40 steps a simple RNN's gradient explodes unless it is clipped. Over 20 it does not.
    return Plan("kajii", (recipe if longest > 20 else replace(recipe, clip=0.0),), ())


PLANS = {
    "english-classic": Plan("article", (CLASSIC["next-char"],), (0, 1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 40, 60)),
    "eng-jpn-classic": Plan("jpn-eng-short", (CLASSIC["translate"],), (10,)),
    "eng-kor-words-classic": Plan("eight-words", (CLASSIC["words"],), (0, 10, 20, 30, 60, 100, 300)),
    "kajii-classic-20": _kajii_classic(20, 0.0),
    "kajii-classic-20-dropout": _kajii_classic(20, 0.5),
    "kajii-classic-40": _kajii_classic(40, 0.0),
    "kajii-classic-40-dropout": _kajii_classic(40, 0.5),
}
