"""The Models page's list and its actions: open, download, train further, rename, delete and import."""

from collections.abc import Callable

import streamlit as st

from playground.checkpoints import store
from playground.corpora.catalogue import CATALOGUE
from playground.errors import Refusal
from playground.model import Model
from playground.recipes.recipe import Recipe
from playground.tasks import TASKS
from playground.text.files import File
from playground.training.availability import NO_TENSORFLOW
from playground.training.jobs import Job, Parent
from playground.ui import access, library, sidebar, training, widgets
from playground.ui.tasks import TASK_PAGES, TaskPage
from playground.ui.theme import plain, say

PAGE = TaskPage("models", "Models", "pages/models.py", ())


def overview(names: list[str]) -> None:
    rows = []
    for name in names:
        kind = "shipped" if library.is_shipped(name) else "yours"
        try:
            family = library.checkpoint(name)
        except Refusal as refusal:
            rows.append((name, kind, "", "", str(refusal)))
            continue
        sizes = ", ".join(str(member.recipe.hidden_size) for member in family.manifest.members)
        network = f"{family.best.recipe.cell.upper()} of {sizes}"
        rows.append((name, kind, TASK_PAGES[family.task.name].title, network, family.headline))
    widgets.table(("Name", "Kind", "Page", "Network", "Held out"), rows)


def collect_run() -> None:
    if trained := training.collect(PAGE):
        st.session_state["model"] = trained


def _attempt(action: Callable[[], str | None]) -> Callable[[], None]:
    """A callback that selects the model whose name the action returns, or keeps its refusal to be shown."""

    def callback() -> None:
        PAGE.set(problem=None)
        try:
            if access.is_presenter() and (name := action()):
                st.session_state["model"] = name
        except Refusal as refusal:
            PAGE.set(problem=str(refusal))

    return callback


def actions(name: str) -> None:
    if PAGE.get("problem"):
        say(PAGE.get("problem"), "problem")
    with widgets.refusals():
        model = library.best(name)
        page = TASK_PAGES[model.recipe.task]
        if st.button(f"Open in {page.title}", width="stretch"):
            sidebar.select(page, name)
            st.switch_page(page.script)
        st.download_button(
            "Download",
            lambda: store.to_zip(model.checkpoint),
            f"{name}.zip",
            "application/zip",
            on_click="ignore",
            width="stretch",
        )
        _train_further(model)
    if not library.is_shipped(name):
        _rename_or_delete(name)
    with st.expander("Import"):
        st.file_uploader("A model's zip file", "zip", key=PAGE.key("zip"), on_change=_attempt(_import))


def _import() -> str | None:
    file = PAGE.get("zip")
    return store.import_zip(File(file.name, file.getvalue())).name if file else None


def _rename_or_delete(name: str) -> None:
    with st.expander("Rename"):
        key = f"name.{name}"
        st.text_input(
            "New name", name, key=PAGE.key(key), on_change=_attempt(lambda: store.rename(name, PAGE.get(key)))
        )
    if st.button("Delete", width="stretch"):
        _confirm_deletion(name)


@st.dialog("Delete this model?")
def _confirm_deletion(name: str) -> None:
    st.write(f"{plain(name)} and the training data that it keeps will be gone for good.")
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary", on_click=_attempt(lambda: store.delete(name))) | st.button(
            "Keep it"
        ):
            st.rerun()


def _train_further(model: Model) -> None:
    if PAGE.get("ticket"):
        st.fragment(training.progress, run_every=training.SECONDS_A_LOOK)(PAGE)
        return
    with st.expander("Train further"):
        if not training.can_train():
            say(NO_TENSORFLOW, "notice")
            return
        task, own = model.recipe.task, library.own_corpus(model.checkpoint)
        yours = TASK_PAGES[task].get("corpus")
        corpora = {corpus.name: corpus for corpus in (own, yours) if corpus}
        named = [name for name, entry in CATALOGUE.items() if entry.has_pairs == model.task.has_pairs and entry.present]
        chosen = st.selectbox(
            "On",
            dict.fromkeys([*corpora, TASKS[task].built_in_corpus, *named]),
            help="Data that you bring on the model's page is offered here too.",
        )
        epochs = widgets.setting(Recipe, "epochs", 3)

        def start() -> None:
            corpus = corpora.get(chosen) or library.corpus(chosen)
            training.submit(
                PAGE,
                Job(
                    model.task.further_recipe(model.recipe, {"epochs": epochs}),
                    corpus,
                    Parent.of(model.name, model.runner),
                ),
            )

        if st.button("Train further", type="primary"):
            _attempt(start)()
            st.rerun()
        say("The result is saved as a new model.")
