"""The data that Train will use: where it comes from, and what was read."""

import pandas as pd
import streamlit as st

from playground import limits
from playground.checkpoints.checkpoint import Checkpoint
from playground.corpora.catalogue import CATALOGUE
from playground.corpora.corpus import Corpus, read_corpus
from playground.corpora.download import download
from playground.errors import Refusal
from playground.text.files import File, tidy
from playground.ui import access, library, training_data, widgets
from playground.ui.tasks import TaskPage
from playground.ui.theme import say

EDITABLE_PAIRS, PREVIEW_CHARACTERS = 3000, 400


def data(page: TaskPage) -> None:
    family = library.checkpoint(page.get("model"))
    if not access.is_presenter():
        say("Only the presenter can train on this server.", "notice")
        return
    ways = ["Edit"] * page.has_pairs + ["Upload", "Paste", "Download"]
    bring, preview = st.columns(2, gap="medium")
    with bring:
        way = st.segmented_control("Bring your own data", ways, default=ways[0], required=True, **page.kept("way"))
        with widgets.refusals():
            {"Edit": _edit, "Upload": _upload, "Paste": _paste, "Download": _download}[way](page, family)
        if page.get("data_problem"):
            say(page.get("data_problem"), "problem")
    with preview:
        _preview(page, family)


def _adopt(page: TaskPage, files: list[File]) -> None:
    page.set(data_problem=None)
    try:
        if files and access.is_presenter():
            page.set(corpus=read_corpus(files, page.has_pairs), data=training_data.YOUR_DATA, editing=None)
    except Refusal as refusal:
        page.set(data_problem=str(refusal))


def _upload(page: TaskPage, family: Checkpoint) -> None:
    kinds = (
        "TSV, CSV, .xlsx, or a zip of them" if page.has_pairs else "Plain text in any usual encoding, or a zip of it"
    )
    st.file_uploader(
        kinds,
        accept_multiple_files=True,
        key=page.key("files"),
        on_change=lambda: _adopt(page, [File(file.name, file.getvalue()) for file in page.get("files")]),
    )


def _paste(page: TaskPage, family: Checkpoint) -> None:
    label = "A pair on each line, with a tab or comma between its sides" if page.has_pairs else "Text, in any language"
    st.text_area(
        label,
        height=200,
        **page.kept("pasted"),
        on_change=lambda: _adopt(
            page, [File("pasted", page.get("pasted").encode(errors="replace"))] * bool(page.get("pasted"))
        ),
    )


def _edit(page: TaskPage, family: Checkpoint) -> None:
    """The editor holds changes against the rows that it was given, so those stay as they are while it is open."""
    corpus = training_data.chosen_corpus(page, family)
    if len(corpus.pairs) > EDITABLE_PAIRS:
        say(
            f"{corpus.name} has too many pairs to edit here. Choose a smaller corpus under Train on, or upload a file.",
            "notice",
        )
        return
    editing = page.get("editing")
    if not editing or editing["result"] is not corpus or page.get(f"editor.{editing['number']}") is None:
        page.set(editors=page.get("editors", 0) + 1)
        page.set(editing=(editing := {"rows": corpus.pairs, "result": corpus, "number": page.get("editors")}))
    columns = {name: st.column_config.TextColumn(max_chars=limits.LINE_CHARACTERS) for name in ("input", "output")}
    table = st.data_editor(
        pd.DataFrame(editing["rows"], columns=list(columns), dtype="string"),
        num_rows="dynamic",
        height=330,
        column_config=columns,
        hide_index=True,
        key=page.key(f"editor.{editing['number']}"),
    )
    rows = [(tidy(source).strip(), tidy(target).strip()) for source, target in table.fillna("").itertuples(index=False)]
    if (pairs := tuple(row for row in rows if all(row))) != corpus.pairs:
        editing["result"] = Corpus("edited list", "Your own data", pairs=pairs)
        page.set(corpus=editing["result"], data=training_data.YOUR_DATA, unswap=True)
        st.rerun()
    if unfinished := sum(any(row) and not all(row) for row in rows):
        say(f"Rows with an empty side are left out: {unfinished}.", "notice")


def _download(page: TaskPage, family: Checkpoint) -> None:
    names = [name for name, entry in CATALOGUE.items() if entry.sources and entry.has_pairs == page.has_pairs]
    download_button(st.selectbox("Public corpus", names, format_func=lambda name: f"{name}: {CATALOGUE[name].about}"))


def download_button(name: str) -> None:
    if name not in CATALOGUE or not access.is_presenter():
        return
    say(f"Credit: {CATALOGUE[name].credit}")
    if CATALOGUE[name].present:
        say(f"{name} is on this machine. Choose it under Train on.", "notice")
    elif st.button(f"Download {name}"):
        bar = st.progress(0, "Downloading")
        try:
            download(name, lambda done: bar.progress(done, "Downloading"))  # type: ignore[arg-type]
        finally:
            bar.empty()
        st.session_state["downloads"] = st.session_state.get("downloads", 0) + 1
        st.rerun()


def _preview(page: TaskPage, family: Checkpoint) -> None:
    if page.has_pairs:
        if page.get("unswap"):  # the edited rows are already the way round that they were shown
            page.set(swap=False, unswap=False)
        st.toggle("Swap the columns", **page.kept("swap"))
    corpus = training_data.chosen_corpus(page, family)
    say(f"Train will use {corpus.name} ({corpus.credit})", "label")
    if corpus.pairs:
        widgets.table(("Input", "Output"), corpus.pairs[:4])
    elif corpus.works:
        st.code(corpus.works[0].text[:PREVIEW_CHARACTERS], language=None, wrap_lines=True, height=130)
    recipe = training_data.chosen_recipe(page, family)
    dataset = training_data.dataset_of(recipe, corpus)
    target, source = dataset.tokenisers.sizes
    read = (
        f"{len(corpus.pairs):,} pairs"
        if page.has_pairs
        else f"{sum(len(w.text) for w in corpus.works + corpus.held_out):,} characters"
    )
    facts = {
        "Read": read,
        "Vocabulary": f"{source:,} input and {target:,} output {recipe.tokens}"
        if source
        else f"{target:,} {recipe.tokens}",
        "Split": (
            f"{dataset.training_tokens:,} tokens train and {sum(len(e.tokens) for e in dataset.held_out):,} "
            f"score: {dataset.split}"
        ),
        "Left out": " ".join(dataset.notes)
        or ("All but a to z and spaces" if recipe.tokens == "letters" else "Nothing"),
    }
    widgets.table((), facts.items())
