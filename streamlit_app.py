"""Lists the pages. Start it with `make run`, `rnn-playground` or `streamlit run streamlit_app.py`."""

import streamlit as st

from playground.ui import frame
from playground.ui.tasks import TASK_PAGES


def show() -> None:
    st.set_page_config("RNN Playground", "🔁", layout="wide")
    pages = [
        st.Page("pages/start.py", title="Start", default=True),
        *(st.Page(page.script, title=page.title, url_path=page.task) for page in TASK_PAGES.values()),
        st.Page("pages/models.py", title="Models", url_path="models"),
    ]
    frame.run(st.navigation(pages, position="top"))


if __name__ == "__main__":  # as Streamlit's AppTest runs it
    show()
else:
    # Served as a plain script, a fresh server would look for its first address among the file names in pages/.
    app = st.App(show)
    frame.start_server()
