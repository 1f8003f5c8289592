import pytest
from hypothesis import given
from hypothesis import strategies as st

import playground
from playground.analysis import copy_index
from playground.analysis.copy_index import CopyIndex
from playground.corpora.corpus import Corpus
from playground.tasks import TASKS
from playground.text.works import Work
from tests.preparing import prepare

WORKS = (
    Work("The Ferry", "the ferry was late again and the harbour master had gone home for his supper. " * 2),
    Work("The Gulls", "a boy on the steps counted seventeen gulls and ate a very green apple"),
)


def memory_of(works):
    return CopyIndex.of(
        prepare(TASKS["next-char"].default, Corpus("", "", works, held_out=(Work("kept", "never trained on at all"),)))
    )


@pytest.mark.parametrize("sparse_from", [10**6, 0])
def test_a_planted_passage_is_found_with_its_source(monkeypatch, sparse_from):
    monkeypatch.setattr(copy_index, "SPARSE_FROM", sparse_from)
    index = memory_of(WORKS)
    (passage,) = index.copied("Then: counted seventeen gulls and#went away")
    assert (passage.source, passage.text.strip()[:23]) == ("The Gulls", "counted seventeen gulls")
    assert index.copied("quite a new sentence, and never trained on at all") == []


@given(st.text("ab", min_size=100, max_size=3000), st.text("ab", max_size=80))
def test_marks_are_verbatim_and_cover_every_copied_window(training, text):
    passages = memory_of((Work("w", training),)).copied(text)
    assert all(each.text in training and text[each.start :].startswith(each.text) for each in passages)
    covered = {start for each in passages for start in range(each.start, each.start + len(each.text) - 11)}
    assert covered == {start for start in range(len(text) - 11) if text[start : start + 12] in training}


@pytest.mark.parametrize("name", ["kajii-classic-20", "kajii-classic-40", "english-classic", "english"])
def test_shipped_indexes_agree_with_the_corpus(corpora, name):
    model = playground.load(name)
    works = {}
    for example in model.dataset.training:
        works.setdefault(example.title, []).append(example.text)
    works = {title: "\n".join(texts) for title, texts in works.items()}
    marks = [mark for each in model.generate(count=150, length=80) for mark in each.copied]
    assert len(marks) > 10
    assert sum(mark.text not in works[mark.source] for mark in marks) <= 0.02 * len(marks)
    lines = [line for text in works.values() for line in text.split("\n") if len(line) >= 12]
    copied = (
        lines[::20]
        if len(lines) > 500
        else [" ".join(line.split()[n : n + 9]) for line in lines for n in range(0, 900, 90)]
    )
    assert sum(not model.copy_index.copied(text) for text in copied) <= 0.02 * len(copied)


def test_a_translator_knows_which_inputs_it_saw(translator):
    dataset = translator.dataset
    assert all(translator.translate(e.source.upper()).seen_in_training for e in dataset.training[:20])
    assert not any(translator.translate(e.source).seen_in_training for e in dataset.held_out)
