"""Example inputs, with model-written glosses and translations."""

from playground.corpora.built_in import EIGHT_WORDS
from playground.model import Model
from playground.ui import library

PROMPTS = ("Convenienc", "the united stat", "thank you very m", "a neural netw", "she said that ")
START_WORDS = {"私": "I", "京都": "Kyoto", "昨日": "yesterday", "夜": "night", "猫": "cat", "檸檬": "lemon"}
ENGLISH_STARTS = ("the people", "my dear", "tonight", "it was")
TYPOS = ("wodr", "loev", "bogn", "abcd")
GLOSSES = {korean: english for english, korean in EIGHT_WORDS} | {"봉구": "Bong-gu, a name", "우루": "Uru, a name"}

SENTENCES = {
    "I like your cat.": "あなたの猫が好きです。",
    "My aunt bought a red boat.": "叔母は赤いボートを買いました。",
    "Where's my lemon?": "私のレモンはどこ？",
    "We drank cocoa by the river.": "私たちは川のそばでココアを飲みました。",
}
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


def writes_japanese(model: Model) -> bool:
    return "の" in model.tokeniser.alphabet


def pairs_for(model: Model) -> dict[str, str]:
    """Inputs that suit the model, each with a right output."""
    data = model.checkpoint.manifest.data.name
    if data == "dates":
        return DATES
    if corpus := library.own_corpus(model.checkpoint):
        return dict(corpus.pairs[:: max(1, len(corpus.pairs) // 8)][: 8 if model.recipe.task == "words" else 4])
    return dict(EIGHT_WORDS) if model.recipe.task == "words" else SENTENCES


def starts_for(model: Model) -> dict[str, str]:
    if writes_japanese(model):
        return START_WORDS
    corpus = None if "e" in model.tokeniser.alphabet else library.own_corpus(model.checkpoint)
    return dict.fromkeys(corpus.works[0].text[:200].split()[:4] if corpus else ENGLISH_STARTS, "")


def passage_for(model: Model) -> str:
    if corpus := library.own_corpus(model.checkpoint):
        return "\n".join(work.text[:330] for work in corpus.works[:3])[:330]
    return JAPANESE_PASSAGE if writes_japanese(model) else ENGLISH_PASSAGE
