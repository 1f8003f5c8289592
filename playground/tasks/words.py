"""Words: translate a word list, typos included. Every word trains, and typos of them are what is scored."""

from playground.analysis.scores import Scores
from playground.corpora.dataset import need
from playground.errors import Refusal
from playground.recipes.recipe import TUTORIAL, Recipe
from playground.tasks.translate import LEAST_PAIRS, Translate
from playground.text.pairs import Pair
from playground.text.tokeniser import Tokeniser, learn_tokeniser
from playground.text.typos import telling_typos, typo_letters

TYPO_SEED = 2**31  # no run can have this seed
HELD_OUT_TYPOS, MOST_TYPOS_A_WORD = 1200, 4


class Words(Translate):
    name = "words"
    usual_corpus = "eight-words"
    built_in_corpus = "eight-words"

    default = Recipe(
        name, "characters", cell="gru", hidden_size=128, embedding_size=64, embedding_scale=1.0, context=64,
        bidirectional=True, typos=11, learning_rate=0.01, rate_falls_above=128, weight_decay=0.3,
        layout="examples", batch_size=128, epochs=40, further_epochs=0,
    )  # fmt: skip
    classic: Recipe = Recipe(
        name, "characters", cell="rnn", hidden_size=128, context=64, dropout=0.5, dropout_sites=("output",),
        learning_rate=0.001, layout="examples", batch_size=64, epochs=1000, **TUTORIAL,
    )  # fmt: skip
    for_strings = default  # words are read by character anyway

    def split_pairs(self, pairs: list[Pair]) -> tuple[list[Pair], list[Pair], str]:
        outputs: dict[str, list[str]] = {}
        for source, target in pairs:
            outputs.setdefault(source.lower(), []).append(target)
        need(len(outputs), LEAST_PAIRS, "pairs with different inputs")
        each = max(1, min(MOST_TYPOS_A_WORD, HELD_OUT_TYPOS // len(outputs)))
        typos = {typo: word for typo, word in telling_typos(list(outputs), each, TYPO_SEED).items() if typo.strip()}
        if not typos:
            raise Refusal("These inputs are too alike to score typos on. Give words of three or more letters.")
        held_out = [(typo, target) for typo, word in typos.items() for target in outputs[word]]
        return pairs, held_out, "every word trains, and typos of them are held out"

    def learn_inputs(self, recipe: Recipe, inputs: list[str]) -> Tokeniser:
        texts = inputs + typo_letters([word.lower() for word in inputs])
        return learn_tokeniser(recipe.tokens, texts, (), recipe.vocabulary_size, recipe.least_count, lower_case=True)

    def headline(self, scores: Scores) -> str:
        return f"{scores.exact or 0:.1%} of typos exactly right"
