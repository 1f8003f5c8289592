from concurrent.futures import ThreadPoolExecutor
from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA, DamerauLevenshtein

from playground.corpora import built_in
from playground.text import splitting
from playground.text.tokeniser import UNKNOWN, Tokeniser, learn_tokeniser
from playground.text.typos import misspell, telling_typos, typo_letters

TEXTS = [side for pair in built_in.phrases()[:300] for side in pair]
TOKENISERS = {kind: learn_tokeniser(kind, TEXTS) for kind in ("characters", "subwords", "morphemes")}


def test_the_classic_symbols():
    letters = learn_tokeniser("letters", [])
    assert len(letters.vocabulary) == 27
    assert letters.decode(letters.encode("It's  2 O'Clock,\r\nNow ")) == "its oclock now "
    assert letters.unknown("It's 2") == ["'", "2"]


def test_japanese_is_split_into_morphemes_in_any_thread():
    with ThreadPoolExecutor(4) as threads:
        results = set(map(tuple, threads.map(splitting.morphemes, ["猫が屋根で眠りました。"] * 200)))
    assert results == {("猫", "が", "屋根", "で", "眠り", "まし", "た", "。")}


def test_sentences_end_outside_quotes_and_wrapped_lines_join():
    text = "「来たよ。」と彼は言った。雨だ！\nIt drizzled all\nday. No ferry came."
    assert splitting.sentences(text) == [
        "「来たよ。」と彼は言った。",
        "雨だ！",
        "It drizzled all day.",
        "No ferry came.",
    ]


def test_dashes_that_close_a_line_are_no_sentence_of_their_own():
    assert splitting.sentences("船が出た。――港は静かだ。――\n「また来る。……」") == [
        "船が出た。",
        "――港は静かだ。――",
        "「また来る。……」",
    ]


@pytest.mark.parametrize("kind", TOKENISERS)
@given(st.text("Wedrank cocoa.私は猫を描き☃é", max_size=30))
def test_pieces_join_up_to_the_text_and_unknown_ones_are_named(kind, text):
    tokeniser = TOKENISERS[kind]
    assert "".join(tokeniser.split(text)) == text
    assert bool(tokeniser.unknown(text)) == (tokeniser.decode(tokeniser.encode(text)) != text)


def test_an_unseen_capital_is_lowered_and_not_dropped():
    tokeniser = learn_tokeniser("characters", ["a cat, A dog"])
    assert tokeniser.decode(tokeniser.encode("A CAT")) == "A cAt"


def test_held_out_typos_are_nearest_to_their_own_word():
    words = [word for word, _ in built_in.EIGHT_WORDS]
    typos = telling_typos(words, each=20, seed=1)
    assert len(typos) > 50
    for typo, word in typos.items():
        assert [other for other in words if DamerauLevenshtein.distance(typo, other) <= 1] == [word]


@given(
    st.lists(st.text("abc", min_size=1, max_size=4), min_size=1, max_size=12),
    st.sampled_from(["", "ab" * 18, "c" * 38, "abc" * 14]),
    st.integers(0, 40),
    st.integers(0, 1000),
)
def test_typos_are_those_that_comparing_every_word_finds(middles, padding, cut, seed):
    words = [padding[:cut] + middle + padding[cut:] for middle in middles]
    random, expected = Random(seed), {}
    for word in words:
        for _ in range(8):
            typo = misspell(word, typo_letters(words), random)
            if typo != word and sum(OSA.distance(typo, other) <= 1 for other in words) == 1:
                expected[typo] = word
    assert list(telling_typos(words, 8, seed).items()) == list(expected.items())


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Reed paid 2.50 for it.", "Mrs. Reed did not."],
        ["नाव आ गई।", "हवा तेज़ है।"],
        ["أين القارب؟", "متى يصل؟"],
        ["船来了。", "风很大吗？"],
        ["Лодка пришла, т.е. вернулась.", "Ветер стих."],
    ],
)
def test_sentences_in_any_script(sentences):
    assert splitting.sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("老师在 Paris 吗", ["老", "师", "在", " Paris", " 吗"]),
        ("เรือมาที่ท่า", ["เ", "รื", "อ", "ม", "า", "ที่", "ท่", "า"]),
        ("हवा तेज़ है।", ["हवा", " तेज़", " है", "।"]),
        ("It's 배가 왔다.", ["It's", " 배가", " 왔다", "."]),
    ],
)
def test_words_or_characters_with_their_marks(text, tokens):
    assert learn_tokeniser("morphemes", [text]).split(text) == tokens


@given(st.text() | st.text("aб猫のเรื่ह् .'\u200d\n"))
def test_words_join_up_and_sentences_lose_only_spaces(text):
    assert "".join(splitting.words(text)) == text
    assert "".join("".join(splitting.sentences(text)).split()) == "".join(text.split())


def test_the_training_text_decides_how_kanji_are_split_and_the_choice_is_stored():
    def stored(text):
        return msgspec.json.decode(msgspec.json.encode(learn_tokeniser("morphemes", [text])), type=Tokeniser)

    assert stored("京都へ行きます。").split("京都") == ["京都"]
    assert stored("我去京都看朋友，他的店叫茶の家。").split("京都") == ["京", "都"]


def test_a_tokeniser_stored_without_that_choice_splits_as_it_was_trained():
    old = msgspec.json.decode('{"kind": "morphemes", "vocabulary": []}', type=Tokeniser)
    assert old.split("京都") == ["京都"]
    assert old.split("เรือมาที่ท่า") == ["เรือมาที่ท่า"]


@pytest.mark.parametrize("kind", ["letters", "characters"])
def test_a_small_vocabulary_keeps_the_commonest(kind):
    assert learn_tokeniser(kind, ["aaaabbbccd"], size=2).vocabulary == (UNKNOWN, "a", "b")
