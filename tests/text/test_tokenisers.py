from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import DamerauLevenshtein

from playground.corpora import built_in
from playground.text import splitting
from playground.text.tokeniser import learn_tokeniser
from playground.text.typos import telling_typos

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
