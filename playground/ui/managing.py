"""The Models page's list and its actions: open, train further, download, rename, delete and import."""

from collections.abc import Callable

import streamlit as st

from playground.checkpoints import listing, store
from playground.errors import Refusal
from playground.model import Model
from playground.text.files import File
from playground.ui import access, library
from playground.ui.pages import MODELS, TASK_PAGES
from playground.ui.theme import plain, refusals, say, table
from playground.ui.views import TrainForm


def overview() -> None:
    rows = []
    for name, folder in library.folders().items():
        try:
            family = library.checkpoint(name)
            date = "shipped" if library.is_shipped(name) else f"{listing.saved_at(folder):%Y-%m-%d %H:%M:%S}"
            size = f"{listing.size(folder) / 1e6:.2f}\u00a0MB"
        except (Refusal, OSError) as error:
            rows.append((name, "", "", "", "", str(error)))
            continue
        sizes = ", ".join(str(member.recipe.hidden_size) for member in family.manifest.members)
        network = f"{family.architecture(family.best).title} of {sizes}"
        rows.append((name, family.manifest.data.name, date, size, network, family.headline))
    table(("Name", "Data", "Saved", "Size", "Network", "Score"), rows)


def actions(name: str) -> None:
    if problem := st.session_state.pop("problem", None):
        say(problem, "problem")
    with refusals():
        _use(library.best(name))
    if not access.is_presenter():
        return
    if not library.is_shipped(name):
        with st.expander("Rename"):
            key = f"name-{name}"
            st.text_input(
                "New name", name, key=key, on_change=_attempt(lambda: store.rename(name, st.session_state[key]))
            )
        if st.button("Delete", width="stretch"):
            _confirm_deletion(name)
    with st.expander("Import"):
        st.file_uploader("A model's zip file", "zip", key="zip", on_change=_attempt(_import))


def _use(model: Model) -> None:
    if not (page := TASK_PAGES.get(model.task.name)):
        return
    if st.button(f"Open in {page.title}", width="stretch"):
        page.open(page.kind(model=model.name))
    if not access.is_presenter():
        return
    if st.button("Train further", width="stretch"):
        page.open(page.kind(model=model.name, section="Train", train=TrainForm(start="further", source="model")))
    st.download_button(
        "Download",
        lambda: store.to_zip(model.checkpoint),
        f"{model.name}.zip",
        "application/zip",
        on_click="ignore",
        width="stretch",
    )


def _attempt(action: Callable[[], str | None]) -> Callable[[], None]:
    """A callback that selects the model whose name the action returns, or keeps its refusal to be shown."""

    def callback() -> None:
        try:
            if access.is_presenter() and (name := action()):
                MODELS.view.model = name
        except Refusal as refusal:
            st.session_state["problem"] = str(refusal)

    return callback


def _import() -> str | None:
    file = st.session_state["zip"]
    return store.import_zip(File(file.name, file.getvalue())).name if file else None


@st.dialog("Delete this model?")
def _confirm_deletion(name: str) -> None:
    st.write(f"{plain(name)} and the training data that it keeps will be gone for good.")
    with st.container(horizontal=True):
        is_deleted = st.button("Delete for good", type="primary", on_click=_attempt(lambda: store.delete(name)))
        is_kept = st.button("Keep it")
    if is_deleted or is_kept:
        st.rerun()
