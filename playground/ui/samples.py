"""Example inputs, with model-written glosses and translations."""

import math
from collections import Counter

from playground.analysis.prompts import beginnings
from playground.analysis.units import Unit
from playground.corpora.built_in import EIGHT_WORDS
from playground.model import Model
from playground.text import lists
from playground.ui import library, readings
from playground.ui.pages import WORDS, TaskPage
from playground.ui.views import TaskView

MOST_PAIRS = 12
PASSAGE = 330  # characters

PROMPTS = ("once upon a t", "we the p", "the united stat", "thank you very m", "Convenienc", "she said that ")
START_WORDS = {"私": "I", "京都": "Kyoto", "昨日": "yesterday", "夜": "night", "猫": "cat", "檸檬": "lemon"}
ENGLISH_STARTS = ("the people", "my dear", "tonight", "it was")
PLAY_STARTS = ("What sayest th", "My noble l", "O ferry, ", "I pray you, s")
NAME_STARTS = ("a", "mar", "jo", "z")
REVERSALS = {word: word[::-1] for word in ("lighthousekeeper", "harbour", "gull", "abcdefghijklmnopqrst")}
TYPOS = ("wodr", "loev", "bogn", "abcd")  # of the eight words
QUOTE_UNIT = Unit(1, "c", 96)  # of war-and-peace

SENTENCES = {
    "I like your cat.": "あなたの猫が好きです。",
    "My aunt bought a red boat.": "叔母は赤いボートを買いました。",
    "Where's my lemon?": "私のレモンはどこ？",
    "We drank cocoa by the river.": "私たちは川のそばでココアを飲みました。",
}
JAPANESE_SENTENCES = {japanese: english for english, japanese in SENTENCES.items()}
DATES = {
    "Saturday, 14th March 2026": "2026-03-14",
    "Sept. 9, 1947": "1947-09-09",
    "the 3rd of May, 1998": "1998-05-03",
    "24.12.2031": "2031-12-24",
}

# Long enough to search for telling units in, with quotes, long and short words, and several lines.
ENGLISH_PASSAGE = """The ferry was late again, and the harbour master had gone home.
"Is there another boat tonight?" asked the woman with the umbrella.
The pier gave no sign. A boy on the steps counted gulls and ate an apple.
"There is always another boat," he said, "but it is not always today."
She laughed, sat down beside him, and began to count as well."""
JAPANESE_PASSAGE = """船はまた遅れていて、港には誰もいなかった。
「今夜はもう船は来ないのですか」と傘を持った女が聞いた。
石段の上の子供は、鳥を数えながら林檎を食べていた。
「船はいつか来ます」と彼は言った。「でも今日とは限りません」
女は笑って隣に坐り、一緒に鳥を数えはじめた。"""


def examples_for(model: Model, page: TaskPage[TaskView]) -> dict[str, str]:
    """Inputs that suit the model on a page, each with a gloss or an empty string. A user's come from their data."""
    if model.task.has_pairs:
        return dict.fromkeys(list(pairs_for(model))[: 8 if page.is_word_list else 4], "")
    if model.recipe.is_list and (corpus := library.own_corpus(model.checkpoint)):
        initials = Counter(item[0] for work in corpus.works for item in lists.items(work.text[:10_000]))
        return {initial: "" for initial, _ in initials.most_common(4)}
    if corpus := library.own_corpus(model.checkpoint):
        return dict.fromkeys(beginnings(corpus.works, model.tokeniser, whole_words=page.writes), "")
    if model.recipe.is_list:
        return dict.fromkeys(NAME_STARTS, "")
    if readings.writes_japanese(model):
        return START_WORDS
    if model.checkpoint.manifest.data.name == "shakespeare":
        return dict.fromkeys(PLAY_STARTS, "")
    return dict.fromkeys(ENGLISH_STARTS if page.writes else PROMPTS, "")


def pairs_for(model: Model) -> dict[str, str]:
    """A few inputs that suit a translator, each with a right output."""
    written = {"dates": DATES, "reversal": REVERSALS, "jpn-eng (swapped)": JAPANESE_SENTENCES}
    if examples := written.get(model.checkpoint.manifest.data.name):
        return examples
    if corpus := library.own_corpus(model.checkpoint):
        return dict(corpus.pairs[:: math.ceil(len(corpus.pairs) / MOST_PAIRS)])
    return dict(EIGHT_WORDS) if model.task is WORDS.task else SENTENCES


def passage_for(model: Model) -> str:
    if corpus := library.own_corpus(model.checkpoint):
        return "\n".join(work.text[:PASSAGE] for work in corpus.works[:3])[:PASSAGE]
    return JAPANESE_PASSAGE if readings.writes_japanese(model) else ENGLISH_PASSAGE
