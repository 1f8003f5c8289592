"""The data that Train will read: a named corpus, a model's own, or what the user lists, uploads or pastes."""

from dataclasses import dataclass
from functools import lru_cache

import pandas as pd
import streamlit as st

from playground import limits
from playground.checkpoints.card import counted
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.corpus import Corpus
from playground.corpora.dataset import Dataset
from playground.corpora.download import download
from playground.model import Model
from playground.text.files import File
from playground.text.pairs import Pair, WhichColumns
from playground.ui import access, library, own_data, state
from playground.ui.own_data import Brought, OwnData
from playground.ui.pages import TaskPage
from playground.ui.theme import plain, say, table
from playground.ui.views import Source, TaskView

EDITABLE_PAIRS = 3000
PREVIEW_PAIRS = 4
PREVIEW_CHARACTERS = 300
HEADERS = {"Work it out": None, "A header": True, "A pair": False}
SOURCES: dict[Source, str] = {
    "named": "Corpus",
    "model": "This model's",
    "list": "List",
    "upload": "Upload",
    "paste": "Paste",
}


def choose(page: TaskPage[TaskView], model: Model) -> Corpus | None:
    """Draws the choice. None while there is nothing to read yet."""
    form = page.view.train
    has_pairs = page.task.has_pairs
    own = own_data.of_page(page.path)
    models_data = library.own_corpus(model.checkpoint)
    applies = {"model": bool(models_data), "list": has_pairs}
    sources = [source for source in SOURCES if applies.get(source, True)]
    usual: Source = "list" if page.is_word_list else "named"
    source = form.source if form.source in sources else usual

    def change(new: Source) -> None:
        form.source = new
        form.swap = False

    binding = state.bound(form, "source", source, change, among=sources)
    st.segmented_control("Data", sources, format_func=SOURCES.__getitem__, required=True, **binding)
    if source == "model":
        corpus = models_data
    elif source == "list":
        corpus = _list(page, own)
    elif source == "upload":
        corpus = _upload(own.upload, has_pairs)
    elif source == "paste":
        corpus = _paste(own.paste, has_pairs)
    else:
        corpus = _named(page)
    if not corpus or not has_pairs:
        return corpus
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        if source != "model":  # that is already the way round that it was trained
            st.toggle("Swap the columns", **state.bound(form, "swap"))
            corpus = _swapped(corpus) if form.swap else corpus
        if source != "list" and len(corpus.pairs) + len(own.rows or ()) <= EDITABLE_PAIRS:
            st.button("Add to the list, to edit", type="tertiary", on_click=_add_to_list, args=(page, corpus.pairs))
    return corpus


_swapped = lru_cache(maxsize=2)(Corpus.swapped)


def _named(page: TaskPage[TaskView]) -> Corpus | None:
    form = page.view.train
    names = [name for name, entry in CATALOGUE.items() if entry.has_pairs == page.task.has_pairs]
    name = form.corpus if form.corpus and form.corpus in names else page.task.built_in_corpus
    st.selectbox(
        "Corpus",
        names,
        format_func=lambda each: f"{each}: {CATALOGUE[each].about}",
        label_visibility="collapsed",
        **state.bound(form, "corpus", name),
    )
    if CATALOGUE[name].present:
        return library.corpus(name)
    say(f"{name} is not on this machine yet. Credit: {CATALOGUE[name].credit}.")
    download_button(name, f"Download {name}")
    return None


def download_button(name: str, label: str) -> None:
    if st.button(label) and access.is_presenter():
        bar = st.progress(0, "Downloading")
        try:
            download(name, lambda done: bar.progress(done, "Downloading"))  # type: ignore[arg-type]
        finally:
            bar.empty()
        st.rerun()


@dataclass
class _Editor:
    """Streamlit's editor holds changes against the rows that it was given, so those stay while it is open."""

    number: int = 0
    given: tuple[Pair, ...] = ()
    edited: tuple[Pair, ...] = ()


def _list(page: TaskPage[TaskView], own: OwnData) -> Corpus:
    editor = state.of_visitor(f"{page.prefix}editor", _Editor)
    if editor.edited != own.listed or f"{page.prefix}list-{editor.number}" not in st.session_state:
        editor.number += 1
        editor.given = editor.edited = own.listed
    columns = {name: st.column_config.TextColumn(max_chars=limits.LINE_CHARACTERS) for name in ("input", "output")}
    edited = st.data_editor(
        pd.DataFrame(editor.given, columns=list(columns), dtype="string"),
        num_rows="dynamic",
        height=250,
        column_config=columns,
        hide_index=True,
        key=f"{page.prefix}list-{editor.number}",
    )
    editor.edited = tuple(edited.fillna("").itertuples(index=False, name=None))
    if editor.edited != own.listed:
        own.rows = editor.edited
    return library.corpus("eight-words") if own.rows is None else own_data.list_corpus(own.rows)


def _add_to_list(page: TaskPage[TaskView], pairs: tuple[Pair, ...]) -> None:
    own = own_data.of_page(page.path)
    own.rows = tuple(dict.fromkeys([*(own.rows or ()), *pairs]))
    page.view.train.source = "list"
    page.view.train.swap = False


def _upload(brought: Brought, has_pairs: bool) -> Corpus | None:
    """The uploader only hands its files over, and is then replaced by an empty one."""
    key = f"upload-{id(brought)}-{st.session_state.get('uploads', 0)}"

    def keep() -> None:
        files = {file.name: file for file in brought.files}
        files |= {file.name: File(file.name, file.getvalue()) for file in st.session_state[key]}
        brought.replace_files(tuple(files.values()))
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1

    def remove(file: File) -> None:
        brought.replace_files(tuple(each for each in brought.files if each.name != file.name))

    kinds = "A table of pairs, or two files of parallel lines" if has_pairs else "Plain text in any usual encoding"
    st.file_uploader(f"{kinds}. A zip will do.", accept_multiple_files=True, key=key, on_change=keep)
    with st.container(horizontal=True, gap="xsmall"):
        for number, file in enumerate(brought.files):
            st.button(f"Remove {plain(file.name)}", f"remove-{number}", on_click=remove, args=(file,))
    return _read(brought, has_pairs)


def _paste(brought: Brought, has_pairs: bool) -> Corpus | None:
    def keep(text: str) -> None:
        brought.replace_files((File("pasted", text.encode(errors="replace")),) if text.strip() else ())

    label = "A pair on each line, with a tab or comma between its sides" if has_pairs else "Text, in any language"
    pasted = brought.files[0].content.decode() if brought.files else ""
    st.text_area(label, height=150, **state.bound(brought, "files", pasted, keep))
    return _read(brought, has_pairs)


def _read(brought: Brought, has_pairs: bool) -> Corpus | None:
    if not brought.files:
        return None
    choices = st.container(horizontal=True)
    try:
        return brought.corpus(has_pairs)
    except WhichColumns as question:
        brought.labels = question.labels
        say("Which columns hold the pairs? Choose the input and the output above.", "notice")
        return None
    finally:
        if has_pairs:
            with choices:
                _table_options(brought)


def _table_options(brought: Brought) -> None:
    labels = brought.labels

    def change_columns(columns: list[int]) -> None:
        brought.columns = tuple(columns)

    def change_header(name: str) -> None:
        brought.header = HEADERS[name]

    st.multiselect(
        "Columns: the input, then the output",
        range(1, max(len(labels), own_data.width(brought.files)) + 1),
        format_func=lambda number: f"{number}: {labels[number - 1]}" if number <= len(labels) else f"column {number}",
        max_selections=2,
        placeholder="Work it out",
        **state.bound(brought, "columns", list(brought.columns), change_columns, among=labels),
    )
    header = next(name for name, value in HEADERS.items() if value is brought.header)
    st.selectbox("The first row is", list(HEADERS), width=150, **state.bound(brought, "header", header, change_header))


def preview(corpus: Corpus) -> None:
    say(f"Train will read {corpus.name} ({corpus.credit})", "label")
    for note in corpus.notes:
        say(note, "notice")
    if corpus.pairs:
        table(("Input", "Output"), corpus.pairs[:PREVIEW_PAIRS])
    elif corpus.works:
        st.code(corpus.works[0].text[:PREVIEW_CHARACTERS], language=None, wrap_lines=True)


def facts(dataset: Dataset) -> None:
    corpus = dataset.corpus
    target, source = dataset.tokenisers.sizes
    kind = dataset.tokenisers.target.kind
    characters = sum(len(work.text) for work in corpus.works + corpus.held_out)
    held_out = sum(len(example.tokens) for example in dataset.held_out)
    left_out = [note for note in dataset.notes if note not in corpus.notes]
    if kind == "letters":
        left_out.append("All but a to z and spaces.")
    rows = {
        "Read": counted(len(corpus.pairs), "pair") if source else counted(characters, "character"),
        "Vocabulary": f"{source:,} input and {target:,} output {kind}" if source else f"{target:,} {kind}",
        "Split": f"{dataset.training_tokens:,} tokens train and {held_out:,} score: {dataset.split}",
    }
    if left_out:
        rows["Left out"] = " ".join(left_out)
    table((), rows.items())
