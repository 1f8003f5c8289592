"""How each model in checkpoints/ is made. `rnn-playground rebuild NAME` follows these plans."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from playground.corpora.puzzles import PUZZLES
from playground.recipes.recipe import MUON, Recipe
from playground.tasks.generate import Generate
from playground.tasks.next_char import NextChar
from playground.tasks.translate import Translate
from playground.tasks.words import Words


@dataclass(frozen=True)
class Plan:
    corpus: str
    recipes: tuple[Recipe, ...]  # one for each hidden size, the best last
    snapshots: tuple[int, ...]  # besides the last epoch
    faults: str  # what it gets wrong, for its card
    snapshot_bits: Literal[4, 8] = 8  # 4 halves the room that the early epochs take, and makes them a little worse
    trained_on: str = "one processor core"  # what the time on its card was measured on
    keeps_ngram: bool = False  # the baseline's counts, so that its bars need no download
    keeps_word_list: bool = False  # in a file beside its folder, so that its answers can be given their meanings
    first_corpus: str | None = None  # read before the last few epochs
    tuning: Mapping[str, Any] = field(default_factory=dict)  # the settings of those last epochs, and their number
    swapped: bool = False  # whether the corpora's outputs are its inputs


ENGLISH = Recipe(
    "next-char", "letters", cell="lstm", hidden_size=512, embedding_size=64, embedding_scale=1.0, context=48,
    dropout=0.1, dropout_sites=("output",),
    **MUON, learning_rate=0.01, weight_decay=0.08, batch_size=128, epochs=6,
)  # fmt: skip
DATES = Recipe(
    "translate", "characters", cell="gru", hidden_size=128, embedding_size=32, embedding_scale=1.0, context=64,
    bidirectional=True, attention=True, **MUON, learning_rate=0.008, weight_decay=0.1, batch_size=128,
    epochs=8, layout="examples", buckets=2,
)  # fmt: skip
DICTIONARY = Recipe(
    "words", "characters", cell="gru", hidden_size=256, embedding_size=64, embedding_scale=1.0, context=64,
    bidirectional=True, typos=7, **MUON, learning_rate=0.008, weight_decay=0.1, batch_size=256,
    epochs=30, further_epochs=0, layout="examples", buckets=2,
)  # fmt: skip
TATOEBA = Recipe(
    "translate", "subwords", cell="lstm", hidden_size=512, embedding_size=192, layers=2, tied=True, context=40,
    bidirectional=True, attention=True, dropout=0.3, vocabulary_size=8000, casual=0.1,
    **MUON, learning_rate=0.01, weight_decay=0.1, batch_size=1024, epochs=42, layout="examples", buckets=4,
)  # fmt: skip
BACK_TO_ENGLISH = replace(
    TATOEBA, hidden_size=256, embedding_size=160, vocabulary_size=6000, dropout=0.1, batch_size=384, buckets=8, epochs=9
)
WAR_AND_PEACE = replace(
    ENGLISH, tokens="characters", embedding_size=128, layers=2, context=64, dropout=0.15, weight_decay=0.12, epochs=14
)
SHAKESPEARE = replace(WAR_AND_PEACE, embedding_size=64, dropout=0.1, weight_decay=0.2, batch_size=64, epochs=10)
# Each network's layers and hidden size for about half a million weights. The best comes last.
EQUAL_WEIGHTS = {"mingru": (4, 276), "rnn": (2, 392), "transformer": (4, 128), "gru": (2, 224), "lstm": (2, 192)}
NAMES = Generate.for_lists.changed(
    cell="lstm", layers=2, hidden_size=160, dropout=0.2,
    learning_rate=0.015, weight_decay=0.12, batch_size=128, least_batches=16, epochs=16,
)  # fmt: skip
REVERSAL = Translate.for_strings.changed(hidden_size=64, epochs=6, least_updates=0)
KAJII = Recipe(
    "generate", "morphemes", cell="lstm", hidden_size=512, embedding_size=160, tied=True, context=32, dropout=0.15,
    least_count=2, vocabulary_size=8000,
    **MUON, learning_rate=0.01, weight_decay=0.1, batch_size=256, epochs=10,
)  # fmt: skip
GPU = "a shared H100 GPU"
SMALL = {"dropout": 0.0, "weight_decay": 0.02}  # a small network has no room to memorise, so nothing holds it back


def _ladder(recipe: Recipe, *smaller: int, **changes: Any) -> tuple[Recipe, ...]:
    """The recipe at smaller hidden sizes, with any changes for those alone, and then as it is."""
    return (*(replace(recipe, hidden_size=size, **changes) for size in smaller), recipe)


def _kajii_classic(longest: int, dropout: float) -> Plan:
    recipe = replace(Generate.classic, hidden_size=256, context=longest, dropout=dropout)
    # Over 40 steps a simple RNN's gradient explodes unless it is clipped. Over 20 it does not.
    recipe = replace(recipe, epochs=120) if longest > 20 else replace(recipe, clip=0.0)
    faults = "Its grammar holds for a few words at a time." if dropout else "It strings memorised passages together."
    return Plan("kajii", (recipe,), (), f"{faults} On unseen works it does worse than counting trigrams.")


LAB = "lab"
# The races that the Lab opens with, by file name. Besides each puzzle's own, two show a lesson.
RACES: dict[str, tuple[str, dict[str, Any]]] = {name: (name, {}) for name in PUZZLES} | {
    "remember-10": ("remember", {"length": 10}),
    "flip-two-units": ("flip", {"hidden_size": 2, "epochs": 20}),
}

PLANS = {
    "english": Plan(
        "speeches-and-novels",
        _ladder(ENGLISH, 8, 16, 32, 64, 128, learning_rate=0.02, **SMALL),
        (0, 1, 2, 4),
        "It spells well, but its subject drifts within a line. It knows no capitals, digits or punctuation.",
        keeps_ngram=True,
    ),
    "english-classic": Plan(
        "article",
        (NextChar.classic,),
        (0, 1, 2, 3, 4, 6, 8, 10, 12, 15, 20, 30, 40, 60),
        "It sees five characters and has read one speech, so it misspells most long words.",
    ),
    "war-and-peace": Plan(
        "war-and-peace",
        (WAR_AND_PEACE,),
        (),
        "Names, spelling and quotation marks come out right, but a sentence seldom means anything.",
        trained_on=GPU,
    ),
    "shakespeare": Plan(
        "shakespeare",
        tuple(replace(SHAKESPEARE, cell=cell, layers=n, hidden_size=size) for cell, (n, size) in EQUAL_WEIGHTS.items()),
        (),
        "It sets out a play, with speakers and verse, but a speech seldom makes sense for more than a line.",
    ),
    "eng-jpn": Plan(
        "tatoeba",
        _ladder(TATOEBA, 16, 32, 64, epochs=4, layers=1, buckets=2, learning_rate=0.03, **SMALL),
        (0, 1, 3),
        "It swaps rare words and names for common ones, and drops clauses from long sentences.",
        snapshot_bits=4,
        trained_on=GPU,
    ),
    "eng-jpn-classic": Plan(
        "jpn-eng-short",
        (Translate.classic,),
        (10,),
        "Stock phrases come out. A new sentence mostly gets a fluent answer to something else.",
    ),
    "jpn-eng": Plan(
        "jpn-eng",
        (BACK_TO_ENGLISH,),
        (),
        "Japanese often leaves out who does a thing, and it guesses. It swaps rare words for common ones, "
        "and does worse without the closing 。 or ？.",
        trained_on="one processor core, and two for the last five epochs",
        first_corpus="tatoeba",
        tuning={"epochs": 2, "learning_rate": 0.002, "batch_size": 256},
        swapped=True,
    ),
    "dates": Plan(
        "dates",
        _ladder(DATES, 8, 16, 32, 64),
        (0, 1, 2, 4),
        "It needs a four-digit year from 1700 to 2199, reads 3/4 month first and 3.4 day first, "
        "and makes a date of anything.",
    ),
    "eng-kor-words": Plan(
        "kedict",
        _ladder(DICTIONARY, 16, 32, 64, 128),
        (0, 2, 6, 15),
        "A word that is not on its list gets the answer for one that looks like it. "
        "Its list was picked by rule, so some words get a rare sense.",
        keeps_word_list=True,
    ),
    "eng-kor-words-classic": Plan(
        "eight-words",
        (Words.classic,),
        (0, 10, 20, 30, 60, 100, 300),
        "It knows eight words, and answers anything else with one of them or with nonsense.",
    ),
    "reversal": Plan(
        "reversal", (REVERSAL,), (0, 1, 2), "It knows small letters only, and slips more often in words of over 20."
    ),
    "reversal-no-attention": Plan(
        "reversal",
        (REVERSAL.changed(attention=False),),
        (0, 1, 2),
        "The whole word must pass through one state, so the longer it is, the more letters are lost.",
    ),
    "names": Plan(
        "names",
        _ladder(NAMES, 4, 16, 32, 64, layers=1, epochs=6, learning_rate=0.02, **SMALL),
        (0, 1, 3),
        "It writes in small letters, and many of its new names are respellings of known ones.",
        snapshot_bits=4,
    ),
    "names-overfit": Plan(
        "names",
        (NAMES.changed(layers=1, hidden_size=64, rows=500, epochs=60, dropout=0.0, weight_decay=0.0),),
        (0, 1, 2, 4, 10, 20),
        "It has learned its 500 names by heart, and is surprised by any other.",
    ),
    "kajii": Plan(
        "kajii",
        _ladder(KAJII, 8, 32, 64, epochs=6, learning_rate=0.02, **SMALL),
        (0, 1, 3),
        "Each sentence stands alone, and a long one loses its subject. It knows only 8,000 morphemes.",
        snapshot_bits=4,
        trained_on=f"{GPU}, and a processor for the last two epochs",
        first_corpus="four-authors",
        tuning={"epochs": 2, "learning_rate": 0.002, "dropout": 0.2, "batch_size": 64},
    ),
    "kajii-classic-20": _kajii_classic(20, 0.0),
    "kajii-classic-20-dropout": _kajii_classic(20, 0.5),
    "kajii-classic-40": _kajii_classic(40, 0.0),
    "kajii-classic-40-dropout": _kajii_classic(40, 0.5),
}
